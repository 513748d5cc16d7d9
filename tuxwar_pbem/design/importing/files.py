"""Telling what kind each file is, and putting what they hold on one sketch."""

import re
from pathlib import Path

from tuxwar_pbem.design.importing.areas import follow_lines
from tuxwar_pbem.design.importing.geojson import read_features, records_of, shape_spots
from tuxwar_pbem.design.importing.links import LENGTHS, read_links, read_neighbours, spots_named_in
from tuxwar_pbem.design.importing.sketch import MapSketch, Notes, Passage, Ring, Spot, need_few_places, some
from tuxwar_pbem.design.importing.tables import Records, read_table, sheet_text
from tuxwar_pbem.design.importing.towns import POSITIONS, WORTHS, choose_name, place_spots, read_spots
from tuxwar_pbem.design.importing.vocabulary import LINK_KINDS, LINK_ROLES, PLACE_ROLES, first_words, meaning
from tuxwar_pbem.design.importing.worldographer import read_worldographer
from tuxwar_pbem.design.importing.wxx import GZIP, is_xml, read_xml, unpacked
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, quoted, suggest
from tuxwar_pbem.reading.bounds import need_bounded, too_large
from tuxwar_pbem.reading.text import MEGABYTE, decode, read_bytes

MOST_BYTES = 64 * MEGABYTE
_ROLE_WORDS = {"lat": "latitude", "lon": "longitude", "point": "position"}
_RIVALS = {False: (POSITIONS, WORTHS), True: (LENGTHS,)}
"""For a sheet of towns and one of links, the sets of roles of which only one is used."""


def read_files(paths: list[Path], name_field: str | None) -> MapSketch:
    gatherer = _Gatherer(name_field)
    for path in paths:
        file, data = str(path), read_bytes(path, MOST_BYTES)
        if len(data) > MOST_BYTES:
            raise too_large(file, MOST_BYTES)
        data = unpacked(data, file) if data.startswith(GZIP) else data
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise Refused(f"{file} is a workbook or a zip file. Save each sheet as CSV, or unpack it, and give those.")
        if is_xml(data):
            sketch = read_worldographer(read_xml(data, file), file, Notes())
            if len(paths) > 1:
                raise Refused(f"{file} is a whole Worldographer map. Import it by itself.")
            return sketch
        if re.match(rb"[\xff\xfe\xef\xbb\xbf\s]*(\{|\[\s*[]\[{])", data[:2000].replace(b"\0", b"")):
            need_bounded(data, file)
            gatherer.add_geojson(decode(data, file, MOST_BYTES), file)
        else:
            gatherer.add_sheet(data, file)
    return gatherer.finish()


def _other_headings(records: Records) -> str:
    """The headings that a sheet lacks, and that could still add something."""
    table = LINK_ROLES if records.of_links else PLACE_ROLES
    groups = (*_RIVALS[records.of_links], *((role,) for role in table))
    settled = {role for group in groups if not records.columns.keys().isdisjoint(group) for role in group}
    free = [known for role, known in table.items() if role not in settled]
    return f"To use one, head it {first_words(free)}." if free else ""


class _Gatherer:
    def __init__(self, name_field: str | None) -> None:
        self._name_field, self._name_found = name_field, False
        self._sketch = MapSketch(Notes())
        self._notes = self._sketch.notes
        self._scales: dict[bool, str] = {}
        self._tables: list[Records] = []
        self._lines: list[tuple[Ring, Passage]] = []

    def add_sheet(self, data: bytes, file: str) -> None:
        records = read_table(sheet_text(data, file, self._notes), file, self._name_field, self._notes)
        if records.of_links:
            self._tables.append(records)
            return
        spots = self._spots(records, Passage.ROAD)
        degrees = place_spots(records, spots, self._notes)
        if any(spot.placed for spot in spots):
            self._scales[degrees] = file
        self._sketch.spots += spots

    def add_geojson(self, text: str, file: str) -> None:
        features, degrees = read_features(text, file, self._notes)
        self._scales[degrees] = file
        areas, points = [f for f in features if f.rings], [f for f in features if f.points and not f.rings]
        for group, going in ((areas, Passage.OVERLAND), (points, Passage.ROAD)):
            if group:
                self._sketch.spots += shape_spots(group, self._spots(records_of(group, file, self._notes), going))
        for feature in features:
            words = " ".join(str(feature.properties.get(key, "")) for key in ("type", "kind", "group", "featurecla"))
            kind = meaning(words, LINK_KINDS)
            going = Passage.LANE if kind == "sea" else Passage.OVERLAND if kind == "track" else Passage.ROAD
            self._lines += ((line, going) for line in feature.lines)

    def _spots(self, records: Records, going: Passage) -> list[Spot]:
        self._tables.append(records)
        self._name_found |= choose_name(records, self._name_field)
        spots = read_spots(records, self._notes)
        ways = read_neighbours(records, spots, going, self._notes)
        self._sketch.ways += ways
        self._sketch.bordered |= bool(ways) and going is Passage.OVERLAND
        return spots

    def finish(self) -> MapSketch:
        sketch, sheets = self._sketch, [records for records in self._tables if records.of_links]
        files = some(records.file for records in self._tables) or "The file"
        if self._name_field and not self._name_found:
            headings = (heading for records in self._tables for heading in records.headings)
            problem = f"There is no column or property {quoted(self._name_field)} in {files}."
            raise Refused(f"{problem} {suggest(self._name_field, headings)}")
        if len(self._scales) > 1:
            raise Refused(f"{self._scales[True]} is in degrees, and {self._scales[False]} is not. Save both alike.")
        sketch.degrees, sketch.spots = True in self._scales, sketch.spots or spots_named_in(sheets)
        need_few_places(len(sketch.spots), files)
        if len(sketch.spots) < 2:
            raise Refused(f"{files} has {counted(len(sketch.spots), 'place')}, and a map needs two. Add some.")
        for records in sheets:
            sketch.ways += read_links(records, sketch)
        if self._lines and any(spot.outline for spot in sketch.spots):
            self._notes.left_out.append(f"{counted(len(self._lines), 'line')}, as areas are linked by their borders.")
        elif self._lines and (idle := follow_lines(sketch, self._lines)):
            self._notes.left_out.append(f"{counted(idle, 'line')} with fewer than two towns on the way.")
        self._notes.guessed[:0] = filter(None, map(self._columns_used, self._tables))
        return sketch

    def _columns_used(self, records: Records) -> str:
        if records.unit == "line":
            spare = (text for column, text in enumerate(records.headings) if column not in records.columns.values())
            self._notes.leave(
                "column", f"of {records.file}", map(quoted, filter(None, spare)), _other_headings(records)
            )
        roles = sorted(records.columns, key=records.columns.__getitem__)
        used = ", ".join(f"{_ROLE_WORDS.get(role, role)} is {quoted(records.heading(role))}" for role in roles)
        return used and f"In {records.file}, {used}."
