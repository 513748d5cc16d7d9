"""From an HTML body to text that keeps its lines and indentation, with `>` before what is quoted.

Tags are found by a pattern, since html.parser takes quadratic time over some broken pages.
"""

import html
import re

from msgspec import Struct

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.styles import Styles

MOST_TAGS = 200_000
MOST_ENTITIES = 200_000
_MOST_OPEN = 200

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|title)\b.*?(?:</\1\s*+>|\Z)|<[!?][^<>]*+>"
    r"""|<(/?)([a-z][\w:-]*+)((?:[\s/](?>(?:"[^"<]*+"|[^<>])*))?)>""",
    re.IGNORECASE | re.DOTALL,
)
_BLOCKS = {"div", "p", "pre", "blockquote", "ul", "ol", "li", "table", "tr", "dl", "dt", "dd", "section", "center"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_QUOTE = re.compile(r"""yahoo_quoted|protonmail_quote|zmail_extra|moz-forward-container|name=["']?quote""")
_REST_QUOTED = re.compile(r"divrplyfwdmsg|olk_src_body_section|mail-editor-reference-message")
_KEEPS_SPACE = re.compile(r"white-space:\s*+(pre|break-spaces)")
_STRIKES = ("s", "strike", "del")
_INLINE = ("span", "code", "font", "b", "i", "u", "em", "strong", "a", *_STRIKES)
_EMPTY = ("br", "hr", "img", "input", "meta", "link", "col", "wbr", "area", "source")
_SPACES = re.compile(r"[ \t\r\n]+")


class _Element(Struct, frozen=True):
    tag: str = ""
    quoted: bool = False
    literal: bool = False
    indent: int = 0
    struck: bool = False
    marks: frozenset[str] = frozenset()
    """Those of this element and all around it that a style asks about."""


def page_of(text: str) -> str:
    return f"<pre>{html.escape(text, quote=False)}</pre>"


def text_of(page: str, struck: list[str] | None = None) -> str:
    """What is hidden or struck through is left out, and added to `struck`."""
    if page.count("&") > MOST_ENTITIES:
        raise Refused(f"The mail's text has over {MOST_ENTITIES:,} HTML entities. Send the sheet as an attachment.")
    writer, at = _Writer(Styles(page)), 0
    for count, token in enumerate(_TOKEN.finditer(page)):
        if count > MOST_TAGS:
            raise Refused(f"The mail's text has over {MOST_TAGS:,} HTML tags. Send the sheet as an attachment.")
        writer.write(page[at : token.start()])
        at = token.end()
        if token[2]:
            writer.close(token[3].lower())
        elif token[3]:
            writer.open(token[3].lower(), token[4].lower())
    writer.write(page[at:])
    writer.end_line()
    if struck is not None:
        struck += writer.struck
    return "\n".join(writer.lines)


class _Writer:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self.lines: list[str] = []
        self.struck: list[str] = []
        self._line: list[str] = []
        self._open = [_Element()]
        self._bullet = self._rest_quoted = False

    def open(self, tag: str, attributes: str) -> None:
        if tag == "br":
            self.end_line(even_empty=True)
        elif tag == "hr":
            self.end_line()
            self.lines.append("")
        elif tag in ("td", "th") and self._line:
            self._line.append(" ")
        if tag in ("p", "li", "td") and self._open[-1].tag == tag:
            self.close(tag)
        marks = self._styles.marks_of(tag, attributes)
        hidden = self._styles.hides(attributes, marks, self._open[-1].marks)
        if tag in _BLOCKS:
            self.end_line()
            if tag == "p" and not re.search("mso|margin", attributes) and not self._bullet:
                self.lines.append("")
            self._bullet |= tag == "li"
        elif tag in _EMPTY or not (tag in _INLINE or hidden or marks):
            return
        self._rest_quoted |= bool(_REST_QUOTED.search(attributes))
        # A blockquote with no border is what an editor's indent button makes.
        quote = tag == "blockquote" and ("cite" in attributes or not re.search(r"border: ?none", attributes))
        outer = self._open[-1]
        if len(self._open) < _MOST_OPEN:
            quoted = outer.quoted or quote or bool(_QUOTE.search(attributes))
            literal = outer.literal or tag == "pre" or bool(_KEEPS_SPACE.search(attributes))
            struck, indent = outer.struck or tag in _STRIKES or hidden, outer.indent + 2 * (tag in ("ul", "ol"))
            self._open.append(_Element(tag, quoted, literal, indent, struck, outer.marks | marks))

    def close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
            self._bullet &= tag != "li"
        tags = [element.tag for element in reversed(self._open)] if self._open[-1].tag != tag else [tag]
        if tag in tags:
            del self._open[-1 - tags.index(tag) :]

    def write(self, source: str) -> None:
        if not source:
            return
        if self._open[-1].struck:
            if not (self._open[-1].quoted or self._rest_quoted):
                self.struck += filter(None, [" ".join(_unescaped(source).split())])
            return
        if self._open[-1].literal:
            first, *rest = _unescaped(source).replace("\r", "").split("\n", MOST_TAGS)
            self._line += filter(None, [first])
            for line in rest:
                self.end_line(even_empty=True)
                self._line += filter(None, [line])
            return
        text = _SPACES.sub(" ", source)
        if not self._line:
            # Spaces straight after a tag were typed; those after a line break only lay out the source.
            typed = re.match(r" {2,}+(?=[^\r\n])", source)
            text = (typed[0] if typed else "") + text.lstrip(" ")
        elif self._line[-1].endswith(" "):
            text = text.lstrip(" ")
        self._line += filter(None, [_unescaped(text)])

    def end_line(self, *, even_empty: bool = False) -> None:
        if self._line or even_empty:
            element, text = self._open[-1], "".join(self._line)
            margin = " " * element.indent + ("- " if self._bullet else "  ") if element.indent or self._bullet else ""
            self.lines.append(("> " if element.quoted or self._rest_quoted else "") + margin + text)
            self._line, self._bullet = [], self._bullet and not text
        if len(self.lines) > MOST_TAGS:
            raise Refused("The mail's text is too long. Send the sheet as an attachment, in a new mail.")


def _unescaped(text: str) -> str:
    return html.unescape(re.sub(r"&#[0-9]{10,}+;?", "\ufffd", text)) if "&" in text else text
