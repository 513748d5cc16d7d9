"""Links that take more than a turn."""

from random import Random

from tests.support.place_maps import city, link, write_map
from tuxwar_pbem import Game
from tuxwar_pbem.bots.opponent import Strategist


def test_a_bot_sets_out_along_a_link_longer_than_any_move_and_keeps_on(tmp_path):
    links = [link("Home", "Ford", cost=7, road=False), link("Ford", "Prize")]
    path = write_map(
        tmp_path,
        links,
        {"Home": ["IN-4"]},
        places={"Prize": city("south")},
        production={"from_turn": 9, "step_cost": 1},
    )
    game, bot = Game.new(str(path), seed="far"), Strategist(effort="none")
    for turn in range(5):
        game = game.step({"north": bot(game.view("north"), Random(turn))})
    assert game.state.world.owners["Prize"] == "north"
