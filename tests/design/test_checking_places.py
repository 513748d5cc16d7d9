"""`scenario check` on a map of places, and its JSON."""

import json

import pytest

from tests.support.playing import ROOT, tuxwar

MAPS = ROOT / "tests" / "maps"


def checked(file, status=0):
    return json.loads(tuxwar("scenario", "check", file, "--json", status=status).out)


def test_json_lists_the_written_places_and_keeps_the_waters_apart():
    found = checked(MAPS / "marches.yaml")
    assert (found["faults"], found["warnings"], len(found["places"])) == ([], [], 13)
    assert found["places"]["Gull Isle"] == {
        "name": "Gull Isle",
        "terrain": "clear",
        "neighbours": ["Norham", "St Ives"],
    }
    assert found["places"]["Norham"]["neighbours"] == ["Ashby", "Gull Isle", "Hart Wood"]
    assert found["waters"]["Off Norham"] == {"port": "Norham", "neighbours": ["Norham", "Off Gull Isle"]}


def test_json_lists_every_hex():
    places = checked(MAPS / "vale.yaml")["places"]
    assert places["0101"] == {"name": None, "terrain": "clear", "neighbours": ["0102", "0201"]}
    assert (len(places), places["0203"]["name"], places["0206"]["terrain"]) == (140, "Westby", "bocage")


@pytest.mark.parametrize("data", [None, b"", b"\x89PNG", b"title: [", b"extends: tux-war\nstart_turn: soon"])
def test_a_faulty_file_still_gives_json(tmp_path, data):
    if data is not None:
        (tmp_path / "s.yaml").write_bytes(data)
    found = checked(tmp_path / "s.yaml", status=1)
    assert found["faults"] and (found["warnings"], found["places"]) == ([], {})


@pytest.mark.parametrize(
    ("change", "warned"),
    [
        ("places: {Lone: {at: [1, 1], pp: 1}}", "No link leads to Lone."),
        ("places: {A: {at: [1, 1]}, B: {at: [2, 2]}}, links: {add: [A, B]}", "Nothing joins the 2 places round A to"),
        ("places: {Ashby: {at: [120, 60]}}", "Ashby is where Norham is"),
        ("links: {add: [{places: [Ashby, Sutton], cost: 30}]}", "takes 5 turns from Ashby to Sutton"),
        ("links: {add: [{places: [Norham, Sutton], cost: 16, sea: yes}]}", "takes 4 turns from Norham to Sutton"),
        ("places: {Outland: {pp: 1}}", "The production of Outland is foreign"),
        ("terrain_types: {bog: {}}", "No place is bog."),
    ],
)
def test_each_slip_has_one_warning_that_never_says_hex(tmp_path, change, warned):
    (tmp_path / "s.yaml").write_text(f"extends: {MAPS / 'marches.yaml'}\nchanges: {{map: {{{change}}}}}")
    said = tuxwar("scenario", "check", tmp_path / "s.yaml").out.rpartition("Next:")[0]
    assert warned in said and "with 1 warning." in said and "hex" not in said
