"""Looking a pair of stances up in the matrix, and following where it leads."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.conduct import Turned
from tuxwar_pbem.game.intel import RANK, Sighting
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.matrix import Advantage, Cell, Part
from tuxwar_pbem.game.news import Cause
from tuxwar_pbem.game.questions import DECLINE, FIGHT, Choice, Choices
from tuxwar_pbem.game.terms import AGGRESSIVE, CAUTIOUS, CONTACT, DEFENSIVE, Odds, Stance
from tuxwar_pbem.turn.field import Field
from tuxwar_pbem.turn.fighting.grants import grant_battle
from tuxwar_pbem.turn.fire import ranked
from tuxwar_pbem.turn.hosts import Account, Clash, Host
from tuxwar_pbem.turn.withdrawal import Exits

Parts = Sequence[tuple[Host, Part]]
_STANCES = tuple(Stance)
_OUTDONE = {Advantage.FASTER: Turned.SLOWER, Advantage.OUT_SCOUTS: Turned.OUT_SCOUTED}


def told(field: Field, clash: Clash, side: str) -> Sighting:
    """What a side has learned so far of the force that it met."""
    enemy, level = clash.other(side), clash.accounts[side].level
    return intel.describe(
        field.rules, clash.hex, field.turn, level, {unit.side for unit in enemy.met}, enemy.met, enemy.stances[0]
    )


def odds_of(field: Field, clash: Clash, side: str) -> Odds:
    return judgement(field, clash, side)[0]


def judgement(field: Field, clash: Clash, side: str, learned: Sighting | None = None) -> tuple[Odds, int | None]:
    """How a side judges the enemy, and the turn of any earlier sighting that it goes by.

    `learned` is what the side has been `told`, if that is at hand.
    """
    recalled = _recalled(field, clash, side)
    enemy = recalled or learned or told(field, clash, side)
    odds = intel.judge(field.rules, sum([unit.cv for unit in clash.accounts[side].met]), enemy)
    return odds, recalled.turn if recalled else None


def _recalled(field: Field, clash: Clash, side: str) -> Sighting | None:
    """The earlier sighting that a force goes by, if it has made only contact."""
    if not field.rules.scouting.trusted_for or clash.accounts[side].level is not CONTACT:
        return None
    known = field.known.get(clash.accounts[side].host.leader.unit.seat) or field.known.get(side)
    return intel.trusted(field.rules, known.sightings, clash.hex, field.turn) if known else None


def open_battle(field: Field, clash: Clash, as_result: int) -> None:
    """The battle that a scenario opens with: the side with the initiative attacks, by day, with no flank march."""
    attacker, defender = sorted(clash.accounts, key=field.initiative.__getitem__)
    for account in clash.accounts.values():
        account.level = CONTACT
    clash.opening = True
    clash.reasons.append(f"The opening battle: {attacker} had the initiative and attacked, whatever the stances.")
    grant_battle(field, clash, field.rules.result(as_result), clash.host(attacker), clash.host(defender))


def look_up(field: Field, exits: Exits, clash: Clash) -> None:
    """Follow the matrix to a battle, a withdrawal or nothing. Stop early if a side must be asked something."""
    hosts = [account.host for account in clash.accounts.values()]
    at_war = hosts[1].side in field.world.enemies[hosts[0].side]
    if not at_war:
        clash.reasons.append("The sides are at peace, so both count as Peacetime.")
    changes_left = at_war
    # A scenario's own matrix could send forces round in a circle; no sound one needs more steps than it has cells.
    for _ in field.rules.matrix:
        cell, parts = _cell(field, clash, hosts, at_war=at_war)
        for host, part in parts:
            _learn(clash, host, part)
        if not at_war:
            for side, account in clash.accounts.items():
                account.note(at_peace=bool(told(field, clash, side).sides))
            return
        changes = {host: part.becomes for host, part in parts if part.becomes}
        if not changes and changes_left and (parts[0][1].may_become or parts[1][1].may_become):
            changes_left = False
            chosen = {host: _choose_stance(field, clash, host, part.may_become) for host, part in parts}
            if None in chosen.values():
                return
            changes = {host: stance for host, stance in chosen.items() if stance and stance is not host.stance}
        if not changes:
            _settle(field, exits, clash, cell, parts)
            return
        for host, stance in changes.items():
            _change(clash, host, stance, _why_turned(cell, dict(parts)[host]))


def _why_turned(cell: Cell, part: Part) -> Turned:
    if not part.becomes:
        return Turned.CHOSE
    return _OUTDONE[cell.instead.if_first] if cell.instead and part is cell.instead.second else Turned.MATRIX


def _cell(field: Field, clash: Clash, hosts: list[Host], *, at_war: bool) -> tuple[Cell, Parts]:
    stances = (hosts[0].stance, hosts[1].stance) if at_war else (Stance.PEACETIME, Stance.PEACETIME)
    cell = field.rules.cells[stances]
    first, second = hosts if stances == cell.pair else hosts[::-1]
    clash.results.append(cell.result)
    clash.reasons.append(
        f"Result {cell.result}, {cell.pair[0]} {first.side} and {cell.pair[1]} {second.side}: {cell.summary}"
    )
    if instead := cell.instead:
        if instead.if_first is Advantage.FASTER:
            holds, figures = first.speed > second.speed, f"speed {first.speed} against {second.speed}"
        else:
            holds, figures = first.out_scouts(second), f"{first.points} scouting points against {second.points}"
        clash.reasons.append(f"Test '{instead.if_first}' for {first.side}: {figures}, so {'yes' if holds else 'no'}.")
        if holds:
            return cell, ((first, instead.first), (second, instead.second))
    return cell, ((first, cell.first), (second, cell.second))


def _learn(clash: Clash, host: Host, part: Part) -> None:
    level, account = part.learns, clash.accounts[host.side]
    if part.scouts and not host.can_scout:
        clash.reasons.append(f"No scouting by {host.side}, which has no unit that can.")
    elif part.scouts:
        ours, theirs = host.points, clash.other(host.side).host.points
        level = intel.best(level, intel.raised(intel.by_scouting(ours, theirs, host.rules.scouting.levels), part.bonus))
        clash.reasons.append(f"Scouting by {host.side}: {ours} points against {theirs} gives {level}.")
    if RANK[level] > RANK[account.level]:
        account.level = level


def _change(clash: Clash, host: Host, stance: Stance, why: Turned) -> None:
    clash.reasons.append(f"Stance of {host.side}: {host.stance} becomes {stance}.")
    account = clash.accounts[host.side]
    account.stances.append(stance)
    account.note(turned=(*account.conduct.turned, why))
    host.turn(stance)


def _choose_stance(field: Field, clash: Clash, host: Host, offered: Iterable[Stance]) -> Stance | None:
    moved = host.leader.moved
    allowed = {host.stance, *(stance for stance in offered if not (moved and stance is DEFENSIVE))}
    if len(allowed) == 1:
        return host.stance
    odds = odds_of(field, clash, host.side)
    pushes_on = moved and host.stance is CAUTIOUS and odds is Odds.WEAKER
    wanted = host.leader.standing.on_contact.get(odds, AGGRESSIVE if pushes_on else host.stance)
    options = [stance for stance in _STANCES if stance in allowed]
    answer = _ask(field, clash, host, "stance", options, wanted if wanted in allowed else host.stance)
    return Stance(answer) if answer else None


def _choose_battle(field: Field, clash: Clash, host: Host) -> bool | None:
    against = host.leader.standing.give_battle
    willing = odds_of(field, clash, host.side) in (field.rules.scouting.give_battle if against is None else against)
    answer = _ask(field, clash, host, "fight", (FIGHT, DECLINE), FIGHT if willing else DECLINE)
    clash.accounts[host.side].note(declined=answer == DECLINE)
    return answer == FIGHT if answer else None


def _ask(field: Field, clash: Clash, host: Host, step: str, options: Sequence[str], standing: str) -> str | None:
    """The side's choice; None if the turn must pause for it."""
    account: Account = clash.accounts[host.side]
    key = f"{segment(clash.hex)}/{host.side}/{clash.other(host.side).host.side}/{step}"
    (odds, dated), answer = judgement(field, clash, host.side), field.answers.get(key)
    if isinstance(answer, str) and answer in options:
        source = "its answer"
    elif field.options.choices is Choices.ASK and host.side in field.rules.players:
        enemy, words = told(field, clash, host.side), tuple(map(str, options))
        field.questions.append(
            Choice(
                key,
                host.side,
                clash.hex,
                tuple(unit for unit in account.met if unit.side == host.side),
                host.stance,
                enemy,
                odds,
                words,
                str(standing),
                dated,
                host.leader.unit.command,
                intel.faces(field.rules, (unit for unit in account.met if unit.side != host.side)),
            )
        )
        return None
    else:
        answer, source = standing, "its standing orders"
    basis = "" if dated is None else " from an earlier sighting"
    clash.reasons.append(f"Choice of {host.side}, who judged the enemy {odds}{basis}: {answer}, by {source}.")
    return answer


