"""The second edition's rules of battle, with scripted dice, and how reports, briefings and receipts tell them."""

import msgspec
import pytest

from tests.support.markup import squeezed
from tests.support.playing import FIRST_TUX, MON, REP, Table, ground
from tuxwar_pbem.game.battles import Extra
from tuxwar_pbem.game.intel import band
from tuxwar_pbem.game.questions import Battles, TurnSettings
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.orders.blunders import blunders
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.encounters import stories
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.rulebook import rulebook

OUR_FIRE, THEIR_FIRE = f"{MON} v {REP}/fire", f"{REP} v {MON}/fire"


@pytest.fixture
def table(tmp_path):
    return lambda mon, rep, **keys: Table(ground(tmp_path, {MON: mon, REP: rep}, extends="tux-war", **keys))


def attack(units, place, more=""):
    return f"{{units: [{units}], move: {place}, stance: aggressive, {more}}}"


def told(game, side):
    (story,) = stories(game.view(side))
    return " ".join([story.headline, *story.paragraphs, *(story.battle.paragraphs if story.battle else ())])


def needs(game, side):
    return {volley.needs for volley in game.battle.volleys if volley.side == side}


def test_dawn_denies_the_ambush(table):
    game = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    game.play(monarchists=[attack("IN1", "0808", "time: dawn")])
    assert min(volley.round for volley in game.battle.volleys) == 1
    assert "laid no ambush, there being none at dawn" in told(game, REP)


def test_mountain_troops_defend_a_city_better_than_open_ground(table):
    for start, place, hits in (("1108", "1208", 2), ("0708", "0808", 1)):
        game = table({start: ["IN-4"]}, {place: ["MT-4"]})
        game.play(monarchists=[attack("IN1", place)])
        assert (needs(game, REP), needs(game, MON)) == ({hits}, {1})


def test_night_takes_away_cover_and_better_fire(table):
    game = table({"1108": ["AR-4"]}, {"1208": ["IN-4"]})
    game.play(monarchists=[attack("AR1", "1208", "time: night")])
    assert needs(game, MON) == needs(game, REP) == {1}
    assert not any(volley.double_defence for volley in game.battle.volleys)
    assert "By night no block hit on more than a 1 and nobody had double defence." in told(game, MON)


def test_supporting_aircraft_and_ships_draw_flak(table):
    game = table({"1108": ["MK-4"], "1308": ["BB-2"], "Pitagard": ["MB-2"]}, {"1208": ["AY-3"]})
    support = [f"{{units: {unit}, support: 1208}}" for unit in ("MB1", "BB1")]
    game.play({THEIR_FIRE: [2, 2]}, monarchists=[attack("MK1", "1208"), *support])
    flak = [volley for volley in game.battle.volleys if volley.extra is Extra.FLAK and volley.round == 1]
    assert [(volley.target, volley.dice) for volley in flak] == [("air", (2,)), ("naval", (2,))]
    assert "knocked off 2 steps by flak" in told(game, MON)


def test_support_does_not_pad_the_break_off(table):
    game = table({"0708": ["IN-2"], "0608": ["DB-4", "DB-4"]}, {"0808": ["IN-4"]})
    game.play({THEIR_FIRE: [1]}, monarchists=[attack("IN1", "0808"), "{units: [DB1, DB2], support: 0808}"])
    assert (game.battle.finish, game.battle.rounds) == ("broke-off", 1)
    assert "having lost 1 of 2 CV of troops (50%)" in told(game, MON)


@pytest.mark.parametrize(
    ("more", "stance", "hits", "left", "words"),
    [
        ("", "defensive", 2, 1, "You pursued the routed troops, and knocked off 1 step."),
        ("time: dusk", "defensive", 2, 2, "no pursuit: there is none at dusk"),
        ("break_off: 25%", "defensive", 1, 3, "no pursuit: the Monarchists left in good order"),
        ("", "cautious", 2, 2, "no pursuit: only a force that is Aggressive or Defensive pursues"),
    ],
)
def test_only_a_rout_is_pursued(table, more, stance, hits, left, words):
    game = table({"0708": ["IN-4"]}, {"0808": ["MK-2"]})
    dice = {THEIR_FIRE: [1, 1 if hits == 2 else 6, 3]}
    game.play(
        dice, monarchists=[attack("IN1", "0808", more)], republicans=[f"{{units: MK1, stance: {stance}, ambush: no}}"]
    )
    assert game.at(MON, "IN1") == ("0708", left)
    assert words in told(game, REP)
    assert f"having lost {hits} of 4 CV" in told(game, MON) and "no pursuit" not in told(game, MON)


