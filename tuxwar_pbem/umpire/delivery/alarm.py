"""Telling the umpire that cron cannot open a campaign.

This reads only the mail settings, and writes only its letter and a marker, since any other file may be the damaged one.
"""

from datetime import datetime
from pathlib import Path
from secrets import token_hex

from tuxwar_pbem.campaign.outbox import UMPIRE, EmailFile, Tray
from tuxwar_pbem.campaign.settings import SETTINGS, Settings, read_mail_settings
from tuxwar_pbem.campaign.store import Store, locked
from tuxwar_pbem.errors import Refused, TryLater, pasted
from tuxwar_pbem.mail.smtp import Delivery, SendStatus, deliver
from tuxwar_pbem.reading.stamps import NewerFormat
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.remedies import naming_folder
from tuxwar_pbem.umpire.turns.tick import ALARM, ALARM_RAISED

_UNFINISHED = "mail/alarm-draft"


def raise_alarm(root: Path, now: datetime, problem: Exception) -> bool:
    """Write to the umpire, unless that was done, and send the letter if it has not gone. True if it went now."""
    # A lock that is held is no damage, and a folder in a newer format is promised to be left untouched.
    if isinstance(problem, TryLater | NewerFormat):
        return False
    store = Store(root)
    try:
        settings = read_mail_settings(store.read(SETTINGS), str(root / SETTINGS))
    except (Refused, OSError):
        return False
    if not settings.umpire:
        return False
    with locked(root), naming_folder(pasted(str(root))):
        if not store.exists(ALARM_RAISED):
            text = (
                f"{problem}\n\nUntil that is put right no turn is run, and players' mail waits in the mailbox. "
                "Every tick tries again. You are told of this once.\n"
            )
            email, name = Email("alert", "The campaign cannot be opened", text), settings.name or root.name
            _keep(store, mailing.composed(settings, name, settings.umpire, email, now, token_hex(16))[0])
        sent = [_send(store, settings, file) for file in _alarms(store, Tray.OUTBOX)]
    return any(sent)


def _alarms(store: Store, tray: Tray) -> list[str]:
    return [name for name in store.names(tray) if f".{ALARM}." in name]


def _keep(store: Store, data: bytes) -> None:
    letter = EmailFile(sum(len(_alarms(store, tray)) for tray in Tray) + 1, ALARM, 0, UMPIRE)
    (marker := store.path(ALARM_RAISED)).parent.mkdir(mode=0o700, exist_ok=True)
    (unfinished := store.path(_UNFINISHED)).unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    unfinished.write_bytes(data)
    store.move_now(_UNFINISHED, f"{Tray.OUTBOX}/{letter.file}")
    marker.touch(mode=0o600)


def _send(store: Store, settings: Settings, file: str) -> bool:
    mail, waiting = settings.mail, f"{Tray.OUTBOX}/{file}"

    def done(_index: int, delivery: Delivery) -> None:
        if delivery.outcome is SendStatus.SENT:
            store.move_now(waiting, f"{Tray.SENT}/{file}")

    if mail.smtp and mail.address and settings.umpire:
        deliver(mail.smtp, mail.address, [(settings.umpire, store.read(waiting))], done)
    return not store.exists(waiting)
