"""Where a force can go, this turn and the next few, by the same steps that the checker takes."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.ways.costs import Lead, price
from tuxwar_pbem.game.ways.reach import steps
from tuxwar_pbem.orders.routing import MOST_WAYPOINTS

_ASHORE, _OFF_ROAD, _LENGTH, _RISK, _CLOCK = 1, *(2 * (MOST_WAYPOINTS + 1) ** power for power in range(4))
"""A way's score is one number, which is much sooner compared than a tuple. These are its digits, the least first."""
_LONGEST = MOST_WAYPOINTS * _LENGTH
_Step = tuple[Place, int, bool]
"""Where it leads, what it adds to a score, and whether it ends the turn's move."""


class Tree(Struct):
    """Routes from one place, as lists of the same length. The first entry is that place."""

    places: list[Place]
    before: list[int]
    """The entry that each is reached from."""
    turns: list[int]
    """The turn of arrival, from 1. Where a route may only pass through, it is 0 or negative."""

    def add(self, place: Place, before: int, turn: int) -> int:
        self.places.append(place)
        self.before.append(before)
        self.turns.append(turn)
        return len(self.places) - 1


def of_paths(start: Place, paths: Iterable[tuple[Sequence[Place], int]]) -> Tree:
    """From each path, and the turn on which it ends."""
    tree, entries = Tree([start], [0], [0]), dict[tuple[int, Place], int]()
    for path, turn in paths:
        entry = 0
        for place in path[:-1]:
            if (entry, place) not in entries:
                entries[entry, place] = tree.add(place, entry, 0)
            entry = entries[entry, place]
        tree.add(path[-1], entry, turn)
    return tree


def fanning(start: Place, places: Sequence[Place]) -> Tree:
    """Straight to each place, this turn."""
    return Tree([start, *places], [0] * (len(places) + 1), [0] + [1] * len(places))


def spreading(how: Going, start: Place, lead: Lead | None, turns: int, shunned: Container[Place]) -> Tree:
    """The quickest routes. Of two as quick, the one is taken that keeps out of `shunned`, is shorter, or has more road.

    A neighbour is there however long the link to it takes.
    """
    ways, move, barred = _steps_of(_as_to_steps(how)), how.move, how.barred
    last, too_late = turns * move, (turns * move + 1) * _CLOCK
    tree, due = Tree([start], [0], [0]), _first_steps(how, ways[start], start, lead, _RISK * (start in shunned))
    best = {start: 0} | {step: score for rim in due.values() for score, step, _ in rim if not score & _ASHORE}
    """The least score of a way that can go on from each place."""
    places, befores, best_at = tree.places, tree.before, best.get
    while due:
        clock, first = min(due), len(places)
        for score, place, before in sorted(due.pop(clock)):
            if score & _ASHORE:
                if best_at(place, score) < score or place in places:
                    continue
            elif best[place] != score:
                continue
            entry = len(places)
            places.append(place)
            befores.append(before)
            if clock >= last or score & _ASHORE or score % _RISK >= _LONGEST:
                continue
            if place in shunned:
                score += _RISK
            for step, added, halts in ways[place]:
                if (later := score + added) < best_at(step, too_late):
                    if halts:
                        later += -(later // _CLOCK) % move * _CLOCK
                        if later >= best_at(step, too_late):
                            continue
                    if later < too_late and step not in barred:
                        if not later & _ASHORE:
                            best[step] = later
                        due[later // _CLOCK].append((later, step, entry))
        tree.turns += [-(-clock // move)] * (len(places) - first)
    return tree


def _first_steps(
    how: Going, ways: list[_Step], start: Place, lead: Lead | None, risk: int
) -> dict[int, list[tuple[int, Place, int]]]:
    """By the clock: a score, the place that it reaches, and the entry that it comes from."""
    due = defaultdict(list)
    for step, score, halts in ways:
        if step not in how.barred:
            clock = price(how, start, step, lead) if lead else score // _CLOCK
            clock += -clock % how.move if halts else 0
            due[clock].append((clock * _CLOCK + score % _CLOCK + risk, step, 0))
    return due


def _as_to_steps(how: Going) -> Going:
    """Without what has no bearing on a step, or only rules one out, so that more forces share a table."""
    marches = how.way is Way.MARCH
    rough = how.stopped_by if marches else frozenset()
    return Going(how.map, how.way, 0, rough, how.canals or marches, how.destroyed, frozenset())


@lru_cache(maxsize=64)
def _steps_of(how: Going) -> Table[Place, list[_Step]]:
    cost, ends_move, sails = None if how.even else how.cost, how.ends_move, how.way is Way.SAIL

    def steps_from(place: Place) -> list[_Step]:
        onward, roads = how.exits(place, None), how.map.road_links.get(place, ())
        return [
            (
                step,
                (cost(place, step) * _CLOCK if cost else _CLOCK)
                + (_LENGTH if step in roads else _LENGTH + _OFF_ROAD)
                + (step not in onward),
                ends_move(place, step),
            )
            for step in (dict.fromkeys(steps(how, place)) if sails else onward)
        ]

    return Table(steps_from)
