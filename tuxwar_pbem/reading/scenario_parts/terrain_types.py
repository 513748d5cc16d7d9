"""Reading the terrain that an umpire adds or changes."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tuxwar_pbem.game.map.features import TerrainType
from tuxwar_pbem.game.map.grid import SYMBOLS
from tuxwar_pbem.game.references import Colour, Name
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain, built_in
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.reading.nodes import Node, key_among
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong

MOST_TERRAIN_TYPES = 40


class TerrainEntry(Struct, frozen=True):
    symbol: Annotated[str, Meta(pattern=r"^[^\s…]$", description="one letter, digit or mark")] | None = None
    like: Terrain | None = None
    colour: Colour | None = None
    cost: Annotated[int, Meta(ge=1, le=30)] = 1
    stops: bool | None = None
    cover: bool | None = None
    impassable: bool = False


def read_terrain_types(reader: Reader, map_node: Node) -> dict[str, TerrainEntry]:
    """Read a map's `terrain_types`, and teach the reader their names."""
    node, types = map_node.child("terrain_types"), dict[str, TerrainEntry]()
    symbols: dict[str, str] = dict(SYMBOLS)
    for count, (word, child) in enumerate(reader.entries(node, "`terrain_types`").items() if node else ()):
        if count == MOST_TERRAIN_TYPES:
            reader.fail(child, f"{quoted(word)} passes the limit of {count} terrain types.", "Leave some out.")
            break
        if reader.read(Node(word, child.file, child.line), Name, "terrain_types") is FAILED:
            continue
        name = key_among(word, list(Terrain)) or re.sub(r"\s+", " ", word.strip().lower())
        entry = types[name] = reader.record(child, TerrainEntry, f"The terrain {quoted(word)}")
        if entry.symbol and (other := symbols.setdefault(entry.symbol.lower(), name)) != name:
            reader.fail(child, f"The symbol {quoted(entry.symbol)} stands for {other} already.", "Choose another.")
        elif not (entry.symbol or built_in(name) or map_node.child("places")):
            reader.fail(child, f"The terrain {quoted(word)} has no `symbol`.", "Give it a letter to use in the grid.")
        if name == Terrain.SEA and replace(entry, symbol=None, colour=None) != TerrainEntry():
            reader.fail(child, "The sea takes only a `colour` and a `symbol`.", "Give other water a name of its own.")
    words = list(dict.fromkeys([*Terrain, *types]))

    def terrain_of(text: str) -> str:
        if (found := key_among(text, words)) is None:
            raise Wrong(
                f"{quoted(text)} is not a terrain.", f"Use {listed(words, 'or')}, or add it to `terrain_types`."
            )
        return found

    reader.names["terrain"] = terrain_of
    return types


def for_map(types: dict[str, TerrainEntry]) -> dict[str, TerrainType]:
    return {
        str(name): TerrainType(
            like=entry.like or built_in(name) or Terrain.CLEAR,
            colour=entry.colour and entry.colour[-6:].lower(),
            symbol=entry.symbol and entry.symbol.lower(),
            cost=entry.cost,
            impassable=entry.impassable,
        )
        for name, entry in types.items()
    }


def with_effects(rules: Rules, types: dict[str, TerrainEntry]) -> Rules:
    """The rules, with each type's `stops` and `cover` entered in their lists of terrain."""
    if not types:
        return rules
    stopped_by = _amended(rules.movement.stopped_by, {name: entry.stops for name, entry in types.items()})
    cover = _amended(rules.combat.cover, {name: entry.cover for name, entry in types.items()})
    return replace(
        rules, movement=replace(rules.movement, stopped_by=stopped_by), combat=replace(rules.combat, cover=cover)
    )


def _amended(words: tuple[str, ...], flags: dict[str, bool | None]) -> tuple[str, ...]:
    chosen = dict.fromkeys(words, True) | {word: flag for word, flag in flags.items() if flag is not None}
    return tuple(word for word, flag in chosen.items() if flag)
