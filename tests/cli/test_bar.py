"""Long work shows a progress bar on a terminal, and none anywhere else."""

import os
import sys
from contextlib import suppress

import pytest

from tuxwar_pbem.cli import main

pty = pytest.importorskip("pty")


def on_a_terminal(monkeypatch, *args):
    """What a command writes to a terminal on its standard error."""
    screen, line = pty.openpty()
    with open(line, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        assert main(list(map(str, args))) == 0
    shown = b""
    with open(screen, "rb", buffering=0), suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    return shown.decode()


@pytest.mark.parametrize(("command", "work"), [("verify", "Replaying"), ("publish", "Publishing")])
def test_a_bar_is_drawn_and_erased_on_a_terminal_alone(game, tmp_path, monkeypatch, capsys, command, work):
    args = [command, game.folder, *[tmp_path / "site"] * (command == "publish")]
    shown = on_a_terminal(monkeypatch, *args)
    assert f"{work}  [------------------------]  0/" in shown
    assert shown.split("\r")[-2].isspace()
    capsys.readouterr()
    assert main(list(map(str, args))) == 0
    assert capsys.readouterr().err == ""
