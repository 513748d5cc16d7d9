"""The pixels that a line covers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, dist, hypot

from PIL import Image, ImageDraw

from tuxwar_pbem.reports.picture.figures import Point

_FINE = 3


def round_line(
    draw: ImageDraw.ImageDraw, points: Sequence[Point], ink: int | tuple[int, ...], width: int, joints: Iterable[Point]
) -> None:
    """Pillow's own round joints take several times as long to draw."""
    draw.line(points, ink, width)
    radius = (width - 1) / 2
    for x, y in joints:
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), ink)


@lru_cache(maxsize=1 << 11)
def cover(start: Point, end: Point, width: float, dash: float, filled: float) -> tuple[Image.Image, int, int]:
    """A curve that is pulled towards the origin: its mask, and where the corner of that lies."""

    def point(share: float) -> Point:
        before, after = (1 - share) ** 2, share**2
        return start[0] * before + end[0] * after, start[1] * before + end[1] * after

    xs, ys, rim = (start[0], end[0], 0), (start[1], end[1], 0), ceil(width / 2) + 2
    left, top = int(min(xs)) - rim, int(min(ys)) - rim
    mask = Image.new("L", ((int(max(xs)) + rim - left) * _FINE, (int(max(ys)) + rim - top) * _FINE))
    draw = ImageDraw.Draw(mask)
    # A straight line has its control point at one end, which would bunch its dashes.
    straight = (0, 0) in (start, end)
    reach = dist(start, end) if straight else (dist(start, end) + hypot(*start) + hypot(*end)) / 2
    count = max(1, round(reach / dash)) if dash else 1
    gap, steps = (1 - filled) / 2 if dash else 0, 2 if dash or straight else 12
    for piece in range(count):
        shares = [(piece + gap + (1 - 2 * gap) * step / steps) / count for step in range(steps + 1)]
        run = [along(start, end, share) if straight else point(share) for share in shares]
        fine = [((x - left) * _FINE - 0.5, (y - top) * _FINE - 0.5) for x, y in run]
        round_line(draw, fine, 255, round(width * _FINE), fine)
    return mask.reduce(_FINE), left, top


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
