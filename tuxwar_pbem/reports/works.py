"""Bridges and canals in words: what a destruction marker cuts, and what a fallen bridge does to a route."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.routes import find_route
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.legs import Leg
from tuxwar_pbem.reports.gazetteer import rivers_of
from tuxwar_pbem.reports.places import series


def works_at(board: Map, place: Place) -> str:
    """All that a marker at a place cuts: `the bridge over the Sambre on the road from Charleroi to Thuin`."""
    rivers, roads, label = rivers_of(board), dict[str, list[str]](), board.label(place)
    for other in _bridged(board, place):
        roads.setdefault(rivers[frozenset((place, other))], []).append(board.label(other))
    works = []
    for river, ends in roads.items():
        s = "s" * (len(ends) > 1)
        works.append(f"the bridge{s} over {river} on the road{s} from {label} to {series(ends, 'and')}")
    works += [f"the canal at {label}"] * (place in board.canal_hexes)
    return listed(works) or f"the works at {label}"


def several_works(board: Map, place: Place) -> bool:
    return len(_bridged(board, place)) + (place in board.canal_hexes) > 1


def _bridged(board: Map, place: Place) -> list[Place]:
    return sorted(other for one, other in board.bridges if one == place)


def fallen_bridges(leg: Leg) -> Iterator[str]:
    """A sentence for each bridge that is down on a route, and for each that the route was laid to avoid."""
    how, start, path = leg.how, leg.units[0].hex, leg.route.path
    if not how.destroyed or how.way not in (Way.MARCH, Way.ROAD):
        return
    effect = "crossing there ends that turn's move" if how.way is Way.MARCH else "the road is closed there"
    crossed = bridges_down(how.map, pairwise((start, *path)), how.destroyed)
    yield from (f"{bridge}, so {effect}." for bridge in crossed)
    if find_route(how, start, path[-1:]) == path:
        usual = find_route(how._replace(destroyed=frozenset()), start, path[-1:]) or ()
        avoided = bridges_down(how.map, pairwise((start, *usual)), how.destroyed)
        yield from (f"{bridge}, so the route goes round." for bridge in avoided if bridge not in crossed)


def bridges_down(board: Map, steps: Iterable[tuple[Place, Place]], destroyed: frozenset[Place]) -> list[str]:
    """A clause for each of some steps whose bridge is down."""
    return [
        f"The bridge over {rivers_of(board)[frozenset(step)]} between {listed(map(board.label, step))} is down"
        for step in steps
        if board.cut(*step, destroyed)
    ]
