"""A battle that was left open: all that is needed to settle it on a later turn."""

from msgspec import Struct

from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.questions import Tabletop
from tuxwar_pbem.game.terms import Level, Stance
from tuxwar_pbem.game.units import Standing


class Enlisted(Struct, frozen=True, omit_defaults=True):
    """A block in an open battle."""

    side: str
    id: str
    type: str
    hex: Place
    """Where it waits. Support, and troops that march to the guns, wait where they set out from."""
    stance: Stance
    force: str = ""
    came_from: Place | None = None
    way_back: Place | None = None
    fall_back: Place | None = None
    held: bool = False
    supports: bool = False
    due: int = 0
    """The round in which it comes in, if it marches to the guns."""


class Camp(Struct, frozen=True):
    """One of the two forces, as the encounter left it."""

    leader: str
    blocks: tuple[Enlisted, ...]
    """By side, in the order that the sides came."""
    orders: dict[str, Standing]
    stances: tuple[Stance, ...]
    scouting: int
    level: Level
    moved: bool
    conduct: Conduct


class OpenBattle(Struct, frozen=True):
    question: Tabletop
    grant: Grant
    camps: tuple[Camp, Camp]
    """The attacker's, then the defender's."""
    results: tuple[int, ...]
    opening: bool

    @property
    def hex(self) -> Place:
        return self.question.hex

    @property
    def blocks(self) -> list[Enlisted]:
        return [block for camp in self.camps for block in camp.blocks]
