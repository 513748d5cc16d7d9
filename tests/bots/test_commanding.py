"""Bots in the seat of a command."""

from random import Random

import pytest

from tests.turn.test_generals import SAMBRE
from tuxwar_pbem import Game
from tuxwar_pbem.bots.commanding import for_seat
from tuxwar_pbem.bots.roster import BOTS, bot_called
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.design.bot_game import play_game
from tuxwar_pbem.orders.sheet import Sheet, Written
from tuxwar_pbem.reading.scenarios import read_scenario


@pytest.mark.parametrize("style", BOTS)
def test_every_style_plays_commands_legally(style):
    scenario = read_scenario(str(SAMBRE))
    played = play_game(scenario, dict.fromkeys(scenario.rules.sides, style), 4, "commands")
    assert (played.crash, played.refused, played.broken) == (None, [], [])
    assert played.tally.orders > 10


def test_a_bots_sheet_reads_back_as_it_was_written():
    game = Game.new(SAMBRE, "commands")
    sheet = bot_called("opponent", "low")(game.view("grouchy"), Random(1))
    assert sheet.orders
    assert game.judge("grouchy", sheet_text(sheet)).sheet == sheet


def test_the_lesser_part_of_a_joint_attack_goes_cautious_unless_the_greater_is_at_hand():
    def stances(seat, *parts):
        orders = [{"units": ids, "move": "Charleroi", "stance": "aggressive"} for ids in parts]
        plan = Sheet("french", 1, tuple(Written(line, fields) for line, fields in enumerate(orders, 4)))
        sheet = for_seat(lambda *_: plan, Game.new("hundred-days", "wings").view(seat), Random(0))
        return [order.fields.get("stance") for order in sheet.orders]

    neys, grouchys = ["INF1", "INF2"], ["INF4"]
    assert stances("ney", neys, grouchys) == ["aggressive"]
    assert stances("grouchy", neys, grouchys) == [None]
    assert stances("grouchy", ["LC1"], grouchys) == ["aggressive"]


def test_fortress_troops_stay_on_their_walls_while_the_army_marches():
    view = Game.new("hundred-days", "walls").view("napoleon")
    sheet = bot_called("opponent", "none")(view, Random(0))
    moved = {unit for order in sheet.orders if "move" in order.fields for unit in order.fields["units"]}
    assert moved
    assert {unit.id for unit in view.own} - moved >= {"GAR1", "GAR2"}
