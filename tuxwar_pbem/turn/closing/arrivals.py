"""Blocks that an event brings on to the map, or takes off it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.script import Arrival
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Arrived, Delayed, Recalled
from tuxwar_pbem.game.units import Unit, free_id, id_order, where_it_belongs
from tuxwar_pbem.truth.savings import serving
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.field import Field, Piece


def bring_on(field: Field, before: State, side: str, arrivals: Iterable[Arrival]) -> tuple[Arrival, ...]:
    """Each block comes where it is due, or else next door. Returns those that must wait for another turn."""
    came: dict[tuple[str, Place, Place], list[Unit]] = {}
    waiting: dict[tuple[str, Place], list[Arrival]] = {}
    for arrival in arrivals:
        seat = serving(field.rules, before, side, arrival.command)
        place = next((place for place in _sites(field, side, arrival) if _has_room(field, side, arrival, place)), None)
        if place is None:
            waiting.setdefault((seat, arrival.hex), []).append(arrival)
            continue
        # The id of a block lost this turn is not used again in the report that tells of its loss.
        unit_id = free_id(arrival.type, {piece.id for piece in field.pieces if piece.side == side})
        unit = Unit(
            side,
            unit_id,
            arrival.type,
            arrival.cv,
            place,
            name=arrival.name,
            command=seat if side in field.rules.commands else "",
        )
        field.pieces.append(Piece.of(unit))
        came.setdefault((seat, place, arrival.hex), []).append(unit)
    field.pieces.sort(key=lambda piece: (piece.side, id_order(piece)))
    field.events += (Arrived(side, (seat,), tuple(units), place, due) for (seat, place, due), units in came.items())
    field.events += (Delayed(side, (seat,), tuple(late), place) for (seat, place), late in waiting.items())
    return tuple(arrival for late in waiting.values() for arrival in late)


def take_off(field: Field, side: str, units: Iterable[str]) -> None:
    """A block that is no longer on the map is passed over."""
    leaving = [piece for piece in field.pieces if piece.side == side and piece.cv and piece.id in units]
    stacks: dict[tuple[str, Place], list[Unit]] = {}
    for piece in leaving:
        stacks.setdefault((piece.unit.seat, piece.hex), []).append(replace(piece.now(), name=piece.unit.name))
        piece.cv = 0
    field.events += (Recalled(side, (seat,), tuple(stack), place) for (seat, place), stack in stacks.items())


def _sites(field: Field, side: str, arrival: Arrival) -> list[Place]:
    """Where it is due; then the neighbours that its type can be in, those nearest another city of its side first."""
    rules, board = field.rules, field.rules.map
    homes = field.world.cities_of[board, frozenset([side])] - {arrival.hex}
    beside = [place for place in board.beside[arrival.hex] if where_it_belongs(rules, arrival.type, place) is None]
    beside.sort(key=lambda place: (min((board.distance(place, city) for city in homes), default=0), place))
    return [arrival.hex, *beside]


def _has_room(field: Field, side: str, arrival: Arrival, place: Place) -> bool:
    rules, strangers = field.rules, field.world.strangers[side]
    there = [piece for piece in field.pieces if piece.hex == place and piece.cv]
    if field.world.owners.get(place) in strangers or any(piece.side in strangers for piece in there):
        return False
    arm = rules.arm[arrival.type]
    stack = sum(piece.side == side and piece.type in rules.fighting and rules.arm[piece.type] is arm for piece in there)
    return arrival.type not in rules.fighting or stack < rules.stacking.of(arm)
