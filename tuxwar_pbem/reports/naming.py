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

_AS_THEY_ARE = {"view", "rules", "hex", "place", "press", "gazette", "throws", "written", "form"}
"""Fields with keys, players' own words or narrow columns."""


class Namer:
    """The first mention of a block in each piece of text gets its name."""

    def __init__(self, rules: Rules, units: Iterable[Unit]) -> None:
        """Of two blocks with one id, the later counts."""
        last = {unit.id: unit for unit in units}
        self._units = {key: unit for key, unit in last.items() if unit.name and rules.map.find(key) is None}

    @classmethod
    def of(cls, view: View) -> "Namer":
        return cls(view.rules, (*view.units, *view.fallen))

    def __call__(self, worded: T) -> T:
        """Text, or a record or list that holds some."""
        named: T = self._named(worded) if self._units else worded
        return named

    def _named(self, value: Any) -> Any:
        if type(value) is str:
            return self._text(value)
        if type(value) in (list, tuple):
            return type(value)(map(self._named, value))
        if not type(value).__module__.startswith(__package__ or "") or getattr(value, "accepted", True) is False:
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
            key: unit for key, unit in self._units.items() if unit.label not in text and f'"{unit.name}"' not in text
        }
        return re.sub(r"\b[A-Z]+[0-9]+\b", lambda id_: left.pop(id_[0]).label if id_[0] in left else id_[0], text)
