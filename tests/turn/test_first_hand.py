"""Under couriers: what a commander sees for himself of his friends, and of their battles."""

from msgspec.structs import replace

from tests.support.coalitions import start
from tests.support.post_road import known, on_the_road
from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.reports.report import report_of

BESIDE = {"Ayr": ["IN-4", "AR-2"], "Bath": ["IN-3", "AR-3"]}


class Rolls:
    """Each die is that of the first word which is in its label, or else as seeded."""

    def __init__(self, seeded, **dice):
        self.seeded, self.dice = seeded, dice

    def roll(self, label):
        return next((die for word, die in self.dice.items() if f"/{word}" in label), self.seeded.roll(label))


def heard(game, seat, friend):
    last = game.view(seat).couriers.heard[friend]
    return last.general.name, last.hex, last.turn


def test_a_general_who_has_left_a_block_in_sight_is_not_said_to_be_with_it(tmp_path):
    game = on_the_road(tmp_path, blue=BESIDE).step({"marshal": ["join AR2", "AR2 to Deal"]})
    assert known(game, "chief", "IN2") == ("Bath", 3, 1)
    assert heard(game, "chief", "marshal") == ("Marshal Hay", "Bath", 0)


def test_a_general_is_seen_with_the_block_that_he_has_joined(tmp_path):
    game = on_the_road(tmp_path, blue=BESIDE).step({"marshal": ["join AR2", "IN2 to Deal"]})
    assert heard(game, "chief", "marshal") == ("Marshal Hay", "Bath", 1)
    assert [general.unit for general in game.view("chief").generals] == ["IN1", "AR2"]


def test_a_block_that_the_umpire_gives_away_stays_on_the_giver_s_map(tmp_path):
    game = on_the_road(tmp_path).step({}).amended([Assign("Agreed", "blue", "marshal", units=("AR1",))])
    assert [(unit.id, unit.seat) for unit in game.view("chief").units if unit.hex == "Ayr"] == [
        ("AR1", "marshal"),
        ("IN1", "chief"),
    ]


def test_troops_that_are_late_for_a_battle_see_nothing_of_it_and_are_not_seen(tmp_path):
    deploy = {"anglo": {"Waterloo": ["IN-1"], "Brussels": ["IN-4"]}, "french": {"Genappe": ["IN-4"]}}
    commands = {"anglo": {"duke": {"with": "IN2"}, "hill": {"units": ["IN1"]}}}
    game = start(tmp_path, deploy, commands=commands, couriers={"speed": 1})
    game = replace(game, dice=Rolls(game.dice, guns=6, courier=6, battle=1))
    game = game.step({"duke": ["IN2 march to the guns"], "french": ["attack Waterloo with IN1"]})
    (truth,) = (event.battle for event in game.events if getattr(event, "battle", None))
    assert [each.id for each in truth.fighters if each.arrives and not each.fought] == ["IN2"]
    (journal,) = (each for each in game.state.relay.journals if each.seat == "duke")
    assert [(seen.hex, seen.survivors) for seen in journal.sightings] == [("Waterloo", ())]
    (met,) = game.view("hill").encounters
    assert {each.id for each in met.battle.fighters if each.side == "anglo"} == {"IN1"}


def test_two_copies_of_a_captured_dispatch_are_passed_on_once(tmp_path):
    deploy = {
        "anglo": {"Brussels": ["IN-4"]},
        "prussians": {"Wavre": ["IN-3"], "Liege": ["IN-2"]},
        "french": {"Waterloo": ["IN-4"], "Paris": ["IN-2"]},
    }
    commands = {
        "prussians": {"blucher": {"with": "IN1"}, "bulow": {"units": ["IN2"]}},
        "french": {"ney": {"with": "IN1"}, "soult": {"units": ["IN2"]}},
    }
    game = start(tmp_path, deploy, commands=commands, couriers={"speed": 2, "captured_on": 6, "captured_beside_on": 0})
    game = game.step({}).step({}).step({})
    (passage,) = report_of(game.view("soult")).dispatches
    assert sum("from the Anglo-Allies" in line for line in passage.lines) == 2
    assert sum("at Brussels" in line for line in passage.lines) == 1


def test_an_ally_s_block_keeps_its_own_name_beside_one_of_the_same_id(tmp_path):
    deploy = {"anglo": {"Waterloo": [{"IN-4": "Guards"}]}, "prussians": {"Wavre": [{"IN-3": "I Corps"}]}}
    game = start(tmp_path, deploy | {"french": {"Paris": ["IN-1"]}}, couriers={"speed": 2}).step({})
    (friend,) = report_of(game.view("anglo")).friends
    assert friend.lines == ["Wavre, now: I Corps [IN1] (CV 3). Seen from nearby."]


def test_a_teammate_s_block_that_falls_in_the_same_battle_keeps_its_name(tmp_path):
    deploy = {"anglo": {"Waterloo": [{"IN-1": "Picton"}, "IN-4"]}, "french": {"Genappe": ["IN-4"]}}
    commands = {"anglo": {"duke": {"with": "IN2"}, "hill": {"units": ["IN1"]}}}
    game = start(tmp_path, deploy, commands=commands, couriers={"speed": 1}, settings={"battles": "tabletop"})
    game = game.step({"french": ["attack Waterloo with IN1"]})
    result = Result({"anglo": {"IN1": 0, "IN2": 4}, "french": {"IN1": 2}}, held="anglo")
    (story,) = report_of(game.step(answers={game.questions[0].key: result}).view("duke")).stories
    assert "Picton [IN1]" in story.paragraphs[0]
