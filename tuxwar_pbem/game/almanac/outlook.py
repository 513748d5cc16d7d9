"""What the public rules say of any turn: its date, its seasons, and the weather that it may have."""

from tuxwar_pbem.game.almanac.calendar import MONTHS
from tuxwar_pbem.game.almanac.climate import Conditions, together
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import with_date
from tuxwar_pbem.game.world import World


def date_of(rules: Rules, turn: int) -> str | None:
    return rules.calendar.in_words(turn) if rules.calendar else None


def dated(rules: Rules, turn: int) -> str:
    """A turn's number, with its date if it has one: `3 (16 June 1815, morning)`."""
    return with_date(turn, date_of(rules, turn))


def seasons_of(rules: Rules, turn: int) -> tuple[str, ...]:
    """That of the calendar's part comes before that of its month."""
    if rules.calendar is None:
        return ()
    date = rules.calendar.date(turn)
    month = MONTHS[date.month - 1] if date.month else None
    by_month = (name for name, season in rules.seasons.items() if month in season.months)
    return (*(name for name in rules.seasons if name == date.part), *by_month)


def weather_die(rules: Rules, turn: int) -> tuple[str, ...]:
    """The weather for each roll; empty if none is rolled."""
    own = (rules.seasons[name].die for name in seasons_of(rules, turn))
    return next(filter(None, own), rules.weather.die) if rules.weather else ()


def fixed_weather(rules: Rules, turn: int) -> str | None:
    """Of two spells, the shorter holds."""
    spells = [each for each in rules.weather.fixed if each.first <= turn <= each.last] if rules.weather else []
    return min(spells, key=lambda spell: spell.last - spell.first).kind if spells else None


def likeliest_weather(rules: Rules, turn: int) -> str | None:
    die = weather_die(rules, turn)
    return fixed_weather(rules, turn) or max(die, key=die.count, default=None)


def conditions_of(rules: Rules, turn: int, weather: str | None) -> Conditions | None:
    if not (rules.calendar or rules.weather):
        return None
    seasons = seasons_of(rules, turn)
    kinds = [rules.weather.kinds[weather]] if rules.weather and weather else []
    effects = together([*(rules.seasons[name] for name in seasons), *kinds])
    return Conditions(date_of(rules, turn), seasons, weather, effects)


def shelters(rules: Rules, world: World, side: str) -> frozenset[Place]:
    """The cities and towns that keep a side's troops from the weather: all but those of sides that are not allies."""
    strangers = world.strangers[side]
    return frozenset(city.hex for city in rules.map.cities.values() if world.owners.get(city.hex) not in strangers)


def exposure(rules: Rules, world: World, code: str, place: Place, sheltered: frozenset[Place]) -> int:
    """The highest roll that costs a block a step for ending the turn in a place."""
    if code in rules.ships:
        return world.effects.sea_attrition if place in rules.map.sea else 0
    return world.effects.attrition if code in rules.troops and place not in sheltered else 0
