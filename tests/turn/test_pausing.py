"""The engine pauses on a question, and takes any number of sides."""

from itertools import permutations

import pytest

from tests.support.playing import MON, REP, Table, ground
from tuxwar_pbem.game.questions import Choices, TurnSettings
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.sequence import Paused

ASK = TurnSettings(choices=Choices.ASK)
SIDES = (MON, REP, "greens")


def three_sided(folder, deploy, order=SIDES, **keys):
    sides = {side: {"name": side.title(), "mix": {"IN": 6, "AR": 2}} for side in order}
    return Table(ground(folder, deploy, garrisons=False, sides=sides, victory={}, default_owner="", **keys))


def test_a_turn_pauses_on_a_choice_and_goes_on_with_the_answer(tmp_path):
    table = Table(ground(tmp_path, {MON: {"0708": ["IN-4"]}, REP: {"0808": ["IN-4"]}}))
    orders = {MON: ["{units: IN1, move: 0808}"]}
    paused = table.play(options=ASK, **orders)
    assert isinstance(paused, Paused)
    (question,) = paused.questions
    assert (question.side, question.hex, question.options) == (MON, "0808", ("fight", "decline"))
    assert (question.enemy.level, question.enemy.cv, question.standing) == ("estimate", (3, 4), "decline")
    table.play(options=ASK, answers={question.key: "fight"}, **orders)
    assert table.battle.attacker == MON


@pytest.mark.parametrize("order", list(permutations(SIDES)))
def test_three_sides_meet_in_order_of_arrival_whatever_their_order_in_the_scenario(tmp_path, order):
    table = three_sided(
        tmp_path, {MON: {"0608": ["IN-4"]}, REP: {"0808": ["IN-2"]}, "greens": {"0908": ["AR-4"]}}, order
    )
    table.play(
        {f"greens v {REP}/fire": [1, 1, 1, 1]},
        monarchists=["{units: IN1, move: 0808, give_battle: no}"],
        greens=["{units: AR1, move: 0808, stance: aggressive}"],
    )
    assert [(sorted(each.intel), each.results) for each in table.encounters] == [
        (["greens", REP], (4,)),
        (["greens", MON], (2,)),
    ]
    assert table.at(REP, "IN1") is None
    assert table.encounters[1].battle.held == "greens"


def test_three_that_arrive_together_without_a_battle_all_go_back(tmp_path):
    starts = dict(zip(SIDES, ("0708", "0908", "0807"), strict=True))
    table = three_sided(tmp_path, {side: {place: ["IN-4"]} for side, place in starts.items()})
    table.play(**{side: ["{units: IN1, move: 0808}"] for side in SIDES})
    assert len(table.encounters) == 3
    assert {side: table.at(side, "IN1")[0] for side in SIDES} == starts


def test_a_die_depends_on_the_seed_and_its_label_alone():
    labels = [f"turn 1/test/{n}" for n in range(60)]
    rolls = [SeededDice("one").roll(label) for label in labels]
    dice = SeededDice("one")
    assert [dice.roll(label) for label in reversed(labels)] == rolls[::-1]
    assert [SeededDice("two").roll(label) for label in labels] != rolls
    assert set(rolls) == {1, 2, 3, 4, 5, 6}
