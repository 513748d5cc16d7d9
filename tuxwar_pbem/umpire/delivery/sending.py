"""Handing the outbox to the mail server."""

from contextlib import suppress
from typing import TYPE_CHECKING

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.outbox import EmailFile, Tray
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.remedies import naming_folder
from tuxwar_pbem.umpire.progress import Say

if TYPE_CHECKING:
    from tuxwar_pbem.mail.smtp import Delivery


class Rejected(Refused):
    """The server turned some letters down for good. The umpire has been written to about each."""


class _PutOff(TryLater):
    """The server was reached, and put some letters off."""


_CLOCK = {False: "No deadline runs for a side that has not had its report.", True: "The deadline runs on for all."}
"""By whether the campaign has commands."""


def send(campaign: Campaign, server: Server, say: Say) -> None:
    """Try every letter in the outbox. A letter leaves it only once the server has given its answer."""
    waiting = _addressed(campaign, say)
    # An alert that mail cannot be sent goes last, and only if the other letters show that it is still true.
    alerts = mailing.unsent_alerts(campaign, mailing.trouble_subject(mailing.SENDING))
    try:
        _hand_over(campaign, server, [each for each in waiting if each[0] not in alerts], say)
    except _PutOff:
        with suppress(Refused):
            _hand_over(campaign, server, [each for each in waiting if each[0] in alerts], say)
        raise
    mailing.clear_trouble(campaign, mailing.SENDING)


def _hand_over(campaign: Campaign, server: Server, waiting: list[tuple[EmailFile, str, bytes]], say: Say) -> None:
    if not waiting:
        return
    from tuxwar_pbem.mail.smtp import SendStatus, deliver

    retries: list[str] = []
    rejected: list[str] = []

    def done(index: int, delivery: "Delivery") -> None:
        letter, to, data = waiting[index]
        if delivery.outcome is SendStatus.SENT:
            _follow_new_id(campaign, data, delivery.message_id)
            outbox.shift(campaign, letter, Tray.OUTBOX, Tray.SENT)
            say(f"Sent the {letter.kind} to {to}.")
        elif delivery.outcome is SendStatus.RETRY:
            retries.append(delivery.reason)
        else:
            rejected.append(text := f"The server refused the {letter.kind} to {to} for good: {delivery.reason}")
            campaign.store.move(f"{Tray.OUTBOX}/{letter.file}", f"{Tray.FAILED}/{letter.file}")
            if letter.seat != outbox.UMPIRE:
                remedy = (
                    f"It is kept in {Tray.FAILED}. {_CLOCK[bool(campaign.head.commands)]} "
                    f"When the cause is mended: tuxwar resend {campaign.shown} --failed"
                )
                mailing.raise_trouble(
                    campaign,
                    mailing.bounce_trouble(campaign, to),
                    f"Mail to {to} was refused",
                    f"{text}\n\n{remedy}",
                )
            campaign.commit()

    sender = campaign.settings.mail.address or mailing.NO_ADDRESS
    with naming_folder(campaign.shown):
        deliver(server, sender, [(to, data) for _, to, data in waiting], done)
    if rejected:
        raise Rejected("\n".join([*rejected, f"When the cause is mended: tuxwar resend {campaign.shown} --failed"]))
    if retries:
        raise _PutOff(f"{counted(len(retries), 'letter')} could not be sent yet, and will be tried again: {retries[0]}")


def _follow_new_id(campaign: Campaign, data: bytes, new: str | None) -> None:
    """A reply to a question is proven by the question's Message-ID, which the server may have replaced."""
    threads = campaign.head.pause.threads if campaign.head.pause else {}
    asked = [seat for ours, seat in threads.items() if f"\nMessage-ID: {ours}".encode() in data]
    # Some servers name the recipient in the same brackets, and that is no secret.
    if asked and new and new not in threads and new.strip("<>").lower().encode() not in data.lower():
        threads[new] = asked[0]
        campaign.commit()


def _addressed(campaign: Campaign, say: Say) -> list[tuple[EmailFile, str, bytes]]:
    """The outbox, with each letter's recipient. One whose recipient has since left that seat is withdrawn."""
    found, settings = [], campaign.settings
    for letter in outbox.letters(campaign):
        from email.parser import BytesHeaderParser
        from email.utils import parseaddr

        data = campaign.store.read(f"{Tray.OUTBOX}/{letter.file}")
        to = parseaddr(BytesHeaderParser().parsebytes(data).get("To", ""))[1]
        if _is_for(campaign, letter, to):
            # It may have been written before the settings gave the campaign an address.
            sender = f"<{settings.mail.address}>".encode()
            found.append((letter, to, data.replace(f"<{mailing.NO_ADDRESS}>".encode(), sender, 1)))
        else:
            outbox.shift(campaign, letter, Tray.OUTBOX, Tray.WITHDRAWN)
            say(f"Withdrew the {letter.kind} to {to}, who is no longer in the settings.")
    return found


def _is_for(campaign: Campaign, letter: outbox.EmailFile, to: str) -> bool:
    if letter.seat == outbox.UMPIRE:
        return to.lower() == (campaign.settings.umpire or "").lower()
    if letter.seat == outbox.NO_SEAT:
        return any(to in players for players in campaign.head.former.values())
    return letter.seat in campaign.seats_played_by(to)
