"""The umpire's own picture, made ready to lie under a map.

A map's coordinates are those of `Window.whole` on a map of hexes, and of `Network.planar` on a map of places.
"""

import zlib
from functools import cached_property, lru_cache
from math import hypot, log, sqrt
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageStat

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.reports.picture import inks
from tuxwar_pbem.reports.picture.inks import PAPER, Ink
from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.window import ACROSS, DOWN, Window

LONGEST = 4096
"""No more of a picture's pixels are used along either side, since no map is drawn larger."""

_REGULAR = DOWN * sqrt(3) / 2 / ACROSS
"""How much closer the columns of true hexes are than those that are drawn."""
_LIGHT, _WASH = 175, 0.18
"""So that marks and fog show on it, a dark picture is made about this light, and any is washed with some paper."""
_BUDGET = 600_000
"""The bytes that a picture should add to a map's file."""
_SMOOTHING = (0, 0), (1.4, 4), (2, 8), (3, 14)
"""Ever stronger: the radius of a blur, and the contrast that counts as grain."""


class Fit(NamedTuple):
    """Where a map lies on its picture: the pixel at the map's origin, and what a step right and a step down add."""

    origin: complex
    right: complex
    down: complex

    def pixel(self, point: Point) -> Point:
        pixel = self.origin + point[0] * self.right + point[1] * self.down
        return pixel.real, pixel.imag

    def point(self, pixel: Point) -> Point:
        offset, area = complex(*pixel) - self.origin, (self.right.conjugate() * self.down).imag
        return (offset.conjugate() * self.down).imag / area, (self.right.conjugate() * offset).imag / area


def fit_of(board: Map, size: tuple[int, int]) -> Fit:
    """Two fitted places scale and turn the picture. Without them it is stretched over the map, unless places are
    given in its own pixels."""
    pixels = board.picture.fit if board.picture else {}
    point_of = Window.whole(board).centre if board.hexed else board.network.positions.__getitem__
    if len(pixels) == 2:
        narrow = _REGULAR if board.hexed else 1
        one, other = (complex(x * narrow, y) for x, y in map(point_of, pixels))
        first, second = (complex(*pixel) for pixel in pixels.values())
        if one != other and first != second:
            turn = (second - first) / (other - one)
            return Fit(first - turn * one, turn * narrow, turn * 1j)
    if board.hexed:
        width, height = Window.whole(board).size
        return Fit(0, size[0] / width, 1j * size[1] / height)
    if not board.degrees:
        return Fit(0, 1, 1j)
    xs, ys = zip(*board.network.positions.values(), strict=True)
    right, down = size[0] / (max(xs) - min(xs) or 1), 1j * size[1] / (max(ys) - min(ys) or 1)
    return Fit(-min(xs) * right - min(ys) * down, right, down)


class Underlay:
    def __init__(self, board: Map, picture: Image.Image) -> None:
        self._picture = picture
        self._size = board.picture.size if board.picture else picture.size
        self.fit = fit_of(board, self._size)

    @property
    def extent(self) -> Box:
        """The box of map coordinates that holds the whole picture."""
        xs, ys = zip(*(self.fit.point((x, y)) for x in (0, self._size[0]) for y in (0, self._size[1])), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def under(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """What lies under a box of map coordinates, as RGBA of a given size. It is clear beyond the picture's edge."""
        right, down = self.fit.right * (box[2] - box[0]) / size[0], self.fit.down * (box[3] - box[1]) / size[1]
        # Turning takes no average, so a picture that is too fine is first made as coarse as it will be shown.
        steps = hypot(right.real, down.real), hypot(right.imag, down.imag)
        width, height = (
            max(1, min(has, round(whole / step)))
            for has, whole, step in zip(self._picture.size, self._size, steps, strict=True)
        )
        source = self._picture.resize((width, height), Image.Resampling.LANCZOS)
        source = self._light(source, size[0] * size[1]).convert("RGBA")
        (x, y), wide, high = self.fit.pixel(box[:2]), width / self._size[0], height / self._size[1]
        matrix = right.real * wide, down.real * wide, x * wide, right.imag * high, down.imag * high, y * high
        return source.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)

    def _light(self, picture: Image.Image, pixels: int) -> Image.Image:
        """A picture with as much of its grain smoothed away as it takes for so many pixels of it to be mailed."""
        middle, palette = (picture.width // 2, picture.height // 2), inks.packed(self.inks)
        strips = (
            (middle[0] - 128, 0, middle[0] + 128, picture.height),
            (0, middle[1] - 64, picture.width, middle[1] + 64),
        )
        samples = [picture.crop(strip) for strip in strips]
        for radius, grain in _SMOOTHING:
            data = b"".join(inks.indexed(_smoothed(each, radius, grain), palette).tobytes() for each in samples)
            if len(zlib.compress(data, 5)) / len(data) * pixels <= _BUDGET:
                break
        return _smoothed(picture, radius, grain)

    @cached_property
    def inks(self) -> tuple[Ink, ...]:
        """The colours that show it best, for `inks.ground`."""
        return inks.chief(self._picture, inks.PICTURE_INKS)


def underlay_of(board: Map, picture: bytes | None) -> Underlay | None:
    """None if the map has no picture, or if the bytes are none that can be drawn."""
    washed = _washed(picture) if board.picture and picture else None
    return Underlay(board, washed) if washed else None


def plain(picture: Image.Image, longest: int = LONGEST) -> Image.Image:
    """A picture's pixels alone, in RGB on paper, and no longer than a limit."""
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda value: value / 257).convert("L")
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    page = Image.new("RGB", picture.size, PAPER)
    page.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return page


def _smoothed(picture: Image.Image, radius: float, grain: int) -> Image.Image:
    """Whatever stands out from its surroundings by more than the grain, as lines and lettering do, stays sharp."""
    if not radius:
        return picture
    blurred = picture.filter(ImageFilter.GaussianBlur(radius))
    contrast = ImageChops.difference(picture.filter(ImageFilter.BoxBlur(1)), blurred).convert("L")
    lines = contrast.point(lambda level: 255 * (level > grain)).filter(ImageFilter.BoxBlur(1))
    return Image.composite(picture, blurred, lines.point(lambda level: min(255, 3 * level)))


@lru_cache(maxsize=1)
def _washed(data: bytes) -> Image.Image | None:
    from tuxwar_pbem.reading.scenario_parts.pictures import open_picture
    from tuxwar_pbem.reading.typed import Wrong

    try:
        picture = plain(open_picture(data))
    except Wrong:
        return None
    light = ImageStat.Stat(picture.convert("L")).mean[0]
    gamma = max(0.45, log(_LIGHT / 255) / log(min(max(light, 1), _LIGHT) / 255))
    levels = [255 * (level / 255) ** gamma for level in range(256)]
    return picture.point([round(level + (paper - level) * _WASH) for paper in PAPER for level in levels])
