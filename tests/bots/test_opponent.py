"""The opponent and its styles: what they may know, what they do, and where they can play."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.support.playing import FIRST_BRONZE, MON, REP, ROOT, Table, ground
from tuxwar_pbem import Game
from tuxwar_pbem.bots import lookahead
from tuxwar_pbem.bots.opponent import Strategist, opponent_sheet
from tuxwar_pbem.bots.planner.belief import believe, sample
from tuxwar_pbem.bots.planner.worth import coveted, worths
from tuxwar_pbem.bots.restrictions import forbiddable
from tuxwar_pbem.bots.roster import BOTS, bot_called
from tuxwar_pbem.design.bot_game import play_game
from tuxwar_pbem.design.entrants import Entrant
from tuxwar_pbem.engine.imagining import imagine
from tuxwar_pbem.game.terms import Stance, Time
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.reading.scenarios import read_scenario

QUICK = Strategist(effort="none")


@pytest.fixture(scope="module")
def war():
    """The Tux War after each of its first turns."""
    games = [Game.new("tux-war", seed="bots")]
    while (game := games[-1]).turn < 7 and not game.over:
        games.append(game.step({seat: QUICK(game.view(seat), Random(game.turn)) for seat in game.playing}))
    return games


def orders_in(tmp_path, side, deploy, bot=QUICK, **keys):
    table = Table(ground(tmp_path, deploy, public_setup="yes", **keys))
    return [order.fields for order in bot(table.view(side), Random(0)).orders]


def test_what_is_hidden_does_not_change_the_sheet(war):
    game = war[3]
    view = game.view(MON)
    hidden = [unit for unit in game.state.units[REP] if unit.hex not in view.watched]
    units = game.state.units | {REP: tuple(unit for unit in game.state.units[REP] if unit not in hidden)}
    twin = replace(game, state=replace(game.state, units=units), dice=Game.new("tux-war", seed="other").dice)
    assert hidden
    assert opponent_sheet(twin.view(MON), Random(1)) == opponent_sheet(view, Random(1))


def test_an_imagined_game_fits_the_view_and_the_counter_mix(war):
    view, rng = war[3].view(MON, post=False), Random(0)
    worlds = [imagine(view, sample(view.rules, believe(view, rng), rng), "dice") for _ in range(4)]
    for world in worlds:
        assert world.view(MON) == replace(view, events=(), encounters=(), strikes=())
        theirs = [unit.type for unit in world.view(REP).units]
        assert all(theirs.count(code) <= view.rules.sides[REP].mix[code] for code in theirs)
    assert len({str(world.view(REP).units) for world in worlds}) > 1


def test_it_takes_the_plan_that_does_better_in_its_trials(war, monkeypatch):
    view, played, real = war[3].view(MON), [], lookahead._play

    def play(trial, sheet):
        played.append(sheet)
        return real(trial, sheet)

    monkeypatch.setattr(lookahead, "_play", play)
    monkeypatch.setattr(lookahead, "_score", lambda hq, game: 100 * (played[-1] != played[0]))
    assert opponent_sheet(view, Random(1)) == played[-1] != played[0]
    played.clear()
    monkeypatch.setattr(lookahead, "_score", lambda hq, game: -100 * (played[-1] != played[0]))
    assert opponent_sheet(view, Random(1)) == played[0]


def test_it_uses_the_whole_game(war):
    forces = [force for game in war[1:] for each in game.played.checked.values() for force in each.plan.forces]
    assert {force.standing.stance for force in forces} == set(Stance)
    assert len({force.standing.time for force in forces}) >= len(Time) - 1
    assert {force.route.way for force in forces if force.route} == {"march", "road", "sail", "convoy", "flight"}
    assert {force.task for force in forces} >= {"support", "recon"}


def test_it_brings_troops_to_a_capital_that_could_be_reached(tmp_path):
    deploy = {MON: {"Bransk": ["IN-1"], "Luborz": ["IN-4", "IN-4", "MK-4"]}, REP: {"0508": ["AR-4", "MK-4"]}}
    table = Table(ground(tmp_path, deploy, public_setup="yes"))
    capital, plan = table.rules.map.at("Bransk"), table.check(MON, orders_in(tmp_path, MON, deploy)).plan
    assert any(force.route and force.route.path[-1] == capital for force in plan.forces)


def test_a_city_that_would_lose_the_game_is_worth_more_to_keep_than_all_the_rest(war):
    worth = worths(war[1].view(MON), plunder=1)
    assert worth.pop(war[1].rules.map.at("Bransk")) > sum(worth.values())


def test_the_republicans_man_the_cities_that_a_rush_needs_as_the_war_opens(war):
    board = war[1].rules.map
    assert {board.at("Bir Salim"), board.at("Mirbat")} <= coveted(war[1].view(REP))
    assert board.at("Bir Salim") in {unit.hex for unit in war[3].view(REP).units}


def test_it_storms_a_weak_capital_with_air_support(tmp_path):
    troops = {"0508": ["AR-4"], "0306": ["IN-4"], "Crossways": ["DB-4"]}
    orders = orders_in(
        tmp_path, REP, {MON: {"Bransk": ["IN-2"]}, REP: troops}, production={"from_turn": 9, "step_cost": 1}
    )
    assert {"units": ["DB1"], "support": "0308"} in orders
    assert any(order.get("units") == ["AR1"] and order["stance"] == "aggressive" for order in orders)


def test_it_makes_peace_with_all_but_the_side_in_its_way():
    game = Game.new(FIRST_BRONZE, seed="treaties")
    wishes = [order.fields for order in QUICK(game.view("arvans"), Random(0)).orders if "peace" in order.fields]
    assert len(wishes) == 1


def test_it_does_not_stay_at_peace_with_a_rival_for_a_free_city():
    landing = [{"units": ["FT1"], "move": "Elektris", "by": "sea"}]
    game = Game.new(FIRST_BRONZE, seed="treaties")
    game = game.step({"thessids": landing, "arvans": [landing[0] | {"units": ["FT2", "FT3"]}]})
    assert {"war": "thessids"} in [order.fields for order in QUICK(game.view("arvans"), Random(0)).orders]


@pytest.mark.parametrize("style", BOTS)
def test_every_style_plays_a_map_of_places(style):
    scenario = read_scenario(str(ROOT / "tests/maps/marches.yaml"))
    game = play_game(scenario, dict.fromkeys(scenario.rules.sides, Entrant(style)), 6, "places")
    assert (game.crash, game.refused, game.broken) == (None, [], [])
    assert game.tally.orders


@pytest.mark.parametrize("style", ["opponent", "classic", "random"])
def test_a_forbidden_option_is_never_used(war, style):
    game = war[2]
    banned = frozenset({"aggressive", "defensive", "day", "MK", "road", "recon"})
    assert banned <= set(forbiddable(game.rules))
    checked = game.judge(MON, bot_called(style, "none", banned)(game.view(MON), Random(0)))
    forces = checked.plan.forces
    assert not checked.refused and {each for force in forces for each in force.units} == set(checked.draft.units)
    used = {word for f in forces for word in (f.standing.stance, f.standing.time, f.task, f.route and f.route.way)}
    assert banned.isdisjoint(used | {order.type for order in checked.plan.work if isinstance(order, Build)})
