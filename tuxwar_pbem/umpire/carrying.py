"""Carrying mail: from the mailbox into the campaign, and from the outbox to the server."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Cursor
from tuxwar_pbem.campaign.outbox import Letter, Tray
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.umpire import post

if TYPE_CHECKING:
    from tuxwar_pbem.mail.smtp import Delivery

Say = Callable[[str], None]


class Rejected(Refused):
    """The server turned some letters down for good. The umpire has been written to about each."""


def fetch(campaign: Campaign, server: Server, say: Say) -> None:
    """Take in every new message. The cursor follows the messages, so after a kill one may be seen twice, never lost."""
    from tuxwar_pbem.mail.imap import open_mailbox
    from tuxwar_pbem.mail.incoming import MOST_BYTES

    name, was = f"{server.user} {server.host} {server.port} {server.folder}", campaign.head.mail.cursor
    with open_mailbox(server) as mailbox:
        # Under a new UIDVALIDITY the old numbers mean nothing: all is read again, and repeats known by content.
        uid, unread = (
            (was.uid, was.unread) if was and (was.mailbox, was.validity) == (name, mailbox.validity) else (0, [])
        )
        waiting = [m for m in mailbox.waiting(min([uid + 1, *unread]) - 1) if m.uid > uid or m.uid in unread]
        unread = []
        for message in waiting:
            from tuxwar_pbem.umpire.receiving import receive

            too_big = message.size > MOST_BYTES
            data = mailbox.headers(message.uid) if too_big else mailbox.download(message.uid)
            if data is None:
                unread.append(message.uid)
            elif entry := receive(campaign, data, message.received, too_big=too_big, afresh=False):
                say(entry.in_words)
        cursor = Cursor(name, mailbox.validity, max([uid, *(message.uid for message in waiting)]), unread)
    if cursor != was:
        campaign.head.mail.cursor = cursor
        if unread and (was is None or unread != was.unread):
            text = (
                f"The server would not hand over {counted(len(unread), 'message')}. It is asked again at every fetch."
            )
            post.tell_umpire(campaign, "Some mail could not be read", text)
        campaign.commit()


def send(campaign: Campaign, server: Server, say: Say) -> None:
    """Try every letter in the outbox. A letter leaves it only once the server has given its answer."""
    waiting = _addressed(campaign, say)
    if not waiting:
        return
    from tuxwar_pbem.mail.smtp import Outcome, deliver

    retries: list[str] = []
    rejected: list[str] = []

    def done(index: int, delivery: "Delivery") -> None:
        letter, to, _ = waiting[index]
        if delivery.outcome is Outcome.SENT:
            outbox.shift(campaign, letter, Tray.OUTBOX, Tray.SENT)
            say(f"Sent the {letter.kind} to {to}.")
        elif delivery.outcome is Outcome.RETRY:
            retries.append(delivery.reason)
        else:
            rejected.append(text := f"The server refused the {letter.kind} to {to} for good: {delivery.reason}")
            campaign.store.move(f"{Tray.OUTBOX}/{letter.file}", f"{Tray.FAILED}/{letter.file}")
            if letter.side != outbox.UMPIRE:
                remedy = f"It is kept in {Tray.FAILED}. When the cause is mended: tuxwar resend DIR --failed"
                post.raise_trouble(
                    campaign,
                    post.bounce_trouble(campaign, to),
                    f"Mail to {to} was refused",
                    f"{text}\n\n{remedy}",
                )
            campaign.commit()

    deliver(server, campaign.settings.mail.address or post.NO_ADDRESS, [(to, data) for _, to, data in waiting], done)
    if rejected:
        raise Rejected("\n".join([*rejected, f"When the cause is mended: tuxwar resend {campaign.shown} --failed"]))
    if retries:
        raise TryLater(
            f"{counted(len(retries), 'letter')} could not be sent yet, and will be tried again: {retries[0]}"
        )


def _addressed(campaign: Campaign, say: Say) -> list[tuple[Letter, str, bytes]]:
    """The outbox, with each letter's recipient. One whose recipient has since left that side is withdrawn."""
    found, settings = [], campaign.settings
    for letter in outbox.letters(campaign):
        from email.parser import BytesHeaderParser
        from email.utils import parseaddr

        data = campaign.store.read(f"{Tray.OUTBOX}/{letter.file}")
        to = parseaddr(BytesHeaderParser().parsebytes(data).get("To", ""))[1]
        if (
            to.lower() == (settings.umpire or "").lower()
            if letter.side == outbox.UMPIRE
            else letter.side in settings.sides_of(to)
        ):
            # It may have been written before the settings gave the campaign an address.
            sender = f"<{settings.mail.address}>".encode()
            found.append((letter, to, data.replace(f"<{post.NO_ADDRESS}>".encode(), sender, 1)))
        else:
            outbox.shift(campaign, letter, Tray.OUTBOX, Tray.WITHDRAWN)
            say(f"Withdrew the {letter.kind} to {to}, who is no longer in the settings.")
    return found
