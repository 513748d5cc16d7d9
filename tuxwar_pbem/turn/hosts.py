"""All of a side's units in one hex, which meet an enemy as one force."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Grant
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Level, Stance
from tuxwar_pbem.game.units import Unit, leading_stance, strongest
from tuxwar_pbem.turn.field import Piece


def stance_of(pieces: Sequence[Piece]) -> Stance:
    return leading_stance([(piece.stance, piece.cv) for piece in pieces])


def scouting_points(rules: Rules, pieces: Iterable[Piece], stance: Stance) -> int:
    points = sum(piece.cv * rules.units[piece.type].scout for piece in pieces)
    return max(1, points * (rules.scouting.stance_factor if stance is Stance.SCOUTING else 1))


class Host:
    def __init__(self, rules: Rules, pieces: list[Piece], recon: list[Piece], *, at_sea: bool) -> None:
        self.rules = rules
        self.side = pieces[0].side
        self.hex = pieces[0].hex
        self.at_sea = at_sea
        self.stance = stance_of(pieces)
        self.leader = strongest(rules, [piece for piece in pieces if piece.stance is self.stance])
        """The unit whose order gives the force its standing choices."""
        self._pieces = pieces
        self._recon = recon
        self.holding_types = rules.ships if at_sea else rules.troops
        self.arrived = min(piece.arrived for piece in self.holders)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for piece in self._pieces if piece.cv and piece.hex == self.hex]

    @property
    def holders(self) -> list[Piece]:
        """Its troops; at sea, its ships."""
        return [piece for piece in self.pieces if piece.type in self.holding_types]

    @property
    def movers(self) -> list[Piece]:
        """Those that go when it withdraws. The rest are left to the rule that only troops hold land."""
        arm = "naval" if self.at_sea else "ground"
        return [piece for piece in self.pieces if self.rules.arm[piece.type] == arm]

    @property
    def cv(self) -> int:
        return sum(piece.cv for piece in self.pieces)

    @property
    def points(self) -> int:
        return scouting_points(self.rules, self.pieces + self._recon, self.stance)

    @property
    def can_scout(self) -> bool:
        return any(self.rules.can_scout(piece.type) for piece in self.pieces + self._recon)

    @property
    def speed(self) -> int:
        return min(self.rules.units[piece.type].move for piece in self.pieces)

    def out_scouts(self, other: "Host") -> bool:
        return self.points >= self.rules.scouting.out_scouts * other.points

    def turn(self, stance: Stance) -> None:
        self.stance = stance
        for piece in self._pieces:
            piece.stance = stance


class Account(Struct):
    """What one force was, and what it has learned and lost, in one encounter."""

    host: Host
    pieces: list[Piece]
    """Strongest first."""
    met: tuple[Unit, ...]
    stances: list[Stance]
    points: int
    speed: int
    level: Level = Level.NONE
    attrition: int = 0
    conduct: Conduct = Conduct()

    def note(self, **facts: object) -> None:
        self.conduct = replace(self.conduct, **facts)


class Clash(Struct):
    """One encounter between two forces."""

    hex: Place
    accounts: dict[str, Account]
    holder: str | None
    results: list[int] = []
    reasons: list[str] = []
    grant: Grant | None = None
    opening: bool = False
    settled: bool = False
    battle: Battle | None = None

    def host(self, side: str) -> Host:
        return self.accounts[side].host

    def other(self, side: str) -> Account:
        return next(account for each, account in self.accounts.items() if each != side)
