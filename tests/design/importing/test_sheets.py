"""Importing towns and links from spreadsheets."""

from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from tests.design.importing.making import TOWNS, imported, links, run
from tests.support.playing import tuxwar
from tuxwar_pbem.design.importing.numbers import amounts, angle
from tuxwar_pbem.game.map import spread
from tuxwar_pbem.reading.scenarios import read_scenario

SEMICOLONS = TOWNS.replace(",", ";").replace(".", ",")
NODES = "id,label,x,y\n1,Ash,0,0\n2,Birch,100,0\n3,Cedar,200,0\n4,Dale,200,300\n"


@pytest.mark.parametrize(
    "saved",
    [
        TOWNS.encode("utf-8-sig"),
        TOWNS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        TOWNS.replace("\n", "\r").encode("mac_roman"),
        f"sep=;\n{SEMICOLONS}".encode("cp1252"),
        f"Towns, by name;;;\n\n{SEMICOLONS};;;\nTotal;202,2;11,9;6\n",
        TOWNS.replace("town,lat,lon,pp", "Place Name,Latitude (N),LONG,Production"),
        TOWNS.replace("50.630,-3.778", '"50,63° N",3°46\'40.8″W'),
        'Ort,Coordinates,pp\nLiège,"50.633, 5.567",3\nNamur,50.467 4.872,2\nHuy,POINT (5.239 50.518),\n'
        "Ath,50.63;-3.778,1",
    ],
)
def test_a_sheet_reads_alike_however_it_is_saved(saved):
    board, _ = imported({"t.csv": saved})
    assert board.degrees and board.pp == {"Ath": 1, "Liège": 3, "Namur": 2}
    assert {name: site.at for name, site in board.places.items()} == {
        "Liège": (5.567, 50.633),
        "Namur": (4.872, 50.467),
        "Huy": (5.239, 50.518),
        "Ath": (-3.778, 50.63),
    }


@pytest.mark.parametrize(
    ("page", "names"), [("cp1250", ["Łódź", "Wrocław"]), ("cp1251", ["Москва", "Тула"]), ("cp1252", ["Århus", "Køge"])]
)
def test_the_code_page_is_guessed(page, names):
    board, said = imported({"t.csv": f"name,x,y\n{names[0]},1,1\n{names[1]},9,9\n".encode(page)})
    assert list(board.places) == names and "code page" in said


@pytest.mark.parametrize(
    ("texts", "counts", "values"),
    [
        (["1,024", "512"], False, [1024, 512]),
        (["10,909", "47,909"], False, [10.909, 47.909]),
        (["1.234,5", "7"], False, [1234.5, 7]),
        (["12.500", "1 200", "3k"], True, [12500, 1200, 3000]),
        (["2 days", "１．５", "soon"], False, [2, 1.5, None]),
    ],
)
def test_a_column_settles_its_own_decimal_mark(texts, counts, values):
    assert amounts(texts, counts=counts)[0] == values


def test_angles():
    assert [angle(text) for text in ("S 12 30", "-0°30'", "1e1", "north")] == [-12.5, -0.5, 10, None]


@pytest.mark.parametrize("ends", [("1", "2.0", "003", "4"), ("ash", "Birch", "CEDAR", "Dale")])
def test_links_go_by_id_or_name_and_their_days_become_move(ends):
    rows = "{0},{1},2,road\n{1},{2},2,upstream\n{2},{3},5,track\n{3},{2},7,track\n{0},{3},9,sea\n{0},Elm,1,road\n"
    board, said = imported({"e.csv": "Source,Target,Days,Type\n" + rows.format(*ends), "n.csv": NODES})
    assert links(board) == {
        "Ash-Birch": 1,
        "Birch-Cedar": 1,
        "Cedar-Dale": 3,
        "Ash-Off Ash": 1,
        "Dale-Off Dale": 1,
        "Off Ash-Off Dale": 1,
    }
    assert set(board.roads) == {("Ash", "Birch"), ("Birch", "Cedar")} and not board.degrees
    assert "'Elm' on line 7" in said


def test_costs_rivers_and_bridges_are_kept_and_an_island_is_joined():
    sheet = "from,to,cost,river,bridge\nAsh,Birch,3,Wend,yes\nBirch,Cedar,2,Wend,no\n"
    board, said = imported({"n.csv": NODES, "e.csv": sheet})
    assert links(board) == {"Ash-Birch": 3, "Birch-Cedar": 2, "Cedar-Dale": 6}
    assert len(board.rivers["Wend"]) == 2 and board.bridges == {("Ash", "Birch"), ("Birch", "Ash")}
    assert "cut off: Dale to Cedar" in said


def test_links_alone_are_laid_out():
    board, _ = imported({"e.csv": "from,to\nA,B\nB,C\nC,D\n"})
    at = {name: complex(*site.at) for name, site in board.places.items()}
    assert abs(at["A"] - at["D"]) > 2.5 * abs(at["B"] - at["C"]) > 0


