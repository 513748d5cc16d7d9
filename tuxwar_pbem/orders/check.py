"""Checking a whole sheet against a View."""

from collections.abc import Mapping

from msgspec import Struct

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import advice, deploy, keys
from tuxwar_pbem.orders.diplomacy import Wish
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import Leg, legs_of
from tuxwar_pbem.orders.plan import Plan, Work
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Sheet, Written
from tuxwar_pbem.orders.stacking import overstacked


class Verdict(Struct):
    """What the checker made of one order: either `order` or `refusal` is set."""

    written: Written
    kind: str | None = None
    order: Work | Force | None = None
    refusal: Refusal | None = None
    warnings: list[str] = []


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
    crowded: dict[int, Refusal] = {}
    while True:
        verdicts, draft = _judge(view, sheet, crowded)
        accepted = {position: verdict.order for position, verdict in enumerate(verdicts) if verdict.order}
        forces = sorted((order for order in accepted.values() if isinstance(order, Force)), key=lambda f: f.units)
        legs = legs_of(draft, forces)
        more = overstacked(draft, accepted, legs)
        if not more:
            break
        crowded |= more
    work = [order for order in accepted.values() if not isinstance(order, Force)]
    if view.turn < 0 and all(verdict.kind != "deploy" for verdict in verdicts):
        for placed in deploy.by_default(view):
            placed.apply(draft)
            work.append(placed)
    return Checked(view, sheet, verdicts, Plan(tuple(work), tuple(forces), sheet.resign, sheet.draw), draft, legs)


def _judge(view: View, sheet: Sheet, crowded: Mapping[int, Refusal]) -> tuple[list[Verdict], Draft]:
    """Production first, as written; then movement, which may therefore name a block built anywhere on the sheet."""
    draft = Draft(view.rules, view.world, view.side, view.units)
    verdicts = [Verdict(written) for written in sheet.orders]
    made_out = [keys.make_out(written.fields) for written in sheet.orders]
    ordered: set[str] = set()
    wished: set[str] = set()
    refused = 0
    for position, found in sorted(enumerate(made_out), key=lambda each: each[1].kind == keys.FORCE):
        verdict, fields = verdicts[position], Fields(found.values, view, draft)
        try:
            verdict.kind = found.sound_kind()
            order = keys.judge(verdict.kind, fields, ordered)
            if isinstance(order, Wish) and order.other in wished:
                raise Refusal(Code.CONFLICT, "An earlier line says how you stand with that side.", "Keep one of them.")
        except Refusal as refusal:
            refused += 1
            if refused == 1:
                moving = advice.sent_away(made_out, view, draft)
            if refused <= advice.MOST_ADVISED:
                verdict.refusal = advice.explain(refusal, found, fields, ordered, moving)
            else:
                verdict.refusal = advice.in_brief(refusal, found)
            continue
        if position in crowded:
            verdict.refusal = crowded[position]
            continue
        order.apply(draft)
        if isinstance(order, Force):
            ordered.update(order.units)
        elif isinstance(order, Wish):
            wished.add(order.other)
        verdict.order, verdict.warnings = order, fields.warnings
    return verdicts, draft
