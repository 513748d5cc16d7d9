"""What is done with each kind of message, and who is answered."""

import io
import re
import sys

import pytest

from tests.support import mail_messages
from tests.support.playing import MON, REP, tuxwar
from tests.support.post import BOSS, DESK, KING, RED, MailGame, enclosed, message, words
from tuxwar_pbem.umpire.intake import sheets

MARCH = ["{units: IN1, move: 0608}"]


@pytest.fixture
def game(tmp_path):
    return MailGame.started(tmp_path)


def test_the_welcome_says_how_to_play_and_carries_the_first_report_and_sheet(tmp_path):
    game = MailGame(tmp_path / "spring", "--player", f"monarchists={KING}")
    (welcome,) = game.letters()
    assert welcome["To"] == KING and game.password(MON) in words(welcome) and "Opening report" in words(welcome)
    assert enclosed(welcome, "orders.yaml").decode() == game.report(MON, "orders.yaml")
    assert b"stance" in enclosed(welcome, "rules.html")

    game.settle(mail={"address": DESK})
    tuxwar("send", game.folder)
    (again,) = (game.folder / "mail/outbox").iterdir()
    assert DESK.encode() in again.read_bytes().splitlines()[0]


def test_a_sheet_gets_a_threaded_receipt_at_the_roster_address_alone(game):
    sent = message(f"The King <{KING.upper()}>", sheet=game.signed(MON, MARCH), Reply_To="spy@example.org", Cc=RED)
    (receipt,) = game.hand_in(sent)
    assert (receipt["To"], receipt["Cc"], receipt["Subject"]) == (KING, None, "Re: Orders")
    assert receipt["In-Reply-To"].encode() in sent and receipt["Auto-Submitted"] == "auto-replied"
    assert re.search("This sheet now stands.* [0-9a-f]{64}", words(receipt))
    assert "image/png" in [part.get_content_type() for part in receipt.walk()]
    assert game.status["waiting_for"] == [REP]


def test_a_turn_s_mail_is_the_report_with_its_json_and_the_next_sheet(game):
    game.tick()
    game.letters()
    game.turn()
    letters = {letter["To"]: letter for letter in game.letters()}
    assert letters.keys() == {KING, RED}
    assert " ".join(game.report(REP).split("INTELLIGENCE", 1)[1].split()) in words(letters[RED])
    for name in ("report.json", "orders.yaml"):
        assert enclosed(letters[RED], name).decode() == game.report(REP, name)
    assert 'src="cid:' in letters[RED].get_body(("html",)).get_content()


def test_orders_typed_above_a_quoted_sheet_come_by_standard_input(game, monkeypatch):
    old = game.signed(MON, ["{units: IN1, move: 0808}"])
    body = (
        f"Hello!\n\n{game.signed(MON, MARCH)}\nRegards,\nThe King\n\n-----Original Message-----\nFrom: {KING}\n\n{old}"
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(message(KING, body))))
    tuxwar("submit", game.folder, "-")
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda text: re.sub("password: .*", "password: guess", text), "has the wrong password"),
        (lambda text: re.sub("password: .*\n", "", text), "has no password"),
        (lambda text: text.replace("campaign: spring", "campaign: autumn"), "this address serves 'spring'"),
        (lambda text: text.replace(f"side: {MON}", f"side: {REP}"), "you play monarchists"),
        (lambda text: text.replace("turn: 2", "turn: 1"), "too late: turn 1 has already been played"),
        (lambda text: text.replace("turn: 2", "turn: 3"), "Turn 3 is not open yet"),
        (lambda text: text + "  - {units: [", "orders.yaml, line 7"),
        (lambda text: None, "I found no orders"),
        (lambda text: [text, text.replace("0608", "0609")], "Send just one"),
    ],
)
def test_a_sheet_that_is_not_taken_is_told_why_and_which_stands(game, change, told):
    (receipt,) = game.hand_in(message(KING, sheet=game.signed(MON)))
    (answer,) = game.hand_in(message(KING, sheet=change(game.signed(MON, MARCH))))
    assert answer["To"] == KING and told in words(answer)
    assert re.search("[0-9a-f]{64}", words(receipt))[0] in words(answer)
    assert game.password(MON) not in answer.as_string()
    assert (game.status["waiting_for"], game.inbox[-1]["fate"]) == ([REP], "refused")


