"""An order sheet as it was written, before any order is checked."""

from typing import TypeAlias

from msgspec import Struct

Value: TypeAlias = "str | list[Value] | dict[str, Value]"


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


def as_text(value: Value) -> str:
    """A value on one line, much as its writer would know it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return value
