"""Files that only save time. They are stored with a change like any other, and one that is lost is made again."""

from contextlib import suppress
from enum import StrEnum

from tuxwar_pbem.campaign.store import Store
from tuxwar_pbem.errors import Refused

_MOST_BYTES = 32 * 2**20


class Cached(StrEnum):
    TERRAIN = "cache/terrain"
    TEMPLATES = "cache/templates"
    """Compiled code, in a folder of format 1. It is never read."""


def read(store: Store, file: Cached) -> bytes:
    """Empty if there is none. It may be anybody's, so its reader must check it."""
    with suppress(OSError, Refused):
        return store.read(file, _MOST_BYTES)
    return b""


def keep(store: Store, file: Cached, data: bytes) -> None:
    if store.can_write(file) and (not store.exists(file) or read(store, file) != data):
        store.write(file, data)


def drop_code(store: Store) -> None:
    file = Cached.TEMPLATES
    if store.can_write(file) and store.path(file).is_file() and store.path(file).stat().st_size:
        store.write(file, b"")
