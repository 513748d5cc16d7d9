"""Warnings about orders that are legal but probably not meant. They rest on the View alone."""

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.blunders import (
    choices,
    events,
    guns,
    holdings,
    obstacles,
    support,
    teammates,
    timing,
    walls,
    weather,
)
from tuxwar_pbem.orders.blunders.forecast import Forecast
from tuxwar_pbem.orders.check import Checked, Verdict

_AT_SETUP = (holdings.undeployed,)
_IN_PLAY = (
    holdings.garrisons,
    holdings.supply,
    weather.exposed,
    weather.slowed,
    walls.walls,
    events.foretold,
    obstacles.opening_battle,
    obstacles.in_the_way,
    choices.idle,
    choices.outweighed,
    choices.blind,
    support.wasted,
    guns.unheard,
    guns.into_open_battles,
    timing.aircraft_alone,
    timing.piecemeal,
    teammates.crowding,
    holdings.unspent,
)


def blunders(checked: Checked) -> tuple[list[list[str]], list[str]]:
    """The warnings for each order as written, and those for the sheet as a whole."""
    each = [[*verdict.warnings, *_blanks(verdict)] for verdict in checked.verdicts]
    whole = [
        f"Line {line} looks like an order, but starts with #, so it is only a comment."
        for line in checked.sheet.commented
    ]
    outlook = Forecast(checked)
    for find in _AT_SETUP if checked.view.turn < 0 else _IN_PLAY:
        for unit, warning in find(outlook):
            (each[outlook.position[unit]] if unit in outlook.position else whole).append(warning)
    for verdict, warnings in zip(checked.verdicts, each, strict=True):
        warnings[:] = map(keys.make_out(verdict.written.fields).respell, warnings) if warnings else ()
    return each, whole


def _blanks(verdict: Verdict) -> list[str]:
    fields = verdict.written.fields if verdict.order and isinstance(verdict.written.fields, dict) else {}
    return [f"{quoted(key)} has nothing after it, so it was left out." for key, value in fields.items() if value == ""]
