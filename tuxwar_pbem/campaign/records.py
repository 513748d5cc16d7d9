"""What is stored of a scenario, of its secrets and of each turn."""

from typing import Annotated

from msgspec import Struct, field

from tuxwar_pbem.campaign.desk import Item
from tuxwar_pbem.campaign.head import Head
from tuxwar_pbem.game.amendments import Amendment
from tuxwar_pbem.game.formats import FORMAT, Since
from tuxwar_pbem.game.questions import Answer, Tale, TurnSettings, stories_in
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn import RULES_VERSION
from tuxwar_pbem.version import __version__


class StoredScenario(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    scenario: Scenario


class Secrets(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: str
    salt: str
    """For the commitment to a secret set-up."""
    passwords: dict[Seat, str]
    retired: tuple[str, ...] = ()
    """Passwords that no longer work. Old sheets hold them, so they are still struck out."""
    trial: Annotated[bool, Since(2)] = False
    """The seed was given, and fixes the passwords and Message-IDs too."""

    @property
    def issued(self) -> tuple[str, ...]:
        return (*self.passwords.values(), *self.retired)


class Used(Struct, frozen=True):
    """A sheet that came in for a turn."""

    side: Seat
    file: str
    hash: str
    stood: bool
    short_forms: Annotated[bool, Since(2)] = False

    @property
    def seat(self) -> Seat:
        return self.side


def sheets_used(head: Head) -> tuple[Used, ...]:
    """By seat, so that nothing shows which seat's came first."""
    by_seat = sorted(head.received, key=lambda filed: filed.seat)
    return tuple(
        Used(each.seat, each.file, each.hash, stood=each == head.sheets.get(each.seat), short_forms=each.short_forms)
        for each in by_seat
    )


class Record(Struct, frozen=True, kw_only=True):
    """One turn: all that went into it, and all that came out."""

    format: int = FORMAT
    rules_version: int = RULES_VERSION
    release: str = __version__
    options: TurnSettings = TurnSettings()
    reroll: int = 0
    amendments: tuple[Amendment, ...] = ()
    """Made before the turn was played."""
    desk: Annotated[tuple[Item, ...], Since(2)] = ()
    """What left the desk before the turn was played."""
    sheets: tuple[Used, ...] = ()
    addenda: dict[Seat, Addendum] = field(name="asides", default_factory=dict)
    plans: dict[str, Plan] = {}
    answers: dict[str, Answer] = {}
    events: tuple[Happening, ...] = ()
    state: State
    posts: dict[Seat, Post]

    @property
    def stories(self) -> list[Tale]:
        """Those of the tabletop games whose results this turn took."""
        return stories_in(self.answers)
