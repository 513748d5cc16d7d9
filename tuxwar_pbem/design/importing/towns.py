"""Places from the rows of a sheet or the properties of features."""

import re

from tuxwar_pbem.design.importing.numbers import angle
from tuxwar_pbem.design.importing.sketch import Notes, Spot, need_few_places, tidy_name
from tuxwar_pbem.design.importing.tables import Records
from tuxwar_pbem.design.importing.vocabulary import SIZES, TERRAINS, clear_ground, meaning
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, listed, quoted, yes_or_no

POSITIONS = ("lon", "lat", "x", "y", "point")
WORTHS = ("pp", "population", "rank", "kind")
_MOST_PP = 20
_METRES = 100_000
"""No picture is so many pixels across."""


def choose_name(records: Records, name_field: str | None) -> bool:
    """Settle which column has the names. False if it is not the one that was asked for."""
    for same in (str, fold):
        if name_field and same(name_field) in (headings := [same(each) for each in records.headings]):
            records.columns["name"] = headings.index(same(name_field))
            return True
    distinct = len(set(records.texts("name")) - {""})
    if distinct * 2 <= len(records.rows):
        taken = {column for role, column in records.columns.items() if role != "id"}
        for column in sorted(set(range(len(records.headings))) - taken):
            words = {row[column] for row in records.rows if column < len(row)}
            wordy = sum(bool(re.fullmatch(r"[^\W\d][^\d/:]{0,59}", word)) for word in words)
            if wordy * 2 > len(records.rows) and wordy > distinct:
                records.columns["name"] = column
                break
    return False


def read_spots(records: Records, notes: Notes) -> list[Spot]:
    """A spot for each row, as yet with no position."""
    need_few_places(len(records.rows), records.file)
    spots = [
        Spot(tidy_name(name), ident=ident, owner=tidy_name(owner), resource=yes_or_no(resource) or resource == "1")
        for name, ident, owner, resource in zip(
            records.texts("name"), records.texts("id"), records.filled("owner"), records.texts("resource"), strict=True
        )
    ]
    strange = []
    for spot, word, kind in zip(spots, records.filled("terrain"), records.texts("kind"), strict=True):
        terrain = meaning(word, TERRAINS) or (meaning(kind, TERRAINS) if kind.isalpha() else None)
        spot.terrain = terrain or Terrain.CLEAR
        spot.owner = "" if fold(spot.owner) in ("neutral", "nobody", "independent", "0") else spot.owner
        if word and not terrain and not word.isdigit():
            strange.append(quoted(word))
    if strange:
        notes.guessed.append(clear_ground(strange))
    _worth(records, spots, notes)
    return spots


def _worth(records: Records, spots: list[Spot], notes: Notes) -> None:
    """Take pp as they stand, or else sizes from the first column that sets places apart."""
    is_pp = "pp" in records.columns and fold(records.heading("pp")) == "pp"
    for role in WORTHS:
        sizes = [] if role == "kind" else records.values(role, notes, strict=is_pp and role == "pp")
        most = 999 if is_pp else _MOST_PP
        odd = [row for row, size in enumerate(sizes) if size and (size != int(size) or not 0 <= size <= most)]
        if role == "pp" and is_pp and odd:
            problem = f"{quoted(records.texts('pp')[odd[0]])} will not do as pp. Give a whole number up to {most}."
            raise records.refused(odd[0], problem)
        as_pp = role == "pp" and any(sizes) and not odd
        if not any(sizes):
            sizes = [meaning(text, SIZES) for text in records.texts(role)]
        elif role == "rank" and len(given := {size for size in sizes if size is not None}) > 1:
            last, downward = max(given), min(given) == 1 or max(given) <= 10
            sizes = [last + 1 - size if size is not None and downward else size for size in sizes]
            notes.guessed.append(f"A {'low' if downward else 'high'} {quoted(records.heading(role))} is a great place.")
        if as_pp or len(set(sizes)) > 1:
            for spot, size in zip(spots, sizes, strict=True):
                spot.size, spot.pp = max(0, size or 0), int(size) if size and as_pp else None
            return records.keep_only([role], WORTHS)
    return records.keep_only([], WORTHS)


def place_spots(records: Records, spots: list[Spot], notes: Notes) -> bool:
    """Give a sheet's spots their positions. True if those are in degrees."""
    axes = next((pair for pair in (("lon", "lat"), ("x", "y")) if set(pair) <= records.columns.keys()), ())
    records.keep_only(axes or ["point"], POSITIONS)
    if axes:
        pairs = zip(records.values(axes[0], notes), records.values(axes[1], notes), strict=True)
        points = [None if x is None or y is None else (x, y) for x, y in pairs]
    else:
        points = [_point(records, row, text) if text else None for row, text in enumerate(records.filled("point"))]
    given = [point for point in points if point]
    degrees, upward = _scale(records, axes, given, notes) if given else (False, False)
    for row, (spot, point) in enumerate(zip(spots, points, strict=True)):
        spot.placed = point is not None
        if point and not (on_globe(point) if degrees else max(map(abs, point)) < 1e9):
            limit = "Latitudes run from -90 to 90, and longitudes from -180 to 360" if degrees else "The limit is 1e9"
            raise records.refused(row, f"{quoted(spot.name)} is off the map, at {point[0]:g}, {point[1]:g}. {limit}.")
        if point:
            spot.at = point[0], -point[1] if upward else point[1]
    return degrees


def on_globe(point: Position) -> bool:
    return -180.5 <= point[0] <= 360 and abs(point[1]) <= 90.001


def _scale(records: Records, axes: tuple[str, ...], points: list[Position], notes: Notes) -> tuple[bool, bool]:
    """Whether positions are in degrees; and if not, whether y runs up the map."""
    if "lat" in axes or (not axes and re.search("lat|gps", fold(records.heading("point")))):
        return True, False
    headings = [records.heading(axis) for axis in axes or ["point"]]
    both, words = listed(map(quoted, headings)), fold(" ".join(headings))
    fine = sum(round(value, 1) != value for point in points for value in point) > len(points)
    if fine and all(map(on_globe, points)) and not re.search("px|pixel", words):
        notes.guessed.append(f"Longitude and latitude in {both}. If they are not, head the columns px and py.")
        return True, False
    upward = "north" in words or max(abs(y) for _, y in points) > _METRES
    remedy = "" if upward else " For degrees, head the columns lon and lat."
    notes.guessed.append(f"Flat positions in {both}, with y running {'up' if upward else 'down'} the map.{remedy}")
    return False, upward


def _point(records: Records, row: int, text: str) -> Position:
    """Two numbers in one cell. Latitude comes first, as map sites copy it, unless the cell or heading says not."""
    bare = re.sub(r"(?i)^point|[()\[\]]", "", text[:100]).strip()
    halves = (re.split(mark, bare) for mark in (";|/", ", ", "(?<=[NS]) ", " ", ","))
    first, second = (angle(half) for half in next((pair for pair in halves if len(pair) == 2), ["", ""]))
    if first is None or second is None:
        raise records.refused(row, f"{quoted(text)} is not a position. Write it as 50.85, 4.35.")
    x_first = text.lower().startswith("point") or re.match("lo|ln|xy", fold(records.heading("point")))
    flat = first == int(first) and second == int(second) and "lat" not in fold(records.heading("point"))
    return (first, second) if x_first or flat or abs(first) > 90 else (second, first)
