"""What goes into a turn, and the forms in which a seat's orders may be given."""

import json
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Answer, Choice, Question, Result
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.orders.commands.joint import Joint, join
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.orders.sheet import Sheet, Written, as_value
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.closing.saving import open_treasuries

Orders: TypeAlias = Iterable[Mapping[str, object] | str] | Mapping[str, object] | str | bytes | Sheet
"""A list of orders, or a whole sheet: its text, its keys and values, or as it has been read.

Text with no colon is orders as sentences, one to a line.
"""


class Inputs(Struct, frozen=True):
    checked: dict[Seat, Checked]
    """The sheet of each seat that is playing."""
    silent: tuple[Seat, ...]
    """The seats that were awaited, and sent no sheet."""
    answers: dict[str, Answer]
    joints: dict[str, Joint] = {}
    """For each side with commands, their sheets joined."""

    @property
    def plans(self) -> dict[str, Plan]:
        """What each side is to do."""
        alone = {each.view.side: each.plan for each in self.checked.values()}
        return alone | {side: joint.plan for side, joint in self.joints.items()}


def inputs_of(
    rules: Rules, state: State, checked: Mapping[Seat, Checked], silent: Iterable[Seat], answers: Mapping[str, Answer]
) -> Inputs:
    """Teammates' sheets are joined here, on the true position."""
    sheets, joints = dict(checked), {}
    for side in sorted(rules.commands.keys() & state.world.relations.keys()):
        start = Draft(checked[rules.chief(side)].view.rules, state.world, side, state.units[side])
        open_treasuries(start, state)
        joints[side] = join(start, state.turn + 1, checked, state.knowledge[side].supply)
        sheets |= joints[side].checked
    return Inputs(sheets, tuple(silent), dict(answers), joints)


def as_sheet(view: View, orders: Orders) -> Sheet:
    """A sheet that is unreadable, or is for another seat or turn, is refused whole."""
    turn = view.turn + 1
    if isinstance(orders, Sheet):
        return orders
    if not isinstance(orders, Iterable):
        raise Refused(f"{quoted(orders)} is neither orders nor a sheet. Give a list of orders, which may be empty.")
    if isinstance(orders, Mapping):
        if any(key in keys.KEYS or key in keys.STAFF for key in orders):
            raise Refused("That is one order, and not a sheet. Put it in a list.")
        orders = json.dumps(as_value({"side": view.side, "turn": turn, "orders": [], **orders}), ensure_ascii=False)
    if isinstance(orders, str) and orders.strip() and ":" not in orders:
        orders = [line.strip().removeprefix("- ") for line in orders.splitlines() if line.strip()]
    if isinstance(orders, str | bytes):
        from tuxwar_pbem.reading.sheets import read_sheet

        data = orders.encode(errors="replace") if isinstance(orders, str) else orders
        return read_sheet(data, f"the sheet of {view.seat}", view.rules, turn, view.seat)
    written = tuple(Written(line, as_value(order)) for line, order in enumerate(orders, 1))
    return Sheet(view.side, turn, written, command=view.command)


def need_fitting(rules: Rules, question: Question, answer: object) -> None:
    """Refuse an answer that the turn could not go on with."""
    if isinstance(question, Choice):
        if answer not in question.options:
            raise Refused(f"{quoted(answer)} does not answer {question.key}. Use {listed(question.options, 'or')}.")
        return
    sides = [briefing.side for briefing in question.briefings]
    if not isinstance(answer, Result) or answer.held not in (None, *sides):
        raise Refused(f"The answer to {question.key} is a Result, whose `held` is {listed([*sides, None], 'or')}.")
    if answer.postponed and answer.survivors is not None:
        raise Refused(f"The answer to {question.key} is postponed, and so can give no survivors.")
    for briefing in question.briefings if answer.survivors is not None else ():
        for unit in briefing.units:
            possible = [0, *(cv for cv in rules.units[unit.type].steps if cv <= unit.cv)]
            if (answer.survivors or {}).get(briefing.side, {}).get(unit.id) not in possible:
                raise Refused(f"The result must give {unit.id} of {briefing.side} a CV of {listed(possible, 'or')}.")
