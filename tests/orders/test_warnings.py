"""A legal order that the View shows will not work draws a warning, and a sound one draws none."""

import pytest

from tests.support.playing import MON, REP, Table, ground
from tuxwar_pbem.orders.blunders import blunders

OURS = {
    "Bransk": ["IN-4", "DB-3", "MB-2"],
    "Nysa": ["IN-1", "FA-2", "FA-1"],
    "0508": ["AR-4", "MK-2"],
    "0509": ["AR-1"],
    "0607": ["SU-2"],
    "Tuxpan": ["MA-2", "IN-1"],
    "0205": ["DD-2", "CA-2"],
}
THEIRS = {"Crossways": ["IN-2"], "0204": ["DD-1"]}
ATTACK = "units: 0508, move: 0608, stance: aggressive"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    table = Table(ground(tmp_path_factory.mktemp("ground"), {MON: OURS, REP: THEIRS}))
    table.play()  # A quiet turn, at the end of which each side sees its neighbours.
    return table


def warnings(table, orders):
    checked = table.check(MON, [f"{{{order}}}" for order in orders.split(" | ")])
    assert not checked.refused, [str(verdict.refusal) for verdict in checked.verdicts]
    return [warning for warning in blunders(checked)[0][-1] if "out of supply" not in warning]


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        (f"{ATTACK}, time: night, flank march: MK1", "no flank march at night, so `flank march` will do nothing"),
        (f"{ATTACK}, time: night | units: DB1, support: 0608", "at night, when no aircraft fly"),
        ("units: [DB1, MB1], support: 0608 | units: [FA1, FA2], support: 0608", "FA2 would be left out"),
        ("units: 0508, move: 0708", "in sight at Crossways (0608). If it has troops and stays, AR1 and MK1 will be st"),
        ("units: AR1, move: 0608, by: road", "will meet it in column"),
        ("units: SU1, move: 0608", "SU1 will be captured"),
        ("units: FA1, move: 0608", "FA1 cannot stay there"),
        ("units: DD1, move: [0204, 0203]", "DD1 will be stopped there"),
        ("units: MA1, move: [0204, 0304], by: sea", "MA1 will be turned back"),
        ("units: MA1, move: 0305 | units: DD1, support: 0305", "DD1 cannot hit ground units"),
        ("units: CA1, support: 0305", "you will have no troops in 0305"),
        ("units: CA1, support: 0205", "`support` adds nothing"),
        ("units: FA1, support: 0209", "FA1 cannot hit ships"),
        ("units: DB1, support: 0608, time: dawn", "Aircraft in flight make no choices, so `time`"),
        (f"{ATTACK}, give_battle: weaker", "is never asked whether to give battle"),
        (f"{ATTACK}, on_contact: {{stronger: retreat}}", "is never offered a change of stance"),
        ("units: 0508, move: 0608, ambush: yes", "is never allowed an ambush"),
        ("units: 0508, flank: MK1", "holds in Defensive stance is never allowed a flank march"),
        ("units: 0508, time: dusk", "never picks the time"),
        ("units: MA1, fall_back: 0203", "can withdraw only to a hex on land"),
        (f"{ATTACK} | units: AR2, move: 0608, stance: aggressive, time: dawn", "goes by the choices of AR1"),
    ],
)
def test_what_will_not_work_draws_one_warning(table, orders, told):
    (warning,) = warnings(table, orders)
    assert told in warning


@pytest.mark.parametrize(
    "orders",
    [
        f"{ATTACK}, time: dawn, flank: MK1, give_battle: yes, break_off: 25%",
        f"{ATTACK}, time: night",
        f"{ATTACK}, time: dawn | units: [DB1, MB1], support: 0608",
        f"{ATTACK}, time: dawn | units: AR2, move: 0608, stance: aggressive, time: dawn",
        f"{ATTACK} | units: SU1, move: 0608",
        "units: 0508, time: night | units: DB1, support: 0508",
        "units: 0508, move: 0608, on_contact: {stronger: retreat}, give_battle: [weaker, even], flank: MK1",
        "units: 0508, ambush: yes, fall_back: 0408",
        "units: 0508, move: [0507, 0606]",
        "units: DD1, move: 0204",
        "units: DD1, move: 0204 | units: MA1, move: [0204, 0304], by: sea",
        "units: MA1, move: 0305 | units: CA1, support: 0305",
        "units: DB1, support: 0209 | units: FA1, support: 0209",
    ],
)
def test_a_sound_order_draws_none(table, orders):
    assert warnings(table, orders) == []


def test_the_aircraft_said_to_be_left_out_are_those_left_out(tmp_path):
    table = Table(ground(tmp_path, {MON: OURS, REP: THEIRS}))
    orders = [f"{{{ATTACK}}}", "{units: [DB1, MB1], support: 0608}", "{units: [FA1, FA2], support: 0608}"]
    said = " ".join(warning for each in blunders(table.check(MON, orders))[0] for warning in each)
    table.play(**{MON: orders})
    fought = {fighter.id for fighter in table.battle.fighters if fighter.side == MON}
    assert {unit for unit in ("DB1", "MB1", "FA1", "FA2") if unit in said} == {"DB1", "MB1", "FA1", "FA2"} - fought
