"""Turns that pause for choices and for tabletop battles."""

import re
from datetime import UTC, datetime

import pytest

from tests.support.playing import MON, REP, tuxwar
from tests.support.post import BOSS, KING, RED, WEEKLY, MailGame, enclosed, message, words
from tuxwar_pbem.campaign import folder

FACING = {MON: {"0708": ["IN-4", "AR-3"], "0710": ["MK-4"]}, REP: {"0808": ["IN-4"], "0810": ["IN-2"]}}
MARCH = "{units: 0708, move: 0808}"
ATTACK = "{units: 0708, move: 0808, stance: aggressive, flank: AR1, time: dawn}"


@pytest.fixture
def start(tmp_path, monkeypatch):
    def started(mon, rep=(), **settings):
        monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
        game = MailGame.started(tmp_path, FACING, deadline=WEEKLY, **settings)
        game.tick()
        game.letters()
        game.turn(monarchists=mon, republicans=rep)
        return game

    return started


def form(game, *changes):
    (file,) = game.folder.glob("turns/002/battles/*/result.yaml")
    text = file.read_text()
    for old, new in changes:
        assert re.search(old, text)
        text = re.sub(old, new, text, count=1)
    return game.file(text, "result.yaml")


def test_a_side_is_asked_and_the_other_is_told_only_that_the_turn_is_paused(start):
    game = start([MARCH], choices="ask")
    asked, told = game.letters()
    assert "IN-4 (CV 4, Defensive)" in words(asked) and "* fight" in words(asked) and "pick fight" in words(asked)
    assert (told["To"], words(told)) == (RED, "Turn 2 has begun, and is paused. Nothing is needed from you now.")
    assert game.status | {"turn": 2, "questions": [{"kind": "choice", "side": MON}], "deadline": None} == game.status
    assert "already begun" in words(*game.hand_in(message(RED, sheet=game.signed(REP))))
    assert "can no longer change" in game.submit(REP, status=1).err
    tuxwar("run", game.folder, status=1)
    assert game.letters() == []

    game.hand_in(message(KING, "Decline.\n\n> fight\n", reply_to=asked))
    game.tick()
    assert (game.log["encounters"][0]["battle"], game.status["questions"]) == (None, [])
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("body", "threaded", "told"),
    [
        ("fight", False, "add your password"),
        ("I would never fight", True, "no answer"),
        ("retreat", True, "not open to you"),
    ],
)
def test_an_answer_is_never_guessed_or_taken_from_a_forger(start, body, threaded, told):
    game = start([MARCH], choices="ask")
    asked = game.letters()[0]
    assert told in words(game.hand_in(message(KING, body, reply_to=asked if threaded else None))[-1])
    assert game.status["questions"]


def test_a_side_gets_one_mail_for_each_round_of_questions(start):
    game = start([MARCH, "{units: MK1, move: 0810}"], ["{units: IN1, stance: cautious}"], choices="ask")
    asked = {letter["To"]: letter for letter in game.letters()}
    assert (words(asked[KING]).count("Your force of"), words(asked[RED]).count("Your force of")) == (2, 1)
    game.hand_in(message(KING, "0808 cautious\ndecline at 810", reply_to=asked[KING]))
    game.tick()
    assert game.letters() == []
    tuxwar("answer", game.folder, REP, "defensive")
    (again,) = game.letters()
    assert again["To"] == KING and "* fight" in words(again)
    tuxwar("answer", game.folder, MON, "0808", "fight")
    assert [(each["results"], bool(each["battle"])) for each in game.log["encounters"]] == [
        ([7, 9], True),
        ([9], False),
    ]
    tuxwar("verify", game.folder)


def test_after_the_set_time_the_standing_order_applies(start):
    game = start([MARCH], choices="ask", answer_within="10d")
    game.tick("2027-03-24T23:59Z")
    assert game.status["questions"]
    game.tick("2027-03-25T00:00Z")
    assert game.log["encounters"][0]["battle"]["attacker"] == MON
    assert (game.status["deadline"], game.status["paused"]) == ("2027-04-03T17:00:00Z", None)


