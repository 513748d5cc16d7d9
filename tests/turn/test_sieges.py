"""Walled cities and independent garrisons, with scripted dice."""

from random import Random

import pytest
import yaml
from msgspec.structs import replace

from tests.support.place_maps import WALLS
from tests.support.playing import MON, REP, CliGame, Scripted, ground, tuxwar
from tuxwar_pbem import Game
from tuxwar_pbem.bots.roster import bot_called
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import SetRelation
from tuxwar_pbem.game.questions import Battles, Choices, Result, TurnSettings
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.picture.scene import ClashKind, of_view
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.reports.rulebook import rulebook

HOST = ["IN1", "IN2", "AR1"]
INVEST = {"north": [{"units": HOST, "move": "Keep"}]}
OURS, THEIRS = "north v south/fire", "south v north/fire"


def step(game, sheets=None, answers=None, **dice):
    """The garrison holds out unless the dice say otherwise, and any other die is a miss."""
    sheets = sheets or {}
    assert [v.message for seat, orders in sheets.items() for v in game.check(seat, orders) if not v.accepted] == []
    script = {"surrender": dice.pop("surrender", [1] * 4), **dice.pop("fire", {})}
    before = replace(game, dice=Scripted(script, game.rules.players, game.seats[0]))
    after = before.step(None if game.questions else sheets, answers=answers)
    assert after.questions or broken(game.rules, after.state, game.state) == []
    return after


def blocks(game, side, place):
    return {unit.id: unit.cv for unit in game.state.units[side] if unit.hex == place}


def report(game, seat):
    view = game.view(seat)
    return " ".join(Templates().render("report.txt", report=report_of(view), view=view).split())


def refusal(game, seat, order):
    (verdict,) = game.check(seat, [order])
    assert not verdict.accepted
    return verdict.message


def varied(tmp_path, **keys):
    (path := tmp_path / "varied.yaml").write_text(yaml.safe_dump({"extends": WALLS, **keys}, sort_keys=False))
    return path


@pytest.fixture(scope="module")
def start():
    return Game.new(WALLS, seed="test")


@pytest.fixture(scope="module")
def besieged(start):
    return step(start, INVEST)


def test_a_garrison_shuts_itself_in_and_keeps_its_city(besieged):
    world = besieged.state.world
    assert (world.sieges, world.owners["Keep"], besieged.view("north").encounters) == ({"Keep": 1}, "south", ())
    assert "The garrison of Keep shut itself in, and you laid siege to it." in report(besieged, "north")
    assert "Keep is besieged, and yields no pp. The garrison has stores for 1 more turn" in report(besieged, "south")


def test_a_force_that_will_not_shut_itself_in_fights_in_the_field(start):
    attack = {"north": [{"attack": "Keep", "units": HOST}], "south": [{"units": ["IN1", "IN2"], "shut_in": "no"}]}
    game = step(start, attack)
    assert game.view("south").encounters[0].battle
    assert game.state.world.sieges == {}


def test_a_siege_cuts_production_and_the_road_out_but_not_the_besiegers_supply(besieged):
    for order in ({"build": "IN", "at": "Keep"}, {"reinforce": "IN2"}, {"units": ["IN1"], "move": "Ford"}):
        assert "besieged" in refusal(besieged, "south", order)
    assert "Keep" not in besieged.view("south").supply["Sutton"].cities
    beyond = step(besieged, {"north": [{"units": ["AR1"], "move": "Ford"}]})
    assert beyond.view("north").supply["Ford"].cities == beyond.view("north").supply["Keep"].cities == ("Norton",)


def test_hunger_begins_when_the_stores_are_gone_and_takes_the_city(besieged):
    game, left = besieged, []
    for _ in range(4):
        game = step(game)
        left.append(blocks(game, "south", "Keep"))
    assert left == [{"IN1": 3, "IN2": 2}, {"IN1": 2, "IN2": 1}, {"IN1": 1}, {}]
    assert (game.state.world.owners["Keep"], game.state.world.sieges) == ("north", {})
    assert sum(blocks(game, "north", "Keep").values()) == 12
    assert "The garrison of Keep was starved out by you." in report(game, "north")


def test_the_die_gives_the_city_up_and_hunger_makes_that_likelier(besieged):
    held = step(besieged, surrender=[5])
    assert "Keep held out, after 2 turns of siege (it rolled 5, and gives up on 6)" in report(held, "south")
    fallen = step(held, surrender=[5])
    assert (fallen.state.world.owners["Keep"], blocks(fallen, "south", "Keep")) == ("north", {})
    assert "You lost IN1 and IN2 as the garrison surrendered." in report(fallen, "south")


