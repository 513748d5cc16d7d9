"""Files that only save time. They are stored with a change like any other, and one that is lost is made again."""

from contextlib import suppress
from enum import StrEnum

from tuxwar_pbem.campaign.store import Store


class Cached(StrEnum):
    TERRAIN = "cache/terrain"
    TEMPLATES = "cache/templates"


def read(store: Store, file: Cached) -> bytes:
    """Empty if there is none."""
    with suppress(OSError):
        return store.read(file)
    return b""


def keep(store: Store, file: Cached, data: bytes) -> None:
    try:
        if store.read(file) == data:
            return
    except FileNotFoundError:
        pass
    except OSError:
        return  # Whatever is in the way would stop the whole change from landing.
    store.write(file, data)
