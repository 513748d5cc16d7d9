"""Lines of supply: one labelling of the road and water network per side, then a short look around each hex."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.map import Map, Place, in_range, spread
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Edge
from tuxwar_pbem.game.world import World

_Places = frozenset[Place]

_AFLOAT = "\n"
"""Marks the water of a canal hex, which is a different node of the network from its land. No key has it."""


class Line(Struct, frozen=True):
    """All that a hex traces to: cities of the side or its allies, and the sea at the map's edges."""

    cities: tuple[Place, ...] = ()
    edges: tuple[Edge, ...] = ()


def trace(
    rules: Rules,
    world: World,
    side: str,
    starts: Iterable[Place],
    enemy_troops: Iterable[Place] = (),
    enemy_ships: Iterable[Place] = (),
) -> dict[Place, Line]:
    """The line of supply from each of some land hexes."""
    board, (sources, barred) = rules.map, _sources_and_bars(rules.map, world, side, enemy_troops)
    barred |= {_water(board, place) for place in enemy_ships}
    links, shores, reach = _network(board, world.markers), _shores(board), rules.supply.overland
    unlabelled = links.keys() - barred
    parts: dict[str, int] = {}
    ends: list[tuple[frozenset[Place], set[Edge]]] = []
    lines: dict[Place, Line] = {}
    known: dict[tuple[frozenset[int], frozenset[Place]], Line] = {}
    for start in starts:
        if rules.sieges and start in rules.walls and world.shuts_in(side, start):
            fed = rules.sieges.stores_left(board.name(start), world.sieges[start]) > 0
            lines[start] = Line((start,) if fed else ())
            continue
        near, entries, aside = _overland(board, start, reach)
        if in_the_way := near & barred:
            _, entries, aside = _overland(board, start, reach, in_the_way)
        if start in barred:
            entries, aside = entries.union(links.get(start, ())) - barred, aside | {start}
        for entry in entries:
            if entry not in parts:
                part = _take_part(entry, links, unlabelled)
                parts.update(dict.fromkeys(part, len(ends)))
                ends.append((sources.intersection(part), {e for e, shore in shores if not shore.isdisjoint(part)}))
        key = frozenset(map(parts.__getitem__, entries)), aside & sources
        if key not in known:
            cities = key[1].union(*(ends[part][0] for part in key[0]))
            known[key] = Line(tuple(sorted(cities)), tuple(sorted({e for part in key[0] for e in ends[part][1]})))
        lines[start] = known[key]
    return lines


def cut_off(rules: Rules, world: World, side: str, places: set[Place]) -> set[Place]:
    """Those of a great many land hexes from which `trace`, with no enemy about, finds no city.

    Where every step costs the same either way, one search outwards from the cities settles nearly all of them.
    """
    if not places:  # So it is for a side that has left the game, and has no enemies or friends.
        return set()
    board = rules.map
    if board.uniform:
        sources, barred = _sources_and_bars(board, world, side, ())
        links = _network(board, world.markers)
        unlabelled, fed = links.keys() - barred, set(sources - barred)
        for source in sources:
            fed.update(_take_part(source, links, unlabelled) if source in unlabelled else ())
        near = spread(fed & board.land, board.land_beside, rules.supply.overland, barred)
        settled, places = places.difference(near, barred, rules.walls), places & barred.union(rules.walls)
    else:
        settled = set()
    return settled.union(place for place, line in trace(rules, world, side, places).items() if not line.cities)


def _sources_and_bars(board: Map, world: World, side: str, enemy_troops: Iterable[Place]) -> tuple[_Places, set[str]]:
    sources, hostile = world.cities_of[board, world.friends[side]], world.cities_of[board, world.enemies[side]]
    barred = {*hostile, *enemy_troops}
    if world.sieges:  # Besiegers hold the ground.
        barred = (barred | sources.intersection(world.sieges)) - hostile.intersection(world.sieges)
        sources = sources.difference(world.sieges)
    return sources, barred | {_AFLOAT + place for place in barred & board.canal_hexes}


def _take_part(entry: str, links: Mapping[str, Iterable[str]], unlabelled: set[str]) -> list[str]:
    """Take out of `unlabelled` a node, and all that can be reached from it."""
    part = [entry]
    unlabelled.discard(entry)
    for node in part:
        for each in links[node]:
            if each in unlabelled:
                unlabelled.remove(each)
                part.append(each)
    return part


def _water(board: Map, place: Place) -> str:
    return place if place in board.sea else _AFLOAT + place


@lru_cache(maxsize=1 << 15)
def _overland(board: Map, start: Place, reach: int, barred: _Places = frozenset()) -> tuple[_Places, _Places, _Places]:
    """The places in reach of one; those of them that are on the network; and the cities among the rest."""
    if board.uniform:
        near = spread([start], board.land_beside, reach, barred)
    else:
        near = in_range(start, board.land_beside, board.cost, reach, barred)
    entries = frozenset([each for each in near if each in board.road_links or each in board.ports or each in board.sea])
    return frozenset(near), entries, frozenset([each for each in near if each in board.pp]) - entries


@lru_cache(maxsize=32)
def _network(board: Map, destroyed: frozenset[Place]) -> dict[str, tuple[str, ...]]:
    """Roads, seas and canals, with land and water joined only at ports."""
    links: dict[str, list[str]] = {place: list(board.sea_beside[place]) for place in board.sea}
    for place, others in board.road_links.items():
        links[place] = [each for each in others if not board.cut(place, each, destroyed)]
    joins = [(port, each) for port in board.ports for each in board.sea_beside[port]]
    joins += [(port, _AFLOAT + port) for port in (board.ports & board.canal_hexes) - destroyed]
    for place in board.canal_hexes - destroyed:
        joins += [(_AFLOAT + place, _water(board, each)) for each in board.canal_links[place] if each not in destroyed]
    for one, other in joins:
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    return {node: tuple(others) for node, others in links.items()}


@lru_cache(maxsize=8)
def _shores(board: Map) -> tuple[tuple[Edge, frozenset[Place]], ...]:
    return tuple((edge, board.sea & board.layout.rim(edge)) for edge in Edge)
