"""The symbols that only a map of places has."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture import symbols
from tuxwar_pbem.reports.picture.inks import BLACK, COAST, EARTH, PAPER, WHITE, Ink, Look
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, Weight, down, put, text, trimmed
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.symbols import GROWTH


def mark(port: Viewport, place: Place) -> Sprite:
    """What stands for a place: a smaller sign where the usual one would touch the next."""
    board, room = port.survey.board, port.survey.elbow_room(place) * port.zoom
    cramped = room < 46 or port.small
    if place in port.survey.wet:
        return anchorage(small=cramped) if board.places[place].off else dot(4, PAPER, COAST)
    if place in board.pp:
        return _shrunk(
            symbols.settlement(city=True),
            (14 if room < 26 else 22) if cramped else 26 if place in port.survey.rings else 38,
        )
    if place in board.centres:
        return _shrunk(symbols.mine(), 18 if cramped else 30)
    return _shrunk(symbols.settlement(city=False), 10 if room < 30 or port.small else 16)


def _shrunk(sprite: Sprite, size: int) -> Sprite:
    sprite = trimmed(sprite)
    return sprite if sprite.width <= size + 2 else sprite.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(maxsize=64)
def dot(radius: int, fill: Ink, edge: Ink = BLACK) -> Sprite:
    sketch = Sketch(2 * radius + 2, 2 * radius + 2)
    sketch.disc((0, 0), radius, fill, edge, 1.3)
    return sketch.done()


@lru_cache(maxsize=2)
def anchorage(*, small: bool) -> Sprite:
    if small:
        return dot(3, PAPER, COAST)
    sketch = Sketch(20, 20)
    sketch.disc((0, 0), 9.5, PAPER, COAST, 1.1)
    sketch.line([(0, -6), (0, 6)], COAST, 1.5)
    sketch.line([(-3, -3), (3, -3)], COAST, 1.3)
    sketch.line([(5.2 * cos(pi * step / 8), 0.8 + 5.2 * sin(pi * step / 8)) for step in range(9)], COAST, 1.5)
    return sketch.done()


@lru_cache(maxsize=128)
def milestone(cost: int, *, afloat: bool = False) -> Sprite:
    """A link's cost. It is six-sided, to be told from a city's pp."""
    ink = COAST if afloat else EARTH
    figure = text(str(cost), 12, ink, Weight.BOLD)
    half = figure.width // 2 + 6
    sketch = Sketch(2 * half + 2, 16)
    corners = [(-half, 0), (4 - half, -7), (half - 4, -7), (half, 0), (half - 4, 7), (4 - half, 7)]
    sketch.shape(corners, PAPER, ink, 1)
    sprite = sketch.done()
    put(sprite, figure, sprite.width / 2 + 0.4, 8)
    return sprite


def ringed(stack: Sprite, ink: Ink) -> Sprite:
    return _plate(stack, (12, 12), PAPER, Stroke(ink, 4))


def tag(words: str, ink: Ink) -> Sprite:
    """A line or two, edged in a side's colour."""
    lines = down([text(line, 12, BLACK, Weight.BOLD, 110) for line in words.splitlines()], -3)
    return _plate(lines, (10, 4), WHITE, Stroke(ink, 2))


def _plate(face: Sprite, spare: tuple[int, int], fill: Ink, edge: Stroke) -> Sprite:
    width, height = face.width + spare[0], face.height + spare[1]
    sketch = Sketch(width, height)
    sketch.box((-width / 2, -height / 2, width / 2, height / 2), fill, edge.ink, edge.width, 2 * edge.width + 1)
    sprite = sketch.done()
    put(sprite, face, width / 2, height / 2)
    return sprite


@lru_cache(maxsize=64)
def sprig(look: Look) -> Sprite:
    """One tree, peak, dune or tuft."""
    sketch = Sketch(36, 32)
    GROWTH[look.like][0](sketch, 0, 0, look)
    return trimmed(sketch.done())