def test_an_unedited_sheet_sent_beside_the_real_one_is_passed_over(game):
    game.hand_in(message(KING, game.signed(MON, MARCH), sheet=game.report(MON, "orders.yaml")))
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


@pytest.mark.parametrize(
    ("sender", "headers", "why"),
    [
        ("stranger@example.org", {}, "not on the roster"),
        (DESK, {}, "own address"),
        (KING, {"Auto_Submitted": "auto-replied"}, "auto"),
        (KING, {"List_Id": "<club.example.org>"}, "list"),
    ],
)
def test_strangers_and_robots_get_no_answer_and_are_listed(game, sender, headers, why):
    sent = message(sender, sheet=game.signed(MON), **headers)
    assert [letter["To"] for letter in game.hand_in(sent)] == ([BOSS] if "roster" in why or "own addr" in why else [])
    assert why in tuxwar("inbox", game.folder).out
    assert (game.folder / game.inbox[0]["file"]).read_bytes() == sent
    assert game.status["waiting_for"] == [MON, REP]


def test_the_umpire_hears_of_a_bounce_once(game):
    bounce = mail_messages.notice("failed")
    assert [letter["To"] for letter in game.hand_in(bounce)] == [BOSS]
    assert game.hand_in(b"X-Again: yes\r\n" + bounce.replace(b"Message-ID: <", b"Message-ID: <2", 1)) == []


def test_a_message_takes_effect_once(game):
    first = message(KING, sheet=game.signed(MON))
    game.hand_in(first)
    game.hand_in(message(KING, sheet=game.signed(MON, MARCH)))
    assert game.hand_in(b"Received: by another route\r\n" + first) == []
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


def test_answers_are_capped_but_no_order_is_lost_and_forgers_use_up_no_receipts(game):
    game.settle(mail={"address": DESK, "answers_a_day": 2})
    assert [len(game.hand_in(message(KING, "Hello?"))) for _ in range(3)] == [2, 0, 0]  # The umpire gets it once.
    sheets = [game.signed(MON), game.signed(MON), game.signed(MON, MARCH)]
    assert [len(game.hand_in(message(KING, sheet=sheet))) for sheet in sheets] == [1, 1, 0]
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


def test_a_message_that_breaks_the_program_is_kept_and_blocks_nothing(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sheets, "receipt_of", lambda _: 1 / 0)
        assert {letter["To"] for letter in game.hand_in(message(KING, sheet=game.signed(MON)))} == {BOSS, KING}
    assert (game.inbox[0]["fate"], game.status["waiting_for"]) == ("failed", [MON, REP])
    game.hand_in(message(RED, sheet=game.signed(REP)))
    assert game.status["waiting_for"] == [MON]


def test_help_status_and_the_last_report(game):
    assert "orders.yaml" in words(*game.hand_in(message(KING, subject="Help")))
    status = words(*game.hand_in(message(KING, "status")))
    game.submit(REP)
    assert status == words(*game.hand_in(message(KING, "status"))) == "Turn 2 is next. No sheet stands for turn 2 yet."
    assert "needs your password" in words(*game.hand_in(message(KING, "report")))
    (report,) = game.hand_in(message(KING, f"report\npassword: {game.password(MON)}"))
    assert enclosed(report, "report.json").decode() == game.report(MON, "report.json")


def test_press_by_mail_goes_with_the_reports_and_without_the_password(game):
    game.hand_in(message(KING, f"press to Republicans: Think again.\nResign!\n\npassword: {game.password(MON)}"))
    game.turn()
    assert "| Think again.\n  | Resign!\n" in game.report(REP)
    assert game.password(MON) not in game.report(REP) and not game.status["over"]


def test_a_resignation_by_mail_ends_the_game_at_the_next_tick(game):
    assert "needs your password" in words(*game.hand_in(message(KING, "resign")))
    game.hand_in(message(KING, game.password(MON), subject="resign"))
    game.tick()
    assert game.status["winner"] == REP


