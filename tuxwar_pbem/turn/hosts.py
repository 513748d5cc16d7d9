"""All the units of a side and its allies in one place, which meet an enemy as one force."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Grant
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import GROUND, NAVAL, SCOUTING, Level, Stance
from tuxwar_pbem.game.units import Standing, Unit, leading_stance, strongest
from tuxwar_pbem.turn.field import Piece


def stance_of(pieces: Sequence[Piece]) -> Stance:
    for piece in pieces:
        if piece.stance is not pieces[0].stance or not piece.cv:
            return leading_stance([(piece.stance, piece.cv) for piece in pieces])
    return pieces[0].stance if pieces else leading_stance(())


def scouting_points(rules: Rules, pieces: Iterable[Piece], stance: Stance) -> int:
    points = 0
    for piece in pieces:
        points += piece.cv * rules.units[piece.type].scout
    return (points * rules.scouting.stance_factor if stance is SCOUTING else points) or 1


def any_can_scout(rules: Rules, pieces: Iterable[Piece]) -> bool:
    return not rules.scouts.isdisjoint([piece.type for piece in pieces])


def _leader(rules: Rules, pieces: Sequence[Piece], stance: Stance) -> Piece:
    return pieces[0] if len(pieces) == 1 else strongest(rules, [piece for piece in pieces if piece.stance is stance])


class Host:
    def __init__(self, rules: Rules, pieces: list[Piece], recon: list[Piece], *, at_sea: bool) -> None:
        self.rules = rules
        self.hex = pieces[0].hex
        self.at_sea = at_sea
        self.stance = stance_of(pieces)
        own: dict[str, list[Piece]] = {}
        for piece in pieces:
            own.setdefault(piece.side, []).append(piece)
        self.sides = tuple(own)
        """In the order of `pieces`, which is that in which they came."""
        self.side = max(own, key=lambda side: self._in_stance(own[side])) if len(own) > 1 else pieces[0].side
        """The side that leads."""
        self.leader = _leader(rules, own[self.side], self.stance)
        """The unit whose order gives the force its standing choices."""
        self.orders: dict[str, Standing] = {}
        """Each side's own choices, which name its flank march."""
        for side, its in own.items():
            self.orders[side] = (self.leader if side == self.side else _leader(rules, its, stance_of(its))).standing
        self.scouted: int | None = None
        """Its scouting points, once they can change no more."""
        self._pieces = pieces
        self._recon = recon
        self.holding_types = rules.ships if at_sea else rules.troops
        self.arrived = min([piece.arrived for piece in self.holders])

    def _in_stance(self, pieces: list[Piece]) -> int:
        return sum(piece.cv for piece in pieces if piece.stance is self.stance)

    @property
    def standing(self) -> Standing:
        return self.orders[self.side]

    def take_in(self, piece: Piece) -> None:
        self._pieces.append(piece)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for piece in self._pieces if piece.cv and piece.hex == self.hex]

    @property
    def holders(self) -> list[Piece]:
        """Its troops; at sea, its ships."""
        return [p for p in self._pieces if p.cv and p.hex == self.hex and p.type in self.holding_types]

    @property
    def holds(self) -> bool:
        """Whether it has any `holders`."""
        for piece in self._pieces:  # noqa: SIM110 (`any` takes thrice as long)
            if piece.cv and piece.hex == self.hex and piece.type in self.holding_types:
                return True
        return False

    @property
    def movers(self) -> list[Piece]:
        """Those that go when it withdraws. The rest are left to the rule that only troops hold land."""
        arms, arm = self.rules.arm, NAVAL if self.at_sea else GROUND
        return [piece for piece in self._pieces if piece.cv and piece.hex == self.hex and arms[piece.type] is arm]

    @property
    def cv(self) -> int:
        return sum(piece.cv for piece in self.pieces)

    @property
    def points(self) -> int:
        return self.scouted or scouting_points(self.rules, self.pieces + self._recon, self.stance)

    @property
    def can_scout(self) -> bool:
        return any_can_scout(self.rules, self.pieces + self._recon)

    @property
    def speed(self) -> int:
        return min([self.rules.units[piece.type].move for piece in self.pieces])

    def out_scouts(self, other: "Host") -> bool:
        return self.points >= self.rules.scouting.out_scouts * other.points

    def turn(self, stance: Stance) -> None:
        self.stance = stance
        for piece in self._pieces:
            piece.stance = stance


class Account(Struct, gc=False):
    """What one force was, and what it has learned and lost, in one encounter."""

    host: Host
    pieces: list[Piece]
    """Strongest first."""
    stances: list[Stance]
    points: int
    speed: int
    level: Level = Level.NONE
    attrition: list[str] = []
    """The side of each step lost."""
    conduct: Conduct = Conduct()
    came: list[Piece] = []
    """Those that took part in the battle from outside the place."""
    met: tuple[Unit, ...] = ()
    sides: tuple[str, ...] = ()
    """The leader, and the allies that were there with it."""

    def __post_init__(self) -> None:
        self.meet(self.pieces)

    def meet(self, pieces: list[Piece]) -> None:
        """Note the force as the enemy finds it."""
        leader, met, allies = self.host.side, [], set()
        for piece in pieces:
            met.append(piece.now())
            if piece.side != leader:
                allies.add(piece.side)
        self.met, self.sides = tuple(met), (leader, *sorted(allies)) if allies else (leader,)

    def note(self, **facts: object) -> None:
        self.conduct = replace(self.conduct, **facts)


class Clash(Struct, gc=False):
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
    support: list[Piece] = []
    """The aircraft and ships that were sent to the place, whoever they can help."""
    called: dict[Piece, int] = {}
    """The round in which each block that marches to the guns is due."""
    helpers: set[str] = set()
    """The sides that sent support to the battle."""

    @property
    def sides(self) -> set[str]:
        first, second = self.accounts.values()
        return self.helpers.union(first.sides, second.sides)

    def host(self, side: str) -> Host:
        return self.accounts[side].host

    def other(self, side: str) -> Account:
        first, second = self.accounts
        return self.accounts[second if first == side else first]
