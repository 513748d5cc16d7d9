"""The rules that building and reinforcing share."""

from collections.abc import Sequence

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.rules import BuildRule, Rules
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal


def step_cost(rules: Rules, side: str, code: str) -> int:
    costs = [rule.cost for rule in rules.build_rules(side, code) if rule.cost is not None]
    return max(costs, default=rules.production.step_cost)


def need_production(order: Fields) -> None:
    first, turn = order.rules.production.from_turn, order.view.turn + 1
    if turn < first:
        raise Refusal(Code.LIMIT, f"There is no production on turn {turn}.", f"Order this from turn {first} on.")


def need_play(order: Fields) -> None:
    if order.view.turn < 0:
        raise Refusal(Code.LIMIT, "Turn 0 is the set-up, when blocks are only deployed.", "Order this on turn 1.")


def need_block_in_pool(order: Fields, code: str) -> None:
    mix = order.rules.sides[order.view.side].mix
    if not mix.get(code):
        raise Refusal(Code.LIMIT, f"Your counter mix has no {code}.", f"Choose from {listed(mix, 'or')}.")
    if order.draft.in_pool(code) < 1:
        problem = f"Your counter mix has {mix[code]} {code}, and none is left off the map."
        raise Refusal(Code.LIMIT, problem, "Choose another type, or reinforce a block that you have.")


def need_within_limits(order: Fields, code: str, cv: int, steps: int) -> None:
    """Refuse a purchase that takes a block to `cv` by `steps` steps in this turn, if a rule caps either."""
    if order.rules.units[code].duty is Duty.RESOURCE:
        raise Refusal(Code.LIMIT, f"{code} are never bought.", "They grow at the resource centres that you own.")
    for rule in order.rules.build_rules(order.view.side, code):
        if rule.max_cv is not None and cv > rule.max_cv:
            problem = f"No step may take your {code} above CV {rule.max_cv}, and this would make CV {cv}."
            raise Refusal(Code.LIMIT, problem, "Buy fewer steps, or spend on another block.", rule.why)
        if rule.steps_a_turn is not None and steps > rule.steps_a_turn:
            problem = f"Your {code} may add only {counted(rule.steps_a_turn, 'step')} a turn."
            raise Refusal(Code.LIMIT, problem, "Add the rest in later turns.", rule.why)


def need_own_city(order: Fields, place: Hex, remedy: str = "") -> None:
    board = order.rules.map
    if place not in order.draft.pp:
        problem = f"{board.label(place)} is not {'yours' if place in board.pp else 'a city'}."
        own = listed(map(board.name, list(order.draft.pp)[:20]), "or")
        raise Refusal(Code.BUILD_LOCATION, problem, remedy or (f"Use {own}." if own else "Take a city first."))


def need_named_city(order: Fields, place: Hex, names: Sequence[str], what: str, why: str = "") -> None:
    board = order.rules.map
    if names and place not in map(board.at, names):
        own = [name for name in names if board.at(name) in order.draft.pp]
        remedy = f"Use {listed(own, 'or')}." if own else "You own none of them: take one first."
        raise Refusal(Code.BUILD_LOCATION, f"{what} only in {listed(names, 'or')}.", remedy, why)


def need_edge(order: Fields, rule: BuildRule, code: str, place: Hex) -> None:
    supply, board = order.view.supply, order.rules.map
    if rule.needs_edge and rule.needs_edge not in supply[place].edges:
        problem = f"{code} need a line by sea to the {rule.needs_edge.title()} edge, and {board.label(place)} has none."
        open_ = [board.name(city) for city in order.draft.pp if rule.needs_edge in supply[city].edges]
        remedy = f"{listed(open_[:12], 'or')} would do." if open_ else "None of your cities has one: buy another type."
        raise Refusal(Code.SUPPLY, problem, remedy, rule.why)


def need_pp(order: Fields, city: Hex, cost: int) -> None:
    if (left := order.draft.pp[city]) < cost:
        problem = f"This costs {cost} pp, and {order.rules.map.name(city)} has {left} left."
        raise Refusal(Code.COST, problem, "Buy fewer steps, or spend less there higher up the sheet.")
