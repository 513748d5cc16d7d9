"""head.json: where the campaign stands. Replacing it commits a change."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct, ValidationError, field, json
from msgspec.structs import asdict

from tuxwar_pbem.campaign.desk import Desk
from tuxwar_pbem.game.formats import FORMAT, Since
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.addendum import Addendum

if TYPE_CHECKING:
    from tuxwar_pbem.campaign.pause import Pause
    from tuxwar_pbem.game.amendments import Amendment, Request
    from tuxwar_pbem.game.questions import Answer, Result, Tabletop
    from tuxwar_pbem.game.rules import Rules
    from tuxwar_pbem.game.world import Ending


class Filed(Struct, frozen=True):
    """A sheet as it was received."""

    side: Seat
    file: str
    """Its name in the turn's `orders` folder."""
    hash: str
    final: bool
    received: datetime
    stand_in: Annotated[bool, Since(2)] = False
    """A bot wrote it for a missing player, in a turn since rolled back."""
    short_forms: Annotated[bool, Since(2)] = False
    """Its receipt read the short orders. A sheet is played as its receipt read it."""

    @property
    def seat(self) -> Seat:
        return self.side


class Stop(StrEnum):
    """Why cron runs no turn."""

    UMPIRE = "the umpire paused it"
    MISSES = "a side missed two deadlines running"
    ROLLBACK = "a turn was rolled back"


class Clock(Struct):
    schedule: str = ""
    """The schedule that set the deadline, to notice when the settings change it."""
    deadline: datetime | None = None
    reminded: datetime | None = None
    """Reminders due up to this time have been dealt with."""
    overdue: bool = False
    """A deadline for this turn has already passed."""
    misses: dict[Seat, int] = {}
    stopped: Stop | None = None
    stopped_at: datetime | None = None
    seen: Annotated[datetime | None, Since(2)] = None
    """The time of the last tick that changed anything, to notice a clock that jumps."""
    trial: Annotated[bool, Since(2)] = False
    """That time was given with --now."""
    jumped: Annotated[bool, Since(2)] = False
    """The last tick did not believe the clock."""
    letters_before: Annotated[int, Since(2)] = 0
    """The number of the last letter written before this turn, or this round of questions, opened."""
    delayed: Annotated[bool, Since(2)] = False
    """Mail that a seat must answer is late, so the clock starts afresh when it has left."""


class Cursor(Struct):
    """How far a mailbox has been read."""

    mailbox: str
    validity: int
    uid: int = 0
    unread: list[int] = []
    """Messages below `uid` that the server would not hand over."""
    given_up: Annotated[list[int], Since(2)] = []
    """Those of them that are still asked for, but no longer waited for."""
    first_try: Annotated[datetime | None, Since(2)] = None
    tries: Annotated[int, Since(2)] = 0
    since: Annotated[datetime | None, Since(2)] = None
    """The setting that it was read under."""

    @property
    def holding_up(self) -> list[int]:
        return [uid for uid in self.unread if uid not in self.given_up]


class Trouble(Struct, frozen=True):
    since: datetime
    why: str


class Welcome(Struct, frozen=True):
    settings: str
    """The settings that it was written under."""
    file: str


class Mailroom(Struct):
    letters: int = 0
    messages: int = 0
    numbered: dict[str, int] = {}
    """Letters written to each address. A trial's Message-IDs count these: a count of all would tell of others' mail."""
    welcomed: dict[Seat, dict[str, Welcome]] = {}
    answered: dict[str, list[datetime]] = {}
    told: list[str] = []
    """The troubles that the umpire has been mailed about, and that are not yet over."""
    cursor: Cursor | None = None
    junk: Annotated[dict[str, Cursor], Since(2)] = {}
    """A cursor for each folder of junk."""
    began: Annotated[datetime | None, Since(2)] = None
    """When the campaign was started."""
    asked_which: Annotated[list[str], Since(2)] = []
    """The keys of the latest messages whose senders were asked which campaign they meant."""
    stuck: Annotated[dict[str, Trouble], Since(2)] = {}
    """What the last tick could not do."""


class BattleTimer(Struct):
    """How long a tabletop battle has waited."""

    since: datetime
    reminded: datetime
    briefed: dict[str, int] = {}
    """A checksum of the briefing that each side was last sent."""


class Rollback(Struct, frozen=True):
    turn: int
    """The turn that was opened again."""
    reason: str
    new_dice: bool


class Handover(Struct, frozen=True):
    turn: int
    seat: Seat
    to_bot: bool


class Revised(Struct, frozen=True):
    """A revision of the scenario."""

    number: int
    turn: int
    """The first that is played under it."""
    reason: str
    after: int
    """How many of that turn's amendments were made before it."""
    sheets: tuple[str, ...]
    """The files of that turn's sheets that came before it."""
    told: tuple[str, ...]
    """The notices that every player had of it; none if it was secret."""
    seat: Seat | None = None
    """The command that it added or folded, if it was made by `tuxwar seat` and not from a file."""

    @property
    def file(self) -> str:
        return f"revisions/{self.number}.json"


