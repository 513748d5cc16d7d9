"""The archive that every player gets when the game is over, and the history that a new player gets."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from tuxwar_pbem.campaign.desk import Item, ItemKind
from tuxwar_pbem.campaign.folder import RECORD, SCENARIO, Campaign
from tuxwar_pbem.campaign.head import Handover, Revised, Rollback
from tuxwar_pbem.campaign.leftovers import SHEET_NAME
from tuxwar_pbem.campaign.records import Used, sheets_used
from tuxwar_pbem.campaign.secrets import LINK_KEY, WITHHELD, sha256, without_secrets
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Amendment, ForgeLetter
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.reading.bounds import MOST_JSON_BYTES
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reports.mail.report import archive_email
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.umpire.audit.public_sheets import (
    MOST_SHEET_BYTES,
    archived_sheet,
    matches,
    passwords_on,
    read_as_played,
)
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.map_picture import file_name, kept_picture
from tuxwar_pbem.umpire.views import game_in, templates_of

ARCHIVE = "archive.zip"
MANIFEST = "archive.json"
STOPPED = Ending(None, "the umpire ended it")
MOST_REVISIONS = 500
MOST_GROWTH = 200
"""How many times its packed size a large file may unpack to. A record comes to about 12, and a log to 15."""

_REPLAYED = ("options", "amendments", "sheets", "plans", "answers", "events", "state")
"""The parts of a record that a replay takes or compares. Their names are the scenario's, which is public."""


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    campaign: str
    seed: str
    salt: str
    last_turn: int
    rollbacks: tuple[Rollback, ...]
    ending: Ending | None
    unplayed: tuple[Used, ...]
    """The sheets for a turn that was never played."""
    amendments: tuple[Amendment, ...]
    """Made since the last turn."""
    revisions: tuple[Revised, ...] = ()
    desk: tuple[Item, ...] = ()
    """What still waits, and what was dealt with since the last turn."""
    handovers: tuple[Handover, ...] = ()
    restated: dict[str, str] = {}
    """The receipt's hash of each sheet that has another here, since more or less of it had to be struck out."""


def manifest_of(campaign: Campaign, issued: Collection[str] | None = None) -> Manifest:
    secrets, head = campaign.secrets, campaign.head
    issued = secrets.issued if issued is None else issued
    return Manifest(
        campaign=without_secrets(campaign.name, issued),
        seed=secrets.seed,
        salt=secrets.salt,
        last_turn=head.turn,
        rollbacks=tuple(replace(each, reason=without_secrets(each.reason, issued)) for each in head.rollbacks),
        ending=head.ending,
        unplayed=sheets_used(head),
        amendments=tuple(_struck_amendment(each, issued) for each in head.amendments),
        desk=tuple(_public_item(each, issued) for each in head.desk.items),
        revisions=tuple(_public(each, issued) for each in head.revisions),
        handovers=tuple(head.handovers),
    )


def _public_item(item: Item, issued: Collection[str]) -> Item:
    """Mail that was not understood may not have been meant for the game at all."""
    text = WITHHELD if item.kind is ItemKind.MAIL else without_secrets(item.text, issued)
    return replace(item, text=text, reply=without_secrets(item.reply, issued))


def _public(revision: Revised, issued: Collection[str]) -> Revised:
    reason = without_secrets(revision.reason, issued)
    return replace(revision, reason=reason, told=tuple(each.replace(revision.reason, reason) for each in revision.told))


def _struck_amendment(amendment: Amendment, issued: Collection[str]) -> Amendment:
    if isinstance(amendment, ForgeLetter):
        amendment = replace(amendment, text=without_secrets(amendment.text, issued))
    return replace(amendment, reason=without_secrets(amendment.reason, issued))


def send_archive(campaign: Campaign) -> None:
    head = campaign.head
    campaign.store.write(ARCHIVE, data := _zipped(_Packer(campaign).archive()))
    ending = Voice(campaign.rules).ending(head.ending or STOPPED)
    text = templates_of(campaign).render("game-over.txt", ending=ending, rollbacks=head.rollbacks)
    for seat in head.seats:
        mailing.to_seat(campaign, seat, archive_email(text, {ARCHIVE: data}))


def history_of(campaign: Campaign, seat: Seat, last_turn: int) -> bytes:
    """All of one seat's reports and sheets."""
    return _zipped(_Packer(campaign).history(seat, last_turn))


