"""The seasons and the weather, in words."""

from collections.abc import Iterator

from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.almanac.climate import Conditions, Effects
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed


def named(conditions: Conditions) -> str:
    """Such as `winter, snow`."""
    return ", ".join(filter(None, (*conditions.seasons, conditions.weather)))


def chance(roll: int) -> str:
    return "always" if roll == 6 else "on a roll of 1" if roll == 1 else f"on a roll of {roll} or less"


def effects_in_words(rules: Rules, effects: Effects) -> str:
    """Empty if nothing changes."""
    return "; ".join(_effects(rules, effects))


def _effects(rules: Rules, effects: Effects) -> Iterator[str]:
    if effects.move:
        yield f"Move {effects.move:+} on land" + (" across country" if effects.road is not None else "")
    if effects.road:
        yield f"Move {effects.road:+} in road column"
    if effects.sail:
        yield f"Move {effects.sail:+} at sea"
    if not effects.sailing:
        yield "no ship or convoy leaves port"
    if effects.sight:
        yield f"everyone sees {rules.map.steps(abs(effects.sight))} {'farther' if effects.sight > 0 else 'less far'}"
    if effects.attrition:
        yield f"each block of troops with no shelter loses a step{_when(effects.attrition)}"
    if effects.sea_attrition:
        yield f"each ship at sea loses a step{_when(effects.sea_attrition)}"


def _when(roll: int) -> str:
    return "" if roll == 6 else f" {chance(roll)}"


def conditions_in_words(rules: Rules, conditions: Conditions) -> str:
    """Such as `winter, snow. Move -1 on land`; empty if there is only a date."""
    effects = effects_in_words(rules, conditions.effects)
    return f"{named(conditions)}. {effects[0].upper()}{effects[1:]}" if effects else named(conditions)


def forecast(view: View) -> Iterator[str]:
    """The conditions of the turn to be ordered, and a warning of what is known of the one after."""
    rules, now, turn = view.rules, view.world.conditions, max(1, view.turn + 1)
    if now is None:
        return
    if named(now) and (now.weather or effects_in_words(rules, now.effects)):
        yield f"Conditions for turn {turn}: {conditions_in_words(rules, now)}."
    coming = outlook.conditions_of(rules, turn + 1, outlook.fixed_weather(rules, turn + 1))
    changes = coming and (coming.seasons != now.seasons or coming.weather not in (None, now.weather))
    if coming and changes and effects_in_words(rules, coming.effects) and turn != view.post.last_turn:
        yield f"Coming on turn {turn + 1}: {conditions_in_words(rules, coming)}."


def die_in_words(die: tuple[str, ...]) -> str:
    """Such as `fair on 1, 2, 3 or 4; rain on 5 or 6`."""
    rolls = {kind: [roll for roll, face in enumerate(die, 1) if face == kind] for kind in die}
    return "; ".join(f"{kind} on {listed(each, 'or')}" for kind, each in rolls.items())


def for_briefing(conditions: Conditions | None) -> Iterator[tuple[str, str]]:
    """Headings and their text. What the weather does on a table is for the club's own rules."""
    if conditions and conditions.date:
        yield "Date", conditions.date
    if conditions and named(conditions):
        yield "Conditions", named(conditions)
