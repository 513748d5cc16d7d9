"""Sieges in words."""

from collections.abc import Iterable, Iterator, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Siege, SiegeStage
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import Standing, Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.phrases import Voice


def siege_told(voice: Voice, event: Siege) -> str:
    rules, city, by = voice.rules, voice.place(event.hex), listed(map(voice.who, event.by))
    needs = rules.sieges.gives_up_on(rules.map.name(event.hex), event.turns) if rules.sieges and event.die else None
    die = f" (it rolled {event.die}, and gives up on {_or_more(needs)})" if needs else ""
    match event.stage:
        case SiegeStage.HOLDS if event.turns == 1:
            return f"the garrison of {city} shut itself in, and {by} laid siege to it"
        case SiegeStage.HOLDS:
            return f"{city} held out, after {counted(event.turns, 'turn')} of siege{die}"
        case SiegeStage.SURRENDERED:
            return f"the garrison of {city} surrendered to {by}{die}"
        case SiegeStage.STARVED:
            return f"the garrison of {city} was starved out by {by}"
        case SiegeStage.LOST:
            return f"the siege of {city} is over, with nobody left on its walls"
        case SiegeStage.RAISED:
            return f"the siege of {city} was raised"


def prospects(rules: Rules, city: Place, turns: int) -> str:
    """What the next turn holds for a garrison that has stood so many."""
    assert rules.sieges
    name = rules.map.name(city)
    left, needs = rules.sieges.stores_left(name, turns), rules.sieges.gives_up_on(name, turns + 1)
    food = (
        f"has stores for {counted(left, 'more turn')}"
        if left > 0
        else "has no stores, so loses a step a block each turn"
    )
    return f"The garrison {food}" + (f", and gives up next turn on a roll of {_or_more(needs)}." if needs else ".")


def siege_attention(view: View) -> Iterator[str]:
    rules, world = view.rules, view.world
    for city, turns in world.sieges.items():
        name, ours = rules.map.name(city), world.owners[city] in world.friends[view.side]
        here = any(unit.hex == city and unit.type in rules.troops for unit in view.own)
        if ours:
            advice = " It stays behind its walls unless you make it Aggressive, for a sally." if here else ""
            yield f"{name} is besieged{', and yields no pp' * rules.produces}. {prospects(rules, city, turns)}{advice}"
        elif here:
            advice = "Stay to keep up the siege, or order `assault: yes`."
            if any(met.hex == city and met.battle and not met.battle.assault for met in view.encounters):
                advice = f"Troops that fought outside the walls could not storm them in the same turn. {advice}"
            yield f"You are besieging {name}. {prospects(rules, city, turns)} {advice}"


def siege_order(view: View, units: Sequence[Unit], standing: Standing) -> str | None:
    """What a force that stays where it is will do, if that is in a siege."""
    rules, world, city = view.rules, view.world, units[0].hex
    if city not in world.sieges or rules.troops.isdisjoint(unit.type for unit in units):
        return None
    name, bold = rules.map.label(city), standing.stance is Stance.AGGRESSIVE
    if world.shuts_in(view.side, city):
        return f"sally from {name}." if bold else f"stay behind the walls of {name}."
    if world.owners[city] not in world.enemies[view.side]:
        return None
    return f"storm {name}." if (bold if standing.assault is None else standing.assault) else f"besiege {name}."


def walls_told(view: View, city: Place) -> str:
    rules, turns = view.rules, view.world.sieges.get(city)
    assert rules.sieges
    if turns is None:
        return f"It has walls, and stores for {counted(rules.sieges.walls[rules.map.name(city)], 'turn')} of siege."
    sally = " To sally, hold in Aggressive stance." if view.world.shuts_in(view.side, city) else ""
    return f"Besieged for {counted(turns, 'turn')}. {prospects(rules, city, turns)}{sally}"


def sieges_changed(rules: Rules, before: Iterable[Place], after: Iterable[Place]) -> list[str]:
    """What the umpire has done to sieges between turns, which is public. He may have put back what he took away."""
    was, now = set(before), set(after)
    ended = (f"The siege of {rules.map.name(city)} is over." for city in sorted(was - now) if city in rules.map.ground)
    return [*ended, *(f"The siege of {rules.map.name(city)} goes on after all." for city in sorted(now - was))]


def _or_more(roll: int) -> str:
    return "6" if roll == 6 else f"{roll} or more"
