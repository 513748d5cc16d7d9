"""The sheets that a new player copies from the manual are legal in the Tux War as it is shipped."""

import re

import pytest

from tests.support.playing import ROOT
from tuxwar_pbem import Game


@pytest.fixture(scope="module")
def turn_two():
    return Game.new("tux-war", seed="trial").step({}).step({})


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def refusals(game, orders):
    assert orders
    return [line.message for line in game.check("monarchists", orders) if not line.accepted]


def test_the_first_page_s_orders_make_one_sheet(turn_two):
    assert refusals(turn_two, re.findall(r"```text\n(.*?)```", page("first-turn.md"), re.DOTALL)[0].splitlines()) == []


def test_each_of_the_monarchists_sentences_is_legal(turn_two):
    sentences = re.findall(r"^  - (?!deploy)(\w[^:\n]*)$", page("players.md"), re.MULTILINE)
    assert len(sentences) > 5
    assert [message for sentence in sentences for message in refusals(turn_two, [sentence])] == []


def test_a_block_that_has_run_out_is_refused_with_the_one_that_is_left(turn_two):
    (message,) = refusals(turn_two, [{"build": "IN", "at": "Bransk"}])
    assert message.endswith("You may build SU instead.")
