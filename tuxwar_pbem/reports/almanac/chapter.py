"""What the rulebook says of the calendar, the weather, points and the events that everyone knows of."""

from collections.abc import Iterator

from msgspec import Struct

from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.almanac.calendar import Calendar, Span
from tuxwar_pbem.game.almanac.climate import Effects
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.almanac.fortunes import foretell
from tuxwar_pbem.reports.almanac.weather import die_in_words, effects_in_words
from tuxwar_pbem.reports.phrases import Voice, sentence


class Chapter(Struct, frozen=True):
    title: str
    """Empty if the scenario has none of this."""
    calendar: str
    seasons: list[tuple[str, str, str]]
    """Each one's name, its time and what it does."""
    kinds: list[tuple[str, str]]
    weather: list[str]
    notes: list[str]
    """How the effects that this scenario uses work."""
    events: list[str]
    exposure: bool
    """Whether any season or weather costs steps."""


def chapter_of(rules: Rules) -> Chapter:
    kinds = rules.weather.kinds if rules.weather else {}
    subjects = {"dates": rules.calendar, "seasons": rules.seasons, "weather": kinds, "events": rules.events}
    used = [*rules.seasons.values(), *kinds.values()]
    return Chapter(
        title=listed(word for word, there in subjects.items() if there).capitalize(),
        calendar=calendar_in_words(rules.calendar) if rules.calendar else "",
        seasons=[(name, listed(season.months), _does(rules, season)) for name, season in rules.seasons.items()],
        kinds=[(name, _does(rules, effects)) for name, effects in kinds.items()],
        weather=list(_weather(rules)),
        notes=list(_notes(rules, used)),
        events=[foretell(Voice(rules), event) for event in rules.events],
        exposure=any(each.attrition or each.sea_attrition for each in used),
    )


def calendar_in_words(calendar: Calendar) -> str:
    if calendar.parts and calendar.step == 1:
        pace = f"Each {calendar.span} has {counted(len(calendar.parts), 'turn')}: {listed(calendar.parts)}."
    elif calendar.span is Span.DAY and not calendar.parts and calendar.step % 7 == 0:
        pace = f"A turn is {counted(calendar.step // 7, 'week')}."
    else:
        pace = f"A turn is {counted(calendar.step, 'season' if calendar.parts else calendar.span)}."
    return f"Turn 1 is {calendar.in_words(1)}. {pace}"


def scoring(rules: Rules) -> Iterator[str]:
    points = rules.points
    if points is None:
        return
    if points.each_turn:
        yield f"As each turn ends, a city's owner scores for good: {_worth(points.each_turn)}."
    if points.holding:
        yield f"These count for their owner only while they are held: {_worth(points.holding)}."
    if points.battle:
        size = f" against an enemy of CV {points.least_cv} or more" if points.least_cv else ""
        yield f"Holding the field after a battle{size} scores {points.battle}."
    if points.block:
        yield f"Each enemy block destroyed in a battle scores {points.block}, whoever wins."
    if (points.battle or points.block) and len(rules.sides) > 2:
        yield "Where allies fight together, the side that leads them scores."
    told = ": everyone learns that a side has scored in battle, but not where or against whom"
    yield f"The score is public, in the gazette{told if points.battle or points.block else ''}."


def _worth(cities: dict[str, int]) -> str:
    return listed(f"{city} {points}" for city, points in cities.items())


def _does(rules: Rules, effects: Effects) -> str:
    return sentence(effects_in_words(rules, effects) or "no effect")


def _weather(rules: Rules) -> Iterator[str]:
    if rules.weather is None:
        return
    if rules.weather.die:
        yield f"The weather die gives {die_in_words(rules.weather.die)}."
    yield from (f"In {name} it gives {die_in_words(s.die)}." for name, s in rules.seasons.items() if s.die)
    if first := outlook.likeliest_weather(rules, 1):
        yield f"The weather of turn 1 is not rolled: {first}."
    for spell in rules.weather.fixed:
        start, end = outlook.dated(rules, spell.first), outlook.dated(rules, spell.last)
        yield f"Fixed for {f'turn {start}' if start == end else f'turns {start} to {end}'}: {spell.kind}."


def _notes(rules: Rules, used: list[Effects]) -> Iterator[str]:
    if rules.seasons and rules.weather:
        yield "The changes of a season and of the weather add up. Of two risks of losing a step, only the worse is run."
    if any(each.move or each.road or each.sail for each in used):
        yield (
            "No Move falls below 1. A standing route goes on at each turn's pace, "
            "so a date of arrival holds only while the weather does."
        )
    if not all(each.sailing for each in used):
        yield "While there is no sailing, ships at sea may only make for a port. Other routes by sea wait."
    if any(each.sight for each in used):
        yield f"A change of sight holds for every kind of looking. A force always sees its own {rules.map.noun}."
    if any(each.attrition for each in used):
        yield (
            "Troops have shelter in a city or town, unless it belongs to a side that is not an ally. "
            f"A city taken in that turn gives shelter{', but its besiegers have none until then' * bool(rules.sieges)}."
        )
    if any(each.attrition or each.sea_attrition for each in used):
        yield "The dice for losses are rolled after control and before supply: one for each block, the strongest first."
