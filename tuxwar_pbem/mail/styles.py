"""Which elements of an HTML body its styles hide or strike through."""

import re
from collections.abc import Iterator

from tuxwar_pbem.errors import Refused

MOST_RULES = 200
_STYLE = re.compile(r"<style\b[^<>]*+>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_ALWAYS = re.compile(r"@media\s++(only\s++)?(screen|all)")
_HIDES = re.compile(
    r"line-through|(?<![\w-])(?:display\s*+:\s*+none|visibility\s*+:\s*+(?:hidden|collapse)|mso-hide\s*+:\s*+all"
    r"|color\s*+:\s*+transparent|(?:opacity|font-size)\s*+:\s*+0(?:\.0++)?(?![.\d]))"
)
_VALUE = r"""\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"']++)"""
_NAMING = re.compile(rf"\s(class|id){_VALUE}")
_HIDDEN = re.compile(r"\shidden(?![\w-])")
_COMPOUND = re.compile(r"\*?(?>(?:[.#]?[\w-]++)*)")
_MARK = re.compile(r"[.#]?[\w-]++")

Marks = frozenset[str]
"""An element's tag, classes and id, as a selector writes them."""


class Styles:
    """A rule that hides is never overruled by another, since what is left out is named and what is obeyed is not."""

    def __init__(self, page: str) -> None:
        self._rules = set[tuple[Marks, Marks]]()
        for selector in _hiding_selectors(" ".join(_STYLE.findall(page)).lower()):
            parts = selector.replace(">", " ").split()
            if parts and all(map(_COMPOUND.fullmatch, parts)):
                self._rules.add((frozenset(_MARK.findall(parts[-1])), frozenset(_MARK.findall(" ".join(parts[:-1])))))
            if len(self._rules) > MOST_RULES:
                raise Refused(f"The mail has over {MOST_RULES} styles that hide text. Send the sheet as an attachment.")
        self._asked = frozenset(mark for own, around in self._rules for mark in own | around)

    def marks_of(self, tag: str, attributes: str) -> Marks:
        """Only those that some rule asks about."""
        if not self._asked:
            return self._asked
        named = _NAMING.findall(attributes)
        marks = [("." if key == "class" else "#") + name for key, names in named for name in names.strip("\"'").split()]
        return self._asked.intersection([tag, *marks])

    def hides(self, attributes: str, marks: Marks, outer: Marks) -> bool:
        if attributes and (_HIDES.search(attributes) or _HIDDEN.search(re.sub(_VALUE, "", attributes))):
            return True
        return bool(marks or outer) and any(own <= marks and around <= outer for own, around in self._rules)


def _hiding_selectors(css: str) -> Iterator[str]:
    """Rules that hold only in print, or on some screens, are passed over."""
    heads: list[str] = []
    for piece in _PIECE.finditer(_NOISE.sub(" ", css)):
        if piece[2] == "{":
            heads.append(piece[1].rpartition(";")[2].strip())
        elif heads:
            selectors = heads.pop()
            if _HIDES.search(piece[1]) and all(map(_ALWAYS.fullmatch, heads[-2:])):
                yield from selectors.split(",")
