"""Telling the umpire that cron cannot open a campaign.

This reads only the mail settings, and writes only its letter and a marker, since any other file may be the damaged one.
"""

import os
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from tempfile import mkstemp

from tuxwar_pbem.campaign.outbox import UMPIRE, Letter, Tray
from tuxwar_pbem.campaign.settings import SETTINGS, Settings, read_mail_settings
from tuxwar_pbem.campaign.store import locked
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.smtp import Delivery, Outcome, deliver
from tuxwar_pbem.umpire import post
from tuxwar_pbem.umpire.tick import ALARM_RAISED

_KIND = "alarm"
_ALARMS = f"*.{_KIND}.*.eml"


def raise_alarm(root: Path, now: datetime, problem: str) -> bool:
    """Write to the umpire, unless that was done, and send the letter if it has not gone. True if it went now."""
    try:
        settings = read_mail_settings((root / SETTINGS).read_bytes(), str(root / SETTINGS))
    except (Refused, OSError):
        return False
    paths = [root / path for path in (ALARM_RAISED, *Tray)]
    if not settings.umpire or not all(path.resolve().is_relative_to(root.resolve()) for path in paths):
        return False
    with locked(root):
        if not (root / ALARM_RAISED).exists():
            text = (
                f"{problem}\n\nUntil that is put right no turn is run, and players' mail waits in the mailbox. "
                "Every tick tries again. You are told of this once.\n"
            )
            draft, name = post.Draft("alert", "The campaign cannot be opened", text), settings.name or root.name
            data, _ = post.composed(settings, name, settings.umpire, draft, now, token_hex(16))
            _keep(root, data)
        sent = [_send(root, settings, file) for file in sorted((root / Tray.OUTBOX).glob(_ALARMS))]
    return any(sent)


def _keep(root: Path, data: bytes) -> None:
    for folder in (Path(Tray.OUTBOX).parent, Tray.OUTBOX):
        (root / folder).mkdir(mode=0o700, exist_ok=True)
    earlier = sum(1 for tray in Tray for _ in (root / tray).glob(_ALARMS))
    handle, draft = mkstemp(dir=root / Tray.OUTBOX)
    try:
        with open(handle, "wb") as file:
            file.write(data)
        os.replace(draft, root / Tray.OUTBOX / Letter(earlier + 1, _KIND, 0, UMPIRE).file)
    finally:
        Path(draft).unlink(missing_ok=True)
    (root / ALARM_RAISED).touch(mode=0o600)


def _send(root: Path, settings: Settings, file: Path) -> bool:
    def done(_index: int, delivery: Delivery) -> None:
        if delivery.outcome is Outcome.SENT:
            (root / Tray.SENT).mkdir(mode=0o700, exist_ok=True)
            os.replace(file, root / Tray.SENT / file.name)

    mail = settings.mail
    if mail.smtp and mail.address and settings.umpire and not file.is_symlink():
        deliver(mail.smtp, mail.address, [(settings.umpire, file.read_bytes())], done)
    return not file.exists()
