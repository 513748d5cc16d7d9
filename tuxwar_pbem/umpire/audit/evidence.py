"""Reading what a replay needs from a campaign folder, an archive or an unpacked archive. Nothing is ever written."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec

from tuxwar_pbem.campaign.damage import RESTORE
from tuxwar_pbem.campaign.folder import RECORD, SCENARIO, Campaign, decode_stored, looking, turn_folder
from tuxwar_pbem.campaign.head import Revised
from tuxwar_pbem.campaign.leftovers import SHEET_NAME
from tuxwar_pbem.campaign.paths import is_plain
from tuxwar_pbem.campaign.records import Record, StoredScenario, Used
from tuxwar_pbem.campaign.revisions import Scenarios
from tuxwar_pbem.campaign.store import HEAD, Store
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.reading.bounds import MOST_JSON_BYTES, need_bounded, too_large
from tuxwar_pbem.reading.text import MEGABYTE
from tuxwar_pbem.umpire.audit.archive import MANIFEST, MOST_GROWTH, MOST_REVISIONS, Manifest, manifest_of
from tuxwar_pbem.umpire.audit.public_sheets import MOST_SHEET_BYTES, matches
from tuxwar_pbem.umpire.map_picture import PICTURE_FILES, kept_picture, picture_files

MOST_TURNS = 10_000
MOST_ENTRIES = 100_000
MOST_PACKED = 256 * MEGABYTE
MOST_UNPACKED = 8192 * MEGABYTE

_MOST_HEXES_A_SIDE = 300
_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 0x41
_ASK_AGAIN = "Ask for the archive.zip that tuxwar wrote."

T = TypeVar("T")


class Differs(Refused):
    def __init__(self, where: str, what: str) -> None:
        super().__init__(f"FAILED {where}: {what}")


class FileSource(Protocol):
    def read(self, path: str, most: int, /) -> bytes: ...
    def exists(self, path: str, /) -> bool: ...
    def names(self, folder: str, /) -> list[str]: ...


class Evidence:
    """A game's files, each within its limits and decoded. `campaign` is None for an archive."""

    def __init__(self, root: Path, files: FileSource, campaign: Campaign | None = None) -> None:
        self._root, self._files, self.campaign = root, files, campaign
        self._remedy = RESTORE if campaign else _ASK_AGAIN
        where = "at the start"
        self.manifest = manifest_of(campaign) if campaign else self._decoded(MANIFEST, Manifest, where)
        self.stored_scenario = self._need(SCENARIO, where)
        stored = decode_stored(self.stored_scenario, StoredScenario, root / SCENARIO, self._remedy)
        self.scenario, self.first_format, self.rules = stored.scenario, stored.format, stored.scenario.rules
        self.turns = range(self.rules.start_turn - 1, self.manifest.last_turn + 1)
        """The first is the opening."""
        if self.manifest.last_turn > MOST_TURNS or self.turns.start < -1:
            raise Refused(f"{root} claims turns outside the limit of 0 to {MOST_TURNS:,}, so it was not replayed.")
        self._need_small(self.scenario)
        if len(self.manifest.revisions) > MOST_REVISIONS:
            raise Refused(f"{root} is over the limit of {MOST_REVISIONS} revisions, so it was not replayed.")
        self.scenarios = Scenarios(self.manifest.revisions, cache(self._scenario))

    def _need_small(self, scenario: Scenario) -> None:
        if max([len(rows := scenario.rules.map.terrain), *map(len, rows)]) > _MOST_HEXES_A_SIDE:
            raise Refused(f"{self._root} has a map over the limit of {_MOST_HEXES_A_SIDE} hexes a side.")

    def stored_revision(self, revision: Revised) -> bytes:
        return self._need(revision.file, f"in turn {revision.turn}")

    def _scenario(self, revision: Revised | None) -> Scenario:
        if revision is None:
            return self.scenario
        scenario = self._decoded(revision.file, StoredScenario, f"in turn {revision.turn}").scenario
        self._need_small(scenario)
        return scenario

    def folder(self, turn: int) -> str:
        return turn_folder(turn, self.rules.start_turn)

    def record(self, turn: int, where: str) -> Record:
        return self._decoded(f"{self.folder(turn)}/{RECORD}", Record, where)

    def stray_records(self) -> list[str]:
        """The folders that have a record, though they are of no turn that is said to have been played."""
        known = set(map(self.folder, self.turns))
        folders = (f"turns/{name}" for name in self._files.names("turns"))
        return [folder for folder in folders if folder not in known and self._files.exists(f"{folder}/{RECORD}")]

    def sheets(self, turn: int, listed: tuple[Used, ...], where: str) -> Iterator[tuple[Used, bytes]]:
        """Each sheet that is listed, once it is seen to have its hash. No other may lie beside them."""
        folder, names = f"{self.folder(turn)}/orders", {used.file for used in listed}
        if len(names) < len(listed):
            raise Differs(where, "a sheet is listed twice.")
        for name in filter(SHEET_NAME.fullmatch, self._files.names(folder)):
            if name not in names:
                raise Differs(where, f"{folder}/{name} is left out of the list of sheets.")
        issued = self.campaign.secrets.issued if self.campaign else ()
        for used in listed:
            rules = self.scenarios.since_sheet(turn, used.file)[0]
            if not is_plain(used.file) or "/" in used.file or used.seat not in rules.seats:
                raise Differs(where, f"{quoted(used.file)} is no sheet of a side in this game.")
            data = self._need(name := f"{folder}/{used.file}", where, MOST_SHEET_BYTES)
            if not matches(data, used.hash, issued, rules):
                raise Differs(where, f"{name} is not the sheet that was received, whose hash is {used.hash[:64]}.")
            yield used, data

    def has_picture(self) -> bool:
        """Whether each map's picture is here. One that is must have the hash that its scenario gives."""
        found = True
        for number, board in enumerate(each.rules.map for each in self.scenarios.all()):
            if board.picture and kept_picture(self._files, board) is None:
                own = (name for name in picture_files(board) if not number or name not in PICTURE_FILES)
                if name := next(filter(self._files.exists, own), None):
                    raise Differs("at the end", f"{name} is not the picture whose hash the scenario has.")
                found = False
        return found

    def json(self, name: str, where: str) -> object:
        need_bounded(data := self._need(name, where), self._root / name)
        try:
            return msgspec.json.decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Differs(where, f"{name} is damaged ({error}).") from error

    def _decoded(self, name: str, kind: type[T], where: str) -> T:
        return decode_stored(self._need(name, where), kind, self._root / name, self._remedy)

    def _need(self, name: str, where: str, most: int = MOST_JSON_BYTES) -> bytes:
        if not self._files.exists(name):
            raise Differs(where, f"{name} is missing.")
        return self._files.read(name, most)


