"""Reading a hex map's rivers and roads, which may be given hex by hex or by the places on their way."""

from collections.abc import Collection
from itertools import pairwise

from msgspec.structs import replace

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.map.courses import MOST_SEARCHED, Hexside, NoCourse, SearchTooLong, Surveyor
from tuxwar_pbem.game.references import MapPlace, Name
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import FAILED, Reader

MOST_RIVER_POINTS = 1_000


def with_courses(reader: Reader, board: Map, rivers: Node | None, roads: Node | None, rough: Collection[str]) -> Map:
    """The map with its rivers and roads, each written out in full."""
    courses = _Courses(reader, board, Surveyor(board, rough))
    try:
        return replace(
            board, rivers=courses.rivers(rivers) if rivers else {}, roads=courses.roads(roads) if roads else ()
        )
    except SearchTooLong:
        problem = f"With this one, finding the roads and rivers passes the limit of {MOST_SEARCHED:,} hexes tried."
        reader.fail(courses.latest, problem, "Name more places on the way, or list the hexes of the longest.")
        return board


def not_touching(board: Map, what: str, one: Place, other: Place) -> tuple[str, str]:
    return f"In this {what}, {one} and {other} do not touch.", f"{one} touches {listed(board.touching[one])}."


class _Courses:
    latest: Node
    """What is being laid."""

    def __init__(self, reader: Reader, board: Map, surveyor: Surveyor) -> None:
        self._reader, self._board, self._surveyor = reader, board, surveyor

    def rivers(self, node: Node) -> dict[str, tuple[Hexside, ...]]:
        found = {}
        for word, child in self._reader.entries(node, "`rivers`").items():
            name = self._reader.read(Node(word, child.file, child.line), Name, "rivers")
            self.latest, items = child, self._reader.items(child)
            points = [self._point(item, word) for item in items]
            if name is not FAILED and FAILED not in points:
                found[name] = self._river(name, points, items)
        return found

    def _point(self, item: Node, river: str) -> tuple[Place, ...]:
        """A hex, or the two of a hexside."""
        reader, board = self._reader, self._board
        point: tuple[Place, ...]
        if isinstance(item.value, str) and (board.find(item.value) or len(reader.items(item)) == 1):
            place = reader.read(item, MapPlace, "rivers")
            point = place if place is FAILED else (place,)
        else:
            point = reader.read(item, tuple[MapPlace, MapPlace], river[:60])
            if point is not FAILED and point[1] not in board.touching[point[0]]:
                point = reader.fail(item, *not_touching(board, "river's hexside", *point))
        return point

    def _river(self, name: str, points: list[tuple[Place, ...]], items: list[Node]) -> tuple[Hexside, ...]:
        if all(len(point) == 2 for point in points):
            hexsides = tuple((one, other) for one, other in points)
            self._surveyor.add_river(hexsides)
            return hexsides
        if len(points) > MOST_RIVER_POINTS:
            problem = f"The river {quoted(name)} passes the limit of {MOST_RIVER_POINTS:,} places."
            self._reader.fail(items[MOST_RIVER_POINTS], problem, "Name only its bends.")
            return ()
        if len(set(points)) < 2:
            self._reader.fail(items[0], f"The river {quoted(name)} needs two or more places.", "Write them as [A, B].")
            return ()
        try:
            return tuple(self._surveyor.river(points))
        except NoCourse as error:
            index = error.args[0]
            start, goal = ("-".join(map(self._board.label, point)) for point in points[index - 1 : index + 1])
            problem = f"The river {quoted(name)} cannot run from {start} to {goal} without crossing the sea or itself."
            self._reader.fail(items[index], problem, "List its places in order, with a sea hex only at an end.")
            return ()

    def roads(self, node: Node) -> tuple[tuple[Place, ...], ...]:
        written = [(item, self._reader.read(item, tuple[MapPlace, ...], "roads")) for item in self._reader.items(node)]
        written = [(item, places) for item, places in written if places is not FAILED]
        for _, places in written:
            self._surveyor.add_road(step for step in pairwise(places) if step[1] in self._board.touching[step[0]])
        return tuple(self._road(item, places) for item, places in written)

    def _road(self, node: Node, places: tuple[Place, ...]) -> tuple[Place, ...]:
        reader, board = self._reader, self._board
        self.latest, items = node, reader.items(node)
        if len(places) != len(items):
            return places
        if len(places) < 2:
            reader.fail(node, "A road needs at least two hexes.", "Write them as [A, B, C].")
        for item, place in zip(items, places, strict=True):
            if board.ground[place] == "sea":
                reader.fail(item, f"The road runs into the sea at {place}.", "Keep to land.")
            elif place in board.impassable:
                reader.fail(item, f"The road runs into impassable ground at {place}.", "Give a pass other terrain.")
        road = list(places[:1])
        for (before, one), (item, other) in pairwise(zip(items, places, strict=True)):
            if other in board.touching[one]:
                road.append(other)
            elif all(board.grid.find(str(each.value)) for each in (before, item)):
                problem, remedy = not_touching(board, "road", one, other)
                reader.fail(item, problem, f"{remedy} A road finds its own way only to or from a town's name.")
            elif one == other:
                reader.fail(item, f"This road goes from {board.label(one)} to itself.", "Take one out.")
            elif way := self._surveyor.road(one, other):
                road += way[1:]
            else:
                problem = f"There is no way for a road from {board.label(one)} to {board.label(other)}."
                reader.fail(item, problem, "It cannot cross the sea, or foreign or impassable ground.")
        return tuple(road)
