"""Battles and air strikes, with scripted dice. Any die that a test does not give is a miss."""

import pytest

from tests.support.playing import MON, REP, Table, ground
from tuxwar_pbem.truth.events import Strike

OURS, THEIRS = f"{MON} v {REP}/fire", f"{REP} v {MON}/fire"


@pytest.fixture
def table(tmp_path):
    return lambda mon, rep, **keys: Table(ground(tmp_path, {MON: mon, REP: rep}, **keys))


def attack(units="0708", to="0808", more=""):
    return [f"{{units: {units}, move: {to}, stance: aggressive, {more}}}"]


def hold(stance, more="", units="IN1"):
    return [f"{{units: {units}, stance: {stance}, {more}}}"]


def shots(battle, number):
    return [(volley.side, volley.id) for volley in battle.volleys if volley.round == number]


def test_types_fire_in_order_and_the_defender_first_within_each(table):
    t = table({"0708": ["IN-1", "EAR-1", "AY-1"]}, {"0808": ["IN-1", "AR-1"]})
    t.play(monarchists=attack(), republicans=hold("cautious", units="0808"))
    assert shots(t.battle, 1) == [(MON, "AY1"), (REP, "AR1"), (MON, "EAR1"), (REP, "IN1"), (MON, "IN1")]
    assert t.battle.rounds == 3
    assert t.at(MON, "IN1") == ("0708", 1)


def test_a_hit_lands_at_once_on_the_strongest_and_ties_go_to_the_last_to_fire(table):
    t = table({"0708": ["AY-4"]}, {"0808": ["AR-3", "IN-3", "SU-4"]})
    t.play({OURS: [2, 3, 6, 6]}, monarchists=attack(), republicans=hold("cautious", units="0808"))
    assert (t.at(REP, "IN1"), t.at(REP, "AR1"), t.at(REP, "SU1")) == (("0808", 2), ("0808", 3), ("0808", 4))
    assert [len(v.dice) for v in t.battle.volleys if (v.round, v.id) == (1, "IN1")] == [2]


def test_half_losses_break_a_force_at_the_end_of_the_round(table):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    t.play({OURS: [1, 2]}, monarchists=attack(), republicans=hold("cautious", "fall_back: 0908"))
    assert (t.battle.rounds, t.battle.held, t.at(REP, "IN1")) == (1, MON, ("0908", 2))
    assert (REP, "IN1") in shots(t.battle, 1)


def test_break_off_can_be_set_lower(table):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    t.play({THEIRS: [1]}, monarchists=attack(more="break_off: 25%"), republicans=hold("cautious"))
    assert (t.battle.rounds, t.at(MON, "AR1")) == (1, ("0708", 3))


def test_if_both_would_break_the_holder_stays(table):
    t = table({"0708": ["AR-4"]}, {"0808": ["IN-4"]})
    t.play({OURS: [1, 1], THEIRS: [1, 1]}, monarchists=attack(), republicans=hold("cautious"))
    assert (t.at(MON, "AR1"), t.at(REP, "IN1")) == (("0708", 2), ("0808", 2))


def test_a_cornered_force_fights_on(table):
    t = table({"0702": ["AR-4"]}, {"0701": ["IN-4"]})
    t.play({OURS: [1, 1]}, monarchists=attack("0702", "0701"), republicans=hold("cautious"))
    assert (t.battle.rounds, t.battle.held) == (3, REP)


def test_a_city_doubles_defence_and_half_a_hit_carries_over(table):
    t = table({"0410": ["AR-1"]}, {"Nysa": ["IN-4"]})
    t.play({OURS: [1, 1, 1]}, monarchists=attack("0410", "Nysa"), republicans=hold("cautious"))
    assert [len(v.steps) for v in t.battle.volleys if v.side == MON] == [0, 1, 0]


def test_a_defensive_force_ambushes_and_is_dug_in_for_one_round(table):
    t = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    t.play({THEIRS: [1], OURS: [1, 6, 6, 1]}, monarchists=attack())
    assert shots(t.battle, 0) == [(REP, "IN1")]
    assert [(v.double_defence, len(v.dice), len(v.steps)) for v in t.battle.volleys if v.side == MON][:2] == [
        (True, 3, 0),
        (False, 3, 1),
    ]


