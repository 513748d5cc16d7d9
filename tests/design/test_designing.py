"""Designing a scenario: the `scenario` commands, the guide, and the second shipped scenario."""

import re
import shlex
from pathlib import Path
from random import Random

import msgspec
import pytest
import yaml
from PIL import Image

from tests.support.playing import FIRST_BRONZE, ROOT, CliGame, Table, load, tuxwar
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.game.questions import Battles, Choices
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.shipped import SCENARIOS
from tuxwar_pbem.turn.sequence import play

SKELETON = (ROOT / "templates" / "design" / "scenario.yaml").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(changes, status=0):
    """Check the skeleton with some values changed, each named by its path. None takes a value out."""
    scenario = load(SKELETON)
    for path, value in changes.items():
        *parents, last = path.split(".")
        table = scenario
        for key in parents:
            table = table[key]
        if value is None:
            del table[last]
        else:
            table[last] = value
    Path("war.yaml").write_text(yaml.safe_dump(scenario, sort_keys=False))
    return tuxwar("scenario", "check", "war.yaml", status=status)


def warnings(changes):
    return re.findall(r"^Warning: (.*)", checked(changes).out, re.MULTILINE)


def test_the_skeleton_is_summed_up_without_a_warning():
    assert "Next: tuxwar scenario check 'my war.yaml'" in tuxwar("scenario", "new", "my war").out
    words = tuxwar("scenario", "check", "my war.yaml").words
    assert "Westerners 4 12 305 3 1 3 Easterners 4 12 305 1 1 3" in words
    assert "Nobody owns Highcastle (1 pp), Midford (2 pp) and Fenby (1 pp)." in words
    assert "no warnings" in words


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_copy_stands_alone_and_is_the_same_scenario(name):
    tuxwar("scenario", "new", "drafts/copy.yaml", "--from", name)
    assert {"units", "matrix", "map", "extends"} - load(Path("drafts/copy.yaml").read_text()).keys() == {"extends"}
    assert msgspec.json.encode(read_scenario("drafts/copy.yaml")) == msgspec.json.encode(read_scenario(name))
    assert "no warnings" in tuxwar("scenario", "check", name).out
    assert f"\n{name} " in tuxwar("scenario", "list").out


def test_new_neither_overwrites_nor_leaves_a_file_when_refused():
    Path("mine.yaml").write_text("months of work")
    assert "is there already" in tuxwar("scenario", "new", "mine", status=1).err
    assert "Did you mean bronze-sea?" in tuxwar("scenario", "new", "other", "--from", "bronze", status=1).err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"mine.yaml": "months of work"}


def test_the_map_is_drawn_and_never_over_the_scenario():
    assert "secret deployments" in tuxwar("scenario", "map", "bronze-sea").out
    with Image.open("bronze-sea.png") as picture:
        assert picture.format == "PNG"
    tuxwar("scenario", "new", "war.yaml")
    tuxwar("scenario", "map", "war.yaml", "-o", "war.yaml", status=2)
    assert Path("war.yaml").read_text(encoding="utf-8") == SKELETON


def test_every_fault_is_listed_by_line():
    relations = "relations:\n- [westerners, easterners, peace]\n- [easterners, westerners, allied]\n"
    text = SKELETON.replace("name: Easterners", "name: Westerners").replace("Eastport: [FT-4", "Eastport: [FT-9")
    text += relations + "- [easterners, easterners, peace]\n"
    Path("war.yaml").write_text(text)
    faults = dict(re.findall(r"line (\d+): (.*)", tuxwar("scenario", "check", "war.yaml", status=1).err))
    for written, problem in {
        "  easterners:": "could be taken for another side",
        "    Eastport: [FT-9, FT-3, HO-3, SH-2]": "no step of CV 9",
        "- [easterners, westerners, allied]": "have two relations",
        "- [easterners, easterners, peace]": "names easterners twice",
    }.items():
        assert problem in faults[str(text.split("\n").index(written) + 1)]


GRID = load(SKELETON)["map"]["terrain"]
ROADS = load(SKELETON)["map"]["roads"]
MERE = [
    side.split("-")
    for side in ("0502-0601", "0502-0602", "0503-0602", "0503-0603", "0504-0603", "0504-0604", "0505-0604", "0505-0605")
]
# 0109 has three hexes of water between it and Westhaven.
ISLAND = {"map.terrain": GRID + "~~~~~~~~~\n" * 2 + "..~~~~~~~\n", "map.cities.Skerry": {"hex": "0109", "pp": 1}}
LANDSMEN = {"units.FT.invades": "no"}


