"""Reading a map of places and links."""

import msgspec
import pytest

from tests.support.playing import ROOT
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.terms import Edge
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenarios import read_scenario

MARCHES = ROOT / "tests" / "maps" / "marches.yaml"


def changed(tmp_path, old, new):
    text = MARCHES.read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "map.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return read_scenario(str(tmp_path / "map.yaml")).rules.map


def test_links_become_roads_rivers_and_waters():
    board = msgspec.json.decode(msgspec.json.encode(read_scenario(str(MARCHES)).rules.map), type=Map)
    assert board.find("chateau gris") == board.label("Château-Gris") == "Château-Gris"
    assert board.road_links["Ashby"] == ("Bridgend", "Coldwell", "Norham") and "Hart Wood" not in board.road_links
    assert board.works == {"Bridgend", "Midford"} and ("Reedmere", "Hart Wood") in board.river_sides
    assert board.ports == {"Norham", "Gull Isle", "St Ives"} and board.land_beside["Gull Isle"] == ()
    assert board.sea_beside["Off Gull Isle"] == ("Off Norham", "Off St Ives")
    assert (board.cost("Coldwell", "Ashby"), board.distance("Norham", "High Fell")) == (2, 5)
    assert board.board_cities == {"Upland": ("Ashby", "Norham"), "Lowland": ("St Ives", "Sutton")}
    assert board.layout.bearings("Bridgend") == {"Ashby": "north", "Hart Wood": "west", "Midford": "south"}
    assert board.sea & board.layout.rim(Edge.WEST) == {"Off Gull Isle"}


@pytest.mark.parametrize("outline", ['"0,0 9,0 9,9.5"', "[[0, 0], [9, 0], [9, 9.5]]", '["0, 0 9, 0 9, 9.5"]'])
def test_an_outline_may_be_text_or_pairs(tmp_path, outline):
    board = changed(tmp_path, "[340, 230]", f"[340, 230], outline: {outline}")
    assert board.places["Bridgend"].outline == (((0, 0), (9, 0), (9, 9.5)),)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("[Norham, Ashby, Bridgend]", "[Norham, Ashbey]", "line 28: There is no place called 'Ashbey'. Did you mean"),
        ("[Norham, Ashby, Bridgend]", "[Norham]", "two or more different places"),
        ("[Château-Gris, Outland]", "{places: [Coldwell, Ashby], cost: 3}", "linked twice"),
        ("[340, 230]", "[340, north]", "'north' is not a number"),
        ("{at: [340, 230]}", "{pp: 1}", "has no `at`"),
        ("Outland: {", "st-ives: {", "is repeated; it is on line 23 too"),
        ("terrain: marsh", "owner: north", "only a city can"),
        ("  places:\n", "  degrees: yes\n  places:\n", "not on the globe"),
        ("[340, 230]", '[340, 230], outline: "1,2 3,4"', "three or more points"),
    ],
)
def test_a_fault_is_told_with_its_line_and_remedy(tmp_path, old, new, told):
    with pytest.raises(Unreadable) as caught:
        changed(tmp_path, old, new)
    assert told in str(caught.value)
