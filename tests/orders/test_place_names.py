"""A place's name is its key, so any legal name must be safe wherever a key goes."""

import re

import pytest

from tests.support.place_maps import MARCHES, link, write_map
from tests.support.playing import CliGame, tuxwar
from tuxwar_pbem import Game

ODD = ["Frasnes, le Petit", "Trinidad and Tobago", "Rhode Island", "a/b", "../x", "CON", "No", "Hold", "IN1", "12 34"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    links = [link("Home", name) for name in (*ODD, "Ash", "Wood", "Ash Wood")]
    links += [link("Ash", "Wood"), link("No", "Hold", river="Wend"), link("Home", "Far", cost=9)]
    return Game.new(str(write_map(tmp_path_factory.mktemp("odd"), links, {"Home": ["IN-4"], "No": ["IN-4"]})))


def force(game, order):
    checked = game.judge("north", [order] if isinstance(order, dict) else f"side: north\nturn: 1\norders:\n- {order}\n")
    assert [str(verdict.refusal) for verdict in checked.verdicts if verdict.refusal] == []
    return checked.plan.forces[0]


@pytest.mark.parametrize("name", ODD)
def test_any_name_can_be_marched_to(game, name):
    assert force(game, {"units": "IN1", "move": name}).route.path == (name,)
    assert force(game, {"units": "IN1", "move": f"Ash, Home then {name}"}).route.path == ("Ash", "Home", name)
    assert force(game, f"{{units: [in1], move: [{name}, Home]}}").route.path == (name, "Home")
    if name != "Hold":
        assert force(game, f"move IN1 to {name}").route.path == (name,)


def test_a_sentence_that_a_name_makes_ambiguous_is_refused(game):
    assert "more than one meaning" in game.check("north", ["move IN1 to Hold"])[0].message


def test_two_names_are_not_run_together_into_a_third(game):
    assert force(game, {"units": "IN1", "move": "Ash, Wood"}).route.path == ("Ash", "Wood")
    assert force(game, {"units": "IN1", "move": "ash wood"}).route.path == ("Ash Wood",)


def test_a_place_called_no_can_be_demolished(game):
    assert force(game, {"units": "IN2", "demolish": "No"}).target == "No"
    assert force(game, {"units": "IN2", "demolish": "no"}).target is None


def test_a_neighbour_that_takes_turns_is_an_option(game):
    assert {"units": ["IN1"], "move": "Far"} in game.options("north")
    assert {"units": ["IN2"], "move": "Far"} not in game.options("north")


def test_no_refusal_or_warning_says_hex():
    game = Game.new(MARCHES)
    places = [*game.rules.map.ground, "0101"]
    orders = [
        {"units": [unit], key: place}
        for unit in ("IN1", "FA1", "DD1")
        for key in ("move", "support", "demolish", "fall_back")
        for place in places
    ]
    orders.append({"units": ["IN1", "IN2"]})
    verdicts = [game.judge("north", [order]).verdicts[0] for order in orders]
    said = [f"{each.refusal} {each.refusal.rule}" if each.refusal else " ".join(each.warnings) for each in verdicts]
    assert sum(map(bool, said)) > 100 and [text for text in said if re.search(r"(?i)\bhex", text)] == []


@pytest.mark.parametrize("name", ['../a/b: "c"\\', "north", "語" * 100], ids=["signs", "side", "long"])
def test_a_campaign_through_the_command_line(tmp_path, name):
    """A choice, a tabletop battle, `explain`, an amendment, a rollback and `verify`, all at an awkward place."""
    links = [link("Home", name, cost=3), link(name, "Rear")]
    scenario = write_map(tmp_path, links, {"Home": ["IN-4"]}, {"Rear": ["IN-1"], name: ["IN-3"]})
    game = CliGame(tmp_path / "spring", "--scenario", scenario, "--seed", "s")
    game.settle(battles="tabletop", choices="ask")
    march = [{"units": ["IN1"], "move": name, "give_battle": "always"}]
    game.turn(north=march)
    assert game.unit("north", "IN1")["hex"] == "Home"
    game.turn(north=march)
    assert [question["side"] for question in game.status["questions"]] == ["north"]
    tuxwar("run", game.folder, "--force")
    (form,) = game.folder.glob("turns/*/battles/*/result.yaml")
    tuxwar("result", game.folder, game.file(form.read_text(encoding="utf-8").replace("held:\n", "held: north\n")))
    assert (game.unit("north", "IN1")["hex"], game.unit("south", "IN2")["hex"]) == (name, "Rear")
    assert "initiative/" not in tuxwar("explain", game.folder, name).out
    tuxwar("verify", game.folder)
    tuxwar("rollback", game.folder, "--reason", "A slip")
    tuxwar("amend", game.folder, "unit", "south", "IN1", "--at", name, "--reason", "A slip")
    game.settle(battles="automatic", choices="standing-orders")
    game.turn(north=[{"units": ["IN1"], "move": name, "stance": "aggressive"}])
    assert "turn 2/battle/" in tuxwar("explain", game.folder, name).out
    tuxwar("verify", game.folder)
