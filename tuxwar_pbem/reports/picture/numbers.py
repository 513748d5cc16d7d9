"""Hex numbers. Each is printed on the ground, and again on a tag if anything is then drawn over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture.inks import BLACK, FILL, FOREIGN, PAPER, SHALLOWS, Ink, mix
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, Weight, length, put, text
from tuxwar_pbem.reports.picture.window import Window, in_column

ABOVE = 39
"""From the centre of a hex to that of its number."""
_SIZE, _TAG = 11, 12


def reach(place: Hex) -> int:
    """How far a number runs to either side. All digits are of one width."""
    return (length("0" * len(place), _SIZE, Weight.REGULAR) + 1) // 2


def print_numbers(picture: Image.Image, board: Map, window: Window) -> None:
    for place in window.hexes(board, 1):
        ground = FOREIGN if place in board.closed else FILL[board.ground[place]]
        inshore = ground == FILL[Terrain.SEA] and in_column(board, place, -1) in board.land
        _write(picture, window, place, SHALLOWS if inshore else ground, mix(ground, BLACK, 0.75))


@contextmanager
def kept_readable(picture: Image.Image, board: Map, window: Window) -> Iterator[None]:
    """Whatever is drawn meanwhile passes beneath the numbers."""
    boxes = {place: _box(window, place) for place in window.hexes(board)}
    clean = {place: picture.crop(box).tobytes() for place, box in boxes.items()}
    yield
    for place, box in boxes.items():
        if picture.crop(box).tobytes() != clean[place]:
            _write(picture, window, place, PAPER, BLACK)


def _box(window: Window, place: Hex) -> tuple[int, int, int, int]:
    (x, y), half = window.centre(place), reach(place)
    return x - half, y - ABOVE - 5, x + half, y - ABOVE + 5


def _write(picture: Image.Image, window: Window, place: Hex, ground: Ink, ink: Ink) -> None:
    x, y = window.centre(place)
    put(picture, _tag(2 * reach(place) + 4, ground), x, y - ABOVE)
    put(picture, text(place, _SIZE, ink, Weight.REGULAR), x, y - ABOVE)


@lru_cache(maxsize=32)
def _tag(width: int, ink: Ink) -> Sprite:
    sketch = Sketch(width, _TAG)
    sketch.box((-width / 2, -_TAG / 2, width / 2, _TAG / 2), ink, radius=4)
    return sketch.done()
