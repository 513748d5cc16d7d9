"""The end of phase 4: demolition, and what came of each force's task."""

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import DEMOLISH, GUNS, RECON, Hindrance, Marked, Outcome, Task, Tasked
from tuxwar_pbem.truth.events import Encounter, Strike
from tuxwar_pbem.turn.field import Field, Piece, ids

_FIGHTS = frozenset({Encounter, Strike})
_DONE, _FOUGHT, _NOTHING_THERE = Outcome.DONE, Outcome.FOUGHT, Outcome.NOTHING_THERE


def finish_tasks(field: Field) -> None:
    """Place markers where troops held all turn without a battle, and tell each side how its tasks went."""
    groups: dict[tuple[str, Task, Place, Outcome, tuple[int, ...]], list[Piece]] = {}
    fights = _fights(field)
    for piece in field.pieces:
        if piece.task and piece.target:
            outcome = _outcome(field, piece, fights.get((piece.target, piece.side)))
            groups.setdefault((piece.side, piece.task, piece.target, outcome, piece.dice), []).append(piece)
    blown = set()
    for (side, task, place, outcome, dice), pieces in groups.items():
        hindered, time = {}, None
        for piece in pieces:
            if why := _hindrance(field, piece, outcome):
                hindered[piece.id] = why
            if not time and not piece.joined:
                time = piece.missed
        field.events.append(Tasked(side, ids(pieces), task, place, outcome, hindered, time, dice))
        if task is DEMOLISH and outcome is _DONE:
            blown.add(place)
    if blown:
        field.events += (Marked(place, destroyed=True) for place in sorted(blown))
        field.mark(field.world.markers | blown)


def _fights(field: Field) -> dict[tuple[Place, str], Outcome]:
    """Where each side had something to support."""
    fights: dict[tuple[Place, str], Outcome] = {}
    for event in [event for event in field.events if type(event) in _FIGHTS]:
        if type(event) is Encounter and event.battle:
            for party in event.parties:
                fights[event.hex, party.side] = _FOUGHT
        elif type(event) is Strike:
            fights[event.hex, event.attacker] = Outcome.STRUCK
            fights.setdefault((event.hex, event.defender), _FOUGHT)
    return fights


def _outcome(field: Field, piece: Piece, fight: Outcome | None) -> Outcome:
    if piece.task is RECON:
        return _DONE
    if piece.task is DEMOLISH:
        return Outcome.PREVENTED if _cannot_demolish(field, piece) else _DONE
    if piece.engaged and piece.joined:
        return Outcome.ENGAGED
    if piece.task is GUNS:
        return _FOUGHT if piece.joined else Outcome.LEFT_OUT if piece.hindrance else _NOTHING_THERE
    if fight is None:
        # It may have been kept out of an ally's battle, or of one that waits.
        kept_out = field.rules.edition > 1 and piece.hindrance in (Hindrance.NO_FLYING, Hindrance.OVER_TOO_SOON)
        return Outcome.LEFT_OUT if kept_out or piece.target in field.open else _NOTHING_THERE
    return fight if piece.fought else Outcome.LEFT_OUT


def _hindrance(field: Field, piece: Piece, outcome: Outcome) -> Hindrance | None:
    if piece.task is DEMOLISH:
        return _cannot_demolish(field, piece)
    if piece.joined or outcome in (_DONE, _NOTHING_THERE):
        return None
    # Every fight notes why it left a unit out, so aircraft with no note came after it, and ships had no battle.
    return piece.hindrance or (Hindrance.CAME_LATE if piece.aloft else Hindrance.AIR_ONLY)


def _cannot_demolish(field: Field, piece: Piece) -> Hindrance | None:
    if piece.type not in field.rules.troops:
        return Hindrance.NOT_TROOPS
    if piece.fought:
        return Hindrance.OWN_BATTLE
    if not piece.cv:
        return Hindrance.DESTROYED
    return Hindrance.WITHDREW if piece.withdrew else None
