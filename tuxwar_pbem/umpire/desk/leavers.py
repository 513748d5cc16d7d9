"""What goes with a player who is replaced: his resignation, his offer of a draw and his press. His orders stay."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Head
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.umpire.delivery import mailing


def disown(head: Head, seat: Seat) -> None:
    """Drop all that a seat has said for the open turn, and mark its standing sheet as a leaver's."""
    head.replaced[seat] = head.turn + 1
    head.addenda.pop(seat, None)
    if seat in head.sheets:
        head.addenda[seat] = Addendum(inherited=head.sheets[seat].file)


def addenda_used(head: Head) -> dict[Seat, Addendum]:
    """Each seat's addendum as the turn takes it. A sheet from the newcomer counts whole."""
    standing = {filed.file for filed in head.sheets.values()}
    return {
        seat: addendum if addendum.inherited in standing else replace(addendum, inherited=None)
        for seat, addendum in sorted(head.addenda.items())
    }


def other_chiefs(head: Head, seat: Seat) -> list[Seat]:
    """Those who can agree a draw with a seat."""
    return [each for each in head.playing if each != seat and head.chief_of(each) == each]


def see_off(campaign: Campaign, seat: Seat) -> None:
    """Take a leaver's words out of the open turn, and tell those who were counting on them."""
    head = campaign.head
    said = head.addenda.get(seat, Addendum())
    if seat in head.sheets or said != Addendum():
        notice = wording.changed_hands(head.turn + 1, command=head.is_command(seat))
        if notice not in (notices := head.notices.setdefault(seat, [])):
            notices.append(notice)
    if said.draw:
        mailing.notify(campaign, *wording.draw_withdrawn(head.sides[head.side_of(seat)]), other_chiefs(head, seat))
    if pause := head.pause:
        pause.threads = {thread: asked for thread, asked in pause.threads.items() if asked != seat}
        # Resigning answered his open questions with his standing orders.
        for choice in pause.choices_of(seat) if said.resign else ():
            pause.answers.pop(choice.key, None)
    disown(head, seat)
