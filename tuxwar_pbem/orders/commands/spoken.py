"""`give`, `join` and `name` as sentences. They hold free text, so each is cut at its own few words."""

import re

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.staff.names import names_of
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold, nearest
from tuxwar_pbem.orders.sheet import Value

_MOST_TRIED = 8
_NAME = lazy(r"(?:name|rename) (?P<name>.+?) as (?P<as>.+)", re.IGNORECASE)
_OF_COMMANDS = (
    lazy(r"(?:give|transfer|hand over|hand) (?P<give>.+) to (?P<to>.+?)[.!]?", re.IGNORECASE),
    lazy(r"(?:join|ride with) (?P<join>.+?)[.!]?", re.IGNORECASE),
)


def read(text: str, view: View) -> dict[str, Value] | None:
    line = " ".join(text.split())
    matches = (pattern.fullmatch(line) for pattern in (_NAME, *(_OF_COMMANDS if view.command else ())))
    found = next(filter(None, matches), None)
    if found is None or not any(_is_named(item, view) for item in re.split(r",|&| and ", found[1])[:_MOST_TRIED]):
        return None
    return {key: value.strip('"') for key, value in found.groupdict().items()}


def _is_named(text: str, view: View) -> bool:
    """Whether some words are like a block or a place, so that "Give my regards to Ney" is taken for no order."""
    names = (name for unit in view.units for name in names_of(unit.name))
    like_an_id = re.match(r"([^\W\d]+)[0-9]", fold(text))
    if like_an_id and like_an_id[1].upper() in view.rules.units:
        return True
    return view.rules.map.find(text.strip()) is not None or bool(nearest(text.strip().removeprefix("the "), names))
