"""`support`, when it is given to troops: marching to the guns."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.staff.guns import in_earshot
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal, leave_out
from tuxwar_pbem.orders.sheet import Option

ANY = ("any", "anywhere", "guns", "theguns", "yes")
"""What `support` may say for whichever battle there is next door, unless a place is called that."""


def any_word(draft: Draft) -> str:
    return next((word for word in ANY if draft.rules.map.find(word) is None), ANY[0])


def means_any(order: Fields) -> bool:
    text = order.text("support")
    return order.rules.combat.guns is not None and fold(text) in ANY and not order.rules.map.find(text)


def candidates(draft: Draft, unit: Unit) -> Iterator[Option]:
    if draft.rules.combat.guns and unit.type in draft.rules.troops:
        for place in (any_word(draft), *sorted(in_earshot(draft.rules, [unit.type], unit.hex, draft.world.effects))):
            yield {"units": [unit.id], "support": place}


def check(order: Fields, units: Sequence[Unit], target: Place, *, moves: bool) -> None:
    """A target that is the force's own place stands for any next door."""
    rules, board, start = order.rules, order.rules.map, units[0].hex
    if moves:
        problem = "Troops that are to march to the guns must wait for them, and so cannot `move` that turn."
        raise Refusal(Code.CONFLICT, problem, "", mends=[leave_out("support"), leave_out("move")])
    troops = [unit.type for unit in units if unit.type in rules.troops]
    if not troops:
        problem = f"Only troops march to the guns, and {listed(unit.id for unit in units[:12])} cannot."
        raise Refusal(Code.LIMIT, problem, "", mends=[leave_out("support")])
    near = in_earshot(rules, troops, start, order.view.world.effects)
    if not near:
        problem = f"No {board.noun} is within one turn's march of {board.label(start)} for these troops."
        raise Refusal(Code.RANGE, problem, "", mends=[leave_out("support")])
    if target not in near and not means_any(order):
        why = "is where they stand" if target == start else f"is not next to {board.label(start)} by land"
        why = "is more than a turn's march away" if target in board.land_beside[start] else why
        mends = [
            Mend("Write `support:` and {}.", key="support", choices=[*map(board.name, near), any_word(order.draft)])
        ]
        problem = f"Troops march to the guns only next door, and {board.label(target)} {why}."
        raise Refusal(Code.RANGE, problem, "", mends=mends)
