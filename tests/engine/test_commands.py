"""Several seats on one side."""

import pytest
from msgspec.structs import replace

from tests.support.playing import ROOT
from tuxwar_pbem import Game
from tuxwar_pbem.errors import Refused

SAMBRE = ROOT / "tests" / "maps" / "sambre.yaml"


@pytest.fixture(scope="module")
def game():
    return Game.new(SAMBRE, seed="commands")


def block(game, unit_id, seat="napoleon"):
    return next(unit for unit in game.view(seat).units if unit.id == unit_id)


def ids(units):
    return [unit.id for unit in units]


def test_each_command_is_a_seat_with_blocks_of_its_own(game):
    assert game.seats == ("wellington", "orange", "napoleon", "ney", "grouchy", "prussians")
    assert ids(game.view("napoleon").own) == ["IN1"]
    assert ids(game.view("ney").own) == ["AR1", "IN2"]
    assert game.view("ney").units == game.view("grouchy").units
    assert (game.view("ney").general.hex, game.view("grouchy").own_cities) == ("Beaumont", ["Philippeville"])
    with pytest.raises(Refused, match="Use napoleon, ney or grouchy"):
        game.view("french")


def test_a_command_orders_only_its_own_blocks(game):
    (line,) = game.check("ney", [{"units": ["IN1"], "move": "Thuin"}])
    assert not line.accepted
    assert (line.code, "[IN1] is under Napoleon" in line.message) == ("limit", True)
    after = game.step({"ney": ["Beaumont to Thuin"], "grouchy": ["IN3 to Charleroi"]})
    assert [block(after, each).hex for each in ("IN1", "IN2", "IN3")] == ["Beaumont", "Thuin", "Charleroi"]
    assert after.view("ney").general.hex == "Thuin"


def test_two_new_blocks_with_one_id_both_get_their_orders(game):
    after = game.step(
        {
            "napoleon": ["build IN at Beaumont", "IN5 to Thuin"],
            "grouchy": ["build IN at Philippeville", "IN5 to Charleroi"],
        }
    )
    assert [(block(after, each).hex, block(after, each).command) for each in ("IN5", "IN6")] == [
        ("Thuin", "napoleon"),
        ("Charleroi", "grouchy"),
    ]
    post = after.view("grouchy").post
    assert "is IN6" in post.notices[0]
    assert post.rulings[1].units == ("IN6",)


def test_the_last_block_of_the_mix_goes_to_each_in_turn(game):
    sheets = {
        "napoleon": ["build AR at Beaumont"],
        "grouchy": ["build AR at Philippeville", "AR3 and IN3 to Charleroi"],
    }
    first = game.step(sheets)
    assert (block(first, "AR3").command, block(first, "IN3").hex) == ("napoleon", "Charleroi")
    assert "went to another command" in first.view("grouchy").post.rulings[0].text
    assert block(game.step().step(sheets), "AR3").command == "grouchy"


def test_press_reaches_a_command_or_a_whole_side(game):
    press = [{"to": "Marshal Ney", "text": "Take it."}, {"to": "french", "text": "Vive!"}]
    after = game.step({"napoleon": {"press": press}})
    heard = {seat: [each.text for each in after.view(seat).post.press] for seat in game.seats}
    assert heard == {key: [] for key in game.seats} | {"ney": ["Take it.", "Vive!"], "grouchy": ["Vive!"]}


def test_a_sheet_says_whose_it_is(game):
    assert game.judge("ney", "side: french\ncommand: Marshal Ney\nturn: 1\norders: []").sheet.seat == "ney"
    with pytest.raises(Refused, match="for grouchy, not ney"):
        game.check("ney", "side: french\ncommand: grouchy\nturn: 1\norders: []")


def test_what_a_vanished_command_had_falls_to_the_chief(game):
    french = {seat: each for seat, each in game.rules.commands["french"].items() if seat != "grouchy"}
    folded = replace(game, rules=replace(game.rules, commands=game.rules.commands | {"french": french}))
    assert ids(folded.view("napoleon").own) == ["AR2", "IN1", "IN3", "IN4"]
    assert "Philippeville" in folded.view("napoleon").own_cities
    assert block(folded.step({"napoleon": ["IN3 to Charleroi"]}), "IN3").hex == "Charleroi"
