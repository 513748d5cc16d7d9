"""A page as plain text, so that the rulebook is written only once."""

from html.parser import HTMLParser

from tuxwar_pbem.reports.render import WIDTH, wrap
from tuxwar_pbem.reports.tables import aligned

_UNSEEN = frozenset({"head", "script", "style", "nav", "figure"})
_UNDERLINES = {"h1": "=", "h2": "=", "h3": "-"}
_INDENTS = {"p": "", "dt": "", "dd": "    ", "pre": "    "}
_BLOCKS = frozenset({*_UNDERLINES, *_INDENTS, "li", "td", "th"})


def plain_text(page: str) -> str:
    """Headings, paragraphs, lists and tables are kept. None of them may hold another."""
    reader = _Reader()
    reader.feed(page)
    reader.close()
    return "\n".join(reader.lines).strip("\n") + "\n"


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._rows: list[list[str]] = []
        self._unseen = 0
        self._number: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen += tag in _UNSEEN
        if tag in _BLOCKS:
            self._words = []
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("ul", "ol", "dl") and not self._unseen:
            self._number = 0 if tag == "ol" else None
            self.lines.append("")
        self._mark_code(tag)

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    def handle_endtag(self, tag: str) -> None:
        self._mark_code(tag)
        if self._unseen:
            self._unseen -= tag in _UNSEEN
        elif tag in _BLOCKS:
            self._end_block(tag, "".join(self._words))
        elif tag == "table":
            self.lines += ["", *aligned(self._rows)]
            self._rows = []

    def _mark_code(self, tag: str) -> None:
        if tag == "code":
            self._words.append("`")

    def _end_block(self, tag: str, written: str) -> None:
        text = " ".join(written.split())
        if tag in _UNDERLINES:
            title = text.upper() if tag == "h2" else text
            self.lines += [*[""] * (2 if tag == "h2" else 1), title, _UNDERLINES[tag] * min(len(title), WIDTH)]
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(text)
        elif tag == "li" and self._number is not None:
            self._number += 1
            self.lines.append(wrap(text, f"{self._number}. "))
        elif tag == "li":
            self.lines.append(wrap(text, "- "))
        elif tag in _INDENTS:
            self.lines += [""] * (tag in ("p", "pre"))
            self.lines.append(wrap(written.strip("\n") if tag == "pre" else text, _INDENTS[tag]))
