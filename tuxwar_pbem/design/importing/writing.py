"""Writing a sketch as a scenario that a person can edit."""

import json
import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from string import Template

from tuxwar_pbem.design.importing.geometry import span
from tuxwar_pbem.design.importing.outlines import without_repeats
from tuxwar_pbem.design.importing.sides import Realm
from tuxwar_pbem.design.importing.sketch import HILLS, MapSketch, Passage, SketchLink, Spot, neighbours
from tuxwar_pbem.game.map.grid import SYMBOLS
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import printable, yes_or_no
from tuxwar_pbem.reading.shipped import shipped

_COLOURS = ("1f4e9c", "d9700e", "2e8b57", "cc79a7", "6a3d9a", "b22222", "56b4e9", "8b6b3d")
_ARMY = (("FT-4", "FT-3", "HO-3"), ("FT-4", "HO-3"), ("FT-3",), ("FT-3",))
"""Stacks for a side's cities, from the capital down."""
_WIDTH = 116


def scenario_text(sketch: MapSketch, realms: list[Realm], coast: set[Spot], title: str, sources: str) -> str:
    stacks = min(len(realm.cities) for realm in realms)
    ports = [next((city for city in realm.cities if city in coast), None) for realm in realms]
    mix = f"{{FT: 8, HO: 4{', SH: 2' if coast else ''}}}"
    sides, deployments = [], []
    for realm, colour, port in zip(realms, _COLOURS, ports, strict=False):
        sides.append(f'  {realm.key}: {{name: {_word(realm.name)}, colour: "{colour}", mix: {mix}}}')
        deployments.append(f"  {realm.key}:")
        for number, city in enumerate(realm.cities):
            blocks = [*(_ARMY[number] if number < min(stacks, len(_ARMY)) else ())]
            if blocks := blocks + (["SH-3"] if city is port and all(ports) else []):
                deployments.append(f"    {_word(city.name)}: [{', '.join(blocks)}]")
    total = sum(spot.pp or 0 for spot in sketch.spots)
    richest = max(sum(city.pp or 0 for city in realm.cities) for realm in realms)
    unowned = sum(spot.pp or 0 for spot in sketch.spots if not spot.owner)
    return Template(shipped("templates", "design", "imported.yaml").read_text(encoding="utf-8")).substitute(
        sources=" ".join(printable(sources).split()),
        title=_word(title),
        ships="  SH: {name: ships, class: naval, move: 4, hits: {naval: 2}, scout: 2}\n" if coast else "",
        sides="\n".join(sides),
        deployments="\n".join(deployments),
        capitals=", ".join(_word(realm.cities[0].name) for realm in realms),
        pp=max(math.ceil(total * 2 / 3), math.ceil((total + richest) / 2), richest + unowned + 1),
        total=total,
        map="\n".join([*_hills(sketch), *(_hexes(sketch) if sketch.rows else _places(sketch))]),
    )


def _word(text: str) -> str:
    """Text as YAML, in quotes unless it is plainly a name."""
    plain = re.fullmatch(r"[^\W\d_][\w.'-]*( [\w.'][\w.'-]*)*", text) and text.lower() != "null"
    return text if plain and yes_or_no(text) is None else json.dumps(text, ensure_ascii=False)


def _wrapped(start: str, items: Iterable[str], end: str) -> str:
    """A list in brackets, broken between its items."""
    lines = [start]
    for item in items:
        if len(lines[-1]) + len(item) > _WIDTH and lines != [start]:
            lines[-1:] = lines[-1].rstrip(), " " * 8
        lines[-1] += f"{item}, "
    return "\n".join(lines).removesuffix(", ") + end


def _city(spot: Spot) -> str:
    return ("" if spot.pp is None else f", pp: {spot.pp}") + (f", owner: {spot.owner}" if spot.owner else "")


def _hills(sketch: MapSketch) -> Iterator[str]:
    if any(spot.terrain == HILLS for spot in sketch.spots):
        yield "  terrain_types:  # add `cover: yes`, `stops: yes` or a `cost` to make it count"
        yield f'    {HILLS}: {{symbol: h, colour: "cbd08a"}}'


