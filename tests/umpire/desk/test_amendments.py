"""Batches of amendments, their kinds, and amending a paused turn."""

import json

import pytest

from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import KING, RED, MailGame, enclosed, words

ATTACK = "{units: 0708, move: 0908, stance: aggressive}"
BATCH = """\
reason: Winter
amendments:
  - {unit: IN1, side: monarchists, cv: 2}
  - {pool: BB, side: republicans, to: +2, reason: Foreign aid}
  - unit: BB1
    side: republicans
    cv: 1
    at: 0101
  - {pp: Nysa, to: 7}
  - {relation: monarchists, with: republicans, to: peace}
"""


@pytest.fixture
def game(tmp_path):
    game = MailGame.started(tmp_path)
    game.letters()
    return game


def amend(game, *args, status=0):
    return tuxwar("amend", game.folder, *args, status=status)


def test_a_batch_is_one_mail_to_each_seat_and_is_played_rolled_back_and_archived(game):
    amend(game, "--file", game.file(BATCH, "winter.yaml"))
    king, red = game.letters()
    assert "IN1 of the Monarchists" in words(king) and "BB1" not in words(king)
    assert all(part in words(red) for part in ("BB1", "Foreign aid", "worth 7 pp", "are now at peace"))
    assert json.loads(enclosed(red, "report.json"))["rules"]["map"]["cities"]["Nysa"]["pp"] == 7
    game.turn()
    first = game.log
    assert first["relations"][MON][REP] == "peace" and "Nysa 7" in (game.latest / "umpire.txt").read_text()
    assert "1 BB" in game.report(REP)
    tuxwar("rollback", game.folder, "--reason", "Again")
    tuxwar("run", game.folder)
    assert game.log == first
    tuxwar("finish", game.folder)
    assert "now has 2 BB" in tuxwar("verify", game.folder / "archive.zip").out


def test_a_batch_with_faults_names_each_line_and_changes_nothing(game):
    before = snapshot(game.folder)
    faulty = BATCH.replace("cv: 2", "cv: 9").replace("to: 7", "to: -7")
    said = amend(game, "--file", game.file(faulty, "winter.yaml"), status=1).err
    assert "line 3: IN have no step of CV 9" in said and "line 9: It is" in said and "nothing was changed" in said
    said = amend(game, "--file", game.file("- {pp: Nysa, too: 3}\n- {city: Nysa}\n", "w.yaml"), status=1).err
    assert "Did you mean to?" in said and "no reason" in said and "line 2: This does not say what it changes" in said
    assert snapshot(game.folder) == before


def test_staged_amendments_tell_nobody_until_they_are_applied(game):
    amend(game, "unit", MON, "IN1", "--cv", 3, "--reason", "Fever", "--stage")
    amend(game, "pool", MON, "IN", "-1", "--reason", "Fever", "--stage")
    assert "as it is" in amend(game, "unit", MON, "IN1", "--cv", 3, "--reason", "x", "--stage", status=1).err
    assert not game.letters() and "2. The counter mix" in amend(game).out
    amend(game, "--apply")
    assert [letter["To"] for letter in game.letters()] == [KING, RED]
    assert "Nothing is staged" in amend(game, "--apply", status=1).err


def test_a_false_rumour_reads_as_a_true_one_and_only_the_log_knows(tmp_path):
    mails = []
    for name, blocks in (("true", ["AR-3"]), ("false", ["IN-1"])):
        (tmp_path / name).mkdir()
        game = MailGame.started(tmp_path / name, {MON: {"0708": blocks}, REP: {"1208": ["IN-4"]}})
        game.letters()
        amend(game, "rumour", REP, "0708", *(["--blocks", "AR-3"] if name == "false" else []), "--reason", "A ruse")
        (letter,) = game.letters()
        game.turn()
        mails.append((letter["To"], letter["Subject"], words(letter), game.report(REP, "report.json")))
        assert f"a {name} rumour tells the republicans" in (game.latest / "umpire.txt").read_text().lower()
    assert mails[0] == mails[1] and "ruse" not in str(mails[0])
    assert "A rumour tells of 1 block (1 AR" in game.report(REP)
    assert "for itself" in amend(game, "rumour", REP, "1208", "--blocks", "AR-3", "--reason", "x", status=1).err


def test_a_result_stands_through_an_amendment_unless_its_battle_changes(tmp_path):
    deploy = {MON: {"0708": ["IN-4"], "0706": ["IN-4"]}, REP: {"0808": ["IN-4"], "0806": ["IN-4"]}}
    game = MailGame.started(tmp_path, deploy, battles="tabletop")
    game.turn(monarchists=[f"{{units: 070{row}, move: 080{row}, stance: aggressive}}" for row in (6, 8)])
    tuxwar("result", game.folder, "--automatic", "0808")
    game.letters()
    said = amend(game, "owner", "Nysa", "nobody", "--reason", "A rising").out
    assert "Answers that stand: the battle at 0808" in said and len(game.status["questions"]) == 1
    assert [letter["Subject"] for letter in game.letters()] == ["[spring] An amendment to the turn that has begun"] * 2
    said = amend(game, "unit", REP, "IN1", "--cv", 2, "--reason", "Fever").out
    assert "dropped, as the question has changed or gone: the battle at 0808" in said
    told = [words(letter) for letter in game.letters() if letter["To"] == KING]
    assert "no longer stands" in told[0] and "THE BATTLE AT 0808" in told[1] and "Fever" not in str(told)
    tuxwar("result", game.folder, "--automatic", "all")
    assert "Fever" in tuxwar("verify", game.folder).out


def test_an_amendment_can_take_away_all_that_a_paused_turn_waits_for(tmp_path):
    game = MailGame.started(tmp_path, battles="tabletop")
    game.turn(monarchists=[ATTACK])
    said = amend(game, "relation", MON, REP, "peace", "--reason", "A truce").out
    assert game.status["questions"] == [] and "tuxwar run" in said
    told = words(next(each for each in game.letters() if "turn that has begun" in each["Subject"]))
    assert "Your orders for it cannot be changed" in told and "awaited" not in told
    tuxwar("run", game.folder)
    assert not any(each["battle"] for each in game.log["encounters"])
    tuxwar("verify", game.folder)
