"""Phase 4: encounters, battles and air strikes.

Where three or more sides meet, they do so two at a time, in the order that they arrived; the initiative settles ties.
A force that has withdrawn or been destroyed meets nobody more. Newcomers go back only when all pairs have met.
"""

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Cause, Task
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import by_strength
from tuxwar_pbem.truth.events import Encounter, Party
from tuxwar_pbem.turn import air, matrix
from tuxwar_pbem.turn.battle import Fight
from tuxwar_pbem.turn.field import Field, Lesson, Piece
from tuxwar_pbem.turn.hosts import Account, Clash, Host
from tuxwar_pbem.turn.movement import opening_battle_hex
from tuxwar_pbem.turn.overrun import overrun
from tuxwar_pbem.turn.withdrawal import Exits


class _Front(Struct):
    """A hex where strangers have met."""

    hex: Place
    pairs: list[tuple[Host, Host]]
    clashes: list[Clash] = []

    def next_pair(self) -> tuple[Host, Host] | None:
        self.pairs = [pair for pair in self.pairs if pair[0].holders and pair[1].holders]
        return self.pairs.pop(0) if self.pairs else None


def fight(turn: Field) -> None:
    fronts = _fronts(turn)
    if fronts:
        _resolve(turn, fronts)
    else:
        air.intercept(turn, ())
    air.strike(turn, [clash for front in fronts for clash in front.clashes if clash.battle])


def _resolve(turn: Field, fronts: list[_Front]) -> None:
    exits, pinned = Exits(turn), opening_battle_hex(turn)
    while bouts := [(front, pair) for front in fronts if (pair := front.next_pair())]:
        clashes = [_meet(turn, exits, front, pair, pinned) for front, pair in bouts]
        turn.pause_if_asked()
        for front, _ in bouts:
            if not front.pairs and not front.clashes[-1].grant:
                _turn_back(exits, front, turn.rules.map.noun)
        overrun(turn)
        battles = [clash for clash in clashes if clash.grant]
        air.intercept(turn, battles)
        support = air.supporters(turn, battles)
        for clash in battles:
            if clash.grant:
                Fight(turn, exits, clash, clash.grant, support.get(clash.hex, ())).fight()
        turn.pause_if_asked()
    for front in fronts:
        _turn_back(exits, front, turn.rules.map.noun)
        for clash in front.clashes:
            _record(turn, clash)


def _fronts(turn: Field) -> list[_Front]:
    rules, strangers = turn.rules, turn.world.strangers
    contested: dict[Place, tuple[bool, set[str]]] = {}
    for at_sea, types in ((True, rules.ships), (False, rules.troops)):
        for place, sides in turn.presence(types).items():
            if len(sides) > 1 and any(sides & strangers[side] for side in sides):
                contested[place] = at_sea, sides
    if not contested:
        return []
    stacks, fronts = turn.stacks(), []
    recon: dict[tuple[Place | None, str], list[Piece]] = {}
    for piece in turn.pieces:
        if piece.task is Task.RECON:
            recon.setdefault((piece.target, piece.side), []).append(piece)
    for place, (at_sea, sides) in sorted(contested.items()):
        hosts = [
            Host(rules, [p for p in stacks[place] if p.side == side], recon.get((place, side), []), at_sea=at_sea)
            for side in sides
        ]
        hosts.sort(key=lambda host: (host.arrived, turn.initiative[host.side]))
        pairs = [
            (one, later) for n, later in enumerate(hosts) for one in hosts[:n] if one.side in strangers[later.side]
        ]
        fronts.append(_Front(place, pairs))
    return fronts


def _meet(turn: Field, exits: Exits, front: _Front, pair: tuple[Host, Host], pinned: Place | None) -> Clash:
    earlier, later = pair
    accounts = {}
    for host in sorted(pair, key=lambda host: host.side):
        pieces = by_strength(turn.rules, host.pieces)
        met = tuple(piece.now() for piece in pieces)
        accounts[host.side] = Account(host, pieces, met, [host.stance], host.points, host.speed)
    clash = Clash(front.hex, accounts, _holder(turn, earlier, later))
    front.clashes.append(clash)
    opening = turn.rules.opening_battle
    if opening and front.hex == pinned and not later.arrived and later.side in turn.world.enemies[earlier.side]:
        matrix.open_battle(turn, clash, opening.as_result)
    else:
        matrix.look_up(turn, exits, clash)
    return clash


def _holder(turn: Field, earlier: Host, later: Host) -> str | None:
    if earlier.arrived < later.arrived:
        return earlier.side
    owner = turn.world.owners.get(earlier.hex) if turn.rules.edition > 1 and not later.arrived else None
    return owner if owner in (earlier.side, later.side) else None


def _turn_back(exits: Exits, front: _Front, noun: str) -> None:
    """Of two forces that did not fight and both remain, whichever failed to get there first goes back."""
    leaving: dict[Host, Clash] = {}
    for clash in front.clashes:
        hosts = [account.host for account in clash.accounts.values()]
        if not clash.grant and not clash.settled and all(host.holders for host in hosts):
            leaving |= {host: clash for host in hosts if host.side != clash.holder and host.arrived}
        clash.settled = True
    for host, clash in leaving.items():
        if exits.leave(clash.accounts[host.side], Cause.TURNED_BACK):
            clash.reasons.append(f"With no battle, {host.side} went back, not being the holder.")
        else:
            clash.reasons.append(f"No legal {noun} for {host.side} to go back to, so the force stays.")


def _record(turn: Field, clash: Clash) -> None:
    parties = []
    for side, account in clash.accounts.items():
        told, host = matrix.told(turn, clash, side), account.host
        odds = matrix.odds_of(turn, clash, side)
        account.note(judged_by=matrix.judged_by(turn, clash, side))
        stances, moved, stayed = tuple(account.stances), host.leader.moved, bool(host.holders)
        parties.append(
            Party(side, account.met, stances, account.points, account.speed, moved, told, odds, stayed, account.conduct)
        )
        _learn(turn, clash, side, told)
    turn.events.append(
        Encounter(
            clash.hex,
            tuple(clash.results),
            intel={side: account.level for side, account in clash.accounts.items()},
            attrition={side: account.attrition for side, account in clash.accounts.items()},
            battle=clash.battle,
            holder=clash.holder,
            parties=(parties[0], parties[1]),
            reasons=tuple(clash.reasons),
        )
    )


def _learn(turn: Field, clash: Clash, side: str, told: intel.Sighting) -> None:
    enemy = clash.other(side)
    if told.level is Level.NONE and not clash.battle:
        for piece in clash.accounts[side].pieces:
            turn.unseen.setdefault(piece, set()).update(enemy.pieces)
        return
    if clash.battle:
        left = [f for f in clash.battle.fighters if f.side != side and f.fought and f.after and not f.supporting]
        if not any(fighter.type in enemy.host.holding_types for fighter in left):
            return
        survivors = sorted(left, key=lambda fighter: (turn.rules.row[fighter.type], -fighter.after))
        told = replace(told, survivors=tuple(intel.Face(fighter.type, fighter.after) for fighter in survivors))
    turn.lessons.append(Lesson(side, told, enemy.pieces))