def test_towns_alone_get_roads_that_never_cross_and_fair_sides():
    dice = Random(1)
    rows = (f"T{n},{dice.randrange(900) + 5000 * (n < 20)},{dice.randrange(900)},{n * n}\n" for n in range(200))
    board, _ = imported({"t.csv": "name,x,y,population\n" + "".join(rows)})
    assert len(spread(["T0"], board.road_links)) == 200
    at = {name: complex(*site.at) for name, site in board.places.items()}

    def parts(road, ends):
        first, second = (((at[end] - at[road[0]]) * (at[road[1]] - at[road[0]]).conjugate()).imag for end in ends)
        return first * second < 0

    assert not any(parts(one, other) and parts(other, one) for one, other in combinations(board.roads, 2))
    assert set(board.pp) == {f"T{n}" for n in range(152, 200)} and (board.pp["T199"], board.pp["T152"]) == (4, 1)
    scenario = read_scenario("out.yaml")
    first, second = (sum(unit.cv for unit in scenario.units if unit.side == s) for s in scenario.rules.sides)
    assert first == second > 0


def test_owners_become_sides():
    board, _ = imported({"t.csv": "name,x,y,pp,side\nA,0,0,2,Red Army\nB,9,0,,red army\nC,9,9,1,Umpire\nD,0,9,1,\n"})
    assert {name: (city.pp, city.owner) for name, city in board.cities.items()} == {
        "A": (2, "red-army"),
        "B": (0, "red-army"),
        "C": (1, "side-umpire"),
        "D": (1, None),
    }


def test_not_every_owned_place_of_a_large_map_is_a_city():
    rows = (f"T{n},{n % 15},{n // 15},{n},{'red' if n > 2 else 'blue'}\n" for n in range(150))
    board, _ = imported({"t.csv": "name,x,y,pop,owner\n" + "".join(rows)})
    assert (len(board.pp), board.cities["T2"].owner) == (48, "blue")


def test_a_dead_end_gets_a_second_road():
    board, _ = imported({"t.csv": "name,x,y\nFar,0,0\nB,100,0\nC,110,50\nD,150,20\n"})
    assert board.touching["Far"] == ("B", "C")


def test_any_name_survives_and_repeats_are_told_apart():
    names = ["x", "X", "x 2", "", "No", "null", "a: [b], #c", "1815", "$title {{ 7 }}", "*d", "e's"]
    sheet = "name,x,y\n" + "".join(f'"{name}",{n * 10},{n % 3}\n' for n, name in enumerate(names)) + "Lost,,\n"
    board, said = imported({"t.csv": sheet})
    assert list(board.places) == ["x", "X 3", "x 2", "Place 1", *names[4:]]
    assert "no position: 'Lost'" in said


def test_the_name_field_can_be_chosen():
    sheet = {"t.csv": "name,Latin,x,y\nYork,Eboracum,0,0\nBath,Aquae Sulis,0,9\n"}
    assert list(imported(sheet, "--name-field", "latin")[0].places) == ["Eboracum", "Aquae Sulis"]
    assert "Did you mean Latin?" in run(sheet, "--name-field", "Latim", status=1)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "t.csv, line 1: The file is empty"),
        ("Ash,1,2\nBirch,3,4\n", "no row of headings"),
        (TOWNS.replace("50.467", "5o.467"), "line 3: '5o.467', under 'lat', is not a number"),
        (TOWNS.replace("50.467", "504.67"), "line 3: 'Namur' is off the map"),
        (TOWNS.replace("4.872,2", "4,872,2"), "line 3: This row has 5 cells"),
        (TOWNS.replace("4.872,2", "4.872,1.5"), "line 3: '1.5' will not do as pp"),
        (TOWNS.replace("Namur", '"Namur'), "line 3: A quotation mark"),
        ("name,pp\nAsh,1\nBirch,2\n", "No place has a position"),
        ("name,x,y\n" + "A,1,1\n" * 10_001, "over the limit of 10,000"),
        (b"PK\x03\x04", "Save each sheet as CSV"),
    ],
    ids=range(10),
)
def test_a_bad_sheet_is_refused_and_nothing_is_written(content, words):
    assert words in run({"t.csv": content}, status=1)
    assert not Path("out.yaml").exists()


def test_a_file_is_not_overwritten_unasked():
    Path("t.csv").write_text(TOWNS, encoding="utf-8")
    Path("mine.yaml").write_text("mine")
    assert "--force" in tuxwar("scenario", "import", "t.csv", "-o", "mine", status=1).err
    assert Path("mine.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    "words",
    [
        "Besitzer Gelände Wald Gebirge Hügel",
        "Propriétaire Terrain Forêt Montagne Collines",
        "Владелец Местность Лес Горы Холмы",
    ],
)
def test_owners_and_terrain_are_read_in_other_languages(words):
    sheet = "name,x,y,{},{}\nA,0,0,reds,{}\nB,9,0,blues,{}\nC,5,9,,{}\n".format(*words.split())
    board, _ = imported({"t.csv": sheet})
    assert [board.ground[place] for place in "ABC"] == ["forest", "mountain", "hills"]
    assert board.cities["B"].owner == "blues"


def test_what_is_not_understood_or_is_made_up_comes_with_a_remedy():
    towns = "name,x,y,pp,Herr,terrain\nA,0,0,1,reds,lava\nB,9,0,1,blues,\n"
    said = " ".join(run({"t.csv": towns, "l.csv": "from,to,type\nA,B,ford\n"}).split())
    assert "'Herr'. To use one, head it id, owner, resource or neighbours." in said
    assert "'lava'. For other terrain, use a word such as marsh, mountain," in said
    assert "Made-up names for the rivers: River." in said
