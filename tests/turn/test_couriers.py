"""Couriers, on a road of six links that takes them three turns."""

import msgspec
import pytest

from tests.support.place_maps import link
from tests.support.playing import MON, ground
from tests.support.post_road import idle, known, letter, on_the_road, post_road, rides
from tuxwar_pbem import Game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import DelayRider, ForgeLetter, LoseRider, SetUnit
from tuxwar_pbem.game.questions import Choices, TurnSettings, by_default
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.events import Rolled

TO_HULL = {"units": ["AR2"], "move": "Hull"}


def press(game, seat):
    return [(each.sender, each.text, each.sent, each.captured) for each in game.view(seat).post.press]


def arrival(game, seat, most=8):
    """The turn in which a seat first gets any press."""
    while not press(game, seat) and game.turn <= most:
        game = game.step({})
    return game.turn - 1 if press(game, seat) else None


def notes(game, seat, sheet):
    return " ".join(receipt_of(game.judge(seat, sheet)).notes)


def said(game, seat):
    return [(each.heading, each.lines) for each in report_of(game.view(seat)).dispatches]


def test_a_teammate_s_move_is_known_only_when_his_dispatch_has_ridden(tmp_path):
    game = on_the_road(tmp_path).step({"marshal": [TO_HULL]})
    assert [unit.hex for unit in game.view("marshal").own if unit.id == "AR2"] == ["Hull"]
    for _ in range(3):
        assert known(game, "chief", "AR2") == ("Goole", 3, 0)
        assert not [event for event in game.view("chief").events if hasattr(event, "units")]
        game = game.step({})
    assert known(game, "chief", "AR2") == ("Hull", 3, 1)
    assert said(game, "chief") == [("From Marshal Hay, at Goole, after turn 1", ["AR2 marched from Goole to Hull."])]
    view = game.view("chief")
    assert [(s.hex, s.turn, s.command) for s in view.sightings if s.ally] == [
        ("Goole", 1, "marshal"),
        ("Hull", 1, "marshal"),
    ]
    assert [unit.id for unit in view.current] == ["AR1", "IN1"]
    assert report_of(view).friends[0].heading == "Marshal Hay: at Goole after turn 1, 3 turns ago"


def test_sightings_and_battles_come_with_their_date(tmp_path):
    attack = {"units": ["AR2"], "move": "Hull", "stance": "aggressive"}
    hold = {"units": "Hull", "stance": "aggressive"}
    game = on_the_road(tmp_path, red={"Hull": ["IN-4", "IN-4"]}, public_setup=False)
    game = game.step({"marshal": [attack], "red": [hold]})
    assert game.view("marshal").encounters[0].battle and not game.view("chief").encounters
    game = idle(game, 2)
    assert not [seen for seen in game.view("chief").sightings if not seen.ally]
    view = (game := game.step({})).view("chief")
    assert [(seen.hex, seen.turn) for seen in view.sightings if not seen.ally] == [("Hull", 1)]
    assert "Word has come that Marshal Hay lost a battle at Hull on turn 1." in report_of(view).lead
    assert {f.id for f in view.couriers.dispatches[0].encounters[0].battle.fighters if f.side == "red"} == {""}


def test_late_news_brings_back_no_force_that_has_been_seen_to_be_gone(tmp_path):
    blue = {"Ayr": ["IN-4", "AR-2"], "Goole": ["IN-3"], "Cork": ["AR-3"]}
    game = on_the_road(tmp_path, blue=blue, red={"Deal": ["AR-3"]}, public_setup=False).step({})
    assert "Deal" in [seen.hex for seen in game.view("marshal").sightings if not seen.ally]
    game = game.step({"red": [{"units": "Deal", "move": "Moor"}], "chief": [{"units": "AR1", "move": "Cork"}]})
    game = game.step({"chief": [{"units": "AR1", "move": "Ayr"}]}).step({})
    (dispatch,) = game.view("chief").couriers.dispatches
    assert (dispatch.turn, [seen.hex for seen in dispatch.sightings]) == (1, ["Deal"])
    assert "Deal" not in [seen.hex for seen in game.view("chief").sightings]


