"""The printed map: all that is the same in every turn."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from hashlib import sha256

import msgspec
import PIL
from PIL import Image, ImageDraw

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import inks, symbols
from tuxwar_pbem.reports.picture.figures import Part, traced, tracing
from tuxwar_pbem.reports.picture.inks import BLACK, BOARD, COAST, EARTH, FOREIGN, RIVER, ROAD, SHALLOWS, mix
from tuxwar_pbem.reports.picture.lines import Bend, Pixel, Stroke, lay, network
from tuxwar_pbem.reports.picture.numbers import print_numbers
from tuxwar_pbem.reports.picture.pen import Weight, haloed, lettered, put, text
from tuxwar_pbem.reports.picture.pixels import keeping
from tuxwar_pbem.reports.picture.regions import Regions
from tuxwar_pbem.reports.picture.underlay import Underlay
from tuxwar_pbem.reports.picture.window import ACROSS, CORNERS, DOWN, Window
from tuxwar_pbem.version import __version__

ROADS = Stroke(EARTH, 6), Stroke(ROAD, 3.4)
RIVERS = Stroke(SHALLOWS, 8), Stroke(RIVER, 5)
CANALS = Stroke(COAST, 11, 9, 0.01), Stroke(COAST, 8), Stroke(SHALLOWS, 4)
BOARDS = (Stroke(BOARD, 2.4, 14, 0.5),)

_GRID = [46 * (cover > 128) for cover in range(256)]
"""So faint a line looks no smoother for shaded edges, and they would be a twentieth of the picture's file."""
_GRID_ON_PICTURE = [cover // 3 for cover in range(256)]

_DRAWING = 8
"""Raised whenever the drawing changes, so that stored terrain is drawn afresh."""


def stored(board: Map, terrain: Image.Image, underlay: Underlay | None = None) -> bytes:
    return keeping.packed(stamp(board, underlay), terrain)


def restored(board: Map, data: bytes, underlay: Underlay | None = None) -> Image.Image | None:
    """The terrain that was stored; None if it is damaged, or of another map, release or font."""
    return keeping.unpacked(stamp(board, underlay), Window.whole(board).size, data)


def stamp(board: Map, underlay: Underlay | None) -> bytes:
    names = [lettered(name) for name in (*board.rivers, *board.canals, *board.boards)]
    fonts = [(name.words, [font.name for font in name.fonts.values()]) for name in names]
    drawing = _DRAWING, __version__, PIL.__version__, ground_of(board, underlay), board
    return sha256(ascii(fonts).encode() + msgspec.json.encode(drawing)).digest()


def ground_of(board: Map, underlay: Underlay | None) -> tuple[inks.Ink, ...]:
    return inks.ground(board, underlay.inks if underlay else ())


def drawn(board: Map, window: Window, underlay: Underlay | None = None) -> Image.Image:
    """A window's terrain, as indexes into `ground_of`."""
    picture = _traced(board, window, underlay) if underlay else _painted(board, window)
    return inks.indexed(picture, inks.packed(ground_of(board, underlay)))


def unnamed(board: Map, window: Window) -> Image.Image:
    """Without the names of waters and boards, it is the same whatever window it is seen through."""
    return inks.indexed(_painted(board, window, named=False), inks.packed(ground_of(board, None)))


def _painted(board: Map, window: Window, *, named: bool = True) -> Image.Image:
    regions, near = Regions(board, window), window.hexes(board, 1)
    picture = regions.land()
    for place in near:
        if (look := regions.looks[board.ground[place]]).like is not Terrain.SEA:
            put(picture, symbols.growth(look.like, symbols.variant(place), look), *window.centre(place))
    # Rivers and canals run on into the sea, which is then painted over their ends.
    lay(picture, network(_river_links(board, window)), *RIVERS)
    lay(picture, _ways(board.canal_links, board, window), *CANALS)
    regions.paint_water(picture)
    _hatch(picture, window, [place for place in near if place in board.closed])
    _trim(picture, board, window)
    _rule(picture, board, window, near, _GRID)
    lay(picture, _ways(board.road_links, board, window), *ROADS)
    _build(picture, board, window, near)
    if named:
        name_waters(picture, board, window)
    print_numbers(picture, board, window)
    return picture


def _traced(board: Map, window: Window, underlay: Underlay) -> Image.Image:
    """The umpire's picture, with no more over it than the rules need: thin lines, and a token for a hex's terrain."""
    his, near = underlay.under(window.box_in(Window.whole(board)), window.size), window.hexes(board, 1)
    regions = Regions(board, window)
    picture = regions.land()
    regions.paint_water(picture)
    _trim(picture, board, window)
    picture.paste(his, mask=his)
    _hatch(picture, window, [place for place in near if place in board.closed])
    _rule(picture, board, window, near, _GRID_ON_PICTURE)
    lay(picture, network(_river_links(board, window, mouths=False)), *_thin(RIVERS))
    lay(picture, _ways(board.canal_links, board, window), *_thin(CANALS))
    lay(picture, _ways(board.road_links, board, window), *_thin(ROADS))
    _put_tokens(picture, board, window, near)
    _build(picture, board, window, near)
    name_waters(picture, board, window)
    print_numbers(picture, board, window, on_picture=True)
    return picture


@lru_cache(maxsize=2)
def traced_features(board: Map, window: Window, *, on_picture: bool) -> tuple[list[Part], list[Part]]:
    """All but the terrain itself, the grid and the numbers: what the sea is painted over, and what lies over that."""
    beneath, marks = tracing(), tracing()
    near, fitting = window.hexes(board, 1), _thin if on_picture else list
    lay(beneath, network(_river_links(board, window, mouths=not on_picture)), *fitting(RIVERS))
    lay(beneath, _ways(board.canal_links, board, window), *fitting(CANALS))
    _divide(marks, board, window, near)
    lay(marks, _ways(board.road_links, board, window), *fitting(ROADS))
    if on_picture:
        _put_tokens(marks, board, window, near)
    _build(marks, board, window, near)
    name_waters(marks, board, window)
    return traced(beneath) or [], traced(marks) or []


def _put_tokens(picture: Image.Image, board: Map, window: Window, near: list[Place]) -> None:
    looks = inks.looks(board)
    for place in near:
        x, y = window.centre(place)
        if board.ground[place] != Terrain.CLEAR and place not in board.closed:
            put(picture, symbols.token(looks[board.ground[place]]), x - 36, y)


def edge_sight(picture: Image.Image, board: Map, window: Window, watched: Container[Place]) -> None:
    """A line round what a side can see, since on a picture the fog could be taken for a part of it."""
    seen = [place for place in window.hexes(board, 1) if place in watched]
    sides = [window.hexside(one, other) for one in seen for other in board.touching[one] if other not in watched]
    lay(picture, straight(sides), Stroke(inks.GREY, 5), Stroke(inks.WHITE, 2.6))


def _thin(strokes: Iterable[Stroke]) -> list[Stroke]:
    return [stroke._replace(width=stroke.width * 0.65) for stroke in strokes]


def hex_mask(window: Window, places: Iterable[Place]) -> Image.Image:
    mask = Image.new("1", window.size)
    draw = ImageDraw.Draw(mask)
    for place in places:
        draw.polygon(window.corners(place), 1)
    return mask


def _hatch(picture: Image.Image, window: Window, foreign: list[Place]) -> None:
    if foreign:
        hatch(picture, hex_mask(window, foreign), (window.left - 1) * ACROSS + (window.top - 1) * DOWN)


def hatch(picture: Image.Image, mask: Image.Image, offset: int = 0) -> None:
    """Show some ground as foreign. `offset` is how far right and down, added, the picture lies in the whole map."""
    faded = Image.blend(picture, Image.new("RGB", picture.size, FOREIGN), 0.55)
    draw = ImageDraw.Draw(faded)
    for x in range(-offset % 11, picture.width + picture.height, 11):
        draw.line((x, 0, x - picture.height, picture.height), mix(FOREIGN, BLACK, 0.34))
    picture.paste(faded, mask=mask)


def _trim(picture: Image.Image, board: Map, window: Window) -> None:
    """Leave bare the half hexes beyond the map's edge."""
    draw = ImageDraw.Draw(picture)
    for column, row in window.cells(1):
        if not (1 <= column <= board.columns and 1 <= row <= board.rows):
            x, y = window.point(column, row)
            draw.polygon([(x + dx, y + dy) for dx, dy in CORNERS], inks.PAPER)


def _rule(picture: Image.Image, board: Map, window: Window, near: list[Place], opacities: list[int]) -> None:
    """The grid, the frontier and the boards."""
    grid, line = Image.new("L", picture.size), symbols.outline(BLACK, 1.25, 1).getchannel("A")
    for place in near:
        x, y = window.centre(place)
        grid.paste(255, (x - line.width // 2, y - line.height // 2), line)
    picture.paste(BLACK, mask=grid.point(opacities))
    _divide(picture, board, window, near)


def _divide(picture: Image.Image, board: Map, window: Window, near: list[Place]) -> None:
    if not board.closed and not board.boards:
        return
    sides = [(one, other) for one in near for other in board.touching[one] if one < other]
    frontier = [window.hexside(a, b) for a, b in sides if (a in board.closed) != (b in board.closed)]
    lay(picture, straight(frontier), Stroke(mix(FOREIGN, BLACK, 0.55), 2))
    around = {place for side in sides for place in side}
    for corners in board.boards.values():
        part = set(filter(Window.between(*corners).shows, around))
        lay(picture, straight(window.hexside(a, b) for a, b in sides if (a in part) != (b in part)), *BOARDS)


def straight(segments: Iterable[list[Pixel]]) -> list[Bend]:
    return [Bend(one, (0, 0), (other[0] - one[0], other[1] - one[1])) for one, other in segments]


def _ways(links: Mapping[Place, tuple[Place, ...]], board: Map, window: Window) -> list[Bend]:
    centres = {place: window.centre(place) for place in window.hexes(board, 2) if place in links} if links else {}
    pairs = ((centre, window.centre(other)) for place, centre in centres.items() for other in links[place])
    return network(pairs, {window.centre(place) for place in board.names if window.shows(place, 3)})


def _river_links(board: Map, window: Window, *, mouths: bool = True) -> list[list[Pixel]]:
    links = []
    for one, other in sorted(board.river_sides):
        if one < other and window.shows(one, 2):
            links.append(ends := window.hexside(one, other))
            for third in board.touching[one] if mouths else ():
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
        if place in resources:
            x, y = window.centre(place)
            put(picture, symbols.mine(), x + 28 * (place in board.names), y)
        if place in board.names:
            put(picture, symbols.settlement(city=place in cities), *window.centre(place))


def name_waters(picture: Image.Image, board: Map, window: Window) -> None:
    """Name each river, canal and board in a hex of its own that has no other name."""
    taken, shown = {*board.names, *board.resources}, window.hexes(board) if board.boards else []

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
