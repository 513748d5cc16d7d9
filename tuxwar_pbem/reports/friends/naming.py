"""Putting blocks' names beside their ids, in whatever has been worded for their own side."""

import dataclasses
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct, structs

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View

T = TypeVar("T")

_WORDED = "tuxwar_pbem.reports."
"""Only this package's records hold wording."""
_AS_THEY_ARE = {
    "view",
    "rules",
    "hex",
    "place",
    "press",
    "gazette",
    "dispatches",
    "friends",
    "throws",
    "written",
    "form",
}
"""Fields with keys, players' own words, narrow columns or other sides' ids."""


class Namer:
    """The first mention of a block in each piece of text gets its name."""

    def __init__(self, rules: Rules, units: Iterable[Unit], reader: str = "") -> None:
        """Of two blocks with one id, the later counts. A `reader` is told too whose his teammates' blocks are."""
        self._units: dict[str, tuple[Unit, str]] = {}
        for key, unit in {unit.id: unit for unit in units}.items():
            whose = rules.seat_name(unit.command) if reader and unit.command != reader else ""
            if (unit.name or whose) and rules.map.find(key) is None:
                self._units[key] = unit, whose

    @classmethod
    def of(cls, view: View, *, whose: bool = False) -> "Namer":
        return cls(view.rules, (*view.units, *view.fallen), view.command if whose else "")

    def __call__(self, worded: T) -> T:
        """Text, or a record or list that holds some."""
        named: T = self._named(worded) if self._units else worded
        return named

    def _named(self, value: Any) -> Any:
        if type(value) is str:
            return self._text(value)
        if type(value) in (list, tuple):
            return type(value)(map(self._named, value))
        if not type(value).__module__.startswith(_WORDED) or getattr(value, "accepted", True) is False:
            return value
        if isinstance(value, Struct):
            keys = [key for key in value.__struct_fields__ if key not in _AS_THEY_ARE]
            return structs.replace(value, **{key: self._named(getattr(value, key)) for key in keys})
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            keys = [field.name for field in dataclasses.fields(value) if field.name not in _AS_THEY_ARE]
            return dataclasses.replace(value, **{key: self._named(getattr(value, key)) for key in keys})
        return value

    def _text(self, text: str) -> str:
        left = {
            key: f"{whose}'s {unit.label}" if whose and whose not in text else unit.label
            for key, (unit, whose) in self._units.items()
            if key in text and not _has_name(text, unit)
        }
        return re.sub(r"\b[A-Z]+[0-9]+\b", lambda found: left.pop(found[0], found[0]), text)


def _has_name(text: str, unit: Unit) -> bool:
    return bool(unit.name) and any(form in text for form in (unit.label, f'"{unit.name}"'))
