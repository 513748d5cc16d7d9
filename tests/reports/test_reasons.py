"""A report gives the one true reason for what happened, and pairs each event with its own order and meeting."""

import msgspec
import pytest

from tests.support.playing import FIRST_BRONZE, MON, REP, CliGame, Table, ground, tuxwar
from tests.turn.test_battles import OURS, THEIRS, attack, hold
from tests.turn.test_pausing import three_sided
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.formats import as_stored
from tuxwar_pbem.game.questions import Battles, Result, TurnSettings
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.logs.story import stories_of
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.encounters import stories
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.reports.report import report_of

TABLETOP = TurnSettings(Battles.TABLETOP)
KEY = f"0808/{MON}/{REP}/battle"


@pytest.fixture
def table(tmp_path):
    return lambda mon, rep, **keys: Table(ground(tmp_path, {MON: mon, REP: rep}, **keys))


def outcomes(t, orders, dice=None, version=2, **others):
    """Play the Monarchists' orders, and return what the report says of each."""
    post = Post(rulings=rulings_of(t.check(MON, orders)))
    t.play(dice, monarchists=orders, **others)
    report = report_of(view_of(t.rules, t.state, as_stored(t.events, version), MON, post))
    return [" ".join(order.outcome) for order in report.orders]


def words(story):
    return " ".join([story.headline, *story.paragraphs, *(story.battle.paragraphs if story.battle else ())])


def told(t, side, version=2):
    return [words(story) for story in stories(view_of(t.rules, t.state, as_stored(t.events, version), side))]


def test_each_line_that_supports_one_hex_has_its_own_outcome(table):
    t = table({"0708": ["IN-4"], "Crossways": ["MB-2", "MB-1"], "Nysa": ["DB-3"]}, {"0808": ["IN-4"]})
    orders = [f"{{units: {unit}, support: 0808}}" for unit in ("MB1", "MB2", "DB1")]
    assert outcomes(t, [*orders, *attack()])[:3] == [
        "MB1 joined the fight at 0808.",
        "MB2 took no part in the fight at 0808: only the strongest within the stacking limit may fight.",
        "DB1 joined the fight at 0808.",
    ]


@pytest.mark.parametrize(
    ("time", "version", "reason"),
    [
        ("dawn", 2, ": it was fought at dawn, and was over before the round in which aircraft join"),
        ("night", 2, ": aircraft do not fly by night"),
        ("dawn", 1, ""),
    ],
)
def test_aircraft_that_miss_a_battle_are_given_the_true_reason_or_none(table, time, version, reason):
    t = table({"0708": ["IN-4"], "Crossways": ["MB-2"]}, {"0808": ["IN-1"]})
    orders = ["{units: MB1, support: 0808}", *attack(more=f"time: {time}")]
    said = outcomes(t, orders, {OURS: [1]}, version, republicans=hold("cautious"))
    assert said[0] == f"MB1 took no part in the fight at 0808{reason}."
    assert "support" not in told(t, MON, version)[0]


@pytest.mark.parametrize(("version", "reason"), [(2, ", having had a battle to fight"), (1, "")])
def test_ships_in_a_battle_of_their_own_are_not_said_to_have_joined_another(table, version, reason):
    t = table({"0304": ["IN-4"], "0203": ["BB-2"]}, {"Tuxpan": ["IN-2"], "0202": ["DD-2"]})
    orders = ["{units: BB1, support: Tuxpan}", *attack("0304", "Tuxpan")]
    said = outcomes(t, orders, None, version, republicans=attack("DD1", "0203"))
    assert said[0] == f"BB1 took no part in the fight at Tuxpan (0303){reason}."


def test_ships_do_not_join_an_air_strike(table):
    t = table({"0203": ["BB-2"], "Bransk": ["IN-1", "MB-2"]}, {"Tuxpan": ["IN-2"]})
    said = outcomes(t, ["{units: BB1, support: Tuxpan}", "{units: MB1, support: Tuxpan}"])
    assert said[0].endswith("it was an air strike, and ships support only a battle.")


def test_each_unit_that_fails_to_demolish_has_its_own_reason(table):
    t = table({"0908": ["IN-4", "SU-1"]}, {"0808": ["IN-1"]})
    assert outcomes(t, ["{units: 0908, demolish: 0908}"], republicans=attack("0808", "0908")) == [
        "IN1 did not demolish the works at 0908, having had a battle to fight. "
        "SU1 did not demolish the works at 0908: only troops can."
    ]


