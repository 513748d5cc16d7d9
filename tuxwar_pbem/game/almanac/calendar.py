"""The date of each turn."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SEASONS = {"spring": (3, 4, 5), "summer": (6, 7, 8), "autumn": (9, 10, 11), "winter": (12, 1, 2)}
"""With their months north of the equator."""
MOST_TURNS = 9999

_REFORM, _REFORM_DAY = (1582, 10, 15), 2299161
"""The first day of the Gregorian calendar. Earlier dates are Julian, as historians give them."""


class Span(StrEnum):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class Date(NamedTuple):
    year: int
    """0 is 1 BC, and -1 is 2 BC."""
    month: int | None = None
    day: int | None = None
    part: str | None = None


class Calendar(Struct, frozen=True, omit_defaults=True):
    span: Span
    start: Date
    """The date of turn 1."""
    step: int = 1
    """How many spans a turn lasts, or how many parts if there are any."""
    parts: tuple[str, ...] = ()
    """What each span is divided into, such as a day's morning and evening, or a year's seasons."""

    def date(self, turn: int) -> Date:
        """The set-up has the date of turn 1."""
        count, part = divmod(self._ticks(self.start)[0] + (max(turn, 1) - 1) * self.step, len(self.parts) or 1)
        name = self.parts[part] if self.parts else None
        if self.span is Span.DAY:
            return Date(*civil_date(count), name)
        return Date(count // 12, count % 12 + 1, None, name) if self.span is Span.MONTH else Date(count, part=name)

    def in_words(self, turn: int) -> str:
        """Such as `16 June 1815, morning`, `Early June 1940` or `Spring, 218 BC`."""
        year, month, day, part = self.date(turn)
        text = f"{1 - year} BC" if year < 1 else f"AD {year}" if year < 1000 else str(year)
        if month:
            text = f"{MONTHS[month - 1]} {text}"
        if day:
            return f"{day} {text}, {part}" if part else f"{day} {text}"
        return f"{part[0].upper()}{part[1:]}{' ' if month else ', '}{text}" if part else text

    def turns_in(self, date: Date) -> range:
        """The turns that take in any of a date, which may be a whole year, month or day. Some may be before turn 1."""
        (first, last), start = self._ticks(date), self._ticks(self.start)[0]
        return range((first - start) // self.step + 1, (last - start) // self.step + 2)

    def _ticks(self, date: Date) -> tuple[int, int]:
        """The first and the last part, or span, that a date covers, counted from a fixed day."""
        year, month, day, part = date
        if self.span is Span.YEAR:
            first = last = year
        elif self.span is Span.MONTH:
            first, last = 12 * year + (month or 1) - 1, 12 * year + (month or 12) - 1
        else:
            years, following = divmod(month or 12, 12)
            first = day_number(year, month or 1, day or 1)
            last = first if day else day_number(year + years, following + 1, 1) - 1
        each = len(self.parts) or 1
        if part:
            return first * each + self.parts.index(part), last * each + self.parts.index(part)
        return first * each, last * each + each - 1


def day_number(year: int, month: int, day: int) -> int:
    """The Julian Day Number. `datetime` has no years BC."""
    years, months = divmod(12 * (year + 4800) + month - 3, 12)
    number = day + (153 * months + 2) // 5 + 365 * years + years // 4 - 32083
    return number - years // 100 + years // 400 + 38 if (year, month, day) >= _REFORM else number


def civil_date(number: int) -> tuple[int, int, int]:
    centuries, days = 0, number + 32082
    if number >= _REFORM_DAY:
        centuries = (4 * (number + 32044) + 3) // 146097
        days = number + 32044 - 146097 * centuries // 4
    years = (4 * days + 3) // 1461
    days -= 1461 * years // 4
    months = (5 * days + 2) // 153
    return 100 * centuries + years - 4800 + months // 10, (months + 2) % 12 + 1, days - (153 * months + 2) // 5 + 1
