"""Warnings about the events that are foretold for the end of this turn."""

from collections import Counter
from collections.abc import Iterator

from tuxwar_pbem.game.words import counted
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast


def foretold(outlook: Forecast) -> Iterator[Blunder]:
    view, rules, draft = outlook.view, outlook.rules, outlook.checked.draft
    due = [each for each in view.foretold if view.side in each.side and each.open_on(view.turn + 1) and not each.taken]
    coming = Counter((b.hex, rules.arm[b.type]) for each in due for b in each.arrive if b.type in rules.fighting)
    for (place, arm), count in coming.items():
        there = [unit for unit in outlook.ending_in(place, rules.fighting) if rules.arm[unit.type] is arm]
        if there and len(there) + count > rules.stacking.of(arm):
            blamed = next((unit.id for unit in reversed(there) if unit.hex != place), None)
            problem = f"{counted(count, 'block')} may arrive as this turn ends, and this leaves too little room"
            yield blamed, f"{problem} at {rules.map.label(place)}. Those with none come next door, or wait."
    for unit in (unit for each in due for unit in each.leave if draft.steps_added.get(unit)):
        yield None, f"{unit} is due to leave the map as this turn ends, with the steps that this sheet adds."