@pytest.mark.parametrize(("attacker", "order"), [("AR-4", ""), ("IN-4", "ambush: no")])
def test_no_ambush_when_out_scouted_or_declined(table, attacker, order):
    t = table({"0708": [attacker]}, {"0808": ["IN-4"]})
    t.play(monarchists=attack(), republicans=hold("defensive", order))
    assert shots(t.battle, 0) == []


def test_a_flank_march_arrives_on_its_roll_and_hits_better(table):
    t = table({"0708": ["IN-4", "AR-4"]}, {"0808": ["IN-4"]})
    t.play({"flank": [2, 3]}, monarchists=attack(more="flank: [AR1]"), republicans=hold("cautious"))
    assert [(v.round, v.needs) for v in t.battle.volleys if v.id == "AR1"] == [(3, 3)]


def test_a_flank_march_of_over_half_does_not_happen(table):
    t = table({"0708": ["IN-3", "AR-4"]}, {"0808": ["IN-4"]})
    t.play(monarchists=attack(more="flank: [AR1]"), republicans=hold("cautious"))
    assert next((v.round, v.needs) for v in t.battle.volleys if v.id == "AR1") == (1, 2)


def test_flankers_withdraw_unseen_with_a_beaten_side(table):
    t = table({"0708": ["IN-1", "AR-1"]}, {"0808": ["IN-4"]})
    t.play({THEIRS: [1]}, monarchists=attack(more="flank: [AR1]"), republicans=hold("cautious"))
    assert (t.at(MON, "IN1"), t.at(MON, "AR1")) == (None, ("0708", 1))
    seen = t.view(REP).encounters[0].battle
    assert [(f.id, f.type) for f in seen.fighters if f.side == MON] == [("", "IN")]


def test_a_column_does_not_fire_in_the_first_round_and_has_no_cover(table):
    t = table({"0410": ["IN-4"]}, {"Nysa": ["IN-4"]})
    t.play({OURS: [1]}, monarchists=attack("0410", "Nysa"), republicans=hold("peacetime"))
    assert (shots(t.battle, 1), shots(t.battle, 2)[0], t.at(REP, "IN1")[1]) == ([(MON, "IN1")], (REP, "IN1"), 3)


@pytest.mark.parametrize(
    ("time", "rounds", "flown"), [("day", 3, [1, 2, 3]), ("dawn", 4, [2, 3, 4]), ("dusk", 2, [1, 2]), ("night", 2, [])]
)
def test_the_time_of_day(table, time, rounds, flown):
    t = table({"0708": ["IN-4"], "Bransk": ["IN-1", "MB-2"]}, {"0808": ["IN-4"]})
    t.play(monarchists=[*attack(more=f"time: {time}"), "{units: MB1, support: 0808}"], republicans=hold("cautious"))
    assert (t.battle.rounds, [v.round for v in t.battle.volleys if v.id == "MB1"]) == (rounds, flown)


def test_two_aggressive_forces_dice_for_the_attack_and_the_winner_fires_first(table):
    t = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    t.play(
        {f"{MON} v {REP}/attack": [3, 1], f"{REP} v {MON}/attack": [3, 2]},
        monarchists=attack(),
        republicans=hold("aggressive"),
    )
    assert (t.battle.attacker, shots(t.battle, 1)[0][0], t.battle.held) == (REP, REP, REP)


def test_idle_fighters_intercept_and_each_unit_aims_at_what_it_hits_best(table):
    t = table({"0908": ["IN-4"], "Crossways": ["MB-2"]}, {"1008": ["IN-4"], "Dalborg": ["FA-2"]})
    t.play(
        {THEIRS: [2]},
        monarchists=[*attack("0908", "1008"), "{units: MB1, support: 1008}"],
        republicans=hold("cautious"),
    )
    assert {v.id: v.target for v in t.battle.volleys if v.side == REP} == {"FA1": "air", "IN1": "ground"}
    assert t.at(MON, "MB1") == ("0608", 1)


