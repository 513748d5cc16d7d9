"""The words by which a player may name a command."""

import pytest

from tests.support.playing import tuxwar
from tests.support.post import message
from tests.support.post_road import by_mail, letter, on_the_road
from tuxwar_pbem.errors import Refused


def test_a_successor_s_name_reaches_his_command_and_heads_its_sheet(tmp_path):
    game = on_the_road(tmp_path, {"speed": 6})
    sheet = "side: blue\ncommand: Colonel Ash\nturn: 1\norders: [AR2 to Hull]"
    game = game.step({"chief": letter("colonel ash", "Hold on."), "marshal": sheet})
    assert [each.text for each in game.view("marshal").post.press] == ["Hold on."]
    assert [unit.hex for unit in game.view("marshal").own if unit.id == "AR2"] == ["Hull"]
    with pytest.raises(Refused, match="no side or command called 'Major Elm'"):
        game.step({"chief": letter("Major Elm", "Hold on.")})


def test_mailed_press_may_be_to_a_successor(tmp_path):
    game = by_mail(tmp_path, {"speed": 6})
    game.hand_in(message("chief@example.org", f"password: {game.password('chief')}\npress to Colonel Ash: Hold on."))
    tuxwar("run", game.folder, "--force")
    assert "Hold on." in game.report("marshal")


def test_a_chief_takes_a_city_back_by_giving_it_to_me(tmp_path):
    game = on_the_road(tmp_path).step({"chief": ["give Goole to marshal"]})
    assert list(game.view("chief").own_cities) == ["Ayr"]
    assert sorted(game.step({"chief": ["give Goole to me"]}).view("chief").own_cities) == ["Ayr", "Goole"]


def test_an_order_to_a_general_is_refused_with_his_block(tmp_path):
    (line,) = on_the_road(tmp_path).check("marshal", ["Marshal Hay to Hull"])
    assert not line.accepted and "is a general" in line.message and "Name his block, IN2" in line.message
