"""The search outwards from the cities agrees with tracing from each place."""

from random import Random

import pytest
from msgspec.structs import replace

from tuxwar_pbem import Game
from tuxwar_pbem.game.supply import cut_off, trace


@pytest.mark.parametrize("scenario", ["tux-war", "hundred-days"])
def test_places_are_cut_off_just_where_they_trace_to_no_city(scenario):
    game, dice, counts = Game.new(scenario, seed="supply"), Random(1), set()
    rules, board = game.rules, game.rules.map
    world = game.view(next(iter(rules.seats))).world
    for _ in range(8):
        owners = {place: dice.choice([*rules.sides, None]) for place in world.owners}
        down = tuple(place for place in sorted(board.works) if dice.random() < 0.4)
        changed = replace(world, owners=owners, destroyed=down)
        for side in rules.sides:
            expected = {place for place, line in trace(rules, changed, side, board.land).items() if not line.cities}
            assert cut_off(rules, changed, side, set(board.land)) == expected
            counts.add(len(expected))
    assert len(counts) > 3
