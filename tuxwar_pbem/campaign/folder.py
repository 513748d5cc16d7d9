"""A campaign folder, opened."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from tuxwar_pbem.campaign import leftovers
from tuxwar_pbem.campaign.damage import Damaged as Damaged
from tuxwar_pbem.campaign.damage import decode_stored as decode_stored
from tuxwar_pbem.campaign.damage import is_as_written
from tuxwar_pbem.campaign.desk import Item, ItemKind
from tuxwar_pbem.campaign.head import Head, Revised
from tuxwar_pbem.campaign.paths import turn_name
from tuxwar_pbem.campaign.phase import Phase, phase_of
from tuxwar_pbem.campaign.schedule import Missing
from tuxwar_pbem.campaign.seats import seat_named
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.campaign.settings import SETTINGS, Settings, read_settings
from tuxwar_pbem.campaign.store import HEAD, Store, locked
from tuxwar_pbem.errors import Refused, TryLater, pasted
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import side_named
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.reading.bounds import MOST_JSON_BYTES, need_bounded
from tuxwar_pbem.reading.text import MEGABYTE
from tuxwar_pbem.reading.typed import side_lookup

if TYPE_CHECKING:
    from tuxwar_pbem.campaign.records import Record, Secrets
    from tuxwar_pbem.campaign.revisions import Scenarios
    from tuxwar_pbem.game.rules import Rules
    from tuxwar_pbem.game.scenario import Scenario

SCENARIO = "scenario.json"
SECRETS = "secrets.json"
RECORD = "record.json"

T = TypeVar("T")


def clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def turn_folder(turn: int, first_turn: int) -> str:
    return f"turns/{turn_name(turn, first_turn)}"


class Campaign:
    """Changes go to `head` and `store`, and take effect together on `commit`."""

    def __init__(self, root: Path, now: datetime, head: Head | None = None) -> None:
        self.root = root
        self.now = now
        """The time of this command, read once."""
        self.store = Store(root)
        self.head = head or self._stored_head()
        self._records: dict[int, Record] = {}
        self._scenarios: dict[Revised | None, Scenario] = {}

    def _stored_head(self) -> Head:
        if not self.store.exists(HEAD) and not self.store.exists(SCENARIO):
            raise Refused(f"{self.root} is not a campaign folder. Check the path, or start one: tuxwar new {self.root}")
        try:
            return self._load(HEAD, Head, {})
        except Damaged as damage:
            if leftovers.serial_of_copy(self.store) is None:
                raise
            raise Damaged(self.root / HEAD, damage.problem, leftovers.copy_advice(self.store)) from damage

    def check_folder(self) -> None:
        """Refuse, before anything is done or sent, links among the mail, and a head that is old or has wild names."""
        head, folder = self.head, self.turn_folder(self.head.turn + 1)
        self.store.check_tree("mail")
        for path in (
            *(f"{folder}/reports/{seat}" for seat in head.seats),
            *(f"{folder}/orders/{filed.file}" for filed in (*head.received, *head.sheets.values())),
            *(f"mail/outbox/{each.file}" for welcomes in head.mail.welcomed.values() for each in welcomes.values()),
        ):
            self.store.path(path)
        leftovers.need_latest(self.store, head, folder)

    def _load(self, path: str, kind: type[T], digests: dict[str, str]) -> T:
        try:
            data = self.store.read(path, MOST_JSON_BYTES)
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError) as error:
            raise Damaged(self.root / path, "it is missing") from error
        value = decode_stored(data, kind, self.root / path)
        if path in digests and not is_as_written(data, digests[path]):
            raise Damaged(self.root / path, "it is not as tuxwar wrote it")
        return value

    def keep(self, path: str, value: object) -> None:
        """Store a file that the next turn starts from."""
        data = msgspec.json.encode(value) + b"\n"
        need_bounded(data, self.root / path)
        self.store.write(path, data)
        self.head.digests[path] = sha256(data)

    def commit(self) -> None:
        self.head.serial += 1
        self.head.format = FORMAT
        data = msgspec.json.format(msgspec.json.encode(self.head), indent=1) + b"\n"
        self.store.write(leftovers.HEAD_COPY, data)
        self.store.commit(self.head.serial, data)

    def abandon(self) -> None:
        """Drop all that has not been committed."""
        self.store.abandon()
        self.head, self._records = self._stored_head(), {}
        self.store.recover(self.head.serial)

    @cached_property
    def last_letter(self) -> int:
        """The highest number on any stored letter, which a head that was put back may not know of."""
        return leftovers.last_letter(self.store)

    def check_whole(self) -> None:
        """Refuse a campaign whose next turn could not be played."""
        _ = self.settings, self.scenario, self.secrets, self.record()

    def check_digests(self) -> None:
        """As `check_whole`, but reading the files through only if one has changed."""
        for path, digest in self.head.digests.items():
            if not self.store.exists(path) or not is_as_written(self.store.read(path, MOST_JSON_BYTES), digest):
                self.check_whole()

    def rewrite_settings(self, data: bytes) -> None:
        self.settings = read_settings(data, str(self.root / SETTINGS), self.head.seats, self.head.commands)
        self.store.write(SETTINGS, data)

    @cached_property
    def settings(self) -> Settings:
        if not self.store.exists(SETTINGS):
            raise Damaged(self.root / SETTINGS, "it is missing")
        return read_settings(
            self.store.read(SETTINGS, MEGABYTE), str(self.root / SETTINGS), self.head.seats, self.head.commands
        )

    @property
    def name(self) -> str:
        return self.settings.name or self.root.resolve().name

    @property
    def phase(self) -> Phase:
        return phase_of(self.head)

    def side(self, text: str) -> str:
        return side_lookup(self.head.sides, text)

    def seat(self, text: str) -> Seat:
        return seat_named(self.head, text)

    def seats(self, texts: Iterable[str]) -> list[Seat]:
        """A side's name stands for all its commands."""
        sides = self.head.sides
        named = (
            self.head.seats_of([side]) if (side := side_named(sides, text)) else [self.seat(text)] for text in texts
        )
        return list(dict.fromkeys(seat for seats in named for seat in seats))

    def sees_too_much(self, address: str) -> list[Seat]:
        """The seats of one player, if any of them has secrets from another."""
        seats = self.seats_played_by(address)
        apart = len(set(map(self.head.side_of, seats))) > 1 or (len(seats) > 1 and self.rules.couriers)
        return seats if apart else []

    def seats_played_by(self, address: str) -> list[Seat]:
        return self.settings.sides_of(address)

    @property
    def shown(self) -> str:
        """The folder as it can be pasted into a command."""
        return pasted(str(self.root))

    @property
    def heard_from(self) -> set[Seat]:
        """The seats that have given a sheet for the next turn, or resigned."""
        return self.head.sheets.keys() | {seat for seat, addendum in self.head.addenda.items() if addendum.resign}

    @property
    def missing(self) -> list[Seat]:
        """The seats that the next turn waits for."""
        heard = self.heard_from
        awaited = [] if self.head.pause else self.head.awaited
        return [seat for seat in awaited if seat not in heard and not self.settings.is_bot(seat)]

    @property
    def unruled(self) -> list[Item]:
        """The special orders that the next turn waits for."""
        if not self.settings.hold_for_rulings or self.phase is not Phase.ORDERS:
            return []
        return [item for item in self.head.desk.open if item.kind is ItemKind.SPECIAL and item.turn > self.head.turn]

    @property
    def all_final(self) -> bool:
        return all(filed.final for filed in self.head.sheets.values())

    @property
    def settled(self) -> bool:
        """Whether resignations or offers of a draw have ended the game, whatever orders may yet come."""
        head = self.head
        said = {seat: head.addenda.get(seat, Addendum()) for seat in head.playing if head.chief_of(seat) == seat}
        staying = {seat: addendum for seat, addendum in said.items() if not addendum.resign}
        return len(staying) < 2 or all(addendum.draw for addendum in staying.values())

    @property
    def when_missing(self) -> Missing:
        return self.settings.deadline.missing if self.settings.deadline else Missing.HOLD

    @property
    def clock_runs(self) -> bool:
        return self.phase is Phase.ORDERS and not self.head.clock.stopped

    @property
    def deadline_in_words(self) -> str | None:
        deadline = self.head.clock.deadline
        return self.settings.when(deadline) if deadline and self.clock_runs else None

    # The types of the game are imported only when needed, so that an idle tick starts quickly.
    @property
    def scenarios(self) -> "Scenarios":
        from tuxwar_pbem.campaign.revisions import Scenarios

        return Scenarios(self.head.revisions, self._scenario)

    def _scenario(self, revision: Revised | None) -> "Scenario":
        from tuxwar_pbem.campaign.records import StoredScenario

        if revision not in self._scenarios:
            file = revision.file if revision else SCENARIO
            self._scenarios[revision] = self._load(file, StoredScenario, self.head.digests).scenario
        return self._scenarios[revision]

    @property
    def scenario(self) -> "Scenario":
        """The one now in force."""
        return self._scenario(self.head.revisions[-1] if self.head.revisions else None)

    def scenario_of(self, turn: int) -> "Scenario":
        return self.scenarios.of_turn(turn)

    def rules_of(self, turn: int) -> "Rules":
        """Those that a turn was played under."""
        return self.scenario_of(turn).rules

    @property
    def rules(self) -> "Rules":
        return self.scenario.rules

    @cached_property
    def secrets(self) -> "Secrets":
        from tuxwar_pbem.campaign.records import Secrets

        return self._load(SECRETS, Secrets, self.head.digests)

    def turn_folder(self, turn: int) -> str:
        return turn_folder(turn, self.head.first_turn)

    def record(self, turn: int | None = None) -> "Record":
        """A played turn's record; by default the last."""
        from tuxwar_pbem.campaign.records import Record

        turn = self.head.turn if turn is None else turn
        if turn not in self._records:
            self._records[turn] = self._load(f"{self.turn_folder(turn)}/{RECORD}", Record, self.head.digests)
        return self._records[turn]

    def add_record(self, record: "Record") -> None:
        """Store the record that the next turn starts from."""
        digests = self.head.digests
        self.head.digests = {path: digests[path] for path in digests if not path.endswith(f"/{RECORD}")}
        self.head.turn = record.state.turn
        self._records[record.state.turn] = record
        self.keep(f"{self.turn_folder(self.head.turn)}/{RECORD}", record)


