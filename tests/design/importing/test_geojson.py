"""Importing areas, points and lines."""

import math
from itertools import pairwise
from random import Random

import pytest

from tests.design.importing.making import areas, box, collection, feature, imported, links, run
from tuxwar_pbem.design.importing.geometry import inside

FOUR = {"A": box(0, 0), "B": box(1, 0), "C": box(0, 1), "D": box(1, 1)}


@pytest.mark.parametrize("untidiness", [0, 0.008])
def test_areas_that_share_an_edge_are_linked_and_those_that_share_a_corner_are_not(untidiness):
    dice = Random(2)
    rings = {n: [[v + dice.uniform(-untidiness, untidiness) for v in at] for at in r[:-1]] for n, r in FOUR.items()}
    assert set(links(imported(areas(**rings))[0])) == {"A-B", "A-C", "B-D", "C-D"}


def test_a_border_needs_no_shared_points_and_an_island_gets_a_lane():
    board, _ = imported(areas(A=box(0, 0, 1, 3), B=box(1, 1), Isle=box(3, 1)))
    assert set(links(board)) == {"A-B", "B-Off B", "Isle-Off Isle", "Off B-Off Isle"}


def test_a_sheet_of_links_adds_to_the_borders():
    board, _ = imported(areas(**FOUR) | {"e.csv": "from,to,cost\nA,D,3\n"})
    assert links(board) == {"A-B": 1, "A-C": 1, "B-D": 1, "C-D": 1, "A-D": 3}


def test_holes_parts_and_invalid_polygons():
    bow_tie = [[3, 0], [3, 3], [5, 0], [5, 3], [3, 0]]
    file = collection(
        feature("MultiPolygon", [[box(0, 0, 3, 3), box(1, 1)], [box(-3, 0)]], NAME="Ring"),
        feature("Polygon", [box(1, 1)], NAME="Core"),
        feature("Polygon", [bow_tie], NAME="Tie"),
        {"type": "Feature", "properties": None, "geometry": None},
    )
    board, said = imported({"a.json": file})
    assert set(links(board)) == {"Core-Ring", "Ring-Tie"} and "no shape: number 4" in said
    ring = board.places["Ring"]
    assert len(ring.outline) == 3 and inside(ring.at, [list(each) for each in ring.outline])


def test_a_simplified_border_still_meets():
    wavy = [[1 + math.sin(n / 200) / 9, n / 3000] for n in range(3001)]
    board, _ = imported(areas(A=[[0, 0], *wavy, [0, 1]], B=[[2, 1], *wavy[::-1], [2, 0]]))
    one, other = ({at for at in board.places[name].outline[0] if 0 < at[0] < 2} for name in "AB")
    assert one == other and 10 < len(one) < 200


def test_wiggles_at_a_corner_of_a_tidy_file_make_no_border():
    def side(one, other):
        (x, y), (far_x, far_y) = sorted((one, other))
        dx, dy, offs = far_x - x, far_y - y, [math.sin(n * 1.7) / 100 * (n % 300 > 0) for n in range(301)]
        line = [[x + dx * n / 300 + dy * off, y + dy * n / 300 + dx * off / 9] for n, off in enumerate(offs)]
        return line if one < other else line[::-1]

    rings = {name: [at for ends in pairwise(ring) for at in side(*ends)] for name, ring in FOUR.items()}
    assert set(links(imported(areas(**rings))[0])) == {"A-B", "A-C", "B-D", "C-D"}


def test_a_map_across_the_date_line_stays_in_one_piece():
    astride = [[179, 1], [-179, 1], [-179, 2], [179, 2]]
    board, _ = imported(areas(West=box(179, 0), East=box(-180, 0), Both=astride))
    assert set(links(board)) == {"East-West", "Both-East", "Both-West"}
    assert max(xs := [site.at[0] for site in board.places.values()]) - min(xs) == 1


def test_metres_keep_north_at_the_top():
    board, _ = imported(areas(South=box(5e5, 4e6, 1e4, 1e4), North=box(5e5, 4.01e6, 1e4, 1e4)))
    assert not board.degrees and board.places["North"].at[1] < board.places["South"].at[1]


def test_towns_from_a_second_file_are_put_in_their_areas():
    towns = "name,lon,lat,pop\nInland,0.2,0.2,900\nPort,2.05,1.5,100\nFar,9,9,5\n"
    board, said = imported({"t.csv": towns} | areas(**FOUR))
    assert (board.touching["Inland"], board.touching["Port"], set(board.pp)) == (("A",), ("D",), {"Inland", "Port"})
    assert "far from every area: 'Far'" in said


def test_lines_are_roads_between_points():
    points = (feature("Point", at, title=name) for name, at in {"A": [0, 0], "B": [1, 0], "C": [0, 1]}.items())
    board, _ = imported({"p.json": collection(*points, feature("LineString", [[0, 0.01], [1, 0], [0.6, 0.6], [0, 1]]))})
    assert set(links(board)) == {"A-B", "B-C"}


def test_azgaars_cells_keep_their_neighbours_and_terrain():
    ground = [(0, -9, "ocean"), (6, 20, "island"), (4, 2500, "island"), (12, 5, "island"), (0, 5, "lake")]
    cells = (
        feature("Polygon", [box(2 * n, 0)], id=n, biome=b, height=h, type=t, state=n, neighbors=[(n + 1) % 5])
        for n, (b, h, t) in enumerate(ground)
    )
    board, _ = imported({"c.geojson": collection(*cells)})
    assert board.ground == {"Sea 0": "sea", "Area 1": "forest", "Area 2": "mountain", "Area 3": "marsh", "Sea 4": "sea"}
    assert board.touching["Sea 0"] == ("Area 1", "Sea 4")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"features":\n[{', "a.json, line 2: The JSON goes wrong"),
        ('{"type": "Topology"}', "TopoJSON"),
        ('{"a": 1}', "no `features`"),
        ("[" * 100_000, "nested too deep"),
        (collection(feature("Point", [0, 0]), feature("Polygon", [[["a", 1]]])), "feature 2"),
        (collection(feature("Point", [0, math.nan])), "feature 1"),
        (collection(feature("Point", [0, 0])), "a map needs two"),
    ],
    ids=range(7),
)
def test_bad_json_is_refused(content, words):
    assert words in run({"a.json": content}, status=1)
