"""Naming the first place where a stored value and its replay differ."""

import re
from fnmatch import fnmatchcase

import msgspec
from msgspec.structs import replace

from tuxwar_pbem.campaign.secrets import WITHHELD, without_secrets
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.truth.state import State

_MARK = re.compile(rf"{re.escape(WITHHELD)}|\(address\)|\bx{{3,8}}\b|\bx-[0-9]+")


def first_difference(stored: object, replayed: object, where: str) -> str | None:
    """Compare two pieces of JSON. An empty field counts as an absent one."""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        pairs = [(item, replayed.get(key), f"{where}.{key}") for key, item in stored.items()]
        pairs += [(None, item, f"{where}.{key}") for key, item in replayed.items() if key not in stored and item]
    elif isinstance(stored, list) and isinstance(replayed, list):
        longer = max(stored, replayed, key=len)
        pairs = [(_at(stored, n), _at(replayed, n), f"{where}[{_name(item, n)}]") for n, item in enumerate(longer)]
    else:
        return (
            None
            if stored == replayed
            else f"{where} is stored as {_shown(stored)}, but the replay gives {_shown(replayed)}."
        )
    return next(filter(None, (first_difference(*pair) for pair in pairs)), None)


def _at(items: list[object], index: int) -> object:
    return items[index] if index < len(items) else None


def _name(item: object, index: int) -> str:
    words = [item[key] for key in ("side", "id", "label") if key in item] if isinstance(item, dict) else []
    return " ".join(map(str, words)) or str(index)


def _shown(value: object) -> str:
    return "nothing" if value is None else quoted(value)


def as_json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))


def same_press(stored: Post, replayed: Post) -> bool:
    """Whether two posts hold the same letters, but for the secrets that were struck out of a record or a sheet."""
    sent, written = ([*post.press, *post.gazette] for post in (stored, replayed))
    return (len(stored.press), len(sent)) == (len(replayed.press), len(written)) and all(
        replace(one, text="") == replace(other, text="") and _same_text(one.text, other.text)
        for one, other in zip(sent, written, strict=True)
    )


def lettered_as(stored: State, replayed: State) -> State:
    """The replay, with the stored text of each courier's letter that is the same but for secrets struck out."""
    if stored.relay is None or replayed.relay is None or len(stored.relay.letters) != len(replayed.relay.letters):
        return replayed
    letters = tuple(
        replace(other, text=one.text) if _same_text(one.text, other.text) else other
        for one, other in zip(stored.relay.letters, replayed.relay.letters, strict=True)
    )
    return replace(replayed, relay=replace(replayed.relay, letters=letters))


def _same_text(sent: str, written: str) -> bool:
    """A mark in what was written may stand for anything."""
    if sent == written:
        return True
    pieces = _MARK.split(without_secrets(written))
    return fnmatchcase(without_secrets(sent), "*".join(re.sub(r"[*?[]", r"[\g<0>]", piece) for piece in pieces))
