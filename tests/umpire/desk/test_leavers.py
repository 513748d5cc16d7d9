"""What goes with a player who is replaced, and what stays."""

import pytest

from tests.support.playing import MON, REP, tuxwar
from tests.support.post import KING, RED, MailGame, message, words

NEW, MARCH = "new@example.org", ["{units: IN1, move: 1008}"]
PARTING = "press: [{to: all, text: Farewell}]\nnews: [Farewell]\n"


@pytest.fixture
def game(tmp_path):
    return MailGame.started(tmp_path)


def ask(game, word):
    game.hand_in(message(RED, f"password: {game.password(REP)}\n\n{word}"))


@pytest.mark.parametrize("by_mail", [True, False])
@pytest.mark.parametrize("word", ["resign", "draw"])
def test_his_orders_stand_and_his_words_go_even_after_a_rollback(game, word, by_mail):
    game.submit(MON, extra="draw: yes")
    game.submit(REP, MARCH, "" if by_mail else f"{PARTING}{word}: yes")
    for said in (word, "press to all: Farewell") if by_mail else ():
        ask(game, said)
    assert "is dropped" in tuxwar("replace", game.folder, REP, NEW).out
    for _ in range(2):
        tuxwar("run", game.folder)
        assert not game.status["over"] and game.unit(REP, "IN1")["hex"] == "1008"
        assert "Farewell" not in game.report(MON) and "changed hands" not in game.report(MON)
        tuxwar("verify", game.folder)
        tuxwar("rollback", game.folder, "--reason", "Again")


def test_a_rollback_to_before_he_left_does_not_revive_his_offer(game):
    game.submit(REP, MARCH, "draw: yes")
    game.turn()
    tuxwar("replace", game.folder, REP, NEW)
    tuxwar("rollback", game.folder, "--reason", "Again")
    game.submit(MON, extra="draw: yes")
    tuxwar("run", game.folder)
    assert not game.status["over"]
    tuxwar("verify", game.folder)


def test_the_newcomer_may_resign_for_himself(game):
    game.submit(REP, extra="resign: yes")
    tuxwar("replace", game.folder, REP, NEW)
    game.submit(REP, extra="resign: yes")
    game.turn()
    tuxwar("rollback", game.folder, "--reason", "Again")
    tuxwar("run", game.folder)
    assert game.status["winner"] == MON
    tuxwar("verify", game.folder)


def test_those_who_were_offered_a_draw_hear_that_it_is_off(game):
    game.tick()
    ask(game, "draw")
    tuxwar("replace", game.folder, REP, "bot")
    assert [(each["To"], "no longer stands" in words(each)) for each in game.letters()] == [(KING, True)]


def test_in_a_paused_turn_the_newcomer_makes_the_choice(game):
    game.settle(choices="ask")
    game.turn(republicans=["{units: IN1, move: 0708}"])
    asked = game.status["questions"]
    assert {"kind": "choice", "side": REP} in asked
    ask(game, "resign")
    assert game.status["questions"] != asked
    tuxwar("replace", game.folder, REP, NEW)
    assert game.status["questions"] == asked
    tuxwar("replace", game.folder, REP, "bot")
    assert {"kind": "choice", "side": REP} not in game.status["questions"]
    tuxwar("run", game.folder, "--force")
    assert (game.status["turn"], game.status["over"]) == (3, False)
    tuxwar("verify", game.folder)
