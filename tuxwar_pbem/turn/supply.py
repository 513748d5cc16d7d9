"""Phase 6: units with no line to a city lose a step."""

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.supply import Line, trace
from tuxwar_pbem.turn.control import lose_ungarrisoned
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.hunger import go_hungry
from tuxwar_pbem.turn.overrun import overrun
from tuxwar_pbem.turn.sieges.progress import lift_idle

Lines = dict[str, dict[Place, Line]]


def supply(field: Field) -> Lines:
    """Take the losses, all at once, and return the lines that each side's report will give."""
    rules, ships, lines = field.rules, field.rules.ships, trace_all(field)
    cut_off: dict[tuple[str, Place], list[Piece]] = {}
    for piece in field.pieces:
        if piece.cv and not piece.engaged and piece.type not in ships and not lines[piece.side][piece.hex].cities:
            cut_off.setdefault((piece.side, piece.hex), []).append(piece)
    for (side, place), stack in cut_off.items():
        # A garrison has gone hungry already, in its siege. Independents live off their own land.
        if not field.world.shuts_in(side, place) and side not in rules.independents:
            go_hungry(field, stack)
    if all(piece.cv for stack in cut_off.values() for piece in stack):
        return lines
    # A unit that starved may have guarded others, been a garrison, or stood across another side's line.
    overrun(field, landing=True)
    lift_idle(field)
    lose_ungarrisoned(field)
    return trace_all(field)


def trace_all(field: Field) -> Lines:
    rules, world = field.rules, field.world
    starts: dict[str, set[Place]] = {}
    troops: dict[str, list[Place]] = {}
    ships: dict[str, list[Place]] = {}
    for side in field.sides:
        starts[side], troops[side], ships[side] = set(), [], []
    for city in rules.map.pp:
        if owner := world.owners[city]:
            starts[owner].add(city)
    ship_types, troop_types, land = rules.ships, rules.troops, rules.map.land
    for piece in field.pieces:
        if piece.cv:
            if piece.type in troop_types:
                troops[piece.side].append(piece.hex)
            elif piece.type in ship_types:
                ships[piece.side].append(piece.hex)
            if piece.hex in land:
                starts[piece.side].add(piece.hex)
    lines = {}
    for side, places in starts.items():
        enemy_troops, enemy_ships = [], []
        for enemy in world.enemies[side]:
            enemy_troops += troops[enemy]
            enemy_ships += ships[enemy]
        lines[side] = trace(rules, world, side, sorted(places), enemy_troops, enemy_ships)
    return lines
