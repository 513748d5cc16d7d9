"""Blocks, and the orders that stay with them from turn to turn."""

from collections.abc import Container, Iterable
from typing import Annotated, Protocol, TypeVar

from msgspec import Struct

from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Odds, Stance, Time, Way


class Standing(Struct, frozen=True, omit_defaults=True, gc=False):
    """A stance, and the choices that a force makes if it meets an enemy."""

    stance: Stance = Stance.DEFENSIVE
    on_contact: dict[Odds, Stance] = {}
    give_battle: tuple[Odds, ...] | None = None
    flank: tuple[str, ...] = ()
    ambush: bool = True
    time: Time = Time.DAY
    break_off: int | None = None
    fall_back: Place | None = None
    shut_in: bool | None = None
    """Whether to take to a city's walls. If the order does not say, a Defensive force does."""
    assault: bool | None = None
    """Whether to storm them. If the order does not say, besiegers that are Aggressive do."""


AT_REST = Standing()
_NO_CV = dict.fromkeys(Stance, 0)


class Route(Struct, frozen=True, omit_defaults=True, gc=False):
    way: Way
    path: tuple[Place, ...]
    """The hexes still to enter."""
    force: str
    """Shared by the units that were given this route together."""
    progress: Annotated[int, Since(2)] = 0
    """The Move already made along the first link; for a convoy or a flight, along the whole crossing."""


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    side: str
    id: str
    type: str
    cv: int
    hex: Place
    standing: Standing = AT_REST
    route: Route | None = None
    name: str = ""
    command: str = ""
    """Empty on a side that has no commands."""
    engaged: bool = False
    """It is in a battle that was left open, and takes no orders."""

    @property
    def seat(self) -> Seat:
        """Who gives it orders."""
        return self.command or self.side

    @property
    def label(self) -> str:
        """As its own side reads of it."""
        return f"{self.name} [{self.id}]" if self.name else self.id


class Block(Protocol):
    """A unit, at rest or in the middle of a turn."""

    @property
    def id(self) -> str: ...
    @property
    def type(self) -> str: ...
    @property
    def cv(self) -> int: ...
    @property
    def hex(self) -> Place: ...


B = TypeVar("B", bound=Block)


def id_order(block: Block) -> tuple[str, int, str]:
    """A sort key that puts IN2 before IN10."""
    return block.type, len(block.id), block.id


def by_strength(rules: Rules, blocks: Iterable[B]) -> list[B]:
    """Strongest first. Ties go to the type that fires last, then the lowest id."""
    order = rules.firing_order
    return sorted(blocks, key=lambda block: (-block.cv, -order[block.type], block.type, len(block.id), block.id))


def strongest(rules: Rules, blocks: Iterable[B]) -> B:
    found = list(blocks)
    return found[0] if len(found) == 1 else by_strength(rules, found)[0]


def leading_stance(held: Iterable[tuple[Stance, int]]) -> Stance:
    """The stance that most CV holds, from each unit's stance and CV."""
    totals = _NO_CV.copy()
    for stance, cv in held:
        totals[stance] += cv
    return max(totals, key=totals.__getitem__)


def by_hex(blocks: Iterable[B]) -> dict[Place, list[B]]:
    stacks: dict[Place, list[B]] = {}
    for block in blocks:
        if block.hex in stacks:
            stacks[block.hex].append(block)
        else:
            stacks[block.hex] = [block]
    return stacks


def free_id(code: str, taken: Container[str]) -> str:
    number = 1
    while f"{code}{number}" in taken:
        number += 1
    return f"{code}{number}"


def where_it_belongs(rules: Rules, code: str, place: Place) -> str | None:
    """Where a type belongs, if it cannot be here."""
    board = rules.map
    if code in rules.aircraft:
        return None if place in board.bases else "in a city or town"
    if code not in rules.ships:
        return None if place in board.land else "on land"
    afloat = rules.units[code].canals if place in board.canal_hexes else place in board.sea or place in board.ports
    return None if afloat else "at sea, or in a port or canal that it can use"
