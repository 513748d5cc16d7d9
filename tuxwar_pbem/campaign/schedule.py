"""Deadlines: a cron schedule in a time zone."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.reading.typed import Wrong

Span = Annotated[str, Meta(title="span")]

_UNITS = {"w": timedelta(weeks=1), "d": timedelta(days=1), "h": timedelta(hours=1), "m": timedelta(minutes=1)}
_PART = r"([0-9]{1,4}(?:\.[0-9]+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?) ?"


class Missing(StrEnum):
    """What becomes of a side with no sheet in when deadline and grace have passed."""

    HOLD = "hold"
    WAIT = "wait"
    BOT = "bot"


class Deadline(Struct, frozen=True, kw_only=True):
    schedule: Annotated[str, Meta(title="schedule")]
    timezone: Annotated[str, Meta(title="time zone")] = "UTC"
    remind: tuple[Span, ...] = ()
    grace: Span = "0"
    missing: Missing = Missing.HOLD

    @property
    def zone(self) -> tzinfo:
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.timezone)

    def after(self, moment: datetime) -> Iterator[datetime]:
        from cronsim import CronSim

        return (each.astimezone(UTC) for each in CronSim(self.schedule, moment.astimezone(self.zone)))

    def first(self, now: datetime) -> datetime:
        """The first deadline of a campaign, or of a new schedule: the next, unless it is nearly here."""
        soon, later = self._next_two(now)
        return soon if soon - now >= min(timedelta(days=1), (later - soon) / 2) else later

    def following(self, now: datetime, last: datetime) -> datetime:
        """The deadline for a turn that opens now.

        A turn that ran early leaves the next its whole period, and one that ran late leaves at least half.
        """
        soon, later = self._next_two(now)
        return later if now < last or soon + span(self.grace) - now < (later - soon) / 2 else soon

    def _next_two(self, now: datetime) -> tuple[datetime, datetime]:
        coming = self.after(now)
        return next(coming), next(coming)


def in_words(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    where = "" if str(zone) == "UTC" else f" ({zone})"
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}{where}"


def span(text: str) -> timedelta:
    """Read `48h`, `2 days` or `1d 12h`."""
    text = text.strip().lower()
    if text != "0" and not re.fullmatch(f"(?:{_PART}){{1,4}}", text):
        raise Wrong(f"{quoted(text)} is not a length of time.", "Write a number and its unit, as in 90m, 12h or 2d.")
    return sum((float(number) * _UNITS[unit[0]] for number, unit in re.findall(_PART, text)), timedelta())


def span_lookup(text: str) -> str:
    span(text)
    return text


def time_lookup(text: str) -> str:
    """A date, or a date and time, as ISO 8601. It is in UTC unless it says."""
    try:
        moment = datetime.fromisoformat(re.sub(r" *(UTC|GMT)$", "Z", text.upper()))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError):
        raise Wrong(f"{quoted(text)} is not a time.", "Write it as 2027-01-09, or 2027-01-09 18:00 in UTC.") from None


def schedule_lookup(text: str) -> str:
    from cronsim import CronSim, CronSimError

    remedy = 'Give cron\'s five fields, minute hour day month weekday: "0 18 * * SAT" is Saturdays at 18:00.'
    try:
        if len(text.split()) != 5:
            raise CronSimError("it does not have five fields")
        next(CronSim(text, datetime(2000, 1, 1)))
    except (CronSimError, StopIteration, ValueError) as error:
        raise Wrong(f"{quoted(text)} is not a schedule ({str(error) or 'it never comes'}).", remedy) from None
    return " ".join(text.split())


def zone_lookup(text: str) -> str:
    from zoneinfo import ZoneInfo, available_timezones

    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        zones = sorted(available_timezones())
    if found := next((zone for zone in zones if fold(zone) == fold(text) and "+" not in zone + text), None):
        return found
    cities = [zone for zone in zones if fold(zone.rpartition("/")[2]) == fold(text)]
    raise Wrong(f"{quoted(text)} is not a time zone.", suggest(cities[0] if cities else text, zones))
