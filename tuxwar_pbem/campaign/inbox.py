"""Mail that has come in. Each message is kept whole, beside a note of what was done with it."""

from collections.abc import Container
from datetime import datetime
from enum import StrEnum

import msgspec

from tuxwar_pbem.campaign.folder import Campaign, decode_stored
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.seats import Seat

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
    written: datetime | None = None
    """Its Date, which is by the sender's clock."""
    sides: tuple[Seat, ...] = ()
    """The seats that the sender played when it came."""
    sheets: tuple[str, ...] = ()
    """The hashes of the sheets that were filed from it."""

    @property
    def in_words(self) -> str:
        return f"Mail from {self.sender or 'nobody'}: {self.fate}, {self.why}."


def find(campaign: Campaign, key: str) -> Entry | None:
    path = f"{FOLDER}/{key}.json"
    return _entry(campaign, path) if campaign.store.exists(path) else None


def keep(campaign: Campaign, key: str, data: bytes, entry: Entry) -> None:
    campaign.store.write(entry.file, data)
    campaign.store.write(f"{FOLDER}/{key}.json", msgspec.json.encode(entry) + b"\n")


def entries(campaign: Campaign, but: Container[str] = ()) -> list[Entry]:
    """Oldest first. `but` names the kept messages whose entries are not wanted."""
    stems = (
        f"{FOLDER}/{name.removesuffix('.json')}" for name in campaign.store.names(FOLDER) if name.endswith(".json")
    )
    found = (_entry(campaign, f"{stem}.json") for stem in stems if f"{stem}.eml" not in but)
    return sorted(found, key=lambda entry: entry.number)


def _entry(campaign: Campaign, path: str) -> Entry:
    return decode_stored(campaign.store.read(path), Entry, campaign.root / path)
