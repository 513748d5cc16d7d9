"""Bots on a map of places: long links, and bridges."""

from random import Random

import pytest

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


@pytest.mark.parametrize(("bank", "cut"), [("Front", True), ("Rear", False)])
def test_a_bot_cuts_a_bridge_only_if_it_lies_towards_the_enemy(tmp_path, bank, cut):
    links = [link("Home", end, **({"river": "Lode"} if end == bank else {})) for end in ("Front", "Rear")]
    path = write_map(tmp_path, links, {"Home": ["IN-4"]}, {"Front": ["IN-4", "IN-4", "IN-4"]}, public_setup="yes")
    sheet = Strategist(effort="none")(Game.new(str(path), seed="bridge").view("north"), Random(0))
    assert any("demolish" in order.fields for order in sheet.orders) is cut
