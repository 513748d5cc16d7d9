"""Whole campaigns by mail and `tick`, over TLS, against real servers on loopback."""

import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.support import mail_servers
from tests.support.mail_servers import PASSWORD, STALL, stalling_server
from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import (
    BOSS,
    DESK,
    KING,
    RED,
    WEEKLY,
    Killed,
    MailGame,
    enclosed,
    failing,
    message,
    parsed,
    words,
)
from tuxwar_pbem.mail import imap as imap_client

MARCH = ["{units: IN1, move: 0608}"]


def servers(imap, smtp):
    return {"address": DESK, "imap": imap, "smtp": smtp}


@pytest.fixture
def game(tmp_path, imap, smtp):
    game = MailGame.started(tmp_path, mail=servers(imap.settings, smtp.settings), deadline=WEEKLY)
    game.tick()
    smtp.received.clear()
    return game


def both_send(game, imap):
    imap.add(message(KING, sheet=game.signed(MON, MARCH)))
    imap.add(message(RED, game.signed(REP)))


def got(smtp):
    return sorted((to, parsed(data)["Subject"]) for to, data in smtp.received)


ONE_TURN = [
    (KING, "Re: Orders"),
    (KING, "[spring] Turn 2 report for the Monarchists"),
    (RED, "Re: Orders"),
    (RED, "[spring] Turn 2 report for the Republicans"),
]


@pytest.mark.parametrize("imap", ["pymap", "dovecot"], indirect=True)
def test_set_up_and_three_turns_purely_by_mail_and_tick(tmp_path, imap, smtp):
    game = MailGame(tmp_path / "spring", "--player", f"{MON}={KING}", "--player", f"{REP}={RED}")
    game.settle(mail=servers(imap.settings, smtp.settings), deadline=WEEKLY)
    game.tick()
    for turn in range(4):
        reports = {to: parsed(data) for to, data in smtp.received if b"report.json" in data}
        assert [DESK in letter["From"] and "due by" in words(letter) for letter in (reports[RED],)] == [True]
        smtp.received.clear()
        for player in (KING, RED)[turn == 0 :]:
            sheet = enclosed(reports[player], "orders.yaml").decode()
            sheet += "  - {units: MK1, move: Turek, stance: aggressive}\n" if (player, turn) == (KING, 1) else ""
            body = {"sheet": sheet} if player == KING else {"body": f"Dear umpire,\n\n{sheet}\n-- \nRed\n"}
            imap.add(message(player, reply_to=reports[player], **body))
        assert f"Turn {turn} is played" in game.tick().out
        assert game.tick().words == ""
    assert "went as written" in (game.folder / "turns/001/reports/monarchists/report.txt").read_text()
    assert (game.status["turn"], game.status["unsent_mail"]) == (4, 0)
    assert not [name for name, data in snapshot(game.folder).items() if PASSWORD.encode() in data]
    tuxwar("verify", game.folder)


def test_of_two_sheets_the_one_that_the_server_received_later_stands(game, imap, smtp):
    now = datetime.now(UTC)
    imap.add(message(KING, sheet=game.signed(MON, MARCH)), now - timedelta(hours=1))
    imap.add(message(KING, sheet=game.signed(MON), Date="Fri, 1 Jan 2100 00:00:00 +0000"), now - timedelta(hours=2))
    game.tick()
    assert "does NOT stand" in words(parsed(smtp.received[1][1]))
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"


def test_no_turn_is_run_while_the_mailbox_cannot_be_read(game, imap, smtp):
    both_send(game, imap)
    imap.stop()
    for _ in range(2):
        game.tick("2099-01-01T00:00Z", status=75)
    assert (game.status["turn"], got(smtp)) == (2, [(BOSS, "[spring] Trouble with reading the mailbox")])
    imap.start()
    game.tick()
    assert game.unit(MON, "IN1")["hex"] == "0608"


def test_servers_that_stall_lose_nothing(game, imap, smtp, monkeypatch):
    monkeypatch.setattr("tuxwar_pbem.mail.servers.FINAL_DOT_TIMEOUTS", 1)
    both_send(game, imap)
    with stalling_server() as stalled:
        game.settle(mail=servers(stalled.settings, smtp.settings))
        game.tick(status=75)
    smtp.received.clear()
    game.settle(mail=servers(imap.settings, smtp.settings | {"timeout": 1}))
    smtp.script(STALL)
    game.tick(status=75)
    game.settle(mail=servers(imap.settings, smtp.settings))
    game.tick()
    assert ([each for each in got(smtp) if each[0] != BOSS], game.status["turn"]) == (ONE_TURN, 3)