@pytest.mark.parametrize(("speed", "turn"), [(1, 6), (2, 3), (4, 2), (6, 1), (50, 1)])
def test_a_letter_arrives_when_its_receipt_said(tmp_path, speed, turn):
    game, sheet = on_the_road(tmp_path, {"speed": speed}), letter("marshal", "Come west.")
    assert f"should arrive with the report of turn {turn}," in notes(game, "chief", sheet)
    assert arrival(game.step({"chief": sheet}), "marshal") == turn


def test_a_rider_follows_a_commander_who_moves_and_the_receipt_cannot_know(tmp_path):
    game = on_the_road(tmp_path).step({"marshal": [{"units": ["IN2", "AR2"], "move": "Hull"}]})
    sheet = letter("marshal", "Where are you?")
    assert "report of turn 4, as the addressee was last heard of at Goole" in notes(game, "chief", sheet)
    assert arrival(game.step({"chief": sheet}), "marshal") == 5


def test_press_to_an_enemy_or_to_everyone_needs_no_courier(tmp_path):
    sheet = {"press": [{"to": ["red", "marshal"], "text": "Both"}, {"to": "all", "text": "Hear ye"}]}
    game = on_the_road(tmp_path)
    assert "Press to the Reds goes out with the reports" in notes(game, "chief", sheet)
    game = game.step({"chief": sheet})
    assert [text for _, text, *_ in press(game, "red")] == ["Both", "Hear ye"]
    assert [text for _, text, *_ in press(game, "marshal")] == ["Hear ye"]
    assert press(idle(game, 2), "marshal") == [("chief", "Both", 1, False)]


def test_commanders_in_one_place_share_everything(tmp_path):
    blue = {"Ayr": ["IN-4", "AR-2"], "Bath": ["IN-3"], "Goole": ["AR-3"]}
    game = on_the_road(tmp_path, blue=blue, red={"Ince": ["IN-2"]}, public_setup=False)
    game = game.step({"marshal": [TO_HULL]}, amendments=[])
    assert known(game, "chief", "AR2") == ("Goole", 3, 0) and known(game, "chief", "IN2") == ("Bath", 3, 1)
    lost = LoseRider("test", "marshal", "chief", 2)
    game = game.step({"marshal": [{"units": "IN2", "move": "Ayr"}]}, amendments=[lost])
    view = game.view("chief")
    assert known(game, "chief", "AR2") == ("Hull", 3, 2) and "Ince" in view.watched
    assert [(seen.hex, seen.turn) for seen in view.sightings] == [("Ince", 2)]
    assert [(each.turn, each.through) for each in view.couriers.dispatches] == [(1, "marshal"), (2, "marshal")]
    sheet = letter("marshal", "Goodbye.", [{"units": "IN1", "move": "Bath"}])
    assert "handed over" in notes(game, "chief", sheet)
    assert press(game.step({"chief": sheet}), "marshal") == [("chief", "Goodbye.", 3, False)]


@pytest.mark.parametrize(
    ("enemy", "die", "taken_at"), [("Dun", 1, "Deal"), ("Dun", 2, None), ("Deal", 3, "Deal"), ("Deal", 4, None)]
)
def test_a_courier_is_captured_among_or_beside_enemy_troops(tmp_path, enemy, die, taken_at):
    game = on_the_road(tmp_path, {"speed": 6}, die, red={enemy: ["IN-2"]}).step({"chief": letter("marshal", "Attack.")})
    (rode,) = rides(game, "chief")
    assert (rode.path[-1], rode.captor) == ((taken_at, "red") if taken_at else ("Goole", None))
    assert press(game, "red") == ([("chief", "Attack.", 1, True)] if taken_at else [])
    assert press(game, "marshal") == ([] if taken_at else [("chief", "Attack.", 1, False)])


