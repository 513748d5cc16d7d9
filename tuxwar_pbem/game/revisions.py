"""A change of scenario between two turns, and the names that it changes."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.units import Unit

T = TypeVar("T")

_NEVER_PLACES = frozenset(
    (
        "side",
        "sides",
        "seat",
        "command",
        "type",
        "types",
        "id",
        "name",
        "title",
        "terrain",
        "text",
        "reason",
        "sender",
        "to",
        "rider",
        "readers",
        "company",
        "through",
    )
)
"""Fields whose words may look like a place's key by chance."""


class Revision(Struct, frozen=True):
    scenario: Scenario
    after: int = 0
    """How many of the same turn's amendments were made before it."""
    earlier: Scenario | None = None
    """The scenario that it replaces. With that, a block whose name has been mended takes the new one."""


def new_keys(old: Map, new: Map) -> dict[Place, Place]:
    """The places whose keys have changed. On a map of places, a new name where an old one was is the same place."""
    gone = {place: site.at for place, site in old.places.items() if place not in new.places and not site.off}
    come = {place: site.at for place, site in new.places.items() if place not in old.places and not site.off}
    crowd = Counter([*gone.values(), *come.values()])
    found = {was: now for was, at in gone.items() for now, there in come.items() if at == there and crowd[at] == 2}
    waters = {site.off: place for place, site in new.places.items() if site.off}
    return found | {
        place: waters[found[site.off]]
        for place, site in old.places.items()
        if site.off in found and found[site.off] in waters
    }


def new_names(old: Map, new: Map) -> dict[str, str]:
    """What each place is now called, by the name that it has lost."""
    if not old.hexed:
        return new_keys(old, new)
    return {name: new.names[place] for place, name in old.names.items() if place in new.names and not new.find(name)}


def renamed(value: T, keys: Mapping[Place, Place]) -> T:
    """A record, however deep, with some places' keys changed."""
    result: T = _renamed(value, keys) if keys else value
    return result


def _renamed(value: Any, keys: Mapping[Place, Place]) -> Any:
    if isinstance(value, Struct):
        names = (name for name in value.__struct_fields__ if name not in _NEVER_PLACES)
        return replace(value, **{name: _renamed(getattr(value, name), keys) for name in names})
    if isinstance(value, dict):
        return {_renamed(key, keys): _renamed(item, keys) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)(_renamed(item, keys) for item in value)
    return keys.get(value, value) if type(value) is str else value


def under_commands(value: T, rules: Rules) -> T:
    """A record, however deep, in which each block whose command the rules do not have is its chief's."""
    result: T = _under_commands(value, rules)
    return result


def _under_commands(value: Any, rules: Rules) -> Any:
    if isinstance(value, Unit):
        staff = rules.commands.get(value.side, {})
        return value if value.command in staff else replace(value, command=next(iter(staff), ""))
    if isinstance(value, Struct):
        names = value.__struct_fields__
        return replace(value, **{name: _under_commands(getattr(value, name), rules) for name in names})
    if isinstance(value, dict):
        return {key: _under_commands(item, rules) for key, item in value.items()}
    return type(value)(_under_commands(item, rules) for item in value) if type(value) in (tuple, list) else value


def mentions(value: object, words: Container[str]) -> bool:
    """Whether a record, however deep, holds any of some keys."""
    if isinstance(value, Struct):
        return any(mentions(getattr(value, name), words) for name in value.__struct_fields__)
    if isinstance(value, dict):
        return any(mentions(pair, words) for pair in value.items())
    if isinstance(value, tuple | list):
        return any(mentions(item, words) for item in value)
    return type(value) is str and value in words
