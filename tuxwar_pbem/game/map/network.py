"""Named places at given positions, joined by links that each have a cost."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec import Struct

from tuxwar_pbem.game.map.links import Place, Table, cheapest, links_of
from tuxwar_pbem.game.terms import Edge, Terrain, built_in

Position = tuple[float, float]

_BEARINGS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_RIM = 0.1
"""The share of the map's width or height that counts as its edge."""
UNLINKED = 1_000_000
"""The least distance between two places that no chain of links joins."""


class Site(Struct, frozen=True, omit_defaults=True):
    """Where a place lies, and what it is like."""

    at: Position
    terrain: str = Terrain.CLEAR
    outline: tuple[tuple[Position, ...], ...] = ()
    """An area's rings. It is only for drawing."""
    board: str | None = None
    off: Place | None = None
    """The port whose own waters these are. Sea lanes run between such places, which nobody need write."""


class Link(Struct, frozen=True, array_like=True):
    one: Place
    other: Place
    cost: int = 1
    """In Move."""


class Network:
    """A `Layout` made from sites and links."""

    def __init__(self, sites: Mapping[Place, Site], links: tuple[Link, ...], *, degrees: bool) -> None:
        self._sites, self._degrees = sites, degrees
        self.ground = {place: built_in(sites[place].terrain) or sites[place].terrain for place in sorted(sites)}
        self.touching = dict.fromkeys(self.ground, ()) | links_of((link.one, link.other) for link in links)
        self._costs = {pair: each.cost for each in links for pair in ((each.one, each.other), (each.other, each.one))}
        self._towards = Table[Place, dict[Place, int]](lambda goal: cheapest([goal], self.touching, self.cost))

    def cost(self, one: Place, other: Place) -> int:
        return self._costs[one, other]

    def distance(self, one: Place, other: Place) -> int:
        found = self._towards[other].get(one)
        return UNLINKED + round(1000 * self._crow_flies(one, other)) if found is None else found

    def astray(self, start: Place, goal: Place) -> Callable[[Place], int]:
        return lambda _: 0

    def bearings(self, place: Place) -> dict[Place, str]:
        x, y = self.positions[place]
        angles = {
            each: math.atan2(self.positions[each][1] - y, self.positions[each][0] - x) for each in self.touching[place]
        }
        return {each: _BEARINGS[round(angle / math.tau * len(_BEARINGS))] for each, angle in angles.items()}

    def rim(self, edge: Edge) -> frozenset[Place]:
        axis, sign = {Edge.WEST: (0, -1), Edge.EAST: (0, 1), Edge.NORTH: (1, -1), Edge.SOUTH: (1, 1)}[edge]
        along = {
            place: sign * site.at[axis] * (-1 if axis and self._degrees else 1) for place, site in self._sites.items()
        }
        low, high = min(along.values()), max(along.values())
        return frozenset(place for place, far in along.items() if far >= high - _RIM * (high - low))

    def find(self, text: str) -> Place | None:
        return None

    def planar(self, at: Position) -> Position:
        """A position with x to the right and y down, both on one scale."""
        return (at[0] * self._squeeze, -at[1]) if self._degrees else at

    @cached_property
    def positions(self) -> dict[Place, Position]:
        return {place: self.planar(site.at) for place, site in self._sites.items()}

    @cached_property
    def _squeeze(self) -> float:
        """How much shorter a degree of longitude is than one of latitude, halfway up the map."""
        latitudes = [site.at[1] for site in self._sites.values()]
        return max(0.2, math.cos(math.radians((min(latitudes) + max(latitudes)) / 2)))

    def _crow_flies(self, one: Place, other: Place) -> float:
        """As a share of the map's span. It uses no trigonometry, whose last digit differs between machines."""
        (x0, y0), (x1, y1) = self._sites[one].at, self._sites[other].at
        return math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)) / self._span

    @cached_property
    def _span(self) -> float:
        xs, ys = zip(*(site.at for site in self._sites.values()), strict=True)
        return float(max(max(xs) - min(xs), max(ys) - min(ys))) or 1.0
