"""Noticing that head.json is older than the rest of its folder, so that nothing later is overwritten."""

import re
from collections.abc import Iterator

import msgspec

from tuxwar_pbem.campaign.head import Head
from tuxwar_pbem.campaign.store import HEAD, Store
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reading.bounds import MOST_JSON_BYTES

HEAD_COPY = "head.copy.json"
"""Stored with every change, so that a head that is lost need never be replaced by an older one."""

SHEET_NAME = re.compile(r".+-[0-9]+\.yaml")

_MOST_NAMED = 12


class _Copy(msgspec.Struct):
    serial: int


def serial_of_copy(store: Store) -> int | None:
    """None if there is no copy that can be read."""
    try:
        return msgspec.json.decode(store.read(HEAD_COPY, MOST_JSON_BYTES), type=_Copy).serial
    except (OSError, Refused, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def copy_advice(store: Store) -> str:
    return f"To go on from the last change, copy {store.root / HEAD_COPY} over it."


def need_latest(store: Store, head: Head, next_folder: str) -> None:
    """`next_folder` is that of the turn to play."""
    older = f"{store.root / HEAD} is older than the rest of the campaign"
    if (serial := serial_of_copy(store)) is not None and serial > head.serial:
        raise Refused(
            f"{older}, and going on from it would lose later turns, sheets or mail. Nothing was changed. "
            f"{copy_advice(store)} To play a turn again after that, use `tuxwar rollback`."
        )
    if later := list(_later(store, head, next_folder)):
        more = [f"{len(later) - _MOST_NAMED} more, which are named next time"] if len(later) > _MOST_NAMED else []
        raise Refused(
            f"{older}: it knows nothing of {listed(later[:_MOST_NAMED] + more)}. Nothing was changed. Put back the "
            f"newest {HEAD}, if you have it. Or, to go on from turn {head.turn + 1}, move those out of the campaign "
            "folder and keep them; `tuxwar submit` takes their sheets again."
        )


def _later(store: Store, head: Head, next_folder: str) -> Iterator[str]:
    for name in store.names("turns"):
        if name.isdecimal() and int(name) > head.turn + (not store.exists(f"turns/{name}/record.json")):
            yield f"turns/{name}"
    if not store.exists(f"{next_folder}/record.json"):
        known = {filed.file for filed in head.received}
        names = filter(SHEET_NAME.fullmatch, store.names(f"{next_folder}/orders"))
        yield from (f"{next_folder}/orders/{name}" for name in names if name not in known)
    yield from (f"undone/{n}" for n in store.names("undone") if n.isdecimal() and int(n) > len(head.rollbacks))
    if not head.ending and store.exists("archive.zip"):
        yield "archive.zip"
    yield from (f"mail/outbox/{name}" for name in store.names("mail/outbox") if _number(name) > head.mail.letters)


def last_letter(store: Store) -> int:
    """The highest number of a letter in any tray."""
    trays = [tray for tray in store.names("mail") if tray != "inbox"]
    return max((_number(name) for tray in trays for name in store.names(f"mail/{tray}")), default=0)


def _number(letter: str) -> int:
    """An alarm is written without the head, and has a count of its own."""
    found = re.fullmatch(r"([0-9]{6,9})\.(?!alarm\.).+\.eml", letter)
    return int(found[1]) if found else 0
