"""Putting back the indentation that a mail client took from an order's later lines."""

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders import keys as order_keys

_LINE = lazy(r"( *+)([-‐‑‒–—−•·◦▪*] ++)?([^\W\d][\w -]{0,30}+):(.*)")
_FIELDS = {fold(key) for keys in order_keys.KEYS.values() for key in keys} | {"to", "text"}


def reindented(text: str) -> str:
    """Line up each key of an order or a letter with the first key of the item above. Line numbers do not change.

    Only where there is one reading: a key that starts an order may instead have lost its dash, and what follows a key
    with no value may belong to that key.
    """
    lines, column = [], None
    for line in text.split("\n"):
        found = _LINE.fullmatch(line)
        if found and found[2]:
            column = found.start(3) if found[4].strip() else None
        elif found and column and fold(found[3]) in _FIELDS and fold(found[3]) not in order_keys.KEYS:
            line = " " * column + line.lstrip() if found.start(3) < column else line
            column = column if found[4].strip() else None
        elif line.strip()[:1] not in ("", "#"):
            column = None
        lines.append(line)
    return "\n".join(lines)
