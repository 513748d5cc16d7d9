"""The version of what is stored, and the fields that each version added."""

from copy import copy
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_origin, get_type_hints

from msgspec import Struct, field
from msgspec.structs import fields, replace

FORMAT = 2
"""The version of the campaign folder's layout and of every file that the program keeps in it."""

T = TypeVar("T")


class Since(NamedTuple):
    """Marks a field that older formats lack: `why: Annotated[str, Since(2)] = ""`.

    Such a field may explain a turn, and must never change its outcome. A kind of event that older formats lack says
    `since: ClassVar[int] = 2`.
    """

    format: int


def written(default: T) -> T:
    """A default that is written out all the same, because stored files have it. Later fields are left out if unused."""
    return field(default_factory=lambda: copy(default))


def as_stored(value: T, version: int) -> T:
    """What an older format would have kept of a value, so that a replay can be compared with an old record."""
    kept: T = value if version >= FORMAT else _without_later(value, version)
    return kept


def _without_later(value: Any, version: int) -> Any:
    if isinstance(value, Struct):
        kept = {name: _without_later(getattr(value, name), version) for name in value.__struct_fields__}
        return replace(value, **kept | _later_defaults(type(value), version))
    if isinstance(value, dict):
        return {key: _without_later(item, version) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)(_without_later(item, version) for item in value if getattr(item, "since", 1) <= version)
    return value


@cache
def _later_defaults(kind: type[Struct], version: int) -> dict[str, object]:
    marks = {
        name: hint.__metadata__
        for name, hint in get_type_hints(kind, include_extras=True).items()
        if get_origin(hint) is Annotated
    }
    return {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in fields(kind)
        if any(isinstance(mark, Since) and mark.format > version for mark in marks.get(each.name, ()))
    }
