"""How one scenario differs from another, in words."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import fields, replace

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.revisions import new_keys, new_names, renamed
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.game.world import World

START = {"units": "deployments", "destroyed": "destroyed", "relations": "relations"}
"""The fields of a scenario that say only how it starts, with their keys in its file."""
DEFAULTS = ("battles", "choices")
"""Those that only fill in a new campaign's settings."""

_MOST_LISTED = 12
_MOST_CHARACTERS = 300


def rule_changes(old: Rules, new: Rules) -> list[str]:
    """All of this is public."""
    lines = [f"The {side.name} join the game." for key, side in new.sides.items() if key not in old.sides]
    for seat, side in new.seats.items():
        if seat not in old.seats and side in new.commands:
            lines.append(f"{new.seat_name(seat)} takes a command of the {new.sides[side].name}, under the key {seat}.")
    for seat, side in old.seats.items():
        if seat not in new.seats and side in old.commands:
            lines.append(f"The command of {old.seat_name(seat)} passes to {new.seat_name(new.chief(side))}.")
    for side in (side for side in new.commands if old.commands.get(side)):
        if old.chief(side) in new.seats and old.chief(side) != new.chief(side):
            lines.append(f"{new.seat_name(new.chief(side))} is now the chief of the {new.sides[side].name}.")
        for seat in (seat for seat in new.commands[side] if seat in old.commands[side]):
            lines += differences(old.commands[side][seat], new.commands[side][seat], f"commands, {side}, {seat}")
    stayed = [(key, old.sides[key].name, side) for key, side in new.sides.items() if key in old.sides]
    lines += (f"The {name} are now called the {side.name}." for _, name, side in stayed if name != side.name)
    kept = replace(new, sides={key: replace(side, name=name) for key, name, side in stayed})
    for field in fields(Rules):
        if field.name not in ("map", "matrix", "commands"):
            lines += differences(getattr(old, field.name), getattr(kept, field.name), field.encode_name)
    if [code for code in old.units if code in new.units] != [code for code in new.units if code in old.units]:
        lines.append(f"Blocks now fire in the order {', '.join(new.units)}.")
    was, now = ({"-".join(cell.pair): cell for cell in rules.matrix} for rules in (old, new))
    return [*lines, *differences(was, now, "matrix"), *_of_map(old.map, new.map)]


def holdings(old: Rules, new: Rules, world: World) -> Iterator[str]:
    """What each new side owns, which is public too."""
    for side in (side for side in new.sides if side not in old.sides):
        if places := [place for place, owner in world.owners.items() if owner == side]:
            yield f"The {new.sides[side].name} hold {some(map(new.map.label, places))}."


def start_changes(old: Scenario, new: Scenario) -> list[str]:
    """The keys that now start the old sides otherwise."""
    keys, sides = new_keys(old.rules.map, new.rules.map), old.rules.sides
    now: dict[str, list[object]] = {
        "units": [replace(unit, name="", command="") for unit in new.units if unit.side in sides],
        "destroyed": [*new.destroyed],
        "relations": [each for each in new.relations if each[0] in sides and each[1] in sides],
    }
    was = {name: renamed(getattr(old, name), keys) for name in START}
    was["units"] = [replace(unit, name="", command="") for unit in was["units"]]
    return [key for name, key in START.items() if sorted(map(repr, was[name])) != sorted(map(repr, now[name]))]


def secret_changes(old: Scenario, new: Scenario) -> Iterator[str]:
    """For the umpire, and for anyone once the game is over."""
    keys = new_keys(old.rules.map, new.rules.map)
    for field in fields(Scenario):
        if field.name not in ("rules", "generals", *START, *DEFAULTS):
            yield from differences(renamed(getattr(old, field.name), keys), getattr(new, field.name), field.encode_name)
    names = {(unit.side, unit.id): unit.name for unit in old.units}
    for unit in new.units:
        if names.get((unit.side, unit.id), unit.name) != unit.name:
            yield f"{unit.id} of {unit.side} now has {f'the name {unit.name}' if unit.name else 'no name'}."
    for side in (side for side in new.rules.sides if side not in old.rules.sides):
        blocks = [f"{u.id} (CV {u.cv}) at {new.rules.map.label(u.hex)}" for u in new.units if u.side == side]
        yield f"{side} start with {some(blocks) or 'no blocks'}."


