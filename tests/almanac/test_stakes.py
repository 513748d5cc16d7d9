"""Victory points and the treasury, and the bots' use of all the almanac."""

from random import Random

import pytest

from tests.almanac.support import CAR, ROME, after, blocks, plain, said
from tests.almanac.test_events import COMMANDS
from tests.support.playing import CliGame, tuxwar
from tuxwar_pbem.bots.opponent import Strategist
from tuxwar_pbem.game.almanac.points import standings

THREE = {side: {"name": f"{side.title()}rs", "mix": {"IN": 9, "AR": 2, "DD": 1}} for side in (CAR, ROME, "gaul")}


def totals(game):
    return {score.side: score.total for score in standings(game.rules, game.state.world)}


def accepted(game, seat, orders):
    return [line.accepted for line in game.check(seat, orders)]


def bot(game, seat):
    return Strategist(effort="none")(game.view(seat), Random(1))


def test_points_add_up_to_a_goal(tmp_path):
    points = {"each_turn": {"Turin": 2}, "holding": {"Rome": 5}}
    game = after(plain(tmp_path, points=points, victory={"goals": [{"points": 6}]}), 2)
    assert totals(game) == {ROME: 5, CAR: 4} and not game.over
    assert "1. Romans: 5 points" in said(game, CAR) and "are 2 points from winning" in said(game, ROME)
    assert game.step({}).state.world.ending.reason == "they have 6 victory points"


@pytest.mark.parametrize(("points", "winners"), [(3, [CAR, "gaul"]), (4, [ROME]), (5, [ROME])])
def test_the_last_turn_is_counted_by_allies_points_and_then_pp(tmp_path, points, winners):
    events = [{"turn": 1, "side": [CAR, "gaul"], "points": 2}]
    keys = {"sides": THREE, "relations": [[CAR, "gaul", "allied"]], "last_turn": 1, "events": events}
    assert plain(tmp_path, points={"holding": {"Rome": points}}, **keys).step({}).winners == winners


@pytest.mark.parametrize(("least", "score"), [(1, 4), (2, 1)])
def test_a_battle_scores_and_a_third_side_is_not_told_where(tmp_path, least, score):
    deployments = {CAR: {"Trebia": ["AR-4", "AR-4"]}, ROME: {"Apennines": ["IN-1"]}, "gaul": {"Cannae": ["IN-1"]}}
    points = {"battle": 3, "block": 1, "least_cv": least}
    game = plain(tmp_path, {"battle/Apennines/": [1] * 9}, sides=THREE, deployments=deployments, points=points)
    game = game.step({CAR: [{"attack": "Apennines", "units": ["AR1", "AR2"]}]})
    assert totals(game) == {CAR: score, ROME: 0, "gaul": 0}
    assert "in battle" in said(game, "gaul") and "Apennines" not in said(game, "gaul")


def test_unspent_pp_are_saved_up_to_the_limit_and_spent_in_any_city(tmp_path):
    game, armour = plain(tmp_path, treasury={"limit": 7}), {"build": "AR", "at": "Genoa", "cv": 4}
    assert accepted(game, CAR, [armour]) == [False]
    game = after(game, 2)
    assert game.view(CAR).treasury == 7 and "1 more could not be kept" in said(game, CAR)
    assert armour in game.options(CAR)
    assert accepted(game, CAR, [armour, {"build": "IN", "at": "Turin", "cv": 4}]) == [True, False]
    game = game.step({CAR: [armour]})
    assert blocks(game, CAR)["AR2"] == ("Genoa", 4) and game.view(CAR).treasury == 3


def test_reinforce_all_spends_every_pp_of_cities_and_treasury_and_no_more(tmp_path):
    worn = {CAR: {"Turin": ["IN-1", "AR-1"], "Genoa": ["IN-1"], "Trebia": ["IN-1"]}, ROME: {"Rome": ["IN-4"]}}
    game = plain(tmp_path, treasury={"start": {CAR: 7}}, deployments=worn).step({CAR: [{"reinforce": "all"}]})
    spent = sum((unit.cv - 1) * (2 if unit.type == "AR" else 1) for unit in game.view(CAR).units)
    assert (spent, game.view(CAR).treasury) == (11, 0)


def test_with_no_treasury_a_grant_keeps_and_a_debt_is_paid_first(tmp_path):
    game = plain(tmp_path, events=[{"turn": 1, "side": CAR, "pp": 2}, {"turn": 1, "side": ROME, "pp": -8}]).step({})
    assert accepted(game, ROME, [{"build": "IN", "at": "Rome"}]) == [False]
    game = game.step({CAR: [{"build": "IN", "at": "Turin", "cv": 4}]})
    assert (game.view(CAR).treasury, game.view(ROME).treasury) == (1, -2)
    assert not game.step({CAR: [{"build": "IN", "at": "Genoa", "cv": 2}]}).state.treasury


def test_each_command_saves_and_spends_its_own(tmp_path):
    game = after(plain(tmp_path, treasury="yes", commands=COMMANDS), 2)
    assert [game.view(seat).treasury for seat in ("hannibal", "mago")] == [6, 2]
    assert accepted(game, "mago", [{"build": "IN", "at": "Genoa", "cv": 4}]) == [False]
    game = game.step({"mago": [{"build": "IN", "at": "Genoa", "cv": 3}]})
    assert blocks(game, "mago")["IN4"] == ("Genoa", 3)
    assert [game.view(seat).treasury for seat in ("hannibal", "mago")] == [9, 0]
    game = game.step({"mago": {"resign": "yes"}})
    assert game.view("hannibal").treasury == 13