def _settle(field: Field, exits: Exits, clash: Clash, cell: Cell, parts: Parts) -> None:
    (first, _), (second, _) = parts
    if not cell.battle:
        _part(field, exits, clash, parts)
    elif all(_choose_battle(field, clash, host) for host, part in parts if part.chooses_battle):
        grant_battle(field, clash, cell, first, second)
    if not clash.grant:
        _stay_or_go_on(clash, cell, parts, field.rules.map.noun)


def _stay_or_go_on(clash: Clash, cell: Cell, parts: Parts, noun: str) -> None:
    if cell.stand_off and all(host.holds for host, _ in parts):
        clash.settled = True
        clash.reasons.append(f"No further action: both forces stay in the {noun}.")
        for account in clash.accounts.values():
            account.note(stood_off=True)
    for host, part in parts:
        if part.presses_on and not clash.other(host.side).host.holds:
            clash.reasons.append(f"Left in the {noun} without a battle, {host.side} may go on with its move.")
            clash.accounts[host.side].note(presses_on=True)
            for piece in host.pieces:
                piece.presses_on = piece.stance is host.stance


def _part(field: Field, exits: Exits, clash: Clash, parts: Parts) -> None:
    """Attrition and withdrawals."""
    (first, _), (second, _) = parts
    for host, part in parts:
        if part.loses_step_on:
            _attrition(field, clash, host, part.loses_step_on)
    for (host, part), enemy in zip(parts, (second, first), strict=True):
        if not part.withdraws or not host.holds:
            continue
        if exits.leave(clash.accounts[host.side], Cause.STANCE, run=part.runs):
            clash.reasons.append(f"Withdrawal of {host.side}.")
            continue
        clash.reasons.append(f"No legal {field.rules.map.noun} for {host.side} to withdraw to, so the force stays.")
        if enemy.stance is AGGRESSIVE:
            cornered = field.rules.result(field.rules.combat.cornered_result)
            clash.results.append(cornered.result)
            clash.reasons.append(f"Cornered by an aggressive enemy, it fights result {cornered.result}.")
            grant_battle(field, clash, cornered, enemy, host)


def _attrition(field: Field, clash: Clash, host: Host, lowest: int) -> None:
    if lowest > 1:
        die = field.roll(f"encounter/{segment(clash.hex)}/{host.side} v {clash.other(host.side).host.side}/attrition")
        clash.reasons.append(f"Attrition roll for {host.side}: {die}; a step is lost on {lowest} or more.")
        if die < lowest:
            return
    victim = ranked(field.rules, host.pieces)[0]
    clash.reasons.append(f"Attrition takes a step from {victim.side} {victim.id}, the strongest unit.")
    account = clash.accounts[host.side]
    account.attrition.append(victim.side)
    field.lose_step(victim, Cause.ATTRITION)
    account.note(aftermath=(*account.conduct.aftermath, field.events[-1]), destroyed=not host.holds)
