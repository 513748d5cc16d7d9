"""What each sprite is drawn from. A page draws it again at any size, and a picture gives it pixels.

A scene is put on a `tracing` just as it is on a picture, and what is left there is the list of its figures.
"""

from typing import Any, NamedTuple, TypeAlias

from PIL import Image

Point: TypeAlias = tuple[float, float]
Part: TypeAlias = tuple[Any, ...]
"""A word for the kind of stroke, and then its values. Points are measured from the figure's centre."""

FIGURE, _TRACING = "figure", "tracing"
"""Keys in an image's `info`."""


class Figure(NamedTuple):
    width: int
    height: int
    parts: tuple[Part, ...] = ()


def figure_of(sprite: Image.Image) -> Figure:
    """A sprite that the pen did not make has only its pixels."""
    figure: Figure | None = sprite.info.get(FIGURE)
    if figure is None:
        return Figure(*sprite.size, (("pixels", sprite.size, sprite.convert("RGBA").tobytes()),))
    if figure[:2] != sprite.size:
        return Figure(*sprite.size, (("scaled", figure, sprite.width / figure.width),))
    return figure


def tracing() -> Image.Image:
    """A picture with no pixels to speak of, which lists whatever is put on it."""
    picture = Image.new("RGB", (1, 1))
    picture.info[_TRACING] = []
    return picture


def traced(picture: Image.Image) -> list[Part] | None:
    """None for an ordinary picture."""
    return picture.info.get(_TRACING)
