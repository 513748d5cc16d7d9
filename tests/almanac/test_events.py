import json

import pytest

from tests.almanac.support import CAR, ROME, after, blocks, plain, said, written
from tests.support.playing import CliGame, tuxwar
from tuxwar_pbem.game.amendments import SetOwner, SetUnit
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.truth.events import Rolled

GAULS = {"turn": 2, "side": CAR, "arrive": {"Turin": ["IN-4"]}, "tell": "The Gauls rise."}
COMMANDS = {CAR: {"hannibal": {"with": "IN1"}, "mago": {"with": "IN3", "cities": ["Genoa"]}}}


def test_blocks_arrive_as_their_turn_ends_and_only_their_side_is_told(tmp_path):
    game = plain(tmp_path, events=[GAULS]).step({})
    assert "IN4" not in blocks(game, CAR) and not game.view(CAR).foretold
    game = game.step({})
    assert blocks(game, CAR)["IN4"] == ("Turin", 4)
    assert "The Gauls rise." in said(game, CAR) and "IN4 (CV 4) arrived" in said(game, CAR)
    assert "Gauls" not in said(game, ROME)
    assert "IN5" not in blocks(game.step({}), CAR)


def test_a_foretold_event_is_listed_until_it_happens_without_its_words(tmp_path):
    game = plain(tmp_path, events=[GAULS | {"foretold": "yes"}])
    assert "As turn 2 ends: you receive IN-4 at Turin." in said(game, CAR) and "Gauls" not in said(game, CAR)
    assert not (game.rules.events or game.view(ROME).foretold or after(game, 2).view(CAR).foretold)


def test_blocks_come_next_door_to_a_full_or_hostile_place_or_else_wait(tmp_path):
    arrive = {"Turin": ["IN-1"] * 3, "Cannae": ["IN-2"], "Capua": ["IN-3"], "Ostia": ["IN-4"]}
    game = plain(
        tmp_path, events=[{"turn": 1, "side": CAR, "arrive": arrive}], stacking={"ground": 4, "air": 2, "naval": 2}
    )
    game = game.step({})
    came = [block for unit, block in blocks(game, CAR).items() if unit not in ("IN1", "IN2", "IN3", "AR1", "DD1")]
    assert sorted(came) == [("Cannae", 2), ("Cannae", 3), ("Genoa", 1), ("Genoa", 1), ("Turin", 1)]
    assert "IN-4 could not arrive" in said(game, CAR)
    freed = game.amended([SetUnit("", ROME, "DD1", "DD", 0, "Ostia"), SetOwner("", "Ostia", None)]).step({})
    assert ("Ostia", 4) in blocks(freed, CAR).values() and not freed.state.waiting


def test_a_chance_is_tried_each_turn_by_a_labelled_die_until_it_comes_up(tmp_path):
    event = {"turn": 1, "until": 9, "chance": 2, "side": ROME, "pp": 5}
    game = after(plain(tmp_path, {"event": [3, 2, 1]}, events=[event]), 2)
    assert Rolled("turn 2/event/turn 1/rome/1", 2) in game.events
    assert after(game, 2).view(ROME).treasury == 5


def test_an_event_repeats_with_every(tmp_path):
    game = plain(tmp_path, events=[{"turn": 1, "every": 2, "until": 4, "side": ROME, "pp": 1}])
    assert [after(game, turns).view(ROME).treasury for turns in range(1, 6)] == [1, 1, 2, 2, 2]


def test_taking_a_city_sets_off_only_the_taker_s_event(tmp_path):
    events = [
        {"taken": "Cannae", "by": CAR, "tell": "Wrong."},
        {"taken": "Cannae", "by": ROME, "side": CAR, "leave": ["AR1", "IN9"], "pp": {"Rome": 7}},
        {"taken": "Cannae", "relations": [CAR, ROME, "peace"], "tell": "A truce."},
    ]
    game = plain(tmp_path, events=events).step({ROME: [{"units": ["IN3"], "move": "Cannae"}]})
    assert "AR1" not in blocks(game, CAR) and "AR1 (CV 3) left the map" in said(game, CAR)
    assert game.view(ROME).rules.map.pp["Rome"] == 7 and game.state.world.relations[CAR][ROME] == "peace"
    assert "A truce." in said(game, ROME) and "Wrong" not in said(game, ROME) and "AR1" not in said(game, ROME)


