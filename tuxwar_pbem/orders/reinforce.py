"""`reinforce`: more steps for a block on the map."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.conditions import walls
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal, leave_out
from tuxwar_pbem.orders.sheet import Option

KEYS = ("reinforce", "steps", "from")


class Reinforce(Order, frozen=True):
    id: str
    steps: int
    cv: int
    city: Place
    cost: int

    def apply(self, draft: Draft) -> None:
        units = draft.others if self.id in draft.others else draft.units
        if self.steps:  # Under couriers, steps that are sent to a teammate's block may find it gone.
            units[self.id] = replace(units[self.id], cv=self.cv)
        draft.pay(self.city, self.cost)
        draft.steps_added[self.id] = draft.steps_added.get(self.id, 0) + self.steps


def check(order: Fields) -> Reinforce:
    rules, side, board, draft = order.rules, order.view.side, order.rules.map, order.draft
    unit, steps = order.unit("reinforce"), order.number("steps", 1)
    payer = order.place("from") if "from" in order.values else None
    order.refuse_foreign()

    buying.need_production(order)
    kind, has = rules.units[unit.type], rules.steps_in(unit.type, unit.cv)
    room = len(kind.steps) - has
    if not 1 <= steps <= room:
        problem = f"{unit.id} is at CV {unit.cv}, and cannot add {counted(steps, 'step')}."
        if not room:
            raise Refusal(Code.LIMIT, problem, "It is at full strength.")
        raise Refusal(Code.LIMIT, f"{problem} It has room for {room}.", "", mends=[buying.other_size(order, unit.type)])
    cv = kind.steps[has + steps - 1]
    buying.need_within_limits(order, unit.type, cv, draft.steps_added.get(unit.id, 0) + steps)

    walls.need_unbesieged(order, unit.hex)
    restrictions = rules.build_rules(side, unit.type)
    for rule in restrictions:
        buying.need_named_city(order, unit.hex, rule.reinforce_at, f"Your {unit.type} add steps", rule.why)
    anywhere = _anywhere(order.view, unit)
    if not anywhere:
        buying.need_spender(order, unit.hex)
        if unit.hex not in draft.pp:
            problem = f"{unit.type} add steps only in your cities, and {unit.id} is at {board.label(unit.hex)}."
            raise buying.wrong_city(order, Code.BUILD_LOCATION, problem, buying.usable(order, unit.type))
        if payer not in (None, unit.hex):
            problem = f"{unit.id} can draw only on {board.name(unit.hex)}, where it stands."
            raise Refusal(Code.BUILD_LOCATION, problem, "", mends=[leave_out("from")])

    if payer:
        buying.need_spender(order, payer)
    for rule in restrictions:
        buying.need_edge(order, rule, unit.type, unit.hex)
        if (names := rule.reinforce_traces_to) and set(map(board.at, names)).isdisjoint(_sources(order.view, unit)):
            problem = f"{unit.id} has no line of supply to {listed(names, 'or')}."
            raise Refusal(Code.SUPPLY, problem, "Own one of them, and bring the block within reach of it.", rule.why)

    cost = steps * buying.step_cost(rules, side, unit.type)
    city = _payer(order, unit, payer, cost) if anywhere else unit.hex
    if draft.can_spend(city) < cost:
        raise buying.too_dear(order, city, cost, [buying.other_size(order, unit.type), leave_out("from")])
    return Reinforce(unit.id, steps, cv, city, cost)


def candidates(draft: Draft) -> Iterator[Option]:
    for unit in draft.all_units.values():
        kind = draft.rules.units[unit.type]
        for steps in range(1, len(kind.steps) - draft.rules.steps_in(unit.type, unit.cv) + 1):
            yield {"reinforce": unit.id, "steps": steps}
            for city in draft.pp if kind.reinforced_anywhere else ():
                yield {"reinforce": unit.id, "steps": steps, "from": city}


def payers(view: View, unit: Unit) -> tuple[Place, ...]:
    """The cities that could pay for a block's steps, the nearest first."""
    if not _anywhere(view, unit):
        return (unit.hex,)
    own = (city for city in _sources(view, unit) if not view.command or view.spender(city) == view.seat)
    return tuple(sorted(own, key=lambda city: (view.rules.map.distance(city, unit.hex), city)))


def _anywhere(view: View, unit: Unit) -> bool:
    return view.rules.units[unit.type].reinforced_anywhere and unit.hex in view.rules.map.land


def _sources(view: View, unit: Unit) -> list[Place]:
    owners, side = view.world.owners, view.side
    return [city for city in view.supply[unit.hex].cities if owners[city] == side] if unit.hex in view.supply else []


def _payer(order: Fields, unit: Unit, asked: Place | None, cost: int) -> Place:
    line = order.view.supply.get(unit.hex)
    if asked and line and asked in line.cities and asked in order.draft.pp:
        return asked
    traced = _sources(order.view, unit)
    name, sources = order.rules.map.name, [city for city in traced if city in order.draft.pp]
    if not sources:
        for city in traced:
            buying.need_spender(order, city)
        problem = f"{unit.id} has no line of supply to a city of yours."
        raise Refusal(Code.SUPPLY, problem, "Bring it nearer to a city, or to an open road or port.")
    if asked is not None:
        problem = f"{name(asked)} is not a city of yours that {unit.id} traces to."
        raise Refusal(Code.SUPPLY, problem, "", mends=[buying.other_city(order, sources, "from")])
    able = [city for city in payers(order.view, unit) if order.draft.can_spend(city) >= cost]
    if not able:
        problem = f"This costs {cost} pp, and no one city that {unit.id} traces to has that much left."
        remedy = "Spend less in those cities higher up the sheet, or leave it out."
        raise Refusal(Code.COST, problem, remedy, mends=[buying.other_size(order, unit.type)])
    return next((city for city in able if order.draft.pp[city] >= cost), able[0])
