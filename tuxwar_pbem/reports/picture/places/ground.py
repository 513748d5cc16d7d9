"""The printed map of places: all that is the same in every turn."""

from collections.abc import Iterator

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, COAST, EARTH, FILL, FOREIGN, PAPER, RIVER, SHALLOWS, mix
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Point, put
from tuxwar_pbem.reports.picture.places import regions
from tuxwar_pbem.reports.picture.places.regions import COARSE, crisp
from tuxwar_pbem.reports.picture.places.signs import SMALL
from tuxwar_pbem.reports.picture.places.strokes import trace
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.places.ways import STROKES, LinkKind, Ways
from tuxwar_pbem.reports.picture.terrain import RIVERS

BORDER = Stroke(mix(FILL[Terrain.CLEAR], BLACK, 0.55), 1.3)
_SEA_BORDER = Stroke(mix(FILL[Terrain.SEA], BLACK, 0.18), 1)
_THIN = {LinkKind.LANE: Stroke(mix(SHALLOWS, COAST, 0.67), 1), LinkKind.TRACK: Stroke(EARTH, 1.2, 6, 0.45)}
_PATCH = 78
"""How far a town's terrain is shown around it."""
_ACROSS, _DOWN = 84, 76
"""From one clump of trees or hills to the next."""


def ground(port: Viewport, ways: Ways) -> Image.Image:
    """A viewport's ground, as indexes into `inks.TERRAIN`."""
    survey, board = port.survey, port.survey.board
    picture = Image.new("RGB", port.size, FILL[Terrain.CLEAR])
    _grow(picture, port, Terrain.CLEAR)
    for kind in sorted({board.looks[place] for place in port.near} - {Terrain.SEA, Terrain.CLEAR}):
        cover = Image.new("RGB", port.size, FILL[kind])
        _grow(cover, port, kind)
        places = (place for place in port.near if board.looks[place] is kind)
        picture.paste(cover, mask=regions.patches(port, places, _PATCH))
    if survey.of_areas:
        _surround(picture, port)
    elif survey.wet:
        _paint_sea(picture, port)
    if foreign := [place for place in port.near if place in board.closed]:
        _hatch(picture, regions.patches(port, foreign, _PATCH))
    for afloat, stroke in ((True, _SEA_BORDER), (False, BORDER)):
        places = (place for place in port.near if place in survey.rings and (place in survey.wet) == afloat)
        rings = [[*ring, ring[0]] for place in places for ring in port.outline(place)]
        trace(picture, rings, stroke._replace(width=0.7) if port.zoom < SMALL else stroke)
    draw_ways(picture, port, ways)
    return inks.indexed(picture, inks.packed(inks.TERRAIN))


def draw_ways(picture: Image.Image, port: Viewport, ways: Ways) -> None:
    """Rivers, links and bridges."""
    small = port.zoom < SMALL
    rivers = [port.line(line) for lines in ways.rivers.values() for line in lines]
    trace(picture, rivers, *([Stroke(RIVER, 2)] if small else RIVERS))
    for kind in LinkKind:
        lines = [port.course(*pair) for pair in port.pairs if ways.drawn.get(pair) is kind]
        trace(picture, lines, *([_THIN.get(kind, Stroke(EARTH, 1.7))] if small else STROKES[kind]))
    for pair, (at, (x, y)) in ways.crossings.items():
        if pair in port.survey.board.bridges and not small:
            put(picture, symbols.bridge((round(x * 20), round(y * 20))), *port.point(at))


def _grow(picture: Image.Image, port: Viewport, kind: Terrain) -> None:
    if port.zoom >= SMALL:
        for variant, at in _clumps(port):
            if kind is not Terrain.CLEAR or variant % 2:
                put(picture, symbols.growth(kind, variant), *at)


def _clumps(port: Viewport) -> Iterator[tuple[int, Point]]:
    left, top, right, bottom = (round(edge * port.zoom) for edge in port.box)
    for row in range(top // _DOWN - 1, bottom // _DOWN + 2):
        for column in range(left // _ACROSS - 1, right // _ACROSS + 2):
            variant = symbols.scatter(f"{column} {row}", 1)[0] % 5
            yield variant, ((column + row % 2 / 2) * _ACROSS - left, row * _DOWN - top)


def _paint_sea(picture: Image.Image, port: Viewport) -> None:
    sea = regions.sea(port)
    shore = regions.enlarged(port, sea)
    picture.paste(COAST, mask=shore.point(crisp(122, 10)))
    water = shore.point(crisp(134, 10))
    picture.paste(_water(port, sea.point(crisp(128, 10))), mask=water)
    if port.survey.rings:
        picture.paste(FILL[Terrain.SEA], mask=regions.areas(port, port.survey.wet))


def _water(port: Viewport, sea: Image.Image) -> Image.Image:
    """Sea all over, but paler near the edge of a coarse shape."""
    water = Image.new("RGB", port.size, SHALLOWS)
    deep = regions.enlarged(port, sea.filter(ImageFilter.GaussianBlur(1 + 3 * port.zoom)))
    water.paste(FILL[Terrain.SEA], mask=deep.point(crisp(215, 70)))
    return water


def _surround(picture: Image.Image, port: Viewport) -> None:
    """What no area covers is sea, or bare paper if the map has no sea."""
    survey = port.survey
    dry = [place for place in port.near if place not in survey.wet]
    islets = ([port.line(survey.country(place, 20))] for place in dry if place not in survey.rings)
    outside = ImageChops.invert(ImageChops.lighter(regions.areas(port, dry), regions.filled(port.size, islets)))
    picture.paste(_water(port, outside.reduce(COARSE)) if survey.wet else PAPER, mask=outside)


def _hatch(picture: Image.Image, mask: Image.Image) -> None:
    faded = Image.blend(picture, Image.new("RGB", picture.size, FOREIGN), 0.55)
    draw = ImageDraw.Draw(faded)
    for x in range(0, picture.width + picture.height, 11):
        draw.line((x, 0, x - picture.height, picture.height), mix(FOREIGN, BLACK, 0.34))
    picture.paste(faded, mask=mask)
