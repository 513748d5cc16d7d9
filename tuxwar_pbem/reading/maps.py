"""Reading a scenario's map, and finding what is wrong with it."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import fields, replace

from tuxwar_pbem.game.map import Map, Place, Table, spread
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.game.words import fold, listed, nearest, quoted
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.scenario_parts.courses import not_touching, with_courses
from tuxwar_pbem.reading.scenario_parts.pictures import read_backdrop
from tuxwar_pbem.reading.scenario_parts.place_maps import KEYS as PLACE_KEYS
from tuxwar_pbem.reading.scenario_parts.place_maps import SHARED_KEYS, read_place_map
from tuxwar_pbem.reading.scenario_parts.terrain_types import TerrainEntry, for_map
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong

MOST_HEXES_A_SIDE = 300

_NAMING = ("cities", "towns")
_MARKING = ("boards", "foreign", "resources", "canals")
_KINDS = {field.name: field.type for field in fields(Map)}


def read_map(reader: Reader, node: Node, types: dict[str, TerrainEntry] | None = None) -> Map | None:
    """The map, as far as it could be read; None without a grid or places to put things on."""
    types = types or {}
    board = read_place_map(reader, node, for_map(types)) if node.child("places") else _read_hex_map(reader, node, types)
    return board and replace(board, picture=read_backdrop(reader, node, board))


def _read_hex_map(reader: Reader, node: Node, types: dict[str, TerrainEntry]) -> Map | None:
    reader.entries(node, "`map`")
    grid = node.child("terrain")
    if grid is None:
        reader.fail(
            node, "The map has no `terrain`.", "Add `terrain: |` and a row of symbols on each line, or `places`."
        )
        return None
    rows = _rows(reader, grid, Map((), terrain_types=for_map(types)).key)
    if rows is None:
        return None
    board = Map(rows, terrain_types=for_map(types))
    nodes = reader.keyed(node, (*_NAMING, *_MARKING, "rivers", "roads", "terrain", *SHARED_KEYS, *PLACE_KEYS), "`map`")
    # Cities and towns come first, so that their names can stand for hexes in the rest.
    for keys in (_NAMING, _MARKING):
        reader.names["hex"] = partial(_hex_of, board)
        values = {key: reader.read(nodes[key], _KINDS[key], key) for key in keys if key in nodes and nodes[key].value}
        board = replace(board, **{key: value for key, value in values.items() if value is not FAILED})
    rough = [word for word, entry in types.items() if entry.stops]
    board = with_courses(reader, board, nodes.get("rivers"), nodes.get("roads"), rough)
    for key in nodes.keys() & PLACE_KEYS:
        reader.fail(nodes[key], f"{quoted(key)} belongs to a map of `places`.", "Leave it out of a map of hexes.")
    _Checker(reader, board, node).check()
    return board


def _hex_of(board: Map, text: str) -> Place:
    if place := board.grid.find(text) or board.find(text):
        return place
    span = f"Hexes run from {hex_at(1, 1, board.digits)} to {hex_at(board.columns, board.rows, board.digits)}."
    if fold(text).isdigit() or not board.names:
        raise Wrong(f"There is no hex {quoted(text)}.", span)
    near = nearest(text, board.names.values())
    remedy = f"Did you mean {listed(near, 'or')}?" if near else f"Add it to `towns`, or give its number. {span}"
    raise Wrong(f"There is no hex or town called {quoted(text)}.", remedy)


def _rows(reader: Reader, grid: Node, key: dict[str, str]) -> tuple[str, ...] | None:
    if not isinstance(grid.value, str) or not grid.value.strip():
        reader.fail(grid, "`terrain` must be a grid of symbols.", "Write `terrain: |`, and a row on each line below.")
        return None
    lines = [(grid.line + n, "".join(line.lower().split())) for n, line in enumerate(grid.value.split("\n"), 1)]
    rows = [(line, row.replace("…", "...")) for line, row in lines if row]
    widths = [len(row) for _, row in rows]
    width = max(dict.fromkeys(widths), key=widths.count) if len(rows) <= MOST_HEXES_A_SIDE else widths[0]
    if max(width, len(rows)) > MOST_HEXES_A_SIDE:
        problem = f"The map is {width} x {len(rows)}, over the limit of {MOST_HEXES_A_SIDE} x {MOST_HEXES_A_SIDE}."
        reader.fail(grid, problem, "Draw a smaller one.")
        return None
    for line, row in rows:
        at = Node("", grid.file, line)
        if len(row) != width:
            reader.fail(at, f"This row has {len(row)} hexes, and the others {width}.", "Make them the same length.")
        if strange := sorted(set(row) - key.keys()):
            known = listed((f"{symbol} {terrain}" for symbol, terrain in key.items()), "or")
            reader.fail(at, f"{quoted(' '.join(strange))} is not a terrain symbol.", f"Use {known}.")
    return tuple("".join(s if s in key else "." for s in row[:width]).ljust(width, ".") for _, row in rows)


class _Checker:
    def __init__(self, reader: Reader, board: Map, node: Node) -> None:
        self.reader, self.board, self.node = reader, board, node

    def check(self) -> None:
        board = self.board
        self._places()
        for name, canal in board.canals.items():
            self._canal(canal)
            if canal and not board.ground[canal[0]] == board.ground[canal[-1]] == "sea":
                problem = f"The canal {quoted(name)} does not end in the sea."
                self.reader.fail(self._item(canal, 0), problem, "Begin and end its chain with a sea hex.")
        for index, place in enumerate(board.resources):
            if board.ground[place] == "sea" or place in board.impassable:
                where = "on impassable ground" if place in board.impassable else "at sea"
                self.reader.fail(self._item(board.resources, index), f"Resource centre {place} is {where}.", "Move it.")

    def _item(self, values: Sequence[object], index: int) -> Node:
        node = self.reader.source(values, self.node)
        return node.value[index] if isinstance(node.value, list) and index < len(node.value) else node

    def _canal(self, chain: Sequence[Place]) -> None:
        if len(chain) < 2:
            self.reader.fail(self._item(chain, 0), "A canal needs at least two hexes.", "Write them as [A, B, C].")
        for index, (one, other) in enumerate(pairwise(chain), 1):
            if other not in self.board.touching[one]:
                self.reader.fail(self._item(chain, index), *not_touching(self.board, "canal", one, other))

    def _places(self) -> None:
        board, reader = self.board, self.reader
        places = [(name, city.hex, reader.source(city, self.node)) for name, city in board.cities.items()]
        towns = reader.source(board.towns, self.node)
        places += [
            (name, place, reader.entries(towns, "`towns`").get(name, towns)) for name, place in board.towns.items()
        ]
        seas = self._seas()
        taken: dict[str, str] = {}
        for name, place, node in places:
            if fold(name).isdigit():
                reader.fail(node, f"The name {quoted(name)} could be taken for a hex.", "Put a letter in it.")
            if other := taken.get(fold(name)) or taken.get(place):
                reader.fail(node, f"{quoted(name)} has the same name or hex as {quoted(other)}.", "Change one of them.")
            taken[fold(name)] = taken[place] = name
            if board.ground[place] == "sea":
                reader.fail(node, f"{quoted(name)} is in the sea, at {place}.", "Move it to a land hex.")
            elif place in board.impassable:
                reader.fail(node, f"{quoted(name)} is on impassable ground, at {place}.", "Move it.")
            elif len({seas[each] for each in board.sea_beside[place]}) > 1 and place not in board.canal_hexes:
                problem = f"The port {quoted(name)} touches two separate seas."
                reader.fail(node, problem, "Move it, join the seas, or run a canal through it.")

    def _seas(self) -> dict[Place, Place]:
        """For each sea hex, one hex that stands for its whole sea."""
        board, seas = self.board, dict[Place, Place]()
        water = Table[Place, list[Place]](lambda place: [h for h in board.touching[place] if board.ground[h] == "sea"])
        for place in board.sea:
            if place not in seas:
                seas |= dict.fromkeys(spread([place], water), place)
        return seas
