"""Battles that are postponed, through `Game`."""

from random import Random

import msgspec
import pytest

from tests.support.coalitions import start, where, words
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import SetRelation, SetUnit
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.game.terms import Relation

DEPLOY = {
    "anglo": {"Waterloo": ["IN-4", "IN-2"], "Brussels": ["AR-3", "FA-2"]},
    "prussians": {"Wavre": ["IN-3"]},
    "french": {"Genappe": ["AR-4", "IN-4"], "Paris": ["AR-2", "FA-2"]},
}
ATTACK = {"french": [{"attack": "Waterloo", "units": "Genappe"}, "FA1 hold"]}
both_maps = pytest.mark.parametrize("hexed", [False, True])


def opened(tmp_path, deploy=DEPLOY, orders=ATTACK, last_turn=None, **keys):
    game = start(tmp_path, deploy, settings={"battles": "tabletop", "last_turn": last_turn}, **keys).step(orders)
    return game.step(answers={each.key: Result(postponed=True) for each in game.questions})


def won_by(game, side, cv=1):
    """A result that leaves every block at one CV."""
    (battle,) = game.open_battles
    return {battle.key: Result({b.side: {unit.id: cv for unit in b.units} for b in battle.briefings}, side)}


def engaged(game):
    return {(unit.side, unit.id) for own in game.state.units.values() for unit in own if unit.engaged}


@both_maps
def test_engaged_blocks_take_no_orders_until_the_result_comes(tmp_path, hexed):
    game = opened(tmp_path, hexed=hexed)
    assert "is postponed" in words(game.view("french"))
    for order in ({"units": ["IN1"], "move": "Brussels"}, {"reinforce": "IN2"}, {"hold": "Waterloo"}, "IN1 hold"):
        (line,) = game.check("anglo", [order])
        assert not line.accepted
        assert "engaged in the open battle at Waterloo" in line.message
    assert all(line.accepted for line in game.check("anglo", ["hold all", {"reinforce": "all"}]))
    assert "IN1" not in str(game.options("anglo"))
    game = game.step({}).step({})
    assert "begun on turn 1, has no result yet. Engaged in it: IN1, IN2 and FA1" in words(game.view("anglo"))
    assert game.view("prussians").battles == ()
    game = game.step({}, answers=won_by(game, "anglo"))
    assert (game.open_battles, engaged(game)) == ((), set())
    assert (where(game, "french")["AR1"], where(game, "anglo")["IN1"]) == (("Genappe", 1), ("Waterloo", 1))
    assert "had been open since turn 1" in words(game.view("french"))


@both_maps
def test_those_who_march_in_join_and_every_briefing_is_reissued(tmp_path, hexed):
    game = opened(tmp_path, hexed=hexed, changes={"combat": {"guns": {"arrives_on": 1}}})
    old = won_by(game, "anglo")
    assert "will stop there, join it" in " ".join(game.check("anglo", ["AR1 to Waterloo"])[0].warnings)
    game = game.step({"anglo": ["AR1 to Waterloo"], "prussians": ["IN1 march to the guns"]})
    french, anglo, prussians = game.open_battles[0].briefings
    assert (french.reissued, anglo.joined, prussians.arriving) == (2, {"AR1": 2}, {"IN1": 3})
    assert "AR1 joined the open battle" in words(game.view("anglo"))
    assert game.step({}).open_battles == game.open_battles
    with pytest.raises(Refused, match="must give AR1"):
        game.step({}, answers=old)
    game = game.step({}, answers=won_by(game, "prussians"))
    assert where(game, "prussians") == {"IN1": ("Waterloo", 1)}


def test_support_joins_in_secret_and_makes_no_strike(tmp_path):
    game = opened(tmp_path)
    flown, idle = game.step({"french": [{"units": "FA1", "support": "Waterloo"}]}), game.step({})
    assert ("french", "FA1") in engaged(flown) - engaged(idle)
    assert msgspec.json.encode(flown.view("anglo")) == msgspec.json.encode(idle.view("anglo"))


def test_those_who_come_with_the_result_meet_the_winner(tmp_path):
    game = opened(tmp_path)
    game = game.step({"anglo": ["AR1 attack Waterloo"]}, answers=won_by(game, "french"))
    (battle,) = game.questions
    assert [[(unit.id, unit.cv) for unit in each.units if unit.type != "FA"] for each in battle.briefings] == [
        [("AR1", 3)],
        [("IN1", 1), ("AR1", 1)],
    ]


