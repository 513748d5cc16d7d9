"""Phase 4: encounters, battles and air strikes.

Allies in a place are one force. Where three or more forces meet, they do so two at a time, in the order that they
arrived; the initiative settles ties. A force that has withdrawn or been destroyed meets nobody more. Newcomers go back
only when all pairs have met.
"""

from collections.abc import Callable, Collection

from msgspec import Struct

from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import RECON, Cause
from tuxwar_pbem.game.questions import Battles, Result
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.turn import air, matrix
from tuxwar_pbem.turn.battle import Fight
from tuxwar_pbem.turn.field import Field, Piece, Presence
from tuxwar_pbem.turn.fighting import postponed
from tuxwar_pbem.turn.fighting.briefings import tabletop
from tuxwar_pbem.turn.fighting.coalitions import coalitions
from tuxwar_pbem.turn.fighting.guns import sound_the_guns
from tuxwar_pbem.turn.fighting.parties import record
from tuxwar_pbem.turn.fire import ranked
from tuxwar_pbem.turn.hosts import Account, Clash, Host
from tuxwar_pbem.turn.movement import opening_battle_hex
from tuxwar_pbem.turn.overrun import overrun
from tuxwar_pbem.turn.sieges.gates import assaults, behind_walls, grant_assault
from tuxwar_pbem.turn.withdrawal import Exits

_BY_THE_RULES = Result()


class _Front(Struct, gc=False):
    """A hex where strangers have met."""

    hex: Place
    pairs: list[tuple[Host, Host]]
    clashes: list[Clash] = []
    assault: bool = False

    def next_pair(self) -> tuple[Host, Host] | None:
        self.pairs = self.pairs and [pair for pair in self.pairs if pair[0].holds and pair[1].holds]
        return self.pairs.pop(0) if self.pairs else None


def fight(turn: Field) -> None:
    """Whatever the moves have caught alone is overrun first.

    Battles that were left open are settled after all others, so that a late result changes no earlier question.
    """
    overrun(turn)
    carried = list(turn.open.values())
    postponed.recall(turn, carried)
    with behind_walls(turn, lambda place: place not in turn.open) as garrisons:
        troops, ships = turn.holders()
        fronts = _fronts(turn, troops, ships, lambda place: place not in turn.open)
        if fronts or carried or garrisons:
            exits = Exits(turn, troops, ships)
            _resolve(turn, exits, fronts, None if garrisons else len(turn.events))
    if stormed := [_Front(city, [pair], assault=True) for city, pair in assaults(turn, garrisons)]:
        _resolve(turn, exits, stormed)
    if not (fronts := fronts + stormed):
        air.intercept(turn, ())
    if carried:
        veterans = postponed.settle(turn, exits, carried)
        freed = {battle.hex for battle in carried} - turn.open.keys()
        with behind_walls(turn, freed.__contains__):
            troops, ships = turn.holders()
            fronts += (later := _fronts(turn, troops, ships, freed.__contains__, veterans))
            _resolve(turn, exits, later)
        postponed.reinforce(turn, exits, [battle for battle in carried if battle.hex not in freed])
    air.strike(turn, [clash for front in fronts for clash in front.clashes if clash.battle])


def _resolve(turn: Field, exits: Exits, fronts: list[_Front], overrun_at: int | None = None) -> None:
    """`overrun_at` is how many events there were at the last overrun. Until there are more, nobody else is caught."""
    pinned = opening_battle_hex(turn)
    while bouts := [(front, pair) for front in fronts if front.hex not in turn.open and (pair := front.next_pair())]:
        clashes = [_meet(turn, exits, front, pair, pinned) for front, pair in bouts]
        turn.pause_if_asked()
        for front, _ in bouts:
            if not front.pairs and not front.clashes[-1].grant:
                _turn_back(exits, front, turn.rules.map.noun)
        if len(turn.events) != overrun_at:
            overrun(turn)
        battles = [clash for clash in clashes if clash.grant]
        air.intercept(turn, battles)
        support = air.supporters(turn, battles) if battles else {}
        sound_the_guns(turn, battles)
        for clash in battles:
            clash.support = support.get(clash.hex, [])
            _join_battle(turn, Fight(turn, exits, clash))
        turn.pause_if_asked()
    for front in fronts:
        _turn_back(exits, front, turn.rules.map.noun)
        for clash in front.clashes:
            record(turn, clash)


