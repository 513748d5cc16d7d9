"""A deadline in plain words, such as "Mon and Thu 6 pm", as cron's five fields. Nothing is guessed."""

import re
import unicodedata
from typing import NamedTuple

from tuxwar_pbem.campaign.schedule import schedule_lookup, zone_lookup
from tuxwar_pbem.game.words import listed, nearest, quoted
from tuxwar_pbem.reading.typed import Wrong

EXAMPLES = '"Saturday 18:00", "every day at 8pm" or "Mon and Thu 6 pm"'
MOST_CHARACTERS = 200

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CRON_DAYS = [day[:3].upper() for day in _DAYS]
_GROUPS = {"weekday": range(5), "weekend": range(5, 7)}
_DAILY = ("day", "daily", "everyday", "nightly")
_WEEKS = {"first": "#1", "second": "#2", "third": "#3", "fourth": "#4", "last": "L"}
_WEEKS |= {"1st": "#1", "2nd": "#2", "3rd": "#3", "4th": "#4"}
_HALVES = {"morning": "a", "afternoon": "p", "evening": "p", "night": "p", "nightly": "p"}
_FILLERS = {"every", "each", "on", "at", "and", "by", "the", "of", "in", "a", "week", "weekly", "once", "twice"}
_ZONE = re.compile(r"\b[a-z]{4,}/[a-z_/-]+|\butc\b(?! *[+-])", re.IGNORECASE)
_AREAS = ("africa", "america", "antarctica", "asia", "atlantic", "australia", "europe", "indian", "pacific", "utc")
_TIME = re.compile(
    r"(?<![0-9])(?:([0-9]{1,2})(?:[:.h]([0-9]{2})(?::00)?)?|([0-9]{1,2})([0-9]{2}))(?![0-9]|st|nd|rd|th\b)"
    r" *(?:o'?clock *)?(?:([ap])\.? ?m\b|(h(?:rs|ours)?)\b)?"
)


class PlainDeadline(NamedTuple):
    schedule: str
    timezone: str | None = None


def _wrong(problem: str, remedy: str = f"Write it as {EXAMPLES}.") -> Wrong:
    return Wrong(problem, remedy)


def read_deadline(text: str) -> PlainDeadline:
    """Cron's own five fields are taken too, and so is a time zone among the words."""
    if len(text) > MOST_CHARACTERS:
        raise _wrong(f"That is over {MOST_CHARACTERS} characters.")
    text = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", text)).replace("’", "'").strip(" \t\r\n\"'“”‘")
    if re.fullmatch(r"(?:[0-9*,/-]+\s+){2}[0-9*,/Ll-]+\s+\S+\s+\S+", text) and "*" in text:
        return PlainDeadline(schedule_lookup(text))
    zone = next((found for found in _ZONE.findall(text) if found.lower().partition("/")[0] in _AREAS), None)
    words = " ".join((text.replace(zone, " ") if zone else text).lower().split()).replace("'s", "s")
    return PlainDeadline(schedule_lookup(_schedule(words)), zone_lookup(zone) if zone else None)


def _schedule(text: str) -> str:
    if found := re.fullmatch(r"hourly|every (?:(1|2|3|4|6|8|12) ?)?h(?:ours?)?", text):
        return f"0 {f'*/{found[1]}' if found[1] else '*'} * * *"
    if re.search(r"other|alternate|fortnight|biweekly|every \w+ (day|week|hour|minute|month)s", text):
        raise _wrong("A deadline must fall on the same days of each week, or of each month.")
    # Midnight on a Saturday is its end to most people, and its start to cron.
    text = re.sub(r"(12(:00)? ?)?midnight|\b24[:.]?00\b", " 23:59 ", text)
    text = re.sub(r"(12(:00)? ?|\b)(noon|midday)", " 12:00 ", text)
    words = re.findall(r"\w+|-|[^\s,.;&+/@()!]", _TIME.sub(" ", text))
    halves = {_HALVES[word] for word in map(_singular, words) if word in _HALVES}
    times = {_time(found, halves, "night" in text) for found in _TIME.finditer(text)}
    days = _days([word for word in words if word not in _FILLERS], daily=bool(halves and {"every", "each"} & {*words}))
    if not times:
        raise _wrong("That gives no time of day.")
    if re.search(r"\0 *[-+] *\0", _TIME.sub("\0", text)):
        raise _wrong("That is a span of time, or has an offset.", "Give one time, and the time zone by its name.")
    day_between_times = re.search(r"\0.*\b(mo|tu|we|th(?!e)|fr|sa|su).*\0", _TIME.sub("\0 ", text))
    if len({minute for _, minute in times}) > 1 or (len(times) > 1 and day_between_times):
        raise _wrong("One schedule cannot hold those times.", "Give every day the same time.")
    return f"{min(times)[1]} {','.join(str(hour) for hour, _ in sorted(times))} {days}"


