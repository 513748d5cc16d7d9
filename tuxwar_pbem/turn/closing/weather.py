"""Losses to the weather, and the weather of the next turn."""

from msgspec.structs import replace

from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.news import Cause, Weathered
from tuxwar_pbem.game.units import by_hex, by_strength
from tuxwar_pbem.turn.control import lose_ungarrisoned
from tuxwar_pbem.turn.field import Field
from tuxwar_pbem.turn.overrun import overrun


def expose(field: Field) -> None:
    """A die for each block with no shelter; in each stack, the strongest rolls first. An open battle's are spared."""
    rules, world = field.rules, field.world
    if not (world.effects.attrition or world.effects.sea_attrition):
        return
    exposed = []
    for side in field.sides:
        shelters = outlook.shelters(rules, world, side)
        own = (piece for piece in field.pieces if piece.side == side and piece.cv and not piece.engaged)
        stacks = by_hex(piece for piece in own if outlook.exposure(rules, world, piece.type, piece.hex, shelters))
        for place, stack in sorted(stacks.items()):
            exposed += stack
            for number, piece in enumerate(by_strength(rules, stack), 1):
                die = field.roll(f"exposure/{segment(place)}/{side}/{number}")
                if die <= outlook.exposure(rules, world, piece.type, place, shelters):
                    field.lose_step(piece, Cause.WEATHER)
    if not all(piece.cv for piece in exposed):
        overrun(field, landing=True)
        lose_ungarrisoned(field)


def turn_the_page(field: Field, ordained: str | None) -> None:
    """Settle the next turn's conditions, so that its orders are written knowing them.

    Weather that an event has `ordained` comes before that of the date, and that before the die.
    """
    rules, past, coming = field.rules, field.world.conditions, field.turn + 1
    if not (past or rules.calendar or rules.weather):
        return
    weather, roll = ordained or outlook.fixed_weather(rules, coming), None
    if field.turn == 0:
        weather = outlook.likeliest_weather(rules, coming)
    elif not (weather or field.world.ending) and (die := outlook.weather_die(rules, coming)):
        roll = field.roll("weather")
        weather = die[roll - 1]
    if not field.world.ending:
        field.world = replace(field.world, conditions=outlook.conditions_of(rules, coming, weather))
    if past and field.turn and (past.seasons or past.weather or roll):
        field.events.append(Weathered(past, roll, weather if roll else None))
