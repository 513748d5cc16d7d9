import pytest
from msgspec.structs import replace

from tests.almanac.support import CAR, ROME, after, blocks, plain, said, written
from tests.support.playing import ROOT
from tuxwar_pbem import Game
from tuxwar_pbem.game.questions import Battles, Result, TurnSettings
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.position import groups
from tuxwar_pbem.reports.receipt import receipt_of

KINDS = {"fair": {}, "mud": {"move": -1}, "fog": {"sight": -1}, "gale": {"sailing": "no", "sea_attrition": 2}}
KINDS |= {"frost": {"attrition": 3}, "calm": {"sail": -9}}
MARCH = {"units": ["IN1"], "move": "Cannae"}


def under(folder, fixed, dice=None, **keys):
    return plain(folder, dice, weather={"kinds": KINDS, "fixed": fixed}, **keys)


def warnings(game, seat, orders):
    receipt = receipt_of(game.judge(seat, orders))
    return " ".join([*receipt.warnings, *(each for line in receipt.orders for each in line.warnings)])


def test_the_die_is_rolled_before_the_orders_are_written(tmp_path):
    game = plain(tmp_path, {"turn 1/weather": [5]}, weather={"kinds": KINDS, "die": ["fair"] * 4 + ["mud"] * 2})
    assert game.view(CAR).world.conditions.weather == "fair"
    assert {"units": ["IN1"], "move": "Apennines"} in game.options(CAR)
    game = game.step({})
    assert "Conditions for turn 2: mud. Move -1 on land." in said(game, ROME)
    assert {"units": ["IN1"], "move": "Apennines"} not in game.options(CAR)
    assert "Mud cuts the Move of IN1 from 2 to 1" in warnings(game, CAR, [MARCH])
    assert blocks(game.step({CAR: [MARCH]}), CAR)["IN1"][0] == "Trebia"


@pytest.mark.parametrize(("weather", "blamed"), [("fair", "Night cuts"), ("mud", "Night and mud cut")])
def test_a_receipt_names_what_slows_a_march(tmp_path, weather, blamed):
    calendar = {"starts": "16 June 1815", "parts": ["night", "day"]}
    game = under(tmp_path, {1: weather}, calendar=calendar, seasons={"night": {"move": -1}})
    assert f"{blamed} the Move of IN1 from 2 to 1" in warnings(game, CAR, [MARCH])


def test_a_standing_route_goes_at_each_turn_s_pace(tmp_path):
    game = under(tmp_path, {2: "mud"}).step({CAR: [MARCH]})
    assert [blocks(after(game, turns), CAR)["IN1"][0] for turns in range(3)] == ["Apennines", "Picenum", "Cannae"]


def test_mud_slows_a_march_among_hexes_too(tmp_path):
    weather = {"kinds": KINDS, "fixed": {1: "mud"}}
    game = Game.new(written(tmp_path, ROOT / "tests/maps/vale.yaml", weather=weather), seed="test")
    assert blocks(game.step({"west": [{"units": ["IN1"], "move": "0201"}]}), "west")["IN1"][0] == "0202"


def test_in_a_gale_nothing_leaves_port_and_ships_may_only_run_for_one(tmp_path):
    game = under(tmp_path, {2: "gale"}, {"exposure/Tyrrhenian": [2]})
    game = game.step({CAR: [{"units": ["DD1"], "move": "Tyrrhenian Sea"}]})
    assert not game.check(ROME, [{"units": ["DD1"], "move": "Tyrrhenian Sea"}])[0].accepted
    assert not game.check(ROME, [{"units": ["IN3"], "move": "Genoa", "by": "sea"}])[0].accepted
    assert {each["move"] for each in game.options(CAR) if each.get("units") == ["DD1"] and "move" in each} == {"Genoa"}
    assert blocks(game.step({}), CAR)["DD1"] == ("Tyrrhenian Sea", 1)
    assert blocks(game.step({CAR: [{"units": ["DD1"], "move": "Genoa"}]}), CAR)["DD1"] == ("Genoa", 2)


def test_a_voyage_waits_out_a_gale_and_then_goes_on(tmp_path):
    game = under(tmp_path, {1: "calm", 2: "gale"}).step({CAR: [{"units": ["DD1"], "move": "Tyrrhenian Sea"}]})
    assert "DD1 must wait" in warnings(game, CAR, [])
    assert any("once there is sailing" in group.doing for group in groups(game.view(CAR)))
    game = game.step({})
    assert blocks(game, CAR)["DD1"][0] == "Ligurian Sea" and "there was no sailing" in said(game, CAR)
    assert blocks(game.step({}), CAR)["DD1"][0] == "Tyrrhenian Sea"


def test_frost_costs_steps_only_in_the_open_and_by_the_die(tmp_path):
    game = under(tmp_path, {1: "frost"}, {"exposure/Trebia/carthage/1": [3], "exposure": [4, 1, 1, 1]})
    orders = [{"units": ["IN1", "AR1"], "move": "Trebia"}]
    assert "no shelter at Trebia" in warnings(game, CAR, orders)
    now = blocks(game.step({CAR: orders}), CAR)
    assert (now["IN1"], now["AR1"], now["IN2"]) == (("Trebia", 3), ("Trebia", 3), ("Turin", 4))


def test_fog_hides_a_neighbour(tmp_path):
    orders = {ROME: [{"units": ["IN1"], "move": "Apennines"}], CAR: [{"units": ["IN1"], "move": "Trebia"}]}
    seen = [
        [each.hex for each in under(tmp_path, {1: kind}).step(orders).view(CAR).sightings] for kind in ("fair", "fog")
    ]
    assert seen == [["Apennines"], []]


def test_a_season_and_the_weather_add_up_and_an_event_overrules_the_date(tmp_path):
    events = [{"turn": 1, "weather": "mud", "lasts": 2}]
    keys = {"calendar": "November 1812", "seasons": {"winter": {"move": -1}}, "events": events}
    game = under(tmp_path, {"December 1812 to March 1813": "fog"}, **keys)
    assert "Coming on turn 2: winter, fog" in said(game, CAR)
    found = [after(game, turns).state.world.conditions for turns in range(1, 5)]
    assert [(each.weather, each.effects.move) for each in found] == [("mud", -2), ("mud", -2), ("fog", -1), ("fog", 0)]


def test_a_briefing_gives_the_date_and_weather_and_the_tabletop_s_winner_scores(tmp_path):
    keys = {"deployments": {CAR: {"Trebia": ["AR-4"]}, ROME: {"Apennines": ["IN-4"]}}, "points": {"battle": 2}}
    game = under(tmp_path, {1: "mud"}, calendar="21 June 217 BC", last_turn=1, **keys)
    game = replace(game, settings=TurnSettings(Battles.TABLETOP))
    game = game.step({CAR: [{"attack": "Apennines", "units": ["AR1"]}]})
    (battle,) = game.questions
    assert brief_of(game.rules, battle.briefings[0]).terms[:2] == [("Date", "21 June 217 BC."), ("Conditions", "Mud.")]
    game = game.step(answers={battle.key: Result(held=CAR, survivors={CAR: {"AR1": 3}, ROME: {"IN1": 2}})})
    assert game.winner == CAR and game.state.world.points == {CAR: 2}
