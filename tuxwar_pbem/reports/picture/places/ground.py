"""The printed map of places: all that is the same in every turn."""

from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter

from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, COAST, EARTH, FILL, PAPER, RIVER, SHALLOWS, Look, mix
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Point, put
from tuxwar_pbem.reports.picture.places import regions, signs
from tuxwar_pbem.reports.picture.places.regions import COARSE
from tuxwar_pbem.reports.picture.places.strokes import trace
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.places.ways import STROKES, LinkKind
from tuxwar_pbem.reports.picture.regions import crisp
from tuxwar_pbem.reports.picture.terrain import RIVERS, ground_of, hatch
from tuxwar_pbem.reports.picture.underlay import Underlay

BORDER = Stroke(mix(FILL[Terrain.MOUNTAIN], BLACK, 0.55), 1.5)
BARRIER = Stroke(BLACK, 4.5)
_SEA_BORDER = Stroke(mix(FILL[Terrain.SEA], BLACK, 0.18), 1.2)
_THIN = {
    LinkKind.LANE: Stroke(mix(SHALLOWS, COAST, 0.67), 1),
    LinkKind.TRACK: Stroke(EARTH, 1.2, 6, 0.45),
    LinkKind.ROAD: Stroke(EARTH, 1.7),
}
PATCH = 74
"""How far a town's terrain is shown around it."""
_APART = {Terrain.FOREST: 19, Terrain.MOUNTAIN: 29, Terrain.MARSH: 27, Terrain.DESERT: 32, Terrain.CLEAR: 52}
"""From one tree, peak or tuft to the next. They are sparser in an area, whose borders must stand out."""


def ground(port: Viewport) -> Image.Image:
    """A viewport's ground, as indexes into `ground_of`."""
    survey, board = port.survey, port.survey.board
    picture = _traced(port, survey.underlay) if survey.underlay else _painted(port)
    if foreign := [place for place in port.near if place in board.closed]:
        hatch(picture, regions.patches(port, foreign, PATCH))
    draw_ways(picture, port)
    return inks.indexed(picture, inks.packed(ground_of(board, survey.underlay)))


def draw_ways(picture: Image.Image, port: Viewport) -> None:
    """Borders, links and bridges."""
    survey, board = port.survey, port.survey.board
    for afloat, stroke in ((True, _SEA_BORDER), (False, BORDER)):
        places = (place for place in port.near if place in survey.rings and (place in survey.wet) == afloat)
        rings = [[*ring, ring[0]] for place in places for ring in port.outline(place)]
        trace(picture, rings, stroke._replace(width=0.7) if port.small else stroke)
    trace(picture, map(port.line, port.ways.barriers), BARRIER._replace(width=2) if port.small else BARRIER)
    if survey.of_areas or survey.underlay:
        draw_rivers(picture, port)
    for kind in LinkKind:
        lines = [port.course(*pair) for pair in port.pairs if port.ways.drawn.get(pair) is kind]
        trace(picture, lines, *strokes_of(kind, port))
    for pair, (at, (x, y)) in port.ways.crossings.items():
        if pair in board.bridges and not port.small:
            put(picture, symbols.bridge((round(x * 20), round(y * 20))), *port.point(at))


def strokes_of(kind: LinkKind, port: Viewport) -> tuple[Stroke, ...]:
    """Over the umpire's picture a road is narrow, and a broken line has a pale rim."""
    strokes = (_THIN[kind],) if port.small else STROKES[kind]
    if not port.survey.underlay or port.small:
        return strokes
    if kind is LinkKind.ROAD:
        return tuple(stroke._replace(width=stroke.width * 0.7) for stroke in strokes)
    return strokes[0]._replace(ink=PAPER, width=strokes[0].width + 2), *strokes


def _traced(port: Viewport, underlay: Underlay) -> Image.Image:
    left, top, right, bottom = (edge / port.survey.scale for edge in port.box)
    picture, his = Image.new("RGB", port.size, PAPER), underlay.under((left, top, right, bottom), port.size)
    picture.paste(his, mask=his)
    return picture


