"""The rules that building and reinforcing share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import BuildRule, Rules
from tuxwar_pbem.game.units import where_it_belongs
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders.conditions import walls
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal


@lru_cache(maxsize=1 << 10)
def step_cost(rules: Rules, side: str, code: str) -> int:
    costs = [rule.cost for rule in rules.build_rules(side, code) if rule.cost is not None]
    return max(costs, default=usual_cost(rules, code))


def usual_cost(rules: Rules, code: str) -> int:
    """What a step of a type costs a side that has no price of its own for it."""
    cost = rules.units[code].cost
    return rules.production.step_cost if cost is None else cost


def need_production(order: Fields) -> None:
    first, turn = order.rules.production.from_turn, order.view.turn + 1
    if not (order.rules.produces or order.view.treasury):
        raise Refusal(Code.LIMIT, "Nothing is bought in this scenario, since no city has any pp.", "Leave this out.")
    if turn < first:
        raise Refusal(Code.LIMIT, f"There is no production on turn {turn}.", f"Order this from turn {first} on.")


def need_play(order: Fields) -> None:
    if order.view.turn < 0:
        raise Refusal(Code.LIMIT, "Turn 0 is the set-up, when blocks are only deployed.", "Order this on turn 1.")


def need_block_in_pool(order: Fields, code: str) -> None:
    mix = order.rules.sides[order.view.side].mix
    if not mix.get(code):
        raise wrong_type(order, f"Your counter mix has no {code}.")
    if order.draft.in_pool(code) < 1:
        raise wrong_type(order, f"Your counter mix has {mix[code]} {code}, and none is left off the map.")


def wrong_type(order: Fields, problem: str, why: str = "") -> Refusal:
    key, mix = "deploy" if "deploy" in order else "build", order.rules.sides[order.view.side].mix
    mend = Mend(f"You may {key} {{}} instead.", key=key, choices=list(mix), most=len(mix))
    return Refusal(Code.LIMIT, problem, "No other type would do as this order stands: leave it out.", why, [mend])


def other_size(order: Fields, code: str) -> Mend:
    """The other amounts that a purchase might be for."""
    ladder = order.rules.units[code].steps
    if "build" in order:
        return Mend("Use `cv` of {}.", {"build": code}, "cv", [str(cv) for cv in ladder])
    return Mend("Use `steps` of {}.", {}, "steps", [str(steps) for steps in range(1, len(ladder))])


def other_city(order: Fields, cities: Iterable[Place], key: str = "at") -> Mend:
    return Mend("Use {}.", key=key, choices=[order.rules.map.name(city) for city in cities if city in order.draft.pp])


def wrong_city(order: Fields, code: Code, problem: str, cities: Sequence[Place], why: str = "") -> Refusal:
    """Refuse a purchase that can be made only in `cities`, of which the side may own none."""
    own = [city for city in cities if city in order.draft.pp]
    if not own:
        return Refusal(code, problem, "You own no city that would do: take one first.", why)
    if "reinforce" in order:
        names = listed(map(order.rules.map.name, own[:12]), "or")
        return Refusal(code, problem, f"Move the block to {names}, and reinforce it once it is there.", why)
    return Refusal(code, problem, "", why, [other_city(order, own)])


def need_within_limits(order: Fields, code: str, cv: int, steps: int) -> None:
    """Refuse a purchase that takes a block to `cv` by `steps` steps in this turn, if a rule caps either."""
    if code in order.rules.resources:
        raise Refusal(Code.LIMIT, f"{code} are never bought.", "They grow at the resource centres that you own.")
    for rule in order.rules.build_rules(order.view.side, code):
        if rule.max_cv is not None and cv > rule.max_cv:
            problem = f"No step may take your {code} above CV {rule.max_cv}, and this would make CV {cv}."
            raise Refusal(Code.LIMIT, problem, "Spend on another block.", rule.why, [other_size(order, code)])
        if rule.steps_a_turn is not None and steps > rule.steps_a_turn:
            problem = f"Your {code} may add only {counted(rule.steps_a_turn, 'step')} a turn."
            raise Refusal(Code.LIMIT, problem, "Add the rest in later turns.", rule.why, [other_size(order, code)])


def need_spender(order: Fields, place: Place) -> None:
    """Refuse a city of the side's whose pp another command spends."""
    if order.view.command and place not in order.draft.pp and place in order.view.cities:
        spender = order.rules.seat_name(order.view.spender(place))
        problem = f"{spender} spends the pp of {order.rules.map.name(place)}."
        rule = "Commands: the chief spends a city's pp, unless it has been given to another."
        raise Refusal(Code.BUILD_LOCATION, problem, "Ask him to pay for this, or to `give` you the city.", rule)


def need_own_city(order: Fields, place: Place, remedy: str = "") -> None:
    board = order.rules.map
    walls.need_unbesieged(order, place)
    need_spender(order, place)
    if place not in order.draft.pp:
        problem = f"{board.label(place)} is not {'yours' if place in board.pp else 'a city'}."
        if remedy:
            raise Refusal(Code.BUILD_LOCATION, problem, remedy)
        raise wrong_city(order, Code.BUILD_LOCATION, problem, list(order.draft.pp))


def need_named_city(order: Fields, place: Place, names: Sequence[str], what: str, why: str = "") -> None:
    board = order.rules.map
    if names and place not in map(board.at, names):
        problem = f"{what} only in {listed(names, 'or')}."
        raise wrong_city(order, Code.BUILD_LOCATION, problem, [board.at(name) for name in names], why)


def need_edge(order: Fields, rule: BuildRule, code: str, place: Place) -> None:
    supply, board = order.view.supply, order.rules.map
    if rule.needs_edge and rule.needs_edge not in supply[place].edges:
        problem = f"{code} need a line by sea to the {rule.needs_edge.title()} edge, and {board.label(place)} has none."
        if open_ := [city for city in usable(order, code) if rule.needs_edge in supply[city].edges]:
            raise wrong_city(order, Code.SUPPLY, problem, open_, rule.why)
        raise Refusal(Code.SUPPLY, problem, "No city where you could buy them has one: buy another type.", rule.why)


def usable(order: Fields, code: str) -> list[Place]:
    """The side's cities where this order's type may be bought, supply apart."""
    rules = order.rules
    cities = [city for city in order.draft.pp if where_it_belongs(rules, code, city) is None]
    for rule in rules.build_rules(order.view.side, code):
        if names := rule.build_at if "build" in order else rule.reinforce_at:
            cities = [city for city in cities if city in map(rules.map.at, names)]
    return cities


def need_pp(order: Fields, city: Place, cost: int, mends: Iterable[Mend] = ()) -> None:
    if order.draft.can_spend(city) < cost:
        raise too_dear(order, city, cost, list(mends))


def too_dear(order: Fields, city: Place, cost: int, mends: Sequence[Mend]) -> Refusal:
    left, saved = order.draft.pp[city], order.view.treasury
    problem = f"This costs {cost} pp, and {order.rules.map.name(city)} has {left} left."
    if saved:
        problem += f" The treasury has {order.draft.in_treasury}." if saved > 0 else " Your debt was paid first."
    affordable = cost <= order.rules.map.pp[city] + saved
    remedy = "Spend less there higher up the sheet." if affordable else "Buy something cheaper, or leave it out."
    return Refusal(Code.COST, problem, remedy, mends=mends)
