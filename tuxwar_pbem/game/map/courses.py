"""Finding a course over a grid of hexes for a road or a river that is given by the places on its way.

Only whole numbers are used, so that a file gives the same map on every computer.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations, count, islice, pairwise
from typing import TypeVar

from tuxwar_pbem.game.map.board import Map
from tuxwar_pbem.game.map.grid import Corner, column_row, distance, hex_at, remoteness
from tuxwar_pbem.game.map.links import Place, Table, spread
from tuxwar_pbem.game.terms import Terrain

MOST_SEARCHED = 200_000
"""How many hexes and corners may be tried for all of a map's roads and rivers."""

Hexside = tuple[Place, Place]
_Run = tuple[Corner, Corner]
"""A hexside, as the corners that a river flows from and to."""
T = TypeVar("T")

_STEP = 1000
_ON_ROAD = 800
_NEW_BRIDGE = 2000
_TOIL = {Terrain.DESERT: 1200, Terrain.FOREST: 1800, Terrain.MARSH: 3000, Terrain.MOUNTAIN: 3000, Terrain.SEA: 3000}
_MOST_ASTRAY = 150
_BACKWARDS = 700
_NEAR = 10
"""Further than this from its goal, a course takes a good way rather than search the whole map for the best."""
_MOST_RETRIES = 60
_SIDES_TRIED = 6


class SearchTooLong(Exception):
    """The map's roads and rivers have used up `MOST_SEARCHED`."""


class NoCourse(Exception):
    """Raised with the index of the first point on the way that cannot be reached."""


