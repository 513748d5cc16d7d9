"""Ships that are told to support a place out of their reach find a hex beside it."""

from collections.abc import Container, Iterator, Mapping, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders import force, routing
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import counted, legs_of, standing_room
from tuxwar_pbem.orders.refusal import Code, Refusal


def voyages(order: Fields, ordered: Container[str]) -> list[Force]:
    """For an order refused for its range: each way to carry it out, the best first. Empty unless it is such ships'."""
    if "support" not in order or "move" in order:
        return []
    units, target = order.units("units", by_place=True), order.place("support")
    if units[0].type not in order.rules.ships:
        return []
    view, board = order.view, order.rules.map
    others = [each for each in view.sightings if not (each.ally or each.gone)]
    seen = frozenset(each.hex for each in others if each.turn == view.turn)
    paths = _paths(order, units, target, seen)
    if not paths:
        if not _paths(order, units, target, frozenset()):
            return []
        problem = f"A force in sight bars every way to a {board.noun} beside {board.label(target)}."
        raise Refusal(Code.RANGE, problem, f"To sail in spite of it, add `move:` and a {board.noun}.")
    known = {each.hex for each in others}
    fleets = {place for place in seen - {target} if place in board.sea}

    def risk(place: Place) -> tuple[bool, bool, int, bool, Place]:
        path = paths[place]
        near = not fleets.isdisjoint(board.beside[place])
        return not known.isdisjoint(path), near, len(path), place not in board.sea, place

    return list(_forces(order, ordered, [paths[place] for place in sorted(paths, key=risk)]))


def _paths(
    order: Fields, units: Sequence[Unit], target: Place, seen: frozenset[Place]
) -> dict[Place, tuple[Place, ...]]:
    trips = routing.destinations(order.draft, units, Way.SAIL, seen | {target})
    return {
        place: trips[place].path for place in order.rules.map.beside[target] if place in trips and place not in seen
    }


def _forces(order: Fields, ordered: Container[str], paths: Sequence[Sequence[Place]]) -> Iterator[Force]:
    refusals = []
    for path in paths:
        try:
            yield force.check(Fields({**order.values, "move": list(path)}, order.view, order.draft), ordered)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(paths):
        remedy = f"Leave out `stance`, or add `move:` and a {order.rules.map.noun}."
        raise Refusal(refusals[0].code, refusals[0].problem, remedy)


def with_room(draft: Draft, forces: Sequence[Force], choices: Mapping[str, Sequence[Force]]) -> dict[str, Force | None]:
    """The best voyage that every other order leaves room for. `choices` and the result go by a force's first ship."""
    stacks, limit = standing_room(draft, legs := legs_of(draft, forces)), draft.rules.stacking.of(Arm.NAVAL)
    sizes = {}
    for leg in legs:
        if leg.units[0].id in choices:
            sizes[leg.units[0].id] = counted(draft.rules, leg.units)
            stacks[leg.end, Arm.NAVAL] -= sizes[leg.units[0].id]
    chosen: dict[str, Force | None] = {}
    for ship, ways in choices.items():
        ends = ((way, way.route.path[-1]) for way in ways if way.route)
        chosen[ship], end = next(
            ((way, end) for way, end in ends if stacks[end, Arm.NAVAL] + sizes[ship] <= limit), (None, "")
        )
        stacks[end, Arm.NAVAL] += sizes[ship]
    return chosen


def no_room(draft: Draft, target: Place) -> Refusal:
    board = draft.rules.map
    problem = f"No {board.noun} beside {board.label(target)} that these ships can reach has room for them."
    return Refusal(Code.STACKING, problem, "Send fewer, or move others out.")
