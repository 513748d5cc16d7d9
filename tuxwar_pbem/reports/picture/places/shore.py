"""Land and water, roughly: where a port's own waters lie, and a coast for a map that gives none."""

from collections.abc import Iterable, Sequence
from math import ceil, dist

from PIL import Image, ImageDraw, ImageFilter

from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places.plane import Buckets, Line, circle, dotted, heading, holds, moved

_MOST_CELLS = 900
_OFFSHORE = 62
_BEACH = 34
"""How far land reaches from a town or a road, however near a sea lane passes."""


class Rough:
    """A coarse grey picture of a box."""

    def __init__(self, box: Box) -> None:
        self.box, width, height = box, box[2] - box[0], box[3] - box[1]
        self.grain = max(6, ceil(max(width, height) / _MOST_CELLS))
        self.image = Image.new("L", (ceil(width / self.grain), ceil(height / self.grain)))
        self._draw = ImageDraw.Draw(self.image)

    def cell(self, at: Point) -> Point:
        return (at[0] - self.box[0]) / self.grain, (at[1] - self.box[1]) / self.grain

    def disc(self, at: Point, radius: float, level: int) -> None:
        self._draw.circle(self.cell(at), radius / self.grain, level)

    def fill(self, ring: Line, level: int) -> None:
        self._draw.polygon(list(map(self.cell, ring)), level)


class DryLand:
    """What is surely land: areas, towns, and the ways between towns."""

    def __init__(self, box: Box, rings: Iterable[Line], ways: Iterable[Line]) -> None:
        self._rough = rough = Rough(box)
        for ring in rings:
            rough.fill(ring, 255)
        for at in (at for way in ways for at in dotted(way, _BEACH / 2)):
            rough.disc(at, _BEACH * 0.7, 255)
        near, far = (rough.image.filter(ImageFilter.GaussianBlur(reach / rough.grain)) for reach in (12, 60))
        self._levels = Image.blend(near, far, 0.35).tobytes()

    def at(self, point: Point) -> float:
        """From 0 in open water to 1 far inland."""
        (x, y), (width, height) = self._rough.cell(point), self._rough.image.size
        return self._levels[int(y) * width + int(x)] / 255 if 0 <= x < width and 0 <= y < height else 0

    def offshore(self, port: Point, rings: Sequence[Line], lanes: Sequence[Point], taken: Buckets[str]) -> Point:
        """A spot in open water by a port, or by its area, on the side where its lanes go."""
        shore = [at for ring in rings for at in dotted(ring, 40)]
        spots = [spot for at in shore[:: len(shore) // 60 + 1] for spot in circle(at, _OFFSHORE * 0.6, 8)]
        spots += circle(port, _OFFSHORE) + circle(port, 1.4 * _OFFSHORE)

        def fault(spot: Point) -> float:
            onward = sum(dist(spot, end) - dist(port, end) for end in lanes) / (len(lanes) or 1)
            crowding = sum(_OFFSHORE - min(dist(spot, at), _OFFSHORE) for _, at in taken.near(spot))
            return (900 if rings else 300) * self.at(spot) + 0.5 * onward + 0.8 * dist(spot, port) + 4 * crowding

        return min(spots, key=fault)


def sketched_sea(box: Box, ways: Iterable[Line], lanes: Iterable[Line], islands: Iterable[Point]) -> Rough:
    """White wherever a sea lane is nearer than any town or road."""
    rough, land = Rough(box), [at for way in ways for at in dotted(way, _BEACH / 2)]
    beach, lanes = Buckets(_BEACH * 1.2, enumerate(land)), list(lanes)
    water = [at for lane in lanes for at in dotted(lane, _BEACH / 2)]
    water += [at for island in islands for at in circle(island, 2.2 * _BEACH)]
    water = [at for at in water if holds(box, at) and not beach.near(at)]
    # Ever smaller discs round every point leave each spot with the colour of the point that is nearest.
    radius = max(box[2] - box[0], box[3] - box[1]) * 1.5
    while radius > _BEACH * 0.8:
        for points, level in ((water, 255), (land, 0)):
            for at in {(x * 4 // radius, y * 4 // radius): (x, y) for x, y in points}.values():
                rough.disc(at, radius, level)
        radius /= 1.25
    for lane in lanes:
        for end, other in ((lane[0], lane[-1]), (lane[-1], lane[0])):
            if not beach.near(end):
                rough.disc(moved(end, heading(end, other), 2), _BEACH * 0.8, 255)
    return rough