def test_a_result_that_comes_in_a_paused_turn_takes_effect_in_it(tmp_path):
    game = opened(tmp_path, DEPLOY | {"french": DEPLOY["french"] | {"Liege": ["IN-1"]}})
    game = game.step({"french": [{"attack": "Wavre", "units": "Liege"}]})
    (asked,) = game.questions
    game = game.step(answers=won_by(game, "anglo"))
    assert game.questions == (asked,)
    assert game.step(answers={asked.key: Result()}).open_battles == ()


def test_nobody_takes_the_place_and_nobody_in_it_starves(tmp_path):
    deploy = {"anglo": {"Liege": ["IN-1"]}, "prussians": {"Waterloo": ["IN-3"]}, "french": {"Wavre": ["IN-4", "AR-4"]}}
    game = opened(tmp_path, deploy, {"french": ["IN1 attack Liege"]}).step({}).step({})
    assert (game.state.world.owners["Liege"], where(game, "french")) == (
        "prussians",
        {"IN1": ("Liege", 4), "AR1": ("Wavre", 1)},
    )
    swept = {game.open_battles[0].key: Result({"french": {"IN1": 3}, "anglo": {"IN1": 0}}, "french")}
    assert game.step({}, answers=swept).state.world.owners["Liege"] == "french"


def test_the_dice_can_fight_an_open_battle(tmp_path):
    game = opened(tmp_path)
    (met,) = game.step({}, answers={game.open_battles[0].key: Result()}).view("anglo").encounters
    assert met.battle.volleys


def test_peace_ends_it_unfought(tmp_path):
    game = opened(tmp_path, diplomacy=True).step({"anglo": ["make peace with french"], "french": ["peace with anglo"]})
    assert (game.open_battles, engaged(game)) == ((), set())
    assert "lapsed unfought" in words(game.view("anglo"))


def test_an_ally_takes_over_when_the_leader_resigns(tmp_path):
    game = opened(tmp_path, DEPLOY | {"prussians": {"Waterloo": ["IN-3"]}}).step({"anglo": {"resign": True}})
    assert [each.side for each in game.open_battles[0].briefings] == ["french", "prussians"]
    (met,) = game.step({}, answers={game.open_battles[0].key: Result()}).view("prussians").encounters
    assert (met.battle.defender, met.battle.allies) == ("prussians", {})


def test_amendments_change_it_or_end_it(tmp_path):
    game = opened(tmp_path)
    weakened = SetUnit("sick", "anglo", "IN1", "IN", 1, "Waterloo")
    assert where(game.step({}, amendments=[weakened], answers=won_by(game, "anglo", 2)), "anglo")["IN1"][1] == 1
    moved = game.amended([SetUnit("misplaced", "anglo", "IN2", "IN", 2, "Wavre")])
    assert engaged(game) - engaged(moved) == {("anglo", "IN2")}
    assert engaged(game.amended([SetRelation("a truce", ("anglo", "french"), Relation.PEACE)])) == set()


def test_the_last_turn_waits_for_it_and_another_ending_leaves_it_unfought(tmp_path):
    game = opened(tmp_path, last_turn=2)
    last = game.step({})
    assert [each.key for each in last.questions] == [game.open_battles[0].key]
    assert last.step(answers=won_by(game, "french")).over
    drawn = opened(tmp_path).step({side: {"draw": True} for side in DEPLOY})
    assert "never fought the open battle" in words(drawn.view("french"))


def test_a_beaten_march_to_the_guns_goes_back_its_own_way(tmp_path):
    deploy = DEPLOY | {"anglo": {"Waterloo": ["IN-4"], "Wavre": ["AR-3"]}, "prussians": {"Liege": ["IN-1"]}}
    orders = ATTACK | {"anglo": ["AR1 march to the guns"]}
    game = opened(tmp_path, deploy, orders, changes={"combat": {"guns": {"arrives_on": 1}}})
    assert where(game.step({}, answers=won_by(game, "french")), "anglo") == {
        "IN1": ("Brussels", 1),
        "AR1": ("Wavre", 1),
    }


def test_a_bot_sends_its_reserve_to_the_guns_and_leaves_the_engaged_alone(tmp_path):
    game = opened(tmp_path, DEPLOY | {"anglo": {"Waterloo": ["IN-4"] * 4, "Brussels": ["IN-4", "IN-4"]}})
    sheet = opponent_sheet(game.view("anglo"), Random(1))
    assert all(line.accepted for line in game.check("anglo", sheet))
    assert any(order.fields.get("support") == "Waterloo" for order in sheet.orders)
