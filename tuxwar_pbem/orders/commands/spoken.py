"""`give`, `join` and `name` as sentences. They hold free text, so each is cut at its own few words."""

import re

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Value

_NAME = re.compile(r"(?:name|rename) (?P<name>.+?) as (?P<as>.+)", re.IGNORECASE)
_OF_COMMANDS = (
    re.compile(r"(?:give|transfer|hand over|hand) (?P<give>.+) to (?P<to>.+?)[.!]?", re.IGNORECASE),
    re.compile(r"(?:join|ride with) (?P<join>.+?)[.!]?", re.IGNORECASE),
)


def read(text: str, view: View) -> dict[str, Value] | None:
    line = " ".join(text.split())
    matches = (pattern.fullmatch(line) for pattern in (_NAME, *(_OF_COMMANDS if view.command else ())))
    found = next(filter(None, matches), None)
    return {key: value.strip('"') for key, value in found.groupdict().items()} if found else None
