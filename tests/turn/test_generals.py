"""Generals, and the handing over of blocks and cities."""

import pytest
import yaml
from msgspec.structs import replace

from tests.support.playing import ROOT, Scripted
from tuxwar_pbem import Game, TurnSettings
from tuxwar_pbem.game import news
from tuxwar_pbem.reports.report import report_of

SAMBRE = ROOT / "tests" / "maps" / "sambre.yaml"
DOOMED = {
    "french": {
        "Beaumont": ["IN-4"],
        "Waterloo": [{"IN-1": "I Corps"}],
        "Philippeville": ["IN-3", "IN-2", "AR-2", "AR-1"],
    }
}
ASSAULT = {"wellington": ["Brussels attacks Waterloo"]}


def variant(folder, dice=None, settings=None, **changes):
    path = folder / "variant.yaml"
    path.write_text(yaml.safe_dump({"extends": str(SAMBRE), "changes": changes}, sort_keys=False))
    game = Game.new(path, "generals", settings)
    return game if dice is None else replace(game, dice=Scripted(dice, game.rules.sides, "anglo"))


def doomed(folder, die, **changes):
    deployments = {side: {"replace": places} for side, places in DOOMED.items()}
    return variant(folder, {"capture": [die], "battle": [1] * 60}, deployments=deployments, **changes)


@pytest.fixture(scope="module")
def game():
    return Game.new(SAMBRE, seed="generals")


def lead(game, seat):
    return " ".join(report_of(game.view(seat)).lead)


def test_a_general_escapes_to_a_block_of_his_own(tmp_path):
    after = doomed(tmp_path, 2).step(ASSAULT)
    general = after.view("ney").general
    assert (general.name, general.unit, general.hex) == ("Marshal Ney", "AR1", "Philippeville")
    assert "Marshal Ney escaped when I Corps [IN2] was lost at Waterloo (he rolled 2" in lead(after, "ney")
    assert "Ney" not in lead(after, "wellington")


def test_a_captured_general_is_succeeded_and_his_captor_told(tmp_path):
    after = doomed(tmp_path, 1).step(ASSAULT)
    assert (after.view("ney").general.name, "ney" in after.awaited) == ("Reille", True)
    assert "Reille takes the command" in lead(after, "napoleon")
    assert "You captured Marshal Ney of the French at Waterloo." in lead(after, "wellington")
    assert "turn 1/general/Waterloo/ney/capture" in [getattr(event, "label", "") for event in after.events]
    assert after.check("napoleon", ["give IN1 to Reille"])[0].accepted


def test_a_general_who_is_never_captured_rolls_no_die(tmp_path):
    after = doomed(tmp_path, 1, commands={"french": {"ney": {"captured_on": 0}}}).step(ASSAULT)
    (fled,) = [event for event in after.events if isinstance(event, news.Fled)]
    assert (fled.die, fled.successor) == (None, None)


def test_successors_never_run_out(game):
    names = [game.rules.command("ney").general(captures) for captures in range(4)]
    assert names == ["Marshal Ney", "Reille", "Reille's successor", "Reille's successor no. 2"]


def test_a_general_joins_a_block_beside_him_and_goes_with_it(game):
    assert game.check("ney", ["join IN3"])[0].code == "range"
    after = game.step({"ney": ["join the Cuirassiers", "AR1 to Thuin"], "napoleon": [{"join": "AR1"}]})
    assert [(each.unit, each.hex) for each in after.view("ney").generals[:2]] == [("AR1", "Thuin")] * 2


def test_a_general_whose_block_is_merged_away_is_not_carried_off_by_its_id(tmp_path):
    deployments = {
        "french": {"replace": {"Beaumont": ["IN-4", "AR-1"], "Thuin": ["IN-1"], "Ligny": ["IN-1", "IN-1", "AR-1"]}}
    }
    game = variant(tmp_path, sides={"french": {"merges": ["IN"]}}, deployments=deployments)
    after = game.step({"grouchy": ["merge IN4 and IN3", "build IN at Philippeville"]})
    assert (after.view("grouchy").general.unit, after.view("grouchy").general.hex) == ("IN4", "Ligny")


def test_blocks_and_cities_are_handed_over_as_the_turn_ends(game):
    orders = ["give IN1 and Beaumont to Ney", "IN1 to Thuin", {"build": "AR", "at": "Beaumont", "for": "grouchy"}]
    after = game.step({"napoleon": orders})
    assert [(unit.id, unit.hex) for unit in after.view("ney").own if unit.id == "IN1"] == [("IN1", "Thuin")]
    assert after.view("napoleon").own == ()
    assert after.view("ney").own_cities == ["Beaumont"]
    assert "AR3" in [unit.id for unit in after.view("grouchy").own]
    assert after.check("napoleon", ["build IN at Beaumont"])[0].code == "build-location"
    assert after.step({"napoleon": ["give Beaumont to Napoleon"]}).view("napoleon").own_cities == ["Beaumont"]


def test_a_given_city_that_is_lost_and_retaken_is_the_chiefs(tmp_path):
    game = variant(tmp_path, commands={"anglo": {"orange": {"cities": ["Nivelles"]}}})
    lost = game.step({"orange": ["Nivelles to Waterloo"], "ney": ["AR1 to Nivelles"]})
    assert (lost.view("orange").own_cities, lost.view("napoleon").spender("Nivelles")) == ([], "napoleon")
    back = lost.step({"ney": ["AR1 to Thuin"]}).step({"orange": ["Waterloo to Nivelles"]})
    assert "Nivelles" in back.view("wellington").own_cities


def test_a_subordinate_resigns_only_his_command(game):
    after = game.step({"grouchy": {"resign": True}})
    assert not after.over and "grouchy" not in after.playing
    assert len(after.view("napoleon").own) == 4 and "Philippeville" in after.view("napoleon").own_cities
    assert "Grouchy resigned" in lead(after, "ney")
    assert "has resigned" in after.check("ney", ["give IN2 to Grouchy"])[0].message


def test_the_chief_speaks_for_the_side(game):
    assert not game.check("ney", ["peace with anglo"])[0].accepted
    draw = {"draw": True}
    assert not game.step({"ney": draw, "wellington": draw, "prussians": draw}).over
    assert game.step({"napoleon": draw, "wellington": draw, "prussians": draw}).over
    assert game.step({"napoleon": {"resign": True}}).winners == ["anglo", "prussians"]


def test_a_choice_is_put_to_the_command_whose_block_leads(tmp_path):
    game = variant(tmp_path, settings=TurnSettings(choices="ask"))
    paused = game.step({"ney": ["AR1 to Nivelles"]})
    assert paused.questions and {each.seat for each in paused.questions} <= {"ney", "orange"}