def test_only_the_strongest_within_the_stacking_limit_fight(table):
    t = table(
        {"0708": ["IN-4"], "Crossways": ["MB-2", "MB-1"], "Bransk": ["IN-1"], "Nysa": ["DB-3"]}, {"0808": ["IN-4"]}
    )
    t.play(monarchists=[*attack(), "{units: [MB1, MB2], support: 0808}", "{units: DB1, support: 0808}"])
    assert {v.id for v in t.battle.volleys if v.side == MON} == {"IN1", "MB1", "DB1"}


def test_ships_next_door_support_a_landing(table):
    t = table({"Bransk": ["IN-1", "MA-2"], "0205": ["BB-2"]}, {"Tuxpan": ["IN-2"]})
    orders = [*attack("MA1", "Tuxpan", "by: sea"), "{units: BB1, move: 0203, support: Tuxpan}"]
    t.play({OURS: [2, 2]}, monarchists=orders)
    assert (t.battle.held, t.state.world.owners["0303"], t.at(MON, "BB1")) == (MON, MON, ("0203", 2))


def test_mountain_troops_hit_better_in_mountains(table):
    t = table({"1107": ["IN-4"]}, {"1106": ["MT-2"]})
    t.play(monarchists=attack("1107", "1106"))
    assert {v.needs for v in t.battle.volleys if v.side == REP} == {2}


def test_an_air_strike_is_one_round_and_teaches_little(table):
    t = table({"Crossways": ["DB-2"]}, {"0808": ["IN-4", "SU-1"]})
    t.play({OURS: [2], THEIRS: [1]}, monarchists=["{units: DB1, support: 0808}"])
    (strike,) = [event for event in t.events if isinstance(event, Strike)]
    assert (len(strike.volleys), t.at(REP, "IN1"), t.at(MON, "DB1")) == (2, ("0808", 3), ("0608", 1))
    assert [(s.hex, s.level, s.cv) for s in t.view(MON).sightings] == [("0808", "limited", (5, 8))]


@pytest.mark.parametrize(("die", "cv"), [(4, 4), (5, 3)])
def test_scouts_harry_a_slower_retreat_on_a_five(table, die, cv):
    t = table({"0708": ["MK-2"]}, {"0808": ["IN-4"]})
    t.play(
        {"attrition": [die]},
        monarchists=["{units: MK1, move: 0808, stance: scouting}"],
        republicans=hold("retreat", "fall_back: 0908"),
    )
    assert t.at(REP, "IN1") == ("0908", cv)


@pytest.mark.parametrize("first", [MON, REP])
def test_the_opening_battle_holds_a_march_which_then_breaks_off(table, first):
    t = table({"San Carlos": ["IN-4"]}, {"San Carlos": ["IN-4"]}, start_turn=1)
    t.play(first=first, republicans=["{units: IN1, move: Tuxpan}"])
    assert (t.battle.attacker, t.battle.rounds, t.battle.held) == (first, 1, MON)


def test_the_side_with_the_initiative_enters_when_two_would_swap(table):
    t = table({"0708": ["IN-4"]}, {"0808": ["IN-4"]})
    t.play(first=REP, monarchists=["{units: IN1, move: 0808}"], republicans=["{units: IN1, move: 0708}"])
    assert [(each.hex, each.holder) for each in t.encounters] == [("0708", MON)]


def test_a_battle_prevents_a_demolition(table):
    t = table({"0808": ["IN-1"]}, {"0908": ["IN-4"]})
    t.play(monarchists=attack("0808", "0908"), republicans=["{units: IN1, demolish: 0908}"])
    assert (t.battle.held, t.state.world.destroyed) == (REP, ())


def test_tied_initiative_is_rolled_again(table):
    t = table({}, {})
    t.play({f"initiative/{MON}": [3, 4, 1, 1], f"initiative/{REP}": [6, 1, 1, 2]})
    assert next(e.order for e in t.events if type(e).__name__ == "Initiative") == (REP, MON)


def test_supporting_ships_do_not_hold_a_hex_whose_ships_are_sunk(table):
    t = table({"0106": ["DD-1"], "0105": ["CA-1", "BB-1"]}, {"0107": ["DD-6"]})
    t.play({THEIRS: [1]}, monarchists=["{units: [CA1, BB1], support: 0106}"], republicans=attack("DD1", "0106"))
    assert (t.battle.rounds, t.battle.held, t.at(REP, "DD1")) == (1, REP, ("0106", 6))
