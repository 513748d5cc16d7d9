"""Mail that has come in. Each message is kept whole, beside a note of what was done with it."""

from datetime import datetime
from enum import StrEnum

import msgspec

from tuxwar_pbem.campaign.folder import Campaign, decode_stored
from tuxwar_pbem.game.formats import FORMAT

FOLDER = "mail/inbox"


class Fate(StrEnum):
    TAKEN = "taken"
    REFUSED = "refused"
    IGNORED = "ignored"
    FAILED = "failed"


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    number: int
    file: str
    received: datetime
    sender: str | None
    subject: str
    fate: Fate
    why: str

    @property
    def in_words(self) -> str:
        return f"Mail from {self.sender or 'nobody'}: {self.fate}, {self.why}."


def has(campaign: Campaign, key: str) -> bool:
    return campaign.store.exists(f"{FOLDER}/{key}.json")


def keep(campaign: Campaign, key: str, data: bytes, entry: Entry) -> None:
    campaign.store.write(entry.file, data)
    campaign.store.write(f"{FOLDER}/{key}.json", msgspec.json.encode(entry) + b"\n")


def entries(campaign: Campaign) -> list[Entry]:
    files = (campaign.root / FOLDER).glob("*.json")
    return sorted((decode_stored(file.read_bytes(), Entry, file) for file in files), key=lambda entry: entry.number)
