"""Sharing costs among cities, so that all are met if they can be. One city pays for the whole of a step."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tuxwar_pbem.game.map import Place

MOST_TRIES = 5_000
"""In one search for other payers. Only steps that cost over 1 pp and have a choice of cities need a search."""
_MOST_SEARCHES = 40

_Pot = tuple[Place, int]
"""A city's own pp, or what one conversion added there, which only later costs may draw on."""
_Pots = tuple[_Pot, ...]
_TREASURY: _Pot = ("", 0)
"""It is among every city's pots."""


class Cost(NamedTuple):
    pp: int
    cities: tuple[Place, ...]
    """Those that may pay, the best first."""


class _Debt(NamedTuple):
    pp: int
    choices: tuple[_Pots, ...]

    @property
    def lumpy(self) -> bool:
        """Whether placing its pp one at a time might split it between cities."""
        return self.pp > 1 and len(self.choices) > 1

    @property
    def anywhere(self) -> _Pots:
        return tuple(pot for pots in self.choices for pot in pots)


class Purse:
    """A matching of single pp to pots, grown by augmenting paths. Lumpy debts are tied to a city by backtracking."""

    def __init__(self, pp: Mapping[Place, int], saved: int = 0) -> None:
        self._pots: dict[Place, _Pots] = {city: ((city, 0), _TREASURY) if saved else ((city, 0),) for city in pp}
        self._room = {(city, 0): amount for city, amount in pp.items()} | {_TREASURY: saved}
        self._held: dict[_Pot, Counter[_Pots]] = {pot: Counter() for pot in self._room}
        """The pp owed from each pot, by where else they could be owed."""
        self._debts: list[_Debt] = []
        self._ties: dict[int, _Pots] = {}
        self._changes: list[tuple[_Pot, _Pots, int]] = []
        self._too_dear: set[tuple[Cost, ...]] = set()
        self._searches = 0

    def grant(self, city: Place, pp: int) -> None:
        pot = city, len(self._pots[city])
        self._pots[city] += (pot,)
        self._room[pot], self._held[pot] = pp, Counter()
        self._too_dear.clear()

    def left(self) -> dict[Place, int]:
        return {city: sum(self._room[pot] for pot in pots if pot[0] == city) for city, pots in self._pots.items()}

    @property
    def saved(self) -> int:
        return self._room[_TREASURY]

    def meet(self, costs: Sequence[Cost], first: Place | None = None) -> bool:
        """Take on all of some costs or none, moving earlier ones if need be. `first` pays if it can."""
        if tuple(costs) in self._too_dear:
            return False
        before, ties = len(self._debts), self._ties
        self._changes.clear()
        for cost in costs:
            self._debts.append(_Debt(cost.pp, tuple(self._pots[city] for city in cost.cities)))
            if not (self._add(self._debts[-1], first) or self._retie()):
                self._undo(0)
                del self._debts[before:]
                self._ties = ties
                self._too_dear.add(tuple(costs))
                return False
        return True

    def payers(self) -> list[Place]:
        """The city that pays each cost, in the order in which they were met."""
        held, found = {pot: owed.copy() for pot, owed in self._held.items()}, []
        for number, debt in enumerate(self._debts):
            pots = self._ties.get(number) or debt.anywhere
            pot = pots[0]
            if debt.pp == 1 and len(debt.choices) > 1:
                pot = next(pot for pot in pots if held[pot][pots])
                held[pot][pots] -= 1
            found.append(pot[0] or pots[0][0])
        return found

    def _add(self, debt: _Debt, first: Place | None) -> bool:
        if not debt.lumpy:
            return self._put(debt.anywhere, debt.pp, first)
        for pots in sorted(debt.choices, key=lambda pots: (pots[0][0] != first, self._lacks(pots, debt.pp))):
            if self._put(pots, debt.pp):
                self._ties = {**self._ties, len(self._debts) - 1: pots}
                return True
        return False

    def _lacks(self, pots: _Pots, pp: int) -> bool:
        return sum(self._room[pot] for pot in pots) < pp

    def _put(self, pots: _Pots, pp: int, first: Place | None = None) -> bool:
        mark, starts = len(self._changes), sorted(pots, key=lambda pot: (pot == _TREASURY, pot[0] != first))
        while pp:
            if (pot := self._make_room(starts)) is None:
                self._undo(mark)
                return False
            share = min(pp, self._room[pot])
            self._owe(pot, pots, share)
            pp -= share
        return True

    def _make_room(self, starts: Iterable[_Pot]) -> _Pot | None:
        """One of some pots that has a pp to spare, after the shortest chain of moves that leaves it one."""
        came: dict[_Pot, tuple[_Pot, _Pots] | None] = dict.fromkeys(starts)
        rim = list(came)
        for pot in rim:
            if self._room[pot]:
                free = pot
                while link := came[free]:
                    self._owe(free, link[1], 1)
                    self._owe(*link, -1)
                    free = link[0]
                return free
            for pots, owed in self._held[pot].items():
                for other in pots if owed else ():
                    if other not in came:
                        came[other] = pot, pots
                        rim.append(other)
        return None

    def _retie(self) -> bool:
        """Choose afresh for every lumpy debt, to make room for the newest debt of any kind."""
        if not self._ties or self._searches == _MOST_SEARCHES:
            return False
        for number, pots in self._ties.items():
            self._take(pots, self._debts[number].pp)
        newest, numbers = self._debts[-1], list(self._ties)
        if newest.lumpy:
            numbers.append(len(self._debts) - 1)
        elif not self._put(newest.anywhere, newest.pp):
            return False
        numbers.sort(key=lambda number: (len(self._debts[number].choices), -self._debts[number].pp))
        debts, mark = [self._debts[number] for number in numbers], len(self._changes)
        if not all(self._put(debt.anywhere, debt.pp) for debt in debts):
            return False
        self._undo(mark)
        self._searches += 1
        ties = self._search(debts)
        self._ties = dict(zip(numbers, ties, strict=False))
        return bool(ties)

    def _search(self, debts: Sequence[_Debt]) -> list[_Pots]:
        """A city for each debt, or nothing."""
        taken: list[tuple[_Pots, int]] = []
        untried = [iter(debts[0].choices)]
        seen: set[frozenset[tuple[tuple[_Pots, int], int]]] = set()
        for _ in range(MOST_TRIES):
            pots, mark = next(untried[-1], None), len(self._changes)
            if pots is None:
                if not taken:
                    break
                untried.pop()
                self._undo(taken.pop()[1])
            elif self._put(pots, debts[len(taken)].pp):
                ties = [*(each for each, _ in taken), pots]
                if len(ties) == len(debts):
                    return ties
                loads = frozenset(Counter((each, debt.pp) for each, debt in zip(ties, debts, strict=False)).items())
                if loads in seen:
                    self._undo(mark)
                else:
                    seen.add(loads)
                    taken.append((pots, mark))
                    untried.append(iter(debts[len(taken)].choices))
        return []

    def _take(self, pots: _Pots, pp: int) -> None:
        for pot in pots:
            share = min(pp, self._held[pot][pots])
            self._owe(pot, pots, -share)
            pp -= share

    def _owe(self, pot: _Pot, pots: _Pots, pp: int) -> None:
        self._room[pot] -= pp
        self._held[pot][pots] += pp
        self._changes.append((pot, pots, pp))

    def _undo(self, mark: int) -> None:
        while len(self._changes) > mark:
            pot, pots, pp = self._changes.pop()
            self._room[pot] += pp
            self._held[pot][pots] -= pp
