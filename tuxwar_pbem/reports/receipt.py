"""A receipt: each order in plain English, or why it was refused."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.staff.guns import first_round
from tuxwar_pbem.game.terms import Odds, Relation, Time
from tuxwar_pbem.game.units import Standing
from tuxwar_pbem.game.view import Ruling
from tuxwar_pbem.game.words import counted, listed, printable, quoted
from tuxwar_pbem.orders.blunders import blunders
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.check import Checked, Verdict
from tuxwar_pbem.orders.commands.escort import Join
from tuxwar_pbem.orders.commands.give import Give
from tuxwar_pbem.orders.commands.naming import Rename
from tuxwar_pbem.orders.conditions.contact import attacks_in_place
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.orders.diplomacy import Wish
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.merge import Merge
from tuxwar_pbem.orders.plan import Work
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.repair import Repair
from tuxwar_pbem.orders.sheet import Written, as_text
from tuxwar_pbem.reports.friends import commands
from tuxwar_pbem.reports.friends.letters import letter_notes
from tuxwar_pbem.reports.friends.naming import Namer
from tuxwar_pbem.reports.ground.gazetteer import works_at
from tuxwar_pbem.reports.ground.journeys import journey
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.phrases import Voice, sentence
from tuxwar_pbem.reports.sieges import siege_order

_TASKS = {
    Task.SUPPORT: "support a battle {at}",
    Task.GUNS: "march to the guns if friends have a battle {at}",
    Task.RECON: "fly reconnaissance over {place}",
    Task.DEMOLISH: "demolish {works}",
}
_WISHES = {
    Relation.WAR: "declare war on",
    Relation.PEACE: "seek to be at peace with",
    Relation.ALLIED: "seek alliance with",
}


class ReceiptLine(Struct, frozen=True):
    """One order as written. These are the fields that `check --json` gives."""

    line: int
    accepted: bool
    code: str | None
    message: str
    warnings: list[str]
    rule: str | None
    written: str


class Receipt(Struct, frozen=True):
    side: str
    side_name: str
    turn: int
    final: bool
    orders: list[ReceiptLine]
    notes: list[str]
    """What else the sheet does, or leaves under way."""
    warnings: list[str]
    addressed: str = ""
    """Whom it is for, on a side with commands."""

    @property
    def refused(self) -> int:
        return sum(not item.accepted for item in self.orders)


def receipt_of(checked: Checked) -> Receipt:
    view, sheet = checked.view, checked.sheet
    each, whole = _warnings(checked)
    items = [
        ReceiptLine(
            line=verdict.written.line,
            accepted=verdict.refusal is None,
            code=verdict.refusal.code if verdict.refusal else None,
            message=_message(checked, verdict),
            warnings=warnings,
            rule=verdict.refusal.rule if verdict.refusal else None,
            written=_written(verdict),
        )
        for verdict, warnings in zip(checked.verdicts, each, strict=True)
    ]
    name, to = view.rules.sides[view.side].name, commands.addressed(view.rules, view.seat) if view.command else ""
    namer = Namer(view.rules, (*view.units, *checked.draft.units.values()))
    return Receipt(view.side, name, sheet.turn, sheet.final, namer(items), _notes(checked, namer), namer(whole), to)


def _warnings(checked: Checked) -> tuple[list[list[str]], list[str]]:
    """Blunders are looked for in the plain orders, and told under the lines that gave those."""
    plain = [
        (position, replace(verdict, written=Written(0, verdict.plain or verdict.written.fields), order=order))
        for position, verdict in enumerate(checked.verdicts)
        for order in verdict.orders
    ]
    found, whole = blunders(replace(checked, verdicts=[verdict for _, verdict in plain]))
    each: list[dict[str, None]] = [{} for _ in checked.verdicts]
    for (position, _), warnings in zip(plain, found, strict=True):
        each[position] |= dict.fromkeys(warnings)
    return [list(warnings) for warnings in each], whole


def rulings_of(checked: Checked) -> tuple[Ruling, ...]:
    """The orders as the turn's report will recall them."""
    rulings = [
        Ruling(
            verdict.written.line,
            f"{_written(verdict)} {verdict.refusal}" if verdict.refusal else _message(checked, verdict),
            accepted=verdict.refusal is None,
            units=tuple(unit for order in verdict.orders if isinstance(order, Force) for unit in order.units),
            outcome="It is with the umpire, who has yet to rule on it." if verdict.special else "",
        )
        for verdict in checked.verdicts
    ]
    return (*rulings, *(Ruling(0, _work(checked, order), accepted=True) for order in _unwritten(checked)))


def _written(verdict: Verdict) -> str:
    text = " ".join(printable(as_text(verdict.written.fields)).split())
    return text if len(text) <= 200 else f"{text[:197]}..."


def _message(checked: Checked, verdict: Verdict) -> str:
    if verdict.refusal:
        return str(verdict.refusal)
    if verdict.special:
        return f"A special order, for the umpire to rule on: {' '.join(verdict.special.split())}"
    said = [_force(checked, order) if isinstance(order, Force) else _work(checked, order) for order in verdict.orders]
    return " ".join([*said, *verdict.remarks])


def _unwritten(checked: Checked) -> list[Work]:
    """The deployments made for a side that gave none."""
    written = [verdict.order for verdict in checked.verdicts]
    return [order for order in checked.plan.work if isinstance(order, Deploy) and order not in written]


