"""Several seats on one side."""

import pytest
from msgspec.structs import replace

from tests.turn.test_generals import SAMBRE, variant
from tuxwar_pbem import Game
from tuxwar_pbem.design.lint import lint
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.scenarios import read_scenario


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


def test_a_march_into_a_full_place_waits_and_then_goes_on(game):
    sheets = {"ney": ["Beaumont to Charleroi"], "grouchy": ["Philippeville to Charleroi"]}
    after = game.step(sheets)
    assert (block(after, "IN2").hex, block(after, "IN3").hex) == ("Charleroi", "Philippeville")
    assert "with the blocks of Marshal Ney" in after.view("grouchy").post.notices[0]
    assert block(after.step({"ney": ["Charleroi to Ligny"]}), "IN3").hex == "Charleroi"


def test_teammates_may_change_places_though_each_is_warned(game):
    sheets = {"ney": ["Beaumont to Philippeville"], "grouchy": ["Philippeville to Beaumont"]}
    assert "Unless some of them leave" in game.check("ney", sheets["ney"])[0].warnings[-1]
    after = game.step(sheets)
    assert (block(after, "IN2").hex, block(after, "IN3").hex) == ("Philippeville", "Beaumont")


def test_a_block_is_not_built_where_teammates_leave_no_room(game):
    after = game.step({"napoleon": ["build IN at Beaumont", "build IN at Beaumont"]})
    assert [ruling.accepted for ruling in after.view("napoleon").post.rulings] == [True, False]
    assert sum(unit.hex == "Beaumont" for unit in after.view("ney").units) == 4


def test_two_who_reinforce_one_block_pay_only_for_what_fits(game):
    after = game.step({"napoleon": [{"reinforce": "IN4", "steps": 2}], "grouchy": [{"reinforce": "IN4"}]})
    assert block(after, "IN4").cv == 4
    post = after.view("napoleon").post
    assert "only 1 of your 2 steps" in post.notices[0]
    assert "by 1 step to CV 4, for 1 pp" in post.rulings[0].text


def test_every_option_is_legal_and_the_seats_own(game):
    options = game.options("ney")
    assert {next(iter(option)) for option in options} == {"units", "give", "join", "name"}
    assert all(game.check("ney", [option])[0].accepted for option in options)


def test_each_command_sets_up_its_own_cities(tmp_path):
    game = variant(
        tmp_path,
        start_turn=0,
        sides={"french": {"setup": {"types": ["AR", "IN"]}}},
        deployments={"french": {"replace": {"Thuin": ["IN-1", "IN-1", "IN-1", "IN-1", "AR-1", "AR-1"]}}},
    )
    assert game.awaited == ("napoleon", "grouchy")
    after = game.step({"grouchy": ["deploy AR at Philippeville"]})
    placed = {unit.hex: (unit.type, unit.command) for unit in after.view("ney").units if unit.hex != "Thuin"}
    assert placed == {"Philippeville": ("AR", "grouchy"), "Beaumont": ("IN", "napoleon")}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ney": {"with": "IN9"}}, "has no block 'IN9'"),
        ({"ney": {"units": ["IN3"]}}, "IN3 is given to ney too"),
        ({"ney": {"cities": ["Thuin"]}}, "not a city"),
        ({"ney": {"name": "Grouchy"}}, "could be taken for"),
        ({"anglo": {"name": "Soult"}}, "could be taken for anglo"),
        ({"umpire": {"name": "Soult"}}, "will not do as a command's key"),
        ({"ney": {"unit": ["IN2"], "wiht": "IN2"}}, "Did you mean with"),
    ],
)
def test_a_faulty_command_is_refused_at_its_line(tmp_path, change, fault):
    with pytest.raises(Refused, match=rf"yaml.*\d+.*{fault}"):
        variant(tmp_path, commands={"french": change})


def test_the_lint_knows_an_idle_general_and_a_void_gift(tmp_path):
    game = variant(tmp_path, commands={"french": {"soult": {"cities": ["Namur"]}}})
    warnings = " ".join(lint(read_scenario(str(tmp_path / "variant.yaml")), game.state))
    assert "Soult is given Namur" in warnings
    assert "Soult starts with no block and no city" in warnings