def test_walls_give_cover_even_by_night_and_a_failed_assault_stays_in_the_siege(besieged):
    assault = {"north": [{"units": HOST, "assault": "yes", "time": "night"}]}
    game = step(besieged, assault, fire={THEIRS: [1] * 5, OURS: [1]})
    battle = game.view("north").encounters[0].battle
    assert (battle.assault, battle.fires_first, battle.held) == (True, "south", "south")
    assert blocks(game, "south", "Keep") == {"IN1": 3, "IN2": 2}
    assert (game.state.world.sieges, sum(blocks(game, "north", "Keep").values())) == ({"Keep": 2}, 7)
    assert "the assault failed, and the Southerners kept the walls" in report(game, "north")
    assert step(game).view("north").encounters == ()


def test_an_assault_on_arrival_can_carry_the_walls(start):
    game = step(start, {"north": [{"attack": "Keep", "units": HOST, "assault": "yes"}]}, fire={OURS: [1] * 30})
    assert (game.state.world.owners["Keep"], blocks(game, "south", "Keep")) == ("north", {})
    assert "You carried the walls." in report(game, "north")


def test_relief_and_a_sally_fight_together_and_raise_the_siege(besieged):
    orders = [{"attack": "Keep", "units": ["AR1", "AR2"]}, {"units": ["IN1"], "stance": "aggressive"}]
    game = step(besieged, {"south": orders}, fire={THEIRS: [1] * 12})
    assert set(game.view("south").encounters[0].units) == {"AR1", "AR2", "IN1"}
    assert (game.state.world.sieges, blocks(game, "north", "Keep")) == ({}, {})
    assert "The siege of Keep was raised." in report(game, "north")


def test_a_full_garrison_leaves_room_for_a_full_relief_and_no_more(tmp_path):
    south = {"Keep": ["IN-1"] * 4, "Ford": ["AR-4"] * 4, "Sutton": ["IN-4"]}
    game = Game.new(varied(tmp_path, changes={"deployments": {"south": south}}), seed="test")
    relief = {"attack": "Keep", "units": ["AR1", "AR2", "AR3", "AR4"]}
    assert "8 troops; the limit is 4" in refusal(game, "south", relief)
    game = step(game, INVEST)
    _, fifth = game.check("south", [relief, {"attack": "Keep", "units": ["IN5"]}])
    assert "5 troops besides its garrison; the limit is 4" in fifth.message
    assert any(option.get("move") == "Keep" for option in game.options("south"))
    game = step(game, {"south": [relief]}, fire={THEIRS: [1] * 16})
    assert (game.state.world.sieges, len(blocks(game, "south", "Keep"))) == ({}, 8)
    assert len(blocks(step(game), "south", "Keep")) == 8


def test_a_report_says_why_an_assault_was_not_made(start, besieged):
    orders = {
        "north": [{"units": HOST, "attack": "Keep", "assault": True}],
        "south": [{"units": ["IN2"], "shut_in": False}],
    }
    game, why = step(start, orders, fire={OURS: [1] * 12}), "could not storm them in the same turn"
    assert game.state.world.sieges == {"Keep": 1}
    assert why in report(game, "north")
    assert why not in report(besieged, "north")


def test_an_event_that_an_independent_side_cannot_use_is_warned_of(tmp_path):
    events = [{"taken": "Keep", "by": "guilds", "tell": "Never."}, {"turn": 2, "side": "guilds", "pp": 3}]
    said = " ".join(tuxwar("scenario", "check", varied(tmp_path, events=events)).out.split())
    assert "Event 1 waits for the Guilds to take a city" in said
    assert "Event 2 gives pp or points to the Guilds" in said


def test_a_receipt_warns_of_a_siege_left(besieged):
    (verdict,) = besieged.check("north", [{"units": HOST, "move": "Heath"}])
    assert any("you no longer besiege Keep" in warning for warning in verdict.warnings)
    assert step(besieged, {"north": [{"units": HOST, "move": "Heath"}]}).state.world.sieges == {}