class Head(Struct, kw_only=True):
    """Only `phase` changes the turn, who plays it, the pause, the hold, the ending and the clock's stop."""

    format: int = FORMAT
    serial: int = 0
    sides: dict[str, str]
    """Each side's name by its key. Independents are left out."""
    commands: Annotated[dict[str, dict[Seat, str]], Since(2)] = {}
    """For each side that has any, their names by their keys, the chief's first."""
    first_turn: int
    turn: int
    """The last turn played; at first, one less than the scenario's first."""
    dates: Annotated[tuple[str, ...], Since(2)] = ()
    """With a calendar, the dates of that turn and the next, so that `status` need not read the scenario."""
    playing: list[Seat] = []
    awaited: list[Seat] = []
    """The seats from which the next turn needs a sheet."""
    received: list[Filed] = []
    sheets: dict[Seat, Filed] = {}
    """Each seat's standing sheet."""
    addenda: dict[Seat, Addendum] = field(name="asides", default_factory=dict)
    replaced: Annotated[dict[Seat, int], Since(2)] = {}
    """The turn in which each seat last changed hands. What it sent for earlier turns is a leaver's."""
    handovers: Annotated[list[Handover], Since(2)] = []
    """Each time that a command changed hands."""
    former: Annotated[dict[Seat, tuple[str, ...]], Since(2)] = {}
    """Who had each seat that a revision took away, in case a rollback brings it back."""
    amendments: "list[Amendment]" = []
    staged: "Annotated[list[Request], Since(2)]" = []
    """Amendments that are kept for a batch, and not yet made."""
    desk: Annotated[Desk, Since(2)] = field(default_factory=Desk)
    notices: dict[Seat, list[str]] = {}
    """For each seat's next report."""
    pause: "Pause | None" = None
    open_battles: "Annotated[list[Tabletop], Since(2)]" = []
    """Those postponed on earlier turns, as they stand now."""
    results: "Annotated[dict[str, Result], Since(2)]" = {}
    """What has been entered for them, by their keys. The next turn takes these."""
    battle_timers: Annotated[dict[str, BattleTimer], Since(2)] = {}
    held: bool = False
    """The last turn's reports wait for the umpire to release them."""
    reroll: int = 0
    rollbacks: list[Rollback] = []
    revisions: Annotated[list[Revised], Since(2)] = []
    ending: "Ending | None" = None
    clock: Clock
    mail: Mailroom
    digests: dict[str, str] = {}
    """The SHA-256 of each file that the next turn starts from, to tell if one is damaged."""

    @property
    def seats(self) -> dict[Seat, str]:
        """Each seat's name by its key. A side with no commands is one seat, with the side's own key and name."""
        staffs = (self.commands.get(side) or {side: name} for side, name in self.sides.items())
        return {seat: name for staff in staffs for seat, name in staff.items()}

    @property
    def answers(self) -> "dict[str, Answer]":
        """All that has been answered for the turn awaited."""
        results = {battle.key: self.results[battle.key] for battle in self.open_battles if battle.key in self.results}
        return {**results, **(self.pause.answers if self.pause else {})}

    def take_seats(self, rules: "Rules") -> None:
        self.sides = {side: rules.sides[side].name for side in sorted(rules.players)}
        self.commands = {side: {seat: rules.seat_name(seat) for seat in own} for side, own in rules.commands.items()}

    def side_of(self, seat: Seat) -> str:
        return next((side for side, staff in self.commands.items() if seat in staff), seat)

    def is_command(self, seat: Seat) -> bool:
        return self.side_of(seat) in self.commands

    def chief_of(self, seat: Seat) -> Seat:
        """Who resigns and agrees a draw for a seat's side."""
        return next(iter(self.commands.get(self.side_of(seat), ())), seat)

    def who(self, key: str) -> str:
        """A command or a side, as a sentence has it."""
        return self.seats[key] if key in self.seats and self.is_command(key) else self.addressee(key)

    def addressee(self, key: str) -> str:
        """As `who`, but a key that a side shares with its chief means the side, as it does in press."""
        return f"the {self.sides[key]}" if key in self.sides else self.seats[key]

    def seats_of(self, sides: Iterable[str]) -> list[Seat]:
        return [seat for side in sides for seat in self.seats if self.side_of(seat) == side]

    def add_notice(self, seat: Seat, text: str) -> None:
        self.notices.setdefault(seat, []).append(text)


_EMPTY = Meta(max_length=0)


class _Quiet(Head, kw_only=True):
    """A head that holds none of the game's records, as most do. An idle tick is spared importing their types."""

    amendments: Annotated[list[Any], _EMPTY] = []
    staged: Annotated[list[Any], _EMPTY] = []
    pause: None = None
    open_battles: Annotated[list[Any], _EMPTY] = []
    results: Annotated[dict[str, Any], _EMPTY] = {}
    ending: None = None


def decode_head(data: bytes) -> Head:
    try:
        return Head(**asdict(json.decode(data, type=_Quiet)))
    except ValidationError:
        _import_types()
        return json.decode(data, type=Head)


def _import_types() -> None:
    """msgspec looks up the names in a quoted annotation among the module's own."""
    global Amendment, Ending, Pause, Request, Result, Tabletop
    from tuxwar_pbem.campaign.pause import Pause
    from tuxwar_pbem.game.amendments import Amendment, Request
    from tuxwar_pbem.game.questions import Result, Tabletop
    from tuxwar_pbem.game.world import Ending
