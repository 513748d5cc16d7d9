"""Hex numbers. Each is printed on the ground, and again on a tag if anything is then drawn over it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageChops

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture.figures import Part, traced, tracing
from tuxwar_pbem.reports.picture.inks import BLACK, FOREIGN, PAPER, Ink, legible_on, looks, mix, shallows
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, Weight, length, put, text
from tuxwar_pbem.reports.picture.window import ACROSS, DOWN, RADIUS, Window, in_column

ABOVE = 39
"""From the centre of a hex to that of its number."""
_SIZE, _TAG = 11, 12
_ALONG = [((1 - step / 6) ** 2, (step / 6) ** 2) for step in range(7)]
"""What a curve's two ends weigh at some points on it."""


def reach(place: Place) -> int:
    """How far a number runs to either side. All digits are of one width."""
    return (length("0" * len(place), _SIZE, Weight.REGULAR) + 1) // 2


def grounds(board: Map, places: Iterable[Place]) -> Iterator[tuple[Place, Ink]]:
    """The colour beneath each number."""
    known = looks(board)
    for place in places:
        look = known[board.ground[place]]
        if place in board.closed:
            yield place, FOREIGN
        else:
            inshore = look.like is Terrain.SEA and in_column(board, place, -1) in board.land
            yield place, shallows(look.fill) if inshore else look.fill


@lru_cache(maxsize=64)
def ink_on(ground: Ink) -> Ink:
    return mix(ground, legible_on(ground), 0.75)


def print_numbers(picture: Image.Image, board: Map, window: Window, *, on_picture: bool = False) -> None:
    for place, painted in grounds(board, window.hexes(board, 1)):
        ground = PAPER if on_picture else painted
        _write(picture, window, place, ground, ink_on(ground))


def tags_where_crossed(parts: Iterable[Part], board: Map, window: Window) -> list[Part]:
    """What `kept_readable` would add: a tag for each number that a line among the parts passes."""
    crossed, tags = set(), tracing()
    for bend in (bend for part in parts if part[0] == "bends" for bend in part[1]):
        (x, y), (from_x, from_y), (to_x, to_y) = bend
        for before, after in _ALONG:
            at_x, at_y = x + from_x * before + to_x * after, y + from_y * before + to_y * after + ABOVE
            column = round((at_x - RADIUS) / ACROSS) + window.left
            row = round((at_y - window.point(column, window.top)[1]) / DOWN) + window.top
            centre = window.point(column, row)
            if abs(at_x - centre[0]) < 18 and abs(at_y - centre[1]) < 9:
                crossed.add(centre)
    for place in window.hexes(board):
        if window.centre(place) in crossed:
            _write(tags, window, place, PAPER, BLACK)
    return traced(tags) or []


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
        difference, half = ImageChops.difference(clean[y], _band(picture, y)), reach(row[0][1])
        changed = difference.getprojection()[0] if difference.getbbox() else []
        for x, place in row:
            if any(changed[x - half : x + half]):
                _write(picture, window, place, PAPER, BLACK)


def _band(picture: Image.Image, y: int) -> Image.Image:
    """The strip that holds the numbers of the hexes whose centres are at `y`."""
    return picture.crop((0, y - ABOVE - 5, picture.width, y - ABOVE + 5))


def _write(picture: Image.Image, window: Window, place: Place, ground: Ink, ink: Ink) -> None:
    x, y = window.centre(place)
    put(picture, _tag(2 * reach(place) + 4, ground), x, y - ABOVE)
    put(picture, text(place, _SIZE, ink, Weight.REGULAR), x, y - ABOVE)


@lru_cache(maxsize=32)
def _tag(width: int, ink: Ink) -> Sprite:
    sketch = Sketch(width, _TAG)
    sketch.box((-width / 2, -_TAG / 2, width / 2, _TAG / 2), ink, radius=4)
    return sketch.done()
