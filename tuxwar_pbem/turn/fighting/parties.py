"""Recording an encounter: each side's part in it, and what each has learned."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.battles import Fighter
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.truth.events import Encounter, Party
from tuxwar_pbem.turn import matrix
from tuxwar_pbem.turn.field import Field, Lesson, Piece, ids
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
    if battle is None:
        turn.lessons.append(Lesson(side, told, enemy.pieces))
        return
    ours = battle.camp(leader)
    left = [f for f in battle.fighters if f.side not in ours and f.fought and f.after and not f.supporting]
    if enemy.host.holding_types.isdisjoint([fighter.type for fighter in left]):
        return
    left.sort(key=lambda fighter: (turn.rules.row[fighter.type], -fighter.after))
    parts = _parted(enemy.pieces)
    if len(parts) < 2:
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
