"""What production leaves in the treasury."""

from collections import Counter

from tuxwar_pbem.game.news import Saved
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.savings import savings_of
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.field import Field


def open_treasuries(draft: Draft, state: State) -> dict[str, int]:
    """Give a whole side's Draft its savings, and return them as they stand before any debt is paid."""
    rules, state = draft.rules, mustered(draft.rules, state)
    savings = savings_of(rules, state, draft.side)
    draft.fund(savings, (state.generals[seat] for seat in rules.commands.get(draft.side, ())), state.turn + 1)
    return savings


def save(field: Field, draft: Draft) -> None:
    """Unspent pp are kept only if the scenario has a treasury. A grant keeps until it is spent, in any scenario."""
    rule, balances, unspent = field.rules.treasury, field.treasury[draft.side], Counter[str]()
    for city, pp in draft.pp.items():
        unspent[draft.spender(city)] += pp
    for seat, before in balances.items():
        left = draft.saved.get(seat, 0)
        balances[seat] = after = rule.after_saving(left, unspent[seat]) if rule else left
        wasted = left + unspent[seat] - after if rule else 0
        if after != before or wasted:
            field.events.append(Saved(draft.side, (seat,), before, after, wasted))
