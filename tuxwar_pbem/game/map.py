"""The map, and the tables that are derived from it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from tuxwar_pbem.game.hexes import Hex, around, column_row, hex_at
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold

SYMBOLS = dict(zip("~.dfwm", Terrain, strict=True))

# A title says what a name refers to, so that the scenario reader can look it up.
MapHex = Annotated[str, Meta(title="hex")]
SideKey = Annotated[str, Meta(title="side")]
CityName = Annotated[str, Meta(title="city")]
TypeCode = Annotated[str, Meta(title="unit type")]
Name = Annotated[str, Meta(title="name")]

K = TypeVar("K")
V = TypeVar("V")


class Table(dict[K, V]):
    """A table that works out each entry when first asked, so that a huge map costs only what is used."""

    def __init__(self, entry: Callable[[K], V]) -> None:
        self._entry = entry

    def __missing__(self, key: K) -> V:
        value = self[key] = self._entry(key)
        return value


class City(Struct, frozen=True, omit_defaults=True):
    hex: MapHex
    pp: Annotated[int, Meta(ge=0, le=999)]
    owner: SideKey | None = None


class Map(Struct, frozen=True, eq=False, dict=True):
    terrain: tuple[str, ...]
    """One string per row, one symbol per hex."""
    boards: dict[Name, tuple[MapHex, MapHex]] = {}
    foreign: tuple[MapHex, ...] = ()
    cities: dict[Name, City] = {}
    towns: dict[Name, MapHex] = {}
    resources: tuple[MapHex, ...] = ()
    roads: tuple[tuple[MapHex, ...], ...] = ()
    rivers: dict[Name, tuple[tuple[MapHex, MapHex], ...]] = {}
    canals: dict[Name, tuple[MapHex, ...]] = {}

    @cached_property
    def columns(self) -> int:
        return len(self.terrain[0])

    @cached_property
    def rows(self) -> int:
        return len(self.terrain)

    @cached_property
    def digits(self) -> int:
        return 3 if max(self.columns, self.rows) > 99 else 2

    @cached_property
    def ground(self) -> dict[Hex, Terrain]:
        """Every hex, lowest number first, with its terrain."""
        return {
            hex_at(column + 1, row + 1, self.digits): SYMBOLS[self.terrain[row][column]]
            for column in range(self.columns)
            for row in range(self.rows)
        }

    @cached_property
    def closed(self) -> frozenset[Hex]:
        return frozenset(self.foreign)

    @cached_property
    def sea(self) -> frozenset[Hex]:
        """The sea hexes that are not foreign."""
        return frozenset(place for place, kind in self.ground.items() if kind == "sea") - self.closed

    @cached_property
    def land(self) -> frozenset[Hex]:
        """The land hexes that are not foreign."""
        return frozenset(self.ground) - self.sea - self.closed

    @cached_property
    def touching(self) -> Mapping[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours, foreign ones included, lowest number first."""
        return Table(
            lambda place: tuple(
                hex_at(column, row, self.digits)
                for column, row in around(*column_row(place))
                if 1 <= column <= self.columns and 1 <= row <= self.rows
            )
        )

    @cached_property
    def beside(self) -> Mapping[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours that are not foreign."""
        return Table(lambda place: tuple(each for each in self.touching[place] if each not in self.closed))

    @cached_property
    def land_beside(self) -> Mapping[Hex, tuple[Hex, ...]]:
        return Table(lambda place: tuple(each for each in self.touching[place] if each in self.land))

    @cached_property
    def sea_beside(self) -> Mapping[Hex, tuple[Hex, ...]]:
        return Table(lambda place: tuple(each for each in self.touching[place] if each in self.sea))

    @cached_property
    def within(self) -> Mapping[tuple[Hex, int], Mapping[Hex, int]]:
        """For a hex and a range, how far it is to each hex in range, going around foreign ones."""
        return Table(lambda key: spread([key[0]], self.beside, key[1]))

    @cached_property
    def in_sight(self) -> Mapping[tuple[Hex, int], frozenset[Hex]]:
        """For a hex and a range, the hexes in range as the crow flies."""
        return Table(lambda key: frozenset(spread([key[0]], self.touching, key[1])))

    @cached_property
    def road_links(self) -> dict[Hex, tuple[Hex, ...]]:
        return _links(pair for road in self.roads for pair in pairwise(road) if self.closed.isdisjoint(pair))

    @cached_property
    def canal_links(self) -> dict[Hex, tuple[Hex, ...]]:
        pairs = (pair for canal in self.canals.values() for pair in pairwise(canal))
        return _links(pair for pair in pairs if self.closed.isdisjoint(pair))

    @cached_property
    def canal_hexes(self) -> frozenset[Hex]:
        return frozenset(self.canal_links) - self.sea

    @cached_property
    def river_sides(self) -> frozenset[tuple[Hex, Hex]]:
        """Each hexside with a river on it, both ways round."""
        return frozenset(pair for river in self.rivers.values() for a, b in river for pair in ((a, b), (b, a)))

    @cached_property
    def bridges(self) -> frozenset[tuple[Hex, Hex]]:
        return frozenset((a, b) for a, b in self.river_sides if b in self.road_links.get(a, ()))

    @cached_property
    def works(self) -> frozenset[Hex]:
        """The hexes where a destruction marker would cut something."""
        return self.canal_hexes | {place for place, _ in self.bridges}

    @cached_property
    def pp(self) -> dict[Hex, int]:
        """The production points of each city that is in play, lowest hex first."""
        return dict(sorted((city.hex, city.pp) for city in self.cities.values() if city.hex not in self.closed))

    @cached_property
    def centres(self) -> tuple[Hex, ...]:
        """The resource centres that are in play, lowest hex first."""
        return tuple(sorted(set(self.resources) - self.closed))

    @cached_property
    def names(self) -> dict[Hex, str]:
        towns = {place: name for name, place in self.towns.items()}
        return towns | {city.hex: name for name, city in self.cities.items()}

    @cached_property
    def bases(self) -> frozenset[Hex]:
        return frozenset(self.names) - self.closed

    @cached_property
    def ports(self) -> frozenset[Hex]:
        return frozenset(place for place in self.bases if self.sea_beside[place])

    @cached_property
    def board_cities(self) -> dict[str, tuple[Hex, ...]]:
        """The cities of each board that has any."""
        found = {name: tuple(c for c in self.pp if _between(c, *corners)) for name, corners in self.boards.items()}
        return {name: cities for name, cities in found.items() if cities}

    @cached_property
    def _by_name(self) -> dict[str, Hex]:
        return {fold(name): place for place, name in self.names.items()}

    def find(self, text: str) -> Hex | None:
        """The hex that a name or number stands for. A number may lack its leading zeros."""
        if text in self.ground:
            return text
        if named := self._by_name.get(fold(text)):
            return named
        if number := re.fullmatch(r"(?:hex ?|#)?([0-9]{3,6})", text.strip().lower()):
            place = number[1].zfill(2 * self.digits)
            # On a wide map `1012` could be column 10 as easily as column 1.
            if place in self.ground and (self.digits == 2 or len(number[1]) > 4):
                return place
        if both := re.fullmatch(r"(.+?) ?\(([0-9]+)\)", text.strip()):
            named = self._by_name.get(fold(both[1]))
            return named if named == self.find(both[2]) else None
        return None

    def at(self, name: str) -> Hex:
        """The hex of a place that the rules name."""
        return self._by_name.get(fold(name), name)

    def name(self, place: Hex) -> str:
        return self.names.get(place, place)

    def label(self, place: Hex) -> str:
        return f"{self.names[place]} ({place})" if place in self.names else place

    def cut(self, one: Hex, other: Hex, destroyed: frozenset[Hex]) -> bool:
        """Whether the hexside between two hexes has a bridge that is down."""
        return (one in destroyed or other in destroyed) and (one, other) in self.bridges


def spread(
    starts: Iterable[Hex],
    links: Mapping[Hex, Iterable[Hex]],
    limit: int | None = None,
    barred: frozenset[Hex] | set[Hex] = frozenset(),
) -> dict[Hex, int]:
    """The number of links from the nearest start to each hex that can be reached."""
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


def _links(pairs: Iterable[tuple[Hex, Hex]]) -> dict[Hex, tuple[Hex, ...]]:
    links: dict[Hex, set[Hex]] = {}
    for one, other in pairs:
        links.setdefault(one, set()).add(other)
        links.setdefault(other, set()).add(one)
    return {place: tuple(sorted(others)) for place, others in sorted(links.items())}


def _between(place: Hex, corner: Hex, opposite: Hex) -> bool:
    axes = zip(column_row(place), column_row(corner), column_row(opposite), strict=True)
    return all(min(a, b) <= value <= max(a, b) for value, a, b in axes)
