"""Comparing words as people type them, and putting words into sentences."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from tuxwar_pbem.game.patterns import lazy

_UNDECOMPOSED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe"})
_UNPRINTABLE = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EMBEDDING = lazy("[\u202a-\u202c\u2066-\u2069]")
_YES_NO = {"yes": True, "y": True, "true": True, "on": True, "no": False, "n": False, "false": False, "off": False}


@lru_cache(maxsize=1 << 14)
def fold(text: str) -> str:
    """Drop letter case, accents, spaces and punctuation, so that `San José` and `san-jose` compare equal."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
    return "".join(char for char in plain if char.isalnum())


def yes_or_no(text: str) -> bool | None:
    return _YES_NO.get(fold(text))


def whole_number(text: str) -> int | None:
    """Read `3`, `+3`, `03` or `3.0`. Anything else is None."""
    if len(text) == 1 and "0" <= text <= "9":
        return int(text)
    found = re.fullmatch(r"([+-]?[0-9]{1,9})(\.0{1,2})?", text.strip())
    return int(found[1]) if found else None


def printable(text: str) -> str:
    """Replace the characters that could drive a terminal or turn text around.

    Those that mail programs put round ordinary Arabic or Hebrew are dropped instead.
    """
    return _UNPRINTABLE.sub(lambda found: "" if _EMBEDDING.match(found[0]) else "\ufffd", text)


def quoted(text: object) -> str:
    """Someone's words, made short and safe to show inside a message."""
    line = " ".join(printable(str(text)[:200]).split())
    return f"'{line[:57]}...'" if len(line) > 60 else f"'{line}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}{'es' if noun.endswith('x') else 's'}"


def with_date(turn: int, date: str | None) -> str:
    return f"{turn} ({date})" if date else str(turn)


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that `word` might be a misspelling of, best first."""
    from difflib import get_close_matches

    folded = {fold(choice): choice for choice in choices}
    return [folded[match] for match in get_close_matches(fold(word[:60]), folded, n=3, cutoff=0.6)]


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choices, or all of them if they are few."""
    choices = list(choices)
    if near := nearest(word, choices):
        return f"Did you mean {listed(near, 'or')}?"
    if not choices:
        return "There are none to choose from."
    return f"Use {listed(choices, 'or')}." if len(choices) <= 24 else f"Use one such as {listed(choices[:6], 'or')}."


def side_named(sides: Mapping[str, str], text: str) -> str | None:
    """The side that some words stand for. `sides` gives each side's name by its key."""
    word = fold(text)
    for forms in ({word}, {word + "s", word.removeprefix("the"), word.removeprefix("the") + "s"}):
        found = [side for side, name in sides.items() if forms & {fold(side), fold(name)}]
        if len(found) == 1:
            return found[0]
    return None
