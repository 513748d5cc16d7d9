"""The menu judges only samples, and must come out as if it had judged everything."""

from random import Random

import msgspec
import pytest

from tests.reports.clickable.positions import played
from tuxwar_pbem.bots.classic.sheet import classic_sheet
from tuxwar_pbem.reports.clickable import abilities, works
from tuxwar_pbem.reports.clickable.menu import menu_of


@pytest.mark.parametrize("scenario", ["tux-war", "bronze-sea", "hundred-days", "hannibal.yaml", "walls.yaml"])
def test_a_sample_speaks_for_the_blocks_and_cities_that_are_like_it(scenario, monkeypatch):
    game, rng, views = played(scenario), Random(0), []
    for _ in range(5):
        views += [game.view(seat) for seat in game.playing[:2]]
        game = game.step({seat: classic_sheet(game.view(seat), rng) for seat in game.playing})
    sampled = [msgspec.to_builtins(menu_of(view)) for view in views]
    monkeypatch.setattr(abilities, "_kin", lambda _, unit: (unit.id, unit.hex))
    monkeypatch.setattr(works, "_site", lambda _draft, _code, city: city)
    assert sampled == [msgspec.to_builtins(menu_of(view)) for view in views]
