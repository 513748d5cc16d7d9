"""Mending YAML as people type it, where there is only one thing that they can have meant.

Each line stays on its own line number, and nothing inside quotes or a block of text is touched.
"""

import re
from collections.abc import Collection

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold, nearest

_FENCE = lazy(r"\s*(```|~~~)[\w ]*$")
_DASH = lazy(r"[-‐‑‒–—−•·◦▪*](?:[ \t]+|$|(?=[{\[]|[^\W\d][\w ]{0,30}:))")
_KEY = lazy(r"""([^\W_][^:#,\[\]{}"“”]{0,80}?)[ \t]*:(?!//)(?!(?<=[0-9]:)[0-9])[ \t]*""")
_QUOTED_KEY = lazy(r"""(["'“‘„])([^"'“”‘’]{1,80})["'“”‘’][ \t]*:[ \t]*""")
_CLOSE = {'"': lazy(r'(?>(?:[^"\\]|\\.)*)"'), "'": lazy(r"(?>(?:[^']|'')*)'")}
_CURLY = {**dict.fromkeys("“”„«", ('"', '”“»"')), **dict.fromkeys("‘’‚", ("'", "’‘'"))}
_FLOW_PLAIN = lazy(r"(?>(?:[^,\[\]{}:#]|:(?![\s,\[\]{}]|$)|(?<!\s)#)+)")
_BLANKS = lazy(r"[ \t]+")
_BLOCK = lazy(r"[|>][-+0-9]{0,2}\s*(#.*)?$")
_EMPTY_LIST = lazy(r"^(\w+:) *\[ *\](?=.*\n(?>(?: *(?:#.*)?\n)*) *- )", re.MULTILINE)
_PROSE = frozenset({"text", "news", "story", "why", "summary"})


MOST_NESTING = 20


class TooDeep(Exception):
    """Raised with the number of a line whose brackets pass the limit. libyaml is slow on such lines."""


def tidy(text: str, keys: Collection[str], tab: int) -> str:
    """`keys` are the file's top-level keys, by which a title above them is known for one."""
    lines, mender = text.split("\n"), _Mender()
    if "```" in text or "~~~" in text:
        lines = ["" if _FENCE.match(line) else line for line in lines]
    text = "\n".join(mender.line(_indented(line, tab)) for line in _without_title(lines, keys))
    return _EMPTY_LIST.sub(r"\1", text) if "[]" in text or " ]" in text else text


def _indented(line: str, tab: int) -> str:
    body = line.lstrip(" \t")
    return line[: len(line) - len(body)].expandtabs(tab) + body if body else ""


def _without_title(lines: list[str], keys: Collection[str]) -> list[str]:
    for number, line in enumerate(lines[:200]):
        body = line.strip()
        if not body or body.startswith(("#", "%")) or body == "---":
            continue
        key = _KEY.match(body) or _QUOTED_KEY.match(body)
        word = key[key.lastindex or 1] if key else ""
        # One word and a colon is a key, if perhaps a misspelt one; so is a key's name with its colon left out.
        is_key = bool(key) and (" " not in word or fold(word) in map(fold, keys))
        lacks_colon = len(body.split()) == 2 and not key and nearest(body.split()[0], keys) and body[0].islower()
        if is_key or lacks_colon or body[0] in "{[" or (_DASH.match(body) and ":" in body):
            return [""] * number + lines[number:] if any(map(_is_title, lines[:number])) else lines
    return lines


def _is_title(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "%", "---"))


