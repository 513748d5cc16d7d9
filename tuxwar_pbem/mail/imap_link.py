"""An IMAP connection with a limit on the whole exchange, which a server that never stops talking cannot outlast."""

import contextlib
import imaplib
import socket
import ssl
import time
from collections.abc import Iterator
from threading import Timer

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail import servers
from tuxwar_pbem.mail.access import Access


class ImapLink:
    def __init__(self, access: Access) -> None:
        self.access = access
        self._left = self._limit = access.server.timeout * servers.EXCHANGE_TIMEOUTS
        self._spare: socket.socket | None = None
        """A second handle on the socket, which outlives its wrapping in TLS."""

    def connect(self, context: ssl.SSLContext) -> IMAPClient:
        link, access, server = self, self.access, self.access.server

        # The library reads the greeting before it gives out its socket, so the socket is made here.
        class Connection(imaplib.IMAP4):
            def _create_socket(self, timeout: float | None) -> socket.socket:
                plain = socket.create_connection((server.host, access.port), server.timeout)
                link._spare = plain.dup()
                return plain if access.starttls else context.wrap_socket(plain, server_hostname=server.host)

        class Client(IMAPClient):  # type: ignore[misc]
            def _create_IMAP4(self) -> imaplib.IMAP4:
                return Connection(server.host, access.port)

        with self.talking():
            return Client(server.host, access.port, ssl=not access.starttls, timeout=server.timeout)

    @contextlib.contextmanager
    def talking(self) -> Iterator[None]:
        """Count the time against the limit, and word any failure. No thread is left, since the sandbox forks."""
        began, timer = time.monotonic(), Timer(self._left, self._cut)
        timer.start()
        try:
            yield
        except (OSError, IMAPClientError, ValueError, LookupError) as error:
            if self._left <= 0:
                raise self.access.down(f"had not finished after {counted(round(self._limit), 'second')}") from None
            # The last two are how the library meets an answer that it cannot parse.
            raise self.access.failure(error) from None
        finally:
            timer.cancel()
            timer.join()
            self._left -= time.monotonic() - began

    def _cut(self) -> None:
        self._left = 0
        if self._spare:
            with contextlib.suppress(OSError):
                self._spare.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        if self._spare:
            self._spare.close()
