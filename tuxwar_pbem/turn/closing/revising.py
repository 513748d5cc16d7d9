"""Carrying the weather, the savings and what events have done over to a revised scenario."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import where_it_belongs
from tuxwar_pbem.truth.state import State


def carried_over(old: Rules, new: Rules, state: State, start: State, keys: Mapping[Place, Place]) -> State:
    """`start` is the new scenario's opening, and `keys` has the places that it renames.

    Weather that the players have been told stands, unless its kind is gone or the revision fixes another.
    """
    turn, now = max(1, state.turn + 1), state.world.conditions
    weather, fixed = now.weather if now else None, outlook.fixed_weather(new, turn)
    if weather not in (new.weather.kinds if new.weather else ()) or fixed not in (
        None,
        outlook.fixed_weather(old, turn),
    ):
        weather = outlook.likeliest_weather(new, turn)
    stems = {segment(was): segment(place) for was, place in keys.items()}
    happened = {}
    for key, when in state.happened.items():
        stem, _, rest = key.partition("/")
        happened[f"{stems.get(stem, stem)}/{rest}"] = when
    waiting = {
        side: tuple(
            each
            for each in blocks
            if each.type in new.units
            and each.cv in new.units[each.type].steps
            and where_it_belongs(new, each.type, each.hex) is None
        )
        for side, blocks in state.waiting.items()
    }
    return replace(
        state,
        world=replace(state.world, conditions=outlook.conditions_of(new, turn, weather)),
        treasury=state.treasury | {side: own for side, own in start.treasury.items() if side not in old.sides},
        happened=happened,
        waiting=waiting,
    )
