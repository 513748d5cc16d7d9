"""Bridges are named by their river and road."""

import pytest

from tests.support.place_maps import link, write_map
from tests.support.playing import Table
from tuxwar_pbem.game.news import Marked
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.ground.gazetteer import bridges_down
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.receipt import receipt_of

BOTH = "he bridges over the Sambre on the roads from A to B and C"


@pytest.fixture
def game(tmp_path):
    links = [link("B", "A", "C", river="Sambre"), link("A", "D", "B")]
    return Table(write_map(tmp_path, links, {"A": ["IN-4"]}))


def said(game, **order):
    return receipt_of(game.check("north", [{"units": ["IN1"], **order}])).orders[0].message


def test_a_demolition_names_all_that_it_cuts(game):
    assert BOTH in said(game, demolish="A")
    assert tell(Voice(game.rules), Marked("A", destroyed=True)) == f"T{BOTH} were destroyed."


def test_a_receipt_says_what_a_fallen_bridge_does(game):
    assert "bridge" not in said(game, move="C")
    game.play(first="north", north=[{"units": ["IN1"], "demolish": "A"}])
    assert "between A and C is down, so crossing there ends" in said(game, move="C")
    assert "between A and B is down, so the route goes round" in said(game, move="B", by="road")
    assert "bridge" not in said(game, move="D")


def test_a_river_named_for_a_place_is_answered_with_its_bridges(game):
    assert "It is bridged between A and B; between A and C." in said(game, demolish="the sambre")


def test_a_marker_at_either_end_brings_a_bridge_down(game):
    down = bridges_down(game.rules.map, [("A", "B"), ("A", "C"), ("D", "B")], frozenset("B"))
    assert down == ["The bridge over the Sambre between A and B is down"]
