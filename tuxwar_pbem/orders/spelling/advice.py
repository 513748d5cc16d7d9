"""Wording a refusal: every typo at once, in the player's own spelling, with remedies that have been tried."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed, quoted, whole_number
from tuxwar_pbem.orders import force, keys
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.legs import legs_of
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal
from tuxwar_pbem.orders.sheet import Value, as_text
from tuxwar_pbem.orders.stacking import overstacked

MOST_ADVISED = 100
"""The refusals on one sheet whose remedies are tried, which takes time."""
_MOST_TRIALS = 40
"""Of the choices in one mend."""
_MOST_HURDLES = 3
"""Faults told of one order that only show once those before them are mended."""

_READERS: dict[str, Callable[[Fields, str], object]] = {
    **dict.fromkeys(force.KEYS, force.proofread),
    **dict.fromkeys(("build", "deploy"), Fields.unit_type),
    **dict.fromkeys(("at", "from", "repair"), Fields.place),
    **dict.fromkeys(("reinforce", "convert"), Fields.unit),
    **dict.fromkeys(("cv", "steps"), lambda order, key: order.number(key, 1)),
    **dict.fromkeys(("war", "peace", "ally"), Fields.side),
    "merge": Fields.units,
}
_KIN = {
    ("build", "move"): ("at", "cv"),
    ("build", "steps"): ("cv",),
    ("build", "from"): ("at",),
    ("deploy", "move"): ("at",),
    ("reinforce", "at"): ("from",),
    ("reinforce", "by"): ("steps",),
}
"""For a kind of order and a key that it does not take, the keys that the player may have meant."""


def explain(
    refusal: Refusal, found: keys.Keys, order: Fields, ordered: Container[str], moving: Container[str]
) -> Refusal:
    """The refusal as the player is to read it. Its code and rule stay as they are.

    `ordered` holds the units that earlier lines order, and `moving` those that any line sends away.
    """
    trial = _Trial(order, ordered, moving)
    told = list(_typos(found, trial)) if refusal.code is Code.UNKNOWN else []
    text = " ".join(dict.fromkeys(told)) or f"{refusal.problem} {trial.remedy(refusal)}"
    return Refusal(refusal.code, found.respell(text), "", refusal.rule)


def in_brief(refusal: Refusal, found: keys.Keys) -> Refusal:
    """A refusal on a sheet that has had `MOST_ADVISED` already."""
    remedy = "Mend the refusals above, and the next receipt will say more." if refusal.mends else refusal.remedy
    return Refusal(refusal.code, found.respell(f"{refusal.problem} {remedy}".strip()), "", refusal.rule)


class _Trial:
    """An order on which changes can be tried."""

    def __init__(self, order: Fields, ordered: Container[str], moving: Container[str]) -> None:
        self.order = order
        self._ordered = ordered
        self._moving = moving

    def changed(self, changes: Mapping[str, "Value | None"]) -> "_Trial":
        values = {key: value for key, value in {**self.order.values, **changes}.items() if value is not None}
        return _Trial(Fields(values, self.order.view, self.order.draft), self._ordered, self._moving)

    def refusal(self) -> Refusal | None:
        try:
            order = keys.judge(keys.read(self.order.values)[0], self.order, self._ordered)
        except Refusal as refusal:
            return refusal
        if not isinstance(order, Build | force.Force):
            return None
        forces, now = [order] if isinstance(order, force.Force) else [], self.order.draft
        own = forces[0].units if forces else ()
        staying = (unit for unit in now.units.values() if unit.id in own or unit.id not in self._moving)
        draft = Draft(now.rules, now.world, now.side, staying)
        draft.markers = now.markers
        order.apply(draft)
        return overstacked(draft, {0: order}, legs_of(draft, forces)).get(0)

    def remedy(self, refusal: Refusal, hurdles: int = _MOST_HURDLES) -> str:
        if working := [advice for advice in map(self._advice, refusal.mends) if advice]:
            return " Or ".join([working[0], *(advice[0].lower() + advice[1:] for advice in working[1:])])
        if refusal.remedy or not refusal.mends:
            return refusal.remedy
        mend = refusal.mends[0]
        changes = {**mend.changes, **({mend.key: mend.choices[0]} if mend.choices else {})}
        mended = self.changed(changes)
        further = mended.refusal()
        if further is None or not hurdles:
            return "Leave this order out."
        added = [_pair(key, value) for key, value in changes.items() if value is not None]
        change = f"With {added[-1]}" if added else f"Without {listed(f'`{key}`' for key in changes)}"
        return f"{change} it would still be refused: {further.problem} {mended.remedy(further, hurdles - 1)}"

    def _advice(self, mend: Mend) -> str | None:
        if not mend.key:
            return None if self.changed(mend.changes).refusal() else mend.advice
        tried = mend.choices[:_MOST_TRIALS]
        passing = (each for each in tried if not self.changed({**mend.changes, mend.key: each}).refusal())
        choices = listed(islice(passing, mend.most), "or")
        return mend.advice.replace("{}", choices) if choices else None


def _pair(key: str, value: Value) -> str:
    return f"`{key}: {quoted(as_text(value))[1:-1]}`"


def sent_away(sheet: Iterable[keys.Keys], view: View, draft: Draft) -> set[str]:
    """The units that some order on a sheet tells to move."""
    moving: set[str] = set()
    for found in sheet:
        if keys.FORCE in found.values and not found.values.keys().isdisjoint(("move", "attack")):
            with suppress(Refusal):
                moving.update(unit.id for unit in Fields(found.values, view, draft).units("units", by_place=True))
    return moving


def _typos(found: keys.Keys, trial: _Trial) -> Iterator[str]:
    yield from found.faults
    order = trial.order
    for key in order.values:
        if key in found.misplaced:
            yield f"`{key}` does not belong in a `{found.kind}` order. {_rehouse(key, found, trial)}"
            continue
        try:
            if key in _READERS:
                _READERS[key](order, key)
        except Refusal as typo:
            yield str(typo)
    if found.kind in ("build", "deploy") and "at" not in order and not found.misplaced:
        yield "This order does not say where. Give `at` a city."


def _rehouse(key: str, found: keys.Keys, trial: _Trial) -> str:
    """What to do with a key that belongs to another kind of order."""
    order, kind = trial.order, found.kind or keys.FORCE
    if key in keys.KEYS:
        return "If it is meant as another order, start that with its own dash. Otherwise leave it out."
    value, rest = order.values[key], trial.changed(dict.fromkeys(found.misplaced))
    meant = {other: value for other in _KIN.get((kind, key), ()) if other not in order}
    if kind == "reinforce" and key in ("move", "cv") and (steps := _steps_to(order, value)):
        meant = {"steps": str(steps)}
    if (kind, key) == ("build", "steps") and meant and (cv := _cv_of(order, value)):
        meant = {"cv": str(cv)}
    for other, given in meant.items():
        further = rest.changed({other: given}).refusal()
        if further is None or further.code is not Code.UNKNOWN:
            text = _pair(other, given)
            if further is None:
                return f"Write {text} in its place."
            remedy = rest.changed({other: given}).remedy(further)
            return f"With {text} in its place it would still be refused: {further.problem} {remedy}"
    return f"Leave it out: the order takes {listed(keys.KEYS[kind])}."


def _cv_of(order: Fields, steps: Value) -> int | None:
    """The CV that the block of a `build` order has with so many steps."""
    try:
        ladder = order.rules.units[order.unit_type("build")[0]].steps
    except Refusal:
        return None
    return dict(enumerate(ladder, 1)).get(whole_number(as_text(steps)) or 0)


def _steps_to(order: Fields, cv: Value) -> int | None:
    """How many steps bring the block of a `reinforce` order up to a CV."""
    try:
        unit = order.unit("reinforce")
    except Refusal:
        return None
    wanted = whole_number(as_text(cv))
    if wanted is None or wanted <= unit.cv or wanted not in order.rules.units[unit.type].steps:
        return None
    return order.rules.steps_in(unit.type, wanted) - order.rules.steps_in(unit.type, unit.cv)
