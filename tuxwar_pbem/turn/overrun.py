"""Only troops hold land: what becomes of other units where enemy troops stand, or in a city that is lost."""

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Cause, Withdrew
from tuxwar_pbem.game.routes import closed_cities
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import by_strength
from tuxwar_pbem.turn.field import Field, Lesson, Piece, Presence, any_of
from tuxwar_pbem.turn.withdrawal import Exits


def overrun(field: Field, *, landing: bool = False) -> None:
    """Capture or drive out whatever enemy troops have caught alone. With `landing`, aircraft in flight come down."""
    rules, world = field.rules, field.world
    troop_types, passed = rules.troops, field.passed if rules.edition > 1 else {}
    field.passed = {}
    others = [piece for piece in field.pieces if piece.type not in troop_types and (landing or not piece.aloft)]
    troops = field.presence(troop_types, {piece.hex for piece in others})
    caught: dict[Piece, list[Piece]] = {}
    for piece in others:
        place = piece.hex
        if (piece.side in troops[place] if place in troops else place not in passed) or not piece.cv:
            continue
        if any_of(world.friends[piece.side], troops, place):
            continue
        enemies = world.enemies[piece.side]
        came = [] if piece.arrived or piece.aloft else [each for each in passed.get(place, ()) if each.side in enemies]
        if came or any_of(enemies, troops, place):
            there = [
                p for p in field.pieces if p.hex == place and p.cv and p.type in rules.troops and p.side in enemies
            ]
            caught[piece] = there or came
    if caught:
        if rules.edition > 1:
            _raise_alarm(field, caught)
        _drive_out(field, list(caught))


def _raise_alarm(field: Field, caught: dict[Piece, list[Piece]]) -> None:
    """Units that are overrun tell their side what they saw of the troops that did it."""
    for (side, place), troops in {(piece.side, piece.hex): troops for piece, troops in caught.items()}.items():
        seen = intel.describe(field.rules, place, field.turn, Level.LIMITED, {each.side for each in troops}, troops)
        field.lessons.append(Lesson(side, seen, by_strength(field.rules, troops)))


def clear_lost_cities(field: Field) -> None:
    """Ships and aircraft cannot stay in a city that has passed to a side that is no friend of theirs."""
    rules, owners, strangers = field.rules, field.world.owners, field.world.strangers
    troops = rules.troops
    stranded = [
        piece
        for piece in field.pieces
        if piece.type not in troops
        and owners.get(piece.hex) in strangers[piece.side]
        and piece.hex in rules.map.pp
        and rules.arm[piece.type] != "ground"
        and piece.cv
    ]
    if stranded:
        _drive_out(field, stranded)


def _drive_out(field: Field, pieces: list[Piece]) -> None:
    troops, ships = field.holders()
    exits = Exits(field, troops, ships, pursued=False)
    for piece in pieces:
        refuge = None
        if piece.type in field.rules.aircraft:
            refuge = _nearest_base(field, piece, troops)
        elif piece.type in field.rules.ships:
            refuge = exits.choose([piece])
        if refuge is None:
            field.reduce(piece, 0, Cause.OVERRUN)
        else:
            field.events.append(Withdrew(piece.side, (piece.id,), (piece.hex, refuge), Cause.OVERRUN))
            piece.hex, piece.withdrew = refuge, True


def _nearest_base(field: Field, piece: Piece, troops: Presence) -> Place | None:
    rules, foes = field.rules, field.world.strangers[piece.side]
    closed = closed_cities(rules, field.world, piece.side)
    reach = rules.map.within[piece.hex, rules.movement.rebase * rules.units[piece.type].move]
    bases = [
        place
        for place in reach.keys() & rules.map.bases
        if place != piece.hex
        and not any_of(foes, troops, place)
        # A city that its own troops have just entered is as good as taken.
        and (place not in closed or (piece.side in troops.get(place, ()) and _at_war_with_owner(field, piece, place)))
    ]
    return min(bases, key=lambda place: (reach[place], place), default=None)


def _at_war_with_owner(field: Field, piece: Piece, city: Place) -> bool:
    return field.world.owners[city] in field.world.enemies[piece.side]