def test_each_side_is_briefed_and_the_umpire_has_both(start):
    game = start([ATTACK], battles="tabletop")
    letters = {letter["To"]: letter for letter in game.letters()}
    ours, theirs = words(letters[KING]), words(letters[RED])
    assert (
        "Your army, of 175 points" in ours and "your orders send AR1" in ours and "Dawn, as your orders have it" in ours
    )
    assert "The Republicans alone dice for and place terrain" in ours and "You out-scouted the Republicans" in ours
    assert "Neither side may ambush" in theirs and "AR" not in theirs
    assert b"armour" not in enclosed(letters[RED], "briefing.html")
    both = enclosed(letters[BOSS], "0808-monarchists-republicans-umpire.html").decode()
    assert "175 points" in both and "100 points" in both
    game.tick("2028-01-01T00:00Z")
    tuxwar("run", game.folder, "--force", status=1)
    assert game.status["questions"] == [{"kind": "battle", "side": None}]
    assert [letter["Subject"] for letter in game.letters()] == ["[spring] Reminder: the battle at 0808"] * 2

    tuxwar(
        "result",
        game.folder,
        form(game, ("held:", "held: Monarchist"), ("AR1: 3", "AR1: 0"), (r"(republicans:\s+IN1:) 4", r"\1 3")),
    )
    assert (game.unit(MON, "AR1"), game.unit(MON, "IN1")["hex"], game.unit(REP, "IN1")["cv"]) == (None, "0808", 3)
    assert game.unit(REP, "IN1")["hex"] != "0808" and "tabletop" in game.report(REP)
    tuxwar("verify", game.folder)


def test_a_column_s_briefing_has_its_corner_and_its_second_bound(start):
    text = words(
        next(
            each
            for each in start([ATTACK], ["{units: IN1, stance: peacetime}"], battles="tabletop").letters()
            if each["To"] == RED
        )
    )
    corners = re.search(
        r"You enter in column at the (\w+)-(\w+) corner.* opposite corner, the (\w+)-(\w+)\.", text
    ).groups()
    assert set(corners) == {"north", "south", "east", "west"}
    assert "second bound" in text and "You move first" in text


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ([], "`held` is not filled in"),
        ([("held:", "held: greens")], "did not fight here"),
        ([("held:", "held: nobody"), ("AR1: 3", "AR1: 4")], "cannot end at '4'. Use 0, 1, 2 or 3"),
        ([("held:", "held: nobody"), ("AR1: 3", "MK1: 3")], "Nothing is said of AR1"),
        (
            [("held:", "held: republicans"), (r"(republicans:\s+IN1:) 4", r"\1 0")],
            "cannot hold the field with no troops",
        ),
        ([("held:", "held: nobody"), ("turn: 2", "turn: 1")], "not for turn 2"),
    ],
)
def test_an_impossible_result_is_refused(start, changes, told):
    game = start([ATTACK], battles="tabletop")
    said = tuxwar("result", game.folder, form(game, *changes), status=1).err
    assert told in said and "result.yaml, line" in said and game.status["questions"]


def test_small_battles_never_pause_and_any_can_go_to_the_automatic_rules(start):
    game = start([ATTACK, "{units: MK1, move: 0810, stance: aggressive}"], battles="tabletop", tabletop_from=7)
    assert len(game.status["questions"]) == 1
    tuxwar("result", game.folder, "--automatic", "0808")
    assert [bool(each["battle"]["volleys"]) for each in game.log["encounters"]] == [True, True]
    tuxwar("verify", game.folder)


def test_a_paused_turn_can_be_rolled_back(start):
    game = start([ATTACK], battles="tabletop")
    tuxwar("rollback", game.folder, "--reason", "A wrong sheet")
    assert not list((game.folder / "mail/outbox").glob("*briefing*"))
    game.turn(monarchists=[])
    assert game.log["encounters"] == []


def test_an_answer_can_be_corrected_in_its_thread_and_its_time_extended(start):
    game = start([MARCH], choices="ask")
    (correction,) = game.hand_in(message(KING, "retreat", reply_to=game.letters()[0]))
    tuxwar("extend", game.folder, "5d")
    assert [(letter["To"], "Sunday 21 March" in words(letter)) for letter in game.letters()] == [(KING, True)]
    game.tick("2027-03-20T00:00Z")
    assert "answer is taken" in words(*game.hand_in(message(KING, "decline", reply_to=correction)))


def test_a_dry_run_plays_through_a_pause_and_a_side_may_resign_in_one(start):
    game = start([MARCH], choices="ask")
    said = tuxwar("run", game.folder, "--dry-run").out
    assert "Battle at 0808" in said and "would pause at 0808" in said
    game.hand_in(message(KING, f"resign\n{game.password(MON)}"))
    game.tick()
    assert game.status["winner"] == REP
    tuxwar("verify", game.folder)


def test_a_game_finished_in_a_pause_archives_that_turn_s_sheets(start):
    game = start([ATTACK], battles="tabletop")
    tuxwar("finish", game.folder)
    assert "Turn 2: not played; its 2 sheets OK" in tuxwar("verify", game.folder / "archive.zip").out
    assert not list((game.folder / "mail/outbox").glob("*briefing*"))
