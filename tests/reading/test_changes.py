"""Merging `changes` into what a scenario extends."""

import msgspec
import pytest

from tests.support.playing import ROOT
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenarios import read_scenario

MAPS = ROOT / "tests" / "maps"
VALE = read_scenario(str(MAPS / "vale.yaml")).rules


def changed(tmp_path, *lines, parent=MAPS / "vale.yaml", name="child.yaml"):
    (tmp_path / name).write_text("\n  ".join([f"extends: {parent}\nchanges:", *lines]), encoding="utf-8")
    return read_scenario(str(tmp_path / name)).rules


def test_one_value_changes_and_all_else_stays(tmp_path):
    expected = msgspec.to_builtins(VALE)
    expected["units"]["IN"]["hits"]["ground"] = 3
    expected["combat"]["times"]["day"]["rounds"] = 6
    rules = changed(tmp_path, "Units: {in: {hit: {ground: 3}}}", "combat: {times: {day: {rounds: 6}}}")
    assert msgspec.json.encode(rules) == msgspec.json.encode(expected)


def test_units_are_added_moved_and_removed(tmp_path):
    new = "name: new, class: ground, move: 1"
    units = f"ARS: {{{new}, before: AR}}, ZZ: {{{new}}}, FA: {{after: IN}}, BB: remove, MT: {{at_home_in: remove}}"
    rules = changed(tmp_path, f"units: {{{units}}}")
    assert " ".join(rules.units) == "DB MB CA DD AY EAR ARS AR MK MA MT IN FA SU RS ZZ"
    assert (rules.units["FA"], rules.units["AR"]) == (VALE.units["FA"], VALE.units["AR"])
    assert rules.units["MT"].at_home_in == {}


@pytest.mark.parametrize("cell", ["result: 2", "pair: [Aggressive, Cautious]"])
def test_a_cell_of_the_matrix_changes_alone(tmp_path, cell):
    rules = changed(tmp_path, f"matrix: [{{{cell}, battle: {{dug_in: yes}}}}]")
    assert [each.result for each in rules.matrix if each not in VALE.matrix] == [2]
    assert rules.result(2).battle == msgspec.structs.replace(VALE.result(2).battle, dug_in=True)


def test_lists_are_added_to_cut_and_replaced(tmp_path):
    rules = changed(
        tmp_path,
        "movement: {stopped_by: {add: desert, remove: [marsh]}}",
        "combat: {cover: [forest]}",
        "victory: {goals: {replace: [{pp: 8}]}}",
        "map:",
        "  towns: {Newby: 0101}",
        "  foreign: {add: [1401]}",
        "  rivers: {remove: [Brook]}",
        "  roads: {add: [Newby, Westby], remove: [[Fenside, Old Mill]]}",
    )
    board = rules.map
    assert rules.movement.stopped_by == ("forest", "mountain", "desert", "fen")
    assert (rules.combat.cover, [goal.pp for goal in rules.victory.goals]) == (("forest", "bocage"), [8])
    assert (board.towns, board.foreign, list(board.rivers)) == (VALE.map.towns | {"Newby": "0101"}, ("1401",), ["Lode"])
    assert [board.name(road[0]) for road in board.roads] == ["Westby", "Westby", "Highwell", "Newby"]


def test_changes_pile_up_through_files(tmp_path):
    place = "map: {places: {Newby: {at: [1, 1]}}, links: {add: [Newby, Norham]}}"
    changed(tmp_path, place, parent=MAPS / "marches.yaml", name="middle.yaml")
    board = changed(tmp_path, "map: {places: {Newby: {pp: 2}}}", "victory: remove", parent="middle.yaml").map
    assert (board.pp["Newby"], board.road_links["Newby"]) == (2, ("Norham",))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("units: {IN: {move: fast}}", "whole number"),
        ("units: {INF: {move: 3}}", "has no `name`"),
        ("units: {XX: remove}", "no 'XX' to remove"),
        ("units: {IN: {before: XX}}", "not another unit type"),
        ("units: {DD: {steps: [2, 1]}}", "do not rise"),
        ("matrix: [{result: 99}]", "names no cell"),
        ("matrix: [{pair: [cautious, aggressive], stand_off: yes}]", "the other way round"),
        ("map: {roads: [[Westby, Mouth]]}", "adds to 'roads' or replaces"),
        ("map: {roads: {remove: [Westby, Mouth]}}", "no such entry"),
        ("map: {towns: {Newby: 0110}}", "in the sea"),
        ("extends: tux-war", "not a key of `changes`"),
    ],
)
def test_a_fault_names_the_line_of_the_change(tmp_path, change, said):
    with pytest.raises(Unreadable) as refusal:
        changed(tmp_path, "title: Mine", change)
    assert {(fault.file, fault.line) for fault in refusal.value.faults} == {(str(tmp_path / "child.yaml"), 4)}
    assert said in str(refusal.value)


def test_a_fault_in_the_parent_names_the_parent(tmp_path):
    with pytest.raises(Unreadable, match=r"vale\.yaml, line \d+: There is no hex or town called 'Mouth'"):
        changed(tmp_path, "map: {towns: {Mouth: remove}}")


def test_a_link_is_cut_out_of_a_longer_chain(tmp_path):
    places = ", ".join(f"{name}: {{at: [{x}, 1]}}" for x, name in enumerate("ABCDE"))
    links = "[[A, B, C], {places: [B, D, C, E, A], cost: 2}]"
    parent = f"map: {{places: {{{places}}}, links: {{replace: {links}}}}}"
    changed(tmp_path, parent, "deployments: remove", parent=MAPS / "marches.yaml", name="middle.yaml")
    board = changed(tmp_path, "map: {links: {remove: [[b, A], [C, D]]}}", parent="middle.yaml").map
    assert {link.one + link.other: link.cost for link in board.links} == {"BC": 1, "BD": 2, "CE": 2, "AE": 2}


def test_a_stretch_is_cut_out_of_a_road(tmp_path):
    changed(tmp_path, "map: {roads: {replace: [[0101, 0102, 0103, 0104]]}}", name="middle.yaml")
    board = changed(tmp_path, "map: {roads: {remove: [[0103, 0102]]}}", parent="middle.yaml").map
    assert board.roads == (("0101", "0102"), ("0103", "0104"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("extends: tux-war\nunits: {IN: {move: 3}}", "put it under `changes:`"),
        ("extends: tux-war\nmovement: {road: 3}", "put it under `changes:`"),
        (
            f"extends: {MAPS / 'marches.yaml'}\nchanges: {{map: {{rivers: {{Lode: [Norham]}}}}}}",
            "`river:` on each link",
        ),
        (
            "map: {places: {A: {at: [1, 1], pp: 1, owner: a}}}",
            "`extends: standard-rules` at the top, and your own `title`",
        ),
    ],
)
def test_one_misunderstanding_is_one_fault(tmp_path, text, said):
    (tmp_path / "s.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(Unreadable) as refusal:
        read_scenario(str(tmp_path / "s.yaml"))
    (fault,) = refusal.value.faults
    assert fault.file == str(tmp_path / "s.yaml") and said in fault.remedy