def test_a_garrison_is_not_caught_in_the_column_that_joins_it(table):
    orders = {MON: ["{units: [MK1, MK2], move: Nysa, by: road}"], REP: [attack("AR1", "Nysa")]}
    game = table({"Nysa": ["IN-4"], "0410": ["MK-4", "MK-4"]}, {"0610": ["AR-4"]})
    (question,) = game.play(options=TurnSettings(Battles.TABLETOP), **orders).questions
    rows = brief_of(game.rules, question.briefings[1]).rows
    assert [row.name for row in rows if row.note == "not in column"] == ["infantry"]
    game.play(**orders)
    first = [volley for volley in game.battle.volleys if volley.round == 1]
    assert [(volley.type, volley.double_defence) for volley in first] == [("AR", True), ("IN", False)]
    assert "apart from IN-4, which stood ready" in told(game, REP)


@pytest.mark.parametrize(("first", "places"), [(MON, ("0505", "0504")), (REP, ("0506", "0505"))])
def test_the_opening_battle_binds_only_the_side_with_the_initiative(table, first, places):
    game = table({"0505": ["IN-4"]}, {"0505": ["IN-4"]}, start_turn=1)
    game.play(first=first, monarchists=["{units: IN1, move: 0506}"], republicans=["{units: IN1, move: 0504}"])
    assert (game.at(MON, "IN1")[0], game.at(REP, "IN1")[0]) == places


def test_a_report_tells_of_pressing_on_and_of_judging_by_a_sighting(table):
    game = table({"0608": ["AR-2"]}, {"0708": ["MK-2"]})
    game.play(monarchists=[attack("AR1", "0808")], republicans=["{units: MK1, stance: scouting, fall_back: 0707}"])
    assert "AR1 pressed on to 0808." in told(game, MON)
    game = table({"0708": ["MK-4"]}, {"0808": ["IN-1"]})
    game.play(monarchists=["{units: MK1, stance: scouting}"])
    game.play(monarchists=["{units: MK1, move: 0808}"])
    assert "Going by your sighting of turn 2, it was weaker than yours." in told(game, MON)


def test_a_briefing_gives_the_time_of_day_s_effects_and_the_pursuit(table):
    game = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    paused = game.play(options=TurnSettings(Battles.TABLETOP), monarchists=[attack("IN1", "0808", "time: dawn")])
    terms = dict(brief_of(game.rules, paused.questions[0].briefings[1]).terms)
    assert "none at dawn" in terms["Ambush"] and "no ambush" in terms["Time of day"] and "MK" in terms["Pursuit"]


def test_a_receipt_warns_of_a_force_that_will_be_blind(table):
    game = table({"0708": ["MK-4"], "0608": ["AY-2"]}, {"0808": ["IN-1"]})
    game.play()
    unscouted, guns = blunders(game.check(MON, ["{units: MK1, move: 0808}", "{units: AY1, stance: scouting}"]))[0]
    assert "no fresh word of the strength in 0808" in " ".join(unscouted) and "cannot scout" in " ".join(guns)
    game.play(monarchists=["{units: MK1, stance: scouting}"])
    assert blunders(game.check(MON, ["{units: MK1, move: 0808}"]))[0] == [[]]


def test_bands_grow_by_the_scenario_s_factor():
    rules, replace = read_scenario("tux-war").rules, msgspec.structs.replace
    rules = replace(rules, scouting=replace(rules.scouting, first_band=3, band_factor=3))
    assert [band(rules, cv, Level.LIMITED) for cv in (3, 4, 10)] == [(1, 3), (4, 9), (10, 27)]


def test_a_rulebook_and_a_report_hold_only_the_rules_that_the_scenario_uses():
    first, second = (read_scenario(name).rules for name in (FIRST_TUX, "tux-war"))
    old, new = (squeezed(rulebook(Templates(), rules)["rules.txt"].decode()) for rules in (first, second))
    for words in ("Flak", "Pursuit", "presses on", "Both stay", "no pursuit", "march away first", "only march through"):
        assert words in new and words not in old
    old, new = msgspec.json.encode(first).decode(), msgspec.json.encode(second).decode()
    for key in (
        "edition",
        "flak",
        "pursuit",
        "garrison",
        "trusted_for",
        "stand_off",
        "presses_on",
        "binds_both",
        "by_day",
    ):
        assert f'"{key}"' in new and f'"{key}"' not in old


def test_the_enemy_cannot_tell_from_a_battle_whether_the_flanker_has_the_lower_id(table):
    seen = []
    for flanker in ("IN1", "IN2"):
        game = table({"0708": ["IN-4", "IN-4"]}, {"0808": ["IN-4", "IN-4"]})
        dice = {"flank": [6], THEIR_FIRE: [6] * 8 + [1, 6, 6, 6], OUR_FIRE: [6] * 30}
        game.play(
            dice,
            monarchists=[attack("IN1, IN2", "0808", f"flank: [{flanker}]")],
            republicans=["{units: [IN1, IN2], stance: cautious}"],
        )
        assert needs(game, MON) == {1, 2}
        seen.append(game.view(REP).encounters[0].battle)
    assert seen[0] == seen[1]
