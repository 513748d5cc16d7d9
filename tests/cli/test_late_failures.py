"""A command that fails after it has committed says what it did, and never asks to be run again."""

import errno
import os
import subprocess
import sys

import pytest

from tests.support.playing import MON, REP, ROOT, tuxwar
from tests.support.post import failing
from tuxwar_pbem.cli import console

FULL = OSError(errno.ENOSPC, "No space left on device")


def fail_output(monkeypatch, error):
    echo = console.click.echo

    def failing_echo(*args, err=False, file=None, **options):
        if not err and file is None:
            raise error
        echo(*args, err=err, file=file, **options)

    monkeypatch.setattr(console.click, "echo", failing_echo)
    monkeypatch.delenv("TUXWAR_DEBUG")


@pytest.mark.parametrize("error", [FULL, BrokenPipeError(errno.EPIPE, "Broken"), KeyboardInterrupt(), KeyError("x")])
def test_whatever_fails_each_command_says_what_is_stored(game, monkeypatch, error):
    game.submit(MON)
    game.submit(REP)
    fail_output(monkeypatch, error)
    for command, told in [
        (["run"], "Turn 2 was played"),
        (["rollback", "--reason", "x"], "rolled back to turn 2"),
        (["resume"], "is stored"),
        (["tick"], "Turn 2 was played"),
        (["announce", "Hello"], "is stored"),
    ]:
        ran = tuxwar(command[0], game.folder, *command[1:], status=None)
        assert ran.status and told in ran.err and "again" not in ran.err, command


def test_a_command_that_stored_nothing_may_be_run_again(game, monkeypatch):
    tuxwar("run", game.folder, "--force")
    fail_output(monkeypatch, FULL)
    assert "run the command again" in tuxwar("run", game.folder, "--force", "--dry-run", status=1).err


def test_a_disk_that_fills_after_the_head_is_replaced(game, monkeypatch):
    with failing(monkeypatch, 2, FULL, calls=["replace"]):
        said = tuxwar("run", game.folder, "--force", status=1).err
    assert "Turn 2 was played" in said and "again" not in said and game.status["turn"] == 3


def test_a_real_closed_pipe_gets_one_line_and_status_1(game):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "tuxwar_pbem", "run", game.folder, "--force"]
    ran = subprocess.run(command, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert ran.returncode == 1 and "Turn 2 was played" in ran.stderr and ran.stderr.count("\n") == 1
