"""The lead tells of a foothold in an enemy city and of how blocks were lost, and a battle of why a side stayed."""

from msgspec.structs import replace

from tests.reports.test_reasons import told
from tests.support.playing import MON, REP, Table, ground
from tests.turn.test_battles import OURS, THEIRS, attack, hold
from tuxwar_pbem.game.news import Cause, Lost
from tuxwar_pbem.reports.report import report_of


def test_troops_that_got_into_an_enemy_city_lead_on_that_turn(tmp_path):
    table = Table(ground(tmp_path, {MON: {"0811": ["MK-4"]}, REP: {"Turek": ["IN-4"]}}, extends="tux-war"))
    table.play(monarchists=["MK1 to Turek, scouting"])
    assert "MK1 got into Turek (0812), but the Republicans still own it." in report_of(table.view(MON)).lead
    table.play()
    assert "got into" not in " ".join(report_of(table.view(MON)).lead)


def test_losses_outside_a_battle_have_their_cause(tmp_path):
    table = Table(ground(tmp_path, {}))
    table.play()
    losses = [("IN3", 1, 0, Cause.SUPPLY), ("AR1", 1, 0, Cause.BATTLE), ("IN5", 1, 0, Cause.SUPPLY)]
    losses += [("IN6", 3, 2, Cause.SUPPLY), ("MK1", 4, 3, Cause.BATTLE), ("MK1", 3, 2, Cause.SUPPLY)]
    view = table.view(MON)
    events = tuple(Lost(MON, unit, "0808", *rest) for unit, *rest in losses)
    assert report_of(replace(view, events=events)).lead == [
        "You lost IN3 and IN5 for want of supply.",
        "You lost AR1.",
        "Weakened for want of supply: IN6 (CV 3 to 2).",
        "Weakened: MK1 (CV 4 to 2).",
    ]


def test_a_holder_is_told_why_it_was_one_and_that_only_troops_count(tmp_path):
    table = Table(ground(tmp_path, {MON: {"0708": ["AR-4"]}, REP: {"0808": ["IN-4", "SU-4"]}}, edition=2))
    table.play({OURS: [1, 1], THEIRS: [1, 1]}, monarchists=attack(), republicans=hold("cautious"))
    (words,) = told(table, REP)
    assert "the holder stays. You were the holder, having been there first." in words
    assert "having lost 2 of 4 CV of troops (50%)" in words
