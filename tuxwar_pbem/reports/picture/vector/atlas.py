"""The map and the scene on it, in the form that the page draws from."""

import base64
from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any

from msgspec.structs import replace
from PIL import Image

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import Painter, counters, inks
from tuxwar_pbem.reports.picture.chart import Basemap
from tuxwar_pbem.reports.picture.figures import Figure, Part
from tuxwar_pbem.reports.picture.inks import Ink
from tuxwar_pbem.reports.picture.lines import Bend, Stroke
from tuxwar_pbem.reports.picture.marks import stroke_of
from tuxwar_pbem.reports.picture.pen import Point
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.window import ACROSS, CORNERS, DOWN, Window

_WET = [ord("1") if level > 127 else ord("0") for level in range(256)]


def atlas_of(painter: Painter, scene: Scene) -> dict[str, object]:
    """The scene is a seat's."""
    assert scene.side
    board, liveries = painter.rules.map, counters.liveries(painter.rules)
    # The page draws the arrows itself, since it fades them, and drops a route that has been given up.
    chart = painter.chart(replace(scene, arrows=()))
    ground, (printed, shared) = chart.ground, _printed(board, chart.ground)
    shapes = shared.copy()
    return {
        **printed,
        "scene": shapes.parts(chart.marks),
        "figures": shapes.figures,
        "watched": scene.watched,
        "tints": {
            place: _colour(liveries[owner].ink)
            for place, owner in scene.owners.items()
            if owner and place in ground.areas
        },
        "arrows": [
            {
                "kind": each.going.name.lower(),
                "path": each.path,
                "stroke": _stroke(stroke_of(each.going, liveries[each.side].ink)),
            }
            for each in scene.arrows
        ],
        "focus": [place for place, _ in scene.interest.most_common()],
        "ink": _colour(liveries[scene.side].ink),
        "lettering": _colour(inks.legible_on(liveries[scene.side].ink)),
    }


@lru_cache(maxsize=1)
def _printed(board: Map, ground: Basemap) -> tuple[dict[str, object], "_Shapes"]:
    """What is the same for every seat."""
    shapes, looks, present = _Shapes(), inks.looks(board), set(board.ground.values())
    words = [word for word in looks if word in present or word == Terrain.CLEAR]
    return {
        "size": ground.size,
        "noun": board.noun,
        "terrains": [
            {
                "word": word,
                "fill": _colour(looks[word].fill),
                "wet": looks[word].like is Terrain.SEA,
                "growth": shapes.number(ground.growth[word]) if word in ground.growth else None,
            }
            for word in words
        ],
        **(_hexes(board, words) if board.hexed else _places(board, ground, words)),
        "names": board.names if board.hexed else {},
        "foreign": sorted(board.closed),
        "backdrop": _address("jpeg", ground.backdrop) if ground.backdrop else None,
        "beneath": shapes.parts(ground.beneath),
        "marks": shapes.parts(ground.marks),
    }, shapes


def _hexes(board: Map, words: Sequence[str]) -> dict[str, object]:
    number, window = {word: index for index, word in enumerate(words)}, Window.whole(board)
    grid = {"columns": board.columns, "rows": board.rows, "digits": board.digits, "first": window.point(1, 1)}
    ground = [number[board.ground[place]] for place in window.hexes(board)]
    return {"hexes": grid | {"across": ACROSS, "down": DOWN, "corners": CORNERS, "ground": ground}}


def _places(board: Map, ground: Basemap, words: Sequence[str]) -> dict[str, object]:
    number = {word: index for index, word in enumerate(words)}
    # The country round a town is drawn only if it is not clear.
    shown = {place for place, word in board.ground.items() if word != Terrain.CLEAR} - board.sea
    shown |= ground.areas | board.closed
    places = [
        [place, at, number[board.ground[place]], [_steps(ring) for ring in ground.outlines[place] if place in shown]]
        for place, at in ground.centres.items()
    ]
    links = [[*pair, _steps(line[1:-1][1::3] or line[1:-1])] for pair, line in ground.courses.items()]
    found: dict[str, object] = {"places": places, "areas": sorted(ground.areas), "links": links}
    if ground.sea:
        box, mask = ground.sea
        found["sea"] = {"box": box, "columns": mask.width, "cells": mask.point(_WET).tobytes().decode()}
    return found


class _Shapes:
    """Parts as plain values. A figure that recurs is listed once, and goes by its number."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, Figure]] = {}
        self._numbers: dict[tuple[Part, ...], int] = {}

    @property
    def figures(self) -> list[tuple[Part, ...]]:
        return list(self._numbers)

    def copy(self) -> "_Shapes":
        other = _Shapes()
        other._seen, other._numbers = self._seen.copy(), self._numbers.copy()
        return other

    def number(self, figure: Figure) -> int:
        """Figures that are alike share one, so nothing shows of what was drawn before, and for whom."""
        if seen := self._seen.get(id(figure)):
            return seen[0]
        parts = self.parts(figure.parts)
        number = self._numbers.setdefault(parts, len(self._numbers))
        self._seen[id(figure)] = number, figure  # The figure is held, so that no other can come to have its id.
        return number

    def parts(self, parts: Iterable[Part]) -> tuple[Part, ...]:
        return tuple([("put", self.number(p[1]), p[2], p[3]) if p[0] == "put" else self._part(*p) for p in parts])

    def _part(self, kind: str, *values: Any) -> Part:
        first, *rest = values
        match kind:
            case "scaled":
                return kind, self.number(first), *rest
            case "haloed" | "tinted":
                return kind, self.number(first), _colour(rest[0])
            case "line":
                return "path", _path(first), None, _colour(rest[0]), rest[1]
            case "shape":
                return "path", _path(first), _colour(rest[0]), None, 0
            case "box":
                return kind, first, _colour(rest[0]), _colour(rest[1]), *rest[2:]
            case "disc":
                return kind, first, rest[0], _colour(rest[1]), _colour(rest[2]), rest[3]
            case "text":
                return kind, first, rest[0], _colour(rest[1]), *rest[2:]
            case "bends":
                return "strokes", "".join(map(_bend, first)), tuple(map(_stroke, rest[0]))
            case "lines":
                whole = ("M0 0m" + " ".join(map(str, _steps(line))) for line in first)
                return "strokes", "".join(whole), tuple(map(_stroke, rest[0]))
        return kind, _png(Image.frombytes("RGBA", first, rest[0])), *first


@lru_cache(maxsize=1 << 10)
def _colour(ink: Ink | None) -> str | None:
    return ink and f"#{bytes(ink).hex()}"


def _stroke(stroke: Stroke) -> Part:
    return _colour(stroke.ink), *stroke[1:]


def _steps(line: Iterable[Point]) -> list[int]:
    """Each point's x and y, less those of the point before, since small numbers pack well."""
    whole = [0, 0, *(round(value) for point in line for value in point)]
    return [value - before for before, value in zip(whole, whole[2:], strict=False)]


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.3g},{y:.3g}" for x, y in points)


def _bend(bend: Bend) -> str:
    (x, y), (from_x, from_y), (to_x, to_y) = bend
    return f"M{x + from_x:g},{y + from_y:g}q{-from_x:g},{-from_y:g} {to_x - from_x:g},{to_y - from_y:g}"


def _png(sprite: Image.Image) -> str:
    file = BytesIO()
    sprite.save(file, "PNG")
    return _address("png", file.getvalue())


def _address(kind: str, picture: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
