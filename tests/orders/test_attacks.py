"""A receipt says how an attack will really go in, and what closes a road or a canal."""

import pytest

from tests.support.playing import MON, REP, Table, ground
from tuxwar_pbem.reports.receipt import receipt_of

OURS = {"0408": ["IN-4"], "0708": ["AR-4"], "Crossways": ["DB-3"], "0910": ["MK-4"], "0502": ["DD-2"]}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    deploy = {MON: OURS, REP: {"0808": ["IN-4"], "0910": ["IN-4"]}}
    table = Table(ground(tmp_path_factory.mktemp("ground"), deploy, destroyed=["0908", "0701"]))
    table.play()
    return table


def said(table, *orders):
    lines = receipt_of(table.check(MON, orders)).orders
    return " ".join(words for line in lines for words in (line.message, *line.warnings))


@pytest.mark.parametrize("orders", [["attack 0808 with IN1 and DB1"], ["IN1 to 0808, aggressive", "DB1 supports 0808"]])
def test_aircraft_ahead_of_their_troops_draw_a_warning(table, orders):
    assert "IN1 will not reach 0808 until turn 4, so DB1 will strike it alone this turn." in said(table, *orders)


def test_troops_due_on_different_turns_draw_a_warning(table):
    words = said(table, "attack 0808 with AR1, IN1 and DB1")
    assert "goes in piecemeal: AR1 on turn 3; IN1 on turn 4." in words and "alone" not in words


def test_an_attack_that_goes_in_together_draws_none(table):
    words = said(table, "attack 0808 with AR1 and DB1", "IN1 to 0808")
    assert "piecemeal" not in words and "alone" not in words


@pytest.mark.parametrize("order", ["attack 0910 with MK1", "hold MK1, aggressive"])
def test_a_force_that_shares_its_place_with_the_enemy_is_told_that_it_attacks(table, order):
    words = said(table, order)
    assert "MK1: stay at 0910, and attack the enemy there" in words and "hold" not in words


def test_a_force_with_nobody_to_attack_where_it_stands_holds(table):
    assert "there already, so it holds" in said(table, "attack 0708 with AR1")


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("AR1 to 1108 by road", "on the shortest, the bridge at 0908 is down."),
        ("AR1 to 0403 by road", "No road runs from 0708 to 0403."),
        ("DD1 to 0902", "is by a canal, and it is destroyed at 0701."),
    ],
)
def test_a_refusal_names_what_closes_the_way(table, order, why):
    assert why in said(table, order)


def test_a_refusal_names_the_city_that_closes_a_road(tmp_path):
    table = Table(ground(tmp_path, {MON: {"0309": ["AR-4"]}, REP: {"Luborz": ["IN-4"]}}))
    assert "Luborz (0310) belongs to another side." in said(table, "AR1 to 0410 by road")
