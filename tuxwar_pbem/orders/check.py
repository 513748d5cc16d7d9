"""Checking a whole sheet against a View."""

from operator import attrgetter

from msgspec import Struct

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.judging import Judging, lines_of
from tuxwar_pbem.orders.legs import Leg, legs_of
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.orders.stacking import all_fit, overstacked
from tuxwar_pbem.orders.verdict import Verdict

__all__ = ["Checked", "Verdict", "check"]


class Checked(Struct):
    view: View
    sheet: Sheet
    verdicts: list[Verdict]
    plan: Plan
    draft: Draft
    """The side's position after its production."""
    legs: list[Leg]

    @property
    def refused(self) -> int:
        return sum(verdict.refusal is not None for verdict in self.verdicts)


def check(view: View, sheet: Sheet) -> Checked:
    """Judge every order. One that is refused counts for nothing, so the rest are judged again without it."""
    lines, advised = lines_of(view, sheet), True
    crowded: dict[int, Refusal] = {}
    while True:
        judged = Judging(view, sheet, lines, crowded, advised=advised)
        verdicts, draft = judged.verdicts, judged.draft
        forces = sorted([order for order in judged.orders if type(order) is Force], key=attrgetter("units"))
        legs = legs_of(draft, forces)
        more = judged.no_room or _overstacked(draft, verdicts, legs)
        if not more and advised:
            break
        # Advice is slow to try out, so a pass that may have to be made again goes without.
        crowded, advised = crowded | more, not more
    for verdict in verdicts:
        if verdict.refusal:
            verdict.refusal.reword(view.rules.map.noun)
    work = [order for order in judged.orders if type(order) is not Force]
    if view.turn < 0 and all(verdict.kind != "deploy" for verdict in verdicts):
        for placed in deploy.by_default(view):
            placed.apply(draft)
            work.append(placed)
    return Checked(view, sheet, verdicts, Plan(tuple(work), tuple(forces), sheet.resign, sheet.draw), draft, legs)


def _overstacked(draft: Draft, verdicts: list[Verdict], legs: list[Leg]) -> dict[int, Refusal]:
    """By position on the sheet. A line of several forces goes whole, which may leave room for the lines below it."""
    if all_fit(draft, legs):
        return {}
    orders = [(position, order) for position, verdict in enumerate(verdicts) for order in verdict.orders]
    found = {}
    for number, refusal in overstacked(draft, dict(enumerate(order for _, order in orders)), legs).items():
        position = orders[number][0]
        found[position] = refusal
        if len(verdicts[position].orders) > 1:
            break
    return found
