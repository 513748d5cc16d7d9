"""The whole of a huge map, at a scale too small for counters and hex numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from PIL import Image, ImageDraw

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.reports.picture import counters
from tuxwar_pbem.reports.picture.inks import (
    BLACK,
    BOARD,
    COAST,
    EARTH,
    FOREIGN,
    PAPER,
    RIVER,
    WHITE,
    Livery,
    looks,
    mix,
)
from tuxwar_pbem.reports.picture.pen import Point, Sprite, Weight, across, haloed, put, text
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.underlay import Underlay
from tuxwar_pbem.reports.picture.window import Window

NOTE = (
    "The whole map, at a small scale. Columns and rows are numbered along its edges. Squares are cities, dots are "
    "towns and diamonds are resource centres; a place is named where there is room."
)
FORCES_NOTE = "A round label gives the number of blocks in a hex. Labels may overlap."
_SPAN, _RULER, _CELL = 3000, 28, 8


class Overview:
    def __init__(self, board: Map, underlay: Underlay | None = None) -> None:
        self._underlay = underlay
        self._board, self._window = board, Window.whole(board)
        width, height = self._window.size
        self._scale = min(0.35, _SPAN / max(width, height))
        size = round(width * self._scale) + _RULER, round(height * self._scale) + _RULER
        self._picture = Image.new("RGB", size, PAPER)
        self._draw = ImageDraw.Draw(self._picture)
        self._written: set[tuple[int, int]] = set()

    def drawn(self, scene: Scene, liveries: Mapping[str, Livery]) -> Image.Image:
        self._ground()
        self._rulers()
        for (place, side), count in sorted(Counter((unit.hex, unit.side) for unit in scene.units).items()):
            put(self._picture, counters.badge(str(count), liveries[side], own=False), *self._at(place))
        self._places(scene, liveries)
        return self._picture

    def _small(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale + _RULER, y * self._scale + _RULER) for x, y in points]

    def _at(self, place: Place) -> Point:
        return self._small([self._window.centre(place)])[0]

    def _ground(self) -> None:
        board, window, draw = self._board, self._window, self._draw
        known = looks(board)
        for place, kind in board.ground.items():
            fill = mix(FOREIGN, BLACK, 0.08) if place in board.closed else known[kind].fill
            draw.polygon(self._small(window.corners(place)), fill, mix(fill, BLACK, 0.08 * (self._scale > 0.2)))
        if self._underlay:
            size = self._picture.width - _RULER, self._picture.height - _RULER
            self._picture.paste(his := self._underlay.under((0, 0, *window.size), size), (_RULER, _RULER), his)
        for one, other in sorted(board.river_sides):
            draw.line(self._small(window.hexside(one, other)), RIVER, 2)
        for chains, ink, width in ((board.canals.values(), COAST, 4), (board.roads, EARTH, 2)):
            for one, other in (pair for chain in chains for pair in pairwise(chain)):
                draw.line([self._at(one), self._at(other)], ink, width)
        for name, corners in board.boards.items():
            part = Window.between(*corners)
            (x, y), (width, height) = window.point(part.left, part.top), part.size
            frame = self._small([(x - 42, y - 48), (x + width - 70, y + height - 96)])
            draw.rectangle(frame, None, BOARD, 2)
            self._write(haloed(text(f"Board {name}", 15, BOARD, Weight.BOLD, 160)), frame[0][0] + 4, frame[0][1] + 14)

    def _rulers(self) -> None:
        for number in range(5, max(self._board.columns, self._board.rows) + 1, 5):
            (x, _), (_, y) = self._small([self._window.point(number, 1), self._window.point(1, number)])
            if number <= self._board.columns:
                put(self._picture, text(str(number), 13), x, _RULER / 2)
            if number <= self._board.rows:
                put(self._picture, text(str(number), 13), _RULER / 2, y)

    def _places(self, scene: Scene, liveries: Mapping[str, Livery]) -> None:
        board, held = self._board, {unit.hex for unit in scene.units}
        for place in sorted(set(board.centres) - held):
            self._draw.regular_polygon((*self._at(place), 6), 4, 45, BLACK, WHITE)
        yields = any(board.pp.values())
        for place in sorted(board.names, key=lambda place: (-board.pp.get(place, -1), place)):
            (x, y), owner, city = self._at(place), scene.owners.get(place), place in board.pp
            if city and place not in held:
                self._draw.rectangle((x - 4, y - 4, x + 4, y + 4), liveries[owner].ink if owner else WHITE, BLACK, 2)
            elif place not in held:
                self._draw.circle((x, y), 3, BLACK)
            label = [counters.place_name(board.names[place], 140, city=city)[0]]
            label += [haloed(text(str(board.pp[place]), 13))] if city and yields else []
            name, gap = across(label), 15 if place in held else 6
            self._write(name, x + gap if x + gap + name.width <= self._picture.width else x - gap - name.width, y)

    def _write(self, label: Sprite, left: float, y: float) -> None:
        """Put a label down, unless it would cover another."""
        left = min(left, self._picture.width - label.width)
        columns = range(int(left) // _CELL, int(left + label.width) // _CELL + 1)
        cells = {(column, int(y + dy) // _CELL) for column in columns for dy in (-6, 0, 6)}
        if self._written.isdisjoint(cells):
            self._written |= cells
            put(self._picture, label, left + label.width / 2, y)
