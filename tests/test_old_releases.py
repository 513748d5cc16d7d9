"""What each release stored replays whole, and what 0.1.0 offered to programs is still there."""

import ast
import inspect
import lzma
import subprocess
import sys
import tarfile
from collections import Counter
from importlib import import_module

import msgspec
import pytest

from tests.fixtures.keep import play_on
from tests.support.playing import ROOT, CliGame, tuxwar
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game.formats import as_stored

FIXTURES = ROOT / "tests" / "fixtures"
NAMES = [line.split() for line in (FIXTURES / "names-0.1.0.txt").read_text().splitlines() if line[0] != "#"]


def unpacked(file, folder):
    with tarfile.open(file) as packed:
        for member in filter(tarfile.TarInfo.isfile, packed):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(packed.extractfile(member).read())
    return next(folder.iterdir())


def assert_whole_replay(folder):
    said = tuxwar("verify", folder).out
    titles = [f"Turn {int(each.parent.name)}" for each in folder.glob("turns/[0-9]*/record.json")]
    assert all(f"{title}: OK" in said for title in ("The opening", *titles)) and "Everything replays exactly" in said


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("archives/*.tar.xz")), ids=lambda path: path.name)
def test_every_turn_of_an_old_archive_is_replayed(file, tmp_path):
    assert_whole_replay(unpacked(file, tmp_path))


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.next-turn.json.xz")), ids=lambda path: path.name)
def test_an_old_campaign_replays_and_its_next_turn_comes_out_as_its_own_release_played_it(file, tmp_path):
    game = CliGame(unpacked(file.with_name(file.name.replace(".next-turn.json", ".tar")), tmp_path))
    then = msgspec.json.decode(lzma.decompress(file.read_bytes()), type=Record)
    assert_whole_replay(game.folder)
    play_on(game, then.state.turn)
    now = as_stored(msgspec.json.decode((game.latest / "record.json").read_bytes(), type=Record), then.format)
    assert (now.plans, now.answers, now.events, now.state) == (then.plans, then.answers, then.events, then.state)
    assert [post.press for post in now.posts.values()] == [post.press for post in then.posts.values()]


def test_every_old_module_and_name_imports_and_the_promised_functions_keep_their_parameters():
    faults = []
    for path, *names in NAMES:
        module = import_module(path)
        for name, bracket, listed in (each.partition("(") for each in names):
            if not hasattr(module, name):
                faults.append(f"{path}.{name} is gone")
            elif bracket:
                old, now = listed[:-1].split(","), inspect.signature(getattr(module, name)).parameters
                needed = {key for key, each in now.items() if each.default is each.empty}
                if list(now)[: len(old)] != old or needed - set(old):
                    faults.append(f"{path}.{name} takes {list(now)}")
    assert faults == []


def test_a_program_written_against_the_old_paths_plays_a_turn():
    program = """
from tuxwar_pbem.umpire import letters, post
import tuxwar_pbem.umpire.running
import tuxwar_pbem.umpire.turns.running
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.hexes import Hex, distance
from tuxwar_pbem.game.questions import Options
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import play

assert tuxwar_pbem.umpire.running is tuxwar_pbem.umpire.turns.running and post.Draft("notice", "Hello", "Text").subject
scenario = read_scenario("tux-war")
rules, state = scenario.rules, opening(scenario)
sheets = {side: read_sheet(f"side: {side}\\nturn: 0\\norders: []".encode(), "sheet", rules) for side in rules.sides}
plans = {side: check(view_of(rules, state, (), side), sheet).plan for side, sheet in sheets.items()}
print(play(rules, state, plans, SeededDice("x"), options=Options()).state.turn, distance("0101", "0104"))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT).stdout == "0 3\n"


def test_no_two_public_classes_share_a_name_and_no_folder_is_a_heap():
    files = [file for folder in ("tuxwar_pbem", "tests") for file in (ROOT / folder).rglob("*.py")]
    source = (ast.parse(file.read_bytes()) for file in files if file.is_relative_to(ROOT / "tuxwar_pbem"))
    classes = Counter(node.name for tree in source for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in classes.items() if count > 1 and name[0] != "_"] == []
    assert [folder for folder, count in Counter(file.parent for file in files).items() if count >= 30] == []
