"""The one YAML reader. Every scalar stays text, and every value knows its line.

`yaml.safe_load` would read hex 0412 as 266 and `no` as False, and keep only the last of two equal keys.
"""

import re
from collections.abc import Collection, Iterator

import yaml
from msgspec import Struct

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.orders.sheet import Value
from tuxwar_pbem.reading import loaders
from tuxwar_pbem.reading.faults import Fault, Unreadable, unreadable
from tuxwar_pbem.reading.tidy import MOST_NESTING, TooDeep, tidy

MOST_VALUES = 400_000

_COLON = lazy(r"\s*:")
_NOTHING = ("~", "null", "Null", "NULL")
_REMEDIES = {
    "mapping values": "Line this up with the keys beside it, and put quotes round any value that has a colon in it.",
    "expected ',' or ']'": "Close the [ that opens here, and put commas between its items.",
    "expected ',' or '}'": "Close the { that opens here, and put commas between its keys.",
    "expected ':'": "Write this line as `key: value`, or start it with # to make it a comment.",
    "end of stream": "Close the quotation mark that opens here.",
    "escape": "Use single quotes round text that has a backslash in it.",
    "cannot start any token": "Put quotes round the value.",
    "alphabetic or numeric": "Put quotes round a value that starts with * or &.",
}
_OPEN_ENDED = ("expected ',' or", "expected ':'", "end of stream")


def key_among(word: str, keys: Collection[str]) -> str | None:
    """The key that a word spells, in any case, in the singular or the plural."""
    folded = fold(word)
    forms = (
        folded,
        folded + "s",
        folded.removesuffix("s"),
        folded.removesuffix("y") + "ies",
        folded.replace("or", "our"),
    )
    return next((key for form in forms for key in keys if fold(key) == form), None)


class Node(Struct):
    value: "str | list[Node] | dict[str, Node]"
    file: str
    line: int

    def fault(self, problem: str, remedy: str) -> Fault:
        return Fault(self.file, self.line, problem, remedy)

    def child(self, key: str) -> "Node | None":
        """The value of a key, however that is spelt."""
        entries = self.value if isinstance(self.value, dict) else {}
        return next((node for word, node in entries.items() if key_among(word, [key])), None)

    def plain(self) -> Value:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def parse(text: str, file: str, keys: Collection[str]) -> Node:
    """Read a file whose top level has some of `keys`."""
    errors = []
    # A tab stands for as many spaces as make the indentation come out right.
    for tab in (2, 4, 8) if "\t" in text and re.search(r"^ *\t", text, re.MULTILINE) else (2,):
        try:
            return _Composer(tidy(text, keys, tab), file).document()
        except TooDeep as error:
            raise _too_deep(file, error.args[0]) from None
        except yaml.YAMLError as error:
            errors.append(_syntax_fault(error, file, text.split("\n")))
    raise Unreadable([max(errors)])


def _too_deep(file: str, line: int) -> Unreadable:
    problem = f"Lists and keys are nested more than {MOST_NESTING} deep."
    return unreadable(file, line, problem, "Check the brackets and the indentation.")


def _syntax_fault(error: yaml.YAMLError, file: str, lines: list[str]) -> Fault:
    problem = str(getattr(error, "problem", None) or "it is not YAML")
    opened = getattr(error, "context_mark", None) if any(words in problem for words in _OPEN_ENDED) else None
    mark = opened or getattr(error, "problem_mark", None)
    line = min(mark.line, len(lines) - 1) if mark else 0
    usual = "Check its indentation, dashes and brackets, and those of the line above."
    remedy = next((remedy for words, remedy in _REMEDIES.items() if words in problem), usual)
    return Fault(file, line + 1, f"The layout goes wrong at {quoted(lines[line])}.", remedy)


class _Composer:
    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._lines = text.split("\n")
        self._events: Iterator[yaml.Event] = yaml.parse(text, loaders.LOADER)
        self._values = 0

    def document(self) -> Node:
        found = [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        found = [node for node in found if node.value != ""]
        if len(found) > 1:
            raise unreadable(self._file, found[1].line, "A second document starts here.", "Take out the `---` line.")
        return found[0] if found else Node("", self._file, 1)

    def _node(self, event: yaml.Event, depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 1
        self._values += 1
        if self._values > MOST_VALUES:
            raise unreadable(self._file, line, f"The file has over {MOST_VALUES:,} values.", "Send a shorter one.")
        if isinstance(event, yaml.AliasEvent):
            problem = "YAML aliases (*name) are not read."
            raise unreadable(self._file, line, problem, "Write the value out, or put quotes round it.")
        if (tag := getattr(event, "tag", None)) and not tag.startswith("tag:yaml.org,2002:"):
            raise unreadable(self._file, line, "YAML tags (!name) are not read.", "Put quotes round the value.")
        if isinstance(event, yaml.ScalarEvent):
            return Node("" if not event.style and event.value in _NOTHING else event.value, self._file, line)
        if depth >= MOST_NESTING:
            raise _too_deep(self._file, line)
        if isinstance(event, yaml.MappingStartEvent):
            return Node(self._mapping(depth + 1, flow=bool(event.flow_style)), self._file, line)
        items = [self._node(each, depth + 1) for each in self._until_end()]
        return Node([item for item in items if item.value not in ("", {})], self._file, line)

    def _until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int, *, flow: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        lines: dict[str, int] = {}
        last: Node | None = None
        for event in self._until_end():
            key, value = self._node(event, depth), self._node(next(self._events), depth)
            if not isinstance(key.value, str):
                problem = "A list or a set of keys stands where a key should be."
                raise unreadable(
                    self._file, key.line, problem, "Take out the extra brackets, or put quotes round text."
                )
            end = event.end_mark
            if flow and value.value == "" and end and not _COLON.match(self._lines[end.line], end.column):
                # `{units: A, B}` is a list without its brackets, and `{text: Yes, sir}` is text with a comma.
                if last and isinstance(last.value, str) and last.value:
                    last.value += f", {key.value}"
                    continue
                value.value = "yes"
            same = fold(key.value) or key.value
            if same in lines:
                problem = f"The key {quoted(key.value)} is repeated; it is on line {lines[same]} too."
                raise unreadable(self._file, key.line, problem, "Keep one; if a new entry starts here, give it a dash.")
            lines[same] = value.line = key.line
            entries[key.value] = last = value
        return entries
