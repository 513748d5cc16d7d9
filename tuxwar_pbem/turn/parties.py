"""Recording an encounter: each side's part in it, and what each has learned."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.truth.events import Encounter, Party
from tuxwar_pbem.turn import matrix
from tuxwar_pbem.turn.field import Field, Lesson, ids
from tuxwar_pbem.turn.hosts import Clash


def record(turn: Field, clash: Clash) -> None:
    parties = [party for leader in clash.accounts for party in _parties(turn, clash, leader)]
    accounts = {party.side: clash.accounts[party.leader or party.side] for party in parties}
    turn.events.append(
        Encounter(
            clash.hex,
            tuple(clash.results),
            intel={side: account.level for side, account in accounts.items()},
            attrition={side: account.attrition.count(side) for side, account in accounts.items()},
            battle=clash.battle,
            holder=clash.holder,
            parties=tuple(parties),
            reasons=tuple(clash.reasons),
        )
    )


def _parties(turn: Field, clash: Clash, leader: str) -> Iterator[Party]:
    account = clash.accounts[leader]
    told, host, there = matrix.told(turn, clash, leader), account.host, account.sides
    odds = matrix.odds_of(turn, clash, leader, told)
    account.note(judged_by=matrix.judged_by(turn, clash, leader))
    sides = dict.fromkeys([*there, *[piece.side for piece in account.came]])
    for side in sides:
        came = [p for p in account.came if p.side == side and (p in clash.called or side not in there)]
        units = [unit for unit in account.met if unit.side == side]
        if came:
            before = {f.id: f.before for f in clash.battle.fighters if f.side == side} if clash.battle else {}
            units += [replace(piece.now(), cv=before.get(piece.id, piece.cv)) for piece in came]
        conduct = replace(
            account.conduct,
            aftermath=tuple([event for event in account.conduct.aftermath if event.side == side]),
            no_flank=account.conduct.no_flank if side in host.orders and host.orders[side].flank else None,
        )
        yield Party(
            side,
            tuple(units),
            tuple(account.stances),
            account.points,
            account.speed,
            host.leader.moved,
            told,
            odds,
            bool(host.holders),
            conduct,
            leader=leader if len(sides) > 1 else "",
            came=ids(came),
        )
        _learn(turn, clash, leader, side, told)


def _learn(turn: Field, clash: Clash, leader: str, side: str, told: intel.Sighting) -> None:
    enemy, battle = clash.other(leader), clash.battle
    if told.level is Level.NONE and not clash.grant:
        for piece in clash.accounts[leader].pieces:
            turn.unseen.setdefault(piece, set()).update(enemy.pieces)
        return
    if battle:
        ours = battle.camp(leader)
        left = [f for f in battle.fighters if f.side not in ours and f.fought and f.after and not f.supporting]
        if enemy.host.holding_types.isdisjoint([fighter.type for fighter in left]):
            return
        survivors = sorted(left, key=lambda fighter: (turn.rules.row[fighter.type], -fighter.after))
        told = replace(told, survivors=tuple([intel.Face(fighter.type, fighter.after) for fighter in survivors]))
    turn.lessons.append(Lesson(side, told, enemy.pieces))
