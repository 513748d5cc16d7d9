"""Reading a scenario's calendar, last turn, seasons, weather and treasury."""

from collections.abc import Collection
from functools import partial
from typing import Any

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.calendar import MONTHS, SEASONS, Calendar, Span
from tuxwar_pbem.game.almanac.climate import Effects, Season, Spell, Weather
from tuxwar_pbem.game.almanac.stakes import Treasury
from tuxwar_pbem.game.references import LastTurn, Name, WeatherWord
from tuxwar_pbem.game.words import fold, listed, quoted, suggest
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.scenario_parts.dates import month_lookup, read_calendar, turns_named
from tuxwar_pbem.reading.scenario_parts.layers import Layers
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong

ALMANAC_KEYS = ("calendar", "last_turn", "weather", "seasons", "treasury", "events")
"""The rules that are written otherwise than they are kept."""


def read_almanac(reader: Reader, layers: Layers) -> dict[str, Any]:
    """Values for `Rules`. It also teaches the reader the dates and kinds of weather that events may name."""
    nodes = {key: layers[key][0] for key in ALMANAC_KEYS if key in layers and layers[key][0].value != ""}
    calendar = read_calendar(reader, nodes["calendar"]) if "calendar" in nodes else None
    broken = calendar is None and "calendar" in nodes

    def turns(text: str) -> range:
        """A faulty calendar has one fault, and not another for every date."""
        return range(1, 2) if broken else turns_named(calendar, text)

    reader.numbers |= {"first turn": lambda text: turns(text)[0], "last turn": lambda text: turns(text)[-1]}
    reader.names |= {"month": month_lookup, "weather": partial(_kind, ())}
    values: dict[str, Any] = {"calendar": calendar}
    if "last_turn" in nodes:
        values["last_turn"] = reader.read(nodes["last_turn"], LastTurn, "last_turn")
    if "weather" in nodes:
        values["weather"] = _weather(reader, nodes["weather"])
    if "seasons" in nodes and not broken:
        values["seasons"] = _seasons(reader, nodes["seasons"], calendar)
    if (node := nodes.get("treasury")) and isinstance(node.value, str):
        values["treasury"] = Treasury() if reader.read(node, bool, "treasury") is True else None
    elif node:
        values["treasury"] = reader.read(node, Treasury, "treasury")
    return {key: value for key, value in values.items() if value is not FAILED}


def _kind(kinds: Collection[str], text: str) -> str:
    found = next((kind for kind in kinds if fold(kind) == fold(text)), None)
    if found is None:
        raise Wrong(
            f"{quoted(text)} is not a kind of weather.",
            f"{suggest(text, kinds)} Or add it" * bool(kinds)
            + "Add it" * (not kinds)
            + " to `kinds`, under `weather`.",
        )
    return found


def _weather(reader: Reader, node: Node) -> Any:
    parts = reader.keyed(node, ("kinds", "die", "fixed"), "`weather`")
    if "kinds" not in parts:
        return reader.fail(node, "`weather` has no `kinds`.", "Add some, as in `kinds: {fair: {}, rain: {move: -1}}`.")
    kinds = reader.read(parts["kinds"], dict[Name, Effects], "kinds")
    reader.names["weather"] = partial(_kind, kinds)
    die = reader.read(parts["die"], tuple[WeatherWord, ...], "die") if "die" in parts else ()
    if die is FAILED:
        return FAILED
    _need_six(reader, parts.get("die", node), die)
    fixed = []
    for when, child in reader.entries(parts["fixed"], "`fixed`").items() if "fixed" in parts else ():
        start, _, end = when.partition(" to ")
        try:
            first, last = (
                reader.numbers["first turn"](start.strip()),
                reader.numbers["last turn"]((end or start).strip()),
            )
        except Wrong as wrong:
            reader.fail(child, *wrong.args)
            continue
        if last < first:
            reader.fail(child, f"{quoted(when)} ends before it starts.", "Put the earlier date first.")
        fixed.append(Spell(first, last, reader.read(child, WeatherWord, when)))
    return Weather(kinds, die, tuple(fixed))


def _need_six(reader: Reader, node: Node, die: tuple[str, ...]) -> None:
    if len(die) not in (0, 6):
        reader.fail(node, f"This `die` has {len(die)} faces.", "List six kinds of weather: for a roll of 1, up to 6.")


def _seasons(reader: Reader, node: Node, calendar: Calendar | None) -> Any:
    if calendar is None:
        return reader.fail(node, "Seasons need a calendar.", "Add one, as in `calendar: {starts: Spring 218 BC}`.")
    parts, seasons = {fold(part): part for part in calendar.parts}, dict[str, Season]()
    for name, season in reader.read(node, dict[Name, Season], "seasons").items():
        source = reader.source(season, node)
        _need_six(reader, source, season.die)
        months = season.months or tuple(MONTHS[month - 1] for month in SEASONS.get(fold(name), ()))
        if fold(name) in parts and not season.months:
            seasons[parts[fold(name)]] = season
        elif calendar.span is Span.YEAR:
            remedy = f"Call it {listed(calendar.parts, 'or')}, with no `months`." if parts else "Use `turn: season`."
            reader.fail(source, f"No turn falls in {quoted(name)}, as this calendar has no months.", remedy)
        elif not months:
            reader.fail(source, f"Nothing says when {quoted(name)} is.", "Add `months`, as in [June, July].")
        elif shared := [month for month in months if any(month in other.months for other in seasons.values())]:
            reader.fail(source, f"Another season has {listed(shared)} too.", "Give each season `months` of its own.")
        else:
            seasons[name] = replace(season, months=months)
    return seasons
