"""What a scenario's events do, in words: beforehand, and when they happen."""

from collections.abc import Iterable, Iterator

from tuxwar_pbem.game import news
from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.almanac.script import Arrival, Scripted
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.almanac.weather import chance, conditions_in_words, named
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.phrases import Voice, sentence

_PACTS = {Relation.WAR: "go to war", Relation.PEACE: "are at peace", Relation.ALLIED: "become allies"}


def tell(voice: Voice, event: news.Fortune) -> str:
    board = voice.rules.map
    match event:
        case news.Announced() | news.Informed():
            return event.text
        case news.Arrived():
            moved = f", as {board.label(event.due)} was full or in other hands" if event.due != event.hex else ""
            return f"{_units(event.blocks)} arrived {at(board, event.hex)}{moved}."
        case news.Delayed():
            return (
                f"{_blocks(event.blocks)} could not arrive: {board.label(event.hex)} and every way in beside it are "
                "full or in other hands. Another try is made as each turn ends."
            )
        case news.Recalled():
            return f"{_units(event.blocks)} left the map from {board.label(event.hex)}."
        case news.Paid():
            return f"{abs(event.pp)} pp went {'into' if event.pp > 0 else 'out of'} {_treasury(voice, event)}."
        case news.Saved():
            change = "stayed at" if event.after == event.before else f"went from {event.before} to"
            wasted = f"; {event.wasted} more could not be kept" if event.wasted else ""
            return f"In production, {_treasury(voice, event)} {change} {event.after} pp{wasted}."
        case news.Yielded():
            return f"{board.label(event.hex)} now yields {event.pp} pp a turn."
        case news.Scored():
            sources = {"for cities": event.cities, "in battle": event.battles, "by an event": event.awarded}
            total, parts = sum(sources.values()), [f"{n} {how}" for how, n in sources.items() if n]
            how = f": {listed(parts)}" if parts[1:] else f" {parts[0].partition(' ')[2]}"
            verb = "scored" if total >= 0 else "lost"
            return sentence(f"{voice.who(event.side)} {verb} {counted(abs(total), 'point')}{how}")
        case news.Weathered():
            past = f"Conditions this turn: {conditions_in_words(voice.rules, event.past)}." * bool(named(event.past))
            die = f"The die for the next turn's weather was {event.roll}: {event.weather}." * bool(event.roll)
            return f"{past} {die}".strip()


def _treasury(voice: Voice, event: news.Addressed) -> str:
    command = voice.rules.command(event.seats[0])
    return f"the treasury of {command.name}" if command else f"{voice.whose(event.side)} treasury"


def foretell(voice: Voice, event: Scripted) -> str:
    return sentence(f"{_occasion(voice, event)}: {'; '.join(_effects(voice, event))}")


def _occasion(voice: Voice, event: Scripted) -> str:
    rules = voice.rules
    first, last = (dated(rules, turn) if turn else "" for turn in (event.turn, event.until))
    span = (f" from turn {first}" if first else "") + (f" up to turn {last}" if last else "")
    if event.taken:
        by = f"is taken by {listed(map(voice.who, event.by), 'or')}" if event.by else "changes hands"
        when = f"when {event.taken} first {by}".replace("first is", "is first") + span
    elif event.every:
        when = f"as every {'turn ends' if event.every == 1 else f'{event.every} turns end'},{span}"
    else:
        when = f"once, as a turn ends,{span}" if last else f"as turn {first} ends"
    return f"{when}, {chance(event.chance)}" if event.chance and event.chance < 6 else when


def _effects(voice: Voice, event: Scripted) -> Iterator[str]:
    board, who = voice.rules.map, listed(map(voice.who, event.side)) or "all sides"
    for number, place in enumerate(dict.fromkeys(each.hex for each in event.arrive)):
        blocks = _blocks(each for each in event.arrive if each.hex == place)
        yield f"{'' if number else f'{who} receive '}{blocks} {at(board, place)}"
    if event.leave:
        yield f"{who} give up {listed(event.leave)}"
    if event.treasury:
        yield f"{who} {'gain' if event.treasury > 0 else 'pay'} {abs(event.treasury)} pp"
    if event.points:
        yield f"{who} {'score' if event.points > 0 else 'lose'} {counted(abs(event.points), 'point')}"
    yield from (f"{board.name(city)} yields {pp} pp from then on" for city, pp in event.pp.items())
    yield from (f"{voice.who(one)} and {voice.who(other)} {_PACTS[pact]}" for one, other, pact in event.relations)
    if event.weather:
        yield f"the weather of the next {'turn' if event.lasts == 1 else f'{event.lasts} turns'} is {event.weather}"
    if event.tell:
        yield f"{'all sides' if event.public else who} are told: {' '.join(event.tell.split())}"


def _blocks(arrivals: Iterable[Arrival]) -> str:
    return listed(
        f"{each.name} [{each.type}-{each.cv}]" if each.name else f"{each.type}-{each.cv}" for each in arrivals
    )


def _units(units: Iterable[Unit]) -> str:
    return listed(f"{unit.label} (CV {unit.cv})" for unit in units)