class Surveyor:
    """Lays a map's rivers, and then its roads. Each takes account of those laid before."""

    def __init__(self, board: Map, rough: Collection[str] = ()) -> None:
        """`rough` is the umpire's own terrain that stops a march."""
        self._board, self._left = board, MOST_SEARCHED
        self._roads: set[Hexside] = set()
        self._rivers: set[Hexside] = set()
        self._wet: set[Corner] = set()
        self._toil = {word: _TOIL.get(board.look(word), _STEP) for word in board.key.values()}
        for word, kind in board.terrain_types.items():
            self._toil[word] = max(self._toil.get(word, 0), _STEP * kind.cost, _TOIL[Terrain.FOREST] * (word in rough))
        self._onward = Table(self._sides_from)

    def add_road(self, steps: Iterable[Hexside]) -> None:
        self._roads.update(map(_side, steps))

    def add_river(self, hexsides: Iterable[Hexside]) -> None:
        for hexside in map(_side, hexsides):
            self._rivers.add(hexside)
            self._wet |= self._board.grid.corners(*hexside)

    def road(self, start: Place, goal: Place) -> list[Place] | None:
        """The easiest way over land. It keeps out of foreign hexes, unless it begins or ends in one."""
        board, astray = self._board, self._astray(start, goal)
        abroad = not board.closed.isdisjoint((start, goal))

        def steps(place: Place) -> Iterator[tuple[Place, int]]:
            for each in board.touching[place]:
                if each in board.land or (abroad and board.ground[each] != "sea" and each not in board.impassable):
                    if (side := _side((place, each))) in self._roads:
                        yield each, _ON_ROAD
                    else:
                        toil = _STEP if each == goal else self._toil[board.ground[each]]
                        yield each, toil + _NEW_BRIDGE * (side in self._rivers) + astray(each)

        def left(place: Place) -> int:
            return _estimate(distance(place, goal), _ON_ROAD)

        found = next(self._search([start], steps, left, goal.__eq__), None)
        self.add_road(pairwise(found or ()))
        return found

    def river(self, points: Sequence[Sequence[Place]]) -> list[Hexside]:
        """One chain of hexsides that runs by each point in turn. A point is a hex, or the two of a hexside."""
        marks = [set(point) for point in points]
        for end, inner in ((0, 1), (-1, -2)):
            if self._board.ground[points[end][0]] == "sea":
                marks[end] = self._shore(points[end][0], points[inner][0])
        course = self._course(marks)
        for mark in (marks[-1], marks[0]):
            course = [*course, *self._to_outlet(course, mark)][::-1]
        hexsides = [self._onward[one][other] for one, other in pairwise(course)]
        self.add_river(hexsides)
        return hexsides

    def _course(self, marks: list[set[Place]]) -> list[Corner]:
        """A course that has shut itself in goes back, and comes to an earlier mark by another side."""
        tries, furthest = [self._extended([], *marks[:3])], 1
        for _ in range(2 * len(marks) + _MOST_RETRIES):
            if (course := next(tries[-1], None)) is None:
                tries.pop()
                if not tries:
                    break
            elif (reached := len(tries)) == len(marks) - 1:
                return course
            else:
                tries.append(self._extended(course, *marks[reached : reached + 3]))
                furthest = max(furthest, len(tries))
        raise NoCourse(furthest)

    def _extended(
        self, course: list[Corner], start: set[Place], goal: set[Place], then: set[Place] | None = None
    ) -> Iterator[list[Corner]]:
        """A course taken on to each side of `goal`, best first. An empty one begins at any side of `start`."""
        board, used, aim = self._board, set(course), min(goal)
        astray = self._astray(min(start), aim)

        def steps(run: _Run) -> Iterator[tuple[_Run, int]]:
            step = _STEP + _BACKWARDS * (not _nears(run, aim))
            for corner, side in self._onward[run[1]].items():
                if corner != run[0] and corner not in used:
                    hills = sum(board.looks[bank] is Terrain.MOUNTAIN for bank in side) + 4 * (side in self._rivers)
                    yield (run[1], corner), step + hills * _STEP // 2 + sum(map(astray, side))

        def left(run: _Run) -> int:
            if arrived(run):
                onwards = _nears(run, min(then)) if then else not _nears(run, min(start))
                return 2 * _BACKWARDS * (not onwards)
            return _estimate(min(distance(bank, aim) for bank in self._onward[run[0]][run[1]]), 2 * _STEP)

        def arrived(run: _Run) -> bool:
            return goal.issubset(self._onward[run[0]][run[1]])

        starts = [(course[-2], course[-1])] if course else self._runs_along(start)
        for runs in islice(self._search(starts, steps, left, arrived), _SIDES_TRIED):
            if len(leg := [runs[0][0], *(run[1] for run in runs)]) == len(set(leg)):
                yield course[:-2] + leg

    def _runs_along(self, mark: set[Place]) -> list[_Run]:
        place = min(mark)
        sides = [(place, each) for each in self._board.touching[place] if mark <= {place, each}]
        ends = [sorted(self._board.grid.corners(*side), key=sorted) for side in sides]
        return [run for one, other in ends if other in self._onward[one] for run in ((one, other), (other, one))]

    def _to_outlet(self, course: list[Corner], mark: set[Place]) -> list[Corner]:
        """The way on round a river's last hex to the sea, the map's edge or another river, if it touches one."""
        hub, used = column_row(min(mark)), set(course)

        def steps(corner: Corner) -> Iterator[tuple[Corner, int]]:
            return ((each, 1) for each in self._onward[corner] if hub in each and each not in used)

        def outlet(corner: Corner) -> bool:
            return corner in self._wet or not {None, Terrain.SEA}.isdisjoint(self._board.grid.ground_at(corner))

        return next(self._search([course[-1]], steps, lambda _: 0, outlet), [])[1:] if len(mark) == 1 else []

    def _shore(self, sea: Place, towards: Place) -> set[Place]:
        """The land nearest to a sea hex."""
        for reach in (1, 4, 30):
            near = spread([sea], self._board.touching, reach)
            if land := [place for place in near if self._board.ground[place] != "sea"]:
                return {min(land, key=lambda place: (near[place], distance(place, towards), place))}
        return {sea}

    def _sides_from(self, corner: Corner) -> Mapping[Corner, Hexside]:
        """The corners next to one, each with the hexside that leads there. Both its banks are land."""
        board = self._board
        hexes = (hex_at(column, row, board.digits) for column, row in sorted(corner))
        banks = [place for place in hexes if board.ground.get(place, "sea") != "sea"]
        return {(board.grid.corners(*side) - {corner}).pop(): side for side in combinations(banks, 2)}

    def _astray(self, start: Place, goal: Place) -> Callable[[Place], int]:
        """A small cost, which picks the straightest of courses that are otherwise equal."""
        off_line, length = self._board.grid.astray(start, goal), max(1, distance(start, goal))
        return lambda place: min(_MOST_ASTRAY, 20 * off_line(place) // length)

    def _search(
        self,
        starts: Iterable[T],
        steps: Callable[[T], Iterable[tuple[T, int]]],
        left: Callable[[T], int],
        arrived: Callable[[T], bool],
    ) -> Iterator[list[T]]:
        """The way to each arrival in turn, by A* search with `left` as its estimate."""
        order, came_from = count(), dict[T, T | None]()
        heap: list[tuple[int, int, int, T, T | None]] = [(left(each), next(order), 0, each, None) for each in starts]
        heapify(heap)
        while heap:
            _, _, spent, here, before = heappop(heap)
            if here in came_from:
                continue
            came_from[here] = before
            if arrived(here):
                path = [here]
                while (before := came_from[path[-1]]) is not None:
                    path.append(before)
                yield path[::-1]
            self._left -= 1
            if self._left < 0:
                raise SearchTooLong
            for each, cost in steps(here):
                if each not in came_from:
                    heappush(heap, (spent + cost + left(each), next(order), spent + cost, each, here))


def _estimate(hexes: int, each: int) -> int:
    return each * (hexes + max(0, hexes - _NEAR))


def _nears(run: _Run, place: Place) -> bool:
    return remoteness(run[1], place) < remoteness(run[0], place)


def _side(pair: Hexside) -> Hexside:
    return pair if pair[0] < pair[1] else (pair[1], pair[0])
