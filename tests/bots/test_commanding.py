"""Bots in the seat of a command."""

from random import Random

import pytest

from tests.turn.test_generals import SAMBRE
from tuxwar_pbem import Game
from tuxwar_pbem.bots.roster import BOTS, bot_called
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.design.bot_game import play_game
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
