"""Postponed battles, as the umpire and cron meet them."""

from datetime import datetime

import pytest

from tests.support.coalitions import belgium
from tests.support.playing import tuxwar
from tests.support.post import BOSS, DESK, MailGame, words
from tuxwar_pbem.campaign import folder

DEPLOY = {"anglo": {"Waterloo": ["IN-4"]}, "prussians": {"Wavre": ["IN-3"]}, "french": {"Genappe": ["AR-4"]}}


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Paused on a battle on 1 March."""
    monkeypatch.setattr(folder, "clock", lambda: datetime.fromisoformat("2027-03-01T12:00Z"))
    game = MailGame(tmp_path / "spring", "--scenario", belgium(tmp_path, DEPLOY, battles="tabletop"), "--seed", "test")
    game.settle(players={side: [f"{side}@example.org"] for side in DEPLOY}, umpire=BOSS, mail={"address": DESK})
    game.turn(french=["AR1 attack Waterloo"])
    game.letters()
    return game


def told(game, about):
    return sorted(letter["To"].split("@")[0] for letter in game.letters() if about in letter["Subject"])


def form(game, turn, held):
    (path,) = game.folder.glob(f"turns/*{turn}/battles/*/result.yaml")
    return game.file(path.read_text().replace("held:", f"held: {held}").replace("AR1: 4", "AR1: 1"), "result.yaml")


def test_a_battle_waits_is_joined_and_is_settled_between_turns(game):
    assert "Turn 1 is played" in tuxwar("result", game.folder, "--postpone", "waterloo").words
    assert told(game, "is postponed") == ["anglo", "french"]
    assert [(each["turn"], each["result_in"]) for each in game.status["open_battles"]] == [(1, False)]
    assert "Open battle: since turn 1; no result yet" in tuxwar("status", game.folder).words
    game.turn(prussians=["IN1 to Waterloo"])
    assert told(game, "latest briefing") == ["anglo", "french", "prussians"]
    assert "Engaged in an open battle" in game.report("prussians")
    assert "Engaged for the Prussians: IN1 3" in tuxwar("explain", game.folder, "Waterloo").words
    assert "joined the battle after it began" in tuxwar("result", game.folder, form(game, 1, "anglo"), status=1).words
    assert "takes effect in turn 3" in tuxwar("result", game.folder, form(game, 3, "prussians")).words
    game.turn()
    settled = game.log
    assert (game.unit("french", "AR1")["hex"], "open_battles" in game.status) == ("Genappe", False)
    tuxwar("rollback", game.folder, "--reason", "a slip")
    tuxwar("run", game.folder)
    assert game.log == settled
    tuxwar("rollback", game.folder, "--to", 2, "--reason", "another")
    assert [each["result_in"] for each in game.status["open_battles"]] == [False]
    tuxwar("verify", game.folder)


def test_cron_reminds_postpones_and_at_last_rolls_the_dice(game):
    game.settle(remind_battles="2d", postpone_after="3d", dice_after="6d")
    game.tick("2027-03-03T12:00Z")
    assert told(game, "Reminder: the battle") == ["anglo", "french"]
    assert "Turn 1 is played" in game.tick("2027-03-04T12:00Z").words
    assert game.tick("2027-03-05T12:00Z").words == ""
    game.letters()
    game.tick("2027-03-06T12:00Z")
    assert ["7 March 2027" in words(letter) for letter in game.letters()] == [True, True]
    game.tick("2027-03-07T12:00Z")
    assert told(game, "dice") == ["anglo", "boss", "french"]
    game.turn()
    assert game.log["encounters"][0]["battle"]["volleys"]
    tuxwar("verify", game.folder)


def test_an_amendment_can_call_it_off_and_the_last_turn_cannot_postpone(game):
    game.settle(last_turn=1)
    assert "last turn" in tuxwar("result", game.folder, "--postpone", "all", status=1).words
    game.settle(last_turn=9)
    assert "Use Waterloo or all" in tuxwar("result", game.folder, "--postpone", "Paris", status=1).words
    tuxwar("result", game.folder, "--postpone", "all")
    tuxwar("amend", game.folder, "unit", "french", "AR1", "--at", "Paris", "--reason", "it never marched")
    assert told(game, "is off") == ["anglo", "french"]
    assert "open_battles" not in game.status
    game.turn(anglo=["IN1 to Genappe"])
    tuxwar("verify", game.folder)
