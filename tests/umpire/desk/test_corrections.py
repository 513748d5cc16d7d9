"""The umpire's hand: dry runs, held reports, explanations, amendments and rollbacks."""

import pytest

from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import BOSS, KING, RED, MailGame, enclosed, message, words

ATTACK = ["{units: 0708, move: 0908, stance: aggressive}"]


@pytest.fixture
def game(tmp_path):
    game = MailGame.started(tmp_path)
    game.tick()
    game.letters()
    return game


def test_a_dry_run_shows_the_turn_and_changes_nothing(game):
    game.submit(MON, ATTACK)
    before = snapshot(game.folder)
    rehearsal = tuxwar("run", game.folder, "--dry-run", "--force").out
    assert snapshot(game.folder) == before
    tuxwar("run", game.folder, "--force")
    assert rehearsal.startswith((game.latest / "umpire.txt").read_text())


def test_held_reports_reach_nobody_until_they_are_released(game):
    game.settle(hold_reports="yes")
    game.turn(monarchists=ATTACK)
    assert [letter["To"] for letter in game.letters()] == [BOSS]
    (asked,) = game.hand_in(message(KING, f"report\n{game.password(MON)}"))
    assert "Opening report" in words(asked)
    assert "not open yet" in words(*game.hand_in(message(KING, sheet=game.signed(MON, ["{units: AR1}"]))))
    assert "being held" in tuxwar("run", game.folder, "--force", status=1).err
    tuxwar("release", game.folder)
    assert [(letter["To"], "Battle at 0908" in words(letter)) for letter in game.letters()] == [
        (KING, True),
        (RED, True),
    ]


def test_explain_gives_rule_inputs_and_dice_and_a_side_only_its_own_knowledge(game):
    game.turn(monarchists=["{units: AR1, move: 0908, stance: aggressive}"])
    truth = tuxwar("explain", game.folder, "908").words
    assert all(part in truth for part in ("Result 4", "6 scouting points", "Monarchists AR1", "turn 2/battle/0908/"))
    safe = tuxwar("explain", game.folder, "908", "--side", "republicans").words
    assert "result 4" in safe and "AR1" not in safe and "scouting points" not in safe and "0708" not in safe
    assert "IN2" not in tuxwar("explain", game.folder, "Bransk", "--side", REP).out
    assert "not been played" in tuxwar("explain", game.folder, "908", "--turn", 7, status=1).err


def test_an_amendment_is_told_to_those_it_touches_and_replayed(game):
    tuxwar("amend", game.folder, "unit", MON, "in1", "--cv", 2, "--at", "Crossways", "--reason", "A misread order")
    (letter,) = game.letters()
    assert letter[
        "To"
    ] == KING and "IN1 of the Monarchists is now at Crossways (0608) with CV 2. The reason: A misread" in words(letter)
    report = game.file(enclosed(letter, "report.json"), "report.json")
    tuxwar("check", report, game.sheet(MON, ["{reinforce: IN1, steps: 2}"]))
    tuxwar("amend", game.folder, "marker", "0908", "on", "--reason", "A flood")
    tuxwar("amend", game.folder, "owner", "Nysa", "nobody", "--reason", "A rising")
    assert [letter["To"] for letter in game.letters()] == [KING, RED] * 2
    game.turn(monarchists=["{reinforce: IN1}"])
    assert (game.unit(MON, "IN1")["cv"], game.unit(MON, "IN1")["hex"], game.log["destroyed"]) == (3, "0608", ["0908"])
    assert "misread" in game.report(MON) and "misread" not in game.report(REP) and "flood" in game.report(REP)
    assert "A misread order" in tuxwar("verify", game.folder).out


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (["unit", MON, "IN1", "--cv", 5], "no step of CV 5"),
        (["unit", MON, "IN1", "--at", "0101"], "Put it on land"),
        (["unit", MON, "IN1", "--at", "0312"], "foreign"),
        (["unit", REP, "BB1", "--cv", 1, "--at", "0101"], "has no BB left"),
        (["unit", MON, "MK1", "--cv", 1], "give both --cv and --at"),
        (["owner", "Crossways", MON], "no owner"),
        (["marker", "Crossways", "on"], "no bridge or canal"),
    ],
)
def test_an_impossible_amendment_is_refused(game, change, told):
    before = snapshot(game.folder)
    assert told in tuxwar("amend", game.folder, *change, "--reason", "x", status=1).err
    assert snapshot(game.folder) == before


def test_a_rollback_deletes_nothing_withdraws_mail_and_tells_the_players(game):
    game.turn(monarchists=ATTACK)
    first, kept = game.log, set(snapshot(game.folder).values()) - {(game.folder / "campaign.yaml").read_bytes()}
    game.letters()
    tuxwar("rollback", game.folder, "--reason", "A sheet went astray")
    assert kept <= set(snapshot(game.folder).values())
    assert (
        not list((game.folder / "mail/outbox").glob("*.turn2.*"))
        and not (game.folder / "turns/002/umpire.json").exists()
    )
    assert ["A sheet went astray" in words(letter) for letter in game.letters()] == [True, True]
    game.tick()
    assert (game.status["turn"], game.status["waiting_for"]) == (2, [])
    tuxwar("run", game.folder)
    assert game.log == first and game.status["paused"] is None


def test_a_rollback_of_several_turns_can_roll_new_dice(game):
    tuxwar("amend", game.folder, "unit", REP, "IN1", "--cv", 3, "--reason", "Sickness")
    game.turn(monarchists=ATTACK)
    first = game.log
    game.turn()
    game.submit(MON)
    tuxwar("rollback", game.folder, "--to", 2, "--new-dice", "--reason", "A wrong map")
    assert (game.folder / "undone/1/turns/004/orders/monarchists-1.yaml").exists()
    tuxwar("run", game.folder)
    assert game.log["rolls"] != first["rolls"] and game.log["plans"] == first["plans"]
    said = tuxwar("verify", game.folder).out
    assert "Sickness" in said and "with new dice: A wrong map" in said
    assert "Choose from 2 to 2" in tuxwar("rollback", game.folder, "--to", 1, "--reason", "x", status=1).err
