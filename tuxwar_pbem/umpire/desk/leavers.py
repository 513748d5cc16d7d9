"""What goes with a player who is replaced: his resignation, his offer of a draw and his press. His orders stay."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Head
from tuxwar_pbem.game.questions import Choice
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.umpire.delivery import mailing

DROPPED = "Any resignation, offer of a draw or press that the side had sent for turn {turn} is dropped."


def disown(head: Head, side: str) -> None:
    """Drop all that a side has said for the open turn, and mark its standing sheet as a leaver's."""
    head.replaced[side] = head.turn + 1
    head.addenda.pop(side, None)
    if side in head.sheets:
        head.addenda[side] = Addendum(inherited=head.sheets[side].file)


def addenda_used(head: Head) -> dict[str, Addendum]:
    """Each side's addendum as the turn takes it. A sheet from the newcomer counts whole."""
    standing = {filed.file for filed in head.sheets.values()}
    return {
        side: addendum if addendum.inherited in standing else replace(addendum, inherited=None)
        for side, addendum in sorted(head.addenda.items())
    }


def see_off(campaign: Campaign, side: str) -> None:
    """Take a leaver's words out of the open turn, and tell those who were counting on them."""
    head = campaign.head
    said = head.addenda.get(side, Addendum())
    if side in head.sheets or said != Addendum():
        notice = f"This side has changed hands. {DROPPED.format(turn=head.turn + 1)}"
        if notice not in (notices := head.notices.setdefault(side, [])):
            notices.append(notice)
    if said.draw:
        text = f"The {head.sides[side]} have changed hands, so their offer of a draw no longer stands."
        mailing.notify(
            campaign, "A draw is no longer offered", text, [other for other in head.playing if other != side]
        )
    if pause := head.pause:
        pause.threads = {thread: asked for thread, asked in pause.threads.items() if asked != side}
        # Resigning answered his open questions with his standing orders.
        for question in pause.questions if said.resign else ():
            if isinstance(question, Choice) and question.side == side:
                pause.answers.pop(question.key, None)
    disown(head, side)
