"""Kills, full disks, damaged folders, permissions, limits, and campaigns from earlier releases."""

import errno
import json
import os
import shutil
import tarfile
from datetime import UTC, datetime
from itertools import count

import pytest

from tests.fixtures.keep import play_on
from tests.support.playing import MON, REP, ROOT, CliGame, sheet_text, snapshot, tuxwar
from tests.support.post import KING, Killed, MailGame, failing, message
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.game.formats import FORMAT

# The smallest map on which a turn can be played, since it is played once for every write.
TINY = """
extends: standard-rules
title: Tiny
sides:
  monarchists: {name: Monarchists, mix: {IN: 2}}
  republicans: {name: Republicans, mix: {IN: 2}}
map: {terrain: ". . .", cities: {West: {hex: 0101, pp: 1}, East: {hex: 0301, pp: 1}}}
deployments: {monarchists: {West: [IN-4]}, republicans: {East: [IN-4]}}
"""
FAULTS = pytest.mark.parametrize(
    "error", [Killed(), OSError(errno.ENOSPC, "No space left on device")], ids=["kill", "full"]
)


def stored(root):
    return {name: data for name, data in snapshot(root).items() if not name.startswith("cache")}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    (tmp_path / "tiny.yaml").write_text(TINY)
    game = MailGame(
        tmp_path / "spring", "--scenario", tmp_path / "tiny.yaml", "--seed", "x", "--player", f"{MON}={KING}"
    )
    game.submit(MON, ["{units: IN1, move: East, stance: aggressive}"])
    game.submit(REP)
    return game


def at_every_write(game, monkeypatch, error, *command):
    """Fail a command at each write in turn. The folder must then be as it was before, or as it is after."""
    saved = shutil.copytree(game.folder, game.folder.parent / "saved")
    tuxwar(command[0], game.folder, *command[1:])
    before, after, outcomes = stored(saved), stored(game.folder), set()
    for number in count(1):
        shutil.rmtree(game.folder)
        shutil.copytree(saved, game.folder)
        with failing(monkeypatch, number, error) as reached:
            ran = tuxwar(command[0], game.folder, *command[1:], status=None)
            assert ran.status == 0 or "No space left" in ran.err
        if not reached:
            return outcomes
        tuxwar("status", game.folder)
        now = stored(game.folder)
        assert now in (before, after), number
        outcomes.add("old" if now == before else "new")
    raise AssertionError


@FAULTS
def test_a_fault_at_any_write_of_a_turn_leaves_the_old_turn_or_the_new(tiny, monkeypatch, error):
    assert at_every_write(tiny, monkeypatch, error, "run") == {"old", "new"}


@FAULTS
def test_a_fault_at_any_write_of_a_rollback_or_a_message_does_too(tiny, monkeypatch, error):
    mail = tiny.file(message(KING, sheet=tiny.signed(MON)), "message.eml")
    assert at_every_write(tiny, monkeypatch, error, "submit", mail) == {"old", "new"}
    shutil.rmtree(tiny.folder.parent / "saved")
    tuxwar("run", tiny.folder)
    assert at_every_write(tiny, monkeypatch, error, "rollback", "--reason", "x") == {"old", "new"}


def test_a_kill_while_starting_a_campaign_leaves_one_or_room_for_one(tiny, monkeypatch, tmp_path):
    for number in count(1, 3):
        start = ["new", tmp_path / str(number), "--scenario", tmp_path / "tiny.yaml"]
        with failing(monkeypatch, number, Killed()) as reached:
            tuxwar(*start)
        if not reached:
            break
        if tuxwar("status", start[1], status=None).status:
            tuxwar(*start)
        tuxwar("verify", start[1])
    assert number > 20


@pytest.mark.parametrize("file", ["head.json", "scenario.json", "secrets.json", "turns/opening/record.json"])
@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:40]), "is damaged"),
        (lambda path: path.write_bytes(b"\xff\x00"), "is damaged"),
        (lambda path: path.unlink(), "it is missing"),
        (lambda path: path.write_text(path.read_text().replace(str(FORMAT), "7", 1)), "has format 7"),
    ],
)
def test_a_damaged_or_newer_folder_gets_a_clear_message_and_is_left_untouched(tiny, file, harm, told):
    harm(tiny.folder / file)
    before, sheet = snapshot(tiny.folder), tiny.file(sheet_text(MON, 1))
    for command in (["status"], ["run"], ["submit", sheet], ["tick"], ["verify"], ["announce", "Hello"], ["pause"]):
        said = tuxwar(command[0], tiny.folder, *command[1:], status=1).err
        assert file in said and (told in said or "is missing" in said), command
    assert snapshot(tiny.folder) == before


def test_a_state_edited_by_hand_is_not_played_on(tiny):
    record = tiny.folder / "turns/opening/record.json"
    record.write_text(record.read_text().replace('"cv":4', '"cv":3', 1))
    assert "not as tuxwar wrote it" in tuxwar("run", tiny.folder, status=1).err


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_everything_is_for_its_owner_alone(tiny):
    tuxwar("run", tiny.folder)
    tuxwar("finish", tiny.folder)
    assert [path for path in (tiny.folder, *tiny.folder.rglob("*")) if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        ("  - {units: IN1}\n" * 5001, "at most 5,000 orders"),
        ("# " + "x" * (1 << 20), "limit of 1 MB"),
        ("  - " + "[" * 100_000, "nested more than 20 deep"),
        ("  - &a [x]\n  - *a\n", "aliases"),
        ("press: [{to: all, text: " + "x" * 10_001 + "}]", "limit of 10,000 characters"),
        ("press:\n" + "  - {to: all, text: x}\n" * 51, "at most 50 pieces"),
    ],
    ids=range(6),
)
def test_a_sheet_past_a_limit_is_refused(tiny, orders, told):
    assert told in tuxwar("submit", tiny.folder, tiny.file(sheet_text(MON, 1) + orders), status=1).err


def test_a_sheet_at_the_limit_is_judged(tiny):
    sheet = tiny.file(sheet_text(MON, 1) + "  - {units: IN1}\n" * 5000)
    assert len(tuxwar("check", tiny.folder, sheet, "--json", status=1).json["orders"]) == 5000


@pytest.mark.parametrize("fixture", sorted((ROOT / "tests/fixtures").glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_campaign_from_an_earlier_release_opens_verifies_and_goes_on(fixture, tmp_path):
    with tarfile.open(fixture) as packed:
        for member in filter(tarfile.TarInfo.isfile, packed):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(packed.extractfile(member).read())
    game = CliGame(tmp_path / "spring")
    turn, standing = game.status["turn"], game.status["received"]
    assert standing and tuxwar("inbox", game.folder, "--all", "--json").json
    tuxwar("verify", game.folder)
    play_on(game, turn)
    sides = [json.loads(game.report(seat, "report.json"))["side"] for seat in standing]
    assert game.log["turn"] == turn and all(game.log["plans"][side] for side in sides)
    tuxwar("finish", game.folder)
    assert f"Turn {turn}: OK" in tuxwar("verify", game.folder / "archive.zip").out
