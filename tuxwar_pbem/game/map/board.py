"""The map, and the tables that are derived from it."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.map.bitmaps import Bitmaps
from tuxwar_pbem.game.map.features import Backdrop, TerrainType
from tuxwar_pbem.game.map.grid import SYMBOLS, HexGrid
from tuxwar_pbem.game.map.links import Layout, Place, Table, in_range, links_of, spread
from tuxwar_pbem.game.map.network import Link, Network, Site
from tuxwar_pbem.game.references import MapPlace, Name, SideKey
from tuxwar_pbem.game.terms import Terrain, built_in
from tuxwar_pbem.game.words import counted, fold


class City(Struct, frozen=True, omit_defaults=True):
    hex: MapPlace
    pp: Annotated[int, Meta(ge=0, le=999)]
    owner: SideKey | None = None


class Map(Struct, frozen=True, eq=False, dict=True):
    terrain: tuple[str, ...]
    """One string per row, one symbol per hex. Empty on a map of places."""
    boards: dict[Name, tuple[MapPlace, MapPlace]] = {}
    foreign: tuple[MapPlace, ...] = ()
    cities: dict[Name, City] = {}
    towns: dict[Name, MapPlace] = {}
    resources: tuple[MapPlace, ...] = ()
    roads: tuple[tuple[MapPlace, ...], ...] = ()
    rivers: dict[Name, tuple[tuple[MapPlace, MapPlace], ...]] = {}
    canals: dict[Name, tuple[MapPlace, ...]] = {}
    places: dict[Place, Site] = {}
    links: tuple[Link, ...] = ()
    degrees: bool = False
    """Whether the places' positions are longitudes and latitudes."""
    terrain_types: dict[str, TerrainType] = {}
    """The umpire's own, and any built-in ones that he has changed."""
    picture: Backdrop | None = None

    @cached_property
    def hexed(self) -> bool:
        return not self.places

    @property
    def noun(self) -> str:
        """What players call a place."""
        return "hex" if self.hexed else "place"

    @property
    def nouns(self) -> str:
        return "hexes" if self.hexed else "places"

    def span(self, length: int) -> str:
        """A length or a range that is counted in Move: `3 hexes`, or `3 Move`."""
        return counted(length, "hex") if self.hexed else f"{length} Move"

    def steps(self, count: int) -> str:
        """A length or a range that is counted in steps, as sight is: `2 hexes`, or `2 links`."""
        return counted(count, "hex" if self.hexed else "link")

    @cached_property
    def network(self) -> Network:
        return Network(self.places, self.links, degrees=self.degrees)

    @cached_property
    def grid(self) -> HexGrid:
        return HexGrid(self.terrain, self.key)

    @cached_property
    def bitmaps(self) -> Bitmaps:
        return Bitmaps(self.grid)

    @cached_property
    def key(self) -> dict[str, str]:
        """The terrain that each symbol of a grid stands for."""
        return {
            **SYMBOLS,
            **{kind.symbol: built_in(word) or word for word, kind in self.terrain_types.items() if kind.symbol},
        }

    @cached_property
    def layout(self) -> Layout:
        return self.grid if self.hexed else self.network

    @property
    def columns(self) -> int:
        return self.grid.columns

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def digits(self) -> int:
        return self.grid.digits

    @cached_property
    def ground(self) -> dict[Place, str]:
        return self.layout.ground

    def look(self, terrain: str) -> Terrain:
        """The built-in terrain that any is drawn like."""
        return self.terrain_types[terrain].like if terrain in self.terrain_types else Terrain(terrain)

    @cached_property
    def looks(self) -> dict[Place, Terrain]:
        return {place: self.look(terrain) for place, terrain in self.ground.items()}

    @cached_property
    def distance(self) -> Callable[[Place, Place], int]:
        return self.layout.distance

    @cached_property
    def length(self) -> Callable[[Place, Place], int]:
        """The Move between two places that touch, whatever the ground: what aircraft pay."""
        return self.layout.cost

    @cached_property
    def cost(self) -> Callable[[Place, Place], int]:
        """The Move that it takes to go from a place to one that touches it. The way back may cost more or less."""
        return self._cost_by_terrain if self._slow else self.length

    def _cost_by_terrain(self, one: Place, other: Place) -> int:
        easy = other not in self._slow or one in self.sea or other in self.road_links.get(one, ())
        return self.length(one, other) * (1 if easy else self._slow[other])

    @cached_property
    def _slow(self) -> dict[Place, int]:
        costs = {word: kind.cost for word, kind in self.terrain_types.items() if kind.cost > 1}
        return {place: costs[word] for place, word in self.ground.items() if word in costs} if costs else {}

    @cached_property
    def uniform(self) -> bool:
        """Whether `cost` is 1 for every step, so that the rules need not ask it."""
        return not self._slow and all(link.cost == 1 for link in self.links)

    @cached_property
    def closed(self) -> frozenset[Place]:
        return frozenset(self.foreign)

    @cached_property
    def impassable(self) -> frozenset[Place]:
        """The places that are neither land nor sea to the rules. Aircraft fly over them."""
        words = {word for word, kind in self.terrain_types.items() if kind.impassable}
        return frozenset([place for place, word in self.ground.items() if word in words] if words else ())

    @cached_property
    def sea(self) -> frozenset[Place]:
        """The places at sea that are not foreign."""
        return frozenset([place for place, kind in self.ground.items() if kind == "sea"]) - self.closed

    @cached_property
    def land(self) -> frozenset[Place]:
        """The places on land that are neither foreign nor impassable."""
        return frozenset(self.ground).difference(self.sea, self.closed, self.impassable)

    @cached_property
    def touching(self) -> Mapping[Place, tuple[Place, ...]]:
        """Each place's neighbours, foreign ones included, lowest key first."""
        return self.layout.touching

    @cached_property
    def beside(self) -> Mapping[Place, tuple[Place, ...]]:
        """Each place's neighbours that are not foreign."""
        if not self.closed:
            return self.touching
        return Table(lambda place: tuple(each for each in self.touching[place] if each not in self.closed))

    @cached_property
    def land_beside(self) -> Mapping[Place, tuple[Place, ...]]:
        return Table(lambda place: tuple(filter(self.land.__contains__, self.touching[place])))

    @cached_property
    def sea_beside(self) -> Mapping[Place, tuple[Place, ...]]:
        return Table(lambda place: tuple(filter(self.sea.__contains__, self.touching[place])))

    @cached_property
    def within(self) -> Mapping[tuple[Place, int], Mapping[Place, int]]:
        """For a place and a range, how far it is to each place in range or next door, going around foreign ones."""
        if self.hexed:
            return Table(lambda key: spread([key[0]], self.beside, key[1]))
        return Table(lambda key: in_range(key[0], self.beside, self.layout.cost, key[1]))

    @cached_property
    def in_sight(self) -> Mapping[tuple[Place, int], frozenset[Place]]:
        """For a place and a range, the places that are no more steps away, whatever they cost."""
        return Table(lambda key: frozenset(spread([key[0]], self.touching, key[1])))

    @cached_property
    def road_links(self) -> dict[Place, tuple[Place, ...]]:
        return links_of(pair for road in self.roads for pair in pairwise(road) if self.closed.isdisjoint(pair))

    @cached_property
    def canal_links(self) -> dict[Place, tuple[Place, ...]]:
        pairs = (pair for canal in self.canals.values() for pair in pairwise(canal))
        return links_of(pair for pair in pairs if self.closed.isdisjoint(pair))

    @cached_property
    def canal_hexes(self) -> frozenset[Place]:
        return frozenset(self.canal_links) - self.sea

    @cached_property
    def river_sides(self) -> frozenset[tuple[Place, Place]]:
        """Each link that crosses a river, both ways round."""
        return frozenset(pair for river in self.rivers.values() for a, b in river for pair in ((a, b), (b, a)))

    @cached_property
    def bridges(self) -> frozenset[tuple[Place, Place]]:
        return frozenset((a, b) for a, b in self.river_sides if b in self.road_links.get(a, ()))

    @cached_property
    def works(self) -> frozenset[Place]:
        """The places where a destruction marker would cut something."""
        return self.canal_hexes | {place for place, _ in self.bridges}

    @cached_property
    def pp(self) -> dict[Place, int]:
        """The production points of each city that is in play, lowest key first."""
        return dict(sorted((city.hex, city.pp) for city in self.cities.values() if city.hex not in self.closed))

    @cached_property
    def centres(self) -> tuple[Place, ...]:
        """The resource centres that are in play, lowest key first."""
        return tuple(sorted(set(self.resources) - self.closed))

    @cached_property
    def names(self) -> dict[Place, str]:
        towns = {place: name for name, place in self.towns.items()}
        return towns | {city.hex: name for name, city in self.cities.items()}

    @cached_property
    def bases(self) -> frozenset[Place]:
        return frozenset(self.names) - self.closed

    @cached_property
    def ports(self) -> frozenset[Place]:
        return frozenset(place for place in self.bases if self.sea_beside[place])

    @cached_property
    def board_cities(self) -> dict[str, tuple[Place, ...]]:
        """The cities of each board that has any."""
        found = {name: tuple(c for c in self.pp if self.grid.between(c, *ends)) for name, ends in self.boards.items()}
        for city in () if self.hexed else self.pp:
            if name := self.places[city].board:
                found[name] = (*found.get(name, ()), city)
        return {name: cities for name, cities in found.items() if cities}

    @cached_property
    def _by_name(self) -> dict[str, Place]:
        return {fold(name): place for place, name in self.names.items()} | {fold(name): name for name in self.places}

    def find(self, text: str) -> Place | None:
        """The place that a name or a key stands for."""
        if text in self.ground:
            return text
        if named := self._by_name.get(fold(text)):
            return named
        if place := self.layout.find(text):
            return place
        if both := re.fullmatch(r"(.+?) ?\(([0-9]+)\)", text.strip()):
            named = self._by_name.get(fold(both[1]))
            return named if named == self.find(both[2]) else None
        return None

    def at(self, name: str) -> Place:
        """The key of a place that the rules name."""
        return self._by_name.get(fold(name), name)

    def name(self, place: Place) -> str:
        return self.names.get(place, place)

    def label(self, place: Place) -> str:
        return f"{self.names[place]} ({place})" if self.hexed and place in self.names else place

    def cut(self, one: Place, other: Place, destroyed: frozenset[Place]) -> bool:
        """Whether the link between two places has a bridge that is down."""
        return (one in destroyed or other in destroyed) and (one, other) in self.bridges
