"""One pass over a sheet, in which each line becomes plain orders or a refusal."""

from collections.abc import Container, Mapping, Sequence
from contextlib import nullcontext
from enum import IntEnum
from functools import cached_property

from msgspec import Struct

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import build, keys, reinforce
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.diplomacy import Wish
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.plan import Work
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.sheet import Sheet, Value, as_text
from tuxwar_pbem.orders.short import berths, forms, special, steps
from tuxwar_pbem.orders.short.lexicon import Lexicon
from tuxwar_pbem.orders.short.payers import Accounts, Bill
from tuxwar_pbem.orders.spelling import advice
from tuxwar_pbem.orders.usual import usual_force, usual_steps
from tuxwar_pbem.orders.verdict import Verdict


class _Stage(IntEnum):
    """When a line is judged. So movement may name a block built anywhere on the sheet, and `max` starves nothing."""

    WORK = 0
    MOST_STEPS = 1
    ALL_STEPS = 2
    FORCES = 3
    THE_REST_HOLD = 4


_OPEN_STEPS = (_Stage.MOST_STEPS, _Stage.ALL_STEPS)


class SheetLine(Struct, frozen=True, gc=False):
    found: keys.Keys
    stage: _Stage
    short: bool = False
    """It may be for several forces."""
    reading: "Value | None" = None
    """A sentence's keys."""


class _Exact(Struct, frozen=True):
    """A line of a common kind with every key right, which need not be made out unless it is in doubt."""

    kind: str
    stage: _Stage


_EXACT = {
    kind: _Exact(kind, stage)
    for kind, stage in ((keys.FORCE, _Stage.FORCES), ("reinforce", _Stage.WORK), ("build", _Stage.WORK))
}


def lines_of(view: View, sheet: Sheet) -> list[SheetLine | _Exact]:
    lines: list[SheetLine | _Exact] = []
    lexicon = None
    for written in sheet.orders:
        kind = keys.proper_kind(fields := written.fields)
        if kind in _EXACT and not (kind == "reinforce" and isinstance(fields, dict) and steps.asks_for_most(fields)):
            lines.append(_EXACT[kind])
        else:
            if lexicon is None and sheet.short_forms and isinstance(fields, str):
                lexicon = Lexicon(view)
            lines.append(_line(fields, lexicon, short_forms=sheet.short_forms))
    return lines


def _line(fields: Value, lexicon: Lexicon | None, *, short_forms: bool) -> SheetLine:
    if found := keys.spelt_properly(fields):
        return SheetLine(found, _stage_of(found, short_forms=short_forms))
    reading = None
    if short_forms and special.is_special(fields):
        return SheetLine(keys.Keys(special.KEY, {}, {}, [], []), _Stage.WORK)
    if lexicon and isinstance(fields, str):
        from tuxwar_pbem.orders.short import sentences

        try:
            fields = reading = sentences.read(fields, lexicon)
        except Refusal as refusal:
            return SheetLine(keys.Keys(None, {}, {}, [str(refusal)], []), _Stage.WORK)
    if short_forms and isinstance(fields, dict) and (found := forms.make_out(fields, spoken=bool(reading))):
        stage = _Stage.THE_REST_HOLD if forms.holds_the_rest(found) else _Stage.FORCES
        return SheetLine(found, stage, short=True, reading=reading)
    found = keys.make_out(fields, staff=short_forms)
    return SheetLine(found, _stage_of(found, short_forms=short_forms), reading=reading)


def _stage_of(found: keys.Keys, *, short_forms: bool) -> _Stage:
    if found.kind == keys.FORCE:
        return _Stage.FORCES
    if short_forms and steps.is_open(found):
        return _Stage.ALL_STEPS if steps.is_for_all(found) else _Stage.MOST_STEPS
    return _Stage.WORK


