"""Blocks' names, in scenarios, orders and reports."""

import msgspec
import pytest

from tests.turn.test_generals import SAMBRE, variant
from tuxwar_pbem import Game, Refused
from tuxwar_pbem.reports.report import report_of


@pytest.fixture(scope="module")
def game():
    return Game.new(SAMBRE, seed="names")


@pytest.mark.parametrize(
    "order",
    [
        {"units": ["I Corps (d'Erlon)"], "move": "Thuin"},
        {"units": "i corps", "move": "Thuin"},
        {"attack": "Thuin", "units": ["d’Erlon"]},
        "I Corps (d'Erlon) to Thuin",
        "move the I Corps to Thuin",
        "I Corps [IN2] to Thuin",
    ],
)
def test_a_name_stands_for_an_id(game, order):
    assert game.check("ney", [order])[0].message.startswith("I Corps (d'Erlon) [IN2]: march from Beaumont to Thuin")


def test_a_misspelt_name_is_answered_with_the_right_one(game):
    assert "Did you mean Cuirassiers" in game.check("ney", [{"hold": ["Curassiers"]}])[0].message


def test_any_campaign_may_name_its_blocks_by_order():
    game = Game.new("tux-war", seed="names").step({})
    after = game.step({"monarchists": [{"name": "IN1", "as": "Horse and Foot, 2nd"}, "name IN4 as Division 2"]})
    lines = after.check("monarchists", [{"hold": ["Horse and Foot, 2nd"]}, "Division 2 holds"])
    assert [line.message.partition(":")[0] for line in lines] == ["Horse and Foot, 2nd [IN1]", "Division 2 [IN4]"]
    plain = after.step({"monarchists": [{"name": "Division 2", "as": "none"}]})
    assert [unit.id for unit in plain.view("monarchists").units if unit.name] == ["IN1"]


def test_a_new_block_takes_a_name_and_answers_to_it(game):
    orders = [{"build": "IN", "at": "Beaumont", "name": "Young Guard"}, {"units": ["Young Guard"], "move": "Thuin"}]
    assert [u.hex for u in game.step({"napoleon": orders}).view("ney").units if u.name == "Young Guard"] == ["Thuin"]


@pytest.mark.parametrize("name", ["IN7", "all", "Ligny", "cuirassiers", "?!", "x" * 61, "a\x1b[2Jb"])
def test_a_name_that_could_be_mistaken_is_refused(game, name):
    assert game.check("ney", [{"name": "IN2", "as": name}])[0].code == "limit"


def test_half_a_name_that_two_blocks_share_is_refused(game):
    after = game.step({"ney": [{"name": "AR1", "as": "I Corps (cavalry)"}]})
    assert "could be" in after.check("ney", ["I Corps to Thuin"])[0].message


def test_a_name_in_a_scenario_is_checked_at_its_line(tmp_path):
    with pytest.raises(Refused, match=r"variant\.yaml.*IN1 is called 'Imperial Guard' already"):
        variant(tmp_path, deployments={"french": {"Thuin": [{"IN-1": "imperial guard"}]}})


def test_an_enemy_learns_no_name_and_nothing_of_who_has_what(tmp_path, game):
    plain = {"Beaumont": ["IN-4", "IN-3", "AR-3"], "Philippeville": ["IN-3", "IN-2", "AR-2"]}
    swapped = {"napoleon": {"units": ["IN2", "AR1"]}, "ney": {"with": "IN1", "units": "remove"}}
    other = variant(tmp_path, deployments={"french": {"replace": plain}}, commands={"french": swapped})
    attack = ["IN2 and AR1 attack Nivelles"]
    views = [
        msgspec.structs.replace(each, dice=game.dice).step({seat: attack}).view("orange")
        for each, seat in ((game, "ney"), (other, "napoleon"))
    ]
    assert views[0].encounters[0].battle
    assert msgspec.json.encode(views[0]) == msgspec.json.encode(views[1])


def test_a_report_keeps_own_blocks_apart_from_teammates(game):
    report = report_of(game.step({"grouchy": ["III Corps to Charleroi"]}).view("ney"))
    assert (report.addressed, report.other_events) == ("Marshal Ney of the French", [])
    assert [unit.id for group in report.groups for unit in group.units] == ["AR1", "IN2"]
    assert report.commands[0].heading.startswith("Marshal Ney (you) is with I Corps (d'Erlon) [IN2] at Beaumont.")
    assert report.commands[2].lines[0] == "III Corps (Vandamme) [IN3] marched from Philippeville to Charleroi."
