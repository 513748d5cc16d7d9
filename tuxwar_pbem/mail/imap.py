"""Reading IMAP folders, without changing anything in them."""

import contextlib
import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, ProtocolError
from msgspec import Struct

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail.access import Access, Protocol
from tuxwar_pbem.mail.certificates import tls_context
from tuxwar_pbem.mail.imap_link import ImapLink
from tuxwar_pbem.mail.servers import Server, ServerDown

MOST_HEADER_BYTES = 64 << 10
_BATCH = 500
_PASSING = re.compile(
    r"\[(UNAVAILABLE|INUSE|LIMIT|OVERQUOTA)\]|too many|try again|temporar|throttl|back ?off|bandwidth", re.IGNORECASE
)
_NOT_CONNECTED = "authenticated but not connected"
_JUNK_NAMES = re.compile(r"(inbox[./])?(junk( e-?mail)?|spam|bulk( mail)?)", re.IGNORECASE)
_SEARCH_MARGIN = timedelta(days=3)
"""A search goes by whole days, in the server's own time zone."""

# Its debug log would hold whole messages, and so secret orders.
logging.getLogger("imapclient").setLevel(logging.WARNING)


class Waiting(Struct, frozen=True):
    uid: int
    size: int
    received: datetime


class Mailbox:
    """It shows one folder at a time."""

    def __init__(self, client: IMAPClient, link: ImapLink) -> None:
        self._client, self._link = client, link
        self.folder, self.validity = "", 0
        self.withheld: list[int] = []
        """The messages that the last `waiting` found, and that the server would say nothing about."""

    def turn_to(self, folder: str, *, afresh: bool = False) -> None:
        """`afresh` opens it even if it is open, since some servers show new mail only then."""
        if afresh or folder != self.folder:
            self.folder = ""  # A server that refuses one folder has closed the last.
            with self._link.talking():
                self.folder, self.validity = folder, _examine(self._client, self._link.access, folder)

    def junk_folders(self) -> list[str]:
        """Those flagged \\Junk; on a server that flags none, those with a usual name for it."""
        with self._link.talking():
            listing = [({flag.lower() for flag in flags}, str(name)) for flags, _, name in self._client.list_folders()]
        real = [(flags, name) for flags, name in listing if not flags & {b"\\noselect", b"\\nonexistent"}]
        flagged = [name for flags, name in real if b"\\junk" in flags]
        found = flagged or [name for _, name in real if _JUNK_NAMES.fullmatch(name)]
        return [name for name in found if name != self._link.access.server.folder]

    def uids(self, after_uid: int = 0, since: datetime | None = None) -> list[int]:
        """`since` leaves out only what came some days before it."""
        recent = ["SINCE", (since - _SEARCH_MARGIN).date()] if since and since.year > 1970 else []
        with self._link.talking():
            # `n:*` takes in the last message even when its uid is below n.
            return sorted(uid for uid in self._client.search(["UID", f"{after_uid + 1}:*", *recent]) if uid > after_uid)

    def waiting(self, after_uid: int, since: datetime | None = None) -> list[Waiting]:
        uids, found = self.uids(after_uid, since), []
        for start in range(0, len(uids), _BATCH):
            batch, items = uids[start : start + _BATCH], ["RFC822.SIZE", "INTERNALDATE"]
            answer = self._ask(batch, items)
            for uid in batch:
                facts = answer.get(uid) or self._ask([uid], items).get(uid, {})
                if b"RFC822.SIZE" in facts:
                    received = facts.get(b"INTERNALDATE") or datetime.now(UTC)
                    found.append(Waiting(uid, int(facts[b"RFC822.SIZE"]), received.astimezone(UTC)))
        self.withheld = sorted(set(uids) - {each.uid for each in found})
        return found

    def download(self, uid: int) -> bytes | None:
        """None if the message has vanished, or the server refuses just this one."""
        return self._fetch(uid, "BODY.PEEK[]")

    def headers(self, uid: int) -> bytes | None:
        data = self._fetch(uid, f"BODY.PEEK[HEADER]<0.{MOST_HEADER_BYTES}>")
        return data and data[:MOST_HEADER_BYTES]

    def _fetch(self, uid: int, item: str) -> bytes | None:
        facts = self._ask([uid], [item]).get(uid, {})
        return next((data for key, data in facts.items() if key.startswith(b"BODY[")), None)

    def _ask(self, uids: list[int], items: list[str]) -> dict[int, dict[bytes, Any]]:
        with self._link.talking():
            try:
                return dict(self._client.fetch(uids, items))
            except IMAPClientError as error:
                _raise_if_passing(error, self._link.access)
                # The fault is these messages' alone only if the server still answers.
                self._client.noop()
                return {}


@contextlib.contextmanager
def open_mailbox(server: Server) -> Iterator[Mailbox]:
    access, context = Access(server, Protocol.IMAP), tls_context()
    with contextlib.closing(ImapLink(access)) as link:
        client = link.connect(context)
        try:
            client.normalise_times = False
            with link.talking():
                if access.starttls:
                    if not client.has_capability("STARTTLS"):
                        raise access.no_starttls()
                    client.starttls(context)
                _log_in(client, access)
            mailbox = Mailbox(client, link)
            mailbox.turn_to(server.folder)
            yield mailbox
            with contextlib.suppress(Refused), link.talking():
                client.logout()
        finally:
            with contextlib.suppress(OSError):
                client.shutdown()


def _log_in(client: IMAPClient, access: Access) -> None:
    user, secret = access.server.user or "", access.secret
    try:
        if access.by_token:
            client.oauth2_login(user, secret)
        elif secret.isascii() and re.fullmatch(r"[\w.@+-]+", user, re.ASCII):
            client.login(user, secret)
        else:
            # LOGIN carries only ASCII, and the library sends the user's name unquoted.
            client.plain_login(user, secret)
    except IMAPClientError as error:
        _raise_if_passing(error, access)
        if "[SERVERBUG]" in str(error):
            raise
        raise access.wrong_login(error) from None
    access.logged_in()


def _examine(client: IMAPClient, access: Access, folder: str) -> int:
    try:
        return int(client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])
    except IMAPClientError as error:
        _raise_if_passing(error, access)
        if folder.upper() == "INBOX" or "[SERVERBUG]" in str(error):
            raise
        problem = f"cannot open the folder {quoted(folder)} ({access.said(error)})"
        if folder != access.server.folder:
            raise ServerDown(f"The {access.name} {problem}. If that lasts, repair or delete the folder.") from None
        raise access.bad(problem, "Create it, or correct `folder`.") from None


def _raise_if_passing(error: Exception, access: Access) -> None:
    if _NOT_CONNECTED in str(error).lower():
        raise ServerDown(
            f"The {access.name} took the login, but would not open the mailbox ({access.said(error)}). This often "
            "passes. If it lasts, switch IMAP on in the mailbox's settings, and check that `user` is the mailbox's "
            "main address and the one that signed in."
        ) from None
    # A connection that is lost during the login comes wrapped as a refused login.
    if any(isinstance(each, IMAPClientAbortError | ProtocolError) for each in (error, error.__context__)):
        raise error
    if _PASSING.search(str(error)):
        raise ServerDown(f"The {access.name} is putting us off ({access.said(error)}). Try later.") from None
