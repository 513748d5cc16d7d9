"""Reading an IMAP folder, without changing anything in it."""

import contextlib
import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, ProtocolError
from msgspec import Struct

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail.access import Access, Protocol
from tuxwar_pbem.mail.certificates import tls_context
from tuxwar_pbem.mail.servers import Server

MOST_HEADER_BYTES = 64 << 10
_BATCH = 500
_PASSING = re.compile(r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)\]|too many|try again|temporar", re.IGNORECASE)

# Its debug log would hold whole messages, and so secret orders.
logging.getLogger("imapclient").setLevel(logging.WARNING)


class Waiting(Struct, frozen=True):
    uid: int
    size: int
    received: datetime


class Mailbox:
    def __init__(self, client: IMAPClient, access: Access, validity: int) -> None:
        self._client, self._access = client, access
        self.validity = validity

    def waiting(self, after_uid: int) -> list[Waiting]:
        found = []
        with _worded(self._access):
            # `n:*` takes in the last message even when its uid is below n.
            uids = sorted(uid for uid in self._client.search(["UID", f"{after_uid + 1}:*"]) if uid > after_uid)
            for start in range(0, len(uids), _BATCH):
                answer = self._client.fetch(uids[start : start + _BATCH], ["RFC822.SIZE", "INTERNALDATE"])
                for uid, facts in sorted(answer.items()):
                    if b"RFC822.SIZE" in facts:
                        received = facts.get(b"INTERNALDATE") or datetime.now(UTC)
                        found.append(Waiting(uid, int(facts[b"RFC822.SIZE"]), received.astimezone(UTC)))
        return found

    def download(self, uid: int) -> bytes | None:
        """None if the message has vanished, or the server refuses just this one."""
        return self._fetch(uid, "BODY.PEEK[]")

    def headers(self, uid: int) -> bytes | None:
        data = self._fetch(uid, f"BODY.PEEK[HEADER]<0.{MOST_HEADER_BYTES}>")
        return data and data[:MOST_HEADER_BYTES]

    def _fetch(self, uid: int, item: str) -> bytes | None:
        with _worded(self._access):
            try:
                facts = self._client.fetch([uid], [item]).get(uid, {})
            except IMAPClientError as error:
                if _may_pass(error):
                    raise
                # The fault is this message's alone only if the server still answers.
                self._client.noop()
                return None
        return next((data for key, data in facts.items() if key.startswith(b"BODY[")), None)


@contextlib.contextmanager
def open_mailbox(server: Server) -> Iterator[Mailbox]:
    access, context = Access(server, Protocol.IMAP), tls_context()
    with _worded(access):
        client = IMAPClient(
            server.host, access.port, ssl=not access.starttls, ssl_context=context, timeout=server.timeout
        )
    try:
        client.normalise_times = False
        with _worded(access):
            if access.starttls:
                if not client.has_capability("STARTTLS"):
                    raise access.no_starttls()
                client.starttls(context)
            _log_in(client, access)
            validity = _examine(client, access)
        yield Mailbox(client, access, validity)
        with contextlib.suppress(OSError, IMAPClientError):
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
        if _may_pass(error):
            raise
        raise access.wrong_login(error) from None


def _examine(client: IMAPClient, access: Access) -> int:
    folder = access.server.folder
    try:
        return int(client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])
    except IMAPClientError as error:
        if _may_pass(error):
            raise
        problem = f"cannot open the folder {quoted(folder)} ({access.said(error)})"
        raise access.bad(problem, "Create it, or correct `folder`.") from None


def _may_pass(error: Exception) -> bool:
    # A connection that is lost during the login comes wrapped as a refused login.
    lost = any(isinstance(each, IMAPClientAbortError | ProtocolError) for each in (error, error.__context__))
    return lost or bool(_PASSING.search(str(error)))


@contextlib.contextmanager
def _worded(access: Access) -> Iterator[None]:
    try:
        yield
    except (OSError, IMAPClientError, ValueError, LookupError) as error:
        # The last two are how the library meets an answer that it cannot parse.
        raise access.failure(error) from None
