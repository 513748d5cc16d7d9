"""Figures as SVG. It is a fifth of the weight of their pixels, and stays sharp however far a reader zooms."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import chain
from typing import Any

from PIL import Image

from tuxwar_pbem.reports.picture.figures import Figure, Part
from tuxwar_pbem.reports.picture.inks import Ink
from tuxwar_pbem.reports.picture.lines import Bend, Stroke
from tuxwar_pbem.reports.picture.pen import Box, Point, Weight

_ROOT = (
    'xmlns="http://www.w3.org/2000/svg" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" '
    "font-family=\"'Source Sans Pro','Source Sans 3',Calibri,Roboto,'Helvetica Neue',Arial,sans-serif\""
)
_FACES = {
    Weight.REGULAR: "",
    Weight.MEDIUM: ";font-weight:600",
    Weight.BOLD: ";font-weight:700",
    Weight.ITALIC: ";font-weight:600;font-style:italic",
}
_NOT_XML = {0xFFFE: None, 0xFFFF: None}


@lru_cache(maxsize=1 << 10)
def colour(ink: Ink | None) -> str:
    return f"#{bytes(ink).hex()}" if ink else "none"


@lru_cache(maxsize=1 << 13)
def _number(value: float) -> str:
    return f"{round(value, 1) or 0:g}"


def pairs(points: Iterable[Point]) -> str:
    return " ".join(map(_number, chain.from_iterable(points))).replace(" -", "-")


def _at(x: float, y: float, names: Sequence[str] = "xy") -> str:
    return (f' {names[0]}="{_number(x)}"' if x else "") + (f' {names[1]}="{_number(y)}"' if y else "")


class Markup:
    """Writes parts as elements. Whatever recurs, be it a figure or a style, is defined once."""

    def __init__(self, prefix: str) -> None:
        """Two that write into one picture must differ in `prefix`."""
        self._prefix = prefix
        self._styles: dict[str, str] = {}
        self._ids: dict[tuple[str, str], str] = {}
        self._figures: dict[int, tuple[str, Figure]] = {}

    @property
    def definitions(self) -> str:
        styles = "".join(f".{name}{{{rules}}}" for rules, name in self._styles.items())
        defined = (f'<{tag} id="{name}"{rest}' for (tag, rest), name in self._ids.items())
        return f"<style>{styles}</style><defs>{''.join(defined)}</defs>"

    def style(self, rules: str) -> str:
        if rules not in self._styles:
            self._styles[rules] = f"{self._prefix}{len(self._styles):x}"
        return f' class="{self._styles[rules]}"'

    def paint(self, fill: Ink | None, edge: Ink | None = None, width: float = 1) -> str:
        return self.style(f"fill:{colour(fill)}" + (f";stroke:{colour(edge)};stroke-width:{width:g}" if edge else ""))

    def define(self, tag: str, content: str = "", attributes: str = "") -> str:
        """Its address in the picture."""
        rest = f"{attributes}>{content}</{tag}>" if content else f"{attributes}/>"
        return "#" + self._ids.setdefault((tag, rest), f"{self._prefix}{len(self._ids):x}")

    def path(self, steps: str) -> str:
        return self.define("path", attributes=f' d="{steps}"')

    def of(self, parts: Iterable[Part]) -> str:
        return "".join(self._element(*part) for part in _joined(parts))

    def put(self, figure: Figure, x: float = 0, y: float = 0) -> str:
        if known := self._figures.get(id(figure)):
            return f'<use href="{known[0]}"{_at(x, y)}/>'
        match figure.parts:
            case [("text", *values)]:
                return self._text(x, y, *values)
            case [("haloed", inner, ink)]:
                rim = self.style(f"stroke:{colour(ink)};stroke-width:3.5;paint-order:stroke")
                return f"<g{rim}>{self.put(inner, x, y)}</g>"
            case [("put", *_)] | [("put", *_), ("put", *_)]:
                return "".join(self.put(inner, x + right, y + down) for _, inner, right, down in figure.parts)
        # The figure is held, so that no other can come to have its id.
        self._figures[id(figure)] = self.define("g", self.of(figure.parts)), figure
        return self.put(figure, x, y)

    def _element(self, kind: str, *values: Any) -> str:
        first, *rest = values
        match kind:
            case "put":
                return self.put(first, *rest)
            case "scaled":
                return f'<g transform="scale({rest[0]:.3g})">{self.put(first)}</g>'
            case "tinted":
                box = -first.width / 2, -first.height / 2, first.width / 2, first.height / 2
                return f'<g mask="url({self.define("mask", self.put(first))})">{self.box(box, rest[0])}</g>'
            case "line":
                return f'<path d="{_line(first)}"{self.paint(None, *rest)}/>'
            case "shape":
                return f'<path d="M{pairs(first)}z"{self.paint(*rest)}/>'
            case "box":
                return self.box(*values)
            case "disc":
                radius, fill, edge, width = rest
                radius -= width / 2 if edge else 0
                return f'<circle{_at(first[0], first[1], ("cx", "cy"))} r="{radius:g}"{self.paint(fill, edge, width)}/>'
            case "text":
                return self._text(0, 0, *values)
            case "bends":
                return self._strokes("".join(_bends(first)), rest[0])
        return _pixels(Image.frombytes("RGBA", first, rest[0]))

    def box(self, box: Box, fill: Ink | None, edge: Ink | None = None, width: float = 1, radius: float = 0) -> str:
        rim = width if edge and edge != fill else 0
        size = _at(box[2] - box[0] - rim, box[3] - box[1] - rim, ("width", "height"))
        corners = f' rx="{radius:g}"' if radius else ""
        paint = self.paint(fill, edge if rim else None, width)
        return f"<rect{_at(box[0] + rim / 2, box[1] + rim / 2)}{size}{corners}{paint}/>"

    def _text(self, x: float, y: float, words: str, size: int, ink: Ink, weight: Weight, room: int, low: float) -> str:
        """It is stretched or squeezed into the room that it was given, since the reader's font may be another."""
        style = self.style(f"fill:{colour(ink)};font-size:{size}px{_FACES[weight]}")
        fitting = f' textLength="{room}" lengthAdjust="spacingAndGlyphs"' if words[1:] else ""
        return f"<text{_at(x - 0.5, round(y + low))}{style}{fitting}>{escape(words.translate(_NOT_XML))}</text>"

    def _strokes(self, steps: str, strokes: Iterable[Stroke]) -> str:
        drawn = ""
        for ink, width, dash, share in strokes if steps else ():
            gap = dash * (1 - share)
            dashes = f";stroke-dasharray:{dash - gap:g} {gap:g};stroke-dashoffset:{-gap / 2:g}"
            style = self.style(f"fill:none;stroke:{colour(ink)};stroke-width:{width:g}{dashes if dash else ''}")
            drawn += f'<use href="{self.path(steps)}"{style}/>'
        return drawn


