"""Roads, rivers and arrows. A line is laid from short curves, and on a grid the same few curves keep recurring."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, hypot
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from tuxwar_pbem.reports.picture.figures import traced
from tuxwar_pbem.reports.picture.inks import BLACK, WHITE, Ink
from tuxwar_pbem.reports.picture.pen import Point, Sketch, Sprite, put

Pixel: TypeAlias = tuple[int, int]
_FINE = 3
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
        parts.append(("bends", bends, strokes))
        return
    for ink, width, dash, filled in strokes:
        for (x, y), start, end in bends:
            if -_LONGEST < x < picture.width + _LONGEST and -_LONGEST < y < picture.height + _LONGEST:
                cover, left, top = _cover(start, end, width, dash, filled)
                picture.paste(ink, (x + left, y + top), cover)


@lru_cache(maxsize=1 << 11)
def _cover(start: Point, end: Point, width: float, dash: float, filled: float) -> tuple[Image.Image, int, int]:
    def point(share: float) -> Point:
        before, after = (1 - share) ** 2, share**2
        return start[0] * before + end[0] * after, start[1] * before + end[1] * after

    xs, ys, rim = (start[0], end[0], 0), (start[1], end[1], 0), ceil(width / 2) + 2
    left, top = int(min(xs)) - rim, int(min(ys)) - rim
    cover = Image.new("L", ((int(max(xs)) + rim - left) * _FINE, (int(max(ys)) + rim - top) * _FINE))
    draw, radius = ImageDraw.Draw(cover), round(width * _FINE) / 2
    # A straight line has its control point at one end, which would bunch its dashes.
    straight = (0, 0) in (start, end)
    reach = dist(start, end) if straight else (dist(start, end) + hypot(*start) + hypot(*end)) / 2
    count = max(1, round(reach / dash)) if dash else 1
    gap, steps = (1 - filled) / 2 if dash else 0, 2 if dash or straight else 12
    for piece in range(count):
        shares = [(piece + gap + (1 - 2 * gap) * step / steps) / count for step in range(steps + 1)]
        run = [_along(start, end, share) if straight else point(share) for share in shares]
        fine = [((x - left) * _FINE - 0.5, (y - top) * _FINE - 0.5) for x, y in run]
        draw.line(fine, 255, round(width * _FINE), joint="curve")
        for x, y in (fine[0], fine[-1]):
            draw.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius - 0.5, y + radius - 0.5), 255)
    return cover.reduce(_FINE), left, top


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrow(picture: Image.Image, path: Sequence[Pixel], stroke: Stroke, short: int = 37) -> None:
    """An arrow through some points. It stops `short` of the last, where counters would hide its head."""
    points = list(path[:1])
    for one, other in pairwise(path):
        count = ceil(dist(one, other) / _LONGEST)
        steps = (_along(one, other, step / count) for step in range(1, count + 1))
        points += [(round(x), round(y)) for x, y in steps]
    if len(points) < 2:
        return
    before, last = points[-2:]
    back = _halfway(last, before)
    tip = _along(last, before, short / dist(last, before))
    bends = [Bend(points[0], (0, 0), _halfway(*points[:2]))]
    bends += [Bend(b, _halfway(b, a), _halfway(b, c)) for a, b, c in zip(points, points[1:], points[2:], strict=False)]
    if hypot(*back) > short + 10:
        middle = round(last[0] + back[0]), round(last[1] + back[1])
        bends.append(Bend(middle, (0, 0), _along((0, 0), back, (short + 10) / hypot(*back) - 1)))
    else:
        bends[-1] = bends[-1]._replace(end=_along((0, 0), bends[-1].end, 2 - (short + 10) / hypot(*back)))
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
