"""`tuxwar simulate`, and the invariants that it checks."""

import shlex

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.playing import MON, REP, Table, ground, tuxwar
from tuxwar_pbem.bots import roster
from tuxwar_pbem.design import bot_game
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.design.simulate import rate
from tuxwar_pbem.engine import game as engine
from tuxwar_pbem.game.units import Route, Unit
from tuxwar_pbem.orders.sheet import Sheet, Written

SHORT = ("--games", 3, "--turns", 3)


def simulate(*options, status=0):
    return tuxwar("simulate", *options, "--json", status=status).json


def scripted(monkeypatch, orders):
    """Make both sides' bot write `orders(view)`."""

    def bot(view, _rng):
        return Sheet(view.side, view.turn + 1, tuple(Written(1, order) for order in orders(view)))

    monkeypatch.setitem(roster.BOTS, "opponent", bot)


def test_one_seed_gives_the_same_games_on_any_number_of_cores(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    alone, shared, other = (
        simulate(*SHORT, "--jobs", jobs, "--seed", seed) for jobs, seed in ((1, "a"), (2, "a"), (1, "b"))
    )
    assert alone.pop("adjudication_seconds") > 0 and shared.pop("adjudication_seconds") > 0
    assert alone == shared
    assert alone["battles"] != other["battles"]
    assert (alone["games"], alone["turns"], alone["unfinished"], alone["refused"]) == (3, 9, 3, 0)
    assert alone["wins"] == {MON: 0, REP: 0}
    assert not list(tmp_path.iterdir())


def test_the_counts_are_of_what_happened(tmp_path, monkeypatch):
    scenario = ground(
        tmp_path, {MON: {"Abukabi": ["IN-1"], "Nysa": ["IN-1"]}, REP: {"0508": ["AR-4"], "Tynn": ["MT-1"]}}
    )
    orders = [{"units": "AR1", "move": "Bransk", "stance": "aggressive"}, {"units": "MT1", "stance": "scouting"}]
    scripted(monkeypatch, lambda view: [{"build": "IN", "at": "Tynn"}, *orders] if view.side == REP else [])
    run = simulate("--scenario", scenario, "--games", 1, "--turns", 1)
    assert (run["turns"], run["orders"], run["battles"]) == (1, 2, {"0308": 1})
    assert {number: times for number, times in run["results"].items() if times} == {"4": 1}
    assert [(run["units"][code]["built"], run["units"][code]["fought"]) for code in ("IN", "AR")] == [(1, 1), (0, 1)]
    assert run["units"]["AR"]["steps_taken"] == run["units"]["IN"]["steps_lost"] == run["wins"][REP] == 1
    assert run["win_rates"][REP] == {"share": 1, "low": 0.2065, "high": 1}


def test_the_interval_is_wilson_s():
    assert (rate(81, 263).low, rate(81, 263).high) == (0.2553, 0.3662)
    assert (rate(0, 20).low, rate(0, 20).high) == (0, 0.1611)


def test_the_map_overwrites_nothing_unless_it_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tuxwar-battles.png").write_text("mine")
    ran = tuxwar("simulate", "--games", 1, "--turns", 2, "--bot", "Monarchist=Random")
    assert "monarchists random" in ran.words and "tuxwar-battles-2.png" in ran.out and ran.err == ""
    assert Image.open(tmp_path / "tuxwar-battles-2.png").format == "PNG"
    assert (tmp_path / "tuxwar-battles.png").read_text() == "mine"
    simulate("--games", 1, "--turns", 1, "--map", "tuxwar-battles.png")
    assert Image.open(tmp_path / "tuxwar-battles.png").format == "PNG"


def test_a_crash_is_reported_with_a_seed_that_repeats_it(tmp_path, monkeypatch):
    real = engine.SeededDice
    monkeypatch.setattr(engine, "SeededDice", lambda seed: None if seed == "s/2" else real(seed))
    monkeypatch.chdir(tmp_path)
    said = tuxwar("simulate", *SHORT, "--jobs", 1, "--seed", "s", status=1)
    assert "FAILED (crash), seed s/2, turn 1: AttributeError" in said.words and "over 6 turns" in said.words
    (again,) = (line for line in said.out.splitlines() if "tuxwar simulate" in line)
    assert [fault["seed"] for fault in simulate(*shlex.split(again)[2:], status=1)["faults"]] == ["s/2"]


def test_refused_orders_and_broken_invariants_are_reported(monkeypatch):
    scripted(monkeypatch, lambda view: [{"convert": "XX9"}])
    monkeypatch.setattr(bot_game, "broken", lambda rules, state, before: ["it is all wrong"] * state.turn)
    run = simulate("--games", 1, status=1)
    assert (run["refused"], run["broken"], run["crashes"], run["unfinished"]) == (4, 1, 0, 1)
    assert run["faults"][-1] == {"kind": "broken", "seed": "trial", "text": "turn 1: it is all wrong"}


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--bot", "random"], 2, "SIDE=BOT"),
        (["--bot", "monarkists=random"], 2, "Did you mean monarchists"),
        (["--bot", "monarchists=randm"], 2, "Did you mean random"),
        (["--games", "0"], 2, "--games"),
        (["--forbid", "monarchists=nihgt"], 2, "Did you mean night"),
        (["--table", "rusher,turtle", "--paired"], 2, "names every bot"),
        (["--opening", "monarchists=nowhere"], 1, "no sheet in nowhere"),
        (["--map", "nowhere/map.png"], 1, "no folder nowhere"),
        (["--scenario", "tux-wra"], 1, "Did you mean tux-war"),
    ],
)
def test_bad_options(options, status, words):
    assert words in tuxwar("simulate", *options, status=status).words


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    deploy = {MON: {"Luborz": ["BB-2"]}, REP: {"Dalborg": ["DD-6", "DD-2", "IN-1"]}}
    table = Table(ground(tmp_path_factory.mktemp("table"), deploy))
    table.before = table.state
    table.play()
    return table