def test_the_captor_reads_the_dispatch_and_the_sender_is_told_nothing(tmp_path):
    def played(die):
        game = on_the_road(tmp_path, {"speed": 3}, die, red={"Dun": ["IN-2"]}, public_setup=False)
        return game.step({"chief": [{"units": "AR1", "move": "Bath"}]}).step({"chief": letter("marshal", "Secret.")})

    caught, free = played(1), played(6)
    assert msgspec.json.encode(caught.view("chief")) == msgspec.json.encode(free.view("chief"))
    seen = {s.hex: (s.turn, s.level, s.cv) for s in caught.view("red").sightings}
    assert seen["Bath"] == (1, "detailed", (2, 2)) and not free.view("red").sightings
    report = report_of(caught.view("red"))
    assert report.press[0].heading == "CAPTURED: from The Duke to Marshal Hay, written for turn 2"
    assert "Your troops captured a courier at Deal, on his way from The Duke to Marshal Hay." in report.lead
    assert "Bath: AR1 (CV 2). Holding, Defensive." in report.dispatches[0].lines


def test_the_die_is_labelled_and_comes_from_the_seed(tmp_path):
    game = Game.new(post_road(tmp_path, {"speed": 3}, red={"Dun": ["IN-2"]}), seed="s")
    game = game.step({"chief": letter("marshal", "Hello.")})
    label = "turn 1/courier/Deal/chief/marshal/of turn 1"
    assert [e for e in game.events if isinstance(e, Rolled) and "courier" in e.label] == [
        Rolled(label, SeededDice("s").roll(label))
    ]


def test_a_rider_goes_round_an_enemy_that_his_sender_knows_of(tmp_path):
    keys = {"red": {"Deal": ["IN-2"]}, "links": [link("Cork", "Byway", "Lane", "Ely")]}
    for public, through in ((True, "Byway"), (False, "Deal")):
        game = on_the_road(tmp_path, {"speed": 8}, public_setup=public, **keys)
        assert ("risks capture at Cork and Ely" in notes(game, "chief", letter("marshal", "Hi"))) == public
        assert through in rides(game.step({"chief": letter("marshal", "Hi")}), "chief")[0].path


def test_a_long_link_takes_turns_and_the_sea_is_crossed_at_half_pace(tmp_path):
    blue = {"Ayr": ["IN-4", "AR-2"], "Isle": ["IN-3", "AR-3"]}
    keys = {"blue": blue, "places": {"Isle": {"pp": 1, "owner": "blue"}, "Sound": {"terrain": "sea"}}}
    game = on_the_road(tmp_path, links=[link("Ayr", "Sound", "Isle", cost=3, road=False)], **keys)
    assert "report of turn 5" in notes(game, "chief", letter("marshal", "Ahoy"))
    assert arrival(game.step({"chief": letter("marshal", "Ahoy")}), "marshal") == 5


def test_a_rider_gives_up_and_the_state_stays_bounded(tmp_path):
    game, sheet = on_the_road(tmp_path, {"speed": 1, "patience": 3}), letter("marshal", "Too far.")
    assert "6 turns' ride away, and a courier gives up after 3" in notes(game, "chief", sheet)
    game = idle(game.step({"chief": sheet}), 14)
    size, later = len(msgspec.json.encode(game.state)), idle(game, 20)
    assert len(msgspec.json.encode(later.state)) == size and not later.state.relay.letters
    assert known(later, "chief", "IN2")[2] == 0


def test_a_side_without_commands_is_one_commander_and_a_broken_alliance_stops_its_couriers(tmp_path):
    game = on_the_road(tmp_path, green={"Ince": ["IN-4"], "Cork": ["IN-1"]}, public_setup=False)
    assert known(game, "marshal", "IN1", "green") is None
    game = game.step({"green": letter("blue", "Greetings.")})
    assert press(game, "marshal") == [("green", "Greetings.", 1, False)] and not press(game, "chief")
    game = game.step({"green": [{"war": "blue"}]})
    view = game.view("marshal")
    assert not [word for word in view.couriers.words if word.unit.side == "green"]
    assert [(s.hex, s.turn, s.cv) for s in view.sightings if not s.ally] == [("Cork", 1, (1, 1)), ("Ince", 1, (4, 4))]
    game = game.step({})
    assert {rode.fate for rode in rides(game, "green")} == {"turned-back"} and arrival(game, "chief") is None


