"""The umpire's picture with a ruler in its own pixels to read positions from, and his map over it to check the fit."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count
from math import dist

from PIL import Image, ImageDraw

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.reports.picture.inks import BLACK, BLOOD, PAPER, WHITE
from tuxwar_pbem.reports.picture.pen import Point, Sketch, Weight, haloed, put, text
from tuxwar_pbem.reports.picture.underlay import fit_of, plain
from tuxwar_pbem.reports.picture.window import DOWN, Window

_SHORTEST, _LONGEST = 1000, 2000
"""The picture's longer side is shown at its own size if that is between these."""
_MARGIN, _APART = 52, 60
_RULED = (0, 70, 170)
_NUMBERED = 34
"""The least height of a hex that has room for its number."""


def ruled(picture: Image.Image, board: Map | None = None) -> bytes:
    """A PNG file. It is for the umpire alone, so it is in full colour."""
    ruler = _Ruler(picture)
    if board:
        ruler.lay(board)
    ruler.label()
    file = BytesIO()
    ruler.page.save(file, "PNG", compress_level=2)
    return file.getvalue()


class _Ruler:
    def __init__(self, picture: Image.Image) -> None:
        self._size = picture.size
        self._scale = min(max(*picture.size, _SHORTEST), _LONGEST) / max(picture.size)
        self._step = next(step for step in _round_numbers() if step * self._scale >= _APART)
        width, height = (max(1, round(side * self._scale)) for side in picture.size)
        self.page = Image.new("RGB", (width + 2 * _MARGIN, height + 2 * _MARGIN), PAPER)
        self.page.paste(plain(picture).resize((width, height), Image.Resampling.LANCZOS), (_MARGIN, _MARGIN))
        self._draw = ImageDraw.Draw(self.page, "RGBA")

    def _at(self, pixel: Point) -> Point:
        return pixel[0] * self._scale + _MARGIN, pixel[1] * self._scale + _MARGIN

    def label(self) -> None:
        """Lines across the picture, with ticks and numbers along every edge."""
        for axis in (0, 1):
            near, far = _MARGIN, self.page.size[1 - axis] - _MARGIN
            for pixel in range(0, self._size[axis] + 1, self._step // 5):
                along, whole = self._at((pixel, pixel))[axis], pixel % self._step == 0
                for edge, way in ((near, -1), (far, 1)):
                    ends = [_turned((along, edge + way * reach), axis) for reach in (0, 10 if whole else 5)]
                    self._draw.line(ends, BLACK)
                    if whole:
                        put(self.page, text(str(pixel), 14, room=38), *_turned((along, edge + way * 30), axis))
                for aside, ink in ((1, (*WHITE, 110)), (0, (*_RULED, 170))) if whole else ():
                    self._draw.line([_turned((along + aside, edge), axis) for edge in (near, far)], ink)
        # The edges are out of sight once the picture is enlarged on a screen.
        for x in range(self._step, self._size[0], 4 * self._step):
            for y in range(self._step, self._size[1], 4 * self._step):
                label, (left, top) = haloed(text(f"{x}, {y}", 12, _RULED)), self._at((x, y))
                put(self.page, label, left + label.width / 2 + 1, top + 10)

    def lay(self, board: Map) -> None:
        fit = fit_of(board, self._size)

        def shown(point: Point) -> Point:
            return self._at(fit.pixel(point))

        if board.hexed:
            window = Window.whole(board)
            centres = {place: shown(window.centre(place)) for place in board.ground}
            tall = dist(shown((0, 0)), shown((0, DOWN)))
            for place in filter(lambda place: self._holds(centres[place]), centres):
                corners = list(map(shown, window.corners(place)))
                for ink, width in ((WHITE, 4), (BLOOD, 2)) if tall >= _NUMBERED else ((BLOOD, 1),):
                    self._draw.line(corners + corners[:1], (*ink, 130), width)
                if tall >= _NUMBERED:
                    x, y = centres[place]
                    put(self.page, haloed(text(place, min(18, 9 + int(tall) // 18), BLOOD)), x, y - tall * 0.32)
            names = board.names
        else:
            centres = {place: shown(at) for place, at in board.network.positions.items()}
            names = {place: place for place, site in board.places.items() if not site.off}
            for link in board.links:
                ends = [centres[board.places[place].off or place] for place in (link.one, link.other)]
                if all(self._holds(end, self.page.width) for end in ends):
                    self._draw.line(ends, (*WHITE, 150), 5)
                    self._draw.line(ends, BLOOD, 2)
        fitted = {place: board.name(place) for place in board.picture.fit} if board.picture else {}
        for place, name in (names | fitted).items():
            self._mark(centres, place, name, 11 if place in fitted else 6)

    def _holds(self, at: Point, beyond: float = 0) -> bool:
        return all(-beyond <= value <= side + beyond for value, side in zip(at, self.page.size, strict=True))

    def _mark(self, centres: dict[Place, Point], place: Place, name: str, radius: int) -> None:
        if self._holds(centres[place]):
            (x, y), ring = centres[place], Sketch(28, 28)
            ring.disc((0, 0), radius + 1, None, WHITE, 4)
            ring.disc((0, 0), radius, None, BLOOD, 2)
            ring.disc((0, 0), 1.5, BLOOD)
            put(self.page, ring.done(), x, y)
            put(self.page, haloed(text(name, 16, BLOOD, Weight.BOLD, 160)), x, y + radius + 11)


def _round_numbers() -> Iterator[int]:
    return (digits * 10**power for power in count() for digits in (5, 10, 25))


def _turned(point: Point, axis: int) -> Point:
    return (point[1], point[0]) if axis else point
