"""Replaying a campaign or its archive from the seed and the sheets, and naming the first difference."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from tuxwar_pbem.campaign.folder import RECORD, SCENARIO, decode_stored, reading, turn_folder
from tuxwar_pbem.campaign.records import Record, StoredScenario, Used
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.formats import as_stored
from tuxwar_pbem.game.words import counted, quoted
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.logs.story import log_of
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.text import MEGABYTE
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn import RULES_VERSION
from tuxwar_pbem.turn.amending import amended
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Paused, play
from tuxwar_pbem.umpire.amending import in_words
from tuxwar_pbem.umpire.archive import MANIFEST, STOPPED, Manifest, manifest_of
from tuxwar_pbem.umpire.commitments import scenario_hash, seed_hash, setup_commitment
from tuxwar_pbem.umpire.running import with_aside
from tuxwar_pbem.umpire.sheets import matches

_MOST_BYTES = 256 * MEGABYTE

Read = Callable[[str], bytes | None]


class Differs(Refused):
    def __init__(self, where: str, what: str) -> None:
        super().__init__(f"FAILED {where}: {what}")


def verify(path: Path, *, logs: bool = False) -> Iterator[str]:
    """Yield a line for each thing that holds, and raise `Differs` at the first that does not.

    With `logs`, each turn's log is worded afresh from the replay. Stored prose cannot be compared.
    """
    if path.is_file():
        yield from _verify_archive(path, logs=logs)
    elif (path / MANIFEST).exists():
        yield from _Replay(path, _files_under(path)).run(logs=logs)
    else:
        campaign = reading(path)
        yield from _Replay(path, _files_under(path), manifest_of(campaign)).run(logs=logs)
        campaign.check_whole()


def _files_under(root: Path) -> Read:
    return lambda name: (root / name).read_bytes() if (root / name).is_file() else None


def _verify_archive(path: Path, *, logs: bool) -> Iterator[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            yield from _Replay(
                path, lambda name: archive.read(name) if 0 <= sizes.get(name, -1) <= _MOST_BYTES else None
            ).run(logs=logs)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Refused(
            f"{path} is not a whole archive ({error}). Give a campaign folder, or its archive.zip."
        ) from error


def first_difference(stored: object, replayed: object, where: str) -> str | None:
    """Compare two pieces of JSON. An empty field counts as an absent one."""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        pairs = [(item, replayed.get(key), f"{where}.{key}") for key, item in stored.items()]
        pairs += [(None, item, f"{where}.{key}") for key, item in replayed.items() if key not in stored and item]
    elif isinstance(stored, list) and isinstance(replayed, list):
        longer = max(stored, replayed, key=len)
        pairs = [(_at(stored, n), _at(replayed, n), f"{where}[{_name(item, n)}]") for n, item in enumerate(longer)]
    else:
        return (
            None
            if stored == replayed
            else f"{where} is stored as {_shown(stored)}, but the replay gives {_shown(replayed)}."
        )
    return next(filter(None, (first_difference(*pair) for pair in pairs)), None)


def _at(items: list[object], index: int) -> object:
    return items[index] if index < len(items) else None


def _name(item: object, index: int) -> str:
    words = [item[key] for key in ("side", "id", "label") if key in item] if isinstance(item, dict) else []
    return " ".join(map(str, words)) or str(index)


def _shown(value: object) -> str:
    return "nothing" if value is None else quoted(value)


def _as_json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))


class _Replay:
    def __init__(self, root: Path, read: Read, manifest: Manifest | None = None) -> None:
        self.root, self.read, self.has_reports = root, read, manifest is not None
        self.manifest = manifest or decode_stored(self._need(MANIFEST, "at the start"), Manifest, root / MANIFEST)
        self.stored = self._need(SCENARIO, "at the start")
        self.scenario = decode_stored(self.stored, StoredScenario, root / SCENARIO).scenario
        self.rules = self.scenario.rules

    def _need(self, name: str, where: str) -> bytes:
        if (data := self.read(name)) is None:
            raise Differs(where, f"{name} is missing.")
        return data

    def run(self, *, logs: bool) -> Iterator[str]:
        first, skipped = self.rules.start_turn, 0
        state: State | None = None
        for turn in range(first - 1, self.manifest.last_turn + 1):
            folder, where = turn_folder(turn, first), "in the opening" if state is None else f"in turn {turn}"
            record = decode_stored(self._need(f"{folder}/{RECORD}", where), Record, self.root / folder / RECORD)
            if state is None:
                yield from self._commitments(record)
            sheets = [(used, self._sheet(folder, used, where)) for used in record.sheets]
            title = where[3:].capitalize()
            if record.rules_version != RULES_VERSION:
                skipped += 1
                yield (
                    f"{title}: not replayed. It was run under version {record.rules_version} of the rules, "
                    f"and this is version {RULES_VERSION}. To replay it, install tuxwar {record.release}."
                )
            else:
                self._replay(state, record, sheets, where)
                self._compare_files(folder, record, where)
                yield f"{title}: OK" + (f", {counted(len(sheets), 'sheet')}." if state else ".")
            yield from (f"  Amended before this turn: {in_words(self.rules, each)}" for each in record.amendments)
            if logs:
                views = {
                    side: view_of(self.rules, record.state, record.events, side, post)
                    for side, post in record.posts.items()
                }
                yield Templates().render("umpire.txt", log=log_of(self.rules, record.state, record.events, views))
            state = record.state
        yield from self._since(state)
        for each in self.manifest.rollbacks:
            yield f"Rolled back to turn {each.turn}, with {'new' if each.new_dice else 'the same'} dice: {each.reason}"
        yield (
            f"No difference found, but {counted(skipped, 'turn')} could not be replayed."
            if skipped
            else "Everything replays exactly."
        )

    def _since(self, state: State | None) -> Iterator[str]:
        """What came after the last turn."""
        manifest, turn = self.manifest, self.manifest.last_turn + 1
        folder, where = turn_folder(turn, self.rules.start_turn), "at the end"
        if state is None or self.read(f"{folder}/{RECORD}"):
            raise Differs(where, f"there is a record of turn {turn}, though the last is said to be {turn - 1}.")
        if manifest.ending != state.world.ending and (state.world.ending or manifest.ending != STOPPED):
            raise Differs(where, "the game is said to have ended otherwise than its last turn did.")
        for used in manifest.unplayed:
            self._sheet(folder, used, f"in turn {turn}")
        if manifest.unplayed:
            yield f"Turn {turn}: not played; its {counted(len(manifest.unplayed), 'sheet')} OK."
        yield from (f"  Amended since the last turn: {in_words(self.rules, each)}" for each in manifest.amendments)
        if manifest.ending:
            yield f"After turn {turn - 1}: {Voice(self.rules).ending(manifest.ending)}"

    def _commitments(self, record: Record) -> Iterator[str]:
        scenario, seed = scenario_hash(self.stored), seed_hash(self.manifest.seed)
        for post in record.posts.values():
            if (post.scenario_hash, post.seed_hash) != (scenario, seed):
                what = "seed" if post.scenario_hash == scenario else "scenario"
                raise Differs("at the start", f"the {what} is not the one whose hash the first report published.")
        yield "Compare these with your first report and your welcome mail:"
        yield f"  Scenario  {scenario}"
        yield f"  Seed      {seed}"
        if not self.rules.public_setup:
            yield f"  Set-up    {setup_commitment(self.scenario, self.manifest.salt)}"

    def _sheet(self, folder: str, used: Used, where: str) -> bytes:
        data = self._need(name := f"{folder}/orders/{Path(used.file).name}", where)
        if not matches(data, used.hash):
            raise Differs(where, f"{name} is not the sheet that was received, whose hash is {used.hash}.")
        return data

    def _replay(self, state: State | None, record: Record, sheets: list[tuple[Used, bytes]], where: str) -> None:
        rules = self.rules
        if state is None:
            self._same(record.state, as_stored(opening(self.scenario), record.format), "state", where)
            return
        if record.reroll > sum(each.new_dice for each in self.manifest.rollbacks):
            raise Differs(where, "it used new dice, and no rollback that the players were told of gave any.")
        state, turn = amended(rules, state, record.amendments), state.turn + 1
        stood = {used.side: read_sheet(data, used.file, rules, turn, used.side) for used, data in sheets if used.stood}
        plans = {
            side: check(
                view_of(rules, state, (), side), with_aside(stood.get(side, Sheet(side, turn)), record.asides.get(side))
            ).plan
            for side in state.world.relations
        }
        self._same(record.plans, as_stored(plans, record.format), "plans", where)
        played = play(
            rules, state, plans, SeededDice(self.manifest.seed, record.reroll), record.answers, record.options
        )
        if isinstance(played, Paused):
            raise Differs(where, f"the replay asks {played.questions[0].key}, to which no answer is stored.")
        self._same(record.events, as_stored(played.events, record.format), "events", where)
        self._same(record.state, as_stored(played.state, record.format), "state", where)

    def _same(self, stored: object, replayed: object, what: str, where: str) -> None:
        if stored != replayed:
            found = first_difference(_as_json(stored), _as_json(replayed), what)
            raise Differs(where, found or f"the stored {what} and the replay differ.")

    def _compare_files(self, folder: str, record: Record, where: str) -> None:
        """The log, and the reports where they are at hand, must say what the record does."""
        log = msgspec.json.decode(log_json(self.rules, record.state, record.events, record.plans))
        expected = {f"{folder}/umpire.json": log}
        for side, post in record.posts.items() if self.has_reports else ():
            expected[f"{folder}/reports/{side}/report.json"] = _as_json(
                view_of(self.rules, record.state, record.events, side, post)
            )
        for name, replayed in expected.items():
            try:
                stored = msgspec.json.decode(self._need(name, where))
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise Differs(where, f"{name} is damaged ({error}).") from error
            if found := first_difference(stored, replayed, name):
                raise Differs(where, found)
