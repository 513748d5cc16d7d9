"""Terrain of the umpire's own, and roads and rivers that are given by names."""

from itertools import pairwise
from random import Random

import msgspec
import pytest

from tests.support.playing import ROOT
from tuxwar_pbem import Game
from tuxwar_pbem.game.map import Map, courses
from tuxwar_pbem.game.map.courses import NoCourse, Surveyor
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenarios import read_scenario

MAPS = ROOT / "tests" / "maps"


def rules_of(tmp_path, *edits, name="vale"):
    text = (MAPS / f"{name}.yaml").read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "map.yaml").write_text(text, encoding="utf-8")
    return msgspec.json.decode(msgspec.json.encode(read_scenario(str(tmp_path / "map.yaml")).rules), type=Rules)


def is_one_chain(board, hexsides):
    ends = [board.grid.corners(*side) for side in hexsides]
    return all(len(a & b) == 1 for a, b in pairwise(ends)) and len(set().union(*ends)) == len(ends) + 1


def test_terrain_types_have_their_effects(tmp_path):
    rules = rules_of(tmp_path, "    fen:", "    Forests: {stops: no}\n    fen:")
    board = rules.map
    assert (rules.movement.stopped_by, rules.combat.cover) == (("marsh", "mountain", "fen"), ("mountain", "bocage"))
    assert (board.ground["0206"], board.looks["0206"], board.looks["1201"]) == ("bocage", "forest", "forest")
    assert (board.cost("0205", "0206"), board.cost("0206", "0205"), board.uniform) == (2, 1, False)
    assert "0403" not in board.land | board.sea and "0403" in board.beside["0303"]


def test_troops_are_told_of_impassable_ground_and_aircraft_fly_over_it():
    orders = [{"move": "0403", "units": ["IN1"]}, {"recon": "0403", "units": ["FA1"]}]
    march, flight = Game.new(MAPS / "vale.yaml", seed="trial").check("west", orders)
    assert (march.accepted, flight.accepted) == (False, True) and "peaks, which is impassable" in march.message


def test_a_road_takes_the_toil_out_of_terrain(tmp_path):
    assert rules_of(tmp_path, "[Old Mill, Fenside]", "[0205, 0206]").map.cost("0205", "0206") == 1


def test_terrain_types_work_on_a_map_of_places(tmp_path):
    types = "map:\n  terrain_types: {mountain: {cost: 3}, Salt Lake: {like: sea, impassable: yes}}\n"
    units = "changes: {units: {MT: {at_home_in: {salt lake: 3}}}}\n"
    rules = rules_of(tmp_path, "map:\n", units + types, "foreign: yes", "terrain: salt-lake", name="marches")
    board = rules.map
    assert (board.cost("Coldwell", "High Fell"), board.cost("Château-Gris", "High Fell")) == (6, 7)
    assert "Outland" not in {*board.land, *board.bases, *board.road_links}
    assert rules.units["MT"].at_home_in == {"mountain": 2, "salt lake": 3}


def test_roads_go_round_bad_ground_and_share_a_bridge(tmp_path):
    board = rules_of(tmp_path).map
    assert [(board.name(road[0]), board.name(road[-1])) for road in board.roads] == [
        ("Westby", "Eastby"),
        ("Westby", "Mouth"),
        ("Highwell", "Fenside"),
        ("Old Mill", "Fenside"),
    ]
    assert all(other in board.touching[one] for road in board.roads for one, other in pairwise(road))
    assert {board.ground[place] for place in board.road_links} <= {"clear", "forest"}
    assert sum(side in board.bridges for side in board.rivers["Lode"]) == 1
    assert board.resources == (board.at("Old Mill"),)


def test_a_road_keeps_out_of_foreign_hexes(tmp_path):
    board = rules_of(tmp_path, "  resources:", "  foreign: [0405, 0505]\n  resources:").map
    assert board.closed.isdisjoint(place for road in board.roads for place in road)


@pytest.mark.parametrize("line", ["Highwell, Midford, Mouth", "0810, Midford, 0801", "0801, [0705, 0805], 0810"])
def test_a_river_runs_from_the_edge_to_the_sea_and_its_tributary_joins_it(tmp_path, line):
    board = rules_of(tmp_path, "Highwell, Midford, Mouth", line).map
    lode, brook = (set().union(*(board.grid.corners(*side) for side in river)) for river in board.rivers.values())
    assert all(is_one_chain(board, river) for river in board.rivers.values()) and lode & brook
    assert {None, "sea"} <= {ground for corner in lode for ground in board.grid.ground_at(corner)}
    assert any("0705" in side for side in board.rivers["Lode"])
    assert "[" not in line or ("0705", "0805") in board.rivers["Lode"]


def test_any_river_that_flows_one_way_is_one_chain_by_all_its_places():
    rng, board = Random(1), Map(("." * 14,) * 12)
    for _ in range(150):
        line = [f"{column:02}{rng.randint(1, 12):02}" for column in sorted(rng.sample(range(1, 15), rng.randint(2, 6)))]
        river = Surveyor(board).river([(place,) for place in line])
        assert is_one_chain(board, river) and set(line) <= {bank for side in river for bank in side}, line


def test_a_river_does_not_cross_the_sea():
    with pytest.raises(NoCourse):
        Surveyor(Map(("..~..",) * 4)).river([("0102",), ("0502",)])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[Old Mill, Fenside]", "[0105, 0107]", "0105 and 0107 do not touch"),
        ("[Old Mill, Fenside]", "[Old Mill, Fensid]", "Did you mean Fenside?"),
        ("[Old Mill, Fenside]", "[Old Mill, 0403]", "impassable ground at 0403"),
        ("[Old Mill, Fenside]", "[Old Mill, 0110]", "into the sea at 0110"),
        ("[Highwell, Midford, Mouth]", "[Highwell]", "needs two or more places"),
        ("[Highwell, Midford, Mouth]", "[Highwell, 0810, Mouth]", "a sea hex only at an end"),
        pytest.param("[Highwell, Midford, Mouth]", f"[{'0101, 0102, ' * 501}0103]", "limit of 1,000", id="long river"),
        ("[Highwell, Midford, Mouth]", "[[0101, 0103]]", "0101 and 0103 do not touch"),
        ('Fenside: "1307"', 'Fenside: "0503"', "on impassable ground"),
        ("fen: {symbol: x,", "fen: {symbol: F,", "stands for forest already"),
        ("fen: {symbol: x,", "fen: {", "has no `symbol`"),
        ("fen: {symbol: x,", "sea: {symbol: x,", "takes only a `colour`"),
        ("title: The Vale", "changes: {combat: {cover: [hedge]}}", "'hedge' is not a terrain"),
    ],
)
def test_a_fault_names_its_line(tmp_path, old, new, said):
    with pytest.raises(Unreadable) as refusal:
        rules_of(tmp_path, old, new)
    lines = (tmp_path / "map.yaml").read_text(encoding="utf-8").split("\n")
    assert any(said in str(fault) and new in lines[fault.line - 1] for fault in refusal.value.faults), refusal.value


def test_the_search_for_courses_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(courses, "MOST_SEARCHED", 10)
    with pytest.raises(Unreadable, match="passes the limit"):
        rules_of(tmp_path)
