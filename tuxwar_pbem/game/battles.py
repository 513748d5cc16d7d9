"""The record of a battle. A side's copy has no enemy ids, and no enemy block that did not fight."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.formats import Since, written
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


class Fighter(Struct, frozen=True, omit_defaults=True, gc=False):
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
    arrives: int = 0
    """The round in which it was due, if it marched to the guns."""


class Hit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A step lost."""

    id: str
    type: str
    before: int
    after: int
    side: str = ""
    """Given only for a block of the leader's ally."""


class Volley(Struct, frozen=True, omit_defaults=True, gc=False):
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


class Grant(Struct, frozen=True, omit_defaults=True):
    """The roles in a battle, and what the matrix grants to each side. Allies go by the side that leads them."""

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
    attack_dice: dict[str, tuple[int, ...]] = written({})
    corner: int | None = written(None)
    """Where a column enters a tabletop: 1 to 4, clockwise from the north-west."""
    allies: dict[str, tuple[str, ...]] = {}
    """The sides that fight beside each leader that has any."""
    assault: bool = False
    """The defender is behind walls."""

    def lead(self, side: str) -> str:
        for leader, allies in self.allies.items():
            if side in allies:
                return leader
        return side

    def camp(self, side: str) -> tuple[str, ...]:
        """All the sides that fight together with one, the leader first."""
        return (leader := self.lead(side)), *self.allies.get(leader, ())

    def other(self, side: str) -> str:
        return self.defender if (self.lead(side) if self.allies else side) == self.attacker else self.attacker

    def between(self, camps: Mapping[str, Iterable[str]]) -> Self:
        """The same, with these sides under each leader."""
        allies = {leader: tuple([side for side in camps[leader] if side != leader]) for leader in sorted(camps)}
        return replace(self, allies={leader: sides for leader, sides in allies.items() if sides})


class Battle(Grant, frozen=True, kw_only=True):
    rounds: int
    fighters: tuple[Fighter, ...]
    volleys: tuple[Volley, ...]
    flank_rolls: tuple[FlankRoll, ...]
    finish: Finish
    held: str | None
    """Who held the field; None if both are still on it, or neither."""
    beaten: Annotated[tuple[str, ...], Since(2)] = written(())
    """The sides that were to give up the field."""
    cornered: Annotated[tuple[str, ...], Since(2)] = written(())
    """Those of them that stayed, having nowhere to go."""
    drawn: Annotated[bool, Since(2)] = written(False)
    """The tabletop gave the field to neither side, and both had something left on it."""
