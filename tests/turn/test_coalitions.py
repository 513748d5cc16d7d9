"""Allies as one force, and troops that march to the guns."""

import msgspec
import pytest

from tests.support.coalitions import belgium, start, where, words
from tests.support.playing import CliGame, Table, tuxwar
from tuxwar_pbem.game.questions import Result

ATTACK = [{"attack": "Waterloo", "units": "Genappe"}]
TOGETHER = {
    "anglo": {"Waterloo": ["IN-4", "IN-2"]},
    "prussians": {"Waterloo": ["IN-4"]},
    "french": {"Genappe": ["AR-4", "IN-4"]},
}
NEXT_DOOR = TOGETHER | {"prussians": {"Wavre": ["AR-4", "IN-3"]}}
GUNS = [{"units": "Wavre", "support": "Waterloo"}]
TABLETOP = {"battles": "tabletop"}
both_maps = pytest.mark.parametrize("hexed", [False, True])


def table(tmp_path, deploy, **keys):
    return Table(belgium(tmp_path, deploy, **keys))


@both_maps
def test_allies_in_one_place_fight_one_battle(tmp_path, hexed):
    game = CliGame(tmp_path / "game", "--scenario", belgium(tmp_path, TOGETHER, hexed=hexed), "--seed", "test")
    game.turn(french=ATTACK)
    (encounter,) = game.log["encounters"]
    assert (encounter["battle"]["attackers"], encounter["battle"]["defenders"]) == (["french"], ["anglo", "prussians"])
    assert "IN1, with the Anglo-Allies' IN-4, IN-2 (CV 10 in all" in " ".join(game.report("prussians").split())
    assert "attacked the Anglo-Allies and the Prussians" in " ".join(game.report("french").split())
    assert "Allies anglo and prussians are one force, led by anglo" in tuxwar("explain", game.folder, "Waterloo").words
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("keys", "met"),
    [({"edition": 1}, 2), ({"relations": [["anglo", "prussians", "allied"], ["french", "prussians", "peace"]]}, 2)],
)
def test_no_joint_force_in_the_first_edition_or_with_an_ally_who_is_at_peace(tmp_path, keys, met):
    play = table(tmp_path, TOGETHER | {"anglo": {"Waterloo": ["IN-1"]}}, **keys)
    play.play({"french v anglo/fire": [1, 1]}, first="anglo", french=ATTACK)
    assert [len(each.parties) for each in play.encounters] == [2] * met


def test_allies_share_hits_and_break_off_together(tmp_path):
    play = table(tmp_path, TOGETHER)
    play.play({"french v anglo/fire": [1] * 8}, french=ATTACK)
    assert [play.at(side, "IN1")[1] for side in ("anglo", "prussians")] == [2, 2]
    assert (play.battle.finish, play.battle.held) == ("broke-off", "french")
    assert "Waterloo" not in {unit.hex for side in ("anglo", "prussians") for unit in play.state.units[side]}
    assert "you and the Anglo-Allies broke off after round 1, having lost 4 of 10" in words(
        play.view("prussians")
    ).replace("You", "you")


def test_allies_who_withdraw_by_different_ways_are_each_remembered_where_they_went(tmp_path):
    deploy = {"anglo": {"Brussels": ["IN-4"]}, "prussians": {"Wavre": ["AR-3"]}, "french": {"Waterloo": ["IN-4"]}}
    attacks = {"anglo": ["attack Waterloo with IN1"], "prussians": ["attack Waterloo with AR1"]}
    game = start(tmp_path, deploy, settings=TABLETOP).step(attacks)
    result = Result({"anglo": {"IN1": 2}, "prussians": {"AR1": 1}, "french": {"IN1": 4}}, held="french")
    game = game.step(answers={game.questions[0].key: result})
    seen = {each.hex: [(face.type, face.cv) for face in each.survivors] for each in game.view("french").sightings}
    assert seen == {"Brussels": [("IN", 2)], "Wavre": [("AR", 1)]}


def test_no_side_learns_an_id_of_anothers(tmp_path):
    game = start(
        tmp_path, TOGETHER | {"anglo": {"Waterloo": ["AR-4", "AR-3"]}, "french": {"Genappe": ["IN-4", "IN-4"]}}
    )
    game = game.step({"french": ATTACK})
    for side in ("prussians", "french"):
        view = game.view(side)
        assert view.encounters[0].battle
        assert b"AR1" not in msgspec.json.encode(view)
        assert "AR2" not in words(view)


def test_a_city_goes_to_the_ally_that_entered_first(tmp_path):
    deploy = {"anglo": {"Waterloo": ["AR-4"]}, "prussians": {"Genappe": ["IN-1"]}, "french": {"Paris": ["IN-1"]}}
    play, storm = table(tmp_path, deploy, victory={"goals": [{"pp": 22}]}), {"attack": "Paris"}
    play.play({"anglo v french/fire": [1, 1]}, anglo=[storm | {"units": "AR1"}], prussians=[storm | {"units": "IN1"}])
    assert (play.battle.attacker, play.state.world.owners["Paris"]) == ("anglo", "prussians")
    assert "Paris went to the Prussians: of the allies" in words(play.view("anglo"))


