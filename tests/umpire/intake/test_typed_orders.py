"""Orders as they are typed on a phone: none is lost, and a sheet that has lost them all replaces nothing."""

import json
import re
import shutil

import pytest

from tests.support.playing import MON, REP
from tests.support.post import DESK, KING, RED, MailGame, message, words
from tuxwar_pbem.reading.commented_orders import commented_lines
from tuxwar_pbem.reading.lost_dashes import relisted

TYNN, SOGHEIM = "Deploy IN at Tynn", "Deploy IN at Sogheim"
BRACED = "{deploy: IN, at: Turek}"


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    game = MailGame(tmp_path_factory.mktemp("typed") / "spring")
    game.settle(players={REP: [RED]}, mail={"address": DESK, "answers_a_day": 500})
    game.tick()
    (welcome,) = (letter for letter in game.letters() if letter["To"] == RED)
    game.welcome = welcome.get_body(("plain",)).get_content().replace("\r\n", "\n")
    game.short = re.search(r"(?ms)^campaign:.*?\n(?=\n)", game.welcome)[0]
    assert "1 accepted" in send(game, f"{game.short}- Deploy IN at Mirbat\n")
    return game


@pytest.fixture
def game(opened, tmp_path):
    game = MailGame.__new__(MailGame)
    vars(game).update(vars(opened), folder=shutil.copytree(opened.folder, tmp_path / "spring"))
    return game


def send(game, text, **options):
    return " ".join(map(words, game.hand_in(message(RED, text, **options))))


def standing(game):
    return json.loads((game.folder / "head.json").read_text())["sheets"][REP]["hash"]


def test_sentences_under_the_short_sheet_are_taken_every_time(game):
    marked = "On Monday the umpire wrote:\n" + re.sub("(?m)^", "> ", game.welcome)
    for typed, count in [
        (f"- {SOGHEIM}", 1),
        (f"{TYNN}\n\nSent from my iPhone", 1),
        (game.short.partition("like: ")[2], 1),
        (f"• {TYNN}\n• {SOGHEIM}\n\n{marked}", 2),
        (f"\n{SOGHEIM}\n{TYNN}\n\n{game.welcome}", 2),
        (f"- {BRACED}\n\n{SOGHEIM}\n{TYNN}\nBob", 3),
        (f"{BRACED}\n - {SOGHEIM}\n   - {TYNN}", 3),
        ("None", 0),
        (f"none\n\n{marked}", 0),
    ]:
        answer = send(game, f"{game.short}{typed}\n")
        assert f"{count} accepted, 0 refused" in answer and "Left out" not in answer and "#" not in answer, typed


def test_a_sheet_that_has_lost_its_orders_replaces_nothing(game):
    before, top = standing(game), game.short.partition("#")[0]
    for text, told in [
        (f"{top}# - {{deploy: IN, at: Tynn}}", "only a comment"),
        (f"{top}# {TYNN}", "only a comment"),
        (f"{top}# Add yours below, like: deploy MT at Sogheim", "only a comment"),
        (game.short, "orders: none"),
        (f"{game.short}> - {TYNN}", "marked as quoted"),
        (f"{game.short}> {TYNN}", TYNN),
        (f"{game.short}Deploy IN Tyn", "Did you mean Tynn"),
        (f"{top}\nThanks\n{TYNN}", TYNN),
    ]:
        assert told in send(game, f"{text}\n") and standing(game) == before, text
    blank = game.report(REP, "orders.yaml")
    edited = re.sub(r"at: \w+", "at: 0101", blank, count=1)
    assert "only a comment" in send(game, "", sheet=edited) and standing(game) == before
    assert "now stands" in send(game, "", sheet=blank)


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("a1\nb1", "- a1\n- b1"),
        ("x: 1, y: 2\n- x: [3, 4], y: 5", "- {x: 1, y: 2}\n- {x: [3, 4], y: 5}"),
        ("1. a1\n2) b1\n-c1", "-  a1\n-  b1\n- c1"),
        (" - {x: 1}\n- {y:\n  2}\n{z: 3}", "- {x: 1}\n- {y:\n  2}\n- {z: 3}"),
        ("  - x: 1\n    y:\n      - a1\n      - b1\n c1", "- x: 1\n  y:\n    - a1\n    - b1\n- c1"),
        ("- a1\n  and more\n# b1\npress: []", "- a1\n  and more\n# b1\npress: []"),
        ("  x: 1\n  y: 2", "  x: 1\n  y: 2"),
    ],
)
def test_each_order_is_put_at_the_margin_after_a_dash(typed, listed):
    def fault_in(text):
        return None if re.fullmatch(r"\w1", text) else "No."

    assert relisted(f"orders:\n{typed}", "mail", fault_in) == f"orders:\n{listed}"


@pytest.mark.parametrize(
    "order", ["- {war: north}", "{merge: [IN1, IN2]}", "- repair: Nysa", "- all hold", "AR1 to Turek", "hold Nysa"]
)
def test_any_order_after_a_hash_is_known_for_one(order):
    assert commented_lines(f"orders:\n# Nysa: AR1 (CV 3). Holding.\n# - {{hold: [UNIT]}}\n# {order}") == (4,)


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("attack 0908 with IN1\nAR1 to Nysa", 2),
        ("- attack 0908 with IN1\n  AR1 to Nysa", 2),
        ("attack 0908 with IN1\nand AR1", 1),
        ("- IN1,\nAR1 to Nysa", 1),
    ],
)
def test_two_whole_orders_are_never_read_as_one(tmp_path, typed, count):
    game = MailGame.started(tmp_path)
    answer = " ".join(map(words, game.hand_in(message(KING, f"{game.signed(MON)}{typed}\n"))))
    assert f"{count} accepted, 0 refused" in answer
