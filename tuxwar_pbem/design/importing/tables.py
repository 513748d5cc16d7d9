"""Reading a table as spreadsheets save it, and the numbers in it."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tuxwar_pbem.design.importing.numbers import amounts, angle
from tuxwar_pbem.design.importing.sketch import Notes
from tuxwar_pbem.design.importing.vocabulary import LINK_ROLES, PLACE_ROLES, roles
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold, listed, quoted
from tuxwar_pbem.reading.faults import unreadable
from tuxwar_pbem.reading.scenario_parts.place_maps import MOST_LINKS
from tuxwar_pbem.reading.text import MEGABYTE, decode

MOST_BYTES = 16 * MEGABYTE
MOST_ROWS = 2 * MOST_LINKS
MOST_COLUMNS = 500
_TITLE_ROWS = 50
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt):?", re.IGNORECASE)
_CODE_PAGES = {"cp1252": "Western", "cp1250": "Central European", "mac_roman": "Macintosh", "cp1251": "Cyrillic"}
_BLANK = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "null", "none", "nan", "unknown", "\\n"}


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
        texts = self.filled(role)
        if role in ("lat", "lon"):
            found = list(map(angle, texts))
        else:
            found, mark = amounts(texts, counts=role == "population")
            if mark and role != "population":
                notes.guessed.append(f"{quoted(mark)} marks thousands under {quoted(self.heading(role))}.")
        odd = [row for row, text in enumerate(texts) if text and found[row] is None]
        if odd and strict:
            cell = f"{quoted(texts[odd[0]])}, under {quoted(self.heading(role))},"
            raise self.refused(odd[0], f"{cell} is not a number. Write it as 12 or -3.5, or leave it empty.")
        if odd and any(found):
            cells = (f"{quoted(texts[row])} on {self.where(row)}" for row in odd)
            notes.leave("cell", f"with no number under {quoted(self.heading(role))}", cells)
        return found


def sheet_text(data: bytes, file: str, notes: Notes) -> str:
    """A sheet that is not Unicode is read in the code page that makes the likeliest words of it."""
    text, sample = decode(data, file, MOST_BYTES), data[:200_000]
    strays = sample.decode("utf-8", errors="replace")
    if 0 in sample or strays.count("\ufffd") * 2 <= len(re.findall("[^\0-\x7f]", strays)) + (data != sample):
        return text

    def oddities(page: str) -> int:
        words = re.findall(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f])*", sample.decode(page, errors="replace"))
        odd = r"[a-z][а-я]|[а-я][a-z]|[à-ž]{4}|\w[^\w’'°\xa0–—-]+\w|^[^\w°\xa0“„‘–—€£]|[¹²³¼½¾ˆ]"
        return sum(
            bool(re.search(odd, word.lower())) or not (word.isupper() or word[1:] == word[1:].lower()) for word in words
        )

    page = min(_CODE_PAGES, key=oddities)
    notes.guessed.append(f"{file} is in the {_CODE_PAGES[page]} code page. If names look wrong, save it as CSV UTF-8.")
    return text if page == "cp1252" else decode(data.decode(page, errors="replace").encode(), file, 3 * MOST_BYTES)


def read_table(text: str, file: str, name_field: str | None, notes: Notes) -> Records:
    """Find the separator and the row of headings that make the most sense."""
    best: tuple[int, str, int, dict[str, int]] = 0, "", 0, {}
    for separator in ",;\t| ":
        try:
            top = list(islice(_reader(text[:200_000], separator), _TITLE_ROWS))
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
    return _records(text, file, separator, index, columns, notes)


def _reader(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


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


def _records(text: str, file: str, separator: str, skipped: int, columns: dict[str, int], notes: Notes) -> Records:
    reader, line = _reader(text, separator), 1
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
    if found.rows and _TOTAL.fullmatch(next(filter(None, found.rows[-1]))):
        notes.left_out.append(f"The totals on line {found.numbers.pop()} of {file}.")
        found.rows.pop()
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