def test_an_assault_goes_to_the_table_and_can_wait_there(besieged):
    table = replace(besieged, settings=TurnSettings(Battles.TABLETOP))
    paused = step(table, {"north": [{"units": HOST, "assault": "yes"}]})
    (question,) = paused.questions
    brief = str(brief_of(besieged.rules, question.briefings[0]))
    assert "the cover of the walls" in brief and "Pursuit" not in brief
    waiting = step(step(paused, answers={question.key: Result(postponed=True)}))
    assert waiting.state.world.sieges == {"Keep": 1}
    assert {("Keep", ClashKind.SIEGE), ("Keep", ClashKind.BATTLE)} <= set(of_view(waiting.view("north")).clashes)
    survivors = {"north": dict.fromkeys(HOST, 3), "south": {"IN1": 2, "IN2": 0}}
    game = step(waiting, answers={waiting.state.battles[0].question.key: Result(survivors=survivors, held="north")})
    assert (game.state.world.owners["Keep"], blocks(game, "south", "Keep")) == ("north", {})


def test_a_siege_on_hexes_is_explained_and_verifies(tmp_path):
    deploy = {MON: {"0410": ["IN-4"]}, REP: {"Nysa": ["IN-2"]}}
    scenario = ground(tmp_path, deploy, extends="tux-war", sieges={"walls": {"Nysa": 0}})
    game = CliGame(tmp_path / "spring", "--scenario", scenario, "--seed", "test")
    game.turn(monarchists=["{units: IN1, move: Nysa}"])
    assert "laid siege" in tuxwar("explain", game.folder, "Nysa").out
    game.turn()
    assert game.log["owners"]["Nysa"] == MON
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("seat", "sentence", "order"),
    [
        ("north", "IN1 assaults Keep", {"attack": "Keep", "assault": "yes"}),
        ("north", "storm the walls of Keep with IN1", {"attack": "Keep", "assault": "yes"}),
        ("north", "IN1 to Keep and storm", {"move": "Keep", "assault": "yes"}),
        ("north", "IN1 lays siege to Keep", {"attack": "Keep", "assault": "no"}),
        ("north", "IN1 assaults Mill", {"attack": "Mill"}),
        ("south", "IN1 holds outside the walls", {"shut_in": "no"}),
        ("south", "IN1 shuts the gates", {"shut_in": "yes"}),
        ("south", "IN1 sallies out", {"stance": "aggressive"}),
    ],
)
def test_a_sentence_gives_any_order_of_a_siege(start, seat, sentence, order):
    spoken, keyed = (start.judge(seat, [each]).plan.forces for each in (sentence, {"units": ["IN1"], **order}))
    assert spoken == keyed != ()


def test_a_receipt_says_who_besieges_storms_and_sallies(besieged):
    told = [
        verdict.message.partition(".")[0]
        for seat in besieged.seats
        for verdict in besieged.check(seat, ["IN1 holds", "IN2 attacks Keep"])
    ]
    assert told == [
        "IN1: besiege Keep",
        "IN2: storm Keep",
        "IN1: stay behind the walls of Keep",
        "IN2: sally from Keep",
    ]


def test_the_report_and_the_sheet_offer_only_what_a_siege_allows(besieged):
    north, south = (next_sheet(Templates(), besieged.view(seat), "word") for seat in besieged.seats)
    assert "Besieging, Defensive" in north and "{units: [AR1, IN1, IN2], assault: yes}" in north
    assert "Your pp: Sutton (4)." in south and "{units: [IN1, IN2], stance: aggressive}" in south
    assert "[IN1, IN2], move" not in south and "Garrison IN1, IN2; BESIEGED" in report(besieged, "south")


def test_an_assault_picks_its_hour_in_any_stance(besieged):
    lines = besieged.check("north", ["IN1 storms the walls at dawn", "IN2 holds at dawn"])
    assert ["`time` will do nothing" in " ".join(line.warnings) for line in lines] == [False, True]


def test_troops_that_join_a_siege_are_not_warned_of_its_garrisons_hunger(besieged):
    (line,) = step(besieged).check("north", ["IN3 to Keep"])
    assert line.accepted and "out of supply" not in " ".join(line.warnings)


def test_the_umpire_can_leave_a_siege_with_no_besieger_and_all_are_told(tmp_path):
    game = CliGame(tmp_path / "spring", "--scenario", varied(tmp_path, sieges={"walls": {"Keep": 0}}), "--seed", "test")
    game.turn(north=["IN1 to Keep"])
    build = game.sheet("south", ["build IN at Keep"])
    tuxwar("check", game.folder, build, status=1)
    tuxwar("amend", game.folder, "unit", "north", "IN1", "--at", "Heath", "--reason", "Misread")
    assert "The siege of Keep is over." in (game.latest / "amended" / "south" / "report.txt").read_text()
    tuxwar("submit", game.folder, build)
    tuxwar("run", game.folder, "--force")
    assert game.unit("south", "IN4")["hex"] == "Keep"
    tuxwar("verify", game.folder)