def document(size: tuple[int, int], content: str) -> bytes:
    width, height = size
    return f'<svg {_ROOT} width="{width}" height="{height}" viewBox="0 0 {width} {height}">{content}</svg>'.encode()


def _joined(parts: Iterable[Part]) -> list[Part]:
    """A shape and the line round it are one element."""
    joined: list[Part] = []
    for part in parts:
        if part[0] == "line" and joined and len(joined[-1]) == 3 and joined[-1][:2] == ("shape", part[1][:-2]):
            joined[-1] += part[2:]
        else:
            joined.append(part)
    return joined


def _line(points: Sequence[Point]) -> str:
    """The pen closes a line by drawing its first step again."""
    return f"M{pairs(points[:-2])}z" if points[2:] and points[:2] == points[-2:] else f"M{pairs(points)}"


def _bends(bends: Iterable[Bend]) -> Iterator[str]:
    pen = None
    for (x, y), (from_x, from_y), (to_x, to_y) in bends:
        start, whole = (x + from_x, y + from_y), (to_x - from_x, to_y - from_y)
        if start != pen:
            yield f"M{pairs([start])}"
        yield f"l{pairs([whole])}" if from_x * to_y == from_y * to_x else f"q{pairs([(-from_x, -from_y), whole])}"
        pen = x + to_x, y + to_y


def _pixels(sprite: Image.Image) -> str:
    sprite.save(file := BytesIO(), "PNG")
    box = _at(-sprite.width / 2, -sprite.height / 2) + _at(*sprite.size, ("width", "height"))
    return f'<image{box} href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
