"""Choosing which places are cities and what they are worth, and roads to supply the armies between them."""

import math
from itertools import groupby
from string import ascii_uppercase

from tuxwar_pbem.design.importing.roads import Groups
from tuxwar_pbem.design.importing.routes import Routes
from tuxwar_pbem.design.importing.sketch import MapSketch, Passage, SketchLink, Spot
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import counted, fold

_FEWEST, _MOST, _MOST_AREAS = 8, 48, 60
_PP_BY_STANDING = ((0.1, 4), (0.3, 3), (0.6, 2), (math.inf, 1))
"""A city's pp, by the share of cities that are greater."""
_SUPPLY = 2
"""How far the standard rules carry supply overland."""


def choose_cities(sketch: MapSketch, routes: Routes) -> bool:
    """True if the pp are guesses."""
    for spot in sketch.spots:
        if spot.afloat:
            spot.pp, spot.owner, spot.resource = None, "", False
    if sum(spot.habitable for spot in routes.overland) < 2:
        raise Refused("The map has fewer than two places on land, and two sides need one each. Add some.")
    given = [spot for spot in routes.overland if spot.pp]
    if len(given) > 1:
        for spot in routes.overland:
            spot.pp = spot.pp or (0 if spot.owner else None)
        return False
    home = max(routes.lands.all(), key=lambda land: (sum(not spot.minor for spot in land), len(land)))
    reach = routes.within_reach(home[0])
    ground = [spot for spot in routes.overland if spot.habitable and (spot in reach or len(reach) < 2)]
    towns = [spot for spot in ground if not spot.minor]
    every = all(spot.outline for spot in towns) and len(towns) <= _MOST_AREAS
    wanted = len(towns) if every else min(_MOST, max(_FEWEST, len(towns) // 3))
    owned = [spot for spot in routes.overland if spot.owner]
    if len(owned) > _MOST:
        owned = list({fold(spot.owner): spot for spot in sorted(owned, key=lambda spot: spot.size or 0)}.values())
    cities = _greatest(towns, list(dict.fromkeys(given + owned)), wanted)
    if len(towns) < 2 or (len(cities) < _FEWEST / 2 and len(ground) > 3 * _FEWEST):
        ground = [spot for spot in ground if spot not in cities]
        open_ground = [spot for spot in ground if spot.terrain == Terrain.CLEAR]
        inner = [spot for spot in open_ground if len(routes.overland[spot]) > 5 or spot in routes.coast]
        sites = next((each for each in (inner, open_ground) if len(each) > 2 * _FEWEST), ground)
        cities = _greatest(sites, cities, min(2 * _FEWEST, max(_FEWEST, len(ground) // 60)))
    sized = len({city.size for city in cities}) > 1
    taken = {fold(spot.name) for spot in sketch.spots}
    names = (name for letter in ascii_uppercase if fold(name := f"City {letter}") not in taken)
    for city in cities:
        standing = sum((other.size or 0) > (city.size or 0) for other in cities) / len(cities)
        city.pp = city.pp or (next(pp for share, pp in _PP_BY_STANDING if standing < share) if sized else 1)
        city.name = city.name or next(names, f"City {city.ident}")
    how = "the greatest places, with 1 to 4 pp by size" if sized else "spread over the map, as no sizes set them apart"
    sketch.notes.guessed.append(f"{len(cities)} cities: {how}.")
    return True


def _greatest(spots: list[Spot], chosen: list[Spot], wanted: int) -> list[Spot]:
    """Add to `chosen` by size; and among equals, the one that is furthest from the rest."""
    chosen, taken = list(chosen), set(chosen)
    ranked = sorted((spot for spot in spots if spot not in taken), key=lambda spot: -(spot.size or 0))
    for _, equals in groupby(ranked, key=lambda spot: spot.size or 0):
        if len(chosen) >= wanted:
            break
        room = {spot: min((math.dist(spot.at, each.at) for each in chosen), default=math.inf) for spot in equals}
        while room and len(chosen) < wanted:
            chosen.append(best := max(room, key=room.__getitem__))
            room = {spot: min(far, math.dist(spot.at, best.at)) for spot, far in room.items() if spot is not best}
    return chosen


def supply_roads(sketch: MapSketch, routes: Routes) -> None:
    """Where a map has no roads and its cities are far apart, join each city to its neighbours."""
    cities = [spot for spot in routes.overland if spot.pp is not None]
    far = routes.distances(cities)
    # The road from a town to the area round it leads nowhere.
    roads = (
        way for way in sketch.ways if way.going is Passage.ROAD and bool(way.one.outline) == bool(way.other.outline)
    )
    if any(roads) or max(far.values()) <= _SUPPLY:
        return
    home, back = {city: city for city in cities}, dict[Spot, Spot]()
    for spot in far:
        if spot not in home:
            steps = {other: far[other] + way.cost for other, way in routes.overland[spot].items() if other in home}
            back[spot] = min(steps, key=lambda other: (steps[other], math.dist(other.at, spot.at)))
            home[spot] = home[back[spot]]

    def length(way: SketchLink) -> tuple[int, float]:
        crooked = sum(math.dist(end.at, home[end].at) for end in (way.one, way.other))
        return far[way.one] + way.cost + far[way.other], crooked

    joined, count = Groups(cities), 0
    for way in sorted((way for way in sketch.ways if way.dry and way.one in home), key=length):
        if joined.join(home[way.one], home[way.other]):
            way.going, count = Passage.ROAD, count + 1
            for spot in (way.one, way.other):
                while spot in back:
                    routes.overland[spot][back[spot]].going, spot = Passage.ROAD, back[spot]
    if count:
        sketch.notes.guessed.append(f"{counted(count, 'road')} between cities, without which armies would starve.")