def test_a_truce_or_the_loss_of_its_walls_ends_a_siege(besieged, tmp_path):
    truce = besieged.amended([SetRelation(sides=("north", "south"), relation=Relation.PEACE, reason="A truce")])
    for game in (truce, besieged.revised(varied(tmp_path, sieges={"walls": {"Sutton": 1}}))):
        assert game.state.world.sieges == {}
        assert "besieged" not in report(game, "south")
        step(game)
    assert besieged.revised(varied(tmp_path, title="Another")).state.world.sieges == {"Keep": 1}


def test_independents_have_no_seat_and_cannot_be_treated_with(start, tmp_path):
    assert start.seats == start.awaited == ("north", "south")
    assert [runner.side for runner in report_of(start.view("north")).race] == ["north", "south"]
    assert "make no treaty" in refusal(Game.new(varied(tmp_path, diplomacy=True)), "north", {"peace": "guilds"})
    assert start.step({"south": "side: south\nturn: 1\nresign: yes\norders: []"}).winner == "north"


def test_a_campaign_with_independents_is_amended_played_published_and_simulated(tmp_path):
    game = CliGame(tmp_path / "spring", "--scenario", WALLS, "--seed", "test")
    assert game.status["waiting_for"] == ["north", "south"]
    for words in (("unit", "guilds", "AR1", "--cv", 2, "--at", "Mill"), ("relation", "guilds", "south", "peace")):
        tuxwar("amend", game.folder, *words, "--reason", "Hired")
    assert "independent" in tuxwar("amend", game.folder, "treasury", "guilds", 3, "--reason", "No", status=1).err
    game.turn()
    assert (game.unit("guilds", "AR1")["cv"], game.log["relations"]["south"]["guilds"]) == (2, "peace")
    assert "AR1 (CV 2), IN2 (CV 1)" in tuxwar("explain", game.folder, "Mill").out
    assert "AR1" not in tuxwar("explain", game.folder, "Mill", "--side", "north").out
    assert "Mill: AR1 (CV 2), IN2 (CV 1)" in (game.latest / "umpire.txt").read_text()
    tuxwar("publish", game.folder, tmp_path / "site")
    tuxwar("verify", game.folder)
    paired = tuxwar("simulate", "--scenario", WALLS, "--games", 1, "--turns", 1, "--jobs", 1, "--paired", "--json").json
    assert (paired["games"], [*paired["bots"]]) == (2, ["north", "south"])


def test_independents_are_never_asked_and_scatter_when_beaten(start):
    club = replace(start, settings=TurnSettings(Battles.TABLETOP, Choices.ASK))
    game = step(club, {"north": [{"attack": "Mill", "units": HOST}]}, fire={"north v guilds/fire": [1] * 4})
    assert (game.questions, game.state.world.owners["Mill"]) == ((), "north")
    assert [unit.hex for unit in game.state.units["guilds"]] == ["Freetown"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"sieges": {"walls": {"Heath": 2}}}, "not a city"),
        ({"victory": {"goals": [{"side": "guilds", "pp": 5}]}}, "they cannot win"),
        ({"changes": {"sides": {"south": {"independent": True}}}}, "two sides that are not independent"),
        ({"changes": {"sides": {"east": {"name": "Easterners"}}}}, "no `mix`"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_line(tmp_path, keys, words):
    with pytest.raises(Refused, match=rf"(?s)line \d+.*{words}"):
        Game.new(varied(tmp_path, **keys))


def test_only_a_scenario_with_walls_has_their_chapter(start):
    books = [rulebook(Templates(), game.rules)["rules.txt"].decode() for game in (start, Game.new("tux-war"))]
    assert [("shut_in" in book, "independent" in book) for book in books] == [(True, True), (False, False)]


@pytest.mark.parametrize(("style", "games"), [("opponent", 2), ("random", 8), ("classic", 2)])
def test_bots_play_sieges_with_commands_and_couriers(tmp_path, style, games):
    commands = {"south": {"king": {"name": "The King", "with": "IN3"}, "warden": {"name": "Warden", "with": "IN1"}}}
    path, sieges = varied(tmp_path, commands=commands, couriers={"speed": 2}), 0
    for seed in range(games):
        game, rng = Game.new(path, seed=str(seed)), Random(seed)
        while game.turn < 12 and not game.over:
            after = game.step(
                {seat: bot_called(style, "low")(game.view(seat, post=False), rng) for seat in game.awaited}
            )
            assert broken(game.rules, after.state, game.state) == []
            assert all(report(after, seat) for seat in after.seats if after.state.world.sieges)
            game, sieges = after, sieges + bool(after.state.world.sieges)
    assert sieges
