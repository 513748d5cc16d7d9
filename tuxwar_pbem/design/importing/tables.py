"""Reading a table as spreadsheets save it, and the numbers in it."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from tuxwar_pbem.design.importing.sketch import Notes
from tuxwar_pbem.design.importing.vocabulary import LINK_ROLES, PLACE_ROLES, roles
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold, listed, quoted
from tuxwar_pbem.reading.faults import unreadable
from tuxwar_pbem.reading.place_maps import MOST_LINKS

MOST_ROWS = 2 * MOST_LINKS
MOST_COLUMNS = 500
_TITLE_ROWS = 50
_BLANK = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "null", "none", "nan", "unknown", "\\n"}
_NUMBER = re.compile(r"[$€£~]?([-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?)([^\W\d]{0,12}\.?|[$€£%])")
_ANGLE = re.compile(r"([nsew]?) ?([-+]?[0-9.]+)(?:[°ºd: ]+(?:([0-9.]+)['′’m: ]*(?:([0-9.]+)[\"″”'′’ ]*)?)?)?([nsew]?)")
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}


@dataclass
class Records:
    """Rows under headings: the lines of a sheet, or the properties of some features."""

    file: str
    headings: list[str]
    rows: list[list[str]]
    numbers: list[int]
    """Each row's number in its file."""
    unit: str = "line"
    columns: dict[str, int] = field(default_factory=dict)
    """The column that plays each role."""

    @property
    def of_links(self) -> bool:
        return "from" in self.columns

    def where(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"

    def refused(self, row: int, problem: str) -> Refused:
        return Refused(f"{self.file}, {self.where(row)}: {problem}")

    def heading(self, role: str) -> str:
        return self.headings[self.columns[role]]

    def keep_only(self, used: Iterable[str], among: Iterable[str]) -> None:
        """Forget the columns that were passed over, so that they are reported as left out."""
        for role in set(among) - set(used):
            self.columns.pop(role, None)

    def texts(self, role: str) -> list[str]:
        column = self.columns.get(role, MOST_COLUMNS)
        return [row[column] if column < len(row) else "" for row in self.rows]

    def filled(self, role: str) -> list[str]:
        """As `texts`, with such as `n/a` made empty."""
        return ["" if text.lower() in _BLANK else text for text in self.texts(role)]

    def values(self, role: str, notes: Notes, *, strict: bool = True) -> list[float | None]:
        """A column's numbers. What is no number is refused, or else read as an empty cell."""
        texts = [text.lower().replace("−", "-").replace("–", "-").lstrip("'") for text in self.filled(role)]
        if role in ("lat", "lon"):
            found = [angle(text) for text in texts]
        else:
            matches = [_NUMBER.fullmatch(re.sub("[ '’_]", "", text[:40])) for text in texts]
            marks = _thousands([match[1] for match in matches if match], counts=role == "population")
            if marks and role != "population":
                notes.guessed.append(f"{quoted(marks)} marks thousands under {quoted(self.heading(role))}.")
            found = [match and _number(match, marks, _MULTIPLES if role == "population" else {}) for match in matches]
        for row, (text, value) in enumerate(zip(texts, found, strict=True)):
            if strict and text and value is None:
                cell = f"{quoted(self.texts(role)[row])}, under {quoted(self.heading(role))},"
                raise self.refused(row, f"{cell} is not a number. Write it as 12 or -3.5, or leave it empty.")
        return found


def angle(text: str) -> float | None:
    """Degrees, as `-4.35`, `4,35 W` or `4°21'W`."""
    found = _ANGLE.fullmatch(text := text[:40].lower().replace(",", ".").strip())
    try:
        if not found:
            return float(text) if re.fullmatch(r"[-+0-9.]+e[-+]?[0-9]{1,2}", text) else None
        size = sum(abs(float(part or 0)) / 60**power for power, part in enumerate(found.groups()[1:4]))
    except ValueError:
        return None
    return -size if found[2].startswith("-") or found[1] + found[5] in ("s", "w") else size


def _thousands(texts: list[str], *, counts: bool) -> str:
    """The mark, if any, that groups digits in a column. One such as 1.234 is settled by those round it."""
    for mark, other in (",.", ".,"):
        marked = [text for text in texts if mark in text]
        grouped = rf"[-+]?[1-9][0-9]{{0,2}}(\{mark}[0-9]{{2,3}})*\{mark}[0-9]{{3}}(\{other}[0-9]*)?"
        if marked and all(re.fullmatch(grouped, text) for text in marked):
            plain = [text for text in texts if mark not in text]
            sure = any(text.count(mark) > 1 or other in text for text in texts)
            if counts or sure or (any(len(text.lstrip("-+")) == 3 for text in plain) and len(plain) * 4 > len(marked)):
                return mark
    return ""


def _number(match: re.Match[str], thousands: str, multiples: dict[str, float]) -> float | None:
    try:
        return float(match[1].replace(thousands, "").replace(",", ".")) * multiples.get(match[2], 1)
    except ValueError:
        return None


def read_table(text: str, file: str, name_field: str | None) -> Records:
    """Find the separator and the row of headings that make the most sense."""
    best: tuple[int, str, int, dict[str, int]] = 0, "", 0, {}
    for separator in ",;\t| ":
        try:
            top = list(islice(_reader(text[:200_000], separator, strict=False), _TITLE_ROWS))
        except csv.Error:
            continue
        for index, row in enumerate(top):
            columns = _columns([cell.strip() for cell in row[:MOST_COLUMNS]], name_field)
            # A title may have the words of a heading, but no row of its width below it.
            below = next((len(each) for each in top[index + 1 :] if any(each)), len(row))
            if separator == " " and (best[0] or below != len(row)):
                continue
            if len(columns) > best[0]:
                best = len(columns), separator, index, columns
    score, separator, index, columns = best
    if not score:
        raise unreadable(
            file,
            1,
            f"There is no row of headings in the first {_TITLE_ROWS}." if text.strip() else "The file is empty.",
            "Head a sheet of towns with `name, lat, lon` or `name, x, y`, and one of links with `from, to`.",
        )
    return _records(text, file, separator, index, columns)


def _reader(text: str, separator: str, *, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _columns(headings: list[str], name_field: str | None) -> dict[str, int]:
    """The roles of a row's cells, if it could head a sheet."""
    links, places = roles(headings, LINK_ROLES), roles(headings, PLACE_ROLES)
    placed = {"lat", "lon"} <= places.keys() or {"x", "y"} <= places.keys() or "point" in places
    if {"from", "to"} <= links.keys():
        ends = {links["from"], links["to"]}
        if not placed or places.get("name", links["from"]) in ends:
            return links
    named = name_field is not None and fold(name_field) in map(fold, headings)
    return places if placed or ((named or "name" in places) and len(places) + named > 1) else {}


def _records(text: str, file: str, separator: str, skipped: int, columns: dict[str, int]) -> Records:
    reader, line = _reader(text, separator, strict=False), 1
    found = Records(file, [], [], [], columns=columns)
    try:
        for index, cells in enumerate(reader):
            if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
                raise unreadable(file, line, f"This passes the limit of {MOST_COLUMNS} columns.", "Delete some.")
            if any(cell.count("\n") > 1 and cell.count(separator) > 2 and cell.endswith("\n") for cell in cells):
                raise unreadable(file, line, "A quotation mark opens here and is never closed.", "Close it.")
            row = [re.sub(r'^="(.*)"$', r"\1", cell.strip()) for cell in cells[:MOST_COLUMNS]]
            if index == skipped:
                found.headings = row
            elif index > skipped and any(row) and row != found.headings and not re.match("#( |$)", row[0]):
                _add(found, row, line, separator)
            line = reader.line_num + 1
    except csv.Error:
        problem = f"A cell here passes the limit of {csv.field_size_limit():,} characters."
        raise unreadable(file, line, problem, "Look for a quotation mark that is never closed.") from None
    if not found.rows:
        headings = listed(quoted(heading) for heading in found.headings[:6])
        raise unreadable(file, line - 1, f"There is nothing under the headings {headings}.", "Add a row for each.")
    return found


def _add(found: Records, row: list[str], line: int, separator: str) -> None:
    if len(found.rows) == MOST_ROWS:
        raise unreadable(found.file, line, f"This passes the limit of {MOST_ROWS:,} rows.", "Import a part of the map.")
    if any(row[len(found.headings) :]):
        problem = f"This row has {len(row)} cells, and there are {len(found.headings)} headings."
        raise unreadable(found.file, line, problem, f"Put quotes round any cell that has {separator!r} in it.")
    found.rows.append(row)
    found.numbers.append(line)
