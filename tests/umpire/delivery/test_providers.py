"""A player never loses a turn for something that a server did."""

import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import mail_servers as servers
from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import BOSS, DESK, KING, RED, WEEKLY, MailGame, message, parsed, words
from tuxwar_pbem.umpire.delivery import ping
from tuxwar_pbem.umpire.intake import fetching

MARCH = ["{units: IN1, move: 0608}"]


def days_on(days):
    return (datetime.now(UTC) + timedelta(days=days)).isoformat(timespec="seconds")


@pytest.fixture
def start(tmp_path, habits, smtp):
    def started(*deploy, **settings):
        mail = {"address": DESK, "imap": habits.settings, "smtp": smtp.settings}
        return MailGame.started(tmp_path, *deploy, **{"mail": mail, "deadline": WEEKLY} | settings)

    return started


@pytest.fixture
def game(start, smtp):
    game = start()
    game.tick()
    smtp.received.clear()
    return game


def stuck(game):
    return [each["what"] for each in game.status["stuck"]]


@pytest.mark.parametrize(
    ("command", "answer"), [("BODY", servers.THROTTLED), ("BODY", "NO Odd"), ("BODY", "OK"), ("SIZE", "NO Odd")]
)
def test_no_turn_runs_and_nobody_is_reminded_while_mail_is_unread(game, imap, habits, smtp, command, answer):
    imap.add(message(KING, sheet=game.signed(MON, MARCH)))
    habits.answers[command] = answer
    due = datetime.fromisoformat(game.status["deadline"])
    for hours in (-5, 13):
        game.tick((due + timedelta(hours=hours)).isoformat(), status=75)
    assert (game.status["turn"], stuck(game), smtp.recipients()) == (2, ["reading the mailbox"], [BOSS])
    assert datetime.fromisoformat(game.status["stuck"][0]["since"]) == due - timedelta(hours=5)
    habits.answers.clear()
    game.tick((due + timedelta(hours=14)).isoformat())
    assert (game.unit(MON, "IN1")["hex"], stuck(game)) == ("0608", [])


def test_a_message_that_never_comes_is_given_up_aloud_and_costs_nobody_time(game, imap, habits, smtp, monkeypatch):
    monkeypatch.setattr(fetching, "FEWEST_TRIES", 3)
    imap.add(message(KING, sheet=game.signed(MON)))
    imap.add(message(RED, sheet=game.signed(REP)))
    habits.answers["FETCH 1 .*BODY"] = "NO Damaged"
    game.tick(days_on(10), status=75)
    game.tick(days_on(14), status=75)
    assert "goes on without it" in game.tick(days_on(15)).out
    assert (game.status["turn"], game.status["waiting_for"]) == (2, [MON]) and game.status["deadline"] > days_on(17)
    assert "send it again" in " ".join(map(words, smtp.letters_to(KING)))
    assert game.tick(days_on(15)).words == ""


def test_a_sheet_in_junk_is_taken_and_spam_is_not_copied(game, imap):
    imap.add(message("pills@example.net", "Cheap"), folder=imap.JUNK)
    imap.add(message(KING, sheet=game.signed(MON)), folder=imap.JUNK)
    game.tick()
    assert (game.status["received"], len(game.inbox)) == ([MON], 1)


@pytest.mark.parametrize("command", ["EXAMINE.*Unwanted", "LIST"])
def test_junk_that_is_shut_holds_the_turn_for_a_time_but_never_the_inbox(game, imap, habits, monkeypatch, command):
    monkeypatch.setattr(fetching, "FEWEST_TRIES", 2)
    imap.add(message(KING, sheet=game.signed(MON)))
    imap.add(message(RED, sheet=game.signed(REP, extra="final: false\n")), folder=imap.JUNK)
    habits.answers[command] = "NO Damaged"
    assert "would not hand over the mail in" in game.tick(days_on(10), status=75).words
    assert (game.status["turn"], game.status["received"]) == (2, [MON])
    assert "goes on without it" in game.tick(days_on(14)).out
    assert (game.tick(days_on(14)).words, stuck(game)) == ("", [])
    habits.answers.clear()
    game.tick(days_on(14))
    assert game.status["received"] == [MON, REP]


