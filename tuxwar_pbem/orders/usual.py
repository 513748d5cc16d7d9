"""Short cuts through `force.check` and `reinforce.check`, for the usual orders when they are spelt exactly.

They refuse nothing and warn of nothing: whatever is in doubt is left to the whole check. A new rule that can refuse
such an order must be a doubt here. The Draft is a seat's own, which has no engaged block among its `units`.
"""

from collections.abc import Container

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import RECON, SUPPORT
from tuxwar_pbem.game.terms import AIR, CAUTIOUS, DEFENSIVE, PEACETIME, ROAD
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import buying, force, routing, standing
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.sheet import Value

_BARE = frozenset({"units", "move", "by", "support", "recon"})
_NUMBERS = {"1": 1, "2": 2, "3": 3}
_KEYS = _BARE.union(standing.COMMON)


def usual_force(given: dict[str, Value], view: View, draft: Draft, ordered: Container[str]) -> Force | None:
    """A hold, a move or a mission by air."""
    bare = _BARE.issuperset(given)
    if not (bare or _KEYS.issuperset(given)) or view.turn < 0 or view.world.sieges:
        return None
    if not (units := _units(given["units"], draft, ordered)):
        return None
    first, rules, by = units[0], draft.rules, given.get("by")
    ids, arm = (first.id,) if len(units) == 1 else tuple([unit.id for unit in units]), rules.arm[first.type]
    way = force.WAYS[arm].get(by) if by is None or isinstance(by, str) else None
    stance = DEFENSIVE if "move" not in given else PEACETIME if way is ROAD else CAUTIOUS
    if not (choices := standing.BARE[stance] if bare else standing.exactly(rules, given, stance)):
        return None
    if "support" in given or "recon" in given:
        task, other = (SUPPORT, "recon") if "support" in given else (RECON, "support")
        target = given[task]
        if arm is not AIR or by is not None or "move" in given or other in given or not isinstance(target, str):
            return None
        in_reach = target in force.targets(draft, units, first.hex) and target not in rules.map.closed
        return Force(ids, first.hex, choices, None, task, target) if in_reach else None
    if "move" not in given:
        return Force(ids, first.hex, choices) if by is None else None
    may_move = choices.stance is stance or (way is not ROAD and choices.stance is not DEFENSIVE)
    if not (way and may_move and (waypoints := _waypoints(given["move"], first.hex, draft))):
        return None
    try:
        return Force(ids, first.hex, choices, routing.route_of(draft, units, way, waypoints, view.turn + 1))
    except Refusal:
        return None


def usual_steps(given: dict[str, Value], view: View, draft: Draft) -> Reinforce | None:
    """Steps of an unrestricted type, from the block's own city or one that the order names, without the treasury."""
    rules, named, number, city = draft.rules, given["reinforce"], given.get("steps", "1"), given.get("from")
    if not rules.produces or view.turn + 1 < rules.production.from_turn or view.world.sieges:
        return None
    if not (isinstance(named, str) and named in draft.units and isinstance(number, str) and number in _NUMBERS):
        return None
    unit, steps = draft.units[named], _NUMBERS[number]
    kind = rules.units[unit.type]
    if rules.build_rules(view.side, unit.type) or unit.type in rules.resources:
        return None
    if kind.reinforced_anywhere:
        traced = unit.hex in rules.map.land and unit.hex in view.supply and city in view.supply[unit.hex].cities
    else:
        traced, city = city is None or city == unit.hex, unit.hex
    rung, cost = kind.steps.index(unit.cv) + steps, steps * buying.step_cost(rules, view.side, unit.type)
    if traced and rung < len(kind.steps) and isinstance(city, str) and draft.pp.get(city, -1) >= cost:
        return Reinforce(named, steps, kind.steps[rung], city, cost)
    return None


def _units(named: Value, draft: Draft, ordered: Container[str]) -> list[Unit] | None:
    """Some free blocks of one class in one place, each named once by its id."""
    units = []
    for each in named if isinstance(named, list) else (named,):
        if not isinstance(each, str) or each not in draft.units or each in ordered:
            return None
        units.append(draft.units[each])
    if len(units) > 1:
        units.sort(key=id_order)
        arm, last = draft.rules.arm, units[0]
        for unit in units[1:]:
            if unit is last or unit.hex != last.hex or arm[unit.type] is not arm[last.type]:
                return None
            last = unit
    return units


def _waypoints(named: Value, start: Place, draft: Draft) -> list[Place] | None:
    board, places = draft.rules.map, []
    for each in named if isinstance(named, list) else (named,):
        if not isinstance(each, str) or each not in board.ground or each in board.closed or each == start:
            return None
        places.append(each)
    return places
