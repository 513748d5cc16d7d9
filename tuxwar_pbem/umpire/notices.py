"""What a report tells a side of bots that stood in, and of offers of a draw."""

from collections.abc import Mapping

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.check import Checked

STOOD_IN = "No sheet came from you for this turn, so a bot played it for you."
"""In a record of any format, these very words are the mark of a stand-in."""


def stood_in_for(campaign: Campaign, record: Record | None) -> list[str]:
    """The sides for which a bot stood in: in a played turn, or with None in the one that is paused."""
    notices = {side: post.notices for side, post in record.posts.items()} if record else campaign.head.notices
    return [side for side, told in notices.items() if STOOD_IN in told]


def stand_in_lines(campaign: Campaign, record: Record | None) -> list[str]:
    """For the umpire."""
    return [f"No sheet came from {side}, so a bot stood in." for side in stood_in_for(campaign, record)]


def draw_notices(campaign: Campaign, side: str, checked: Mapping[str, Checked]) -> list[str]:
    """For a turn that did not end the game. A stand-in is not named as one, since who sent no sheet is secret."""
    names, notices = campaign.head.sides, []
    if offering := [names[other] for other, each in checked.items() if each.plan.draw and other != side]:
        notices.append(f"The {listed(offering)} offered a draw. It takes `draw: yes` from every side in the same turn.")
    if side in checked and checked[side].plan.draw:
        others = [other for other, each in checked.items() if not each.plan.draw]
        bots = [names[other] for other in others if campaign.settings.is_bot(other)]
        why = f" A bot plays the {listed(bots)}, and a bot never agrees to a draw." if bots else ""
        notices.append(f"Your offer of a draw has lapsed, since not every side agreed to it.{why}")
    return notices