def test_a_break_off_gives_the_losses_and_only_a_side_s_own_limit(table):
    t = table({"0708": ["AR-3"]}, {"0808": ["IN-4"]})
    t.play({THEIRS: [1]}, monarchists=attack(more="break_off: 25%"), republicans=hold("cautious"))
    assert (
        "You broke off after round 1, having lost 1 of 3 CV (33%), which passed your limit of 25%." in told(t, MON)[0]
    )
    assert "broke off after round 1, having lost 1 of the 3 CV that you saw." in told(t, REP)[0]
    assert b"25" not in msgspec.json.encode(t.view(REP).encounters)
    assert "the Monarchists' limit of 25%" in words(stories_of(t.rules, t.events)[0])
    assert "having lost 1 of 3 CV (33%). The" in told(t, MON, 1)[0]


def test_a_side_that_passes_its_limit_and_stays_is_told_why(table):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    t.play({OURS: [1, 1], THEIRS: [1, 1]}, monarchists=attack(), republicans=hold("cautious"))
    assert "reached your limit of 50%; but when both sides would, the holder stays." in told(t, REP)[0]
    assert "both sides would" not in told(t, MON)[0]
    t = table({"0702": ["AR-4"]}, {"0701": ["IN-4"]})
    t.play({OURS: [1, 1]}, monarchists=attack("0702", "0701"), republicans=hold("cautious"))
    assert "your limit of 50%, but had nowhere to go." in told(t, REP)[0]


def test_breaking_off_the_opening_battle_is_not_put_down_to_losses(table):
    t = table({"San Carlos": ["IN-4"]}, {"San Carlos": ["IN-4"]}, start_turn=1)
    t.play(republicans=hold("retreat"))
    assert "You broke off after round 1, being in Retreat" in told(t, REP)[0]
    assert "Retreat" not in told(t, MON)[0]


@pytest.mark.parametrize(
    ("order", "reason"), [("", "having been out-scouted by the Monarchists"), ("ambush: no", "having orders of")]
)
def test_the_one_reason_for_no_ambush(table, order, reason):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    t.play(monarchists=attack(), republicans=hold("defensive", order))
    assert f"You laid no ambush, {reason}" in told(t, REP)[0]
    assert "no ambush" not in told(t, MON)[0]


@pytest.mark.parametrize(("more", "reason"), [("", "over 50% of the troops' CV"), (", time: night", "none by night")])
def test_the_one_reason_for_no_flank_march(table, more, reason):
    t = table({"0708": ["IN-3", "AR-4"]}, {"0808": ["IN-4"]})
    t.play(monarchists=attack(more=f"flank: [AR1]{more}"), republicans=hold("cautious"))
    assert reason in told(t, MON)[0] and "no flank march" not in told(t, REP)[0]


def on_the_table(table, held, theirs=3, stance="defensive"):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    result = Result({MON: {"AR1": 3}, REP: {"IN1": theirs}}, held)
    t.play(answers={KEY: result}, options=TABLETOP, monarchists=attack(), republicans=hold(stance))
    return t


def test_a_table_that_nobody_held_is_a_draw(table):
    t = on_the_table(table, None)
    (ours,), (theirs,) = told(t, MON), told(t, REP)
    assert ours.startswith("You drew") and theirs.startswith("You drew")
    assert "was a draw, so you drew off, not having held the hex first." in ours
    assert "held the ground" not in ours + theirs
    assert told(t, MON, 1)[0].startswith("You fought a battle")
    assert told(on_the_table(table, None, theirs=0), MON)[0].startswith("You won")


def test_a_tabletop_battle_is_told_only_as_the_table_decided_it(table):
    (text,) = told(on_the_table(table, MON, stance="peacetime"), REP)
    assert text.startswith("You lost") and "the Monarchists held the ground" in text and "round" not in text.split()
    assert "could not fire" not in text


def test_a_cornered_side_that_loses_on_the_table_has_lost(table):
    t = table({"0702": ["AR-4"]}, {"0701": ["IN-4"]})
    answers = {KEY.replace("0808", "0701"): Result({MON: {"AR1": 4}, REP: {"IN1": 1}}, MON)}
    t.play(answers=answers, options=TABLETOP, monarchists=attack("0702", "0701"))
    assert told(t, REP)[0].startswith("You lost") and "your force had nowhere to withdraw to" in told(t, REP)[0]