def test_a_bot_spends_its_savings(tmp_path):
    game = plain(tmp_path, treasury={"start": {CAR: 12}})
    assert game.step({CAR: bot(game, CAR)}).view(CAR).treasury < 4


def test_a_bot_goes_into_winter_quarters(tmp_path):
    keys = {"deployments": {CAR: {"Trebia": ["IN-4"], "Turin": ["IN-4"]}, ROME: {"Rome": ["IN-1"]}}}
    keys |= {"seasons": {"winter": {"attrition": 4, "road": -9}}, "production": {"from_turn": 9, "step_cost": 1}}
    places = {}
    for season in ("Summer", "Winter"):
        game = plain(tmp_path, calendar=f"{season} 218 BC", **keys)
        places[season] = {place for place, _ in blocks(game.step({CAR: bot(game, CAR)}), CAR).values()}
    assert places["Winter"] <= {"Turin", "Genoa"} and not places["Summer"] <= {"Turin", "Genoa"}


@pytest.mark.parametrize("prize", ["Cannae", "Rome"])
def test_a_bot_goes_for_the_city_that_scores(tmp_path, prize):
    deployments = {CAR: {"Apennines": ["IN-4"]}, ROME: {"Ostia": ["DD-1"]}}
    keys = {"deployments": deployments, "victory": "", "last_turn": 5, "production": {"from_turn": 9, "step_cost": 1}}
    game = plain(tmp_path, points={"each_turn": {prize: 1}}, **keys)
    assert blocks(game.step({CAR: bot(game, CAR)}), CAR)["IN1"][0] == prize


def test_a_bot_keeps_within_a_march_of_shelter_as_winter_comes(tmp_path):
    keys = {"deployments": {CAR: {"Trebia": ["IN-4"], "Turin": ["IN-4"]}, ROME: {"Rome": ["IN-1"]}}}
    keys |= {"production": {"from_turn": 9, "step_cost": 1}, "calendar": "Autumn 218 BC"}
    keys["seasons"] = {"autumn": {"road": -9}}
    harsh = {"attrition": 4, "move": -9, "road": -9}
    storm = [{"turn": 1, "weather": "storm", "foretold": True}]

    def places(**more):
        game = plain(tmp_path, **keys | more)
        return {place for place, _ in blocks(game.step({CAR: bot(game, CAR)}), CAR).values()}

    near = {"Turin", "Trebia", "Trasimene", "Picenum", "Rome", "Cannae"}
    assert not places() <= near
    assert places(seasons=keys["seasons"] | {"winter": harsh}) <= near
    assert places(weather={"kinds": {"storm": harsh}}, events=storm) <= near


@pytest.mark.parametrize("prize", ["Cannae", "Rome"])
def test_a_bot_goes_for_the_city_of_which_good_is_foretold(tmp_path, prize):
    deployments = {CAR: {"Apennines": ["IN-4"]}, ROME: {"Ostia": ["DD-1"]}}
    keys = {"deployments": deployments, "victory": "", "last_turn": 5, "production": {"from_turn": 9, "step_cost": 1}}
    game = plain(tmp_path, events=[{"taken": prize, "by": CAR, "side": CAR, "pp": 30, "foretold": True}], **keys)
    assert blocks(game.step({CAR: bot(game, CAR)}), CAR)["IN1"][0] == prize


def test_a_bot_falls_on_the_side_that_will_win_on_points(tmp_path):
    keys = {"sides": THREE, "diplomacy": True, "last_turn": 6, "victory": "", "points": {"battle": 1}}
    keys |= {
        "events": [{"turn": 1, "side": "gaul", "points": 9}],
        "relations": [[CAR, "gaul", "peace"]],
        "deployments": {CAR: {"Turin": ["IN-4"]}, "gaul": {"Cannae": ["IN-1"]}},
    }
    wars = [
        {"war": "gaul"} in [order.fields for order in bot(after(plain(tmp_path, **keys), turns), CAR).orders]
        for turns in (1, 2)
    ]
    assert wars == [False, True]


def test_a_receipt_and_explain_say_what_a_city_scores(tmp_path):
    points = {"each_turn": {"Turin": 2}, "holding": {"Turin": 1}}
    (line,) = plain(tmp_path, points=points).check(CAR, ["Turin to Trebia"])
    assert "It is worth 2 points a turn and 1 point while it is held." in " ".join(line.warnings)
    game = CliGame(tmp_path / "alps", "--scenario", tmp_path / "scenario.yaml")
    tuxwar("run", game.folder, "--force")
    told = [tuxwar("explain", game.folder, city, "--side", ROME).words for city in ("Turin", "Genoa")]
    assert ["worth 2 points a turn" in each for each in told] == [True, False]


def test_a_report_tells_what_production_saved_apart_from_a_later_grant(tmp_path):
    game = after(plain(tmp_path, treasury="yes", events=[{"turn": 2, "side": CAR, "pp": 5}]), 2)
    assert f"to {game.view(CAR).treasury - 5} pp." in said(game, CAR).partition("In production, your treasury")[2][:25]
    assert "5 pp went into your treasury." in said(game, CAR)