def test_only_the_chief_sees_an_offer(tmp_path):
    game = on_the_road(tmp_path, diplomacy=True).step({"red": [{"peace": "blue"}]})
    assert game.view("chief").offers == {"red": "peace"} and not game.view("marshal").offers


def test_a_block_that_is_handed_over_reports_to_its_new_commander(tmp_path):
    game = on_the_road(tmp_path).step({"chief": [{"units": "AR1", "move": "Bath"}, {"give": "AR1", "to": "marshal"}]})
    assert [event.units for event in game.view("chief").events if hasattr(event, "path")] == [("AR1",)]
    assert "AR1" in [unit.id for unit in game.view("marshal").own] and "Cork" in game.view("marshal").watched
    game = game.step({"marshal": [{"units": "AR1", "move": "Deal"}]})
    assert known(game, "chief", "AR1") == ("Bath", 2, 1)
    assert "Bath, after turn 1: AR1 (CV 2). Holding, Defensive. No longer there." in (
        report_of(game.view("chief")).friends[0].lines
    )


def test_a_general_s_capture_is_news_like_any_other_and_his_successor_gets_his_letters(tmp_path):
    blue = {"Ayr": ["IN-4", "AR-2"], "Goole": ["IN-1"], "Fife": ["AR-3"]}
    marshal = {"name": "Hay", "with": "IN2", "units": ["IN2", "AR2"], "successors": ["Ash"], "captured_on": 6}
    commands = {"blue": {"chief": {"name": "The Duke", "with": "IN1"}, "marshal": marshal}}
    game = on_the_road(tmp_path, blue=blue, red={"Hull": ["AR-4", "AR-4", "AR-4"]}, commands=commands)
    game = game.step({"red": [{"attack": "Goole", "units": "Hull"}], "chief": letter("marshal", "Hold on.")})
    assert [view.generals[1].name for view in map(game.view, ("marshal", "chief"))] == ["Ash", "Hay"]
    assert arrival(game, "marshal") == 3
    game = idle(game, 3)
    assert game.view("chief").generals[1].name == "Ash" and known(game, "chief", "IN2") is None
    assert any("Hay was captured" in line for line in said(game, "chief")[0][1])


def test_a_check_knows_nothing_of_a_teammate_s_new_block_and_the_turn_settles_the_clash(tmp_path):
    game = on_the_road(tmp_path, places={"Goole": {"pp": 6, "owner": "blue"}})
    game = game.step({"chief": [{"give": "Goole", "to": "marshal"}]})
    game = game.step({"marshal": [{"build": "IN", "at": "Goole"}, {"build": "AR", "at": "Goole"}]})
    builds = [{"build": "IN", "at": "Ayr"}, {"build": "AR", "at": "Ayr"}]
    assert [(line.accepted, line.message[:9]) for line in game.check("chief", builds)] == [
        (True, "Build IN3"),
        (True, "Build AR3"),
    ]
    assert "AR3" in [unit.id for unit in game.view("marshal").own]
    post = game.step({"chief": builds}).view("chief").post
    assert [ruling.accepted for ruling in post.rulings] == [True, False]
    assert any("is IN4, since another command has an IN3" in notice for notice in post.notices)


def test_steps_sent_to_a_distant_block_tell_the_sender_nothing(tmp_path):
    start, order = on_the_road(tmp_path, treasury={"limit": 20}), {"reinforce": "IN2"}
    gone = start.amended([SetUnit("test", "blue", "IN2", "IN", 0, "Goole")])
    there, away = (game.step({"chief": [order]}) for game in (start, gone))
    assert [[u.cv for u in game.view("marshal").own if u.id == "IN2"] for game in (there, away)] == [[4], []]
    assert msgspec.json.encode(there.view("chief")) == msgspec.json.encode(away.view("chief"))
    assert there.view("chief").post.rulings[0].text.endswith("whether they found their block.")


