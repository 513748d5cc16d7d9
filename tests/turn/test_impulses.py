"""A force that can meet nobody moves at once, and the turn must be as if it had gone impulse by impulse."""

from random import Random

import pytest

from tuxwar_pbem import Game
from tuxwar_pbem.bots.classic.sheet import classic_sheet
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.turn import impulses


@pytest.mark.parametrize("bot", [classic_sheet, random_sheet])
def test_moving_the_unopposed_at_once_changes_nothing(monkeypatch, bot):
    game, rng = Game.new("tux-war", "impulses"), Random(1)
    for _ in range(8):
        sheets = {seat: bot(game.view(seat, post=False), rng) for seat in game.playing}
        with monkeypatch.context() as patch:
            patch.setattr(impulses, "_opposed", lambda _, marches: marches)
            slowly = game.step(sheets)
        game = game.step(sheets)
        assert (game.events, game.state) == (slowly.events, slowly.state)
