"""`merge`: several blocks become the first one named."""

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("merge",)


class Merge(Order, frozen=True):
    id: str
    others: tuple[str, ...]
    cv: int

    def apply(self, draft: Draft) -> None:
        draft.units[self.id] = replace(draft.units[self.id], cv=self.cv)
        for other in self.others:
            draft.remove(other, f"merged into {self.id}")


def check(order: Fields) -> Merge:
    rules, units = order.rules, order.units("merge")
    first, ids = units[0], [unit.id for unit in units]
    allowed = rules.sides[order.view.side].merges
    if all(unit.type not in allowed for unit in units):
        remedy = f"You may merge only {listed(allowed)}." if allowed else "None of your blocks can: leave it out."
        raise Refusal(Code.MERGE, f"Your {listed(sorted({unit.type for unit in units}))} cannot merge.", remedy)
    if len(ids) < 2 or len(set(ids)) < len(ids):
        raise Refusal(Code.MERGE, "A merge needs two or more different blocks.", "Name each of them once.")
    if any(unit.type != first.type for unit in units):
        raise Refusal(
            Code.MERGE, f"{listed(ids)} are not of one type.", f"Merge like with like: {listed(allowed, 'or')}."
        )
    ladder, steps = rules.units[first.type].steps, sum(rules.steps_in(unit.type, unit.cv) for unit in units)
    if steps > len(ladder):
        problem = f"{listed(ids)} have {steps} steps between them, and a block holds {len(ladder)}."
        raise Refusal(Code.MERGE, problem, f"Merge {'fewer or ' if len(ids) > 2 else ''}weaker blocks.")
    if any(unit.hex != first.hex for unit in units):
        problem = f"{listed(ids)} are not in one {rules.map.noun}."
        raise Refusal(Code.MERGE, problem, "Bring them together, and merge the turn after.")
    buying.need_play(order)
    return Merge(first.id, tuple(ids[1:]), ladder[steps - 1])


def candidates(draft: Draft) -> Iterator[Option]:
    """Pairs alone, since a larger merge is one pair after another."""
    for stack in by_hex(draft.units.values()).values():
        yield from (
            Option({"merge": [one.id, other.id]}) for one, other in permutations(stack, 2) if one.type == other.type
        )
