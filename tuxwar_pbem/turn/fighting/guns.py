"""Troops next door that march to the guns."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import GUNS, Cause, Hindrance, Withdrew
from tuxwar_pbem.game.staff.guns import first_round, in_earshot
from tuxwar_pbem.turn.field import Field, Piece, any_of, ids
from tuxwar_pbem.turn.fighting.coalitions import camp_for
from tuxwar_pbem.turn.fire import ranked
from tuxwar_pbem.turn.hosts import Clash, Host
from tuxwar_pbem.turn.impulses import LAST_IMPULSE


def sound_the_guns(field: Field, battles: Sequence[Clash]) -> None:
    """Find who sets out for each battle, and roll for the round in which they get there."""
    listening = [p for p in field.pieces if p.task is GUNS and p.target and p.cv and not p.dice and not p.engaged]
    if not listening or not battles:
        return
    troops, columns = field.presence(field.rules.troops), dict[tuple[int, str, Place], list[Piece]]()
    for piece in listening:
        if (number := _heard(field, piece, battles)) is None:
            continue
        piece.target = battles[number].hex
        if piece.withdrew:
            piece.hindrance = Hindrance.WITHDREW
        elif piece.fought or any_of(field.world.strangers[piece.side], troops, piece.hex):
            piece.hindrance = Hindrance.PINNED
        else:
            columns.setdefault((number, piece.side, piece.hex), []).append(piece)
    for (number, _, _), pieces in sorted(columns.items()):
        _set_out(field, battles[number], pieces)


def _heard(field: Field, piece: Piece, battles: Sequence[Clash]) -> int | None:
    """Troops that were sent to any battle make for their own side's, then the nearest."""
    start, board = piece.unit.hex, field.rules.map
    wanted = (
        in_earshot(field.rules, [piece.type], start, field.world.effects) if piece.target == start else [piece.target]
    )
    heard = [
        (piece.side not in clash.sides, board.cost(start, clash.hex), clash.hex, number)
        for number, clash in enumerate(battles)
        if clash.hex in wanted and clash.grant and not clash.grant.at_sea and camp_for(field, clash, piece.side)
    ]
    return min(heard)[-1] if heard else None


def _set_out(field: Field, clash: Clash, pieces: list[Piece]) -> None:
    combat, side, start = field.rules.combat, pieces[0].side, pieces[0].hex
    assert combat.guns
    assert clash.grant
    dice: list[int] = []
    for number in range(first_round(field.rules, start, clash.hex), combat.times[clash.grant.time].rounds + 1):
        dice.append(field.roll(f"battle/{segment(clash.hex)}/{side} from {segment(start)}/guns/{len(dice) + 1}"))
        if dice[-1] >= combat.guns.arrives_on:
            clash.called |= dict.fromkeys(pieces, number)
            break
    due = f"due in round {clash.called[pieces[0]]}" if pieces[0] in clash.called else "too late for the last round"
    thrown = f" (dice {', '.join(map(str, dice))}; {combat.guns.arrives_on} or more arrives)" if dice else ""
    clash.reasons.append(f"March to the guns by {side} {', '.join(ids(pieces))} from {start}: {due}{thrown}.")
    for piece in pieces:
        piece.dice, piece.hindrance = tuple(dice), Hindrance.CAME_LATE


def come_in(host: Host, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        piece.came_from = piece.way_back = piece.hex
        piece.force = piece.force or piece.id  # It keeps a way back of its own, even with no order this turn.
        piece.hex, piece.arrived, piece.spent = host.hex, LAST_IMPULSE, LAST_IMPULSE
        host.take_in(piece)


def make_room(field: Field, clash: Clash, host: Host) -> list[Withdrew]:
    """After the battle, those for whom there is no room go back to where they stood, the weakest first."""
    rules, leaving = field.rules, dict[tuple[str, Place], list[Piece]]()
    there = [piece for piece in field.pieces if piece.hex == host.hex and piece.cv and piece.type in rules.troops]
    for piece in ranked(rules, (piece for piece in host.holders if piece in clash.called))[::-1]:
        if piece.way_back and sum(each.side == piece.side for each in there) > rules.stacking.ground:
            there.remove(piece)
            piece.hex, piece.withdrew = piece.way_back, True
            leaving.setdefault((piece.side, piece.hex), []).append(piece)
    return [Withdrew(side, ids(pieces), (host.hex, back), Cause.NO_ROOM) for (side, back), pieces in leaving.items()]
