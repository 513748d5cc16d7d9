"""Giving `tuxwar setup` its answers, by flag or as if typed."""

import io
import sys

from tests.support.mail_servers import HOST, PASSWORD, USER
from tests.support.playing import MON, REP, tuxwar
from tests.support.post import BOSS, DESK, KING, RED

PEOPLE = ("--player", f"{MON}={KING}", "--player", f"{REP}={RED}", "--umpire", BOSS)
WEEKLY = ("--deadline", "Saturday 18:00", "--timezone", "Europe/London")


def server_flags(imap_port, smtp_port):
    imap = ("--imap-host", HOST, "--imap-port", imap_port, "--imap-security", "starttls", "--imap-user", USER)
    return ("--address", DESK, *imap, "--smtp-host", HOST, "--smtp-port", smtp_port, "--smtp-security", "starttls")


def password_flags(folder, password=PASSWORD):
    (file := folder.parent / "password.txt").write_text(password + "\n", "utf-8")
    return "--password-file", file


def set_up(folder, imap_port, smtp_port, *more):
    flags = (*server_flags(imap_port, smtp_port), *PEOPLE, *WEEKLY, *password_flags(folder))
    return tuxwar("setup", folder, *flags, *more)


class _Keyboard(io.StringIO):
    def isatty(self):
        return True


def typing(monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", _Keyboard("".join(f"{line}\n" for line in lines)))
    monkeypatch.setattr("click.termui.hidden_prompt_func", input)
