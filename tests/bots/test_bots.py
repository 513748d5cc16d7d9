"""The bots, and the sheets that they write."""

import os
import subprocess
import sys
from random import Random

import pytest

from tests.support.playing import MON, REP, ROOT, Table, ground
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.bots.roster import BOTS
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.design.bot_game import play_game
from tuxwar_pbem.design.entrants import Entrant
from tuxwar_pbem.game.terms import Stance, Way
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.sheet import Letter, Sheet, Written
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.shipped import SCENARIOS

TUX = read_scenario("tux-war")


def finish(scenario, bots, turns, seed):
    game = play_game(scenario, bots, turns, str(seed))
    assert (game.crash, game.refused, game.broken) == (None, [], [])
    return game


def orders_of(table, side, bot=opponent_sheet):
    return [order.fields for order in bot(table.view(side), Random(0)).orders]


def bot_turns(table, side, turns, bot=opponent_sheet):
    for _ in range(turns):
        if not table.state.world.ending:
            table.play(**{side: orders_of(table, side, bot)})


def test_the_random_bot_uses_every_order_and_its_text_reads_back(monkeypatch):
    words, forces = set(), []

    def watched(view, rng):
        sheet = random_sheet(view, rng)
        if view.turn < 3:
            assert read_sheet(sheet_text(sheet).encode(), "sheet", view.rules) == sheet
        words.update(key for order in sheet.orders for key in order.fields)
        forces.extend(order for order in check(view, sheet).plan.forces if isinstance(order, Force))
        return sheet

    monkeypatch.setitem(BOTS, "random", watched)
    for name in SCENARIOS:
        scenario = read_scenario(name)
        games = [finish(scenario, dict.fromkeys(scenario.rules.sides, "random"), 15, seed) for seed in range(6)]
        assert all(game.tally.results for game in games)
    assert words == {key for each in keys.KEYS.values() for key in each} | {"give", "to", "join"}
    assert {force.route.way for force in forces if force.route} == set(Way)
    assert {force.standing.stance for force in forces} == set(Stance)


def test_all_of_a_sheet_is_written():
    order = Written(4, {"units": ["IN1", "null"], "move": "0608", "on_contact": {"even": "a: b, #c"}})
    press = (Letter(6, (REP,), 'Two\n"lines"'), Letter(7, (), "no"))
    sheet = Sheet(MON, 2, (order,), press, ("News.",), False, True, True, "spring", "copper-otter-marsh-4417")
    for each in (sheet, Sheet(REP, 0)):
        assert read_sheet(sheet_text(each).encode(), "sheet", TUX.rules) == each


@pytest.mark.parametrize("name", SCENARIOS)
def test_opponents_fight_a_legal_war_in_every_shipped_scenario(name):
    scenario = read_scenario(name)
    game = finish(scenario, dict.fromkeys(scenario.rules.sides, "opponent"), 5, 0)
    assert game.tally.battles and bool(game.tally.built) == any(scenario.rules.map.pp.values())


@pytest.mark.parametrize(("side", "other"), [(MON, REP), (REP, MON)])
def test_the_opponent_beats_the_random_bot(side, other):
    game = finish(TUX, {side: Entrant("opponent", "none"), other: "random"}, 40, 0)
    assert game.ending.winner == side


@pytest.mark.parametrize(("side", "other"), [(MON, REP), (REP, MON)])
def test_a_side_that_holds_does_not_lose_the_tux_war_in_three_turns(side, other, monkeypatch):
    monkeypatch.setitem(BOTS, "holds", lambda view, _rng: Sheet(view.side, view.turn + 1))
    assert not any(finish(TUX, {side: "opponent", other: "holds"}, 3, seed).ending for seed in range(3))


def test_a_sheet_is_the_same_in_any_process():
    def games(hash_seed):
        command = [sys.executable, "-m", "tuxwar_pbem", "simulate", "--games=1", "--turns=4", "--json"]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        runs = [
            subprocess.run([*command, *bot], env=env, cwd=ROOT, capture_output=True, text=True, check=True).stdout
            for bot in ([], [f"--bot={REP}=random"])
        ]
        return [run.partition("adjudication_seconds")[0] for run in runs]

    assert games("1") == games("2")


def test_the_classic_style_leaves_a_garrison_and_takes_empty_cities(tmp_path):
    table = Table(ground(tmp_path, {MON: {"Luborz": ["IN-4", "IN-4", "MK-4"]}}))
    bot_turns(table, MON, 2, BOTS["classic"])
    assert {"Bransk", "Luborz", "Abukabi", "Nysa"} < set(map(table.rules.map.name, table.view(MON).cities))


def test_the_opponent_repairs_converts_and_spends_the_proceeds(tmp_path):
    deploy = {REP: {"0908": ["IN-4"], "Dalborg": ["RS-2"]}}
    table = Table(ground(tmp_path, deploy, destroyed=["0908"]))
    orders = orders_of(table, REP)
    assert {"repair": "0908"} in orders and {"convert": "RS1"} in orders
    assert table.check(REP, orders).draft.pp[table.rules.map.at("Dalborg")] == 0


def test_the_classic_style_assaults_from_two_sides_with_aircraft(tmp_path):
    troops = {"0508": ["AR-4"], "0306": ["IN-4"], "Crossways": ["DB-4"]}
    table = Table(ground(tmp_path, {MON: {"Bransk": ["IN-4", "IN-4"]}, REP: troops}, public_setup="yes"))
    bot_turns(table, REP, 1, BOTS["classic"])
    (battle,) = (each.battle for each in table.encounters if each.hex == table.rules.map.at("Bransk"))
    assert {"AR1", "IN1", "DB1"} <= {fighter.id for fighter in battle.fighters if fighter.side == REP}


def test_the_classic_style_blockades_the_port_that_one_squadron_can_close():
    table = Table("tux-war")
    table.play()
    bot_turns(table, MON, 3, BOTS["classic"])
    board = table.rules.map
    (roads,) = board.sea_beside[board.at("Dalborg")]
    assert roads in {unit.hex for unit in table.state.units[MON]}


def test_with_nobody_to_fight_the_opponent_declares_war(tmp_path):
    table = Table(ground(tmp_path, {}, diplomacy="yes", relations=[[MON, REP, "peace"]]))
    assert {"war": MON} in orders_of(table, REP)
