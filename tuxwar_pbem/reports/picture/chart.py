"""A whole map and a scene on it as shapes, for a page to draw. Lengths are in the pixels of the full-sized picture."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO

from msgspec import Struct
from PIL import Image

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import figures, symbols, terrain
from tuxwar_pbem.reports.picture.figures import Figure, Part
from tuxwar_pbem.reports.picture.inks import PAPER, looks
from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.underlay import Underlay
from tuxwar_pbem.reports.picture.window import Window

_BACKDROP = 1800
"""The longest side of the umpire's picture on a page."""


class Basemap(Struct, frozen=True, eq=False):
    size: tuple[int, int]
    growth: Mapping[str, Figure]
    """The trees, peaks or tufts of each terrain."""
    beneath: Sequence[Part]
    """What the sea is painted over."""
    marks: Sequence[Part]
    backdrop: bytes = b""
    """The umpire's picture, as a JPEG that covers the map."""
    centres: Mapping[Place, Point] = {}
    """The rest is for a map of places. A hex's number says where it is."""
    outlines: Mapping[Place, Sequence[Sequence[Point]]] = {}
    areas: frozenset[Place] = frozenset()
    """The places whose outlines are their own."""
    courses: Mapping[tuple[Place, Place], Sequence[Point]] = {}
    sea: tuple[Box, Image.Image] | None = None
    """A sketched sea: a coarse mask, and the box that it covers."""


class Chart(Struct, frozen=True):
    ground: Basemap
    marks: Sequence[Part]
    """All of a scene but its fog."""


def hex_ground(board: Map, underlay: Underlay | None) -> Basemap:
    window = Window.whole(board)
    beneath, marks = terrain.traced_features(board, window, on_picture=underlay is not None)
    growth = {
        word: symbols.growth_figure(look.like, 0, look)
        for word, look in looks(board).items()
        if look.like is not Terrain.SEA
    }
    backdrop = jpeg(underlay, (0, 0, *window.size), window.size) if underlay else b""
    return Basemap(window.size, growth, beneath, marks, backdrop)


def parts_of(tracing: Image.Image) -> list[Part]:
    return figures.traced(tracing) or []


def jpeg(underlay: Underlay, box: Iterable[float], size: tuple[int, int]) -> bytes:
    left, top, right, bottom = box
    shrink = max(1, max(size) / _BACKDROP)
    small = max(1, round(size[0] / shrink)), max(1, round(size[1] / shrink))
    picture, his, file = Image.new("RGB", small, PAPER), underlay.under((left, top, right, bottom), small), BytesIO()
    picture.paste(his, mask=his)
    picture.save(file, "JPEG", quality=55)
    return file.getvalue()
