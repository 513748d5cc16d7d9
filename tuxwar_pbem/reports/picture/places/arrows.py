"""Arrows that follow the links."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture.geometry import Geometry
from tuxwar_pbem.reports.picture.inks import WHITE, Livery
from tuxwar_pbem.reports.picture.lines import Stroke, arrowhead
from tuxwar_pbem.reports.picture.marks import stroke_of
from tuxwar_pbem.reports.picture.pen import Box, Point, put
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.plane import Polyline
from tuxwar_pbem.reports.picture.places.strokes import trace
from tuxwar_pbem.reports.picture.scene import ArrowKind, Scene

_CORNER, _ASIDE, _HEAD = 16, 6, 12


class Dart(NamedTuple):
    """An arrow as it is drawn, with its tip at the end of its line."""

    line: Polyline
    stroke: Stroke
    words: str = ""
    """Who is at its tip, if that is on a link."""

    @property
    def head(self) -> Box:
        far = plane.extent(self.line)
        return plane.box_at(plane.part(self.line, far - 8, far)[0], (18, 18))


def darts(
    scene: Scene, liveries: Mapping[str, Livery], geometry: Geometry, footprint: Callable[[Place], Box]
) -> Iterator[Dart]:
    """Each stops short of what stands at its end. Where two take a link in opposite ways, both keep to the right."""
    steps = {step for each in scene.arrows if each.going is not ArrowKind.MISSION for step in pairwise(each.path)}

    def along(path: Sequence[Place]) -> Polyline:
        legs = ((geometry.course(one, other), (other, one) in steps) for one, other in pairwise(path))
        return _joined(plane.aside(leg, _ASIDE) if both_ways else leg for leg, both_ways in legs)

    for kind in ArrowKind:
        for going, side, path in (each for each in scene.arrows if each.going is kind):
            line = [geometry.centre(path[0]), geometry.centre(path[-1])] if going is ArrowKind.MISSION else along(path)
            yield Dart(plane.clear_of(line, footprint(path[-1]), 4), stroke_of(going, liveries[side].ink))
    for (going, side, path), share, words in scene.part_way:
        line = along(path)
        # Its head must show between what stands at the link's two ends.
        start = plane.extent(line) - plane.extent(plane.clear_of(line[::-1], footprint(path[0]), _HEAD))
        end = plane.extent(plane.clear_of(line, footprint(path[-1]), 2 * _HEAD))
        far = min(max(share * plane.extent(line), start + _HEAD), end)
        yield Dart(plane.part(line, 0, far), stroke_of(going, liveries[side].ink), words)


def draw_shafts(picture: Image.Image, arrows: Iterable[Dart]) -> None:
    shafts: dict[Stroke, list[Polyline]] = {}
    for line, stroke, _ in arrows:
        shafts.setdefault(stroke, []).append(_shaft(line))
    for stroke, lines in shafts.items():
        trace(picture, lines, stroke._replace(ink=WHITE, width=stroke.width + 3), stroke)


def draw_heads(picture: Image.Image, arrows: Iterable[Dart]) -> None:
    for line, stroke, _ in arrows:
        x, y = plane.heading(line[-1], _shaft(line)[-1])
        put(picture, arrowhead((round(x * 40), round(y * 40)), stroke.ink, hollow=bool(stroke.dash)), *line[-1])


def _shaft(line: Polyline) -> Polyline:
    return plane.part(line, 0, max(plane.extent(line) - _HEAD, 0))


def _joined(legs: Iterable[Polyline]) -> list[Point]:
    """Lines that run end to end, as one with its corners rounded."""
    points: list[Point] = []
    for leg in legs:
        far, onward = plane.extent(points), plane.extent(leg)
        if not far or not onward:
            points = points if far else list(leg)
            continue
        corner = min(_CORNER + dist(points[-1], leg[0]), onward / 3, far / 3)
        before, after = plane.part(points, 0, far - corner), plane.part(leg, corner, onward)
        bend = plane.curve(before[-1], plane.between(points[-1], leg[0], 0.5), after[0], steps=6)
        points = before[:-1] + bend + after[1:]
    return points
