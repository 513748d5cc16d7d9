"""Which parts of the map a side most needs to see, as places. How they are drawn is the picture's business."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.position import open_cities

REACH = 2
"""How far a front's hexes lie from its middle. More would not be legible on a phone."""
MOST_FRONTS = 3
_NEAR = 3
"""A force this close to an enemy is at the front."""
_FIGHT, _EVENT, _FACING, _SEEN, _OWN = 40, 16, 8, 4, 1


class Front(Struct, frozen=True):
    title: str
    places: tuple[Place, ...]
    """What must be shown, the weightiest first."""


def fronts_of(view: View) -> list[Front]:
    """The weightiest first. There is none only if the side has nothing on the map."""
    board, (weights, anchors) = view.rules.map, _weights(view)
    fronts: list[Front] = []
    while anchors and len(fronts) < MOST_FRONTS:
        # Only the weightiest are tried, so that a great war costs no more than a small one.
        tried = sorted(anchors, key=lambda place: (-weights[place], place))[:20]
        middles = sorted({middle for place in tried for middle in _around(board, place)})
        groups = [[place for place in _around(board, middle) if place in weights] for middle in middles]
        best = max(filter(anchors.intersection, groups), key=lambda group: sum(weights[place] for place in group))
        best.sort(key=lambda place: (-weights[place], place))
        fronts.append(Front(_title(board, best[0]), tuple(best)))
        anchors.difference_update(best)
        for place in best:
            del weights[place]
    return fronts


def _around(board: Map, middle: Place) -> Iterable[Place]:
    """A link may be of any length, so on a map of places it is what one close-up can hold."""
    if board.hexed:
        return board.within[middle, REACH]

    from tuxwar_pbem.reports.picture.places.survey import survey_of
    from tuxwar_pbem.reports.picture.places.viewport import close_to

    return close_to(survey_of(board, None), middle)


def _weights(view: View) -> tuple[Counter[Place], set[Place]]:
    """How much each place matters, and the places that are worth a picture by themselves."""
    board, owners = view.rules.map, view.world.owners
    seen = {each.hex for each in view.sightings if not each.ally and not each.gone and each.turn >= view.turn - 1}
    own = {unit.hex for unit in view.units} or set(view.cities)
    theirs = seen or {city for city in board.pp if owners[city] != view.side}
    gaps = {place: min((board.distance(place, other) for other in theirs), default=0) for place in own}
    near = max(min(gaps.values(), default=0), _NEAR)
    facing = {place for place in own if gaps[place] <= near}
    fights = {met.hex for met in view.encounters if met.battle}
    events = {each.hex for each in view.encounters} | {each.hex for each in view.strikes}
    events |= {e.hex for e in view.events if isinstance(e, news.ChangedHands) and view.side in (e.was, e.now)}
    facing |= {city.hex for city in open_cities(view)}
    weights = Counter[Place]()
    for places, weight in ((fights, _FIGHT), (events, _EVENT), (facing, _FACING), (seen, _SEEN), (own, _OWN)):
        weights.update(dict.fromkeys(places, weight))
    return weights, events | facing


def _title(board: Map, heart: Place) -> str:
    named = (place for place in (heart, *board.beside[heart]) if place in board.names)
    return f"Around {board.label(next(named, heart))}"