def test_only_a_bounce_that_names_our_letter_holds_the_deadline(game, imap, smtp):
    def bounce(message_id):
        text = f"{RED}: no such user\n\nMessage-ID: {message_id}\n"
        imap.add(message("mailer-daemon@example.org", text, "Undeliverable"))

    game.turn()
    game.tick()
    bounce("<guess@example.org>")
    game.tick()
    assert (stuck(game), game.status["failed_mail"]) == ([], 0)
    bounce(smtp.letters_to(RED)[-1]["Message-ID"])
    game.tick(days_on(20))
    assert (game.status["turn"], stuck(game)) == (3, ["reaching the players"])
    assert "--force" in words(smtp.letters_to(BOSS)[-1])
    tuxwar("resend", game.folder, "--failed")
    game.tick(days_on(21))
    assert (game.status["turn"], stuck(game)) == (3, []) and game.status["deadline"] > days_on(23)
    game.settle(umpire=None)
    bounce(smtp.letters_to(RED)[-2]["Message-ID"])
    game.tick(days_on(21))
    assert (stuck(game), game.status["failed_mail"]) == ([], 0)


def test_an_alert_that_mail_is_put_off_goes_while_that_is_true(game, smtp):
    smtp.refuse[RED] = "451 Busy"
    game.turn()
    for _ in range(2):
        game.tick(status=75)
    assert [each["Subject"] for each in smtp.letters_to(BOSS)] == ["[spring] Trouble with sending mail"]


@pytest.mark.parametrize(
    ("step", "answer", "status"), [("DATA", servers.DAILY_LIMIT, 75), ("AUTH", servers.SMTP_OFF, 1)]
)
def test_a_deadline_does_not_run_until_the_welcome_has_left(start, smtp, step, answer, status):
    game = start()
    smtp.always[step] = answer
    for days in (0, 10, 20):
        game.tick(days_on(days), status=status)
    assert (game.status["turn"], game.status["failed_mail"], game.status["last_good_tick"]) == (2, 0, None)
    assert stuck(game) == ["sending mail", "reaching the players"]
    assert f"Stuck: sending mail, since {game.status['stuck'][0]['since_text']}" in tuxwar("status", game.folder).words
    assert "Stuck since" in tuxwar("doctor", game.folder, status=status).out
    smtp.always.clear()
    game.tick(days_on(21))
    assert (game.status["turn"], stuck(game)) == (2, []) and game.status["deadline"] > days_on(23)
    for player in (KING, RED):
        _welcome, notice = smtp.letters_to(player)
        assert game.status["deadline_text"] in words(notice)


def test_a_short_delay_moves_nothing_and_a_report_refused_for_good_holds_the_deadline(game, smtp):
    smtp.refuse[RED] = "451 Busy"
    game.turn()
    due = game.status["deadline"]
    game.tick(status=75)
    smtp.refuse.clear()
    game.tick(days_on(0.01))
    assert (game.status["deadline"], len(smtp.letters_to(RED))) == (due, 1)
    smtp.refuse[RED] = "550 No such user"
    game.turn()
    game.tick(days_on(0.02), status=1)
    game.tick(days_on(30))
    assert (game.status["turn"], stuck(game)) == (4, ["reaching the players"])
    game.settle(players={MON: [KING], REP: ["mended@example.org"]})
    game.tick(days_on(31))
    assert (game.status["turn"], stuck(game)) == (4, []) and game.status["deadline"] > days_on(33)


def test_a_player_who_could_not_be_told_that_his_sheet_was_refused_gets_time_to_mend_it(game, imap, smtp):
    imap.add(message(KING, sheet=game.signed(MON, ["{units: ["])))
    smtp.always["DATA"] = servers.DAILY_LIMIT
    for days in (0, 20):
        game.tick(days_on(days), status=75)
    smtp.always.clear()
    game.tick(days_on(21))
    assert (game.status["turn"], len(smtp.letters_to(KING))) == (2, 2) and game.status["deadline"] > days_on(23)


@pytest.mark.parametrize("header", ["In-Reply-To", "References"])
def test_a_question_that_leaves_late_under_a_new_id_can_be_answered_in_a_word(start, imap, smtp, header):
    game = start({MON: {"0708": ["IN-4"]}, REP: {"0808": ["IN-4"]}}, choices="ask")
    game.tick()
    game.turn(monarchists=["{units: 0708, move: 0808}"])
    smtp.replaces_ids, smtp.always["DATA"] = True, servers.DAILY_LIMIT
    game.tick(days_on(2), status=75)
    smtp.always.clear()
    game.tick(days_on(3))
    game.tick(days_on(3.5))
    *_, asked, more_time = smtp.letters_to(KING)
    assert game.status["questions"] and "outlook" in asked["Message-ID"] and "You now have until" in words(more_time)
    imap.add(message(KING, "decline", **{header: asked["References" if header == "References" else "Message-ID"]}))
    assert "Turn 2 is played" in game.tick(days_on(3.5)).out


