"""As the turn ends: where each general is, what became of those whose blocks were lost, and what is handed over."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.news import Cause, Fled, HandedOver, LeftCommand, Lost, TookGeneral
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.truth.muster import refuge
from tuxwar_pbem.turn.field import Field

_AT_CLOSE_QUARTERS = (Cause.BATTLE, Cause.ATTRITION, Cause.OVERRUN)


def fallen(field: Field) -> tuple[Unit, ...]:
    """The lost blocks that a report must still be able to name, or to tell from a teammate's."""
    return tuple(piece.now() for piece in field.pieces if not piece.cv and (piece.unit.name or piece.unit.command))


def settle_commands(
    field: Field, generals: Mapping[Seat, General], drafts: Mapping[str, Draft], plans: Mapping[str, Plan]
) -> dict[Seat, General]:
    now = dict(generals)
    for side in sorted(field.rules.commands.keys() & drafts.keys()):
        staff = {seat: generals[seat] for seat in field.rules.commands[side]}
        staff |= {seat: _follow(field, each, drafts[side]) for seat, each in staff.items() if not each.resigned}
        _hand_over(field, drafts[side], staff)
        for seat in plans[side].leaving:
            field.events.append(LeftCommand(side, seat, field.rules.chief(side)))
            staff[seat] = replace(staff[seat], resigned=True)
        now |= staff
    return now


def _follow(field: Field, general: General, draft: Draft) -> General:
    """He sets out with the block that he joined, or his old one, or if that was merged away with another."""
    kept = None if general.unit in draft.gone else general.unit
    start = draft.units.get(draft.escorts.get(general.seat) or kept or "")
    start = start or refuge(field.rules, general, draft.units.values())
    if start is None:
        return general
    own = [piece for piece in field.pieces if piece.side == draft.side]
    piece = next(piece for piece in own if piece.id == start.id)
    losses = [e for e in field.events if isinstance(e, Lost) and (e.side, e.unit) == (draft.side, start.id)]
    if piece.cv or not losses:
        return replace(general, unit=piece.id, hex=piece.hex)
    return _flee(field, replace(general, hex=losses[-1].hex), losses[-1], [each.now() for each in own if each.cv])


def _flee(field: Field, general: General, loss: Lost, left: list[Unit]) -> General:
    command, seat, captor = field.rules.commands[loss.side][general.seat], general.seat, _captor(field, loss)
    haven, die = refuge(field.rules, general, left), None
    if captor and haven and command.captured_on:
        die = field.roll(f"general/{segment(loss.hex)}/{seat}/capture")
    taken = bool(captor and command.captured_on and (die is None or die <= command.captured_on))
    now = replace(general, unit=haven.id if haven else None, hex=haven.hex if haven else None)
    if taken:
        now = replace(now, captures=now.captures + 1, name=command.general(now.captures + 1))
    successor = now.name if taken else None
    field.events.append(Fled(loss.side, seat, general.name, loss.unit, loss.hex, now.unit, now.hex, die, successor))
    if captor and taken:
        near = [piece for piece in field.pieces if piece.side == captor]
        taker = min(near, key=lambda piece: (field.rules.map.distance(piece.hex, loss.hex), -piece.cv))
        field.events.append(TookGeneral(captor, taker.unit.seat, general.name, loss.side, loss.hex))
    return now


def _captor(field: Field, loss: Lost) -> str | None:
    """The enemy that was at hand when a block was lost. Nobody is captured by aircraft, or by hunger."""
    if loss.cause not in _AT_CLOSE_QUARTERS:
        return None
    met = [event.parties for event in field.events if isinstance(event, Encounter) and event.hex == loss.hex]
    sides = [party.side for parties in met[::-1] if any(p.side == loss.side for p in parties) for party in parties]
    sides += [piece.side for piece in field.pieces if piece.hex == loss.hex and piece.type in field.rules.troops]
    seen = [lesson for lesson in field.lessons if lesson.side == loss.side and lesson.sighting.hex == loss.hex]
    sides += [piece.side for lesson in seen for piece in lesson.enemy]
    return next((side for side in sides if side in field.world.enemies[loss.side]), None)


def _hand_over(field: Field, draft: Draft, staff: dict[Seat, General]) -> None:
    """What was lost in the turn is not handed over."""
    side, chief = draft.side, field.rules.chief(draft.side)
    gifts: dict[tuple[Seat, Seat], tuple[list[str], list[str]]] = {}
    for piece in field.pieces:
        if piece.side == side and piece.cv and (to := draft.blocks_given.get(piece.id)):
            gifts.setdefault((piece.unit.command, to), ([], []))[0].append(piece.id)
            piece.unit = replace(piece.unit, command=to)
    for city, to in sorted(draft.cities_given.items()):
        giver = next((seat for seat, each in staff.items() if city in each.cities), chief)
        if field.world.owners[city] == side and giver != to:
            gifts.setdefault((giver, to), ([], []))[1].append(city)
            staff[giver] = replace(staff[giver], cities=tuple(each for each in staff[giver].cities if each != city))
            staff[to] = replace(staff[to], cities=tuple(sorted((*staff[to].cities, city))))
    for (giver, to), (units, cities) in gifts.items():
        field.events.append(HandedOver(side, giver, to, tuple(units), tuple(cities)))
