"""Which seats a bot stood in for."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.notices import STOOD_IN


def stood_in_for(campaign: Campaign, record: Record | None) -> list[Seat]:
    """The seats for which a bot stood in: in a played turn, or with None in the one that is paused."""
    notices = {seat: post.notices for seat, post in record.posts.items()} if record else campaign.head.notices
    return [seat for seat, told in notices.items() if STOOD_IN in told]


def stand_in_lines(campaign: Campaign, record: Record | None) -> list[str]:
    """For the umpire."""
    return [f"No sheet came from {seat}, so a bot stood in." for seat in stood_in_for(campaign, record)]
