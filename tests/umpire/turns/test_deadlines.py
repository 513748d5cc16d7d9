"""Cron: deadlines, reminders, misses, and the umpire's tools for them."""

import io
import zipfile

import pytest

from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import BOSS, KING, RED, WEEKLY, MailGame, enclosed, message, words
from tuxwar_pbem.campaign import folder


@pytest.fixture
def game(tmp_path):
    """First ticked on a Monday, so that turn 2 is due on Saturday 20 March 2027."""
    game = MailGame.started(tmp_path, deadline=WEEKLY)
    game.tick("2027-03-15T09:00Z")
    game.letters()
    return game


@pytest.fixture
def at(monkeypatch):
    """Set the time for the commands that have no --now."""
    from datetime import datetime

    return lambda text: monkeypatch.setattr(folder, "clock", lambda: datetime.fromisoformat(text))


def subjects(game):
    return [(letter["To"], letter["Subject"].removeprefix("[spring] ")) for letter in game.letters()]


def test_an_idle_tick_says_and_changes_nothing(game):
    before = snapshot(game.folder)
    assert game.tick("2027-03-16T09:00Z").words == ""
    assert snapshot(game.folder) == before


def test_a_turn_runs_after_deadline_and_grace_and_deadlines_follow_daylight_saving(game):
    game.submit(MON)
    game.tick("2027-03-21T05:59Z")
    assert (game.status["turn"], game.status["deadline"]) == (2, "2027-03-20T18:00:00Z")
    game.tick("2027-03-21T06:00Z")
    assert (game.status["turn"], game.status["deadline"]) == (3, "2027-03-27T18:00:00Z")
    game.submit(MON, extra="final: no")
    game.submit(REP)
    game.tick("2027-03-27T20:00Z")
    assert game.status["turn"] == 3
    game.tick("2027-03-28T06:00Z")
    assert game.status["deadline"] == "2027-04-03T17:00:00Z"
    assert "due by Saturday 3 April 2027, 18:00 BST (Europe/London)" in " ".join(game.report(MON).split())


def test_a_turn_that_runs_early_does_not_shorten_the_next(game):
    game.submit(MON)
    game.submit(REP)
    game.tick("2027-03-19T09:00Z")
    assert (game.status["turn"], game.status["deadline"]) == (3, "2027-03-27T18:00:00Z")


def test_only_the_missing_are_reminded_and_once_for_each_reminder(game):
    game.submit(MON)
    counts = []
    for now in ("18T17:59", "18T18:00", "19T18:00", "20T12:05", "20T13:00"):
        game.tick(f"2027-03-{now}Z")
        counts.append(subjects(game))
    assert counts == [[], reminder := [(RED, "Reminder: orders for turn 2")], [], reminder, []]


def test_downtime_or_a_clock_jump_brings_no_burst(game):
    for now in (
        "2027-09-04T16:50Z",
        "2027-09-04T17:10Z",
        "2027-09-05T09:00Z",
        "2027-03-01T09:00Z",
        "2027-09-05T09:10Z",
    ):
        game.tick(now)
        assert game.status["turn"] == 3
    assert game.status["deadline"] == "2027-09-11T17:00:00Z"


@pytest.mark.parametrize("wrong", ["2037-03-16T09:00Z", "2028-03-16T09:00Z", "2027-03-01T09:00Z", "1970-01-01T00:00Z"])
def test_a_clock_that_jumps_runs_no_turn_and_the_game_goes_on_when_it_is_back(game, wrong):
    game.submit(MON)
    game.submit(REP)
    assert ["jumped" in game.tick(wrong).out for _ in range(2)] == [True, False]
    assert (game.status["turn"], game.status["deadline"]) == (2, "2027-03-20T18:00:00Z")
    assert subjects(game) == [(BOSS, "The clock has jumped")] and "jumped" in game.status["paused"]
    game.tick("2027-03-17T09:00Z")
    assert (game.status["turn"], game.status["deadline"], game.status["paused"]) == (3, "2027-03-27T18:00:00Z", None)


