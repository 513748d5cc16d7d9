"""The end of phase 4: demolition, and what came of each force's task."""

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.news import Marked, Outcome, Task, Tasked
from tuxwar_pbem.truth.events import Encounter, Strike
from tuxwar_pbem.turn.field import Field, Piece, ids


def finish_tasks(field: Field) -> None:
    """Place markers where troops held all turn without a battle, and tell each side how its tasks went."""
    groups: dict[tuple[str, Task, Hex, Outcome], list[Piece]] = {}
    fights = _fights(field)
    for piece in field.pieces:
        if piece.task and piece.target:
            outcome = _outcome(field, piece, fights.get((piece.target, piece.side)))
            groups.setdefault((piece.side, piece.task, piece.target, outcome), []).append(piece)
    blown = set()
    for (side, task, place, outcome), pieces in groups.items():
        field.events.append(Tasked(side, ids(pieces), task, place, outcome))
        if task is Task.DEMOLISH and outcome is Outcome.DONE:
            blown.add(place)
    field.events += (Marked(place, destroyed=True) for place in sorted(blown))
    field.mark(field.world.markers | blown)


def _fights(field: Field) -> dict[tuple[Hex, str], Outcome]:
    """Where each side had something to support."""
    fights: dict[tuple[Hex, str], Outcome] = {}
    for event in field.events:
        if isinstance(event, Encounter) and event.battle:
            fights |= {(event.hex, party.side): Outcome.FOUGHT for party in event.parties}
        elif isinstance(event, Strike):
            fights[event.hex, event.attacker] = Outcome.STRUCK
            fights.setdefault((event.hex, event.defender), Outcome.FOUGHT)
    return fights


def _outcome(field: Field, piece: Piece, fight: Outcome | None) -> Outcome:
    if piece.task is Task.RECON:
        return Outcome.DONE
    if piece.task is Task.DEMOLISH:
        able = piece.cv and piece.type in field.rules.troops and not piece.fought and not piece.withdrew
        return Outcome.DONE if able else Outcome.PREVENTED
    if fight is None:
        return Outcome.NOTHING_THERE
    return fight if piece.fought else Outcome.LEFT_OUT
