"""Mail that the umpire sends by hand: an announcement, or what was sent before."""

from collections.abc import Sequence

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.turns.pausing import ask_again


def announce(campaign: Campaign, text: str, seats: Sequence[Seat]) -> list[Seat]:
    """Mail a notice, and put it in the next reports. With no seats it is for all that play. Return those told."""
    told = list(dict.fromkeys(seats)) or campaign.head.playing
    mailing.notify(campaign, *wording.announcement(text), told)
    for seat in told:
        campaign.head.add_notice(seat, text)
    return told


def resend(campaign: Campaign, seats: Sequence[Seat], *, welcome: bool) -> None:
    """Send the latest report, or the welcome, and any open question. With no seats, to all."""
    for seat in seats or campaign.head.seats:
        if welcome:
            mailing.to_seat(campaign, seat, report_mail.welcome_email(campaign, seat))
        else:
            report_mail.send_report(campaign, seat)
        ask_again(campaign, seat)


def retry_failed(campaign: Campaign, seats: Sequence[Seat]) -> None:
    """Put what the server refused back in the outbox. With no seats, all of it, the umpire's too."""
    for letter in outbox.letters(campaign, outbox.Tray.FAILED):
        if letter.seat in seats or not seats:
            outbox.shift(campaign, letter, outbox.Tray.FAILED, outbox.Tray.OUTBOX)
