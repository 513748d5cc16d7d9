"""Playing by mail: a campaign with players, whose letters can be read."""

import contextlib
import email
import email.policy
import itertools
import json
import os
from email.message import EmailMessage

from tests.support.playing import MON, REP, CliGame, sheet_text, tuxwar

KING, RED, BOSS, DESK = "king@example.org", "red@example.org", "boss@example.org", "umpire@example.org"
WEEKLY = {"schedule": "0 18 * * SAT", "timezone": "Europe/London", "remind": ["48h", "6h"], "grace": "12h"}
DEPLOY = {MON: {"0708": ["IN-4", "AR-3"]}, REP: {"0908": ["IN-4"]}}

_numbers = itertools.count(1)


def parsed(data):
    return email.message_from_bytes(data, policy=email.policy.default)


def words(letter):
    return " ".join(letter.get_body(("plain",)).get_content().split())


def enclosed(letter, name):
    return next(part for part in letter.walk() if part.get_filename() == name).get_payload(decode=True)


def message(sender, body="", subject="Orders", sheet=None, reply_to=None, **headers):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = sender, DESK, subject
    made["Message-ID"] = f"<{next(_numbers)}@example.org>"
    if reply_to is not None:
        made["In-Reply-To"] = reply_to["Message-ID"]
    for name, value in headers.items():
        made[name.replace("_", "-")] = value
    made.set_content(body)
    for number, text in enumerate([sheet] if isinstance(sheet, str) else sheet or ()):
        made.add_attachment(text.encode(), "application", "octet-stream", filename=f"orders{number or ''}.yaml")
    return made.as_bytes(policy=email.policy.SMTP)


class MailGame(CliGame):
    """With no server set, its letters stay in the outbox."""

    seen = frozenset()

    @classmethod
    def started(cls, parent, deploy=DEPLOY, keys=None, **settings):
        game = cls.on_ground(parent, deploy, **keys or {})
        game.settle(**{"players": {MON: [KING], REP: [RED]}, "umpire": BOSS, "mail": {"address": DESK}} | settings)
        return game

    def password(self, side):
        return json.loads((self.folder / "secrets.json").read_text())["passwords"][side]

    def signed(self, side, orders=(), extra="", turn=None):
        turn = self.status["turn"] if turn is None else turn
        return f"campaign: {self.folder.name}\npassword: {self.password(side)}\n{sheet_text(side, turn, orders, extra)}"

    def letters(self):
        """The letters written since this was last asked."""
        files = sorted(set((self.folder / "mail/outbox").glob("*.eml")) - self.seen)
        self.seen = self.seen | set(files)
        return [parsed(file.read_bytes()) for file in files]

    def hand_in(self, data):
        """Submit a message, and return the letters that it led to."""
        self.letters()
        tuxwar("submit", self.folder, self.file(data, "message.eml"))
        return self.letters()

    def tick(self, now=None, status=0):
        return tuxwar("tick", self.folder, *(["--now", now] if now else []), status=status)

    @property
    def inbox(self):
        return tuxwar("inbox", self.folder, "--all", "--json").json


class Killed(BaseException):
    """Stands for the process dying: no handler in the program catches it."""


@contextlib.contextmanager
def failing(monkeypatch, number, error, calls=("fsync", "replace", "mkdir", "rmdir", "unlink"), only=lambda *_: True):
    """Make the numbered call that writes to the disk raise. The list says whether that call was reached."""
    reached, count = [], itertools.count(1)

    def guard(real):
        def guarded(*args, **options):
            if (reached and isinstance(error, Killed)) or (only(*args) and next(count) == number):
                reached.append(True)
                raise error
            return real(*args, **options)

        return guarded

    with monkeypatch.context() as patch:
        for call in calls:
            patch.setattr(os, call, guard(getattr(os, call)))
        with contextlib.suppress(Killed):
            yield reached