def need_game_on(campaign: Campaign) -> None:
    """For the umpire, who knows of an ending even while its reports are held."""
    if campaign.head.ending:
        raise Refused(f"The game ended on turn {campaign.head.turn}. Start another with `tuxwar new`.")


@contextmanager
def changing(root: Path, now: datetime | None = None, *, wait: bool = True) -> Iterator[Campaign]:
    """Hold the campaign's lock. What has not been committed when the block ends is dropped."""
    now = now or clock()
    Campaign(root, now)  # A folder that cannot be opened is not touched, not even by a lock file.
    with locked(root, wait=wait):
        campaign = Campaign(root, now)
        _as_settled(root, now).check_folder()
        campaign.store.recover(campaign.head.serial)
        campaign.check_digests()
        yield campaign


def reading(root: Path) -> Campaign:
    """The campaign as last committed. This needs the lock only if a change is half done."""
    campaign = Campaign(root, clock())
    if not campaign.store.unsettled:
        # Another command may have committed since the head was read, so a refusal counts only under the lock.
        with suppress(Refused):
            campaign.check_folder()
            return campaign
    with changing(root) as campaign:
        return campaign


@contextmanager
def looking(root: Path) -> Iterator[Campaign]:
    """The campaign as last committed, with nothing written: no lock is taken, and a change half done is left so."""
    campaign, unsettled = _as_settled(root, clock()), Store(root).unsettled
    try:
        campaign.check_folder()
        yield campaign
    except (Refused, OSError):
        if Campaign(root, campaign.now).head != campaign.head or Store(root).unsettled != unsettled:
            raise TryLater(f"{root}: another tuxwar command changed the campaign meanwhile. Try again.") from None
        raise


def _as_settled(root: Path, now: datetime) -> Campaign:
    campaign = Campaign(root, now)
    campaign.store.see_as_settled(campaign.head.serial)
    return campaign