class _Packer:
    """Gives a campaign's files with their secrets struck out, one at a time."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, head = campaign, campaign.head
        self.turns = range(head.first_turn - 1, head.turn + 1)
        self.restated: dict[str, str] = {}
        self.issued = set(campaign.secrets.issued)
        # Format 1 kept no list of the passwords that it retired.
        for turn in (*self.turns, head.turn + 1):
            folder = f"{campaign.turn_folder(turn)}/orders"
            for name in filter(SHEET_NAME.fullmatch, campaign.store.names(folder)):
                with suppress(Unreadable):
                    self.issued |= passwords_on(campaign.store.read(f"{folder}/{name}", MOST_SHEET_BYTES))

    def archive(self) -> Iterator[tuple[str, bytes]]:
        campaign = self.campaign
        yield SCENARIO, self._text(SCENARIO)
        yield from ((each.file, self._text(each.file)) for each in campaign.head.revisions)
        pictures = [kept_picture(campaign.store, each.rules.map) for each in campaign.scenarios.all()]
        for picture in filter(None, dict.fromkeys(pictures)):
            yield file_name(picture, revised=picture != pictures[0]), picture
        for turn in self.turns:
            folder, record = campaign.turn_folder(turn), campaign.record(turn)
            listed = yield from self._sheets(turn, record.sheets)
            yield f"{folder}/{RECORD}", self._record(f"{folder}/{RECORD}", listed)
            yield f"{folder}/umpire.json", self._text(f"{folder}/umpire.json")
            log = self._text(f"{folder}/umpire.txt").decode(errors="replace")
            yield f"{folder}/umpire.txt", without_secrets(log, self.issued).encode()
        unplayed = yield from self._sheets(self.turns.stop, sheets_used(campaign.head))
        manifest = replace(manifest_of(campaign, self.issued), unplayed=unplayed, restated=self.restated)
        yield MANIFEST, msgspec.json.format(msgspec.json.encode(manifest))

    def history(self, seat: Seat, last_turn: int) -> Iterator[tuple[str, bytes]]:
        campaign = self.campaign
        for turn in range(self.turns.start, last_turn + 1):
            report = f"{campaign.turn_folder(turn)}/reports/{seat}/report.txt"
            if campaign.store.exists(report):
                yield report, self._text(report)
            yield from self._sheets(turn, [used for used in campaign.record(turn).sheets if used.seat == seat])

    def _text(self, path: str) -> bytes:
        return self.campaign.store.read(path, MOST_JSON_BYTES).replace(b"\r\n", b"\n")

    def _record(self, path: str, sheets: Iterable[Used]) -> bytes:
        """It is edited as JSON, so that it keeps the fields of its own format."""
        record = msgspec.json.decode(self._text(path))
        record |= {key: self._struck(value) for key, value in record.items() if key not in _REPLAYED}
        if record.get("desk"):
            record["desk"] = [_public_item(each, self.issued) for each in msgspec.convert(record["desk"], list[Item])]
        for amendment in record.get("amendments", ()):
            amendment |= {key: self._struck(amendment[key]) for key in ("reason", "text") if key in amendment}
        for letter in record["state"].get("relay", {}).get("letters", ()):
            letter["text"] = self._struck(letter["text"])
        for stored, used in zip(record.get("sheets", ()), sheets, strict=True):
            stored["hash"] = used.hash
        return msgspec.json.encode(record)

    def _struck(self, value: object) -> object:
        if isinstance(value, dict):
            return {key: self._struck(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._struck(item) for item in value]
        suspect = isinstance(value, str) and re.search(rf"@|[a-zA-Z][\W_]{{0,3}}[0-9]{{4}}|{LINK_KEY}", value)
        return without_secrets(str(value), self.issued) if suspect else value

    def _sheets(self, turn: int, listed: Iterable[Used]) -> Generator[tuple[str, bytes], None, tuple[Used, ...]]:
        """Return the list with the hashes that the archive's sheets have."""
        campaign, kept = self.campaign, []
        for used in listed:
            rules = campaign.scenarios.since_sheet(turn, used.file)[0]
            path = f"{campaign.turn_folder(turn)}/orders/{used.file}"
            if campaign.store.exists(path):
                data = campaign.store.read(path, MOST_SHEET_BYTES)
                whole = matches(data, used.hash, campaign.secrets.issued, rules)
                replayed = whole and used.stood and turn in self.turns
                same = partial(self._plays_the_same, turn, used, data) if replayed else lambda _: True
                public = archived_sheet(data, used.hash, self.issued, rules, same)
                if whole and not matches(public, used.hash, (), rules):
                    self.restated[path] = used.hash
                    used = replace(used, hash=sha256(public))
                yield path, public
            kept.append(used)
        return tuple(kept)

    def _plays_the_same(self, turn: int, used: Used, data: bytes, public: bytes) -> bool:
        campaign, since = self.campaign, self.campaign.scenarios.since_sheet(turn, used.file)
        try:
            sheets = [read_as_played(each, used.file, since, turn, used.seat) for each in (data, public)]
        except Refused:
            return False
        first, second = (replace(each, press=(), news=(), campaign=None, password=None) for each in sheets)
        if first == second:
            return True
        game = game_in(campaign, campaign.record(turn - 1))
        game = game.changed(campaign.record(turn).amendments, campaign.scenarios.made_for(turn))
        return game.judge(used.seat, first).plan == game.judge(used.seat, second).plan


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            # A large file that is all one letter over and over would be taken for an attack on its reader.
            plain = len(data) > MOST_SHEET_BYTES and len(data) > MOST_GROWTH // 2 * len(zlib.compress(data))
            archive.writestr(entry, data, zipfile.ZIP_STORED if plain else zipfile.ZIP_DEFLATED)
    return packed.getvalue()
