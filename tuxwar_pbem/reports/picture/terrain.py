"""The printed map: all that is the same in every turn."""

import zlib
from collections.abc import Iterable, Mapping
from hashlib import sha256

import msgspec
import PIL
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, BOARD, COAST, EARTH, FILL, FOREIGN, RIVER, ROAD, SHALLOWS, mix
from tuxwar_pbem.reports.picture.lines import Bend, Pixel, Stroke, lay, network
from tuxwar_pbem.reports.picture.numbers import print_numbers
from tuxwar_pbem.reports.picture.pen import Weight, haloed, lettered, put, text
from tuxwar_pbem.reports.picture.window import CORNERS, Window
from tuxwar_pbem.version import __version__

ROADS = Stroke(EARTH, 6), Stroke(ROAD, 3.4)
RIVERS = Stroke(SHALLOWS, 8), Stroke(RIVER, 5)
CANALS = Stroke(COAST, 11, 9, 0.01), Stroke(COAST, 8), Stroke(SHALLOWS, 4)
BOARDS = (Stroke(BOARD, 2.4, 14, 0.5),)

_DRAWING = 4
"""Raised whenever the drawing changes, so that stored terrain is drawn afresh."""
_COARSE = 4
"""Outlines are rounded off at this fraction of the full size."""


def stored(board: Map, terrain: Image.Image) -> bytes:
    return _stamp(board) + zlib.compress(terrain.tobytes(), 3)


def restored(board: Map, data: bytes) -> Image.Image | None:
    """The terrain that was stored; None if it is damaged, or of another map, release or font."""
    stamp, size = _stamp(board), Window.whole(board).size
    if not data.startswith(stamp):
        return None
    try:
        # It may come from anyone, so no more is unpacked than the map has pixels.
        unpacker = zlib.decompressobj()
        pixels = unpacker.decompress(data[len(stamp) :], size[0] * size[1] + 1)
        return Image.frombytes("P", size, pixels) if unpacker.eof else None
    except (zlib.error, ValueError):
        return None


def _stamp(board: Map) -> bytes:
    names = [lettered(name) for name in (*board.rivers, *board.canals, *board.boards)]
    fonts = [(name.words, [font.name for font in name.fonts.values()]) for name in names]
    return sha256(
        ascii(fonts).encode() + msgspec.json.encode((_DRAWING, __version__, PIL.__version__, inks.TERRAIN, board))
    ).digest()


def drawn(board: Map, window: Window) -> Image.Image:
    """A window's terrain, as indexes into `inks.TERRAIN`."""
    picture = Image.new("RGB", window.size, FILL[Terrain.CLEAR])
    regions, near = _Regions(board, window), window.hexes(board, 1)
    for kind in Terrain:
        if kind not in (Terrain.SEA, Terrain.CLEAR) and (region := regions.of(kind)):
            picture.paste(FILL[kind], mask=regions.full(region).point(_edge(112, 12)))
    for place in near:
        if board.looks[place] is not Terrain.SEA:
            variant = symbols.scatter(place, 1)[0] % 5
            put(picture, symbols.growth(board.looks[place], variant), *window.centre(place))
    # Rivers and canals run on into the sea, which is then painted over their ends.
    lay(picture, network(_river_links(board, window)), *RIVERS)
    lay(picture, _ways(board.canal_links, board, window), *CANALS)
    if sea := regions.of(Terrain.SEA):
        _paint_sea(picture, regions, sea)
    _hatch(picture, window, [place for place in near if place in board.closed])
    _trim(picture, board, window)
    _rule(picture, board, window, near)
    lay(picture, _ways(board.road_links, board, window), *ROADS)
    _build(picture, board, window, near)
    _name_waters(picture, board, window)
    print_numbers(picture, board, window)
    return inks.indexed(picture, inks.packed(inks.TERRAIN))