def test_the_umpire_delays_loses_and_forges(tmp_path):
    game, sheet, key = on_the_road(tmp_path), {"chief": letter("marshal", "Attack.")}, ("test", "chief", "marshal", 1)
    assert arrival(game.step(sheet, amendments=[DelayRider(*key, 2)]), "marshal") == 5
    assert arrival(game.step(sheet, amendments=[LoseRider(*key)]), "marshal") is None
    sent = game.step(sheet)
    assert arrival(sent.amended([LoseRider(*key)]), "marshal") is None
    both = idle(sent.amended([ForgeLetter(*key, "Flee.")]), 2)
    assert [text for _, text, *_ in press(both, "marshal")] == ["Attack.", "Flee."]
    honest = idle(game.step({"chief": letter("marshal", "Flee.")}), 2)
    for forged in (
        game.step(sheet, amendments=[ForgeLetter(*key, "Flee.", instead=True)]),
        sent.amended([ForgeLetter(*key, "Flee.", instead=True)]),
    ):
        assert msgspec.json.encode(idle(forged, 2).view("marshal")) == msgspec.json.encode(honest.view("marshal"))


def test_a_paused_turn_sends_each_letter_once_and_asks_the_commander_who_is_there(tmp_path):
    scenario = post_road(tmp_path, {"speed": 6, "captured_beside_on": 0, "captured_on": 0}, red={"Hull": ["IN-2"]})
    game = Game.new(scenario, seed="s", settings=TurnSettings(choices=Choices.ASK))
    game = game.step({"marshal": [TO_HULL], "chief": letter("marshal", "Once.")})
    assert {question.seat for question in game.questions} - {"red"} == {"marshal"}
    while game.questions:
        game = game.step(answers=by_default(game.questions))
    assert press(game, "marshal") == [("chief", "Once.", 1, False)]


def test_revisions_begin_and_end_couriers_and_fold_a_command(tmp_path):
    slow = read_scenario(str(post_road(tmp_path)))
    plain = msgspec.structs.replace(slow, rules=msgspec.structs.replace(slow.rules, couriers=None))
    alone = read_scenario(str(post_road(tmp_path, commands={"blue": {"chief": {"name": "The Duke", "with": "IN1"}}})))
    game = Game.new(plain, seed="s").step({"marshal": [TO_HULL]}).revised(slow)
    game = game.step({"marshal": letter("chief", "Lost in the post.", [{"units": "AR2", "move": "Goole"}])})
    assert known(game, "chief", "AR2") == ("Hull", 3, 1)
    for revised in (game.revised(plain), game.revised(alone)):
        assert [unit.hex for unit in idle(revised, 3).view("chief").units if unit.id == "AR2"] == ["Goole"]
        assert report_of(revised.view("chief")).friends == []


def test_couriers_ride_on_hexes(tmp_path):
    commands = {
        MON: {"king": {"name": "The King", "with": "IN1"}, "duke": {"name": "Duke", "with": "AR1", "units": ["AR1"]}}
    }
    deploy = {MON: {"0308": ["IN-4"], "0908": ["AR-3"]}}
    keys = {"commands": commands, "couriers": {"speed": 3}}
    game = Game.new(ground(tmp_path, deploy, garrisons=False, victory={"goals": []}, **keys), seed="s")
    assert "report of turn 3" in notes(game, "king", letter("duke", "Hello."))
    assert arrival(game.step({"king": letter("duke", "Hello.")}), "duke") == 3


@pytest.mark.parametrize("couriers", [{"speed": 0}, {"sped": 3}, {"captured_on": 7}])
def test_a_bad_rule_is_refused(tmp_path, couriers):
    with pytest.raises(Refused, match=r"links\.yaml, line"):
        on_the_road(tmp_path, couriers)


def test_an_independent_garrison_captures_couriers_and_nobody_reads_them(tmp_path):
    mix = {"IN": 8, "AR": 3}
    sides = {side: {"name": side.title(), "mix": dict(mix)} for side in ("blue", "red", "green")}
    sides["green"]["independent"] = True
    game = on_the_road(tmp_path, {"speed": 6}, 1, green={"Dun": ["IN-2"]}, sides=sides, relations=[])
    game = game.step({"chief": letter("marshal", "Mind the brigands.")})
    assert rides(game, "chief")[0].captor == "green" and not game.state.relay.letters
    assert not any(press(game, seat) for seat in idle(game, 2).seats)