def differences(old: object, new: object, path: str) -> Iterator[str]:
    """Each value that differs, under the keys that lead to it in a scenario's file."""
    was, now = _entries(old), _entries(new)
    if was is not None and now is not None:
        for key in {**was, **now}:
            yield from differences(was.get(key), now.get(key), f"{path}, {key}" if path else str(key))
    elif old == new:
        return
    elif isinstance(old, tuple) and isinstance(new, tuple) and any(isinstance(e, Struct) for e in (*old, *new)):
        lines = [f"{path}: {_shown(each)} is taken out." for each in old if each not in new]
        lines += [f"{path}: {_shown(each)} is added." for each in new if each not in old]
        yield from lines or [f"{path}: the order has changed."]
    elif old is None or new is None:
        yield f"{path}: {_shown(new)} is added." if old is None else f"{path}: {_shown(old)} is taken out."
    else:
        yield f"{path}: now {_shown(new)}; was {_shown(old)}."


def _entries(value: object) -> Mapping[object, object] | None:
    if isinstance(value, Struct):
        return {field.encode_name: getattr(value, field.name) for field in fields(value)}
    return value if isinstance(value, dict) else None


def _shown(value: object) -> str:
    if isinstance(value, Struct):
        unusual = (field for field in fields(value) if getattr(value, field.name) not in (field.default, {}))
        value = {field.encode_name: getattr(value, field.name) for field in unusual}
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{key}: {_shown(item)}" for key, item in value.items()) + "}"
    elif isinstance(value, tuple | list):
        text = f"[{', '.join(map(_shown, value))}]"
    elif isinstance(value, bool):
        text = "yes" if value else "no"
    else:
        text = f"{value:g}" if isinstance(value, float) else " ".join(str(value).split()).rstrip(".") or "nothing"
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 3]}..."


def some(items: Iterable[str]) -> str:
    """A list, cut short if it is long."""
    words = list(items)
    return listed(words if len(words) <= _MOST_LISTED else [*words[:_MOST_LISTED], f"{len(words) - _MOST_LISTED} more"])


def _of_map(old: Map, new: Map) -> Iterator[str]:
    names, keys = new_names(old, new), new_keys(old, new)
    yield from (f"{was} is now called {now}." for was, now in names.items() if was not in _waters(old))
    old = renamed(old, keys or names)
    if gone := [place for place in old.ground if place not in new.ground]:
        yield f"The map no longer has {some(map(old.label, gone))}."
    if come := [place for place in new.ground if place not in old.ground]:
        yield f"The map now has {some(map(new.label, come))}."
    turned: dict[tuple[str, str], list[Place]] = {}
    for place, terrain in new.ground.items():
        if old.ground.get(place, terrain) != terrain:
            turned.setdefault((old.ground[place], terrain), []).append(place)
    for (was, now), places in turned.items():
        yield f"At {some(map(new.label, places))} the terrain is now {now}; it was {was}."
    ways = dict(zip(("a link", "a road", "a river", "a canal"), zip(_ways(old), _ways(new), strict=True), strict=True))
    for noun, (before, after) in ways.items():
        # A road that is new goes without saying that it is a link, and a link that is gone that it is no road.
        lost = before - after - (ways["a link"][0] - ways["a link"][1] if noun == "a road" else set())
        gained = after - before - (ways["a road"][1] if noun == "a link" else set())
        for words, pairs in (("no longer", lost), ("now", gained)):
            if pairs:
                between = (f"from {new.label(one)} to {new.label(other)}" for one, other in sorted(pairs))
                yield f"There is {words} {noun} {some(between)}."
    for link in new.links:
        if link.other in old.touching.get(link.one, ()) and (cost := old.length(link.one, link.other)) != link.cost:
            yield f"From {link.one} to {link.other} is now {link.cost} Move; it was {cost}."
    if old.picture != new.picture:
        yield "The picture under the map has changed."
    yield from differences(_rest(old, new), _rest(new, old), "map")


def _waters(board: Map) -> set[Place]:
    return {place for place, site in board.places.items() if site.off}


def _ways(board: Map) -> list[set[tuple[Place, Place]]]:
    kinds = (
        ((link.one, link.other) for link in board.links),
        (pair for road in board.roads for pair in pairwise(road)),
        board.river_sides,
        (pair for canal in board.canals.values() for pair in pairwise(canal)),
    )
    return [{(min(pair), max(pair)) for pair in pairs} for pairs in kinds]


def _rest(board: Map, other: Map) -> dict[str, object]:
    """What has no words of its own."""
    return {
        "cities": board.cities,
        "towns": board.towns if board.hexed else sorted(board.towns.keys() & other.places.keys()),
        "places": {place: replace(site, terrain="") for place, site in board.places.items() if place in other.places},
        "resources": sorted(board.resources),
        "foreign": sorted(board.foreign),
        "boards": board.boards,
        "rivers": sorted(board.rivers),
        "canals": sorted(board.canals),
        "degrees": board.degrees,
        "terrain_types": board.terrain_types,
    }
