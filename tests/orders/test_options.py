"""Every option is accepted, and every place that a block could be sent to this turn is among them."""

from pathlib import Path
from random import Random

import pytest

from tests.support.place_maps import MARCHES
from tests.support.playing import MON, REP, ground
from tuxwar_pbem import Game
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.legs import leg_of
from tuxwar_pbem.orders.refusal import Refusal


def after_random_turns(scenario, seed, turns):
    game, rng = Game.new(scenario, seed=seed), Random(seed)
    for _ in range(turns):
        later = game.step({seat: random_sheet(game.view(seat, post=False), rng) for seat in game.playing})
        game = game if later.over else later
    return game


@pytest.fixture(
    scope="module",
    params=[
        ("tux-war", "a", 0),
        ("tux-war", "b", 3),
        ("tux-war", "c", 7),
        ("bronze-sea", "d", 5),
        (MARCHES, "e", 2),
        (MARCHES, "f", 6),
    ],
    ids=lambda each: f"{Path(each[0]).stem}-{each[2]}",
)
def position(request):
    return after_random_turns(*request.param)


def test_every_option_is_accepted_by_itself(position):
    listed = [(seat, option) for seat in position.playing for option in position.options(seat)]
    assert listed and len({(seat, str(option)) for seat, option in listed}) == len(listed)
    assert [(seat, option) for seat, option in listed if position.judge(seat, [option]).refused] == []


def reached(game, seat, order):
    """Where a lone order leaves its block this turn; None if it is refused. No time goes on wording a refusal."""
    view = game.view(seat, post=False)
    draft = Draft(view.rules, view.world, view.side, view.units)
    try:
        force = keys.judge("units", Fields(order, view, draft), ())
    except Refusal:
        return None
    return leg.end if (leg := leg_of(draft, force)) else None


def test_every_place_that_a_block_can_reach_is_an_option(position):
    board, rng, tried = position.rules.map, Random(0), 0
    for seat in position.playing:
        options, units = position.options(seat), position.view(seat).units
        for unit in {unit.type: unit for unit in rng.sample(units, len(units))}.values():
            for by in ({}, {"by": "road"}, {"by": "sea"}) if position.rules.arm[unit.type] == "ground" else ({},):
                own = [each for each in options if each.get("units") == [unit.id] and each.get("by") == by.get("by")]
                listed = {unit.hex, *(each["move"] for each in own if "move" in each)}
                for goal in board.ground:
                    roundabout = [rng.choice(board.touching[unit.hex]), goal] if rng.random() < 0.2 else goal
                    order = {"units": [unit.id], "move": roundabout, **by}
                    if end := reached(position, seat, order):
                        tried += 1
                        assert end in listed or position.judge(seat, [order]).refused, order
    assert tried > (500 if board.hexed else 100) or position.turn == 0


def test_a_full_stack_is_an_option_only_if_some_of_it_is_marching_away(tmp_path):
    game = Game.new(ground(tmp_path, {MON: {"0608": ["IN-1"] * 3 + ["AY-1"], "0607": ["MK-1"], "0508": ["AY-1"]}}))
    (gun,) = (unit.id for unit in game.view(MON).units if unit.hex == "0508")
    (other,) = (unit.id for unit in game.view(MON).units if unit.hex == "0608" and unit.type == "AY")
    into = {"units": ["MK1"], "move": "0608"}
    assert into not in game.options(MON) and game.check(MON, [into])[0].code == "stacking"
    game = game.step({MON: [{"units": [other], "move": "0609"}, {"units": [gun], "move": ["0608", "0708", "0808"]}]})
    assert sum(unit.hex == "0608" for unit in game.view(MON).units) == 4
    assert into in game.options(MON)


def test_every_kind_of_order_is_listed_where_it_is_legal(tmp_path):
    (bridge, *_) = sorted(Game.new(ground(tmp_path, {})).rules.map.bridges)
    deploy = {MON: {"Luborz": ["RS-1", "RS-1", "DD-1", "MB-1", "IN-1"], bridge[0]: ["IN-2"], bridge[1]: ["IN-2"]}}
    game = Game.new(ground(tmp_path, deploy, destroyed=[bridge[0]], diplomacy="yes"))
    used = {key for option in game.options(MON) for key in option}
    kinds = {"build", "reinforce", "merge", "convert", "repair", "war", "peace", "ally"}
    assert kinds | {"move", "by", "stance", "support", "recon", "demolish", "from"} <= used
    assert {key for option in Game.new("tux-war").options(REP) for key in option} == {"deploy", "at"}
