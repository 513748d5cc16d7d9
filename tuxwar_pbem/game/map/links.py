"""Places and links, whatever lays them out."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from typing import Protocol, TypeAlias, TypeVar

from tuxwar_pbem.game.terms import Edge

Place: TypeAlias = str
"""A place's key: a hex's printed number, or else its name. Ties between places go to the key that sorts first."""

K = TypeVar("K")
V = TypeVar("V")


class Table(dict[K, V]):
    """A table that works out each entry when first asked, so that a huge map costs only what is used."""

    def __init__(self, entry: Callable[[K], V]) -> None:
        self._entry = entry

    def __missing__(self, key: K) -> V:
        value = self[key] = self._entry(key)
        return value


class Layout(Protocol):
    """All that the rules may know of a map's geometry."""

    @property
    def ground(self) -> dict[Place, str]:
        """Every place, lowest key first, with its terrain."""

    @property
    def touching(self) -> Mapping[Place, tuple[Place, ...]]:
        """The places that are linked to each, lowest key first."""

    def cost(self, one: Place, other: Place) -> int:
        """The Move that the link between two places takes."""

    def distance(self, one: Place, other: Place) -> int:
        """The least that links between two places cost, whatever their terrain."""

    def astray(self, start: Place, goal: Place) -> Callable[[Place], int]:
        """A measure of how far each place lies off the straight line between two."""

    def bearings(self, place: Place) -> dict[Place, str]:
        """The compass direction of each place that is linked to one."""

    def rim(self, edge: Edge) -> frozenset[Place]:
        """The places along an edge of the map."""

    def find(self, text: str) -> Place | None:
        """The place whose key some text spells."""


def segment(place: Place) -> str:
    """A key as one part of a die's label or a question's key, where slashes divide the parts."""
    return place.replace("%", "%25").replace("/", "%2F")


def spread(
    starts: Iterable[Place],
    links: Mapping[Place, Iterable[Place]],
    limit: int | None = None,
    barred: frozenset[Place] | set[Place] = frozenset(),
) -> dict[Place, int]:
    """The number of links from the nearest start to each place that can be reached."""
    found = dict.fromkeys(starts, 0)
    rim, steps = list(found), 0
    while rim and steps != limit:
        steps += 1
        inner, rim = rim, []
        for place in inner:
            for each in links[place]:
                if each not in found and each not in barred:
                    found[each] = steps
                    rim.append(each)
    return found


def cheapest(
    starts: Iterable[Place],
    links: Mapping[Place, Iterable[Place]],
    cost: Callable[[Place, Place], int],
    limit: int | None = None,
    barred: frozenset[Place] | set[Place] = frozenset(),
) -> dict[Place, int]:
    """As `spread`, but adding up what each link costs."""
    found: dict[Place, int] = {}
    heap = sorted((0, place) for place in starts)
    while heap:
        spent, place = heappop(heap)
        if place not in found:
            found[place] = spent
            for each in links[place]:
                total = spent + cost(place, each)
                if each not in found and each not in barred and (limit is None or total <= limit):
                    heappush(heap, (total, each))
    return found


def in_range(
    start: Place,
    links: Mapping[Place, Iterable[Place]],
    cost: Callable[[Place, Place], int],
    limit: int,
    barred: frozenset[Place] | set[Place] = frozenset(),
) -> dict[Place, int]:
    """As `cheapest`, but any range at all takes in the neighbours, however long their links."""
    found = cheapest([start], links, cost, limit, barred)
    far = (each for each in links[start] if limit and each not in found and each not in barred)
    return found | {each: cost(start, each) for each in far}


def links_of(pairs: Iterable[tuple[Place, Place]]) -> dict[Place, tuple[Place, ...]]:
    links: dict[Place, set[Place]] = {}
    for one, other in pairs:
        links.setdefault(one, set()).add(other)
        links.setdefault(other, set()).add(one)
    return {place: tuple(sorted(others)) for place, others in sorted(links.items())}
