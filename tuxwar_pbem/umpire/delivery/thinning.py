"""Taking out of an old letter what the turn's folder has too, which is nine tenths of it."""

import re

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.outbox import Tray

_AGES = range(2, 5)
"""In turns. A younger letter may yet bounce and be sent again, and an older one has been seen to."""
_RULE = b"\r\n--=_"
"""What starts each part. No encoded body can hold it."""
_HEAVY = rb'Content-Type: image/png|filename="report\.(json|html)"'


def thin_sent_reports(campaign: Campaign) -> None:
    """And receipts, of their maps. Words and sheets stay. Nothing is taken from a letter that has not been sent."""
    for letter in outbox.letters(campaign, Tray.SENT):
        if letter.kind in ("report", "receipt") and campaign.head.turn - letter.turn in _AGES:
            data = campaign.store.read(path := f"{Tray.SENT}/{letter.file}")
            if (thinned := _thinned(data, campaign.turn_folder(letter.turn))) != data:
                campaign.store.write(path, thinned)


def _thinned(letter: bytes, folder: str) -> bytes:
    note = (
        f"\r\nContent-Type: text/plain\r\n\r\nThis letter was sent with pictures, report.html and report.json.\r\n"
        f"The report and its map are in {folder}.\r\n"
    )
    head, *parts = letter.split(_RULE)
    kept = [head]
    for part in parts:
        if not (heavy := re.search(_HEAVY, part[: part.find(b"\r\n\r\n") + 1])):
            kept.append(part)
        elif heavy[1] == b"html":
            kept.append(part.partition(b"\r\n")[0] + note.encode())
    return _RULE.join(kept)