def _places(sketch: MapSketch) -> Iterator[str]:
    whole = span(at for spot in sketch.spots for ring in ([spot.at], *spot.outline) for at in ring) or 1
    digits = min(9, max(0, 3 - math.floor(math.log10(whole))))

    def pair(at: Position, digits: int) -> str:
        at = (min(360, max(-360, at[0])), min(90, max(-90, at[1]))) if sketch.degrees else at
        return ",".join(re.sub(r"\.?0*$", "", f"{round(value, digits) + 0.0:.{digits + 1}f}", count=1) for value in at)

    if sketch.degrees:
        yield "  degrees: yes"
    yield f"  # `at` is {'longitude, then latitude' if sketch.degrees else 'x to the right, then y down'}."
    yield "  # `pp` makes a city, with so many points to spend a turn. `terrain` is clear unless it is given."
    yield "  places:"
    for spot in sketch.spots:
        at = pair(spot.at, digits if spot.outline else max(3, digits)).replace(",", ", ")
        line = f"    {_word(spot.name)}: {{at: [{at}]{_city(spot)}"
        line += "" if spot.terrain == Terrain.CLEAR else f", terrain: {spot.terrain}"
        line += ", resource: yes" if spot.resource else ""
        rounded = (without_repeats([(round(x, digits), round(y, digits)) for x, y in ring]) for ring in spot.outline)
        rings = [f'"{" ".join(pair(at, digits) for at in ring)}"' for ring in rounded if len(ring) > 2]
        yield line + (f", outline: [{', '.join(rings)}]}}" if rings else "}")
    yield "  # [A, B, C] is a road from A by B to C, and each link of it takes 1 Move."
    yield "  # The long form may have `cost`, `road: no`, `river: NAME` or `sea: yes`."
    yield "  links:"
    groups: dict[tuple[bool, int, str, int], list[SketchLink]] = {}
    for way in sketch.ways:
        going = way.going if way.dry or way.going is Passage.LANE else Passage.ROAD
        groups.setdefault((way.guessed, going.value, way.river, way.cost), []).append(way)
    for (guessed, kind, river, cost), ways in sorted(groups.items()):
        keys = {Passage.ROAD: "", Passage.OVERLAND: ", road: no", Passage.LANE: ", sea: yes"}[Passage(kind)]
        keys += (f", river: {_word(river)}" if river else "") + (f", cost: {cost}" if cost > 1 else "")
        for chain in _chains(ways, 6 if len(sketch.spots) < 100 else 12):
            start, end = ("{places: [", f"]{keys}}}") if keys else ("[", "]")
            yield _wrapped(f"    - {start}", (_word(spot.name) for spot in chain), end + "  # a guess" * guessed)


def _chains(ways: list[SketchLink], most: int) -> Iterator[list[Spot]]:
    """Links strung together, each chain going as straight as it can."""
    left = neighbours(ways)
    for start in sorted(left, key=lambda spot: len(left[spot]) % 2 == 0):
        while left[start]:
            chain = [start]
            while len(chain) < most and (onward := {e: math.dist(e.at, chain[-2:][0].at) for e in left[chain[-1]]}):
                step = max(onward, key=onward.__getitem__)
                left[chain[-1]].remove(step)
                left[step].remove(chain[-1])
                chain.append(step)
            yield chain


def _hexes(sketch: MapSketch) -> Iterator[str]:
    symbols = {str(terrain): symbol for symbol, terrain in SYMBOLS.items()} | {HILLS: "h"}
    yield "  # " + "   ".join(f"{symbol} {terrain}" for symbol, terrain in SYMBOLS.items())
    yield "  terrain: |"
    for row in range(sketch.rows):
        yield "    " + " ".join(symbols[spot.terrain] for spot in sketch.spots[row :: sketch.rows])
    named = [spot for spot in sketch.spots if spot.name]
    yield "  # A hex is its column, then its row. A city has so many pp to spend a turn."
    yield "  cities:"
    yield from (f'    {_word(s.name)}: {{hex: "{s.ident}"{_city(s)}}}' for s in named if s.pp is not None)
    yield from _section("towns", (f'{_word(spot.name)}: "{spot.ident}"' for spot in named if spot.pp is None))
    if resources := [f'"{spot.ident}"' for spot in sketch.spots if spot.resource]:
        yield _wrapped("  resources: [", resources, "]")
    roads = _chains([way for way in sketch.ways if way.going is Passage.ROAD], 60)
    yield from _section("roads", (_wrapped("- [", (f'"{spot.ident}"' for spot in road), "]") for road in roads))
    rivers: dict[str, list[str]] = {}
    for way in sketch.ways:
        if way.river:
            rivers.setdefault(way.river, []).append(f'["{way.one.ident}", "{way.other.ident}"]')
    yield from _section("rivers", (_wrapped(f"{name}: [", sides, "]") for name, sides in sorted(rivers.items())))


def _section(key: str, entries: Iterable[str]) -> Iterator[str]:
    if text := "\n".join(entries):
        yield f"  {key}:\n{textwrap.indent(text, '    ')}"