@contextmanager
def evidence_in(path: Path) -> Iterator[Evidence]:
    if path.is_file():
        with _opened(path) as archive:
            yield Evidence(path, _Packed(path, archive))
    elif (store := Store(path)).exists(MANIFEST) and not store.exists(HEAD):
        yield Evidence(path, store)
    else:
        with looking(path) as campaign:
            yield Evidence(path, campaign.store, campaign)


def _not_whole(path: Path, error: Exception) -> Refused:
    return Refused(f"{path} is not a whole archive ({error}). Give a campaign folder, or its archive.zip.")


_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)


def _opened(path: Path) -> zipfile.ZipFile:
    if path.stat().st_size > MOST_PACKED:
        raise too_large(path, MOST_PACKED)
    # The count that a zip states may be false, and zipfile builds its whole list before that could be seen.
    with path.open("rb") as file:
        entries = sum(piece.count(_ENTRY_MARK) for piece in iter(partial(file.read, MEGABYTE), b""))
    if entries > MOST_ENTRIES:
        raise Refused(f"{path} is over the limit of {MOST_ENTRIES:,} files in an archive, so it was not unpacked.")
    try:
        return zipfile.ZipFile(path)
    except _BAD_ZIP as error:
        raise _not_whole(path, error) from error


class _Packed:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path, self._archive = path, archive
        self._entries: dict[str, zipfile.ZipInfo] = {}
        self._folders: dict[str, set[str]] = {}
        for entry in archive.infolist():
            if problem := self._problem(entry):
                raise Refused(f"{path}: {quoted(entry.filename)} {problem}. {_ASK_AGAIN}")
            self._entries[entry.filename] = entry
            names = entry.filename.split("/", 4)[:4]
            for depth, name in enumerate(names):
                self._folders.setdefault("/".join(names[:depth]), set()).add(name)
        if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
            raise too_large(f"{path}, unpacked,", MOST_UNPACKED)

    def _problem(self, entry: zipfile.ZipInfo) -> str | None:
        if entry.flag_bits & _ENCRYPTED:
            return "is encrypted, and only a plain zip is read"
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "has an unusual compression, and only stored or deflated files are read"
        if entry.filename in self._entries:
            return "is in the archive twice"
        if entry.file_size > MOST_JSON_BYTES:
            return f"unpacks to over the limit of {MOST_JSON_BYTES // MEGABYTE} MB for one file"
        if entry.file_size > max(MOST_SHEET_BYTES, MOST_GROWTH * entry.compress_size):
            return f"unpacks to over the limit of {MOST_GROWTH} times its packed size"
        return None

    def exists(self, path: str) -> bool:
        return path in self._entries

    def names(self, folder: str) -> list[str]:
        return sorted(filter(is_plain, self._folders.get(folder, ())))

    def read(self, path: str, most: int) -> bytes:
        if (entry := self._entries[path]).file_size > most:
            raise too_large(self._path / path, most)
        try:
            with self._archive.open(entry) as file:
                # With no size given, zipfile would unpack all that is there, whatever size the entry states.
                return file.read(entry.file_size + 1)
        except _BAD_ZIP as error:
            raise _not_whole(self._path, error) from error
