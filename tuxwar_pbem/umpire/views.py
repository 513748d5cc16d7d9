"""A campaign's Views and templates."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.render import Templates


def templates_of(campaign: Campaign) -> Templates:
    return Templates(campaign.root.resolve() / "templates")


def view_in(campaign: Campaign, record: Record, side: str) -> View:
    return view_of(campaign.rules, record.state, record.events, side, record.posts[side])


def current_view(campaign: Campaign, side: str) -> View:
    """The View that a side's next sheet is checked against."""
    return view_in(campaign, campaign.record(), side)
