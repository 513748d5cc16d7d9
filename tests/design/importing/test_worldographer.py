"""Importing Worldographer's maps."""

import gzip

import pytest

from tests.design.importing.making import imported, run, wxx
from tuxwar_pbem.design.importing import wxx as unpacking

ROWS = ["..f.m", ".....", ".....", "~~..h"]


def town(name, x, y, kind="Settlement City", secret="false"):
    at = f'<location x="{x}" y="{y}"/>'
    return f'<feature type="Classic/{kind}" isGMOnly="{secret}">{at}<label>{at}{name}</label></feature>'


def shape(tag, *points):
    return f'<shape tags="{tag}">' + "".join(f'<p x="{x}" y="{y}"/>' for x, y in points) + "</shape>"


@pytest.mark.parametrize("prefix", ["", "Classic/"])
def test_columns_become_a_grid_with_towns_roads_and_rivers(prefix):
    towns = town("Ash &amp; Elm", 150, 450) + town("Dale", 1050, 450) + town("Lair", 600, 150, secret="true")
    towns += town("", 1050, 150, "Resource Mines") + town("Quay", 160, 1000, "Settlement Village")
    shapes = shape("road", (150, 450), (375, 600), (600, 450), (825, 600), (1050, 450))
    shapes += shape("river", (712, 0), (712, 1300)) + shape("border", (0, 0), (900, 900))
    board, said = imported(wxx(ROWS, f"<features>{towns}</features><shapes>{shapes}</shapes>", prefix=prefix))
    assert list(board.terrain) == ROWS and board.resources == ("0501",)
    assert board.names == {"0102": "Ash & Elm", "0502": "Dale", "0103": "Quay"}
    assert board.roads == (("0102", "0202", "0302", "0402", "0502"),)
    (river,) = board.rivers.values()
    assert len(river) == 7 and {(one[:2], other[:2]) for one, other in river} == {("03", "04")}
    assert "GM only: 'Lair'" in said and "'border'" in said


def test_rows_keep_their_neighbours_and_their_north():
    board, _ = imported(wxx(ROWS, f"<features>{town('Ash', 600, 375)}</features>", "ROWS"))
    assert board.touching["Ash"] == ("0102", "0201", "0203", "0301", "0302", "0303")
    assert (board.ground["0301"], board.ground["0104"], len(board.ground)) == ("forest", "sea", 20)
    assert board.layout.bearings("Ash")["0302"] == "east"


def test_a_blank_map_gets_cities_on_a_road():
    board, _ = imported(wxx(["." * 20] * 20))
    assert len(board.pp) == 8 and set(board.pp) <= set(board.road_links)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (wxx(ROWS, head='<!DOCTYPE map [<!ENTITY a "b">]>'), "entities is not read"),
        (wxx(ROWS, "<open>"), "The XML goes wrong"),
        (wxx(["." * 301]), "300 x 300"),
        (wxx(["~~", "~."]), "fewer than two places on land"),
        (wxx(ROWS, layout="SQUARE"), "Only maps of hexes"),
        (wxx(ROWS, f"<shapes>{shape('road', (0, 0), (99999999, 0))}</shapes>"), "limit of 50,000 hexes"),
        ({"m.wxx": wxx(ROWS)["m.wxx"][:60]}, "cut short"),
        ({"m.wxx": "<kml/>"}, "no Worldographer map"),
    ],
)
def test_a_bad_map_is_refused(files, words):
    assert words in run(files, status=1)


def test_unpacking_has_a_limit(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_UNPACKED", 1 << 20)
    assert "over the limit of 1 MB" in run({"m.wxx": gzip.compress(bytes(2 << 20))}, status=1)
