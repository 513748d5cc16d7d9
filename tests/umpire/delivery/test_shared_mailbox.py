"""Several campaigns in one mailbox, and an umpire who plays from it."""

import pytest

from tests.support.playing import MON, REP, ground, snapshot, tuxwar
from tests.support.post import DEPLOY, DESK, KING, RED, MailGame, message, words

BLUE = "blue@example.org"


@pytest.fixture
def start(tmp_path, imap, smtp):
    def started(name, king, red, **settings):
        game = MailGame(tmp_path / name, "--scenario", ground(tmp_path, DEPLOY))
        mail = {"address": DESK, "imap": imap.settings, "smtp": smtp.settings}
        game.settle(players={MON: [king], REP: [red]}, mail=mail, **settings)
        return game

    return started


@pytest.fixture
def both(start, smtp):
    """The king plays in both."""
    games = start("spring", KING, RED), start("autumn", KING, BLUE)
    for game in games:
        game.tick()
    return games


def holds(game, text):
    return any(text.encode() in data for data in snapshot(game.folder).values())


def subjects(game):
    return [entry["subject"] for entry in game.inbox]


@pytest.mark.parametrize("together", [True, False])
def test_each_campaign_takes_its_own_mail_alone(both, imap, smtp, together):
    spring, autumn = both
    _, welcome = smtp.letters_to(KING)
    smtp.received.clear()
    imap.add(message(KING, spring.signed(MON), "sheet", reply_to=welcome))
    imap.add(message(KING, f"status\npassword: {autumn.password(MON)}", "password"))
    imap.add(message(KING, "help", "thread", reply_to=welcome), folder=imap.JUNK)
    imap.add(message(KING, "help", "Re: [spring] Welcome"))
    imap.add(message(KING, autumn.signed(MON).replace(autumn.password(MON), "forgotten"), "name"))
    imap.add(message(BLUE, "help", "roster"))
    imap.add(message("stranger@example.net", "Hello"))
    tuxwar("tick", autumn.folder, spring.folder) if together else (spring.tick(), autumn.tick())
    assert subjects(spring) == ["sheet", "Re: [spring] Welcome"]
    assert subjects(autumn) == ["thread", "password", "name", "roster"]
    assert (spring.status["received"], smtp.recipients()) == ([MON], [BLUE, *[KING] * 5])
    assert not holds(spring, autumn.password(MON)) and not holds(autumn, spring.password(MON))


def test_mail_that_cannot_be_told_apart_gets_one_answer_and_is_kept_by_neither(both, imap, smtp):
    spring, autumn = both
    smtp.received.clear()
    for body in (
        "status",
        "campaign: winter\nside: monarchists\nturn: 2\norders: []",
        spring.signed(MON) + autumn.signed(MON),
    ):
        imap.add(message(KING, body))
    for _ in range(2):
        autumn.tick(), spring.tick()
        imap.reset_uids()
    answers = [words(letter) for letter in smtp.letters_to(KING)]
    assert ["`campaign: autumn` or `campaign: spring`" in each for each in answers] == [True] * 3
    assert spring.inbox == autumn.inbox == []


@pytest.mark.parametrize("typed", [True, False])
def test_one_mail_with_a_sheet_for_each_gives_each_its_own(both, imap, typed):
    sheets = [game.signed(MON, ["{units: IN1, move: 0608}"]) for game in both]
    imap.add(message(KING, sheets[0], sheet=sheets[1]) if typed else message(KING, sheet=sheets))
    for game, other in (both, both[::-1]):
        game.tick()
        assert game.status["received"] == [MON] and "another campaign" not in game.inbox[0]["why"]
        assert not holds(game, other.password(MON))


def test_a_campaign_that_is_not_known_here_keeps_its_mail(start, imap):
    spring, autumn = start("spring", KING, RED), start("autumn", KING, BLUE)
    imap.add(message(KING, sheet=autumn.signed(MON)))
    spring.tick(), autumn.tick()
    assert (spring.inbox, autumn.status["received"]) == ([], [MON])


def test_the_umpire_plays_from_the_campaign_s_own_mailbox(start, imap, smtp):
    game = start("spring", DESK, RED, umpire=DESK)
    assert "Sent folder" in tuxwar("doctor", game.folder).out
    game.tick()
    imap.add(message(DESK, "Buy milk", "Note to self"))
    imap.add(message("bank@example.net", "Your statement"))
    assert (game.tick().words, game.inbox) == ("", [])
    imap.add(message(DESK, game.signed(MON, ["{units: IN1, move: 0608}"]), reply_to=smtp.letters_to(DESK)[-1]))
    imap.add(message(RED, game.signed(REP)))
    assert "Turn 2 is played" in game.tick().out
    assert (game.tick().words, len(game.inbox), game.unit(MON, "IN1")["hex"]) == ("", 2, "0608")
    assert game.status["waiting_for"] == [MON, REP]