@pytest.mark.parametrize("trouble", ["down", "451 Try later"])
def test_mail_that_cannot_go_now_goes_later(game, imap, smtp, trouble):
    both_send(game, imap)
    smtp.stop() if trouble == "down" else smtp.script(trouble, trouble)
    game.tick(status=75)
    assert game.status["turn"] == 3 and game.status["unsent_mail"]
    if trouble == "down":
        smtp.start()
    game.tick()
    assert got(smtp) == ONE_TURN


def test_mail_refused_for_good_is_kept_and_the_umpire_told_once(game, imap, smtp):
    both_send(game, imap)
    smtp.refuse[RED] = "550 No such user"
    game.tick(status=1)
    assert game.tick().words == ""
    assert got(smtp) == [(BOSS, f"[spring] Mail to {RED} was refused"), *ONE_TURN[:2]]
    assert game.status["failed_mail"] == 2
    smtp.refuse.clear()
    tuxwar("resend", game.folder, "--failed")
    tuxwar("send", game.folder)
    assert got(smtp)[1:] == ONE_TURN


def test_a_changed_uidvalidity_repeats_nothing_and_misses_nothing(game, imap, smtp):
    imap.add(message(KING, sheet=game.signed(MON, MARCH)))
    tuxwar("fetch", game.folder)
    imap.reset_uids()
    imap.add(message(RED, game.signed(REP)))
    game.tick()
    assert got(smtp) == ONE_TURN


def test_mail_over_the_limit_is_refused_without_being_downloaded(game, imap, smtp, monkeypatch):
    imap.add(message(KING, sheet=game.signed(MON) + "# padding\n" * 1_000_000))
    monkeypatch.delattr(imap_client.Mailbox, "download")
    game.tick()
    assert "over the limit of 10 MB" in words(parsed(smtp.received[0][1]))


def test_racing_ticks_run_one_turn(game, imap, smtp):
    both_send(game, imap)
    ticks = [subprocess.Popen([sys.executable, "-m", "tuxwar_pbem", "tick", game.folder]) for _ in range(3)]
    assert {tick.wait(120) for tick in ticks} <= {0, 75}
    assert (got(smtp), game.status["turn"]) == (ONE_TURN, 3)


def test_a_kill_between_any_two_steps_of_a_tick_loses_no_order_and_runs_no_turn_twice(
    game, imap, smtp, monkeypatch, tmp_path
):
    """A step ends as the head is replaced, as a change's first file lands, or as a letter leaves the outbox."""
    both_send(game, imap)
    shutil.copytree(game.folder, tmp_path / "before")

    def ends_a_step(source, *_):
        return str(source).endswith(("head.json", "/0", ".eml"))

    for number in count(1):
        shutil.rmtree(game.folder)
        shutil.copytree(tmp_path / "before", game.folder)
        smtp.received.clear()
        with failing(monkeypatch, number, Killed(), ["replace"], ends_a_step) as reached:
            game.tick()
        game.tick()
        assert (game.status["turn"], game.unit(MON, "IN1")["hex"], len(game.inbox)) == (3, "0608", 2)
        # A letter sent just before the kill goes again, the same to the byte.
        smtp.received[:] = set(smtp.received)
        assert got(smtp) == ONE_TURN
        if not reached:
            break
    assert number > 10


def test_the_doctor_tries_both_servers_and_prints_a_cron_line(game, smtp, monkeypatch):
    said = tuxwar("doctor", game.folder).out
    assert "IMAP: logged in" in said and "SMTP: logged in" in said and [to for to, _ in smtp.received] == [DESK]
    assert f"tick {game.folder.resolve()}" in said and "* * * * /" in said
    assert "cron does not inherit" in said and mail_servers.VARIABLE in said
    monkeypatch.setenv(mail_servers.VARIABLE, "not-the-password")
    said = tuxwar("doctor", game.folder, status=1).out
    assert said.count("\nFAILED") == 2 and "not-the-password" not in said