def _notes(checked: Checked, namer: Namer) -> list[str]:
    sheet, voice = checked.sheet, Voice(checked.view.rules)
    notes = [f"By default: {_work(checked, order)}" for order in _unwritten(checked)]
    notes += [
        f"Still under way: {listed(u.id for u in leg.units)}: {journey(leg, checked.sheet.turn)}"
        for leg in checked.legs
        if leg.carried
    ]
    notes = namer(notes)
    notes += [note for letter in sheet.press for note in letter_notes(checked.view, letter)]
    notes += [f"Your letter goes to the umpire's desk, and to no side: {quoted(each.text)}" for each in sheet.to_umpire]
    if sheet.news:
        notes.append(f"The gazette will print {counted(len(sheet.news), 'piece')} of your news.")
    if not checked.view.is_chief:
        chief = voice.rules.seat_name(voice.rules.chief(checked.view.side))
        if sheet.draw:
            notes.append(f"Only {chief} can agree to a draw, so yours counts for nothing. Ask him by press.")
        if sheet.resign:
            notes.append(f"You RESIGN your command at the end of this turn. Its blocks and cities go to {chief}.")
        return notes
    if sheet.draw:
        notes.append("You agree to a draw, which ends the game if every side does so this turn.")
    if sheet.resign:
        whole = ", for your whole side and all its commands" if checked.view.command else ""
        notes.append(f"You RESIGN at the end of this turn{whole}.")
    return notes


def _work(checked: Checked, order: Work) -> str:
    rules = checked.view.rules
    label, name = rules.map.label, rules.map.name
    match order:
        case Build():
            return (
                f"Build {order.id}, {rules.units[order.type].name} of CV {order.cv}, "
                f"at {label(order.at)} for {order.cost} pp.{commands.new_block(rules, order)}"
            )
        case Deploy():
            block = f"{order.id}, {rules.units[order.type].name} of CV {order.cv}"
            return f"Deploy {block}, at {label(order.at)}.{commands.new_block(rules, order)}"
        case Give() | Join() | Rename():
            return commands.order_in_words(checked.view, order)
        case Reinforce():
            return (
                f"Reinforce {order.id} by {counted(order.steps, 'step')} to CV {order.cv}, "
                f"for {order.cost} pp from {name(order.city)}."
            )
        case Merge():
            return f"Merge {listed(order.others)} into {order.id}, making CV {order.cv}."
        case Convert():
            return f"Convert {order.id} into {order.pp} pp, to spend at {name(order.city)} this turn."
        case Repair():
            return f"Repair {works_at(rules.map, order.hex)}, at no cost."
        case Wish():
            return sentence(f"{_WISHES[order.relation]} {Voice(rules).who(order.other)}, from the end of this turn")


def _force(checked: Checked, force: Force) -> str:
    rules = checked.view.rules
    board, label, parts = rules.map, partial(named, rules.map), []
    leg = next((leg for leg in checked.legs if leg.units[0].id == force.units[0]), None)
    flying = rules.arm[checked.draft.units[force.units[0]].type] == "air"
    target, units = force.target, [checked.draft.units[unit] for unit in force.units]
    task = ""
    if force.task and target:
        where = "next door" if force.task is Task.GUNS and target == force.start else at(board, target)
        task = _TASKS[force.task].format(at=where, place=label(target), works=works_at(board, target))
        if force.task is Task.GUNS and target != force.start:
            task += f", to arrive in round {first_round(rules, force.start, target)} at the earliest"
    if leg:
        parts.append(journey(leg, checked.sheet.turn))
        parts += [sentence(f"then {task}")] if task else []
    elif flying and task:
        strike = ", or strike it if there is none," if force.task is Task.SUPPORT else ""
        parts.append(f"{task}{strike} and return to {label(force.start)}.")
    elif not task and (in_siege := siege_order(checked.view, units, force.standing)):
        parts.append(in_siege)
    elif not task and attacks_in_place(checked.view, units, force.standing.stance):
        parts.append(f"stay {at(board, force.start)}, and attack the enemy there unless it leaves.")
    else:
        parts.append(f"hold {at(board, force.start)}{f', and {task}' if task else ''}.")
    if not (flying and (leg or task)):
        parts.append(f"Stance {force.standing.stance.title()}.")
    return " ".join([f"{listed(force.units)}:", *parts, *choices_in_words(label, force.standing)])


def choices_in_words(label: Callable[[str], str], standing: Standing) -> list[str]:
    """The standing choices that differ from the usual ones."""
    said = []
    if cases := standing.on_contact:
        stances = set(cases.values())
        each = ", ".join(f"{stance.title()} if the enemy is {odds}" for odds, stance in cases.items())
        said.append(
            f"On contact turn {stances.pop().title() if len(stances) == 1 and len(cases) == len(Odds) else each}."
        )
    if (against := standing.give_battle) is not None:
        some = f"Give battle if the enemy is {listed(against, 'or')}."
        said.append("Always give battle." if len(against) == len(Odds) else some if against else "Never give battle.")
    if standing.flank:
        said.append(f"Flank march with {listed(standing.flank)}.")
    if not standing.ambush:
        said.append("Lay no ambush.")
    if standing.time is not Time.DAY:
        said.append(f"Attack at {standing.time}.")
    if standing.break_off:
        said.append(f"Break off at {standing.break_off}% losses.")
    if standing.fall_back:
        said.append(f"Fall back to {label(standing.fall_back)}.")
    if standing.shut_in is not None:
        said.append("Take to the walls if an enemy comes." if standing.shut_in else "Meet any enemy outside the walls.")
    if standing.assault is not None:
        said.append("Assault the walls." if standing.assault else "Make no assault on the walls.")
    return said
