"""Reading GeoJSON: areas, points and lines, and the cells of Azgaar's Fantasy Map Generator."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tuxwar_pbem.design.importing.geometry import area, heart, mean
from tuxwar_pbem.design.importing.outlines import without_repeats
from tuxwar_pbem.design.importing.sketch import Notes, Ring, Spot, need_few_places
from tuxwar_pbem.design.importing.tables import MOST_COLUMNS, Records
from tuxwar_pbem.design.importing.towns import on_globe
from tuxwar_pbem.design.importing.vocabulary import PLACE_ROLES, roles
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.reading.faults import unreadable

_ROLES = {role: words for role, words in PLACE_ROLES.items() if role not in ("lat", "lon", "x", "y", "point")}
_BIOMES = {0: "sea", 1: "desert", 2: "desert", 11: "mountain", 12: "marsh"} | dict.fromkeys(range(5, 10), "forest")
_MOUNTAIN_HEIGHT, _MOUNTAIN_OF_100 = 1500, 60


@dataclass
class Feature:
    number: int
    properties: dict[str, Any]
    rings: list[Ring] = field(default_factory=list)
    points: Ring = field(default_factory=list)
    lines: list[Ring] = field(default_factory=list)


def read_features(text: str, file: str, notes: Notes) -> tuple[list[Feature], bool]:
    """The features that have a shape, and whether they are in degrees. If not, y is turned to run down."""
    features, shapeless = [], []
    for number, entry in enumerate(_entries(text, file), 1):
        try:
            feature = Feature(number, dict(entry.get("properties") or {}))
            if entry.get("id") is not None:
                feature.properties.setdefault("id", entry["id"])
            _add_shape(feature, entry.get("geometry", entry))
        except (AttributeError, TypeError, ValueError, LookupError, OverflowError, RecursionError):
            raise Refused(
                f"{file}, feature {number}: this is not a GeoJSON feature with coordinates that are pairs of numbers "
                "below 1e9. Delete it, or export the file again."
            ) from None
        if feature.rings or feature.points or feature.lines:
            features.append(feature)
        else:
            shapeless.append(f"number {number}")
    notes.leave("feature", f"in {file} with no shape", shapeless)
    if not features:
        raise Refused(f"{file} has no areas, points or lines. Export it again with some.")
    shapes = [shape for each in features for shape in (*each.rings, each.points, *each.lines)]
    degrees = all(on_globe(at) for shape in shapes for at in shape)
    for shape in shapes:
        shape[:] = _unwrapped(shape) if degrees else [(x, -y) for x, y in shape]
    if not degrees:
        notes.guessed.append(f"Flat positions in {file}, with y running up the map, as they are not degrees.")
    return features, degrees


def _entries(text: str, file: str) -> list[Any]:
    try:
        top = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        problem = f"The JSON goes wrong at {quoted(text[error.pos : error.pos + 30] or 'the end')}."
        raise unreadable(file, error.lineno, problem, "Export the file again.") from None
    except (RecursionError, ValueError):
        raise Refused(f"{file} has lists nested too deep, or a number too long, for GeoJSON.") from None
    if isinstance(top, dict) and top.get("type") == "Topology":
        raise Refused(f"{file} is TopoJSON. Convert it to GeoJSON, with mapshaper or QGIS.")
    entries = top.get("features", [top] if "type" in top else None) if isinstance(top, dict) else top
    if not isinstance(entries, list):
        raise Refused(f"{file} is JSON with no `features`, so it is not GeoJSON. Export the map as GeoJSON.")
    return entries


def _add_shape(feature: Feature, geometry: Any) -> None:
    if not geometry:
        return
    for part in geometry.get("geometries") or ():
        _add_shape(feature, part)
    kind, coordinates = geometry.get("type", "").lower(), geometry.get("coordinates")
    for part in () if not coordinates else coordinates if kind.startswith("multi") else [coordinates]:
        if kind.endswith("polygon"):
            rings = (without_repeats(list(map(_position, ring))) for ring in part)
            feature.rings += (ring for ring in rings if len(set(ring)) > 2 and (area(ring) or area(ring[:3])))
        elif kind.endswith("linestring"):
            feature.lines.append(list(map(_position, part)))
        elif kind.endswith("point"):
            feature.points.append(_position(part))


def _position(pair: Any) -> Position:
    x, y = float(pair[0]), float(pair[1])
    if isinstance(pair, str) or not (abs(x) < 1e9 and abs(y) < 1e9):
        raise ValueError(pair)
    return round(x, 7), round(y, 7)


def _unwrapped(line: Ring) -> Ring:
    """A shape that leaps from 179 to -179 is carried on to 181. One that goes round a pole is left alone."""
    leaps = (abs(one[0] - other[0]) for one, other in pairwise(line))
    if any(270 < leap < 359.999 for leap in leaps) and all(abs(x) > 20 for x, _ in line):
        return [(x % 360, y) for x, y in line]
    return line


def records_of(features: list[Feature], file: str, notes: Notes) -> Records:
    need_few_places(len(features), file)
    if all({"biome", "height", "neighbors"} <= each.properties.keys() for each in features):
        _read_as_azgaar(features, notes)
    headings = list(dict.fromkeys(key for each in features for key in each.properties))[:MOST_COLUMNS]
    rows = [[_text(each.properties.get(key)) for key in headings] for each in features]
    return Records(file, headings, rows, [each.number for each in features], "feature", roles(headings, _ROLES))


def _text(value: object) -> str:
    if isinstance(value, list):
        return ";".join(_text(each) for each in value if not isinstance(each, list))
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix(".0000")
    return "" if value is None or isinstance(value, dict) else str(value).strip()


def _read_as_azgaar(cells: list[Feature], notes: Notes) -> None:
    """Turn biomes and heights into terrain. Heights are in the map's own unit, or else run from 0 to 100."""
    heights = [height if isinstance(height := each.properties["height"], int | float) else 0 for each in cells]
    high = _MOUNTAIN_OF_100 if min(heights) >= 0 and max(heights) <= 100 else _MOUNTAIN_HEIGHT
    for cell, height in zip(cells, heights, strict=True):
        given = cell.properties
        terrain = _BIOMES.get(given["biome"], "clear") if isinstance(given["biome"], int) else given["biome"]
        wet = given.get("type") in ("ocean", "lake") or terrain == "sea"
        cell.properties = {key: value for key, value in given.items() if key not in ("state", "province", "type")}
        cell.properties["biome"] = "sea" if wet else "mountain" if height >= high else terrain
    notes.guessed.append(f"These are Azgaar's cells: terrain by biome, and mountains from a height of {high}.")


def shape_spots(features: list[Feature], spots: list[Spot]) -> Iterator[Spot]:
    for feature, spot in zip(features, spots, strict=True):
        spot.outline = feature.rings
        spot.at = heart(feature.rings) if feature.rings else mean(feature.points)
        yield spot
