"""A window on a map of hexes as SVG: the same ground that `terrain` paints, in outlines."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.map.grid import column_row
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, numbers, terrain
from tuxwar_pbem.reports.picture.inks import BLACK, COAST, FOREIGN, PAPER, Look, mix
from tuxwar_pbem.reports.picture.lines import Pixel
from tuxwar_pbem.reports.picture.symbols import growth_figure, variant
from tuxwar_pbem.reports.picture.vector.svg import Markup, colour, pairs
from tuxwar_pbem.reports.picture.window import ACROSS, CORNERS, DOWN, Window

Cell: TypeAlias = tuple[int, int]

_VARIANTS = 2
"""Of each terrain's growth. A picture has more, but here each must be spelt out."""
_SHALLOWS = (34, 0.3), (24, 0.4), (14, 0.6)
"""Bands along a coast: the width of each, of which half is at sea, and its opacity."""


@lru_cache(maxsize=2)
def ground(board: Map, window: Window) -> str:
    markup, looks, cells = Markup("g"), inks.looks(board), dict[str, list[Cell]]()
    for cell, word in window.grounds(board, 2):
        cells.setdefault(word, []).append(cell)
    present = [word for word in looks if word in cells and word != Terrain.CLEAR]
    waters = [word for word in present if looks[word].like is Terrain.SEA]
    (beneath, marks), near = terrain.traced_features(board, window, on_picture=False), window.hexes(board, 1)
    off_map = [cell for cell in window.cells(1) if not (1 <= cell[0] <= board.columns and 1 <= cell[1] <= board.rows)]
    land = {word: looks[word] for word in cells if word not in waters}
    growth = {word: [growth_figure(look.like, n, look) for n in range(_VARIANTS)] for word, look in land.items()}
    layers = [
        markup.box((0, 0, *window.size), looks[Terrain.CLEAR].fill),
        *(
            f'<path d="{_rounded(window, cells[word])}"{markup.paint(looks[word].fill)}/>'
            for word in present
            if word not in waters
        ),
        *(
            markup.put(growth[word][variant(place) % _VARIANTS], *window.centre(place))
            for place in near
            if (word := board.ground[place]) in growth
        ),
        markup.of(beneath),
        *_waters(markup, window, [(looks[word], cells[word]) for word in waters]),
        _hatched(markup, _angular(window, [column_row(place) for place in near if place in board.closed])),
        _grid(markup, window),
        f'<path d="{_angular(window, off_map)}"{markup.paint(PAPER, PAPER)}/>',
        markup.of(marks),
        *_numbers(markup, board, window),
    ]
    return markup.definitions + "".join(layers)


def fog(window: Window, watched: Iterable[Place]) -> str:
    seen = _angular(window, [column_row(place) for place in watched if window.shows(place, 1)])
    everywhere = "M0 0H{}V{}H0Z".format(*window.size)
    return f'<path d="{everywhere}{seen}" fill-rule="evenodd" fill="{colour(inks.FOG)}" opacity="{inks.FOGGINESS}"/>'


def _waters(markup: Markup, window: Window, waters: list[tuple[Look, list[Cell]]]) -> Iterator[str]:
    """All share one coast. The first fills it, and the others are painted over that."""
    if not waters:
        return
    coast = f'<use href="{markup.path(_rounded(window, [cell for _, cells in waters for cell in cells]))}"'
    (first, _), *others = waters
    yield f'<g clip-path="url({markup.define("clipPath", coast + "/>")})">{coast}{markup.paint(first.fill)}/>'
    yield from (f'<path d="{_rounded(window, cells)}"{markup.paint(look.fill)}/>' for look, cells in others)
    for width, opacity in _SHALLOWS:
        yield f'{coast}{markup.paint(None, inks.shallows(first.fill), width)} opacity="{opacity}"/>'
    yield f"</g>{coast}{markup.paint(None, COAST, 1.6)}/>"


def _hatched(markup: Markup, outline: str) -> str:
    wash = f'<path d="M0 0H11V11H0" fill="{colour(FOREIGN)}" opacity=".55"/>'
    line = f'<path d="M0 11L11 0"{markup.paint(None, mix(FOREIGN, BLACK, 0.34), 0.8)}/>'
    return f'<path d="{outline}" fill="{_pattern(markup, 11, 11, wash + line)}"/>' if outline else ""


def _grid(markup: Markup, window: Window) -> str:
    centres = [window.point(window.left + across, window.top + down) for across in (-1, 0, 1) for down in (-1, 0)]
    steps = "".join("M" + pairs((x + dx, y + dy) for dx, dy in (*CORNERS, CORNERS[0])) for x, y in centres)
    lines = f'<path d="{steps}"{markup.paint(None, BLACK, 1.25)} opacity=".2"/>'
    return '<rect width="{}" height="{}" fill="{}"/>'.format(*window.size, _pattern(markup, 2 * ACROSS, DOWN, lines))


def _pattern(markup: Markup, width: int, height: int, content: str) -> str:
    size = f' width="{width}" height="{height}" patternUnits="userSpaceOnUse"'
    return f"url({markup.define('pattern', content, size)})"


def _numbers(markup: Markup, board: Map, window: Window) -> Iterator[str]:
    """Each has a rim of the ground's colour, which clears a road from under it."""
    groups: dict[inks.Ink, list[Place]] = {}
    for place, ink in numbers.grounds(board, window.hexes(board)):
        groups.setdefault(ink, []).append(place)
    for ink, places in groups.items():
        rim = f"stroke:{colour(ink)};stroke-width:4;paint-order:stroke"
        yield f"<g{markup.style(f'fill:{colour(numbers.ink_on(ink))};font-size:10.5px;{rim}')}>"
        for place in places:
            x, y = window.centre(place)
            yield f'<text x="{x}" y="{y - numbers.ABOVE + 4}">{place}</text>'
        yield "</g>"


def _rings(window: Window, cells: Iterable[Cell]) -> Iterator[list[Pixel]]:
    """Round some hexes taken together. Three hexes meet at a corner, so one ring at most passes it."""
    centres = {window.point(*cell) for cell in cells}
    # Across an edge, the next centre is the sum of its two corners.
    onward = dict(
        sorted(
            ((x + a, y + b), (x + c, y + d))
            for (a, b), (c, d) in pairwise((*CORNERS, CORNERS[0]))
            for x, y in centres
            if (x + a + c, y + b + d) not in centres
        )
    )
    while onward:
        ring = list(onward.popitem())
        while ring[-1] != ring[0]:
            ring.append(onward.pop(ring[-1]))
        yield ring


def _steps(points: Iterable[Pixel]) -> str:
    return " ".join(f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(points)).replace(" -", "-")


def _angular(window: Window, cells: Iterable[Cell]) -> str:
    return "".join(f"M{pairs(ring[:1])}l{_steps(ring[:-1])}z" for ring in _rings(window, cells))


def _rounded(window: Window, cells: Iterable[Cell]) -> str:
    """Curves from the middle of each edge to that of the next."""
    steps = ""
    for ring in _rings(window, cells):
        middles = [((a + x) // 2, (b + y) // 2) for (a, b), (x, y) in pairwise([*ring, ring[1]])]
        first = f"{_steps([middles[0], ring[1]])} {_steps(middles[:2])}"
        steps += f"M{pairs(middles[:1])}q{first}t{_steps(middles[1:])}z"
    return steps