def test_a_draw_needs_every_side(game):
    assert {letter["To"] for letter in game.hand_in(message(KING, f"draw\n{game.password(MON)}"))} == {KING, RED}
    game.tick()
    assert not game.status["over"]
    game.hand_in(message(RED, f"draw\n{game.password(REP)}"))
    game.tick()
    assert (game.status["over"], game.status["winner"]) == (True, None)


def test_a_team_all_get_the_receipt(game):
    game.settle(players={MON: [KING, "queen@example.org"], REP: [RED]})
    assert [letter["To"] for letter in game.hand_in(message(KING, sheet=game.signed(MON)))] == [
        KING,
        "queen@example.org",
    ]


def test_requests_beside_a_sheet_are_acted_on_and_a_stray_order_is_pointed_out(game):
    (receipt,) = game.hand_in(message(KING, "Oops, also:\n- {units: AR1, move: 0608}", sheet=game.signed(MON)))
    assert "NOT taken as an order" in words(receipt)
    game.hand_in(message(KING, f"{game.signed(MON, MARCH)}\ndraw\n\npress to republicans: Hello there"))
    assert "Your offer of a draw by mail also stands" in words(*game.hand_in(message(KING, "Status please")))
    game.turn()
    assert "| Hello there" in game.report(REP) and game.unit(MON, "IN1")["hex"] == "0608"


def test_press_never_carries_an_order_or_another_side_s_letter(game):
    password = game.password(MON)
    (answer,) = game.hand_in(message(KING, f"{password}\npress to republicans: Truce?\n\n- {{units: AR1, move: 0908}}"))
    assert "none of it was sent" in words(answer)
    game.hand_in(message(KING, f"{password}\npress to all: Regretted"))
    game.hand_in(message(KING, f"{password}\npress: no"))
    game.hand_in(message(KING, f"{password}\nOne\npress to monarchists: Two", subject="Press to Republicans"))
    game.turn()
    assert re.findall(r"\| (.*)", game.report(REP)) == ["One"]


def test_a_word_in_a_wrapped_sentence_is_no_request(game):
    answer = words(game.hand_in(message(KING, f"{game.password(MON)}\nShould I\nresign\nor fight on?"))[-1])
    assert "gone to the umpire's desk" in answer and "I found no orders" not in answer


def test_a_name_straight_under_a_typed_sheet_is_left_out_and_said_to_be(game):
    (receipt,) = game.hand_in(message(KING, game.signed(MON, MARCH) + "Bob\n"))
    assert "1 accepted" in words(receipt) and "'Bob', was taken for your name" in words(receipt)


@pytest.mark.parametrize(
    "header", [b"<>", b"<a b@c>", b"plain", "<é@ü>".encode(), b"<" + b"x" * 2000 + b"@y>", b"<a@b> <c@d>"]
)
def test_an_odd_message_id_or_subject_does_not_stop_the_answer(game, header):
    sent = b"Message-ID: %s\r\nReferences: %s\r\nSubject: =?utf-8?q?a=0D=0ABcc:_x@y.org?=\r\nFrom: %s\r\n\r\nstatus\r\n"
    (answer,) = game.hand_in(sent % (header, header, KING.encode()))
    assert (answer["To"], answer["Bcc"], words(answer)[:14]) == (KING, None, "Turn 2 is next")


def test_a_sheet_s_own_press_is_no_request_even_when_its_line_is_wrapped(game):
    text = "We shall fight on the beaches and in the hills and never once give in to you"
    sheet = game.signed(MON, MARCH, f'press: [{{to: republicans, text: "{text}"}}]\n')
    (receipt,) = game.hand_in(mail_messages.mail(mail_messages.wrapped(sheet, 72), sender=KING))
    assert "1 accepted" in words(receipt)
    game.turn()
    assert game.report(REP).count("We shall fight") == 1


def test_a_receipt_says_if_part_of_the_mail_could_not_be_read(game):
    sheet = mail_messages.file("orders.yaml", game.signed(MON))
    damaged = mail_messages.file("winmail.dat", b"junk", "application/ms-tnef")
    (receipt,) = game.hand_in(mail_messages.mail(mail_messages.multipart("mixed", sheet, damaged), sender=KING))
    assert "now stands" in words(receipt) and "Part of your mail was not read. Outlook wrapped" in words(receipt)
