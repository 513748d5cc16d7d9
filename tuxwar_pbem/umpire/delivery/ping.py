"""Telling a dead man's switch that a tick went well."""

from contextlib import suppress
from threading import Thread
from urllib.request import Request, urlopen

MOST_SECONDS: float = 5


def ping(url: str) -> None:
    """A failure is left for the switch itself to notice."""

    def fetch() -> None:
        with suppress(Exception):
            urlopen(Request(url, headers={"User-Agent": "tuxwar"}), timeout=MOST_SECONDS).close()

    # The socket's own limit covers neither a slow name server nor an answer that comes drop by drop.
    (thread := Thread(target=fetch, daemon=True)).start()
    thread.join(MOST_SECONDS)
