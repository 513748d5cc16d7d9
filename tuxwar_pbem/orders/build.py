"""`build`: a new block in a city."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import free_id
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.commands.give import heir_of
from tuxwar_pbem.orders.commands.naming import new_name
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("build", "at", "cv")


class Build(Order, frozen=True):
    id: str
    type: str
    cv: int
    at: Place
    cost: int
    command: str = ""
    name: str = ""
    heir: str = ""
    """The command that it is for, if that is not the one which places it."""

    def apply(self, draft: Draft) -> None:
        draft.place(self.id, self.type, self.cv, self.at, self.command, self.name, self.heir)
        draft.pay(self.at, self.cost)
        draft.steps_added[self.id] = draft.rules.steps_in(self.type, self.cv)


def check(order: Fields) -> Build:
    rules, side = order.rules, order.view.side
    code, named_cv = order.unit_type("build")
    kind, place = rules.units[code], order.place("at")
    cv = order.number("cv", kind.steps[0] if named_cv is None else named_cv)
    if named_cv not in (None, cv):
        raise unknown(f"This order gives two CVs, {named_cv} and {cv}.", f"Write `build: {code}` and one `cv`.")
    order.refuse_foreign()

    buying.need_production(order)
    restrictions = rules.build_rules(side, code)
    for rule in restrictions:
        if not rule.build:
            raise buying.wrong_type(order, f"Your {code} cannot be built.", rule.why)
    buying.need_block_in_pool(order, code)
    if cv not in kind.steps:
        raise Refusal(Code.LIMIT, f"{code} have no step of CV {cv}.", "", mends=[buying.other_size(order, code)])
    steps = rules.steps_in(code, cv)
    buying.need_within_limits(order, code, cv, steps)

    for rule in restrictions:
        buying.need_named_city(order, place, rule.build_at, f"Your {code} are built", rule.why)
    buying.need_own_city(order, place)
    if code in rules.ships:
        _need_berth(order, code, place)
    for rule in restrictions:
        buying.need_edge(order, rule, code, place)
    cost = steps * buying.step_cost(rules, side, code)
    buying.need_pp(order, place, cost, _within_means(order, code))
    return Build(
        free_id(code, order.draft.all_units),
        code,
        cv,
        place,
        cost,
        order.view.command,
        new_name(order, "name"),
        heir_of(order),
    )


def _within_means(order: Fields, code: str) -> Iterator[Mend]:
    yield buying.other_size(order, code)
    yield buying.other_city(order, order.draft.pp)


def candidates(draft: Draft) -> Iterator[Option]:
    rules = draft.rules
    for code in filter(draft.in_pool, rules.sides[draft.side].mix):
        cost = buying.step_cost(rules, draft.side, code)
        for city in draft.pp:
            for cv in rules.units[code].steps[: draft.can_spend(city) // cost if cost else None]:
                yield {"build": code, "at": city, "cv": cv}


def _need_berth(order: Fields, code: str, place: Place) -> None:
    board = order.rules.map
    berths = board.ports if order.rules.units[code].canals else board.ports - board.canal_hexes
    if place not in berths:
        problem = f"Ships need a port that they can use, and {board.name(place)} is not one."
        raise buying.wrong_city(order, Code.BUILD_LOCATION, problem, sorted(berths))
