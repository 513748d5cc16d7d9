"""Series charts, worked out ready for a template to draw."""

from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import Struct

WIDTH, HEIGHT = 320, 170
"""Of the plot, in units that are about a pixel on a phone."""

_DASHES = ("", "7 3", "2 3", "10 3 2 3", "4 6", "12 3")
"""So that lines are told apart by more than colour."""
_MOST_GAPS = 5


class Series(Struct, frozen=True):
    side: str
    dashes: str
    points: list[tuple[float, float]]
    values: list[int | None]
    """One for each of the chart's turns; None where the side was not yet in the game."""


class LineChart(Struct, frozen=True):
    title: str
    measure: str
    turns: list[int]
    lines: list[Series]
    levels: list[tuple[float, int]]
    """Where each level line is, and its value."""
    ticks: list[tuple[float, int]]
    size: tuple[int, int] = (WIDTH, HEIGHT)


def chart_of(title: str, measure: str, sides: Sequence[str], values: Mapping[int, Mapping[str, int]]) -> LineChart:
    """`values` holds each side's by turn, for two turns or more."""
    turns = sorted(values)
    every = [0, *(value for each in values.values() for value in each.values())]
    rise, run = _step(max(every) - min(every)), _step(turns[-1] - turns[0])
    bottom, top = min(every) // rise * rise, max(-(-max(every) // rise), 1) * rise

    def x(turn: int) -> float:
        return round(WIDTH * (turn - turns[0]) / (turns[-1] - turns[0]), 1)

    def y(value: int) -> float:
        return round(HEIGHT * (top - value) / (top - bottom), 1)

    lines = [
        Series(
            side,
            _DASHES[number % len(_DASHES)],
            [(x(turn), y(values[turn][side])) for turn in turns if side in values[turn]],
            [values[turn].get(side) for turn in turns],
        )
        for number, side in enumerate(sides)
    ]
    return LineChart(
        title,
        measure,
        turns,
        [line for line in lines if line.points],
        [(y(value), value) for value in range(bottom, top + 1, rise)],
        [(x(turn), turn) for turn in range(turns[0], turns[-1] + 1) if turn % run == 0],
    )


def _step(span: int) -> int:
    """The least round number that covers a span in a few gaps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * _MOST_GAPS))
