"""A campaign's Views, templates and pictures."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.campaign.settings import Settings
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.amending import amended


class _Screened(Templates):
    """The settings reach a template without the mail servers, whose logins and commands are the umpire's secrets."""

    def render(self, template: str, /, **values: object) -> str:
        for name, value in values.items():
            if isinstance(value, Settings):
                values[name] = replace(value, mail=replace(value.mail, imap=None, smtp=None))
        return super().render(template, **values)


def templates_of(campaign: Campaign) -> Templates:
    store = campaign.store
    return _Screened(store.path("templates"), find=lambda name: store.path(f"templates/{name}"))


def view_in(campaign: Campaign, record: Record, side: str) -> View:
    """A side's View as a turn left it."""
    return view_of(campaign.rules, record.state, record.events, side, record.posts[side])


def current_state(campaign: Campaign) -> State:
    """The position that the next turn starts from."""
    return amended(campaign.rules, campaign.record().state, campaign.head.amendments)


def current_view(campaign: Campaign, side: str) -> View:
    """The last turn's View, with the umpire's amendments and notices since, and the deadline as it now stands."""
    record = campaign.record()
    post = record.posts[side]
    notices = (*post.notices, *campaign.head.notices.get(side, ()))
    post = replace(post, campaign=campaign.name, deadline=campaign.deadline_in_words, notices=notices)
    return view_of(campaign.rules, current_state(campaign), record.events, side, post)
