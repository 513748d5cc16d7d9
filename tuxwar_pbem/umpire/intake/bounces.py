"""A letter that bounces has not arrived, just as one that the server refused has not."""

from email.parser import BytesHeaderParser

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.outbox import Tray
from tuxwar_pbem.mail.incoming import Incoming
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.turns.mail_delays import to_be_answered


def fail_bounced_letter(campaign: Campaign, bounce: Incoming) -> bool:
    """If it is about a letter that must be answered now, count that as failed, which stops its seat's clock.

    Anyone can write a bounce. So it must name the letter's Message-ID, and the umpire is told every time.
    """
    for letter in to_be_answered(campaign, Tray.SENT) if campaign.settings.umpire else ():
        headers = BytesHeaderParser().parsebytes(campaign.store.read(sent := f"{Tray.SENT}/{letter.file}"))
        if headers.get("Message-ID", "").strip() in bounce.bounced:
            campaign.store.move(sent, f"{Tray.FAILED}/{letter.file}")
            to, folder = headers["To"].strip(), campaign.shown
            clock = (
                f"The deadline runs on for all. To give {letter.seat} more time: tuxwar extend {folder} 2d"
                if campaign.head.commands
                else f"No deadline runs while {letter.seat} owes an answer and has had it at none of its addresses."
            )
            mailing.tell_umpire(
                campaign,
                f"Mail to {to} bounced",
                f"The {letter.kind} to {to} bounced. {clock}\n\nTo find the notice: tuxwar inbox {folder}\n"
                f"To change the address: tuxwar setup {folder}\nTo send it again: tuxwar resend {folder} --failed\n"
                f"Whoever has seen the letter could forge this. To go on regardless: tuxwar run {folder} --force",
            )
            return True
    return False
