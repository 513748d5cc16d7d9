"""Telling a dead man's switch that a tick went well, and remembering whether it heard."""

from contextlib import suppress
from datetime import datetime
from threading import Thread
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.errors import Refused

MOST_SECONDS: float = 5
LAST_PING = "mail/last-ping"
"""It is no part of any change, so that an idle tick commits nothing. If it is damaged, there has been no ping."""
_MOST_BYTES = 4096


class Ping(Struct, frozen=True):
    url_hash: str
    at: Annotated[datetime, Meta(tz=True)]
    failure: str | None


def ping(url: str) -> str | None:
    """Why it failed, if it did. That never quotes the address, which often holds a key."""
    from urllib.error import HTTPError
    from urllib.request import Request, urlopen

    outcomes: list[str | None] = [f"no answer in {MOST_SECONDS:g} seconds"]

    def fetch() -> None:
        try:
            urlopen(Request(url, headers={"User-Agent": "tuxwar"}), timeout=MOST_SECONDS).close()
            outcomes.append(None)
        except HTTPError as error:
            error.close()
            outcomes.append(f"HTTP status {error.code}")
        except Exception as error:
            cause = getattr(error, "reason", error)
            if not isinstance(cause, TimeoutError):
                outcomes.append(getattr(cause, "strerror", None) or type(error).__name__)

    # The socket's own limit covers neither a slow name server nor an answer that comes drop by drop.
    (thread := Thread(target=fetch, daemon=True)).start()
    thread.join(MOST_SECONDS)
    return outcomes[-1]


def ping_and_note(campaign: Campaign, url: str) -> None:
    """A failure is no failure of the tick."""
    data = msgspec.json.encode(Ping(sha256(url.encode()), campaign.now, ping(url)))
    with suppress(OSError, Refused):
        (file := campaign.store.path(LAST_PING)).touch(mode=0o600)
        file.write_bytes(data)


def last_ping(campaign: Campaign) -> Ping | None:
    """The last to the address that is now set."""
    if url := campaign.settings.ping_url:
        with suppress(OSError, Refused, msgspec.DecodeError, UnicodeDecodeError):
            last = msgspec.json.decode(campaign.store.read(LAST_PING, _MOST_BYTES), type=Ping)
            return last if last.url_hash == sha256(url.encode()) else None
    return None