def test_mail_from_before_the_campaign_is_not_fetched_unless_the_settings_or_its_age_say_so(start, imap, habits, smtp):
    for age in (timedelta(days=900), timedelta(minutes=5)):
        imap.add(message(KING, "Lunch?"), datetime.now(UTC) - age)
    game = start()
    game.tick()
    imap.reset_uids()
    game.tick()
    assert (game.inbox, [each for each in habits.commands if "BODY" in each]) == ([], [])
    game.settle(mail={"address": DESK, "imap": imap.settings, "since": days_on(-1)})
    game.tick()
    assert len(game.inbox) == 1

    head = json.loads((game.folder / "head.json").read_text())
    del head["mail"]["began"]
    (game.folder / "head.json").write_text(json.dumps(head))
    game.settle(mail={"address": DESK, "imap": imap.settings})
    game.tick()
    assert len(game.inbox) == 2


def test_gmail_s_spellings_are_one_player_and_any_other_address_goes_to_the_umpire(tmp_path):
    game = MailGame.started(tmp_path, players={MON: ["john.smith+war@gmail.com"], REP: [RED]})
    for sent in ({"body": "help"}, {"sheet": game.signed(MON)}):
        (answer,) = game.hand_in(message("JohnSmith@googlemail.com", **sent))
        assert answer["To"] == "john.smith+war@gmail.com"
    (alert,) = game.hand_in(message("r.ed@example.org", game.signed(REP)))
    assert (alert["To"], game.status["received"]) == (BOSS, [MON]) and game.password(REP) not in words(alert)
    assert game.inbox[-1]["file"] in words(alert)
    assert game.hand_in(message("r.ed@example.org", game.signed(REP))) == []
    game.settle(players={MON: [KING], REP: [RED, "r.ed@example.org"]})
    tuxwar("submit", game.folder, game.folder / game.inbox[-1]["file"])
    assert game.status["received"] == [MON, REP]


def test_the_doctor_looks_for_its_letter_and_tick_ignores_it(game, imap, smtp):
    smtp.replaces_ids = True
    said = tuxwar("doctor", game.folder).words
    assert "OK Round trip" in said and f"last good tick was on {game.status['last_good_tick_text']}" in said
    smtp.own_mail_to = [imap.JUNK]
    assert "Warning Round trip" in tuxwar("doctor", game.folder).words
    assert (game.tick().words, game.inbox) == ("", [])
    smtp.script(servers.SEND_AS_DENIED)
    assert "refused the sender" in tuxwar("doctor", game.folder, status=1).out
    smtp.own_mail_to = []
    game.settle(mail={"address": DESK, "imap": imap.settings | {"timeout": 1}, "smtp": smtp.settings})
    assert "had not come" in tuxwar("doctor", game.folder, status=75).out
    assert "Test letter" in parsed(smtp.received[-1][1])["Subject"]


def test_a_good_tick_is_noted_and_pinged_with_no_commit_and_a_failed_ping_harms_nothing(game, habits, monkeypatch):
    paths, free = [], threading.Event()

    class Switch(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            if self.path == "/stall":
                free.wait()
            else:
                self.wfile.write(f"HTTP/1.0 {self.path[1:]} Said\r\n\r\n".encode())

    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer((servers.HOST, 0), Switch) as switch:
        threading.Thread(target=switch.serve_forever, args=[0.01], daemon=True).start()
        for path in ("200", "500", "stall"):
            monkeypatch.setattr(ping, "MOST_SECONDS", 0.5 if path == "stall" else 30)
            game.settle(ping_url=f"http://{servers.HOST}:{switch.server_port}/{path}", deadline=WEEKLY | {"remind": []})
            before, now = snapshot(game.folder), days_on(0.1)
            assert game.status["failed_ping"] is None and game.tick(now).words == ""
            assert {name for name, _ in snapshot(game.folder).items() ^ before.items()} == {ping.LAST_PING}
            why = {"200": None, "500": "HTTP status 500", "stall": "no answer in 0.5 seconds"}[path]
            assert (game.status["failed_ping"] or {}).get("why") == why
        assert "Last ping: failed" in tuxwar("status", game.folder).words
        said = tuxwar("doctor", game.folder).words
        assert "/stall (the last" in said and f"failed: {why}" in said
        habits.answers["EXAMINE"] = servers.NOT_CONNECTED
        game.tick(days_on(0.2), status=75)
        free.set()
        switch.shutdown()
    assert paths == ["/200", "/500", "/stall"]
    assert datetime.fromisoformat(game.status["last_good_tick"]) == datetime.fromisoformat(now)
