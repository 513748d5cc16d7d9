import pytest

from tests.support.coalitions import belgium, start
from tests.support.playing import CliGame, tuxwar

DEPLOY = {"anglo": {"Brussels": ["IN-2"]}, "prussians": {"Genappe": ["IN-2"]}, "french": {"Wavre": ["IN-1"]}}
APART = {"goals": [{"pp": 22}]}


def test_a_goal_that_one_partner_reaches_is_won_by_both(tmp_path):
    game = CliGame(tmp_path / "game", "--scenario", belgium(tmp_path, DEPLOY))
    assert game.status["winners"] == []
    assert "With the Prussians, own Paris: still Paris to take." in game.report("anglo")
    game.turn(prussians=[{"units": ["IN1"], "move": "Paris"}])
    assert (game.status["winner"], game.status["winners"]) == ("prussians", ["anglo", "prussians"])
    assert "You and the Prussians have won the game: you own Paris." in game.report("anglo")
    assert "The Anglo-Allies and the Prussians have won the game" in game.report("french")
    tuxwar("verify", game.folder)


def test_partners_add_up_their_pp_for_a_goal(tmp_path):
    game = start(tmp_path, DEPLOY, victory={"goals": [{"side": "anglo, prussians", "pp": 13}]})
    assert game.step({}).winners == ["anglo", "prussians"]


@pytest.mark.parametrize(
    ("keys", "winners"),
    [
        ({}, ["anglo", "prussians"]),
        ({"victory": APART}, ["anglo", "prussians"]),
        ({"victory": APART | {"alone": True}}, []),
        ({"victory": APART, "edition": 1}, []),
        ({"relations": []}, []),
        ({"victory": APART, "relations": [["anglo", "prussians", "allied"], ["french", "prussians", "allied"]]}, []),
    ],
)
def test_the_count_after_the_last_turn(tmp_path, keys, winners):
    game = start(tmp_path, DEPLOY, settings={"last_turn": 1}, **keys).step({})
    assert game.over
    assert game.winners == winners


def test_partners_win_when_their_last_enemy_resigns_and_one_that_resigns_does_not(tmp_path):
    game = start(tmp_path, DEPLOY)
    assert game.step({"french": {"resign": True}}).winners == ["anglo", "prussians"]
    left = game.step({"anglo": {"resign": True}, "prussians": [{"units": ["IN1"], "move": "Paris"}]})
    assert left.winners == ["prussians"]
