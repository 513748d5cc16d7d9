"""The desk: what comes to it, what the umpire is mailed, and what the player reads of his answer."""

import zipfile

import pytest

from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import BOSS, DESK, KING, RED, MailGame, message, words

BRIBE, SPY = '{special: "Bribe the mayor of Nysa"}', '{special: "Send a spy"}'
LETTER = 'press: [{to: umpire, text: "Is the ford open?"}]\n'


@pytest.fixture
def game(tmp_path):
    game = MailGame.started(tmp_path)
    game.tick()
    game.letters()
    return game


def desk(game, *args, status=0):
    return tuxwar("desk", game.folder, *args, status=status)


def waiting(game):
    return [(item["id"], item["kind"], item["seat"], item["text"]) for item in desk(game, "--json").json]


def flat(text):
    return " ".join(text.split())


def test_a_replaced_sheet_keeps_what_it_repeats_and_withdraws_the_rest(game):
    forward, receipt = game.hand_in(message(KING, sheet=game.signed(MON, [BRIBE, SPY], LETTER)))
    assert forward["To"] == BOSS and all(part in words(forward) for part in ("Bribe the mayor", "spy", "ford open"))
    assert "goes to the umpire's desk" in words(receipt) and game.status["desk"] == ["special", "special", "letter"]
    assert "On the desk: 2 special orders, 1 letter\n" in tuxwar("status", game.folder).out
    desk(game, "answer", 3, "It is.")
    forward, receipt = game.hand_in(message(KING, game.signed(MON) + "hold IN1\nspecial: Bribe the mayor of Nysa\n"))
    assert waiting(game) == [(1, "special", MON, "Bribe the mayor of Nysa")]
    assert "'Send a spy', so that is withdrawn" in words(receipt) and "withdrawn" in words(forward)
    assert "was withdrawn" in desk(game, "answer", 2, "No", status=1).err


def test_a_ruling_is_read_in_one_report_and_goes_through_rollback_and_the_archive(game):
    game.submit(MON, [BRIBE, SPY])
    before = snapshot(game.folder)
    desk(game, "rule", 1, "He takes it", "--file", game.file("- {owner: Nysaa, to: nobody}", "a.yaml"), status=1)
    assert snapshot(game.folder) == before
    game.letters()
    desk(game, "rule", 1, "He takes it", "--file", game.file("- {owner: Nysa, to: nobody}", "a.yaml"))
    king, red = game.letters()
    assert "The umpire rules: He takes it" in words(king) and "takes it" not in words(red) and "Nysa" in words(red)
    game.turn()
    report = flat(game.report(MON))
    assert "He takes it" in report and "has dealt with it" in report and "has yet to rule" in report
    assert "Bribe" not in game.report(REP, "report.json")
    desk(game, "rule", 2, "He is hanged", "--file", game.file("- {unit: IN1, side: monarchists, cv: 1}", "a.yaml"))
    game.submit(MON, ['{special: "A later thought"}'])
    tuxwar("rollback", game.folder, "--reason", "Again")
    assert waiting(game) == [(2, "special", MON, "Send a spy")]
    desk(game, "dismiss", 2)
    tuxwar("run", game.folder)
    assert "He takes it" in flat(game.report(MON)) and "'Send a spy' is dismissed" in flat(game.report(MON))
    game.hand_in(message(RED, "Dinner at eight?"))
    tuxwar("finish", game.folder)
    assert "He takes it" in tuxwar("verify", game.folder / "archive.zip").out
    assert b"Dinner" not in zipfile.ZipFile(game.folder / "archive.zip").read("archive.json")


def test_a_setting_makes_the_turn_wait_for_a_ruling(game):
    game.settle(hold_for_rulings="yes")
    game.submit(MON, [BRIBE])
    game.submit(REP, extra=LETTER)
    game.tick()
    assert "your ruling" in tuxwar("run", game.folder, status=1).err
    assert (game.status["turn"], game.status["held_for_ruling"]) == (2, True)
    desk(game, "dismiss", 1, "He is honest")
    game.tick()
    assert game.status["turn"] == 3 and [item[1] for item in waiting(game)] == ["letter"]


def test_a_question_in_prose_reaches_a_person_and_thanks_do_not(game):
    password = game.password(MON)
    forward, answer = game.hand_in(message(KING, f"Can cavalry swim?\npassword: {password}"))
    assert "gone to the umpire's desk" in words(answer) and password not in words(forward)
    game.hand_in(message(KING, "Thanks!\n\nSent from my iPhone"))
    game.hand_in(message(RED, f"{game.password(REP)}\npress to the umpire: Would this do?\n{{units: IN1, move: 0808}}"))
    *_, receipt = game.hand_in(message(RED, "Is Nysa a port?", sheet=game.signed(REP)))
    assert "beside that has gone to the umpire" in words(receipt)
    assert [item[1:3] for item in waiting(game)] == [("mail", MON), ("letter", REP), ("mail", REP)]
    desk(game, "answer", 1, "Only in summer.")
    (letter,) = game.letters()
    assert letter["To"] == KING and "Only in summer." in words(letter)


def test_an_umpire_who_plays_is_mailed_no_secret_and_no_mail_goes_round(game):
    game.settle(umpire=RED)
    forward, _ = game.hand_in(message(KING, sheet=game.signed(MON, [BRIBE])))
    assert forward["To"] == RED and "Bribe" not in words(forward) and MON not in forward.as_string()
    (answer,) = game.hand_in(message(RED, "I am away until May.", reply_to=forward))
    assert "Re:" in answer["Subject"]
    game.settle(umpire=DESK)
    forward, _ = game.hand_in(message(KING, "Why?"))
    assert not game.hand_in(forward.as_bytes())


def test_mail_with_no_password_cannot_crowd_out_a_players_own(game, monkeypatch):
    monkeypatch.setattr("tuxwar_pbem.umpire.desk.items.MOST_MAILED", 2)
    for number in (1, 1, 2, 3):
        *_, answer = game.hand_in(message(KING, f"What of {number}?"))
    assert "not put on the desk" in words(answer) and "with no password" in desk(game).out
    game.hand_in(message(KING, f"{game.password(MON)}\nWhat of 4?"))
    assert [item[3] for item in waiting(game)] == ["What of 1?", "What of 2?", "What of 4?"]
