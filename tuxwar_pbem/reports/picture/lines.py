"""Roads, rivers and arrows. A line is laid from short curves, and on a grid the same few curves keep recurring."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, hypot
from typing import NamedTuple, TypeAlias

from PIL import Image

from tuxwar_pbem.reports.picture.figures import traced
from tuxwar_pbem.reports.picture.inks import BLACK, WHITE, Ink
from tuxwar_pbem.reports.picture.pen import Point, Sketch, Sprite, put
from tuxwar_pbem.reports.picture.pixels import curves
from tuxwar_pbem.reports.picture.pixels.curves import along

Pixel: TypeAlias = tuple[int, int]
_LONGEST = 100


class Stroke(NamedTuple):
    ink: Ink
    width: float
    dash: float = 0
    """The distance from one dash to the next; 0 for an unbroken line."""
    filled: float = 0.55
    """The share of that distance which is inked."""


class Bend(NamedTuple):
    """A curve that is pulled towards `at`, with its ends measured from there."""

    at: Pixel
    start: Point
    end: Point


def _halfway(at: Pixel, to: Pixel) -> Point:
    return (to[0] - at[0]) / 2, (to[1] - at[1]) / 2


def network(links: Iterable[Sequence[Pixel]], stops: Container[Pixel] = ()) -> list[Bend]:
    """Lines that sweep past each point, but run right up to junctions, ends and stops."""
    joined: dict[Pixel, set[Pixel]] = {}
    for one, other in links:
        joined.setdefault(one, set()).add(other)
        joined.setdefault(other, set()).add(one)
    bends = []
    for at, others in sorted(joined.items()):
        ends = [_halfway(at, other) for other in sorted(others)]
        bends += [Bend(at, *ends)] if len(ends) == 2 and at not in stops else [Bend(at, (0, 0), end) for end in ends]
    return bends


def lay(picture: Image.Image, bends: Sequence[Bend], *strokes: Stroke) -> None:
    if (parts := traced(picture)) is not None:
        parts.append(("bends", tuple(bends), strokes))
        return
    for ink, width, dash, filled in strokes:
        for (x, y), start, end in bends:
            if -_LONGEST < x < picture.width + _LONGEST and -_LONGEST < y < picture.height + _LONGEST:
                cover, left, top = curves.cover(start, end, width, dash, filled)
                picture.paste(ink, (x + left, y + top), cover)


def arrow(picture: Image.Image, path: Sequence[Pixel], stroke: Stroke, short: int = 37) -> None:
    """An arrow through some points. It stops `short` of the last, where counters would hide its head."""
    points = list(path[:1])
    for one, other in pairwise(path):
        count = ceil(dist(one, other) / _LONGEST)
        steps = (along(one, other, step / count) for step in range(1, count + 1))
        points += [(round(x), round(y)) for x, y in steps]
    if len(points) < 2:
        return
    before, last = points[-2:]
    back = _halfway(last, before)
    tip = along(last, before, short / dist(last, before))
    bends = [Bend(points[0], (0, 0), _halfway(*points[:2]))]
    bends += [Bend(b, _halfway(b, a), _halfway(b, c)) for a, b, c in zip(points, points[1:], points[2:], strict=False)]
    if hypot(*back) > short + 10:
        middle = round(last[0] + back[0]), round(last[1] + back[1])
        bends.append(Bend(middle, (0, 0), along((0, 0), back, (short + 10) / hypot(*back) - 1)))
    else:
        bends[-1] = bends[-1]._replace(end=along((0, 0), bends[-1].end, 2 - (short + 10) / hypot(*back)))
    lay(picture, bends, stroke._replace(ink=WHITE, width=stroke.width + 3), stroke)
    put(picture, arrowhead(back, stroke.ink, hollow=bool(stroke.dash)), *tip)


@lru_cache(maxsize=256)
def arrowhead(back: Point, ink: Ink, *, hollow: bool) -> Sprite:
    x, y = back[0] / hypot(*back), back[1] / hypot(*back)
    outline = [(x * a - y * b, y * a + x * b) for a, b in ((-3, 0), (17, 10), (13, 0), (17, -10))]
    sketch = Sketch(46, 46)
    sketch.shape(outline, WHITE, WHITE, 4)
    sketch.shape(outline, WHITE if hollow else ink, ink if hollow else BLACK, 2.2 if hollow else 0.8)
    return sketch.done()