def _edge(level: int, softness: int) -> list[int]:
    """A table that turns a blurred shape into a crisp one."""
    return [max(0, min(255, 128 + (value - level) * 255 // softness)) for value in range(256)]


class _Regions:
    """The shape of each kind of ground, with the hexes' corners worn away."""

    def __init__(self, board: Map, window: Window) -> None:
        self._size = width, height = window.size
        self._small = width // _COARSE, height // _COARSE
        grain = width // 18, height // 18
        noise = Image.frombytes("L", grain, symbols.scatter("coast", grain[0] * grain[1]))
        self._noise = noise.resize(self._small, Image.Resampling.BICUBIC).point(lambda value: value // 4)
        self._centres: dict[Terrain, list[Pixel]] = {}
        for column, row in window.cells(1):
            nearest = hex_at(min(max(column, 1), board.columns), min(max(row, 1), board.rows), board.digits)
            self._centres.setdefault(board.looks[nearest], []).append(window.point(column, row))

    def of(self, kind: Terrain) -> Image.Image | None:
        if kind not in self._centres:
            return None
        region = Image.new("L", self._small)
        draw = ImageDraw.Draw(region)
        for x, y in self._centres[kind]:
            draw.polygon([((x + dx) // _COARSE, (y + dy) // _COARSE) for dx, dy in CORNERS], 255)
        return ImageChops.add(region.filter(ImageFilter.GaussianBlur(2.6)), self._noise, offset=-32)

    def full(self, region: Image.Image) -> Image.Image:
        return region.resize(self._size, Image.Resampling.BILINEAR)


def _paint_sea(picture: Image.Image, regions: _Regions, sea: Image.Image) -> None:
    shore = regions.full(sea)
    picture.paste(COAST, mask=shore.point(_edge(142, 10)))
    picture.paste(SHALLOWS, mask=shore.point(_edge(156, 10)))
    offshore = regions.full(sea.point(_edge(150, 10)).filter(ImageFilter.GaussianBlur(4)))
    picture.paste(FILL[Terrain.SEA], mask=ImageChops.darker(offshore.point(_edge(215, 70)), shore.point(_edge(170, 9))))


def hex_mask(window: Window, places: Iterable[Place]) -> Image.Image:
    mask = Image.new("1", window.size)
    draw = ImageDraw.Draw(mask)
    for place in places:
        draw.polygon(window.corners(place), 1)
    return mask


def _hatch(picture: Image.Image, window: Window, foreign: list[Place]) -> None:
    if not foreign:
        return
    faded = Image.blend(picture, Image.new("RGB", picture.size, FOREIGN), 0.55)
    draw = ImageDraw.Draw(faded)
    for x in range(0, picture.width + picture.height, 11):
        draw.line((x, 0, x - picture.height, picture.height), mix(FOREIGN, BLACK, 0.34))
    picture.paste(faded, mask=hex_mask(window, foreign))


def _trim(picture: Image.Image, board: Map, window: Window) -> None:
    """Leave bare the half hexes beyond the map's edge."""
    draw = ImageDraw.Draw(picture)
    for column, row in window.cells(1):
        if not (1 <= column <= board.columns and 1 <= row <= board.rows):
            x, y = window.point(column, row)
            draw.polygon([(x + dx, y + dy) for dx, dy in CORNERS], inks.PAPER)


def _rule(picture: Image.Image, board: Map, window: Window, near: list[Place]) -> None:
    """The grid, the frontier and the boards."""
    grid, line = Image.new("L", picture.size), symbols.outline(BLACK, 1.25, 1).getchannel("A")
    for place in near:
        x, y = window.centre(place)
        grid.paste(255, (x - line.width // 2, y - line.height // 2), line)
    picture.paste(BLACK, mask=grid.point(lambda value: value // 5))
    sides = [(one, other) for one in near for other in board.touching[one] if one < other]
    frontier = [window.hexside(a, b) for a, b in sides if (a in board.closed) != (b in board.closed)]
    lay(picture, straight(frontier), Stroke(mix(FOREIGN, BLACK, 0.55), 2))
    for corners in board.boards.values():
        part = Window.between(*corners)
        lay(picture, straight(window.hexside(a, b) for a, b in sides if part.shows(a) != part.shows(b)), *BOARDS)


def straight(segments: Iterable[list[Pixel]]) -> list[Bend]:
    return [Bend(one, (0, 0), (other[0] - one[0], other[1] - one[1])) for one, other in segments]


def _ways(links: Mapping[Place, tuple[Place, ...]], board: Map, window: Window) -> list[Bend]:
    pairs = [(a, b) for a, others in links.items() if window.shows(a, 2) for b in others]
    return network((list(map(window.centre, pair)) for pair in pairs), set(map(window.centre, board.names)))


def _river_links(board: Map, window: Window) -> list[list[Pixel]]:
    links = []
    for one, other in sorted(board.river_sides):
        if one < other and window.shows(one, 2):
            links.append(ends := window.hexside(one, other))
            for third in board.touching[one]:
                if third in board.touching[other] and board.ground[third] is Terrain.SEA:
                    links += [[end, window.centre(third)] for end in window.corners(third) if end in ends]
    return links


def _build(picture: Image.Image, board: Map, window: Window, near: list[Place]) -> None:
    for one, other in sorted(board.bridges):
        if one < other and window.shows(one, 1):
            (x, y), (far_x, far_y) = window.centre(one), window.centre(other)
            put(picture, symbols.bridge((far_x - x, far_y - y)), (x + far_x) / 2, (y + far_y) / 2)
    cities, resources = {city.hex for city in board.cities.values()}, set(board.resources)
    for place in near:
        x, y = window.centre(place)
        if place in resources:
            put(picture, symbols.mine(), x + 28 * (place in board.names), y)
        if place in board.names:
            put(picture, symbols.settlement(city=place in cities), x, y)


def _name_waters(picture: Image.Image, board: Map, window: Window) -> None:
    """Name each river, canal and board in a hex of its own that has no other name."""
    taken, shown = {*board.names, *board.resources}, window.hexes(board)

    def write(name: str, places: list[Place], ink: inks.Ink, weight: Weight) -> None:
        free = [place for place in places if place not in taken and window.shows(place)]
        if free:
            taken.add(place := min(free, key=lambda place: (place in board.closed, place in board.road_links)))
            x, y = window.centre(place)
            put(picture, haloed(text(name, 13, ink, weight, 84)), x, y + 36)

    courses = [(name, [place for side in river for place in side]) for name, river in board.rivers.items()]
    courses += [(name, list(canal)) for name, canal in board.canals.items()]
    for name, course in courses:
        middle = len(course) // 2
        write(name, course[middle:] + course[:middle], COAST, Weight.ITALIC)
    for name, corners in board.boards.items():
        write(f"Board {name}", list(filter(Window.between(*corners).shows, shown)), BOARD, Weight.BOLD)
