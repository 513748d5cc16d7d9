"""A Worldographer map's terrain, towns, roads and rivers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from tuxwar_pbem.design.importing import snapping
from tuxwar_pbem.design.importing.roads import Groups
from tuxwar_pbem.design.importing.sketch import (
    MapSketch,
    Notes,
    Passage,
    Ring,
    SketchLink,
    Spot,
    need_few_places,
    some,
    tidy_name,
)
from tuxwar_pbem.design.importing.snapping import Square
from tuxwar_pbem.design.importing.vocabulary import SIZES, TERRAINS, clear_ground, meaning
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map.grid import around, hex_at
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.reading.maps import MOST_HEXES_A_SIDE

MOST_LINE_HEXES = 50_000
_LINES = {"river": "river rivers stream creek", "road": "road roads trail trails highway track path"}
_FEATURES = {"resource": "resource mine mines", "sign": "symbol coast coasts"}


def read_worldographer(root: Element, file: str, notes: Notes) -> MapSketch:
    tiles = root.find("tiles")
    if root.tag != "map" or tiles is None:
        raise Refused(f"{file} is XML, but no Worldographer map. Give a .wxx, GeoJSON or CSV file.")
    if root.get("hexOrientation", "COLUMNS").upper() not in ("COLUMNS", "ROWS"):
        raise Refused(f"{file} is laid out as {quoted(root.get('hexOrientation'))}. Only maps of hexes are read.")
    return _Reader(root, tiles, file, notes).sketch()


class _Reader:
    def __init__(self, root: Element, tiles: Element, file: str, notes: Notes) -> None:
        self._root, self._tiles, self._file, self._notes = root, tiles, file, notes
        self._pointed = root.get("hexOrientation", "").upper() == "ROWS"
        self._spots: dict[Square, Spot] = {}
        self._ways: dict[frozenset[Square], SketchLink] = {}

    def sketch(self) -> MapSketch:
        rows = self._read_terrain()
        for cell, spot in self._spots.items():
            for other in around(*cell)[3:]:
                if other in self._spots:
                    self._ways[frozenset((cell, other))] = SketchLink(spot, self._spots[other], Passage.OVERLAND, 1)
        sketch = MapSketch(self._notes, list(self._spots.values()), list(self._ways.values()), tiled=True)
        self._read_features(sketch)
        self._read_lines()
        if self._pointed:
            self._notes.guessed.append("The hexes have pointed tops, so each is written as an area, named by number.")
            for cell, spot in self._spots.items():
                spot.name = spot.name or spot.ident
                spot.at, *ring = ((y / 5, x / 5) for x, y in (snapping.centre(cell), *snapping.outline(cell)))
                spot.outline = [ring]
        else:
            sketch.rows = rows
        return sketch

    def _read_terrain(self) -> int:
        words = [word.strip() for word in self._root.findtext("terrainmap", "").strip().split("\t")]
        names = {number: name.rpartition("/")[2] for name, number in zip(words[::2], words[1::2], strict=False)}
        columns = [(each.text or "").strip().split("\n", MOST_HEXES_A_SIDE) for each in self._tiles.findall("tilerow")]
        rows = max(map(len, columns), default=0)
        if max(rows, len(columns)) > MOST_HEXES_A_SIDE:
            limit = f"{MOST_HEXES_A_SIDE} x {MOST_HEXES_A_SIDE} hexes"
            raise Refused(f"{self._file} is over the limit of {limit}. Crop the map in Worldographer.")
        if not rows:
            raise Refused(f"{self._file} has no hexes. Save the map again.")
        need_few_places(rows * len(columns) * self._pointed, self._file)
        terrains, used = {number: meaning(name, TERRAINS) for number, name in names.items()}, dict[str, None]()
        for column, lines in enumerate(columns, 1):
            if len(lines) != rows:
                raise Refused(f"{self._file}: column {column} has {len(lines)} hexes, not {rows}. Save the map again.")
            for row, line in enumerate(lines, 1):
                used[number := line.strip().partition("\t")[0]] = None
                ident = hex_at(column, row, 3 if max(rows, len(columns)) > 99 else 2)
                spot = Spot(terrain=terrains.get(number) or Terrain.CLEAR, ident=ident, minor=True)
                spot.at = snapping.centre(cell := (row, column) if self._pointed else (column, row))
                self._spots[cell] = spot
        if strange := [quoted(names.get(number, number)) for number in used if not terrains.get(number)]:
            self._notes.guessed.append(clear_ground(strange))
        return rows

    def _position(self, element: Element, x: str = "x", y: str = "y") -> Position:
        texts = element.get(x, ""), element.get(y, "")
        if not all(re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]*)?(E-[0-9]+)?", text) for text in texts):
            raise Refused(f"{self._file}: {quoted(', '.join(texts))} is not a position. Save the map again.")
        return snapping.true_shape((float(texts[self._pointed]), float(texts[not self._pointed])))

    def _shown(self, path: str) -> Iterator[Element]:
        """The elements that players may see. One that was placed at another level has another scale."""
        secret, elsewhere, level = [], [], self._tiles.get("viewLevel")
        for each in self._root.iterfind(path):
            label = quoted(_label(each) or each.get("tags") or each.get("type"))
            levels = {each.get("currentShapeViewLevel"), *(at.get("viewLevel") for at in each.findall("location"))}
            if each.get("isGMOnly") == "true":
                secret.append(label)
            elif level and levels - {None, level}:
                elsewhere.append(label)
            else:
                yield each
        self._notes.leave(path.rpartition("/")[2], "marked GM only", secret)
        self._notes.leave(path.rpartition("/")[2], "placed at another view level", elsewhere)

    def _cells_near(self, element: Element) -> list[Square]:
        at = element.find("location")
        return [] if at is None else snapping.cells_by_distance(self._position(at))[:7]

    def _read_features(self, sketch: MapSketch) -> None:
        labels = {cells[0]: _label(each) for each in self._shown("labels/label") if (cells := self._cells_near(each))}
        seas = Groups(sketch.spots, (way for way in sketch.ways if way.one.afloat and way.other.afloat))
        unused, moved, lost = [], [], []
        features = [(each, each.get("type", "").rpartition("/")[2]) for each in self._shown("features/feature")]
        for feature, kind in sorted(features, key=lambda pair: -(meaning(pair[1], SIZES) or 0)):
            cells, size, sort = self._cells_near(feature), meaning(kind, SIZES), meaning(kind, _FEATURES)
            name = _label(feature) or (next((labels.pop(c) for c in cells if c in labels), "") if size else "")
            land = [cell for cell in cells if cell in self._spots and not self._spots[cell].afloat]
            if sort == "resource" and land:
                self._spots[land[0]].resource = True
            if sort == "sign" or not (name or size):
                unused += [] if sort == "resource" else [quoted(kind)]
            elif free := [cell for cell in land if self._spots[cell].minor and self._on_one_sea(cell, seas)]:
                spot = self._spots[free[0]]
                spot.name = name if name and not fold(name).isdigit() else f"Town {name or spot.ident}"
                spot.size, spot.minor = size or 0, False
                moved += [quoted(spot.name)] if free[0] != cells[0] else []
            else:
                lost.append(quoted(name or kind))
        for cell, spot in self._spots.items():
            spot.habitable = self._on_one_sea(cell, seas)
        if moved:
            self._notes.guessed.append(f"The next hex for {some(moved)}, whose own was sea, taken or between two seas.")
        self._notes.leave("town", "with no free land near", lost)
        self._notes.leave("feature", "that mark no town", unused)
        self._notes.leave("label", "of no town", map(quoted, labels.values()))

    def _on_one_sea(self, cell: Square, seas: Groups) -> bool:
        """A port on a grid may not touch two separate seas."""
        beside = (self._spots[each] for each in around(*cell) if each in self._spots)
        return self._pointed or len({id(seas.of[spot]) for spot in beside if spot.afloat}) < 2

    def _read_lines(self) -> None:
        roads, unused, rivers, total = [], [], 0, 0.0
        towns = {cell for cell, spot in self._spots.items() if spot.name}
        for shape in self._shown("shapes/shape"):
            kind = meaning(shape.get("tags", ""), _LINES)
            if not kind:
                unused.append(quoted(shape.get("tags") or "untagged"))
            for line in self._lines(shape) if kind else ():
                if (total := total + snapping.length(line)) > MOST_LINE_HEXES:
                    limit = f"the limit of {MOST_LINE_HEXES:,} hexes"
                    raise Refused(f"{self._file}: its roads and rivers are longer than {limit}. Delete some.")
                if kind == "road":
                    roads.append(snapping.hexes_along(line, towns))
                elif crossed := self._dry(snapping.hexsides_along(line)):
                    rivers += 1
                    for way in crossed:
                        way.river = way.river or f"River {rivers}"
        uses = Counter(cell for road in roads for cell in road)
        for road in filter(None, roads):
            for way in self._dry([*pairwise(road), *_loose_ends(road, towns, uses)]):
                way.going = Passage.ROAD
        self._notes.leave("shape", "not tagged as road or river", unused)

    def _dry(self, pairs: list[tuple[Square, ...]]) -> list[SketchLink]:
        return [way for pair in pairs if (way := self._ways.get(frozenset(pair))) and way.dry]

    def _lines(self, shape: Element) -> list[Ring]:
        lines: list[Ring] = []
        for point in shape.findall("p"):
            end = self._position(point)
            if point.get("type") == "m" or not lines:
                lines.append([])
            elif "cx2" in point.attrib:
                pulls = lines[-1][-1], self._position(point, "cx1", "cy1"), self._position(point, "cx2", "cy2"), end
                lines[-1] += (_on_curve(pulls, step / 8) for step in range(1, 8))
            lines[-1].append(end)
        return lines


def _label(element: Element) -> str:
    label = element if element.tag == "label" else element.find("label")
    if label is None or (label is not element and label.get("isGMOnly") == "true"):
        return ""
    return tidy_name(" ".join([label.text or "", *(child.tail or "" for child in label)]))


def _loose_ends(road: list[Square], towns: set[Square], uses: Counter[Square]) -> Iterator[tuple[Square, Square]]:
    """The steps that take a road on to a town or another road, where it stops one hex short."""
    for end in (road[0], road[-1]):
        if end not in towns and uses[end] == 1:
            goals = [cell for cell in around(*end) if cell not in road and (cell in towns or uses[cell])]
            yield from ((end, cell) for cell in sorted(goals, key=lambda cell: cell not in towns)[:1])


def _on_curve(pulls: tuple[Position, ...], share: float) -> Position:
    while len(pulls) > 1:
        pulls = tuple((x0 + share * (x1 - x0), y0 + share * (y1 - y0)) for (x0, y0), (x1, y1) in pairwise(pulls))
    return pulls[0]
