"""Reading a calendar, and the dates that stand for turns elsewhere in a scenario."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tuxwar_pbem.game.almanac.calendar import (
    MONTHS,
    MOST_TURNS,
    SEASONS,
    Calendar,
    Date,
    Span,
    civil_date,
    day_number,
)
from tuxwar_pbem.game.references import Name
from tuxwar_pbem.game.words import fold, listed, quoted, suggest, whole_number
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong

MOST_PARTS = 24
_LONGEST = 200
_LENGTHS = {"day": (Span.DAY, 1), "week": (Span.DAY, 7), "fortnight": (Span.DAY, 14), "month": (Span.MONTH, 1)}
_LENGTHS |= {"season": (Span.YEAR, 1), "year": (Span.YEAR, 1)}
_MONTH_WORDS = {word.lower(): n for n, name in enumerate(MONTHS, 1) for word in (name, name[:3], name[:4])}
_EXAMPLES = "Write it as 16 June 1815, June 1940, Spring 218 BC or 1066."


class _Written(Struct):
    starts: str
    turn: str = ""
    parts: tuple[Name, ...] = ()


def read_calendar(reader: Reader, node: Node) -> Calendar | None:
    """`calendar: DATE` is short for `calendar: {starts: DATE}`."""
    written = _Written(node.value) if isinstance(node.value, str) else reader.read(node, _Written, "calendar")
    try:
        return None if written is FAILED else _calendar(written)
    except Wrong as wrong:
        reader.fail(node, *wrong.args)
        return None


def _calendar(written: _Written) -> Calendar:
    parts, length = written.parts, re.fullmatch(r"(?:([1-9][0-9]{0,2})|an?|one)? *([a-z]+?)s?", written.turn.lower())
    if len(parts) > MOST_PARTS or len(set(map(fold, parts))) < len(parts):
        raise Wrong("These `parts` will not do.", f"Give at most {MOST_PARTS}, each with a name of its own.")
    if written.turn and (length is None or length[2] not in _LENGTHS):
        raise Wrong(f"`turn` cannot be {quoted(written.turn)}.", "Use day, week, month, season or year, or as 2 weeks.")
    start = _date(written.starts, parts or tuple(SEASONS), None)
    unit = length[2] if length else "day" if start.day else "month" if start.month else "year"
    count = int(length[1] or 1) if length else 1
    span, step = _LENGTHS[unit]
    if parts and unit != "season" and step * count > 1:
        raise Wrong("With `parts`, each part is one turn.", "Leave out `turn`, or make it day, month or year.")
    if not parts and (unit == "season" or (start.part and not length)):
        parts = tuple(SEASONS)
    given = {Span.DAY: start.day, Span.MONTH: start.month, Span.YEAR: not (parts and start.month)}[span]
    if not given or (start.part and not parts):
        example = {"month": "June 1940", "season": "Spring 218 BC", "year": "1066"}.get(unit, "16 June 1815")
        raise Wrong(f"{quoted(written.starts)} is not the start of a {unit}.", f"Write `starts` as {example}.")
    return Calendar(span, start, step * count, parts)


def turns_named(calendar: Calendar | None, text: str) -> range:
    """The turn that a number names, or all those that a date takes in. A date with no year is in the first."""
    number = whole_number(re.sub(r"(?i)^turn +", "", text))
    if number is not None:
        turns = range(number, number + 1)
    elif calendar is None:
        raise Wrong(f"{quoted(text)} is not a turn.", "Give its number, or add a `calendar` to give dates.")
    else:
        date = _date(text, calendar.parts, calendar.start.year)
        if date.month and calendar.span is Span.YEAR and calendar.parts:
            raise Wrong(f"This calendar has no months, so {quoted(text)} is no turn.", _like(calendar))
        if date.part and not {Span.DAY: date.day, Span.MONTH: date.month, Span.YEAR: True}[calendar.span]:
            raise Wrong(f"{quoted(text)} does not say which {calendar.span}.", _like(calendar))
        turns = calendar.turns_in(date)
    if turns[-1] < 1 or turns[0] > MOST_TURNS:
        first = f", which is {calendar.in_words(1)}," if calendar else ""
        raise Wrong(f"{quoted(text)} is outside the game.", f"Choose from turn 1{first} to turn {MOST_TURNS}.")
    return range(max(1, turns[0]), min(MOST_TURNS, turns[-1]) + 1)


def month_lookup(text: str) -> str:
    if fold(text) not in _MONTH_WORDS:
        raise Wrong(f"{quoted(text)} is not a month.", suggest(text, MONTHS))
    return MONTHS[_MONTH_WORDS[fold(text)] - 1]


def _like(calendar: Calendar) -> str:
    return f"Write it as {calendar.in_words(1)}, or give the turn's number."


def _date(text: str, parts: Sequence[str], usual_year: int | None) -> Date:
    wrong = Wrong(f"{quoted(text)} is not a date.", _EXAMPLES + (f" The parts are {listed(parts)}." if parts else ""))
    if len(text) > _LONGEST:
        raise wrong
    rest, part = text.casefold(), None
    for each in sorted(parts, key=len, reverse=True):
        rest, found = re.subn(rf"(?<!\w){re.escape(each.casefold())}(?!\w)", " ", rest, count=1)
        if found:
            part = each
            break
    if (iso := re.search(r"([0-9]{4})-([0-9]{2})-([0-9]{2})", rest)) and 1 <= int(iso[2]) <= 12:
        rest = rest.replace(iso[0], f"{iso[3]} {MONTHS[int(iso[2]) - 1].lower()} {iso[1]}")
    words = re.findall(r"[^\s,]+", re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|\.", "", rest).replace("bc", " bc"))
    months = [_MONTH_WORDS[word] for word in words if word in _MONTH_WORDS]
    numbers = [int(word) for word in words if re.fullmatch(r"[0-9]{1,4}", word)]
    eras = [word for word in words if word in ("bc", "bce", "ad", "ce")]
    filler = sum(word in ("of", "the") for word in words)
    if len(months) + len(numbers) + len(eras) + filler < len(words) or months[1:] or eras[1:] or 0 in numbers:
        raise wrong
    year = usual_year
    if numbers and (eras or not months or numbers[1:] or numbers[0] > 31):
        year = 1 - numbers.pop() if eras and eras[0].startswith("bc") else numbers.pop()
    if year is None or len(numbers) > len(months) or not (words or part):
        raise wrong
    date = Date(year, months[0] if months else None, numbers[0] if numbers else None, part)
    if date.month and date.day and civil_date(day_number(year, date.month, date.day)) != date[:3]:
        raise Wrong(f"There is no such day as {quoted(text)}.", "Choose one that the month has.")
    return date
