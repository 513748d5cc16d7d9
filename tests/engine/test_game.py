"""The public API."""

import copy
import json
import pickle
import re
import subprocess
import sys

import msgspec
import pytest
import yaml
from msgspec.structs import replace

import tuxwar_pbem
from tests.support.playing import MON, REP, ROOT, CliGame, ground, sheet_text, tuxwar
from tuxwar_pbem import Choice, Game, Refused, Result, TurnSettings

DEPLOY = {MON: {"0708": ["IN-4", "AR-3"]}, REP: {"0908": ["IN-4"]}}
ATTACK = {"units": ["AR1", "IN1"], "move": "0908", "stance": "aggressive"}


@pytest.fixture
def start(tmp_path):
    return Game.new(ground(tmp_path, DEPLOY), seed="test")


def known(game):
    return msgspec.json.encode([game.view(seat) for seat in game.seats])


def test_a_step_gives_a_new_game_and_leaves_the_old_one_as_it_was(start):
    before = known(start), start.options(MON)
    after = start.step({MON: [ATTACK]})
    assert (start.turn, after.turn, after.winner) == (2, 3, None) and after.view(MON).encounters[0].battle
    assert (known(start), start.options(MON)) == before
    assert known(start.step({MON: [ATTACK]})) == known(after)
    with pytest.raises(AttributeError):
        start.state = after.state


def test_orders_mean_the_same_as_a_list_as_a_sheet_and_as_its_text(start):
    text = sheet_text(MON, 2, [ATTACK])
    forms = ([ATTACK], (each for each in [ATTACK]), {"orders": [ATTACK]}, text, text.encode())
    assert len({msgspec.json.encode(start.step({MON: form}).state) for form in forms}) == 1


def test_numbers_and_flags_may_be_pythons_own(start):
    orders = [{"build": "IN", "at": "Bransk", "cv": 2}, {"units": "AR1", "move": 808, "ambush": False}]
    assert [verdict.accepted for verdict in start.check(MON, orders)] == [True, True]


def test_check_gives_a_verdict_for_each_order_and_a_refused_one_counts_for_nothing(start):
    orders = [{"units": ["XX1"], "move": "0808"}, ATTACK, ATTACK, 7]
    verdicts = start.check(MON, orders)
    assert [(each.accepted, each.code) for each in verdicts] == [
        (False, "unknown"), (True, None), (False, "conflict"), (False, "unknown")
    ]  # fmt: skip
    assert "XX1" in verdicts[0].message and "0908" in verdicts[1].message
    assert start.step({MON: orders}).state == start.step({MON: [ATTACK]}).state


def test_options_are_plain_data(start):
    options = start.options(MON)
    assert options and json.loads(json.dumps(options)) == yaml.safe_load(yaml.safe_dump(options)) == options


def test_a_turn_comes_out_as_in_a_campaign_with_the_same_seed_press_included(start, tmp_path):
    press = 'press: [{to: republicans, text: "Yield."}]\nnews: "We march."\n'
    campaign = CliGame.on_ground(tmp_path, DEPLOY, seed="test")
    campaign.submit(MON, [ATTACK], press)
    tuxwar("run", campaign.folder, "--force")
    game = start.step({MON: sheet_text(MON, 2, [ATTACK], press)})
    for seat in game.seats:
        stored = json.loads(campaign.report(seat, "report.json"))
        del stored["post"]["campaign"]
        assert json.loads(msgspec.json.encode(game.view(seat))) == stored
    assert [letter.text for letter in game.view(REP).post.press] == ["Yield."] and not game.view(MON).post.press


def test_verify_fails_if_the_press_in_a_record_is_not_what_the_sheet_said(tmp_path):
    campaign = CliGame.on_ground(tmp_path, DEPLOY)
    campaign.submit(MON, [], 'press: [{to: republicans, text: "Write to king@example.org [now]?"}]\n')
    tuxwar("run", campaign.folder, "--force")
    tuxwar("finish", campaign.folder)
    tuxwar("verify", campaign.folder / "archive.zip")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", campaign.folder / "archive.zip", tmp_path / "forged"])
    record = tmp_path / "forged/turns/002/record.json"
    record.write_text(record.read_text().replace("Write to", "Surrender to"))
    assert "press" in tuxwar("verify", tmp_path / "forged", status=1).err


def test_a_paused_turn_goes_on_with_answers(tmp_path):
    file = ground(tmp_path, DEPLOY)
    game = Game.new(file, seed="test", settings=TurnSettings(battles="tabletop", choices="ask"))
    game = game.step({MON: [ATTACK | {"stance": "cautious"}]})
    (choice,) = game.questions
    assert isinstance(choice, Choice) and (game.turn, choice.side, game.options(MON)) == (2, MON, [])
    with pytest.raises(Refused, match="only answers"):
        game.step({MON: []})
    with pytest.raises(Refused, match="only answers"):
        game.check(MON, [])
    with pytest.raises(Refused, match="No question has the key"):
        game.step(answers={choice.key[1:]: "fight"})
    with pytest.raises(Refused, match="fight or decline"):
        game.step(answers={choice.key: "perhaps"})
    game = game.step(answers={choice.key: "fight"})
    (battle,) = game.questions
    with pytest.raises(Refused, match="AR1"):
        game.step(answers={battle.key: Result({MON: {"IN1": 4}, REP: {"IN1": 0}}, held=MON)})
    game = game.step(answers={battle.key: Result({MON: {"AR1": 1, "IN1": 4}, REP: {"IN1": 0}}, held=MON)})
    assert (game.turn, game.questions) == (3, ()) and "IN1" not in [unit.id for unit in game.view(REP).units]


def test_a_game_ends_and_then_takes_no_orders(start):
    over = start.step({REP: {"resign": True}})
    assert (over.over, over.winner, over.awaited, over.options(MON)) == (True, MON, (), [])
    with pytest.raises(Refused, match="ended on turn 2"):
        over.step({})


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda game: game.view("monarchy"), "Did you mean monarchists?"),
        (lambda game: game.step({"royals": []}), "no seat called 'royals'"),
        (lambda game: game.step({MON: sheet_text(MON, 9)}), "line 2"),
        (lambda game: game.step({MON: sheet_text(REP, 2)}), "not monarchists"),
        (lambda game: game.check(MON, ATTACK), "in a list"),
        (lambda game: game.check(MON, None), "Give a list of orders"),
        (lambda game: game.step([ATTACK]), "under its key"),
        (lambda game: game.step(answers={"x": "y"}), "nothing to answer"),
        (lambda game: Game.new("tux-wars-3"), "no scenario"),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(start, call, told):
    with pytest.raises(Refused, match=re.escape(told)):
        call(start)


def test_a_game_can_be_copied_and_pickled_and_its_repr_holds_no_secret(start):
    game = start.step({MON: [ATTACK]})
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (
            replace(twin.view(MON), rules=game.rules) == game.view(MON) and twin.step({}).state == game.step({}).state
        )
    assert repr(game) == "<Game 'The Tux War', awaiting turn 3>"


def test_the_reference_names_all_that_is_public():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in tuxwar_pbem.__all__ if not getattr(tuxwar_pbem, name) or f"`{name}" not in page] == []
    assert (ROOT / "tuxwar_pbem" / "py.typed").exists()


def test_the_code_in_the_reference_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    exec("\n".join(blocks), names)
    assert names["game"].turn == 2


@pytest.mark.parametrize("file", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_an_example_runs(file, tmp_path):
    ran = subprocess.run([sys.executable, file], capture_output=True, text=True, cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "") and "Turn" in ran.stdout
