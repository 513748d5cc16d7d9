"""Special orders and letters to the umpire, as a sheet has them."""

import pytest

from tuxwar_pbem import Game
from tuxwar_pbem.reading.lost_dashes import relisted

GAME = Game.new("tux-war", seed="x").step({})
HEAD = "side: monarchists\nturn: 1\norders:\n"


@pytest.mark.parametrize(
    "order",
    [
        '{special: "Bribe the mayor, quietly"}',
        "{special: Bribe the mayor, quietly}",
        "Special order: Bribe the mayor, quietly",
        "special: >\n      Bribe the mayor,\n      quietly",
        '"special: Bribe the mayor, quietly"',
    ],
)
def test_a_special_order_is_accepted_and_changes_no_plan(order):
    sheet = f"{HEAD}  - {order}\n"
    (line,) = GAME.check("monarchists", sheet)
    assert line.accepted and line.message.endswith("rule on: Bribe the mayor, quietly")
    assert GAME.judge("monarchists", sheet).plan == GAME.judge("monarchists", []).plan


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        ([{"special": ""}], "nothing after it"),
        ([{"special": "Dig", "units": ["IN1"]}], "no key but"),
        ([{"speical": "Dig"}], "Did you mean special?"),
        ([{"special": "x" * 10_001}], "at most 10,000"),
        ([{"special": f"Dig {n}"} for n in range(21)], "at most 20"),
    ],
)
def test_a_faulty_special_order_is_refused_with_its_remedy(orders, told):
    assert told in GAME.check("monarchists", orders)[-1].message


@pytest.mark.parametrize("to", ["umpire", "The Umpire", "[umpire]", "GM", "umpier"])
def test_a_letter_to_the_umpire_reaches_no_side(to):
    sheet = f"{HEAD}press: [{{to: {to}, text: A word}}, {{to: umpire}}, {{to: [umpire, republicans], text: Both}}]\n"
    assert [each.text for each in GAME.judge("monarchists", sheet).sheet.to_umpire] == ["A word", "Both"]
    assert [each.text for each in GAME.step({"monarchists": sheet}).view("republicans").post.press] == ["Both"]


def test_a_typed_special_order_takes_its_wrapped_lines_and_no_other_order():
    typed = f"{HEAD}special: Bribe the mayor of Turek with [all] that we have, and tell him: we\ncome #1\nhold IN1\n"
    sheet = relisted(typed, "mail", lambda words: None if words == "hold IN1" else "No order.")
    special, hold = GAME.judge("monarchists", sheet).verdicts
    assert special.special.endswith("tell him: we come #1") and hold.written.fields == "hold IN1"
