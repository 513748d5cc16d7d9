"""The position while a turn is being played."""

from collections.abc import Container, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import RECON, SUPPORT, Cause, Hindrance, Lost, Task
from tuxwar_pbem.game.questions import Answer, Question, TurnSettings
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance, Time
from tuxwar_pbem.game.units import AT_REST, Route, Standing, Unit
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.battles import OpenBattle
from tuxwar_pbem.truth.dice import Dice
from tuxwar_pbem.truth.events import Happening, Rolled
from tuxwar_pbem.truth.state import Knowledge

Presence = dict[Place, list[str]]
"""The side of each unit of some kind in each hex."""


class Piece(Struct, eq=False, gc=False):
    """A unit, with all that has happened to it so far this turn."""

    unit: Unit
    side: str
    id: str
    type: str
    cv: int
    hex: Place
    standing: Standing
    stance: Stance
    route: Route | None
    engaged: bool
    """It is in a battle that was left open."""
    force: str = ""
    """Shared by the units of one order; empty with no order and no route."""
    task: Task | None = None
    target: Place | None = None
    marching: bool = False
    moved: bool = False
    """It entered a hex, or was on its way to one when an enemy came the other way."""
    held: bool = False
    arrived: int = 0
    """The impulse in which it entered its hex; 0 if it began there."""
    came_from: Place | None = None
    way_back: Place | None = None
    spent: int = 0
    aloft: bool = False
    fought: bool = False
    withdrew: bool = False
    presses_on: bool = False
    joined: bool = False
    """It took part in a fight at its target."""
    hindrance: Hindrance | None = None
    """What last kept it out of one."""
    missed: Time | None = None
    """The time of day of that fight, if that was the hindrance."""
    dice: tuple[int, ...] = ()
    """Those thrown for its march to the guns."""

    @classmethod
    def of(cls, unit: Unit) -> "Piece":
        standing = unit.standing
        return cls(
            unit, unit.side, unit.id, unit.type, unit.cv, unit.hex, standing, standing.stance, unit.route, unit.engaged
        )

    def now(self) -> Unit:
        return Unit(self.side, self.id, self.type, self.cv, self.hex, AT_REST, None, self.unit.name, self.unit.command)

    def at_rest(self) -> Unit:
        """The unit as it goes into the next turn."""
        was, route = self.unit, None if self.fought or self.withdrew else self.route
        if route:
            standing = self.standing
        elif self.arrived or self.withdrew or self.hex != was.hex:
            standing = AT_REST
        elif self.marching or (self.task and (self.task is RECON or (self.task is SUPPORT and self.aloft))):
            standing = AT_REST if was.route else was.standing
        else:
            standing = self.standing
        if self.hex == was.hex and self.cv == was.cv and standing is was.standing and route is was.route:
            return was
        return Unit(self.side, self.id, self.type, self.cv, self.hex, standing, route, was.name, was.command)


class Lesson(Struct, gc=False):
    """What a side learned of a force by meeting or striking it."""

    side: str
    sighting: Sighting
    enemy: list[Piece]
    """Strongest first."""


class Unanswered(Exception):
    """The turn cannot go on until its questions are answered."""


class Field(Struct):
    rules: Rules
    turn: int
    world: World
    dice: Dice
    answers: Mapping[str, Answer]
    options: TurnSettings
    pieces: list[Piece] = []
    events: list[Happening] = []
    initiative: dict[str, int] = {}
    """Each side's rank; 0 has the initiative."""
    questions: list[Question] = []
    lessons: list[Lesson] = []
    unseen: dict[Piece, set[Piece]] = {}
    """The units that each unit met and learned nothing of, and so does not see."""
    known: Mapping[str, Knowledge] = {}
    """What each side knew as the turn began; under couriers, each seat."""
    shut: frozenset[Place] = frozenset()
    """The cities whose garrisons took to the walls in this turn."""
    passed: dict[Place, list[Piece]] = {}
    """The troops that have marched through each hex since the last overrun."""
    open: dict[Place, OpenBattle] = {}
    """The battles that wait for a result."""
    treasury: dict[str, dict[str, int]] = {}
    """Each side's savings, by seat."""

    @property
    def sides(self) -> list[str]:
        """The sides still playing, by name, so that the scenario's order of them decides nothing."""
        return sorted(self.world.relations)

    @property
    def players(self) -> list[str]:
        return [side for side in self.sides if side in self.rules.players]

    def roll(self, label: str) -> int:
        label = f"turn {self.turn}/{label}"
        die = self.dice.roll(label)
        self.events.append(Rolled(label, die))
        return die

    def roll_each(self, label: str, first: int, count: int) -> tuple[int, ...]:
        """Some dice, whose labels end in one number after another."""
        stem, dice = f"turn {self.turn}/{label}/", []
        for number in range(first, first + count):
            dice.append(die := self.dice.roll(whole := f"{stem}{number}"))
            self.events.append(Rolled(whole, die))
        return tuple(dice)

    def pause_if_asked(self) -> None:
        if self.questions:
            raise Unanswered

    def _in(self, places: Container[Place] | None) -> list[Piece]:
        return self.pieces if places is None else [piece for piece in self.pieces if piece.hex in places]

    def stacks(self, places: Container[Place] | None = None) -> dict[Place, list[Piece]]:
        """The units in each hex, or in each of `places`, leaving out aircraft in flight."""
        stacks: dict[Place, list[Piece]] = {}
        for piece in self._in(places):
            if piece.cv and not piece.aloft:
                stacks.setdefault(piece.hex, []).append(piece)
        return stacks

    def presence(self, types: Container[str], places: Container[Place] | None = None) -> Presence:
        found: Presence = {}
        for piece in self._in(places):
            if piece.type in types and piece.cv:
                if piece.hex in found:
                    found[piece.hex].append(piece.side)
                else:
                    found[piece.hex] = [piece.side]
        return found

    def holders(self, places: Container[Place] | None = None) -> tuple[Presence, Presence]:
        """The presence of troops, and that of ships: everywhere, or in `places`."""
        troop_types, ship_types = self.rules.troops, self.rules.ships
        troops: Presence = {}
        ships: Presence = {}
        for piece in self._in(places):
            if piece.type in troop_types and piece.cv:
                troops.setdefault(piece.hex, []).append(piece.side)
            elif piece.type in ship_types and piece.cv:
                ships.setdefault(piece.hex, []).append(piece.side)
        return troops, ships

    def lose_step(self, piece: Piece, cause: Cause) -> None:
        self.reduce(piece, self.rules.step_below(piece.type, piece.cv), cause)

    def reduce(self, piece: Piece, cv: int, cause: Cause) -> None:
        self.events.append(Lost(piece.side, piece.id, piece.hex, piece.cv, cv, cause))
        piece.cv = cv

    def mark(self, destroyed: Iterable[Place]) -> None:
        if (markers := tuple(sorted(destroyed))) != self.world.destroyed:
            self.world = replace(self.world, destroyed=markers)


def ids(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple([piece.id for piece in pieces])


def any_of(sides: frozenset[str], presence: Presence, place: Place) -> bool:
    return place in presence and not sides.isdisjoint(presence[place])