class _Mender:
    def __init__(self) -> None:
        self._brackets: list[str] = []
        self._number = 0
        self._quote = ""
        self._last = ""
        """The last mark or scalar seen inside brackets."""
        self._text_beyond: int | None = None
        """Lines indented by more than this are the rest of a piece of text."""

    def line(self, line: str) -> str:
        self._number += 1
        indent = len(line) - len(line.lstrip(" "))
        if self._text_beyond is not None:
            if not line or indent > self._text_beyond:
                return line
            self._text_beyond = None
        if self._quote or self._brackets:
            return self._flow(line)
        head, at = line[:indent], indent
        if line.startswith(("---", "..."), at):
            return line
        if not line or line.startswith("#", at):
            return line.rstrip()
        while not line[at : at + 1].isalnum() and (dash := _DASH.match(line, at)):
            head, at = head + "-".ljust(max(2, dash.end() - at)), dash.end()
        if key := _KEY.match(line, at):
            return head + key[1] + ": " + self._value(line[key.end() :], len(head), prose=fold(key[1]) in _PROSE)
        if key := _QUOTED_KEY.match(line, at):
            return f'{head}"{key[2]}": ' + self._value(line[key.end() :], len(head), prose=fold(key[2]) in _PROSE)
        return head + self._value(line[at:], indent, prose=False)

    def _value(self, value: str, indent: int, *, prose: bool) -> str:
        value = value.rstrip()
        if not value or value[0] == "#":
            return value
        if value[0] in "|>" and _BLOCK.match(value):
            self._text_beyond = indent
            return value
        if prose and (words := self._prose(value, indent)):
            return words
        if value[0] in "[{\"'" or value[0] in _CURLY:
            return self._flow(value)
        return value.replace("\t", " ")

    def _prose(self, value: str, indent: int) -> str | None:
        """Free text stays text, even where YAML would see structure in it."""
        if value[0] in _CLOSE:
            end = _CLOSE[value[0]].match(value, 1)
            if end is None or re.match(r"\s*(#|$)", value[end.end() :]):
                return None
        elif (value[0] in _CURLY and value[-1] in _CURLY[value[0]][1]) or (value[0], value[-1]) == ("[", "]"):
            return None
        elif value[0].isalnum() and not re.search(r":(\s|$)|\s#\S", value.partition(" # ")[0]):
            self._text_beyond = indent
            return value
        import json

        return json.dumps(value, ensure_ascii=False)

    def _flow(self, line: str) -> str:
        out: list[str] = []
        at = 0
        while at < len(line):
            piece, at = self._quoted(line, at, at) if self._quote else self._token(line, at)
            out.append(piece)
        return "".join(out)

    def _quoted(self, line: str, start: int, inside: int) -> tuple[str, int]:
        end = _CLOSE[self._quote].match(line, inside)
        if end is None:
            return line[start:], len(line)
        self._quote = ""
        return line[start : end.end()], end.end()

    def _token(self, line: str, at: int) -> tuple[str, int]:
        char = line[at]
        if char in " \t" and (blanks := _BLANKS.match(line, at)):
            return blanks[0].replace("\t", " "), blanks.end()
        if char == "#":
            return line[at:], len(line)
        last, self._last = self._last, char
        if char in "[{":
            self._brackets.append(char)
            if len(self._brackets) > MOST_NESTING:
                raise TooDeep(self._number)
        elif char in "]}":
            del self._brackets[-1:]
        elif char == ",":
            return (" " if last in ("[", "{", ",") or not self._brackets else char), at + 1
        elif char == ":":
            return ": ", at + 1
        elif char in _CLOSE:
            self._quote = char
            return self._quoted(line, at, at + 1)
        elif char in _CURLY and (straightened := _straighten(line, at)):
            return straightened
        elif self._brackets[-1:] == ["{"] and last in ("{", ",") and (key := _KEY.match(line, at)):
            self._last = ":"
            return key[1] + ": ", key.end()
        elif plain := _FLOW_PLAIN.match(line, at):
            return plain[0].replace("\t", " "), plain.end()
        return char, at + 1


def _straighten(line: str, at: int) -> tuple[str, int] | None:
    """Turn a word processor's quotes into YAML's, if they enclose a whole value."""
    quote, closers = _CURLY[line[at]]
    found = re.compile(rf"(.{{0,4000}}?)[{closers}](?=\s*(?:[,\]}}:#]|$))").match(line, at + 1)
    if found is None:
        return None
    inner = found[1].replace("'", "''") if quote == "'" else re.sub(r'(?<!\\)"', r'\\"', found[1])
    return quote + inner + quote, found.end()
