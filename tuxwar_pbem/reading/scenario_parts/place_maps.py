"""Reading a map of named places and the links between them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.map import City, Map, Place
from tuxwar_pbem.game.map.features import TerrainType
from tuxwar_pbem.game.map.network import Link, Position, Site
from tuxwar_pbem.game.references import MapPlace, Name, SideKey, TerrainWord
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.reading.nodes import Node, key_among
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong, decimal

MOST_PLACES = 10_000
MOST_LINKS = 60_000
MOST_OUTLINE_POINTS = 300_000
_MOST_COMPARED = 30_000
"""How many names may be compared with misspelt ones, to suggest what was meant."""

KEYS = ("places", "links", "degrees")
SHARED_KEYS = ("terrain_types", "picture", "fit")
"""The keys that a map of either kind may have."""
_INSTEAD = {
    "rivers": "Put `river:` on each link that crosses one: `{places: [A, B], river: NAME}`.",
    "roads": "Put them under `links`, where `[A, B, C]` is a road.",
    "canals": "Write a sea lane under `links`: `{places: [A, B], sea: yes}`.",
    "cities": "Put them under `places`, each with its `pp`.",
    "towns": "Put them under `places`.",
    "terrain": "Put `terrain:` on each place that is not clear.",
    "resources": "Put `resource: yes` on each such place.",
    "foreign": "Put `foreign: yes` on each such place.",
    "boards": "Put `board:` and its name on each city.",
}
"""How a map of places says what these keys of a map of hexes do."""


class _PlaceEntry(Struct, frozen=True):
    at: Position
    terrain: TerrainWord = Terrain.CLEAR
    pp: Annotated[int, Meta(ge=0, le=999)] | None = None
    owner: SideKey | None = None
    resource: bool = False
    foreign: bool = False
    board: Name | None = None
    outline: tuple[tuple[Position, ...], ...] = ()


class _LinkEntry(Struct, frozen=True):
    places: tuple[MapPlace, ...]
    cost: Annotated[int, Meta(ge=1, le=999)] | None = None
    road: bool = True
    river: Name | None = None
    bridge: bool | None = None
    sea: bool = False


def read_place_map(reader: Reader, node: Node, types: dict[str, TerrainType]) -> Map | None:
    """The map, as far as it could be read; None without places to put things on."""
    entries = dict(reader.entries(node, "`map`"))
    for word in list(entries):
        if key := key_among(word, _INSTEAD):
            reader.fail(entries.pop(word), f"{quoted(word)} is not a key of a map of places.", _INSTEAD[key])
    nodes = reader.keyed(Node(entries, node.file, node.line), (*KEYS, *SHARED_KEYS), "A map of places")
    faults = len(reader.faults)
    degrees = "degrees" in nodes and reader.read(nodes["degrees"], bool, "degrees") is True
    barred = {Terrain.SEA, *(word for word, kind in types.items() if kind.impassable)}
    places = _places(reader, nodes["places"], barred, degrees=degrees)
    if not places:
        if len(reader.faults) == faults:
            reader.fail(nodes["places"], "The map has no places.", "Write each as `Brussels: {at: [410, 120]}`.")
        return None
    builder = _Builder(reader, places, types, barred)
    known = {fold(name): name for name in places}

    def place_of(text: str) -> Place:
        if fold(text) not in known:
            quick = len(reader.faults) * len(places) < _MOST_COMPARED
            remedy = suggest(text, places) if quick else "Spell it as it is under `places`."
            raise Wrong(f"There is no place called {quoted(text)}.", remedy)
        return known[fold(text)]

    reader.names["hex"] = place_of
    for entry, source in _links(reader, nodes["links"]) if "links" in nodes else ():
        builder.add(entry, source)
    return builder.map(degrees=degrees)


def _places(reader: Reader, node: Node, barred: set[str], *, degrees: bool) -> dict[Place, _PlaceEntry]:
    entries, found, points = reader.entries(node, "`places`"), {}, 0
    if len(entries) > MOST_PLACES:
        problem = f"The map has {len(entries):,} places, over the limit of {MOST_PLACES:,}."
        reader.fail(list(entries.values())[MOST_PLACES], problem, "Leave some out, or join some up.")
        return {}
    for word, child in entries.items():
        name = reader.read(Node(word, child.file, child.line), Name, "places")
        keys = child.value if isinstance(child.value, dict) else {}
        outline = next((_outline(reader, value) for key, value in keys.items() if fold(key) == "outline"), ())
        if (points := points + sum(map(len, outline))) > MOST_OUTLINE_POINTS:
            problem = f"With {quoted(word)}, the outlines pass the limit of {MOST_OUTLINE_POINTS:,} points."
            reader.fail(child, problem, "Simplify them.")
            return {}
        entry = reader.record(child, _PlaceEntry, f"The place {quoted(word)}", outline=outline)
        if name is FAILED:
            continue
        # A faulty place stays on the map, so that its links are not all blamed too.
        found[name] = _PlaceEntry((0, 0)) if entry is FAILED else entry
        for problem, remedy in _wrong_with(found[name], barred, degrees=degrees):
            reader.fail(child, f"{quoted(name)} {problem}", remedy)
    return found


def _wrong_with(entry: _PlaceEntry, barred: set[str], *, degrees: bool) -> Iterator[tuple[str, str]]:
    if degrees and not (-360 <= entry.at[0] <= 360 and -90 <= entry.at[1] <= 90):
        yield "is not on the globe.", "With `degrees: yes`, `at` is longitude and then latitude."
    if entry.terrain in barred and (entry.pp is not None or entry.resource):
        yield f"is {entry.terrain}, so it cannot be a city or a resource centre.", "Change its terrain."
    if entry.owner and entry.pp is None:
        yield "has an owner, but only a city can.", "Give it `pp`, which may be 0."


def _outline(reader: Reader, node: Node) -> tuple[tuple[Position, ...], ...]:
    """One ring or a list of them. A ring is text, `"x,y x,y x,y"`, or a list of pairs."""
    value = node.plain()
    pairs = isinstance(value, list) and value and isinstance(value[0], list) and len(value[0]) == 2
    try:
        return tuple(_ring(ring) for ring in (value if isinstance(value, list) and not pairs else [value]) if ring)
    except Wrong as wrong:
        reader.fail(node, wrong.args[0], 'Write an outline as "x,y x,y x,y", or as a list of those.')
        return ()


def _ring(ring: object) -> tuple[Position, ...]:
    pairs = [pair.split(",") for pair in ring.replace(", ", ",").split()] if isinstance(ring, str) else ring
    if not isinstance(pairs, list) or len(pairs) < 3 or any(not isinstance(p, list) or len(p) != 2 for p in pairs):
        raise Wrong("An outline needs three or more points, each of two numbers.")
    return tuple((decimal(str(x)), decimal(str(y))) for x, y in pairs)


def _links(reader: Reader, node: Node) -> Iterator[tuple[_LinkEntry, Node]]:
    count = 0
    for item in reader.items(node):
        written = item if isinstance(item.value, dict) else Node({"places": item}, item.file, item.line)
        if (entry := reader.record(written, _LinkEntry, "A link")) is FAILED:
            continue
        if (count := count + len(entry.places) - 1) > MOST_LINKS:
            reader.fail(item, f"With this one, the map passes the limit of {MOST_LINKS:,} links.", "Leave some out.")
            return
        if len(entry.places) < 2 or any(one == other for one, other in pairwise(entry.places)):
            reader.fail(item, "A link joins two or more different places.", "Write it as `- [A, B, C]`.")
        elif entry.bridge is not None and not entry.river:
            reader.fail(item, "This link has `bridge`, but crosses no river.", "Add `river:` and its name.")
        else:
            yield entry, item


class _Builder:
    """Gathers links into the roads, rivers and waters that a map of any kind has."""

    def __init__(
        self, reader: Reader, places: dict[Place, _PlaceEntry], types: dict[str, TerrainType], barred: set[str]
    ) -> None:
        """`barred` is the terrain that troops cannot enter."""
        self._reader, self._places, self._types = reader, places, types
        self._sites = {name: Site(each.at, each.terrain, each.outline, each.board) for name, each in places.items()}
        self._land = {name for name, each in places.items() if each.terrain not in barred}
        self._taken = set(map(fold, places))
        self._waters: dict[Place, Place] = {}
        self._costs: dict[tuple[Place, Place], int | None] = {}
        self._roads: dict[tuple[Place, Place], bool] = {}
        self._rivers: dict[str, dict[tuple[Place, Place], None]] = {}

    def add(self, entry: _LinkEntry, source: Node) -> None:
        for ends in pairwise(entry.places):
            afloat = [self._sites[end].terrain is Terrain.SEA for end in ends]
            if entry.river and (entry.sea or any(afloat)):
                self._reader.fail(source, "A link by sea crosses no river.", "Take out `river`.")
            elif entry.sea and not any(afloat):
                self._join(self._off(ends[0]), self._off(ends[1]), entry.cost, source)
            elif (pair := self._join(*ends, entry.cost, source)) and self._land.issuperset(ends):
                # A road that meets a river with no bridge is a ford, which is no use to a column or a supply line.
                road = entry.road if entry.bridge is None else entry.bridge
                self._roads[pair] = road if entry.river else self._roads.get(pair, False) or road
                if entry.river:
                    self._rivers.setdefault(entry.river, {})[pair] = None

    def _join(self, one: Place, other: Place, cost: int | None, source: Node) -> tuple[Place, Place]:
        pair = min(one, other), max(one, other)
        was = self._costs.get(pair)
        if was and cost and was != cost:
            problem = f"{quoted(one)} and {quoted(other)} are linked twice, at costs of {was} and {cost}."
            self._reader.fail(source, problem, "Keep one.")
        self._costs[pair] = cost or was
        return pair

    def _off(self, port: Place) -> Place:
        if port not in self._waters:
            name = f"Off {port}"
            while fold(name) in self._taken:
                name += " harbour"
            self._taken.add(fold(name))
            self._waters[port], self._sites[name] = name, Site(self._sites[port].at, Terrain.SEA, off=port)
            self._costs[min(port, name), max(port, name)] = None
        return self._waters[port]

    def map(self, *, degrees: bool) -> Map:
        places = self._places.items()
        return Map(
            terrain=(),
            foreign=tuple(name for name, each in places if each.foreign),
            cities={name: City(name, each.pp, each.owner) for name, each in places if each.pp is not None},
            towns={name: name for name, each in places if each.pp is None and name in self._land},
            resources=tuple(name for name, each in places if each.resource),
            roads=tuple(pair for pair, road in self._roads.items() if road),
            rivers={name: tuple(pairs) for name, pairs in self._rivers.items()},
            places=self._sites,
            links=tuple(Link(*pair, cost or 1) for pair, cost in self._costs.items()),
            degrees=degrees,
            terrain_types=self._types,
        )