def test_resume_accepts_a_clock_that_jumped_and_is_right(game):
    game.tick("2029-03-13T09:00Z")
    tuxwar("resume", game.folder, "--now", "2029-03-13T10:00Z")
    assert game.tick("2029-03-13T11:00Z").words == ""
    assert (game.status["turn"], game.status["deadline"]) == (2, "2029-03-17T18:00:00Z")
    assert [to for to, _ in subjects(game)] == [BOSS, KING, RED]


def test_a_deadline_set_by_a_wrong_clock_does_not_stay(game, at):
    at("2037-03-16T09:00Z")
    tuxwar("run", game.folder, "--force")
    at("2027-03-16T09:00Z")
    assert "tuxwar resume" in game.tick().out
    tuxwar("resume", game.folder)
    assert (game.tick().words, game.status["deadline"]) == ("", "2027-03-20T18:00:00Z")


@pytest.mark.parametrize("stand_in", [True, False])
def test_after_a_rollback_a_sheet_that_was_not_final_waits_for_the_deadline(game, at, stand_in):
    game.settle(deadline=WEEKLY | {"missing": "bot"})
    game.submit(MON)
    if not stand_in:
        game.submit(REP, extra="final: no")
    assert ("a bot stood in" in game.tick("2027-03-21T07:00Z").out) == stand_in
    at("2027-03-22T09:00Z")
    tuxwar("rollback", game.folder, "--reason", "Again")
    tuxwar("resume", game.folder)
    game.tick()
    assert (game.status["turn"], game.status["not_final"]) == (2, [REP])
    assert ("a bot stood in" in game.tick("2027-03-28T07:00Z").out) == stand_in
    assert game.status["turn"] == 3
    tuxwar("verify", game.folder)


def test_two_misses_running_pause_the_campaign_and_the_umpire_is_told_once(game, at):
    for now in ("2027-03-21", "2027-03-28", "2027-04-04", "2027-04-11"):
        game.submit(MON)
        game.tick(f"{now}T07:00Z")
    assert (game.status["turn"], game.status["paused"]) == (4, "a side missed two deadlines running")
    assert [subject for to, subject in subjects(game) if to == BOSS] == [
        "Turn 2: no orders from republicans",
        "The campaign is paused: no orders from republicans",
    ]
    at("2027-04-12T09:00Z")
    tuxwar("resume", game.folder)
    assert (game.status["paused"], game.status["deadline"]) == (None, "2027-04-24T17:00:00Z")


def test_a_sheet_between_two_misses_starts_the_count_again(game):
    for now, sides in (("2027-03-21", [MON]), ("2027-03-28", [MON, REP]), ("2027-04-04", [MON])):
        for side in sides:
            game.submit(side)
        game.tick(f"{now}T07:00Z")
    assert (game.status["turn"], game.status["paused"]) == (5, None)


def test_a_missing_side_can_be_waited_for(game):
    game.settle(deadline=WEEKLY | {"missing": "wait"})
    game.submit(MON, extra="final: no")
    game.tick("2027-03-21T07:00Z")
    assert (game.status["turn"], game.status["deadline"]) == (2, "2027-03-27T18:00:00Z")
    game.submit(REP)
    game.tick("2027-03-22T07:00Z")
    assert game.status["turn"] == 3


def test_a_sheet_after_the_deadline_is_told_that_it_is_late(game, at):
    at("2027-03-20T19:00Z")
    assert "It came late" in words(*game.hand_in(message(KING, sheet=game.signed(MON))))
    assert game.status["waiting_for"] == [REP]


def test_extending_pausing_and_resuming(game, at):
    at("2027-03-16T09:00Z")
    tuxwar("extend", game.folder, "2d")
    assert game.status["deadline"] == "2027-03-22T18:00:00Z"
    assert all("Monday 22 March" in words(letter) for letter in game.letters())
    tuxwar("extend", game.folder, "2027-04-01 12:00")
    assert game.status["deadline"] == "2027-04-01T11:00:00Z"
    assert "already passed" in tuxwar("extend", game.folder, "2020-01-01", status=1).err
    tuxwar("pause", game.folder)
    game.tick("2027-05-01T09:00Z")
    assert game.status["turn"] == 2
    at("2027-05-01T09:00Z")
    tuxwar("resume", game.folder)
    assert game.status["deadline"] == "2027-05-22T17:00:00Z"