def _join_battle(turn: Field, battle: Fight) -> None:
    """Settle a battle, leave it open, or leave a question if it waits for a tabletop."""
    key = f"{segment(battle.clash.hex)}/{battle.grant.attacker}/{battle.grant.defender}/battle"
    options, answer = turn.options, turn.answers.get(key)
    played = options.battles is Battles.TABLETOP and turn.rules.independents.isdisjoint(battle.armies)
    if answer is None and played and battle.size >= options.tabletop_from:
        turn.questions.append(tabletop(battle, key))
    elif isinstance(answer, Result) and answer.postponed and not options.is_last(turn.turn):
        postponed.leave_open(turn, battle, key)
    else:
        battle.settle(answer if isinstance(answer, Result) else _BY_THE_RULES)


def _fronts(
    turn: Field, troops: Presence, ships: Presence, wanted: Callable[[Place], bool], veterans: Collection[Piece] = ()
) -> list[_Front]:
    """Two forces that are made up of `veterans` have just fought, and do not meet again."""
    rules, strangers = turn.rules, turn.world.strangers
    contested: dict[Place, bool] = {}
    for at_sea, presence in ((True, ships), (False, troops)):
        for place, there in presence.items():
            mixed = there.count(there[0]) < len(there) and wanted(place)
            if mixed and any(strangers[side].intersection(there) for side in there):
                contested[place] = at_sea
    if not contested:
        return []
    stacks, fronts = turn.stacks(contested), []
    recon = [piece for piece in turn.pieces if piece.task is RECON and piece.target in contested]
    for place, at_sea in sorted(contested.items()):
        holding = rules.ships if at_sea else rules.troops
        own: dict[str, list[Piece]] = {}
        arrivals = []
        for piece in stacks[place]:
            own.setdefault(piece.side, []).append(piece)
            if piece.type in holding:
                arrivals.append((piece.arrived, turn.initiative[piece.side], piece.side))
        came = list({side: None for _, _, side in sorted(arrivals)})
        hosts = [
            Host(
                rules,
                [piece for side in group for piece in own[side]],
                recon and [piece for piece in recon if piece.target == place and piece.side in group],
                at_sea=at_sea,
            )
            for group in coalitions(turn, came)
        ]
        pairs = [
            (one, later)
            for n, later in enumerate(hosts)
            for one in hosts[:n]
            if one.side in strangers[later.side]
            and not (veterans and all(p in veterans for p in (*one.holders, *later.holders)))
        ]
        fronts.append(_Front(place, pairs))
    return fronts


def _meet(turn: Field, exits: Exits, front: _Front, pair: tuple[Host, Host], pinned: Place | None) -> Clash:
    earlier, later = pair
    clash = Clash(front.hex, {}, _holder(turn, earlier, later))
    for host in pair if earlier.side < later.side else (later, earlier):
        account = Account(host, ranked(turn.rules, host.pieces), [host.stance], host.points, host.speed)
        clash.accounts[host.side] = account
        if len(account.sides) > 1:
            allies = listed(account.sides)
            clash.reasons.append(f"Allies {allies} are one force, led by {host.side}, with the most CV in its stance.")
    front.clashes.append(clash)
    opening = turn.rules.opening_battle
    if front.assault:
        grant_assault(turn, clash, earlier, later)
    elif opening and front.hex == pinned and not later.arrived and later.side in turn.world.enemies[earlier.side]:
        matrix.open_battle(turn, clash, opening.as_result)
    else:
        matrix.look_up(turn, exits, clash)
    return clash


def _holder(turn: Field, earlier: Host, later: Host) -> str | None:
    if earlier.arrived < later.arrived:
        return earlier.side
    owner = turn.world.owners.get(earlier.hex) if turn.rules.edition > 1 and not later.arrived else None
    return next((host.side for host in (earlier, later) if owner in host.sides), None)


def _turn_back(exits: Exits, front: _Front, noun: str) -> None:
    """Of two forces that did not fight and both remain, whichever failed to get there first goes back."""
    leaving: dict[Host, Clash] = {}
    for clash in front.clashes:
        if not clash.grant and not clash.settled:
            hosts = [account.host for account in clash.accounts.values()]
            if all(host.holds for host in hosts):
                leaving |= {host: clash for host in hosts if host.side != clash.holder and host.arrived}
        clash.settled = True
    for host, clash in leaving.items():
        if host.holders[0].engaged:
            continue
        if exits.leave(clash.accounts[host.side], Cause.TURNED_BACK):
            clash.reasons.append(f"With no battle, {host.side} went back, not being the holder.")
        else:
            clash.reasons.append(f"No legal {noun} for {host.side} to go back to, so the force stays.")
