"""An order sheet as it was written, before any order is checked."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from tuxwar_pbem.game.seats import Seat

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
Option: TypeAlias = dict[str, str | int | list[str]]
"""An order as plain data, which YAML and JSON can both write."""


class Written(Struct, frozen=True):
    line: int
    fields: Value


class Letter(Struct, frozen=True):
    """Press, as written. No addressee means everyone."""

    line: int
    to: tuple[str, ...]
    text: str


class Sheet(Struct, frozen=True):
    side: str
    turn: int
    orders: tuple[Written, ...] = ()
    press: tuple[Letter, ...] = ()
    news: tuple[str, ...] = ()
    final: bool = True
    resign: bool = False
    draw: bool = False
    campaign: str | None = None
    password: str | None = None
    commented: tuple[int, ...] = ()
    """The lines of a sheet with no orders that hold one as a comment."""
    short_forms: bool = True
    """False reads only the syntax of format 1, for a sheet that was taken in under it."""
    command: str = ""
    to_umpire: tuple[Letter, ...] = ()
    """Press for the umpire's desk."""

    @property
    def seat(self) -> Seat:
        """Whose sheet this is."""
        return self.command or self.side


def as_text(value: Value) -> str:
    """A value on one line, much as its writer would know it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return value


def as_value(data: object) -> Value:
    """Plain data as it would be read from a sheet, where everything is text."""
    if type(data) is str:
        return data
    if isinstance(data, Mapping):
        return {str(key): as_value(item) for key, item in data.items()}
    if isinstance(data, Iterable) and not isinstance(data, str | bytes):
        return [as_value(item) for item in data]
    if isinstance(data, bool):
        return "yes" if data else "no"
    return "" if data is None else str(data)
