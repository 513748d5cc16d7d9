"""Bringing mail from the mailbox into the campaign."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tuxwar_pbem.campaign import neighbours
from tuxwar_pbem.campaign.folder import RECORD, Campaign
from tuxwar_pbem.campaign.head import Cursor
from tuxwar_pbem.errors import TryLater
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail.servers import Server, ServerDown
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.remedies import naming_folder
from tuxwar_pbem.umpire.progress import Say
from tuxwar_pbem.umpire.turns import mail_delays

if TYPE_CHECKING:
    from tuxwar_pbem.mail.imap import Mailbox, Waiting
    from tuxwar_pbem.umpire.intake.sorting import Sorter

PATIENCE, FEWEST_TRIES = timedelta(days=3), 10
"""A message that the server will not hand over holds the campaign up until both are spent."""
_CLOCKS_DIFFER = timedelta(days=1)
_WHOLE_FOLDER = 0
"""No message has this uid. Among the unread, it stands for a junk folder that cannot be read at all."""
_UNLISTED = ""
"""Stands for the junk folders, when the server will not say which they are."""


class MailUnread(TryLater):
    """The rest of the mailbox was read."""


def fetch(campaign: Campaign, server: Server, say: Say) -> None:
    """Take in every new message. The cursor follows the messages, so after a kill one may be seen twice, never lost."""
    from tuxwar_pbem.mail.imap import open_mailbox

    neighbours.sign_in(campaign)
    with naming_folder(campaign.shown), open_mailbox(server) as mailbox:
        reader = _Reader(campaign, server, mailbox, say)
        # Junk comes first, so that a message which is rescued from it meanwhile is not missed.
        junk = reader.read_junk()
        cursors = {server.folder: reader.read(server.folder)}
        # Only now is it known that the server otherwise works.
        cursors |= {folder: cursor or reader.note_shut(folder) for folder, cursor in junk.items()}
    if unread := [_unread_in(folder, cursor) for folder, cursor in cursors.items() if cursor.holding_up]:
        raise MailUnread(
            f"The server would not hand over {' and '.join(unread)}. Orders may be there, so no turn is run and nobody "
            "is reminded. Open it in your mail program, save and `tuxwar submit` it if it is a player's, and move it "
            f"to another folder. Otherwise the campaign goes on without it after {PATIENCE.days} days."
        )


def _unread_in(folder: str, cursor: Cursor) -> str:
    what = "the mail" if _WHOLE_FOLDER in cursor.holding_up else counted(len(cursor.holding_up), "message")
    return f"{what} in {folder or 'the junk folder'}"


class _Reader:
    def __init__(self, campaign: Campaign, server: Server, mailbox: "Mailbox", say: Say) -> None:
        self._campaign, self._server, self._mailbox, self._say = campaign, server, mailbox, say

    @cached_property
    def _sorter(self) -> "Sorter":
        from tuxwar_pbem.umpire.intake.sorting import Sorter

        return Sorter(self._campaign)

    def read_junk(self) -> dict[str, Cursor | None]:
        """Each junk folder's cursor, or None if it could not be read."""
        try:
            cursors: dict[str, Cursor | None] = dict.fromkeys(self._mailbox.junk_folders())
        except ServerDown:
            return {_UNLISTED: None}
        if self._campaign.head.mail.junk.pop(_UNLISTED, None):
            self._campaign.commit()
        for folder in cursors:
            with suppress(ServerDown):
                cursors[folder] = self.read(folder)
        return cursors

    def note_shut(self, folder: str) -> Cursor:
        was = self._campaign.head.mail.junk.get(folder) or Cursor("", 0)
        cursor = self._counting_tries(folder, replace(was, unread=sorted({_WHOLE_FOLDER, *was.unread})), was)
        if cursor != was:
            self._keep(folder, cursor)
        return cursor

    def read(self, folder: str) -> Cursor:
        server, mailbox, mailroom = self._server, self._mailbox, self._campaign.head.mail
        mailbox.turn_to(folder)
        junk, name = folder != server.folder, f"{server.user} {server.host} {server.port} {folder}"
        stored = mailroom.junk.get(folder) if junk else mailroom.cursor
        was = Cursor(name, mailbox.validity, since=self._campaign.settings.mail.since_time)
        read_before = False
        # Under a new UIDVALIDITY the old numbers mean nothing: all is read again, and repeats known by content.
        if stored and (stored.mailbox, stored.validity, stored.since) == (was.mailbox, was.validity, was.since):
            was = replace(stored, unread=[uid for uid in stored.unread if uid != _WHOLE_FOLDER])
            read_before = True
        since = was.since or self._start(junk=junk, read_before=read_before)
        waiting = {each.uid: each for each in mailbox.waiting(min([was.uid + 1, *was.unread]) - 1, since)}
        new = sorted(uid for uid in (*waiting, *mailbox.withheld) if uid > was.uid or uid in was.unread)
        cursor = replace(was, unread=[uid for uid in was.unread if uid in new])
        try:
            for uid in new:
                message = waiting.get(uid)
                done = message and ((since and message.received < since) or self._take(message, junk=junk))
                unread = {*cursor.unread} - {uid} if done else {*cursor.unread, uid}
                cursor = replace(cursor, uid=max(cursor.uid, uid), unread=sorted(unread))
        except ServerDown:
            # So a backlog that is too long for one exchange is finished in several.
            if cursor != was:
                self._keep(folder, cursor)
            raise
        if (cursor := self._counting_tries(folder, cursor, was)) != stored:
            self._keep(folder, cursor)
        return cursor

    def _start(self, *, junk: bool, read_before: bool) -> datetime | None:
        """Mail that came before this is left alone. None if it is not known when the campaign began."""
        campaign = self._campaign
        began = campaign.head.mail.began
        if began and began <= campaign.now + _CLOCKS_DIFFER:
            return began - _CLOCKS_DIFFER if read_before else began
        if not junk:
            return None
        # What has lain in junk since an earlier turn, such as a resignation, must not be obeyed now.
        record = campaign.store.path(f"{campaign.turn_folder(campaign.head.turn)}/{RECORD}")
        return min(datetime.fromtimestamp(record.stat().st_mtime, UTC), campaign.now) - _CLOCKS_DIFFER

    def _take(self, waiting: "Waiting", *, junk: bool) -> bool:
        """False if the server would not hand it over."""
        from tuxwar_pbem.mail.incoming import MOST_BYTES, read_message
        from tuxwar_pbem.umpire.intake.misdirected import ask_which_campaign
        from tuxwar_pbem.umpire.intake.receiving import key_of, receive

        too_big = waiting.size > MOST_BYTES
        data = self._mailbox.headers(waiting.uid) if too_big else self._mailbox.download(waiting.uid)
        if not data:
            return not waiting.size
        message = read_message(data)
        share = self._sorter.share_of(message, data, junk=junk)
        if share.data and (
            entry := receive(self._campaign, share.data, waiting.received, too_big=too_big, afresh=False)
        ):
            self._say(entry.in_words)
        if share.unclear and ask_which_campaign(self._campaign, message, key_of(message, data), share.unclear):
            self._say(f"Mail from {message.sender} could be for another campaign, so the sender was asked which.")
        return True

    def _counting_tries(self, folder: str, cursor: Cursor, was: Cursor) -> Cursor:
        campaign = self._campaign
        cursor = replace(cursor, given_up=[uid for uid in cursor.given_up if uid in cursor.unread])
        if not cursor.holding_up:
            return replace(cursor, first_try=None, tries=0)
        if cursor.first_try is None or not set(cursor.unread) <= set(was.unread):
            return replace(cursor, first_try=campaign.now, tries=1)
        if cursor.tries + 1 < FEWEST_TRIES or campaign.now - cursor.first_try < PATIENCE:
            return replace(cursor, tries=min(cursor.tries + 1, FEWEST_TRIES))
        from tuxwar_pbem.reports.mail import clock as wording

        text = (
            f"The server still will not hand over {_unread_in(folder, cursor)}. "
            "The campaign goes on without it, and the players have time to send theirs again."
        )
        self._say(text)
        mailing.tell_umpire(campaign, "Some mail could not be read", text)
        mailing.notify(campaign, *wording.MAIL_LOST)
        mail_delays.start_afresh(campaign)
        return replace(cursor, given_up=cursor.unread, first_try=None, tries=0)

    def _keep(self, folder: str, cursor: Cursor) -> None:
        if folder == self._server.folder:
            self._campaign.head.mail.cursor = cursor
        else:
            self._campaign.head.mail.junk[folder] = cursor
        self._campaign.commit()