def test_a_named_corps_joins_its_command_and_the_news_goes_by_courier(tmp_path):
    event = {"turn": 1, "command": "mago", "arrive": {"Genoa": [{"IN-4": "Ligurians"}]}, "pp": 3, "tell": "Landed."}
    far = {CAR: {"Cannae": ["IN-4", "IN-4"], "Genoa": ["IN-2"]}, ROME: {"Rome": ["IN-4"]}}
    game = plain(tmp_path, events=[event], commands=COMMANDS, couriers={"speed": 1}, deployments=far).step({})
    assert [unit.name for unit in game.view("mago").own] == ["", "Ligurians"]
    assert "Landed." in said(game, "mago") and game.view("mago").treasury == 3
    assert "Ligurians" not in str(game.view("hannibal")) and "Landed" not in said(game, "hannibal")


def test_a_campaign_with_events_is_rolled_back_revised_and_verified(tmp_path):
    game = CliGame(tmp_path / "alps", "--scenario", written(tmp_path, events=[GAULS]), "--seed", "x")
    game.turn()
    game.turn()
    tuxwar("rollback", game.folder, "--reason", "A lost sheet")
    assert not game.unit(CAR, "IN4")
    game.turn()
    assert game.unit(CAR, "IN4") and "The Gauls rise." in (game.latest / "umpire.txt").read_text("utf-8")
    assert "IN4 (CV 4) arrived" in tuxwar("explain", game.folder, "Turin", "--side", CAR).words
    revision = written(tmp_path, events=[GAULS, {"turn": 3, "side": ROME, "pp": 50}])
    tuxwar("revise", game.folder, revision, "--reason", "A levy")
    tuxwar("amend", game.folder, "treasury", CAR, "+20", "--reason", "Plunder")
    tuxwar("amend", game.folder, "points", CAR, "+3", "--reason", "A bold march")
    game.turn()
    assert [json.loads(game.report(side, "report.json"))["treasury"] for side in (CAR, ROME)] == [32, 62]
    assert "Carthaginians: 3 points" in game.report(ROME) and "Plunder" not in game.report(ROME)
    assert "Everything replays exactly" in tuxwar("verify", game.folder).out


def test_no_dispatch_carries_an_event_s_words_or_a_treasury(tmp_path):
    event = {"turn": 1, "command": "mago", "pp": 3, "tell": "Landed."}
    view = after(plain(tmp_path, events=[event], commands=COMMANDS, couriers={"speed": 9}), 2).view("hannibal")
    assert [each.turn for each in view.couriers.dispatches] == [1]
    assert "Landed" not in str(view) and "Paid" not in str(view)


@pytest.mark.parametrize("foretold", [True, False])
def test_a_receipt_warns_of_what_is_foretold_and_of_nothing_secret(tmp_path, foretold):
    event = {"turn": 1, "side": CAR, "arrive": {"Turin": ["IN-4"]}, "leave": ["IN1"], "foretold": foretold}
    deployments = {CAR: {"Genoa": ["IN-2"], "Turin": ["AR-4", "AR-4", "IN-4"]}, ROME: {"Rome": ["IN-1"]}}
    game = plain(tmp_path, events=[event], deployments=deployments)
    receipt = receipt_of(game.judge(CAR, ["reinforce IN1", "IN1 to Turin"]))
    assert ("too little room at Turin" in " ".join(receipt.orders[1].warnings)) == foretold
    assert ("IN1 is due to leave" in " ".join(receipt.warnings)) == foretold
