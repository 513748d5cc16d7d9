"""Recording an encounter: each side's part in it, and what each has learned."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.battles import Fighter
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.truth.events import Encounter, Party
from tuxwar_pbem.turn import matrix
from tuxwar_pbem.turn.field import Field, Lesson, Piece
from tuxwar_pbem.turn.hosts import Account, Clash


def record(turn: Field, clash: Clash) -> None:
    parties, levels, attrition = [], {}, {}
    for leader, account in clash.accounts.items():
        for party in _parties(turn, clash, leader):
            parties.append(party)
            levels[party.side], attrition[party.side] = account.level, account.attrition.count(party.side)
    results, reasons = tuple(clash.results), tuple(clash.reasons)
    turn.events.append(
        Encounter(clash.hex, results, levels, attrition, clash.battle, clash.holder, tuple(parties), reasons)
    )


def _parties(turn: Field, clash: Clash, leader: str) -> Iterator[Party]:
    account = clash.accounts[leader]
    told, host, sides = matrix.told(turn, clash, leader), account.host, account.sides
    odds, judged_by = matrix.judgement(turn, clash, leader, told)
    if judged_by != account.conduct.judged_by:
        account.note(judged_by=judged_by)
    if account.came:
        sides = tuple(dict.fromkeys([*sides, *[piece.side for piece in account.came]]))
    for side in sides:
        units, came, conduct = account.met, _came(clash, account, side) if account.came else (), account.conduct
        if len(sides) > 1:
            units = tuple([unit for unit in units if unit.side == side])
            conduct = replace(conduct, aftermath=tuple([event for event in conduct.aftermath if event.side == side]))
        if conduct.no_flank and not (side in host.orders and host.orders[side].flank):
            conduct = replace(conduct, no_flank=None)
        yield Party(
            side,
            units + came,
            tuple(account.stances),
            account.points,
            account.speed,
            host.leader.moved,
            told,
            odds,
            host.holds,
            conduct,
            leader=leader if len(sides) > 1 else "",
            came=tuple([unit.id for unit in came]) if came else (),
        )
        _learn(turn, clash, leader, side, told)


def _came(clash: Clash, account: Account, side: str) -> tuple[Unit, ...]:
    """A side's blocks that came to the battle from outside, as they were before it."""
    if not (came := [p for p in account.came if p.side == side and (p in clash.called or side not in account.sides)]):
        return ()
    before = {f.id: f.before for f in clash.battle.fighters if f.side == side} if clash.battle else {}
    return tuple([replace(piece.now(), cv=before.get(piece.id, piece.cv)) for piece in came])


def _learn(turn: Field, clash: Clash, leader: str, side: str, told: intel.Sighting) -> None:
    enemy, battle = clash.other(leader), clash.battle
    if not clash.grant and told.level is Level.NONE:
        for piece in clash.accounts[leader].pieces:
            turn.unseen.setdefault(piece, set()).update(enemy.pieces)
        return
    if battle is None:
        turn.lessons.append(Lesson(side, told, enemy.pieces))
        return
    ours = battle.camp(leader)
    left = [f for f in battle.fighters if f.side not in ours and f.fought and f.after and not f.supporting]
    if enemy.host.holding_types.isdisjoint([fighter.type for fighter in left]):
        return
    row = turn.rules.row
    left.sort(key=lambda fighter: (row[fighter.type], -fighter.after))
    if len(enemy.sides) == 1 or len(parts := _parted(enemy.pieces)) < 2:
        turn.lessons.append(Lesson(side, replace(told, survivors=_faces(left)), enemy.pieces))
        return
    # What was scouted of the whole force is true of no part of it.
    contact = intel.Sighting(told.hex, told.turn, Level.CONTACT, None)
    for sides in parts:
        survivors = _faces(fighter for fighter in left if fighter.side in sides)
        pieces = [piece for piece in enemy.pieces if piece.side in sides]
        turn.lessons.append(Lesson(side, replace(contact, survivors=survivors), pieces))


def _parted(pieces: Iterable[Piece]) -> list[set[str]]:
    """Allies, grouped by where the strongest block of each has gone."""
    places: dict[str, Place] = {}
    for piece in pieces:
        if piece.cv:
            places.setdefault(piece.side, piece.hex)
    return [{side for side in places if places[side] == place} for place in dict.fromkeys(places.values())]


def _faces(fighters: Iterable[Fighter]) -> tuple[intel.Face, ...]:
    return tuple([intel.Face(fighter.type, fighter.after) for fighter in fighters])
