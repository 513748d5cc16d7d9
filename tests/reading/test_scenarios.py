"""The shipped Tux War, and scenario files with faults."""

import re

import pytest

from tests.support.playing import CASES, FIRST_TUX, MON, REP, ROOT, Table, tuxwar
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.turn.opening import opening

GROUND = (CASES / "ground.yaml").read_text().replace("../first_edition/tux-war.yaml", FIRST_TUX)


def faults(tmp_path, text):
    (tmp_path / "s.yaml").write_text(text)
    said = tuxwar("new", tmp_path / "game", "--scenario", tmp_path / "s.yaml", status=1).err
    assert not (tmp_path / "game").exists()
    return [(int(line), words) for line, words in re.findall(r"s\.yaml, line (\d+): (.*)", said)]


def test_the_tux_war_starts_as_its_source_says():
    scenario = read_scenario("tux-war")
    board, state = scenario.rules.map, opening(scenario)
    assert {side: (len(units), sum(u.cv for u in units)) for side, units in state.units.items()} == {
        MON: (23, 68),
        REP: (11, 45),
    }
    assert {side: sum(each.mix.values()) for side, each in scenario.rules.sides.items()} == {MON: 36, REP: 38}
    assert {board.name(c) for c, owner in state.world.owners.items() if owner == MON} == {
        "Bransk",
        "Luborz",
        "Abukabi",
        "Nysa",
        "Santa Rosa",
    }
    assert state.world.owners[board.at("San Carlos")] is None
    assert all(state.knowledge[unit.side].supply[unit.hex].cities for unit in scenario.units)


def test_the_tux_map_is_drawn_to_the_rules():
    scenario = read_scenario("tux-war")
    board = scenario.rules.map
    assert board.cities.keys() >= read_scenario(FIRST_TUX).rules.map.cities.keys()
    assert len(board.board_cities) == 4
    assert all(board.pp[city] <= 2 for city in board.pp.keys() - {unit.hex for unit in scenario.units})
    assert {board.at(name) for name in ("Bransk", "Luborz", "Abukabi", "Dalborg")} <= board.ports
    assert {board.ground[board.at(name)] for name in ("Tynn", "Sogheim", "Stavern")} == {"mountain"}


def test_the_package_names_no_side_or_city():
    for file in (ROOT / "tuxwar_pbem").rglob("*.py"):
        if file.parent.name != "cli":
            assert not re.search("monarchist|republican|bransk|san carlos", file.read_text(), re.IGNORECASE), file


def test_every_fault_is_listed_by_line(tmp_path):
    changes = {
        "start_turn: 2": ("start_turn: soon", "whole number"),
        "public_setup: no": ("public_stup: no", "Did you mean public_setup"),
        "republicans: {}": ("republicans: {Tyn: [IN-4], Tynn: [IN-5], 0101: [AR-1]}", "Did you mean Tynn"),
        "    ~ ~ . . f . . . . . . . ~ ~": ("    ~ ~ . . x . . . . . . . ~ ~", "not a terrain symbol"),
        "towns: {Crossways: 0608}": ("towns: {Crossways: 0702}", "two separate seas"),
        "resources: [1212]": ("resources: [9912]", "no hex '9912'"),
        "[1105, 1106, 1107,": ("[1105, 1107,", "do not touch"),
        "[0601, 0701, 0801]": ("[0601, 0701]", "does not end in the sea"),
    }
    text = GROUND
    for old, (new, _) in changes.items():
        text = text.replace(old, new)
    found = faults(tmp_path, text)
    for old, (_, words) in changes.items():
        line = GROUND[: GROUND.index(old)].count("\n") + 1
        assert any(at == line and words in said for at, said in found), (old, found)
    assert len(found) == len(changes) + 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: s.yaml", "round in a circle"),
        ("extends: tux-wra", "Did you mean tux-war"),
        ("extends: standard-rules\ntitle: T", "has no `map`"),
        ("extends: tux-war\nmatrix: []", "no cell for"),
        ("extends: tux-war\ndeployments: {monarchists: {Luborz: [BB-1, BB-1]}}", "one BB too many"),
        ("extends: tux-war\nvictory: {goals: [{own: [Bransc]}]}", "Did you mean Bransk"),
        ("extends: tux-war\nsides: {../x: {name: X, mix: {}}}", "will not do as a side's key"),
        ("extends: tux-war\nmap: {terrain: " + "." * 301 + "}", "limit of 300 x 300"),
    ],
)
def test_faults(tmp_path, text, words):
    assert any(words in said for _, said in faults(tmp_path, text))


def test_a_scenario_extends_a_file_beside_it_and_each_key_replaces_the_parent_s(tmp_path):
    (tmp_path / "base.yaml").write_text(GROUND)
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\ndeployments: {Republicans: {tynn: [mt-2]}}")
    scenario = read_scenario(str(tmp_path / "mine.yaml"))
    assert [(unit.side, unit.id, unit.hex) for unit in scenario.units] == [(REP, "MT1", "1105")]
    assert scenario.rules.start_turn == 2


def test_a_map_at_the_limit_finds_long_routes_and_refuses_impossible_ones(tmp_path):
    rows = ["." * 298 + "~."] * 300
    rows[150] = "~" * 250 + "." * 48 + "~."
    (tmp_path / "s.yaml").write_text(
        "extends: standard-rules\ntitle: Vast\nsides: {monarchists: {name: "
        "A, mix: {IN: 1}}, republicans: {name: B, mix: {}}}\n"
        "deployments: {monarchists: {240140: [IN-1]}}\nmap:\n  terrain: |\n" + "".join(f"    {row}\n" for row in rows)
    )
    verdicts = (
        Table(tmp_path / "s.yaml").check(MON, ["{units: IN1, move: 300001}", "{units: IN1, move: 230160}"]).verdicts
    )
    assert verdicts[0].refusal.code == "terrain" and "251151" in verdicts[1].order.route.path
