"""The stance matrix as data."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.references import Count as Count
from tuxwar_pbem.game.references import Positive as Positive
from tuxwar_pbem.game.terms import Level, Stance

DieRoll = Annotated[int, Meta(ge=1, le=6)]


class Role(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Advantage(StrEnum):
    OUT_SCOUTS = "out-scouts"
    FASTER = "faster"


class Part(Struct, frozen=True, omit_defaults=True):
    """What a cell does to one of the two forces."""

    learns: Level = Level.CONTACT
    """The least that it learns."""
    scouts: bool = False
    """It learns by scouting, if that is more."""
    bonus: Count = 0
    """Levels added to what it learns by scouting."""
    may_become: tuple[Stance, ...] = ()
    becomes: Stance | None = None
    chooses_battle: bool = False
    loses_step_on: DieRoll | None = None
    """The lowest roll on which it loses a step. With 1, no die is rolled."""
    withdraws: bool = False
    runs: bool = False
    presses_on: bool = False
    """If the hex is left to it without a battle, it goes on with this turn's move."""


class Instead(Struct, frozen=True, omit_defaults=True):
    """The parts that replace a cell's own when its first force has an advantage."""

    if_first: Advantage
    first: Part = Part()
    second: Part = Part()


class Terms(Struct, frozen=True, omit_defaults=True):
    """What a cell grants to the two sides of its battle. The first of the pair attacks, unless they dice for it."""

    dice_for_attack: bool = False
    flank_march: tuple[Role, ...] = ()
    ambush: tuple[Role, ...] = ()
    terrain: tuple[Role, ...] = (Role.ATTACKER, Role.DEFENDER)
    first_move: Role = Role.ATTACKER
    picks_time: Role = Role.ATTACKER
    column: Role | None = None
    fires_first: Role = Role.DEFENDER
    defends_terrain: Role = Role.DEFENDER
    dug_in: bool = False
    """The defender has double defence in round 1 in any land hex."""
    by_day: bool = False
    """Neither side picks the time."""


class Cell(Struct, frozen=True, omit_defaults=True):
    result: Positive
    pair: tuple[Stance, Stance]
    summary: str
    first: Part = Part()
    second: Part = Part()
    instead: Instead | None = None
    battle: Terms | None = None
    stand_off: bool = False
    """Without a battle, the newcomer is not turned back, and the two share the hex."""
