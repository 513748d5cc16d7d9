"""Playing from order files, as an umpire does."""

import re
import shlex
import subprocess
import sys

import pytest
import yaml
from filelock import FileLock

from tests.support.playing import MON, REP, ROOT, CliGame, snapshot, tuxwar
from tuxwar_pbem.campaign import lock, store


def test_a_game_goes_from_set_up_to_a_victory(tmp_path):
    game = CliGame(tmp_path / "war", "--seed", "whole game")
    assert game.status | {"turn": 0, "waiting_for": [REP], "winner": None, "questions": []} == game.status
    game.turn(republicans=["{deploy: IN, at: Turek}"])
    # The Monarchists leave one fighter to hold the capital, and the garrison of Turek walks round to it.
    game.turn(
        monarchists=[
            "{units: Bransk, move: Santa Rosa}",
            "{units: [MB1, MB2], move: Santa Rosa}",
            "{units: FA2, move: Bransk}",
        ],
        republicans=["{units: Turek, move: [0712, 0611, 0511, 0410, Bransk]}"],
    )
    for _ in range(4):
        if game.status["winner"] is None:
            game.turn()
    assert game.status["winner"] == game.log["winner"] == REP
    assert "You have won the game: you own Bransk." in game.report(REP)
    assert "The Republicans have won the game" in game.report(MON)
    assert "ended on turn" in tuxwar("run", game.folder, "--force", status=1).err


def test_the_demo_shows_a_battle_a_scouting_encounter_a_build_and_a_refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = tuxwar("demo").out
    assert all(words in said for words in ("Turn 4", "Battle at", "Encounter at", "built"))
    assert said.count("refused") == 1
    assert any("Result 13, scouting" in log.read_text() for log in tmp_path.glob("tuxwar-demo/turns/*/umpire.txt"))
    assert "Turn 4" in (tmp_path / "tuxwar-demo/site/index.html").read_text(encoding="utf-8")
    assert "tuxwar-demo-2" in tuxwar("demo").out


def test_the_readme_s_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands, sheet = re.search(
        r"```sh\n(.*?)```.*?```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL
    ).groups()
    for line in commands.splitlines():
        tuxwar(*shlex.split(line)[1:])
    game = CliGame(tmp_path / "spring")
    assert "3 accepted" in tuxwar("check", game.folder, game.file(sheet)).out


def test_a_receipt_gives_route_cost_and_arrival(game):
    said = game.submit(MON, ["{units: IN1, move: 0408}", "{build: IN, at: Bransk, cv: 3}"]).words
    assert "from 0708 to 0408 via Crossways, 0508; 3 hexes, reaching 0508 this turn and arriving on turn 3" in said
    assert "Build IN4, infantry of CV 3, at Bransk (0308) for 3 pp" in said


def test_a_refusal_gives_the_line_the_rule_and_a_remedy(game):
    said = game.submit(MON, ["{units: IN1}", "{build: MK, at: Bransk}"], status=1).words
    assert "Line 5: REFUSED (build-location)" in said
    assert "foreign aid" in said and "Use Luborz." in said
    assert game.status["waiting_for"] == [REP]


@pytest.mark.parametrize(
    ("order", "warning"),
    [
        (
            "{units: Bransk, move: 0408}",
            "leaves Bransk empty, and you lose it without a garrison. If the Republicans own it",
        ),
        ("{units: Luborz, move: 0410}", "leaves Luborz empty"),
        ("{units: AR1, move: 0705}", "AR1 will end the turn out of supply in 0705"),
        ("{units: AR1, stance: scouting}", "Most of your CV in 0708 will be Defensive"),
        ("{units: 0708, flank: IN1}", "`flank` is over 50%"),
        ("{units: AR1, move: }", "'move' has nothing after it"),
        ("{units: AR1, fall_back: Bransk}", "`fall_back` is idle"),
    ],
)
def test_legal_blunders_draw_a_warning(game, order, warning):
    checked = tuxwar("check", game.folder, game.sheet(MON, [order]), "--json").json
    assert warning in " ".join(checked["orders"][0]["warnings"])
    assert checked["warnings"] == ["9 pp are unspent, and cannot be saved: Bransk 4, Luborz 3, Abukabi 2."]


def test_a_relieved_garrison_draws_no_warning(game):
    sheet = game.sheet(MON, ["{units: Bransk, move: 0408}", "{units: AR1, move: Bransk, by: road}"])
    assert [order["warnings"] for order in tuxwar("check", game.folder, sheet, "--json").json["orders"]] == [[], []]


@pytest.mark.parametrize(
    "text",
    [
        "side: monarchists\nturn: 2\norders: [{units",
        "side: monarchists\nturn: 3\norders: []",
        "side: monarchists\nturn: 2\n",
        "",
    ],
)
def test_a_sheet_that_cannot_be_used_leaves_the_earlier_one_standing(game, text):
    game.submit(MON, ["{units: IN1, move: 0608}"])
    before, bad = snapshot(game.folder), game.file(text)
    assert re.search(r"sheet\.yaml, line \d+: ", tuxwar("submit", game.folder, bad, status=1).err)
    assert list(tuxwar("check", game.folder, bad, "--json", status=1).json) == ["error"]
    assert snapshot(game.folder) == before
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


