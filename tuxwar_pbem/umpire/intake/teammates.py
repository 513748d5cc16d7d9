"""Where several people share a seat, what one's sheet has wiped out of another's."""

from contextlib import suppress

from tuxwar_pbem.campaign import inbox
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.fields import mailbox_of
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reports.mail import seats as wording
from tuxwar_pbem.umpire.intake.replies import PlayerMail
from tuxwar_pbem.umpire.intake.sheets import TakenSheet, filed_sheet


def orders_lost(mail: PlayerMail, taken: TakenSheet) -> list[str]:
    """Warnings for the receipt, which goes to all who have the seat."""
    campaign, other = mail.campaign, taken.earlier
    team = {mailbox_of(each): each for each in campaign.settings.addresses(taken.filed.seat)}
    if len(team) < 2 or other is None or other.hash == taken.filed.hash:
        return []
    senders = [entry.sender for entry in inbox.entries(campaign) if other.hash in entry.sheets]
    writer, sender = team.get(mailbox_of(senders[-1] or "")) if senders else None, team[mailbox_of(mail.sender)]
    if writer is None or writer == sender:
        return []
    # A damaged sheet is the umpire's to mend, and must not keep out the one that replaces it.
    with suppress(Refused):
        sheets = [(writer, check(taken.checked.view, filed_sheet(campaign, other))), (sender, taken.checked)]
        (loser, lost), (winner, kept) = sheets if taken.stands else sheets[::-1]
        return wording.wiped_out(lost, kept, loser, winner)
    return []
