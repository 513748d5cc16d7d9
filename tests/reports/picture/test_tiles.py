"""The terrain of a huge map, and how much of it a side is shown."""

from random import Random

import pytest
from PIL import ImageChops

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.reports.picture import terrain
from tuxwar_pbem.reports.picture.tiles import Tiles
from tuxwar_pbem.reports.picture.window import Window, window_on

ROWS = tuple("".join(Random(row).choices("..~~fm", k=48)) for row in range(24))
BOARD = Map(ROWS, roads=(tuple(hex_at(column, 12, 2) for column in range(13, 22)),))
SMALL = Window(2, 2, 3, 3)


@pytest.mark.parametrize("window", [Window(15, 11, 5, 4), Window(45, 22, 4, 3)])
def test_no_seam_shows_where_tracts_meet_or_at_the_edge(window):
    wider = window.widened(BOARD)
    whole = terrain.unnamed(BOARD, wider).crop(window.box_in(wider))
    differing = ImageChops.difference(Tiles(BOARD, b"").within(window), whole).histogram()[1:]
    assert sum(differing) < whole.width * whole.height // 1000


def test_stored_tiles_are_not_drawn_again_and_damaged_ones_are(monkeypatch):
    first = Tiles(BOARD, b"")
    pixels, stored = first.within(SMALL).tobytes(), first.stored
    for harmed in (stored[:5000], stored[:200] + b"?" + stored[201:]):
        again = Tiles(BOARD, harmed)
        assert again.within(SMALL).tobytes() == pixels and again.stored == stored
    monkeypatch.delattr(terrain, "unnamed")
    assert Tiles(BOARD, stored).within(SMALL).tobytes() == pixels


def test_a_side_is_shown_whole_if_it_can_be_and_otherwise_where_it_is_thickest():
    board = Map(("." * 100,) * 100)
    realm = {"010010": 1, "050038": 1}
    assert all(map(window_on(board, realm, modest=True).shows, realm))
    scattered = {hex_at(column, row, 3): 1 for column in range(5, 100, 10) for row in range(5, 100, 10)} | {"061061": 9}
    window = window_on(board, scattered, modest=True)
    assert window.shows("061061") and (window.columns, window.rows) <= (24, 18) < window_on(board, scattered)[2:]
