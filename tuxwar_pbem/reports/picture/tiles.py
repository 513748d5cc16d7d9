"""The terrain of a map too large for one picture, drawn a tract at a time and kept in small tiles."""

from contextlib import suppress
from itertools import product
from threading import Lock

import msgspec
from PIL import Image

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.reports.picture import terrain
from tuxwar_pbem.reports.picture.pixels import keeping
from tuxwar_pbem.reports.picture.window import ACROSS, DOWN, Window

_HEXES = 4
"""A tile is so many hexes each way."""
_WIDTH, _HEIGHT = _HEXES * ACROSS, _HEXES * DOWN
_TRACT = 4, 3
"""The tiles that are drawn together, since every drawing needs a margin that is then thrown away."""
_MOST_TILES = 1200
"""More would not fit in the cache."""


class Tiles:
    def __init__(self, board: Map, stored: bytes) -> None:
        self._board, self._stamp, self._lock = board, terrain.stamp(board, None), Lock()
        width, height = Window.whole(board).size
        self._counts = -(-width // _WIDTH), -(-height // _HEIGHT)
        self._packed: dict[tuple[int, int], bytes] = {}
        if stored.startswith(self._stamp):
            with suppress(msgspec.DecodeError):
                self._packed = msgspec.msgpack.decode(stored[len(self._stamp) :], type=dict[tuple[int, int], bytes])

    @property
    def stored(self) -> bytes:
        """Those in use. A map that is half drawn is finished, so that no later turn need draw or store any."""
        with self._lock:
            every = list(product(*map(range, self._counts)))
            for tile in every if len(every) <= min(2 * len(self._packed), _MOST_TILES) else ():
                if tile not in self._packed:
                    self._draw(*tile)
            latest = list(self._packed.items())[-_MOST_TILES:]
        return self._stamp + msgspec.msgpack.encode(dict(sorted(latest))) if latest else b""

    def within(self, window: Window) -> Image.Image:
        """A window's terrain, less the names of its waters."""
        left, top, right, bottom = window.box_in(Window.whole(self._board))
        picture = Image.new("P", window.size)
        for x, y in product(range(left // _WIDTH, -(-right // _WIDTH)), range(top // _HEIGHT, -(-bottom // _HEIGHT))):
            picture.paste(self._tile(x, y), (x * _WIDTH - left, y * _HEIGHT - top))
        return picture

    def _tile(self, x: int, y: int) -> Image.Image:
        with self._lock:
            while not (tile := keeping.unpacked(b"", (_WIDTH, _HEIGHT), self._packed.get((x, y), b""))):
                self._draw(x, y)
            self._packed[x, y] = self._packed.pop((x, y))  # The latest to be used come last.
            return tile

    def _draw(self, x: int, y: int) -> None:
        """The tract that holds a tile."""
        board = self._board
        across, down = (_run(*each) for each in zip((x, y), _TRACT, self._counts, strict=True))
        left, top = max(across.start * _HEXES, 1), max(down.start * _HEXES, 1)
        right, bottom = min(across.stop * _HEXES + 1, board.columns), min(down.stop * _HEXES + 1, board.rows)
        window = Window(left, top, right - left + 1, bottom - top + 1)
        picture, (from_x, from_y, _, _) = terrain.unnamed(board, window), window.box_in(Window.whole(board))
        for tile in product(across, down):
            at_x, at_y = tile[0] * _WIDTH - from_x, tile[1] * _HEIGHT - from_y
            self._packed[tile] = keeping.packed(b"", picture.crop((at_x, at_y, at_x + _WIDTH, at_y + _HEIGHT)))


def _run(tile: int, length: int, count: int) -> range:
    start = tile - tile % length
    return range(start, min(start + length, count))
