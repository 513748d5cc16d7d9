"""Bringing mail from the mailbox into the campaign."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Cursor
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.progress import Say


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
            from tuxwar_pbem.umpire.intake.receiving import receive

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
            mailing.tell_umpire(campaign, "Some mail could not be read", text)
        campaign.commit()
