"""Warnings about orders that depend on what a teammate does."""

from collections import Counter
from collections.abc import Iterator

from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.legs import on_the_walls


def crowding(outlook: Forecast) -> Iterator[Blunder]:
    """A teammate may be marching out, so a stack that his blocks would overfill is no reason to refuse."""
    rules, draft = outlook.rules, outlook.checked.draft
    theirs = [unit for unit in draft.others.values() if unit.type in rules.fighting]
    own = [unit for unit in draft.units.values() if unit.type in rules.fighting] if theirs else []
    built = {order.id for order in outlook.checked.plan.work if isinstance(order, Build)}
    garrisons = on_the_walls(draft, theirs)
    for (place, arm), count in Counter((outlook.places[unit.id], rules.arm[unit.type]) for unit in own).items():
        there = [unit for unit in theirs if (unit.hex, rules.arm[unit.type]) == (place, arm)]
        stack = [unit for unit in own if (outlook.places[unit.id], rules.arm[unit.type]) == (place, arm)]
        new = [unit for unit in stack if unit.hex != place or unit.id in built]
        total = count + len(there) - garrisons[place, arm]
        if there and new and total > (limit := rules.stacking.of(arm)):
            whose = listed(dict.fromkeys(rules.seat_name(unit.command) for unit in there))
            full = f"With the blocks of {whose}, {rules.map.label(place)} would have {total}"
            fate = "a march will wait outside" if new[-1].hex != place else "a new block will not be built"
            yield new[-1].id, f"{full}, and the limit is {limit}. Unless some of them leave this turn, {fate}."