class Judging:
    """`crowded` holds the refusals for stacking that earlier passes found, by position on the sheet."""

    def __init__(
        self,
        view: View,
        sheet: Sheet,
        lines: Sequence[SheetLine | _Exact],
        crowded: Mapping[int, Refusal],
        *,
        advised: bool,
    ) -> None:
        self._view, self._lines, self._short_forms = view, lines, sheet.short_forms
        self._chooses = sheet.short_forms and view.rules.edition >= 2
        """Whether plain orders have their payers and their ships' hexes chosen for them."""
        self.draft = Draft.of(view)
        self.verdicts = [Verdict(written) for written in sheet.orders]
        self._accounts = Accounts(view, self.draft)
        self._reinforcing = steps.Reinforcing(self._accounts)
        self._ordered: set[str] = set()
        self._wished: set[str] = set()
        self._specials = 0
        self._voyages: dict[str, list[Force]] = {}
        self._to_advise = advice.MOST_ADVISED if advised else 0
        self.no_room: dict[int, Refusal] = {}
        """For the ships that found no hex with room."""
        turns = sorted(range(len(lines)), key=[line.stage for line in lines].__getitem__)
        for position in turns:
            line, verdict = lines[position], self.verdicts[position]
            if not isinstance(line, _Exact) or position in crowded or not self._passes(line.kind, verdict):
                self._judge(self._made_out(position), verdict, crowded.get(position))
        self._settle_payers()
        self._settle_ships()
        self.orders: list[Work | Force] = []
        """As they are to be carried out."""
        for position in turns:
            if (verdict := self.verdicts[position]).orders:
                verdict.order = verdict.orders[0]
                self.orders += verdict.orders

    def _passes(self, kind: str, verdict: Verdict) -> bool:
        """Accept an exact order if it stands as it is written, as most do. If not, nothing has changed."""
        given = verdict.written.fields
        assert isinstance(given, dict)
        order: Force | Build | Reinforce | None
        if kind == keys.FORCE:
            if (order := usual_force(given, self._view, self.draft, self._ordered)) is None:
                return False
            self._ordered.update(order.units)
        elif kind == "reinforce" and (order := usual_steps(given, self._view, self.draft)):
            self._accounts.enter(self._bill(order, given))
        else:
            fields = Fields(given, self._view, self.draft)
            try:
                order = reinforce.check(fields) if kind == "reinforce" else build.check(fields)
            except Refusal:
                return False
            self._accounts.enter(self._bill(order, fields.values))
            verdict.warnings = fields.warnings
        verdict.kind = kind
        verdict.orders.append(order)
        return True

    def _made_out(self, position: int) -> SheetLine:
        if isinstance(line := self._lines[position], SheetLine):
            return line
        return _line(self.verdicts[position].written.fields, None, short_forms=self._short_forms)

    def _judge(self, line: SheetLine, verdict: Verdict, crowded: Refusal | None) -> None:
        found, fields = line.found, Fields(line.found.values, self._view, self.draft)
        verdict.plain = line.reading
        try:
            if found.kind == special.KEY:
                verdict.kind, verdict.special = found.kind, special.text_of(verdict.written.fields, self._specials)
                self._specials += 1
            elif line.stage in _OPEN_STEPS:
                bought, verdict.remarks = self._reinforcing.most(found, fields)
                verdict.kind, verdict.orders = found.kind, list(bought)
            elif self._short_forms and steps.is_for_several(found, fields):
                verdict.kind, verdict.orders = found.kind, list(self._reinforcing.each(found, fields))
            elif line.short:
                parts = forms.spelt_out(found, fields, self._ordered)
                self._judge_parts(parts, verdict, crowded)
                verdict.plain = parts[0].values if parts else None
                verdict.remarks = [] if parts else ["Every block has another order."]
            else:
                self._judge_parts([found], verdict, crowded)
        except Refusal as refusal:
            verdict.refusal = Refusal(refusal.code, found.respell(str(refusal)), "", refusal.rule)
        if line.reading and (why := verdict.refusal):
            verdict.refusal = Refusal(why.code, f"Read as `{as_text(line.reading)}`.", str(why), why.rule)

    def _judge_parts(self, parts: Sequence[keys.Keys], verdict: Verdict, crowded: Refusal | None) -> None:
        """Only forces come several to a line, and they change nothing until all have passed."""
        orders, warnings = [], []
        for found in parts:
            fields = Fields(found.values, self._view, self.draft)
            try:
                verdict.kind = found.sound_kind()
                if crowded and verdict.kind != keys.FORCE:
                    with self._accounts.on_credit() if self._chooses else nullcontext():
                        keys.judge(verdict.kind, fields, self._ordered)
                else:
                    orders.append(self._plain(verdict.kind, fields))
            except Refusal as refusal:
                verdict.refusal = self._explained(refusal, found, fields)
                return
            warnings += fields.warnings
        if crowded:
            verdict.refusal = crowded
            return
        if verdict.kind == keys.FORCE:
            self._ordered.update(unit for order in orders if isinstance(order, Force) for unit in order.units)
        verdict.orders, verdict.warnings = orders, warnings

    def _plain(self, kind: str, fields: Fields) -> Work | Force:
        try:
            order = keys.judge(kind, fields, self._ordered)
        except Refusal as refusal:
            if self._chooses and (chosen := self._with_a_choice(refusal.code, kind, fields)):
                return chosen
            raise
        if isinstance(order, Build | Reinforce):
            self._accounts.enter(self._bill(order, fields.values))
        elif isinstance(order, Convert):
            self._accounts.enter(order)
        else:
            if isinstance(order, Wish):
                if order.other in self._wished:
                    problem = "An earlier line says how you stand with that side."
                    raise Refusal(Code.CONFLICT, problem, "Keep one of them.")
                self._wished.add(order.other)
            order.apply(self.draft)
        return order

    def _with_a_choice(self, code: Code, kind: str, fields: Fields) -> Work | Force | None:
        """A refused order, carried out by other payers or from another hex."""
        if code is Code.COST:
            with self._accounts.on_credit():
                order = keys.judge(kind, fields, self._ordered)
            if isinstance(order, Build | Reinforce) and self._accounts.afford([self._bill(order, fields.values)]):
                return order
        elif code is Code.RANGE and (voyages := berths.voyages(fields, self._ordered)):
            self._voyages[voyages[0].units[0]] = voyages
            return voyages[0]
        return None

    def _bill(self, order: Build | Reinforce, given: Container[str]) -> Bill:
        any_payer = self._chooses and "from" not in given and isinstance(order, Reinforce)
        return Bill(order, self.draft.all_units[order.id] if any_payer else None)

    def _explained(self, refusal: Refusal, found: keys.Keys, fields: Fields) -> Refusal:
        self._to_advise -= 1
        if self._to_advise < 0:
            return advice.in_brief(refusal, found)
        return advice.explain(refusal, found, fields, self._ordered, self._moving)

    @cached_property
    def _moving(self) -> set[str]:
        lines = map(self._made_out, range(len(self._lines)))
        return advice.sent_away((line.found for line in lines), self._view, self.draft)

    def _settle_payers(self) -> None:
        settled = self._accounts.settled()
        for verdict in self.verdicts:
            if verdict.kind == "reinforce" and (settled or len(verdict.orders) > 1):
                bought = [order for order in verdict.orders if isinstance(order, Reinforce)]
                verdict.orders = [*steps.joined([paid for order in bought for paid in settled.get(id(order), [order])])]

    def _settle_ships(self) -> None:
        if not self._voyages:
            return
        forces = [order for verdict in self.verdicts for order in verdict.orders if isinstance(order, Force)]
        open_ = {ship: ways for ship, ways in self._voyages.items() if ways[0] in forces}
        chosen = berths.with_room(self.draft, forces, open_)
        for position, verdict in enumerate(self.verdicts):
            for number, order in enumerate(verdict.orders):
                if isinstance(order, Force) and order.target and order.units[0] in chosen:
                    verdict.orders[number] = chosen[order.units[0]] or order
                    if chosen[order.units[0]] is None:
                        self.no_room[position] = berths.no_room(self.draft, order.target)
