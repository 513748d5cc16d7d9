"""Lines of supply: one labelling of the road and water network per side, then a short look around each hex."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.map import Map, Place, in_range, spread
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Edge
from tuxwar_pbem.game.world import World

_Places = frozenset[Place]
_Shores = dict[str, set[Edge]]

_AFLOAT = "\n"
"""Marks a node of the network that is no place: the water of a canal hex, or a stretch of sea. No key has it."""


class Line(Struct, frozen=True, gc=False):
    """All that a hex traces to: cities of the side or its allies, and the sea at the map's edges."""

    cities: tuple[Place, ...] = ()
    edges: tuple[Edge, ...] = ()


_NO_LINE = Line()


class _Lines:
    """One side's supply. Each part of the network is labelled when a line first enters it."""

    def __init__(
        self, rules: Rules, world: World, side: str, enemy_troops: Iterable[Place], enemy_ships: Iterable[Place]
    ) -> None:
        self._board = board = rules.map
        self._reach = rules.supply.overland
        self.sources, self.barred = _sources_and_bars(board, world, side, enemy_troops)
        for place in enemy_ships:
            self.barred.add(_water(board, place))
        self._links, self._shores = _network(board, world.markers, board.sea.intersection(self.barred))
        self._labels = dict.fromkeys(self.barred, 0)
        self._parts = [_NO_LINE]
        """What each part of the network leads to, by its label."""

    def from_each(self, starts: Iterable[Place]) -> dict[Place, Line]:
        board, reach, barred, labels, parts = self._board, self._reach, self.barred, self._labels, self._parts
        lines = {}
        for start in starts:
            near, entries, aside = _overland(board, start, reach)
            if not barred.isdisjoint(near):
                _, entries, aside = _overland(board, start, reach, near & barred)
                if start in barred:
                    entries, aside = entries.union(self._links.get(start, ())) - barred, aside | {start}
            line = Line(tuple(sorted(aside & self.sources))) if aside else _NO_LINE
            for entry in entries:
                if (part := parts[labels.get(entry) or self._label(entry)]) is not line:
                    line = part if line is _NO_LINE else _joined(line, part)
            lines[start] = line
        return lines

    def fed(self) -> set[str]:
        """The cities that feed the side, and every node of the network that leads to one."""
        for source in self.sources:
            if source in self._links and source not in self._labels:
                self._label(source)
        nodes = {node for node, label in self._labels.items() if self._parts[label].cities}
        return nodes | (self.sources - self.barred)

    def _label(self, entry: str) -> int:
        links, labels, label = self._links, self._labels, len(self._parts)
        if entry in self._board.sea:
            return labels.get(hub := links[entry][0]) or self._label(hub)
        labels[entry], part = label, [entry]
        for node in part:
            for each in links[node]:
                if each not in labels:
                    labels[each] = label
                    part.append(each)
        edges: set[Edge] = set()
        for hub in self._shores.keys() & part:
            edges |= self._shores[hub]
        self._parts.append(Line(tuple(sorted(self.sources.intersection(part))), tuple(sorted(edges))))
        return label


def trace(
    rules: Rules,
    world: World,
    side: str,
    starts: Iterable[Place],
    enemy_troops: Iterable[Place] = (),
    enemy_ships: Iterable[Place] = (),
) -> dict[Place, Line]:
    """The line of supply from each of some land hexes."""
    lines = _Lines(rules, world, side, enemy_troops, enemy_ships).from_each(starts)
    for city, turns in world.sieges.items():
        if rules.sieges and city in lines and city in rules.walls and world.shuts_in(side, city):
            lines[city] = Line((city,) if rules.sieges.stores_left(rules.map.name(city), turns) > 0 else ())
    return lines


def cut_off(rules: Rules, world: World, side: str, places: set[Place]) -> set[Place]:
    """Those of a great many land hexes from which `trace`, with no enemy about, finds no city.

    Where every step costs the same either way, the overland steps are taken outwards, from all of the network at once.
    """
    if not places:  # So it is for a side that has left the game, and has no enemies or friends.
        return set()
    board, settled = rules.map, set[Place]()
    if board.uniform:
        lines = _Lines(rules, world, side, (), ())
        near = spread(lines.fed() & board.land, board.land_beside, rules.supply.overland, lines.barred)
        settled, places = places.difference(near, lines.barred, rules.walls), places & lines.barred.union(rules.walls)
    return settled.union(place for place, line in trace(rules, world, side, places).items() if not line.cities)


@lru_cache(maxsize=1 << 8)
def _joined(one: Line, other: Line) -> Line:
    return Line(tuple(sorted({*one.cities, *other.cities})), tuple(sorted({*one.edges, *other.edges})))


def _sources_and_bars(board: Map, world: World, side: str, enemy_troops: Iterable[Place]) -> tuple[_Places, set[str]]:
    sources, hostile = world.cities_of[board, world.friends[side]], world.cities_of[board, world.enemies[side]]
    barred = {*hostile, *enemy_troops}
    if world.sieges:  # Besiegers hold the ground.
        barred = (barred | sources.intersection(world.sieges)) - hostile.intersection(world.sieges)
        sources = sources.difference(world.sieges)
    for place in barred & board.canal_hexes:
        barred.add(_AFLOAT + place)
    return sources, barred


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
def _network(board: Map, destroyed: _Places, blockade: _Places) -> tuple[dict[str, tuple[str, ...]], _Shores]:
    """The network with each stretch of open sea drawn together into one node, and the edges that each lies on.

    Most of it is sea, which changes only when ships move.
    """
    whole, sea = _links(board, destroyed), board.sea
    links, shores, left = whole.copy(), _Shores(), set(sea - blockade)
    while left:
        waters, coast = [left.pop()], set()
        hub = _AFLOAT + waters[0]
        for place in waters:
            for each in whole[place]:
                if each in left:
                    left.remove(each)
                    waters.append(each)
                elif each not in sea:
                    coast.add(each)
        links |= dict.fromkeys(waters, (hub,))
        links[hub], stretch = tuple(coast), set(waters)
        for node in coast:
            links[node] = (hub, *[each for each in links[node] if each not in stretch])
        shores[hub] = {edge for edge, shore in _shores(board) if not shore.isdisjoint(waters)}
    return links, shores


@lru_cache(maxsize=32)
def _links(board: Map, destroyed: frozenset[Place]) -> dict[str, tuple[str, ...]]:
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
