"""Land and water, roughly: where a port's own waters lie, and a coast for a map that gives none."""

from collections.abc import Iterable, Sequence
from math import ceil, dist

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places.plane import Buckets, Polyline, circle, dotted
from tuxwar_pbem.reports.picture.symbols import scatter

_MOST_CELLS = 900
_OFFSHORE = 62
_BAY, _WET = 70, 134
_BEACH = 32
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

    def stroke(self, line: Polyline, radius: float, level: int) -> None:
        self._draw.line(list(map(self.cell, line)), level, round(2 * radius / self.grain))
        for at in line:
            self.disc(at, radius, level)

    def fill(self, ring: Polyline, level: int) -> None:
        self._draw.polygon(list(map(self.cell, ring)), level)


class DryLand:
    """What is surely land: areas, towns, and the ways between towns."""

    def __init__(self, box: Box, rings: Iterable[Polyline], ways: Iterable[Polyline]) -> None:
        self._rough = rough = Rough(box)
        for ring in rings:
            rough.fill(ring, 255)
        for way in ways:
            rough.stroke(way, _BEACH * 0.7, 255)
        near, far = (rough.image.filter(ImageFilter.GaussianBlur(reach / rough.grain)) for reach in (12, 60))
        self._levels = Image.blend(near, far, 0.35).tobytes()

    def at(self, point: Point) -> float:
        """From 0 in open water to 1 far inland."""
        (x, y), (width, height) = self._rough.cell(point), self._rough.image.size
        return self._levels[int(y) * width + int(x)] / 255 if 0 <= x < width and 0 <= y < height else 0

    def offshore(self, port: Point, rings: Sequence[Polyline], lanes: Sequence[Point], taken: Buckets[str]) -> Point:
        """A spot in open water by a port, or by its area, on the side where its lanes go."""
        shore = [at for ring in rings for at in dotted(ring, 40)]
        spots = [spot for at in shore[:: len(shore) // 60 + 1] for spot in circle(at, _OFFSHORE * 0.6, 8)]
        spots += circle(port, _OFFSHORE) + circle(port, 1.4 * _OFFSHORE)

        def fault(spot: Point) -> float:
            onward = sum(dist(spot, end) - dist(port, end) for end in lanes) / (len(lanes) or 1)
            crowding = sum(_OFFSHORE - min(dist(spot, at), _OFFSHORE) for _, at in taken.near(spot))
            return (900 if rings else 300) * self.at(spot) + 0.5 * onward + 0.8 * dist(spot, port) + 4 * crowding

        return min(spots, key=fault)


def sketched_sea(box: Box, ways: Iterable[Polyline], lanes: Iterable[Polyline], islands: Iterable[Point]) -> Rough:
    """White wherever sea lanes are nearer than towns and roads."""
    land, water = Rough(box), Rough(box)
    for way in ways:
        land.stroke(way, _BEACH, 255)
    for lane in lanes:
        water.stroke(lane, _BEACH, 255)
        for end in (lane[0], lane[-1]):
            land.disc(end, _BEACH * 0.6, 0)
    for island in islands:
        water.disc(island, 2.6 * _BEACH, 255)
    known = ImageChops.lighter(land.image, water.image)
    afloat = ImageChops.subtract(water.image, land.image)
    guess = _spread(Image.merge("LA", (afloat, known)))
    guess = guess.point(lambda level: 255 * (level > _WET)).filter(ImageFilter.GaussianBlur(20 / water.grain))
    width, height = guess.size
    grain = width * water.grain // _BAY + 2, height * water.grain // _BAY + 2
    bays = Image.frombytes("L", grain, scatter("bays", grain[0] * grain[1])).resize(
        guess.size, Image.Resampling.BICUBIC
    )
    water.image = Image.blend(guess, bays, 0.3).point(lambda level: 255 * (level > 127))
    water.image = ImageChops.subtract(ImageChops.lighter(water.image, afloat), land.image)
    return water


def _spread(known: Image.Image) -> Image.Image:
    """A grey picture whose clear parts are filled in from around them, by way of ever smaller copies."""
    if max(known.size) < 2:
        return known.getchannel("L")
    smaller = known.reduce(2)
    smaller.putalpha(smaller.getchannel("A").point(lambda level: min(255, 2 * level)))
    rest = _spread(smaller).resize(known.size, Image.Resampling.BILINEAR, (0, 0, known.width / 2, known.height / 2))
    # What is far from everything is taken for land.
    rest = rest.filter(ImageFilter.BoxBlur(1)).point(lambda level: level * (0.9 if max(known.size) < 20 else 1))
    return Image.composite(known.getchannel("L"), rest, known.getchannel("A"))