def convoys(reach):
    return {"movement": {"stopped_by": [], "road": 6, "convoy": reach, "rebase": 1}}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"deployments.westerners.Westhaven": ["FT-1"] * 4 + ["HO-1"]}, ["Westerners start with 5 ground blocks"]),
        ({"deployments.westerners.Westhaven": ["FT-1"] * 4 + ["SH-1"]}, []),
        ({"deployments.westerners.0901": ["HO-1"], "supply": {"overland": 1}}, ["out of supply in 0901, with HO2"]),
        ({"destroyed": ["0101", "0503"]}, ["marker at 0101 has no bridge"]),
        ({"deployments.easterners": None}, ["with no city", "with no unit", "can ever reach Westhaven"]),
        ({"deployments.easterners": None, "map.cities.Eastport.owner": "easterners"}, ["start with no unit"]),
        ({"sides.easterners.setup": {"types": ["FT"]}}, ["no set-up turn"]),
        ({"sides.easterners.colour": "#1F4E9C"}, ["same colour"]),
        ({"units.HO.hits": None}, ["HO is a combat unit that can hit nothing"]),
        ({"deployments.westerners.0704": ["FT-1"], "deployments.easterners.0704": ["FT-1"]}, ["both start in 0704"]),
        ({"opening_battle": {"turn": 1, "at": "Midford", "as_result": 2}}, ["No enemies start together in Midford"]),
        ({"victory": None}, ["no way to win"]),
        ({"victory.goals": [{"side": "westerners", "pp": 10}]}, ["Easterners have no way to win"]),
        ({"victory.goals": [{"pp": 11}, {"boards": 1}]}, ["own cities worth 11 pp", "own every city of 1 board"]),
        ({"victory.goals": [{"own": ["Eastport"]}]}, ["Easterners have won at the start"]),
        ({"map.foreign": ["0501"]}, ["Highcastle (0501) is foreign"]),
        (ISLAND | convoys(4), []),
        (ISLAND | convoys(2), ["No side's troops can ever reach Skerry"]),
        (ISLAND | LANDSMEN, []),
        (ISLAND | LANDSMEN | {"map.cities.Skerry.owner": "easterners"}, ["No other side's troops can ever reach"]),
        ({"map.roads": [*ROADS, ["0304", "0303"]]}, ["A road stops at 0303"]),
        ({"map.roads": [*ROADS, ["0204", "0104"]]}, []),
        ({"map.rivers.Mere": MERE[:3] + MERE[4:]}, ["Mere is in 2 pieces"]),
        ({"map.rivers.Mere": MERE[:3]}, ["Mere goes nowhere"]),
        ({"map.rivers.Mere": MERE[::2] + MERE[1::2]}, []),
        ({"map.rivers.Beck": [["0602", "0603"]]}, []),
        ({"map.rivers.Mere": [*MERE, ["0506", "0605"]]}, ["sea on one bank at 0506-0605"]),
    ],
)
def test_a_legal_slip_gets_its_warning_and_no_other(changes, expected):
    found = warnings(changes)
    assert len(found) == len(expected), found
    assert all(words in warning for words, warning in zip(expected, found, strict=True)), found


def test_the_guide_leads_to_a_first_turn():
    guide = (ROOT / "docs" / "your-own-campaign.md").read_text(encoding="utf-8")
    for before, kind, block in re.findall(r"(.*)\n\n```(\w+)\n((?s:.*?))```", guide):
        if kind == "sh":
            for words in map(shlex.split, block.splitlines()):
                briefly = ["--turns", 2, "--jobs", 1] if "simulate" in words else []
                assert "Warning" not in tuxwar(*words[1:], *briefly).out
                file = next((Path(word) for word in words if word.endswith(".yaml")), None)
        elif named := re.search(r"as `(\S+)`", before):
            Path(named[1]).write_text(block, encoding="utf-8")
        elif under := re.search(r"under `(\w+)`", before):
            file.write_text(re.sub(rf"(?m)^ *{under[1]}:\n", rf"\g<0>{block}", file.read_text(), count=1))
        else:
            (key,) = re.findall(r"in place of `(\w+)`", before)
            file.write_text(re.sub(rf"(?m)^{key}:\n( .*\n)*", block, file.read_text(), count=1))
    game = CliGame("trial")
    assert game.status["turn"] == 2
    assert "Leicester" in game.report("royalists")
    assert "Northwatch" in read_scenario("hex-war.yaml").rules.map.cities


def test_the_bronze_sea_is_a_club_campaign_with_even_starts():
    scenario, table = read_scenario(FIRST_BRONZE), Table(FIRST_BRONZE)
    rules, owners = scenario.rules, table.state.world.owners
    assert (scenario.battles, scenario.choices, rules.diplomacy) == (Battles.TABLETOP, Choices.ASK, True)
    assert len({side.aggression for side in rules.sides.values()}) == 4
    for side, units in table.state.units.items():
        assert sum(unit.cv for unit in units if unit.type in rules.troops) == 22
        assert sum(pp for city, pp in rules.map.pp.items() if owners[city] == side) == 4
        assert table.view(side).sightings == ()


def test_three_realms_can_meet_at_kassiter_on_the_first_turn():
    table = Table(FIRST_BRONZE)
    march = [{"units": ["HO1"], "move": "Kassiter", "stance": "cautious", "on_contact": "cautious"}]
    table.play(first="arvans", arvans=march, sarkans=march, meruvians=march)
    assert {encounter.hex for encounter in table.encounters} == {"0705"}
    assert len({frozenset(encounter.intel) for encounter in table.encounters}) == 3


class Dice(Random):
    def roll(self, label):
        return self.randint(1, 6)


@pytest.mark.parametrize("seed", range(3))
def test_random_orders_break_nothing_on_the_bronze_sea(seed):
    table, dice = Table(FIRST_BRONZE), Dice(seed)
    while table.state.turn < 15 and not table.state.world.ending:
        views = {side: table.view(side) for side in table.state.world.relations}
        plans = {side: check(view, random_sheet(view, dice)).plan for side, view in views.items()}
        played = play(table.rules, table.state, plans, dice, None, None)
        assert broken(table.rules, played.state, table.state) == []
        table.state, table.events = played.state, played.events
