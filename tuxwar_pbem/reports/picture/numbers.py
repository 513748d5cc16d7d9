"""Hex numbers. Each is printed on the ground, and again on a tag if anything is then drawn over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageChops

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture.inks import BLACK, FOREIGN, PAPER, Ink, legible_on, looks, mix, shallows
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, Weight, length, put, text
from tuxwar_pbem.reports.picture.window import Window, in_column

_ABOVE = 39
"""From the centre of a hex to that of its number."""
_SIZE, _TAG = 11, 12


def reach(place: Place) -> int:
    """How far a number runs to either side. All digits are of one width."""
    return (length("0" * len(place), _SIZE, Weight.REGULAR) + 1) // 2


def print_numbers(picture: Image.Image, board: Map, window: Window, *, on_picture: bool = False) -> None:
    known = looks(board)
    for place in window.hexes(board, 1):
        look = known[board.ground[place]]
        ground = PAPER if on_picture else FOREIGN if place in board.closed else look.fill
        inshore = ground == look.fill and look.like is Terrain.SEA and in_column(board, place, -1) in board.land
        _write(picture, window, place, shallows(ground) if inshore else ground, mix(ground, legible_on(ground), 0.75))


@contextmanager
def kept_readable(picture: Image.Image, board: Map, window: Window) -> Iterator[None]:
    """Whatever is drawn meanwhile passes beneath the numbers."""
    rows: dict[int, list[tuple[int, Place]]] = {}
    for place in window.hexes(board):
        x, y = window.centre(place)
        rows.setdefault(y, []).append((x, place))
    clean = {y: _band(picture, y) for y in rows}
    yield
    for y, row in rows.items():
        changed, _ = ImageChops.difference(clean[y], _band(picture, y)).getprojection()
        for x, place in row:
            if any(changed[x - reach(place) : x + reach(place)]):
                _write(picture, window, place, PAPER, BLACK)


def _band(picture: Image.Image, y: int) -> Image.Image:
    """The strip that holds the numbers of the hexes whose centres are at `y`."""
    return picture.crop((0, y - _ABOVE - 5, picture.width, y - _ABOVE + 5))


def _write(picture: Image.Image, window: Window, place: Place, ground: Ink, ink: Ink) -> None:
    x, y = window.centre(place)
    put(picture, _tag(2 * reach(place) + 4, ground), x, y - _ABOVE)
    put(picture, text(place, _SIZE, ink, Weight.REGULAR), x, y - _ABOVE)


@lru_cache(maxsize=32)
def _tag(width: int, ink: Ink) -> Sprite:
    sketch = Sketch(width, _TAG)
    sketch.box((-width / 2, -_TAG / 2, width / 2, _TAG / 2), ink, radius=4)
    return sketch.done()
