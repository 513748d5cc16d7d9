"""Seasons and weather, and what they do."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tuxwar_pbem.game.references import Month, WeatherWord

Shift = Annotated[int, Meta(ge=-30, le=30)]
Risk = Annotated[int, Meta(ge=0, le=6)]


class Effects(Struct, frozen=True, omit_defaults=True):
    """What a season or a kind of weather changes."""

    move: Shift = 0
    """Added to the Move of ground units."""
    road: Shift | None = None
    """Added to the Move of a road column, if not the same."""
    sail: Shift = 0
    """Added to the Move of ships and convoys."""
    sight: Shift = 0
    sailing: bool = True
    """If not, nothing leaves port, and ships at sea may only make for one."""
    attrition: Risk = 0
    """The highest roll that costs a step to troops with no shelter."""
    sea_attrition: Risk = 0
    """The same for ships at sea."""

    @property
    def on_roads(self) -> int:
        return self.move if self.road is None else self.road

    def seen(self, usual: int) -> int:
        return max(0, usual + self.sight)


CALM = Effects()


class Season(Effects, frozen=True):
    """It holds in its months, or in the calendar's part that has its name."""

    months: tuple[Month, ...] = ()
    die: tuple[WeatherWord, ...] = ()
    """The weather for each roll in this season, if not the usual."""


class Spell(NamedTuple):
    """Weather that everyone knows beforehand."""

    first: int
    last: int
    kind: str


class Weather(Struct, frozen=True, omit_defaults=True):
    kinds: dict[str, Effects]
    die: tuple[WeatherWord, ...] = ()
    """The weather for each roll, from 1 to 6."""
    fixed: tuple[Spell, ...] = ()


class Conditions(Struct, frozen=True, omit_defaults=True):
    """The date, seasons and weather of the turn that is being ordered."""

    date: str | None = None
    seasons: tuple[str, ...] = ()
    weather: str | None = None
    effects: Effects = CALM
    """Of all of them together."""


def together(each: Sequence[Effects]) -> Effects:
    """Changes of Move and sight add up. Of two risks, the worse is taken."""
    move, road = sum(one.move for one in each), sum(one.on_roads for one in each)
    return Effects(
        move=_bounded(move),
        road=None if road == move else _bounded(road),
        sail=_bounded(sum(one.sail for one in each)),
        sight=_bounded(sum(one.sight for one in each)),
        sailing=all(one.sailing for one in each),
        attrition=max((one.attrition for one in each), default=0),
        sea_attrition=max((one.sea_attrition for one in each), default=0),
    )


def _bounded(shift: int) -> int:
    return max(-30, min(30, shift))