def test_an_allys_aircraft_join_the_battle_and_make_no_strike(tmp_path):
    play = table(tmp_path, TOGETHER | {"prussians": {"Liege": ["FA-2"]}})
    play.play(french=ATTACK, prussians=[{"units": "FA1", "support": "Waterloo"}])
    view = play.view("prussians")
    assert (play.battle.allies, view.strikes) == ({"anglo": ("prussians",)}, ())
    assert "FA1 joined the fight at Waterloo" in words(view)


@both_maps
def test_one_tabletop_question_briefs_every_side(tmp_path, hexed):
    game = start(tmp_path, NEXT_DOOR, hexed=hexed, settings=TABLETOP, changes={"combat": {"guns": {"arrives_on": 1}}})
    game = game.step({"french": ATTACK, "prussians": GUNS})
    (battle,) = game.questions
    french, anglo, prussians = battle.briefings
    assert prussians.arriving == {"AR1": 3, "IN1": 3}
    assert [(friend.type, friend.bound) for friend in anglo.friends] == [("AR", 3), ("IN", 3)]
    assert b"prussians" not in msgspec.json.encode(french)
    left = {"french": {"AR1": 1, "IN1": 2}, "anglo": {"IN1": 0, "IN2": 0}, "prussians": {"AR1": 3, "IN1": 3}}
    game = game.step(answers={battle.key: Result(left, "prussians")})
    assert where(game, "prussians") == {"AR1": ("Waterloo", 3), "IN1": ("Waterloo", 3)}
    assert where(game, "french") == {"AR1": ("Genappe", 1), "IN1": ("Genappe", 2)}


@both_maps
@pytest.mark.parametrize("order", [GUNS[0], "Wavre march to the guns", "Wavre march to the guns at Waterloo"])
def test_an_ally_marches_to_the_guns_and_fires_from_the_round_it_comes(tmp_path, hexed, order):
    play = table(tmp_path, NEXT_DOOR, hexed=hexed)
    play.play({"guns": [2, 3]}, french=ATTACK, prussians=[order])
    assert min(volley.round for volley in play.battle.volleys if volley.side == "prussians") == 3
    assert play.at("prussians", "AR1") == play.at("anglo", "IN1")
    assert "(rolled 2, 3, once a round, needing 3 or more)" in words(play.view("prussians"))
    assert "In round 3 the Prussians' AR and the Prussians' IN came in" in words(play.view("french"))


def test_troops_that_come_too_late_stay_unseen_where_they_were(tmp_path):
    dice, views = {"french v anglo/fire": [1, 1, 1, 1], "guns": [6]}, []
    for orders in (GUNS, []):
        play = table(tmp_path, NEXT_DOOR)
        play.play(dice, french=ATTACK, prussians=orders)
        views.append([msgspec.json.encode(play.view(side)) for side in ("french", "anglo")])
        assert play.at("prussians", "AR1") == ("Wavre", 4)
        assert ("but took no part in the battle: it was over already" in words(play.view("prussians"))) == bool(orders)
    assert views[0] == views[1]


def test_those_with_no_room_go_back_and_those_with_an_enemy_stay(tmp_path):
    deploy = {
        "anglo": {"Waterloo": ["IN-4", "IN-4", "IN-4"], "Brussels": ["AR-3", "AR-1"]},
        "prussians": {"Wavre": ["IN-4"]},
        "french": {"Genappe": ["IN-4"], "Liege": ["AR-1"]},
    }
    play = table(tmp_path, deploy)
    french = [*ATTACK, {"attack": "Wavre", "units": "AR1"}]
    play.play(french=french, anglo=[{"units": "Brussels", "support": "any"}], prussians=GUNS)
    assert [play.at("anglo", unit)[0] for unit in ("AR1", "AR2")] == ["Waterloo", "Brussels"]
    assert "having an enemy to face" in words(play.view("prussians"))


@pytest.mark.parametrize(
    ("order", "code", "said"),
    [
        ({"support": "Waterloo"}, None, "march to the guns if friends have a battle at Waterloo, to arrive in round 2"),
        ({"support": "any"}, None, "march to the guns if friends have a battle next door"),
        ({"support": "Paris"}, "range", "only next door"),
        ({"support": "Wavre"}, "range", "is where they stand"),
        ({"support": "Waterloo", "move": "Liege"}, "conflict", "must wait for them"),
    ],
)
def test_the_order_to_march_to_the_guns(tmp_path, order, code, said):
    game = start(tmp_path, NEXT_DOOR)
    (line,) = game.check("prussians", [{"units": ["AR1"], **order}])
    assert (line.accepted, said in line.message) == (code is None, True)
    assert code is None or code in line.code.lower()
    assert ({"units": ["AR1"], **order} in game.options("prussians")) == line.accepted


def test_a_warning_when_no_friend_can_have_a_battle_there(tmp_path):
    (line,) = start(tmp_path, NEXT_DOOR).check("french", [{"units": ["AR1"], "support": "Paris"}])
    assert "no guns to march to" in line.warnings[0]
