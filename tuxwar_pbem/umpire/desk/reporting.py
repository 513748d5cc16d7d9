"""Comparing the sides' forms. If they agree the result is entered, and if not it goes to the desk."""

import json
from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.campaign.desk import Closed, Form, ItemKind
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.questions import Briefing, Tabletop
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reports.mail import results as wording
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk import forms, items
from tuxwar_pbem.umpire.turns import tabletop

REPORTED = "result-reported.yaml"
_HELD, _LOSSES = "who held the field", "the losses"
_MOST_FORMS = 20
"""Of one side's for one battle. The earlier ones are kept only to know a quotation of them."""

Forms = Mapping[str, Form]


def report(campaign: Campaign, battle: Tabletop, form: Form) -> str:
    """Take one side's form, tell the other sides what they need to know, and return what its sender is told."""
    before, kept, board = forms.standing(campaign, battle), campaign.head.desk.forms, campaign.rules.map
    kept.append(form)
    for old in [each for each in kept if (each.battle, each.side) == (form.battle, form.side)][:-_MOST_FORMS]:
        kept.remove(old)
    sent, own = forms.standing(campaign, battle), next(each for each in battle.briefings if each.side == form.side)
    path, data = f"{tabletop.folder_of(campaign, battle)}/{REPORTED}", _as_umpires_form(campaign, battle, sent)
    campaign.store.write(path, data)
    silent = [each for each in battle.briefings if each.side not in sent]
    others = [
        (seat, each) for each in battle.briefings for seat in forms.reporters(campaign, each) if seat != form.seat
    ]
    if any(forms.reporters(campaign, each) for each in silent):
        for seat, briefing in others:
            if briefing in silent and not before:
                blank = forms.blank(campaign, seat, briefing)
                mailing.to_seat(campaign, seat, wording.yours_is_awaited(board, briefing, blank))
        return wording.AWAITING
    if silent:
        _to_desk(campaign, battle, form, f"no form can come from {listed(each.side for each in silent)}.", path)
        return wording.FOR_UMPIRE
    if not (points := _differences(battle, sent)):
        try:
            _, result = tabletop.read_form(campaign, data, path)
        except Unreadable as error:
            _to_desk(campaign, battle, form, f"the forms agree, but {error.faults[0].problem}", path)
            return wording.IMPOSSIBLE
        tabletop.enter(campaign, battle, replace(result, reported=True), data)
    elif before.get(form.side) == form:
        others = []
    else:
        _to_desk(campaign, battle, form, f"the forms differ on {listed(points)}.", path)
    for seat, briefing in others:
        mailing.notify(campaign, *wording.verdict(board, briefing, points), [seat])
    return wording.verdict(board, own, points).text


def _holder(briefing: Briefing, form: Form) -> str | None:
    """The side that leads the camp which a form says held the field."""
    grant = briefing.grant
    return None if form.won is None else grant.lead(form.side) if form.won else grant.other(form.side)


def _lost(briefing: Briefing, form: Form) -> int:
    return sum(unit.cv - form.survivors[unit.id] for unit in briefing.units)


def _differences(battle: Tabletop, sent: Forms) -> list[str]:
    """Each side gives its own blocks, so the losses agree if no side puts its enemies' at another figure."""
    lost = {each.side: _lost(each, sent[each.side]) for each in battle.briefings}
    points = [_HELD] if len({_holder(each, sent[each.side]) for each in battle.briefings}) > 1 else []
    for each in battle.briefings:
        theirs = sum(lost.get(side, 0) for side in each.grant.camp(each.grant.other(each.side)))
        if sent[each.side].enemy_lost not in (None, theirs):
            return [*points, _LOSSES]
    return points


def _as_umpires_form(campaign: Campaign, battle: Tabletop, sent: Forms) -> bytes:
    """The blocks of a side that has sent no form stand as they began."""
    holders = {_holder(each, sent[each.side]) or "nobody" for each in battle.briefings if each.side in sent}
    lines = [
        "# As the players reported it. Mend it, then: tuxwar result DIR FILE",
        f"turn: {tabletop.begun_on(campaign, battle)}",
        f"battle: {json.dumps(battle.name, ensure_ascii=False)}",
        f"held: {'' if len(holders) > 1 else holders.pop()}".rstrip(),
        "survivors:",
    ]
    for each in battle.briefings:
        left = sent[each.side].survivors if each.side in sent else {}
        lines.append(f"  {each.side}:" + ("" if each.side in sent else "  # Not reported."))
        lines += (f"    {unit.id}: {left.get(unit.id, unit.cv)}  # began at CV {unit.cv}" for unit in each.units)
    return "\n".join([*lines, ""]).encode()


def _to_desk(campaign: Campaign, battle: Tabletop, form: Form, problem: str, path: str) -> None:
    """One item stands for the battle's forms, so a new one takes the place of the last."""
    lines, sent = [f"The battle at {campaign.rules.map.label(battle.hex)}: {problem}"], forms.standing(campaign, battle)
    for briefing in battle.briefings:
        if each := sent.get(briefing.side):
            blocks = ", ".join(f"{unit.id} {unit.cv} to {each.survivors[unit.id]}" for unit in briefing.units)
            blocks += f", a loss of {_lost(briefing, each)} CV"
            enemy = "" if each.enemy_lost is None else f"; the enemy lost {each.enemy_lost} CV"
            lines.append(f"From {each.seat}: {_holder(briefing, each) or 'nobody'} held the field; {blocks}{enemy}.")
    lines.append(f"To settle it, mend {path} in the campaign's folder, and give that to `tuxwar result`.")
    text = "\n".join(lines)
    for item in campaign.head.desk.open:
        if item.battle == form.battle and REPORTED in item.text and item.text != text:
            item.closed = Closed.WITHDRAWN
    items.put(campaign, ItemKind.RESULT, form.seat, text, battle=form.battle)
