"""Smooth lines of any shape."""

from collections.abc import Iterable, Iterator
from math import ceil, floor

from PIL import Image, ImageDraw

from tuxwar_pbem.reports.picture.figures import traced
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Point
from tuxwar_pbem.reports.picture.pixels.curves import round_line
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.plane import Polyline

_FINE, _TILE, _STEP = 3, 128, 48


def trace(picture: Image.Image, lines: Iterable[Polyline], *strokes: Stroke) -> None:
    """Each stroke along all the lines in turn. They are drawn large and reduced, in those tiles that they cross."""
    if (parts := traced(picture)) is not None:
        parts.append(("lines", list(lines), strokes))
        return
    frame = 0, 0, *picture.size
    lines = [line for line in lines if plane.overlap(frame, plane.bounds(line, 12))]
    for stroke in strokes:
        tiles: dict[tuple[int, int], list[Polyline]] = {}
        for piece in (piece for line in lines for piece in _pieces(line, stroke)):
            left, top, right, bottom = plane.bounds(piece, stroke.width)
            for x in range(max(0, floor(left / _TILE)), ceil(min(right, picture.width) / _TILE)):
                for y in range(max(0, floor(top / _TILE)), ceil(min(bottom, picture.height) / _TILE)):
                    tiles.setdefault((x * _TILE, y * _TILE), []).append(piece)
        for corner, pieces in tiles.items():
            picture.paste(stroke.ink, corner, _cover(corner, pieces, stroke.width))


def _cover(corner: Point, pieces: Iterable[Polyline], width: float) -> Image.Image:
    cover = Image.new("L", (_TILE * _FINE, _TILE * _FINE))
    draw, thick = ImageDraw.Draw(cover), max(1, round(width * _FINE))
    for piece in pieces:
        fine = [(round((x - corner[0]) * _FINE), round((y - corner[1]) * _FINE)) for x, y in piece]
        round_line(draw, fine, 255, thick, fine if thick > 4 else ())
    return cover.reduce(_FINE)


def _pieces(line: Polyline, stroke: Stroke) -> Iterator[Polyline]:
    """Its dashes; or if it has none, lengths short enough to lie in few tiles."""
    if not stroke.dash:
        points = list(plane.dotted(line, _STEP))
        yield from (points[start : start + 5] for start in range(0, len(points) - 1, 4))
        return
    far = plane.extent(line)
    count = max(1, round(far / stroke.dash))
    for dash in range(count):
        start, end = ((dash + 0.5 + way * stroke.filled / 2) * far / count for way in (-1, 1))
        yield plane.part(line, start, end)