def _time(found: re.Match[str], halves: set[str], night: bool) -> tuple[int, int]:
    digits, minutes = found[1] or found[3], found[2] or found[4]
    hour, minute, shown = int(digits), int(minutes or 0), quoted(found[0].strip())
    half = found[5] or (next(iter(halves)) if len(halves) == 1 and hour <= 12 else None)
    if hour > 23 or minute > 59 or (half == "a" and hour > 12) or (half == "p" and hour == 0):
        raise _wrong(f"{shown} is not a time of day.")
    if night and (half == "a" or hour < 6 or hour == 12):
        raise _wrong(f"{shown} at night could be on either of two days.", 'Name the day itself, as in "Sunday 1am".')
    if half:
        return hour % 12 + 12 * (half == "p"), minute
    if 0 < hour <= 12 and not (found[6] or digits[0] == "0" or (minutes and hour >= 10)):
        raise _wrong(f"{shown} could be morning or evening.", "Add am or pm.")
    return hour, minute


def _singular(word: str) -> str:
    return word.removesuffix("s")


def _day(word: str) -> int | None:
    word = _singular(word)
    return next((number for number, day in enumerate(_DAYS) if len(word) >= 2 and day.startswith(word)), None)


def _days(words: list[str], *, daily: bool) -> str:
    """The last three fields."""
    if monthly := [word for word in words if word in ("month", "monthly")]:
        return _days_of_month([word for word in words if word not in (*monthly, "day") and word not in _HALVES])
    chosen: set[int] = set()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        start, end = _day(before), _day(after)
        if word in ("-", "to", "through", "thru") and start is not None and end is not None:
            chosen |= {(start + step) % 7 for step in range((end - start) % 7)}
        elif (day := _day(word)) is not None:
            chosen.add(day)
        elif _singular(word) in _GROUPS:
            chosen |= {*_GROUPS[_singular(word)]}
        elif word in _DAILY:
            daily = True
        elif word != "-" and _singular(word) not in _HALVES:
            near = nearest(word, _DAYS)
            raise _wrong(f"{quoted(word)} is not understood here." + (f" Is it {near[0].title()}?" if near else ""))
    if not chosen and not daily:
        raise _wrong("That does not say on which days.")
    return "* * " + (",".join(_CRON_DAYS[day] for day in sorted(chosen)) if 0 < len(chosen) < 7 else "*")


def _days_of_month(words: list[str]) -> str:
    if words[1:] and (day := _day(words[-1])) is not None and all(word in _WEEKS for word in words[:-1]):
        return "* * " + ",".join(f"{(day + 1) % 7}{_WEEKS[word]}" for word in words[:-1])
    dates = [{"first": "1", "last": "L"}.get(word, re.sub("(?<=[0-9])(st|nd|rd|th)$", "", word)) for word in words]
    if not dates or not all(re.fullmatch("L|[1-9]|1[0-9]|2[0-8]", date) for date in dates):
        remedy = 'Write it as "1st and 15th of the month, 6pm" or "last Sunday of the month, 6pm".'
        raise _wrong("That is not a day that every month has.", remedy)
    return f"{','.join(dates)} * *"


def in_plain_words(schedule: str) -> str:
    """Words that `read_deadline` reads as this schedule. Unless it is a simple one, they are its own five fields."""
    found = re.fullmatch(r"([0-9]+) ([0-9]+) \* \* (\*|[A-Z,]+)", schedule)
    if not found or not {*found[3].split(",")} <= {"*", *_CRON_DAYS}:
        return schedule
    days = [day.title() for day in _DAYS if day[:3].upper() in found[3]]
    return f"{listed(days) or 'every day'} {int(found[2]):02}:{int(found[1]):02}"


def local_zone() -> str:
    """The time zone that this computer is set to, or UTC if that cannot be told."""
    import warnings

    import tzlocal

    try:
        with warnings.catch_warnings(action="ignore"):
            return zone_lookup(tzlocal.get_localzone_name() or "UTC").replace("Etc/UTC", "UTC")
    except (LookupError, ValueError, OSError, Wrong):
        return "UTC"
