"""Which part of a map of places a picture shows, and at what size."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture.page import LARGEST_CHART
from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.borders import Pair
from tuxwar_pbem.reports.picture.places.plane import Polyline
from tuxwar_pbem.reports.picture.places.survey import Survey
from tuxwar_pbem.reports.picture.places.ways import Ways, ways_of

_MODEST = 2300, 1900
"""A map of up to this size is never cropped."""
_SMALLEST, _AROUND = (1500, 1200), 220
_CLOSE, _CLOSE_MARGIN, _CLOSE_ZOOM = (520, 560), 70, 0.62
"""A close-up, which a phone shows at nearly full size. Its places may be drawn closer together, but not smaller."""
_WIDE_ZOOM = 0.7
"""How much a part of a huge map may be shrunk, so as to leave out less."""
_FRONT = 480
_TRIED = 40


class Viewport:
    """A `Geometry`: a box of a survey, with the distances in it multiplied by `zoom`."""

    def __init__(self, survey: Survey, box: Box | None = None, zoom: float = 1) -> None:
        self.survey, self.box, self.zoom = survey, box or survey.box, zoom
        left, top, right, bottom = self.box
        self.size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))

    @classmethod
    def fitted(cls, survey: Survey, size: tuple[int, int]) -> "Viewport":
        """The whole map, made smaller if need be."""
        left, top, right, bottom = survey.box
        return cls(survey, None, min(1, size[0] / (right - left), size[1] / (bottom - top)))

    @classmethod
    def on(cls, survey: Survey, interest: Mapping[Place, int]) -> "Viewport":
        """The part that holds the most of what matters, with a little ground around it."""
        whole = cls(survey)
        if whole.size[0] <= _MODEST[0] and whole.size[1] <= _MODEST[1]:
            return whole
        if not interest:
            return cls.fitted(survey, LARGEST_CHART)
        points = [(survey.at[place], weight) for place, weight in sorted(interest.items())]
        held = _busiest(points) if survey.huge else [at for at, _ in points]
        zoom = _zoom_for(held, LARGEST_CHART) if survey.huge else 1
        most = LARGEST_CHART[0] / zoom - 1, LARGEST_CHART[1] / zoom - 1
        crop = cls(survey, _framed(survey.box, plane.bounds(held, _AROUND), _SMALLEST, most), zoom)
        nearly_all = crop.size[0] * crop.size[1] > 0.75 * whole.size[0] * whole.size[1]
        return whole if nearly_all and not survey.huge else crop

    @classmethod
    def around(cls, survey: Survey, places: Sequence[Place]) -> "Viewport":
        """As many of some places as can be read on a phone, taken in order."""
        held, zoom = [survey.at[places[0]]], 1.0
        for place in places[1:]:
            if (needed := _zoom_for([*held, survey.at[place]], _CLOSE)) >= _CLOSE_ZOOM:
                held, zoom = [*held, survey.at[place]], needed
        most = _CLOSE[0] / zoom, _CLOSE[1] / zoom
        box = _framed(survey.box, plane.bounds(held, _CLOSE_MARGIN / zoom), (most[0], 0.8 * most[1]), most)
        return cls(survey, box, zoom)

    @property
    def small(self) -> bool:
        """Whether it is an overview, where symbols are small and counters give way to counts."""
        return self.zoom < _CLOSE_ZOOM

    @property
    def ways(self) -> Ways:
        return ways_of(self.survey)

    @property
    def whole(self) -> bool:
        return self.box == self.survey.box

    def point(self, at: Point) -> Point:
        return (at[0] - self.box[0]) * self.zoom, (at[1] - self.box[1]) * self.zoom

    def line(self, line: Polyline) -> list[Point]:
        return list(map(self.point, line))

    def centre(self, place: Place) -> tuple[int, int]:
        x, y = self.point(self.survey.at[place])
        return round(x), round(y)

    def outline(self, place: Place) -> list[list[Point]]:
        return list(map(self.line, self.survey.outlines[place]))

    def course(self, one: Place, other: Place) -> list[Point]:
        return self.line(self.survey.course(one, other))

    def shows(self, place: Place) -> bool:
        return plane.holds(self.box, self.survey.at[place])

    def at_the_cut(self, place: Place) -> bool:
        """Whether a place is only just within a picture of part of the map."""
        return not self.whole and not plane.holds(self.box, self.survey.at[place], -_CLOSE_MARGIN / 2)

    @cached_property
    def places(self) -> list[Place]:
        return sorted(filter(self.shows, self.survey.at))

    @cached_property
    def near(self) -> list[Place]:
        """The places whose ground may come into the picture."""
        survey = self.survey
        return [
            place
            for place, at in sorted(survey.at.items())
            if (
                plane.overlap(self.box, survey.boxes[place])
                if place in survey.rings
                else plane.holds(self.box, at, 170)
            )
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        """The links that may come into the picture, however they bend."""
        found = []
        for pair in self.survey.pairs:
            ends = [self.survey.at[place] for place in pair]
            if plane.overlap(self.box, plane.bounds(ends, 20 + 0.3 * plane.extent(ends))):
                found.append(pair)
        return found


def close_to(survey: Survey, middle: Place) -> list[Place]:
    """The places that a close-up is sure to hold together."""
    box = plane.box_at(survey.at[middle], (_FRONT, _FRONT))
    return [place for place, at in survey.at.items() if plane.holds(box, at)]


def _zoom_for(points: Sequence[Point], size: Point) -> float:
    """The largest at which a picture of some size holds some points, with a margin."""
    left, top, right, bottom = plane.bounds(points)
    spans = zip(size, (right - left, bottom - top), strict=True)
    return min(1, *((most - 2 * _CLOSE_MARGIN) / (far or 1) for most, far in spans))


def _busiest(points: Sequence[tuple[Point, int]]) -> list[Point]:
    """Those of some weighted points that one picture had best hold."""
    width, height = ((most - 2 * _CLOSE_MARGIN) / _WIDE_ZOOM for most in LARGEST_CHART)
    lefts, tops = (sorted({at[axis] for at, _ in points}) for axis in (0, 1))
    groups = []
    for left in lefts[:: len(lefts) // _TRIED + 1]:
        strip = [each for each in points if left <= each[0][0] <= left + width]
        for top in [min(at[1] for at, _ in strip), *tops[:: len(tops) // _TRIED + 1]]:
            groups.append([each for each in strip if top <= each[0][1] <= top + height])
    return [at for at, _ in max(groups, key=lambda group: sum(weight for _, weight in group))]


def _framed(outer: Box, wanted: Box, least: Point, most: Point) -> Box:
    """A box of whole pixels about the same middle as another, of a size within limits, and within an outer one."""
    spans = []
    for axis in (0, 1):
        low, high = outer[axis], outer[axis + 2]
        far = ceil(min(max(wanted[axis + 2] - wanted[axis], least[axis]), most[axis], high - low))
        start = max(low, min(round((wanted[axis] + wanted[axis + 2] - far) / 2), high - far))
        spans.append((start, start + far))
    (left, right), (top, bottom) = spans
    return left, top, right, bottom
