"""`reinforce` for several blocks, or by as many steps as the rules and the pp allow."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.orders import buying, keys, reinforce
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.sheet import Value
from tuxwar_pbem.orders.short.forms import ALL
from tuxwar_pbem.orders.short.payers import Accounts, Bill

_MAX = ("max", "maximum", "all", "full")


def is_open(found: keys.Keys) -> bool:
    """Whether an order leaves the number of steps to the checker."""
    return found.kind == "reinforce" and (asks_for_most(found.values) or _has_goal(found))


def asks_for_most(values: dict[str, Value]) -> bool:
    return _says(values.get("reinforce"), ALL) or _says(values.get("steps"), _MAX)


def is_for_all(found: keys.Keys) -> bool:
    return _says(found.values.get("reinforce"), ALL)


def is_for_several(found: keys.Keys, order: Fields) -> bool:
    if found.kind != "reinforce" or order.is_an_id("reinforce"):
        return False
    with suppress(Refusal):
        order.unit("reinforce")
        return False
    with suppress(Refusal):
        return len(order.items("reinforce")) > 1 or bool(order.units("reinforce", by_place=True))
    return False


def _says(value: object, words: Sequence[str]) -> bool:
    if isinstance(value, str):
        return fold(value) in words
    return isinstance(value, list) and len(value) == 1 and isinstance(value[0], str) and fold(value[0]) in words


def _has_goal(found: keys.Keys) -> bool:
    return "move" in found.values and fold(found.typed["move"]) == "to"


class _Scope(Struct, frozen=True):
    """What the rules let one block add, and what stops the step after that."""

    steps: tuple[Reinforce, ...]
    bar: Refusal


class Reinforcing:
    """The short `reinforce` orders of one sheet."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self._scopes: dict[tuple[str, int, str], _Scope] = {}

    def each(self, found: keys.Keys, order: Fields) -> list[Reinforce]:
        """The same number of steps for every block named, or none for any."""
        units = _blocks(found, order)
        with self._accounts.on_credit():
            orders = [reinforce.check(_for_one(order, unit, order.number("steps", 1))) for unit in units]
        if not self._accounts.afford([_bill(order, *pair) for pair in zip(orders, units, strict=True)]):
            problem = f"This costs {sum(each.cost for each in orders)} pp, and the cities that can pay fall short."
            raise Refusal(Code.COST, problem, "Write `steps: max` for as many as you can afford.")
        return orders

    def most(self, found: keys.Keys, order: Fields) -> tuple[list[Reinforce], list[str]]:
        """Single steps, and why there are no more. The cheapest come first, and go to the weakest block."""
        units, every = _blocks(found, order), is_for_all(found)
        goal = None if "move" not in order or _says(order.values["move"], _MAX) else order.number("move", 0)
        limit = None if _says(order.values.get("steps", "max"), _MAX) else order.number("steps", 1)
        if limit is not None and ("move" in order or limit < 1):
            raise unknown("Give either `to` and a CV, or `steps` and a number from 1 up.", "")
        payer = order.place("from") if "from" in order else ""
        order.refuse_foreign()
        buying.need_production(order)
        if payer:
            buying.need_own_city(order, payer, "Name a city of yours, or leave out `from`.")
        scopes = {unit.id: self._scope(order, unit, payer) for unit in units}
        wanted = [
            (step, unit) for unit in units for step in scopes[unit.id].steps[:limit] if goal is None or step.cv <= goal
        ]
        bought: list[Reinforce] = []
        poor: dict[str, None] = {}
        for step, unit in sorted(wanted, key=lambda each: (each[0].cost, each[0].cv)):
            if unit.id not in poor and self._accounts.afford([_bill(order, step, unit)]):
                bought.append(step)
            else:
                poor[unit.id] = None
        bars = [] if every else [_bar(order, unit, scopes[unit.id], goal) for unit in units if unit.id not in poor]
        stops = [bar for bar in bars if bar]
        if poor:
            problem = (
                f"The cities that can pay have no pp left to add {'more' if bought else 'a step'} to {listed(poor)}."
            )
            stops.append(Refusal(Code.COST, problem, "Spend less on other orders, which are paid for first."))
        if not bought and not every:
            raise Refusal(stops[0].code, " ".join(map(str, stops)), "", stops[0].rule)
        remarks = [stop.problem for stop in stops]
        return bought, remarks if bought or poor else ["No block can add a step this turn."]

    def _scope(self, order: Fields, unit: Unit, payer: str) -> _Scope:
        if (key := (unit.id, unit.cv, payer)) not in self._scopes:
            steps: list[Reinforce] = []
            with self._accounts.on_credit():
                while key not in self._scopes:
                    try:
                        whole = reinforce.check(_for_one(order, unit, len(steps) + 1))
                        steps.append(replace(whole, steps=1, cost=whole.cost // whole.steps))
                    except Refusal as bar:
                        self._scopes[key] = _Scope(tuple(steps), bar)
        return self._scopes[key]


def _blocks(found: keys.Keys, order: Fields) -> list[Unit]:
    strays = [key for key in found.misplaced if key != "move" or not _has_goal(found)]
    faults = [*found.faults, *(f"`{key}` does not belong in a `reinforce` order." for key in strays)]
    if faults:
        raise unknown(" ".join(faults), "It takes `steps` or `to`, and `from`." if strays else "")
    if is_for_all(found):
        return sorted((unit for unit in order.draft.all_units.values() if not unit.engaged), key=id_order)
    units = list({unit.id: unit for unit in order.units("reinforce", by_place=True)}.values())
    order.refuse_foreign()
    return units


def _for_one(order: Fields, unit: Unit, steps: int) -> Fields:
    return Fields({**order.values, "reinforce": unit.id, "steps": str(steps)}, order.view, order.draft)


def _bill(order: Fields, bought: Reinforce, unit: Unit) -> Bill:
    return Bill(bought, None if "from" in order else unit)


def _bar(order: Fields, unit: Unit, scope: _Scope, goal: int | None) -> Refusal | None:
    """Why a block that the pp did not stop has got no further, if that needs saying."""
    ladder, reached = order.rules.units[unit.type].steps, scope.steps[-1].cv if scope.steps else unit.cv
    if goal is not None and unit.cv >= goal:
        return Refusal(Code.LIMIT, f"{unit.id} is at CV {unit.cv} already.", "")
    if goal is not None and reached >= goal:
        return None if goal in ladder else Refusal(Code.LIMIT, f"{unit.type} have no step of CV {goal}.", "")
    if reached == ladder[-1]:
        full = Refusal(Code.LIMIT, f"{unit.id} is at full strength with CV {reached}.", "")
        return None if scope.steps and goal is None else full
    return Refusal(scope.bar.code, scope.bar.problem, scope.bar.remedy, scope.bar.rule)


def joined(steps: Sequence[Reinforce]) -> list[Reinforce]:
    """One order for each block and payer, in place of orders that each add to the one before."""
    by_block: dict[str, list[Reinforce]] = {}
    for step in steps:
        by_block.setdefault(step.id, []).append(step)
    found: list[Reinforce] = []
    for run in by_block.values():
        cvs, count = [step.cv for step in run], 0
        for city in dict.fromkeys(step.city for step in run):
            paid = [step for step in run if step.city == city]
            count += len(paid)
            total, cost = sum(step.steps for step in paid), sum(step.cost for step in paid)
            found.append(Reinforce(run[0].id, total, cvs[count - 1], city, cost))
    return found
