"""Giving a figure its pixels. One that is only a group of others has none of its own: each of those is laid in turn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

from PIL import Image, ImageDraw, ImageFilter

from tuxwar_pbem.reports.picture.figures import Figure, Part, Point
from tuxwar_pbem.reports.picture.inks import Ink
from tuxwar_pbem.reports.picture.pixels import curves, letters

Layer: TypeAlias = tuple[Image.Image | Ink, Image.Image]
"""Some pixels, or one colour, and the mask that they are laid through."""

_FINE = 4
"""Pillow draws hard edges, so shapes are drawn this many times too large and then reduced."""
_SPREAD = bytes(min(255, level * 5) for level in range(256))


def lay_on(picture: Image.Image, figure: Figure, left: int, top: int) -> None:
    """The picture has no transparent part."""
    for (source, mask), x, y in _layers(figure, left, top):
        picture.paste(source, (x, y, x + mask.width, y + mask.height), mask)


def painted(figure: Figure) -> Image.Image:
    """Transparent wherever nothing is drawn."""
    picture = Image.new("RGBA", figure[:2])
    for (source, mask), x, y in _layers(figure, 0, 0):
        if not isinstance(source, Image.Image):
            source = Image.new("RGBA", mask.size, source)
            source.putalpha(mask)
        picture.alpha_composite(source, (x, y))
    return picture


def _layers(figure: Figure, left: int, top: int) -> Iterator[tuple[Layer, int, int]]:
    """Each with its corner. A figure's own strokes come before whatever is put on it."""
    width, height, parts = figure
    own = 0
    while own < len(parts) and parts[own][0] != "put":
        own += 1
    if own:
        first = parts[0]
        if first[0] == "pixels":
            yield (pixels := first[1].convert("RGBA"), pixels), left, top
        elif first[0] == "bends":
            for (ink, *stroke), ((x, y), start, end) in product(first[2], first[1]):
                mask, right, down = curves.cover(start, end, *stroke)
                yield (ink, mask), left + width // 2 + x + right, top + height // 2 + y + down
        elif first[0] == "haloed":
            yield (first[2], _halo(first[1])), left, top
            yield from _layers(first[1], left + 2, top + 2)
        else:
            yield _layer(width, height, parts[:own]), left, top
    for _, inner, x, y in parts[own:]:
        corner = left + round(x + (width - inner[0]) / 2), top + round(y + (height - inner[1]) / 2)
        yield from _layers(inner, *corner)


@lru_cache(maxsize=1 << 12)
def _layer(width: int, height: int, parts: tuple[Part, ...]) -> Layer:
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
    for (_, mask), x, y in _layers(figure, 2, 2):
        cover.paste(255, (x, y, x + mask.width, y + mask.height), mask)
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