def test_a_new_schedule_takes_effect_at_the_next_tick(game):
    game.settle(deadline={"schedule": "30 7 * * *", "timezone": "america/new_york"})
    game.tick("2027-03-16T15:00Z")
    assert game.status["deadline"] == "2027-03-17T11:30:00Z"


def test_one_campaign_s_failure_does_not_stop_the_others(game, tmp_path):
    game.submit(MON)
    game.submit(REP)
    assert "not a campaign folder" in tuxwar("tick", tmp_path / "absent", game.folder, game.folder, status=1).err
    assert game.status["turn"] == 3


def test_the_umpire_hears_once_of_a_turn_that_cannot_be_run(game):
    game.submit(MON)
    game.submit(REP)
    (game.folder / "templates").mkdir()
    (game.folder / "templates/report.txt").write_text("\n{{ oops")
    for _ in range(2):
        assert "report.txt, line 2" in game.tick("2027-03-16T09:00Z", status=1).err
    assert (subjects(game), game.status["turn"]) == ([(BOSS, "Trouble with running the turn")], 2)


def test_announcing_and_resending(game):
    tuxwar("announce", game.folder, "No turn at Easter.")
    assert [words(letter) for letter in game.letters()] == ["No turn at Easter."] * 2
    tuxwar("resend", game.folder, "Republicans")
    assert subjects(game) == [(RED, "Opening report for the Republicans")]
    game.turn()
    assert "No turn at Easter." in game.report(MON)


def test_a_replaced_player_gets_a_new_password_and_that_side_s_history(game):
    game.turn(republicans=["{units: IN1, move: 1008}"])
    old, settings = game.signed(REP), game.folder / "campaign.yaml"
    settings.write_text(settings.read_text() + "# A note of my own.\n")
    game.letters()
    tuxwar("replace", game.folder, REP, "new@example.org")
    (welcome,) = game.letters()
    assert welcome["To"] == "new@example.org" and game.password(REP) in words(welcome) and game.password(REP) not in old
    assert zipfile.ZipFile(io.BytesIO(enclosed(welcome, "history.zip"))).namelist() == [
        "turns/opening/reports/republicans/report.txt",
        "turns/002/reports/republicans/report.txt",
        "turns/002/orders/republicans-1.yaml",
    ]
    assert not [file for file in (game.folder / "mail/outbox").iterdir() if f"To: {RED}".encode() in file.read_bytes()]
    assert settings.read_text().endswith("# A note of my own.\n")
    assert game.hand_in(message(RED, sheet=old)) == []
    assert "wrong password" in words(*game.hand_in(message("new@example.org", sheet=old)))
    game.hand_in(message("new@example.org", sheet=game.report(REP, "orders.yaml")))
    assert game.status["waiting_for"] == [MON]
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("deadline: {schedule: saturdays}", "five fields"),
        ("deadline: {schedule: '0 18 30 2 *'}", "not a schedule"),
        ("deadline: {schedule: '0 18 * * SAT', timezone: London}", "Europe/London"),
        ("deadline: {schedule: '0 18 * * SAT', grace: 12}", "a number and its unit"),
        ("playres: {}", "Did you mean players"),
        ("players: {kings: [a@b.org]}", "no side called 'kings'"),
        ("umpire: me at home", "not a mail address"),
        ("mail: {address: a@b.org, imap: {host: h, user: u}}", "just one of `login: saved`, password_env"),
        ("mail: {address: a@b.org, smtp: {host: h, security: none}}", "tls or starttls"),
        ("mail: {address: a@b.org, smtp: {host: h, password: hunter2}}", "password_env"),
        ("format: 2", "Upgrade tuxwar"),
    ],
)
def test_faulty_settings_name_the_line_and_the_remedy(game, text, told):
    (game.folder / "campaign.yaml").write_text(f"name: spring\n{text}\n")
    said = game.tick(status=1).err
    assert "campaign.yaml, line 2: " in said and told in said and "hunter2" not in said