def _painted(port: Viewport) -> Image.Image:
    survey, board = port.survey, port.survey.board
    looks = inks.looks(board)
    picture = Image.new("RGB", port.size, looks[Terrain.CLEAR].fill)
    _grow(picture, port, looks[Terrain.CLEAR], None)
    for terrain in sorted({board.ground[place] for place in port.near} - {Terrain.SEA, Terrain.CLEAR}):
        mask = regions.patches(port, (place for place in port.near if board.ground[place] == terrain), PATCH)
        picture.paste(looks[terrain].fill, mask=mask)
        _grow(picture, port, looks[terrain], mask)
    if survey.of_areas:
        _surround(picture, port, looks[Terrain.SEA])
        return picture
    # Rivers run on into the sea, which is then painted over their ends.
    draw_rivers(picture, port)
    if survey.wet:
        _paint_sea(picture, port, looks[Terrain.SEA])
    return picture


def draw_rivers(picture: Image.Image, port: Viewport) -> None:
    lines = [port.line(line) for lines in port.ways.rivers.values() for line in lines]
    trace(picture, lines, *([Stroke(RIVER, 2.4)] if port.small or port.survey.underlay else RIVERS))


def _grow(picture: Image.Image, port: Viewport, look: Look, mask: Image.Image | None) -> None:
    """Trees, peaks or tufts, wherever the whole of one is within a mask."""
    if port.small or look.like not in _APART:
        return
    sprig = signs.sprig(look)
    for x, y in _scattered(port, round(_APART[look.like] * (1.7 if port.survey.of_areas else 1))):
        corners = ((x + dx * sprig.width, y + dy * sprig.height) for dx in (-0.5, 0.5) for dy in (-0.4, 0.5))
        inside = ((int(min(max(a, 0), port.size[0] - 1)), int(min(max(b, 0), port.size[1] - 1))) for a, b in corners)
        if not mask or all(map(mask.getpixel, inside)):
            put(picture, sprig, x, y)


def _scattered(port: Viewport, apart: int) -> Iterator[Point]:
    left, top, right, bottom = (round(edge * port.zoom) for edge in port.box)
    jitter = symbols.scatter("growth", 1 << 12)
    for row in range(top // apart - 1, bottom // apart + 2):
        for column in range(left // apart - 1, right // apart + 2):
            dx, dy = (jitter[(row * 67 + column + 2048 * axis) % len(jitter)] / 600 for axis in (0, 1))
            yield (column + row % 2 / 2 + dx) * apart - left, (row + dy) * apart - top


def _paint_sea(picture: Image.Image, port: Viewport, look: Look) -> None:
    sea = regions.sea(port)
    shore = regions.enlarged(port, sea)
    picture.paste(COAST, mask=shore.point(crisp(122, 10)))
    picture.paste(_water(port, sea.point(crisp(128, 10)), look), mask=shore.point(crisp(134, 10)))
    if port.survey.rings:
        picture.paste(look.fill, mask=regions.areas(port, port.survey.wet))


def _water(port: Viewport, sea: Image.Image, look: Look) -> Image.Image:
    """Sea all over, but paler near the edge of a coarse shape."""
    water = Image.new("RGB", port.size, inks.shallows(look.fill))
    deep = regions.enlarged(port, sea.filter(ImageFilter.GaussianBlur(1 + 3 * port.zoom)))
    water.paste(look.fill, mask=deep.point(crisp(215, 70)))
    return water


def _surround(picture: Image.Image, port: Viewport, look: Look) -> None:
    """What no area of land covers is sea, or bare paper if the map has no sea."""
    survey = port.survey
    dry = [place for place in port.near if place not in survey.wet]
    islets = ([port.line(survey.country(place, 14))] for place in dry if place not in survey.rings)
    outside = ImageChops.invert(ImageChops.lighter(regions.areas(port, dry), regions.filled(port.size, islets)))
    picture.paste(_water(port, outside.reduce(COARSE), look) if survey.wet else PAPER, mask=outside)
