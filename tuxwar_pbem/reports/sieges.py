"""Sieges in words."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Siege, SiegeStage
from tuxwar_pbem.game.rules import Rules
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
            yield f"{name} is besieged, and yields no pp. {prospects(rules, city, turns)}{advice}"
        elif here:
            advice = "Stay to keep up the siege, or order `assault: yes`."
            yield f"You are besieging {name}. {prospects(rules, city, turns)} {advice}"


def _or_more(roll: int) -> str:
    return "6" if roll == 6 else f"{roll} or more"
