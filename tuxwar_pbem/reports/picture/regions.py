"""The shape of each kind of ground on a map of hexes, with the hexes' corners worn away."""

from collections.abc import Iterable

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, symbols
from tuxwar_pbem.reports.picture.inks import COAST
from tuxwar_pbem.reports.picture.lines import Pixel
from tuxwar_pbem.reports.picture.window import ACROSS, CORNERS, DOWN, Window

_COARSE = 4
"""Outlines are rounded off at this fraction of the full size."""
_GRAIN = 5, 5
"""The bumps of noise in a hex, across and down."""


def crisp(level: int, softness: int) -> list[int]:
    """A table that turns a blurred shape into a crisp one."""
    return [max(0, min(255, 128 + (value - level) * 255 // softness)) for value in range(256)]


def _noise(window: Window, size: tuple[int, int]) -> Image.Image:
    """What makes an outline uneven. It is the same at each spot of the map, whatever the window."""
    across, down = _GRAIN
    columns, rows = window.columns + 3, range(window.top - 1, window.top + window.rows + 2)
    lines = (f"coast{row}/{line}" for row in rows for line in range(down))
    grain = b"".join(symbols.scatter(line, (window.left + columns) * across)[-columns * across :] for line in lines)
    box = across, down, across * (1 + window.size[0] / ACROSS), down * (1 + window.size[1] / DOWN)
    noise = Image.frombytes("L", (columns * across, len(rows) * down), grain)
    return noise.resize(size, Image.Resampling.BICUBIC, box).point(lambda value: value // 4)


class Regions:
    def __init__(self, board: Map, window: Window) -> None:
        self.looks = inks.looks(board)
        self._size = width, height = window.size
        self._small = width // _COARSE, height // _COARSE
        self._noise = _noise(window, self._small)
        self._centres: dict[str, list[Pixel]] = {}
        for cell, word in window.grounds(board, 1):
            self._centres.setdefault(word, []).append(window.point(*cell))

    def land(self) -> Image.Image:
        picture = Image.new("RGB", self._size, self.looks[Terrain.CLEAR].fill)
        for terrain, look in self.looks.items():
            if terrain in self._centres and terrain != Terrain.CLEAR and look.like is not Terrain.SEA:
                picture.paste(look.fill, mask=self._full(self._of([terrain])).point(crisp(112, 12)))
        return picture

    def paint_water(self, picture: Image.Image) -> None:
        """All waters share one coast. The first fills it, and the others are painted over that."""
        waters = [each for each, look in self.looks.items() if each in self._centres and look.like is Terrain.SEA]
        if not waters:
            return
        water = self._of(waters)
        shore = self._full(water)
        offshore = self._full(water.point(crisp(150, 10)).filter(ImageFilter.GaussianBlur(4)))
        wet = shore.point(crisp(156, 10))
        deep = ImageChops.darker(offshore.point(crisp(215, 70)), shore.point(crisp(170, 9)))
        picture.paste(COAST, mask=shore.point(crisp(142, 10)))
        for terrain in waters:
            look = self.looks[terrain]
            own = None if terrain == waters[0] else self._full(self._of([terrain])).point(crisp(100, 12))
            for ink, mask in ((inks.shallows(look.fill), wet), (look.fill, deep)):
                picture.paste(ink, mask=ImageChops.darker(mask, own) if own else mask)

    def _of(self, terrains: Iterable[str]) -> Image.Image:
        region = Image.new("L", self._small)
        draw = ImageDraw.Draw(region)
        for x, y in (centre for terrain in terrains for centre in self._centres[terrain]):
            draw.polygon([((x + dx) // _COARSE, (y + dy) // _COARSE) for dx, dy in CORNERS], 255)
        return ImageChops.add(region.filter(ImageFilter.GaussianBlur(2.6)), self._noise, offset=-32)

    def _full(self, region: Image.Image) -> Image.Image:
        return region.resize(self._size, Image.Resampling.BILINEAR)
