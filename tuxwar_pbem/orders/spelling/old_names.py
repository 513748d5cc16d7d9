"""A sheet that was written before some places were renamed, put into the new names."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.revisions import new_names
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.sheet import Sheet, Value, Written

_MOST_WORDS = 8


def in_new_names(sheet: Sheet, old: Rules, new: Rules) -> Sheet:
    changed = {fold(was): now for was, now in new_names(old.map, new.map).items()}
    if not changed:
        return sheet
    # A longer name that holds a changed one, as New York does York, must be seen whole and left alone.
    names: dict[str, str | None] = dict.fromkeys(map(fold, [*old.map.names.values(), *old.map.places]))
    names |= changed
    return replace(sheet, orders=tuple(Written(each.line, _value(each.fields, names)) for each in sheet.orders))


def _value(value: Value, names: Mapping[str, str | None]) -> Value:
    if isinstance(value, dict):
        return {key: _value(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_value(item, names) for item in value]
    return names.get(fold(value)) or _text(value, names)


def _text(text: str, names: Mapping[str, str | None]) -> str:
    words, pieces, done = [found.span() for found in re.finditer(r"\w+", text)], list[str](), 0
    for index, (start, _) in enumerate(words):
        ends = (end for _, end in reversed(words[index : index + _MOST_WORDS]) if start >= done)
        if end := next((end for end in ends if fold(text[start:end]) in names), None):
            pieces += text[done:start], names[fold(text[start:end])] or text[start:end]
            done = end
    return "".join([*pieces, text[done:]])
