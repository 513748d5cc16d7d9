"""A route in words: how long it is, how far along it a force is, and when it arrives."""

from collections.abc import Iterator
from itertools import pairwise

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.news import Halt
from tuxwar_pbem.game.routes import IN_ONE_GO, find_route
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.orders.legs import Leg
from tuxwar_pbem.reports.ground.gazetteer import bridges_down
from tuxwar_pbem.reports.ground.places import at, named, port_of, series

_VERBS = {
    Way.MARCH: "march",
    Way.ROAD: "go by road",
    Way.SAIL: "sail",
    Way.CONVOY: "go by sea",
    Way.FLIGHT: "fly",
}


def journey(leg: Leg, turn: int) -> str:
    """For a receipt. `turn` is the one that the leg is for."""
    return " ".join([_itinerary(leg, turn), *_fallen_bridges(leg)])


def _itinerary(leg: Leg, turn: int) -> str:
    board, start, path = leg.how.map, leg.units[0].hex, leg.route.path
    via = "" if leg.route.way is Way.FLIGHT else _via(board, start, path)
    text = f"{_VERBS[leg.route.way]} from {named(board, start)} to {named(board, path[-1])}{via}; {_length(leg)}"
    if leg.halt is Halt.ARRIVED:
        return f"{text}, arriving this turn (turn {turn})."
    if leg.halt is Halt.WEATHER:
        return f"{text}, but there is no sailing this turn, so it waits {at(board, start)}."
    if leg.halt is Halt.ROUTE_CLOSED:
        return f"{text}, but the way is now closed, and the move ends {at(board, leg.end)}."
    full = ", short of a full stack," if leg.halt is Halt.OVERSTACK else ""
    reach = f"reaching {named(board, leg.end)}"
    if leg.progress:
        ahead, length = _stretch(leg, leg.length)
        reach = f"getting to within {length - leg.progress} Move of {named(board, ahead)}"
    return f"{text}, {reach} this turn{full} and arriving on turn {turn + leg.turns_more}."


def still_to_go(leg: Leg, turn: int) -> str:
    """For a report, where steps differ in length. `turn` is the next to be played."""
    board, route = leg.how.map, leg.route
    text = f"{leg.how.length(leg.units[0].hex, route.path) - route.progress} Move to go"
    if route.progress:
        ahead, length = _stretch(leg, 0)
        way = "there" if ahead == route.path[-1] else f"to {named(board, ahead)}"
        text = f"having made {route.progress} of the {length} Move {way}" + ("" if way == "there" else f"; {text}")
    if leg.halt is Halt.WEATHER:
        return f"{text}, once there is sailing"
    return text if leg.halt is Halt.ROUTE_CLOSED else f"{text}, due on turn {turn + leg.turns_more}"


def _stretch(leg: Leg, entered: int) -> tuple[Place, int]:
    """Where a force next stands after entering so many places, and the Move from the last of them to there."""
    start, *ahead = (leg.units[0].hex, *leg.route.path)[entered:]
    ahead = ahead if leg.route.way in IN_ONE_GO else ahead[:1]
    return ahead[-1], leg.how.length(start, ahead)


def _length(leg: Leg) -> str:
    route, afloat = leg.route, leg.route.way is Way.CONVOY
    length = leg.how.length(leg.units[0].hex, route.path)
    move = f"{length} Move" + (f", with {route.progress} already made" if route.progress else "")
    if not leg.how.map.hexed:
        return move
    hexes = counted(len(route.path) - afloat, "hex")
    return f"{hexes} of water" if afloat else hexes if length == len(route.path) else f"{hexes} that take {move}"


def _via(board: Map, start: Place, path: tuple[Place, ...]) -> str:
    """A voyage is told by the ports that it passes, and not by the waters of its own two."""
    through = [place for place in path[:-1] if port_of(board, place) not in (start, path[-1])]
    ports = [port for place in through if (port := port_of(board, place))]
    if not through:
        return ""
    return f" past {series(ports)}" if len(ports) == len(through) else f" via {series(map(board.name, through))}"


def _fallen_bridges(leg: Leg) -> Iterator[str]:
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
