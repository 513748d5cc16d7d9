"""The record of a battle. A side's copy has no enemy ids, and no enemy block that did not fight."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.terms import Arm, Time


class Finish(StrEnum):
    SWEPT = "swept"
    """The loser had nothing left on the field."""
    BROKE_OFF = "broke-off"
    NIGHTFALL = "nightfall"
    """The last round ended with both on the field."""
    TABLETOP = "tabletop"


class Extra(StrEnum):
    """Fire that is on top of a block's one volley in a round."""

    FLAK = "flak"
    PURSUIT = "pursuit"


class Fighter(Struct, frozen=True, omit_defaults=True):
    side: str
    id: str
    type: str
    before: int
    after: int
    supporting: bool = False
    flanking: bool = False
    fought: bool = True
    formed: Annotated[bool, Since(2)] = False
    """Its side was caught in column, but it was not."""


class Hit(Struct, frozen=True):
    """A step lost."""

    id: str
    type: str
    before: int
    after: int


class Volley(Struct, frozen=True, omit_defaults=True):
    round: int
    """0 for an ambush."""
    side: str
    id: str
    type: str
    target: Arm
    needs: int
    dice: tuple[int, ...]
    double_defence: bool
    steps: tuple[Hit, ...]
    extra: Annotated[Extra | None, Since(2)] = None


class FlankRoll(Struct, frozen=True):
    round: int
    side: str
    die: int
    arrived: bool


class Grant(Struct, frozen=True):
    """The roles in a battle, and what the matrix grants to each side."""

    result: int
    attacker: str
    defender: str
    flank_march: tuple[str, ...]
    ambush: tuple[str, ...]
    terrain: tuple[str, ...]
    first_move: str
    picks_time: str | None
    column: str | None
    fires_first: str
    defends_terrain: str
    dug_in: bool
    time: Time
    at_sea: bool
    holder: str | None
    attack_dice: dict[str, tuple[int, ...]] = {}
    corner: int | None = None
    """Where a column enters a tabletop: 1 to 4, clockwise from the north-west."""

    def other(self, side: str) -> str:
        return self.defender if side == self.attacker else self.attacker


class Battle(Grant, frozen=True, kw_only=True):
    rounds: int
    fighters: tuple[Fighter, ...]
    volleys: tuple[Volley, ...]
    flank_rolls: tuple[FlankRoll, ...]
    finish: Finish
    held: str | None
    """Who held the field; None if both are still on it, or neither."""
    beaten: Annotated[tuple[str, ...], Since(2)] = ()
    """The sides that were to give up the field."""
    cornered: Annotated[tuple[str, ...], Since(2)] = ()
    """Those of them that stayed, having nowhere to go."""
    drawn: Annotated[bool, Since(2)] = False
    """The tabletop gave the field to neither side, and both had something left on it."""