def test_a_new_sheet_replaces_the_last_whole_and_both_are_kept(game):
    game.submit(MON, ["{units: IN1, move: 0608}"])
    game.turn(monarchists=["{units: AR1, move: 0608}"])
    assert (game.unit(MON, "IN1")["hex"], game.unit(MON, "AR1")["hex"]) == ("0708", "0608")
    assert len(list((game.latest / "orders").glob("monarchists*"))) == 2


def test_a_turn_waits_for_every_side_unless_forced(game):
    game.submit(MON)
    assert "waiting for orders from republicans" in tuxwar("run", game.folder, status=1).err
    tuxwar("run", game.folder, "--force")
    assert "No sheet came from you" in game.report(REP)


def test_the_filled_in_sheet_is_valid_and_changes_nothing_under_way(game):
    game.turn(monarchists=["{units: IN1, move: 0408}", "{units: AR1, stance: scouting}"])
    sheet = game.report(MON, "orders.yaml")
    assert yaml.safe_load(sheet).keys() >= {"campaign", "password", "side", "turn"}
    tuxwar("submit", game.folder, game.file(sheet))
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0408"
    assert game.unit(MON, "AR1")["standing"]["stance"] == "scouting"


def test_press_reaches_its_addressee_alone(game):
    game.submit(MON, extra="press: [{to: republicans, text: Surrender.}]")
    game.turn()
    assert "| Surrender." in game.report(REP) and "Surrender" not in game.report(MON)


@pytest.mark.parametrize(("mon", "rep", "winner"), [("resign: yes", "", REP), ("draw: yes", "draw: yes", None)])
def test_resigning_and_agreeing_a_draw_end_the_game(game, mon, rep, winner):
    game.submit(MON, extra=mon)
    game.submit(REP, extra=rep)
    tuxwar("run", game.folder)
    assert (game.status["over"], game.status["winner"]) == (True, winner)


def test_the_last_turn_is_scored_on_pp(game):
    game.settle(last_turn=3)
    game.turn()
    assert not game.status["over"]
    game.turn()
    assert game.status["winner"] == REP


def test_one_seed_gives_the_same_files_and_draws_a_warning(tmp_path):
    for parent in "ab":
        assert "Warning" in tuxwar("new", tmp_path / parent / "war", "--seed", "x").err
        for _ in range(2):
            tuxwar("run", tmp_path / parent / "war", "--force")
    assert snapshot(tmp_path / "a/war/turns") == snapshot(tmp_path / "b/war/turns")
    tuxwar("new", tmp_path / "c/war")
    assert snapshot(tmp_path / "c/war/turns/opening") != snapshot(tmp_path / "a/war/turns/opening")


def test_a_held_lock_means_try_later(game, monkeypatch):
    monkeypatch.setattr(store, "LOCK_WAIT_SECONDS", 0)
    with FileLock(game.folder / store.LOCK):
        assert "Try again" in tuxwar("run", game.folder, "--force", status=75).err


def test_mistakes_on_the_command_line(game, tmp_path):
    assert "not empty" in tuxwar("new", game.folder, status=1).err
    assert "not a campaign folder" in tuxwar("status", tmp_path, status=1).err
    assert "Did you mean status" in tuxwar("stauts", status=2).err
    assert "no side called 'kings'" in tuxwar("new", tmp_path / "x", "--player", "kings=a@b.org", status=1).err
    assert "cannot be read" in tuxwar("submit", game.folder, tmp_path / "absent.yaml", status=1).err
    assert not (tmp_path / "x").exists()


def test_an_order_left_as_a_comment_is_pointed_out(game):
    sheet = game.report(MON, "orders.yaml")
    assert "only a comment" not in tuxwar("check", game.folder, game.file(sheet)).words
    edited = sheet.replace("move: PLACE", "move: Nysa", 1)
    assert "only a comment" in tuxwar("check", game.folder, game.file(edited)).words


@pytest.mark.parametrize(
    "source", ["\n{% if %}", "\n{{ nothing.here }}", "\n{{ 1 / 0 }}", "\n{% include 'report.txt' %}"]
)
def test_a_faulty_template_is_named_with_its_line(game, source):
    (game.folder / "templates").mkdir()
    (game.folder / "templates/report.txt").write_text(source)
    assert "report.txt, line 2: " in tuxwar("run", game.folder, "--force", status=1).err
    assert "report.txt, line 2: " in tuxwar("doctor", game.folder, status=1).out


def test_a_forced_run_that_waited_for_another_does_not_force_the_next_turn_too(game, monkeypatch):
    turn, take = game.status["turn"], lock.take

    def after_another(*args):
        subprocess.run([sys.executable, "-m", "tuxwar_pbem", "run", game.folder, "--force"], cwd=ROOT, check=True)
        return take(*args)

    with monkeypatch.context() as patch:
        patch.setattr(lock, "take", after_another)
        assert "While this command waited" in tuxwar("run", game.folder, "--force", status=1).err
    assert game.status["turn"] == turn + 1
