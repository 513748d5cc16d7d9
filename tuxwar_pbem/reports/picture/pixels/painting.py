"""Giving a figure its pixels. One that is only a group of others has none of its own: each of those is laid in turn."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

from PIL import Image, ImageDraw, ImageFilter

from tuxwar_pbem.reports.picture.figures import Figure, Part, Point
from tuxwar_pbem.reports.picture.inks import Ink
from tuxwar_pbem.reports.picture.pixels import curves, letters

Layer: TypeAlias = tuple[Image.Image | Ink, Image.Image, int, int, int, int]
"""Some pixels or one colour, the mask that they are laid through, and its box from the figure's corner."""

_MOST_FIGURES = 1 << 13
_FINE = 4
"""Pillow draws hard edges, so shapes are drawn this many times too large and then reduced."""
_SPREAD = bytes(min(255, level * 5) for level in range(256))


def lay_on(picture: Image.Image, figure: Figure, x: int, y: int) -> None:
    """By its corner. The picture has no transparent part."""
    for source, mask, left, top, right, bottom in _layers(figure):
        picture.paste(source, (x + left, y + top, x + right, y + bottom), mask)


def painted(figure: Figure) -> Image.Image:
    """Transparent wherever nothing is drawn."""
    picture = Image.new("RGBA", figure[:2])
    for source, mask, left, top, *_ in _layers(figure):
        if not isinstance(source, Image.Image):
            source = Image.new("RGBA", mask.size, source)
            source.putalpha(mask)
        picture.alpha_composite(source, (left, top))
    return picture


_known: dict[int, tuple[list[Layer], Figure]] = {}
"""By the figure's id. The figure is held, so that no other can come to have that."""


def _layers(figure: Figure) -> list[Layer]:
    if known := _known.get(id(figure)):
        return known[0]
    width, height, parts = figure
    own = next((number for number, part in enumerate(parts) if part[0] == "put"), len(parts))
    layers = _own_layers(width, height, parts[:own]) if own else []
    for _, inner, x, y in parts[own:]:
        layers += _shifted(_layers(inner), round(x + (width - inner[0]) / 2), round(y + (height - inner[1]) / 2))
    if len(_known) >= _MOST_FIGURES:
        _known.clear()
    _known[id(figure)] = layers, figure
    return layers


def _shifted(layers: list[Layer], x: int, y: int) -> list[Layer]:
    return [(source, mask, a + x, b + y, c + x, d + y) for source, mask, a, b, c, d in layers]


def _own_layers(width: int, height: int, parts: tuple[Part, ...]) -> list[Layer]:
    """A figure's own strokes, which come before whatever is put on it."""
    match parts[0]:
        case "pixels", size, data:
            return [(pixels := Image.frombytes("RGBA", size, data), pixels, 0, 0, width, height)]
        case "haloed", inner, rim:
            return [(rim, _halo(inner), 0, 0, width, height), *_shifted(_layers(inner), 2, 2)]
        case "bends", bends, strokes:
            layers: list[Layer] = []
            for (ink, *stroke), ((x, y), start, end) in product(strokes, bends):
                mask, left, top = curves.cover(start, end, *stroke)
                layers += _shifted([(ink, mask, 0, 0, *mask.size)], width // 2 + x + left, height // 2 + y + top)
            return layers
    return [(*_pixels(width, height, parts), 0, 0, width, height)]


@lru_cache(maxsize=1 << 12)
def _pixels(width: int, height: int, parts: tuple[Part, ...]) -> tuple[Image.Image | Ink, Image.Image]:
    match parts[0]:
        case "text", words, size, ink, weight, *_:
            return ink, letters.cover(words, size, weight, width)
        case "tinted", inner, ink:
            return ink, painted(inner).convert("L")
        case "scaled", inner, _:
            pixels = painted(inner).resize((width, height), Image.Resampling.LANCZOS)
        case _:
            pixels = _sketched(width, height, parts)
    return pixels, pixels


@lru_cache(maxsize=1 << 10)
def _halo(figure: Figure) -> Image.Image:
    cover = Image.new("L", (figure.width + 4, figure.height + 4))
    for _, mask, left, top, right, bottom in _shifted(_layers(figure), 2, 2):
        cover.paste(255, (left, top, right, bottom), mask)
    # Pillow's `point` would take longer over the table than over these few pixels.
    return Image.frombytes("L", cover.size, cover.filter(ImageFilter.BoxBlur(1.4)).tobytes().translate(_SPREAD))


def _sketched(width: int, height: int, parts: Iterable[Part]) -> Image.Image:
    # Every stroke is opaque, so the colours are already weighted by their alpha, as reducing needs them.
    picture = Image.new("RGBa", (width * _FINE, height * _FINE))
    draw, across, down = ImageDraw.Draw(picture), (picture.width - 1) / 2, (picture.height - 1) / 2

    def fine(*points: Point) -> list[Point]:
        return [(x * _FINE + across, y * _FINE + down) for x, y in points]

    def solid(ink: Ink | None) -> Any:
        return ink and (*ink, 255)

    for part in parts:
        match part:
            case "line", points, ink, thickness:
                run = fine(*points)
                curves.round_line(draw, run, solid(ink), round(thickness * _FINE), run[1:-1] if thickness > 1 else ())
            case "shape", points, fill:
                draw.polygon(fine(*points), solid(fill))
            case "box", box, fill, edge, thickness, radius:
                (left, top), (right, bottom) = fine(box[:2], box[2:])
                corners = round(left + 0.5), round(top + 0.5), round(right - 0.5), round(bottom - 0.5)
                rim = round(thickness * _FINE)
                draw.rounded_rectangle(corners, round(radius * _FINE), solid(fill), solid(edge), rim)
            case "disc", (x, y), radius, fill, edge, thickness:
                ends = fine((x - radius, y - radius), (x + radius, y + radius))
                draw.ellipse(ends, solid(fill), solid(edge), round(thickness * _FINE))
    return picture.reduce(_FINE).convert("RGBA")