@pytest.mark.parametrize(("order", "end"), [("", "."), ("ambush: no", ", but your orders are to lay none.")])
def test_the_briefing_of_a_defender_who_may_ambush(table, order, end):
    t = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    (battle,) = t.play(options=TABLETOP, monarchists=attack(), republicans=hold("defensive", order)).questions
    attacker, defender = (dict(brief_of(t.rules, briefing).terms) for briefing in battle.briefings)
    assert (attacker["Ambush"], defender["Ambush"]) == ("The Republicans may ambush.", f"You may ambush{end}")
    assert defender["Cover"].startswith("You are dug in") and "Scouting" not in defender


def test_the_briefing_of_an_out_scouted_defender(table):
    t = table({"0410": ["AR-4"]}, {"Nysa": ["IN-4", "SU-2"]})
    holding = hold("defensive", "break_off: 30%, fall_back: 0610", "Nysa")
    (battle,) = t.play(options=TABLETOP, monarchists=attack("0410", "Nysa"), republicans=holding).questions
    attacker, defender = (brief_of(t.rules, briefing) for briefing in battle.briefings)
    terms = dict(defender.terms)
    assert terms["Scouting"] == "The Monarchists out-scouted you."
    assert terms["Ambush"] == "Neither side may ambush: you lost the right by being out-scouted."
    assert terms["Cover"].startswith("You have the cover of the city") and terms["Baggage"].startswith("SU1 (supply")
    assert terms["Breaking off"] == "Your orders are to break off at 30% losses; your orders name 0610 to fall back to."
    assert "You out-scouted the Republicans" in str(attacker)
    assert not any(secret in str(attacker) for secret in ("SU1", "30%", "0610"))
    old = dict(brief_of(t.rules, as_stored(battle.briefings[1], 1)).terms)
    assert old["Ambush"] == "You may ambush, unless out-scouted." and not old.keys() & {"Cover", "Baggage"}


@pytest.mark.parametrize("version", [1, 2])
def test_a_march_that_a_retreat_stops_says_why_and_what_the_other_did(table, version):
    t = table({"0708": ["IN-4"]}, {"0908": ["IN-2"]})
    t.play(monarchists=attack(to="0908"), republicans=["{units: IN1, move: 0808, stance: retreat}"])
    (text,) = told(t, MON, version)
    assert "IN1 stopped here, short of 0908: meeting another force ends a move" in text
    assert "The route carries on next turn. The other force gave way" in text and "Retreat" not in text


@pytest.mark.parametrize("version", [1, 2])
def test_each_meeting_in_a_hex_has_its_own_aftermath_and_headline(tmp_path, version):
    t = three_sided(tmp_path, {MON: {"0808": ["IN-4"]}, REP: {"0708": ["IN-2"]}, "greens": {"0908": ["AR-4"]}})
    t.play(
        {f"greens v {MON}/fire": [1, 1, 1, 6] * 2},
        monarchists=hold("cautious", "give_battle: no"),
        republicans=["{units: IN1, move: 0808, stance: peacetime}"],
        greens=["{units: AR1, move: [0807, 0808], stance: aggressive}"],
    )
    first, second = told(t, MON, version)
    assert first.startswith("Your force met the Republicans at 0808, without a battle, and stayed.")
    assert "withdrew" not in first
    assert second.startswith("You lost a battle at 0808 against the Greens.") and "withdrew from the battle" in second


def test_a_turn_in_which_aircraft_are_driven_out_is_not_quiet(table):
    t = table({"Crossways": ["MB-2"]}, {"0708": ["IN-4"]})
    t.play(republicans=["{units: IN1, move: Crossways}"])
    assert report_of(t.view(MON)).headlines[0].startswith("MB1 could not stay")


def test_the_gazette_is_in_the_umpire_s_log(tmp_path):
    game = CliGame(tmp_path / "club", "--scenario", FIRST_BRONZE)
    game.submit("arvans", extra='news: ["Tin is <b>dear</b>."]')
    tuxwar("run", game.folder, "--force")
    assert "From the Arvans:\n  | Tin is <b>dear</b>." in (game.latest / "umpire.txt").read_text()
    truth = (game.latest / "umpire.html").read_text(encoding="utf-8").partition('id="side-')[0]
    assert "Tin is &lt;b&gt;dear&lt;/b&gt;." in truth


def test_a_briefing_says_that_a_bridge_is_down(tmp_path):
    t = Table(ground(tmp_path, {MON: {"0808": ["IN-4"]}, REP: {"0908": ["IN-4"]}}, destroyed=["0908"]))
    (battle,) = t.play(options=TurnSettings(Battles.TABLETOP), **{MON: ["attack 0908 with IN1"]}).questions
    told = [line for line in brief_of(t.rules, battle.briefings[0]).ground if "bridge" in line]
    assert len(told) == 1 and "Rabana" in told[0] and "down" in told[0]