def test_a_block_may_start_above_its_cap(table):
    assert broken(table.rules, table.state, table.before) == []


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        (Unit(MON, "BB2", "BB", 1, "0101"), "2 BB on the map"),
        (Unit(MON, "MK1", "IN", 1, "0608"), "wrong side or id"),
        (Unit(REP, "DD3", "DD", 3, "0101"), "not one of its steps"),
        (Unit(REP, "DD2", "DD", 4, "0101"), "above its cap of 2"),
        (Unit(MON, "MA1", "MA", 1, "0608"), "cannot be built"),
        (Unit(MON, "BB1", "BB", 1, "0701"), "not in water that it can use"),
        (Unit(MON, "FA1", "FA", 1, "0607"), "not at a base"),
        (Unit(MON, "AR1", "AR", 1, "0312"), "not on land"),
        (Unit(MON, "AR1", "AR", 1, "1105"), "which an enemy owns"),
        (Unit(MON, "SU1", "SU", 1, "1208"), "has none of its own"),
        (Unit(MON, "BB1", "BB", 1, "0101"), "own 0310 with no garrison"),
        (Unit(MON, "AR1", "AR", 1, "0608", route=Route("march", ("0808",), "a")), "not a chain"),
    ],
)
def test_an_impossible_block_breaks_an_invariant(table, unit, words):
    others = tuple(each for each in table.state.units[unit.side] if each.id != unit.id)
    state = replace(table.state, units=table.state.units | {unit.side: (*others, unit)})
    assert any(words in fault for fault in broken(table.rules, state, table.before))


def test_twin_ids_and_stray_markers_break_invariants(table):
    state, twin = table.state, table.state.units[REP][-1]
    twins = replace(state, units=state.units | {REP: (*state.units[REP], twin)})
    assert broken(table.rules, twins) == [f"{REP} have 2 blocks called {twin.id}"]
    (fault,) = broken(table.rules, replace(state, world=replace(state.world, destroyed=("0608",))))
    assert "bridge or canal" in fault


def test_paired_seeds_put_each_bot_on_each_side():
    run = simulate("--games", 2, "--turns", 1, "--effort", "none", "--forbid", "monarchists=night,ar", "--paired")
    hobbled = "opponent without AR, night"
    assert [(match["bots"], match["games"]) for match in run["matches"]] == [
        ({MON: hobbled, REP: "opponent"}, 2),
        ({MON: "opponent", REP: hobbled}, 2),
    ]


def test_a_table_credits_each_win_to_its_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(roster.BOTS, "turtle", lambda view, _rng: Sheet(view.side, view.turn + 1, resign=True))
    options = ("--table", "classic,turtle", "--games", 2, "--turns", 1, "--jobs", 1)
    run = simulate(*options)
    assert [list(match["wins"].values()) for match in run["matches"]] == [[0, 0], [2, 0], [0, 2], [0, 0]]
    assert {bot: each["share"] for bot, each in run["bot_rates"].items()} == {"classic": 1, "turtle": 0}
    assert run["early_wins"][MON]["share"] == 0.25
    assert "classic turtle 2 - 0 100% (34% to 100%)" in tuxwar("simulate", *options).words


def test_an_opening_is_played_as_written_and_its_spending_is_counted(tmp_path):
    scenario = ground(tmp_path, {MON: {"Luborz": ["IN-1"]}})
    (folder := tmp_path / "opening").mkdir()
    (folder / "turn-1.yaml").write_text(f"side: {MON}\nturn: 1\norders:\n- {{build: IN, at: Luborz}}\n- {{convert: X}}")
    options = ("--scenario", scenario, "--games", 1, "--turns", 3, "--bot", f"{REP}=turtle")
    run = simulate(*options, "--opening", f"{MON}={folder}", "--repeat", "--forbid", f"{MON}=build,reinforce")
    assert (run["pp"][MON]["spent"], run["refused"]) == (run["turns"], 0)
    assert run["pp"][MON]["share"] == round(run["turns"] / run["pp"][MON]["had"], 4)
