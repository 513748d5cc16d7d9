"""Turning YAML nodes into typed records, and gathering every fault on the way."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any

from msgspec import inspect

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold, listed, printable, quoted, side_named, suggest, whole_number, yes_or_no
from tuxwar_pbem.reading.faults import Fault, Unreadable
from tuxwar_pbem.reading.nodes import Node, key_among

__all__ = ["FAILED", "Reader", "Wrong", "decimal", "key_among", "name_lookup", "side_lookup"]

FAILED: Any = object()
"""Stands for a value that could not be read. Its fault has been noted."""

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class Wrong(Refused):
    """Raised with a problem and a remedy by a function that looks up a name."""

    def __str__(self) -> str:
        return " ".join(self.args)


class Reader:
    """`names` says how to look up text whose type has a title, such as a city or a hex."""

    def __init__(self, names: Mapping[str, Callable[[str], str]] | None = None, most_faults: int | None = None) -> None:
        self.names, self._most_faults = dict(names or {}), most_faults
        self.numbers: dict[str, Callable[[str], int]] = {}
        """The same for text that stands for a number, such as a date for a turn."""
        self.faults: list[Fault] = []
        self._sources: dict[int, tuple[object, Node]] = {}

    def fail(self, node: Node, problem: str, remedy: str) -> Any:
        self.faults.append(node.fault(problem, remedy))
        if len(self.faults) == self._most_faults:
            stop = node.fault(f"Reading stopped here, at the limit of {self._most_faults} faults.", "Mend these first.")
            raise Unreadable([*self.faults, stop])
        return FAILED

    def finish(self) -> None:
        if self.faults:
            raise Unreadable(self.faults)

    def source(self, value: object, otherwise: Node) -> Node:
        """The node that a record, list or table was read from."""
        return self._sources.get(id(value), (None, otherwise))[1]

    def entries(self, node: Node, what: str) -> dict[str, Node]:
        if isinstance(node.value, dict):
            return node.value
        if node.value not in ("", []):
            self.fail(node, f"{what} must be a set of `key: value` entries.", "Put each on its own line, indented.")
        return {}

    def keyed(self, node: Node, keys: Collection[str], what: str) -> dict[str, Node]:
        """A mapping's entries under their proper keys."""
        found: dict[str, Node] = {}
        for word, child in self.entries(node, what).items():
            key = key_among(word, keys)
            if key is None:
                self.fail(child, f"{quoted(word)} is not a key of {what[0].lower()}{what[1:]}.", suggest(word, keys))
            elif key in found:
                self.fail(child, f"The key `{key}` is repeated; it is on line {found[key].line} too.", "Keep one.")
            else:
                found[key] = child
        return found

    def items(self, node: Node) -> list[Node]:
        """A list, with or without its brackets."""
        if isinstance(node.value, list):
            return node.value
        if isinstance(node.value, dict):
            return [node]
        words = node.value.split() if re.fullmatch(r"[0-9 ]+", node.value) else re.split(r"[,;]", node.value)
        return [Node(word.strip(), node.file, node.line) for word in words if word.strip()]

    def read(self, node: Node, kind: object, key: str) -> Any:
        return self._read(node, _type_info(kind), key)

    def record(self, node: Node, kind: type, what: str, **given: object) -> Any:
        """A record, of which some fields are `given` and not read."""
        info = _type_info(kind)
        assert isinstance(info, inspect.StructType)
        return self._struct(node, info, what, given)

    def _read(self, node: Node, info: inspect.Type, key: str) -> Any:
        hints: dict[str, Any] = {}
        if isinstance(info, inspect.UnionType):
            kinds = [kind for kind in info.types if not isinstance(kind, inspect.NoneType)]
            several = isinstance(node.value, list) or (isinstance(node.value, str) and "," in node.value)
            info = next((kind for kind in kinds if isinstance(kind, inspect.VarTupleType) == several), kinds[0])
        if isinstance(info, inspect.Metadata):
            hints, info = info.extra_json_schema or {}, info.type
        if isinstance(info, inspect.StructType):
            value = self._struct(node, info, f"`{key}`", {})
        elif isinstance(info, inspect.DictType):
            value = self._table(node, info, key)
        elif isinstance(info, inspect.VarTupleType | inspect.TupleType):
            value = self._list(node, info, key)
        else:
            return self._scalar(node, info, key, hints)
        self._sources[id(value)] = value, node
        return value

    def _struct(self, node: Node, info: inspect.StructType, what: str, given: dict[str, object]) -> Any:
        fields = {field.encode_name: field for field in info.fields}
        nodes, values = self.keyed(node, fields, what), dict(given)
        whole = True
        for key, field in fields.items():
            if field.name in given:
                continue
            if key in nodes and nodes[key].value != "":
                value = self._read(nodes[key], field.type, key)
                if value is not FAILED:
                    values[field.name] = value
            elif field.required and (isinstance(node.value, dict) or not node.value):
                self.fail(node, f"{what} has no `{key}`.", f"Add `{key}:` and its value.")
            whole &= field.name in values or not field.required
        return info.cls(**values) if whole else FAILED

    def _table(self, node: Node, info: inspect.DictType, key: str) -> dict[object, object]:
        table = {}
        for word, child in self.entries(node, f"`{key}`").items():
            name = self._read(Node(word, child.file, child.line), info.key_type, key)
            value = self._read(child, info.value_type, word[:60])
            if name is not FAILED and name in table:
                self.fail(child, f"{quoted(word)} is repeated in `{key}`.", "Keep one.")
            elif name is not FAILED and value is not FAILED:
                table[name] = value
        return table

    def _list(self, node: Node, info: inspect.VarTupleType | inspect.TupleType, key: str) -> Any:
        items = self.items(node)
        if isinstance(info, inspect.TupleType):
            if len(items) != len(info.item_types):
                return self.fail(node, f"`{key}` needs {len(info.item_types)} values here.", "Write them as [A, B].")
            values = [self._read(item, kind, key) for item, kind in zip(items, info.item_types, strict=True)]
            return FAILED if FAILED in values else tuple(values)
        if len(items) < (info.min_length or 0):
            return self.fail(node, f"`{key}` is empty.", "Give at least one value.")
        values = [self._read(item, info.item_type, key) for item in items]
        # A list of records is still worth checking without one of them; a chain of hexes with a gap is not.
        if FAILED in values and all(isinstance(item.value, str) for item in items):
            return FAILED
        return tuple(value for value in values if value is not FAILED)

    def _scalar(self, node: Node, info: inspect.Type, key: str, hints: dict[str, Any]) -> Any:
        if not isinstance(node.value, str):
            return self.fail(node, f"`{key}` takes one plain value.", "Take out the brackets, or put quotes round it.")
        try:
            return self._parsed(node.value.strip(), info, key, hints)
        except Wrong as wrong:
            return self.fail(node, *wrong.args)

    def _parsed(self, text: str, info: inspect.Type, key: str, hints: dict[str, Any]) -> object:
        cannot = f"`{key}` cannot be {quoted(text)}."
        if isinstance(info, inspect.BoolType):
            if (flag := yes_or_no(text)) is None:
                raise Wrong(cannot, "Write yes or no.")
            return flag
        if isinstance(info, inspect.IntType):
            if hints.get("title") in self.numbers:
                return self.numbers[hints["title"]](text)
            number, low, high = whole_number(text.removesuffix("%")), info.ge or 0, info.le
            if number is None or number < low or (high is not None and number > high):
                raise Wrong(cannot, f"Give a whole number from {low}{'' if high is None else f' to {high}'}.")
            return number
        if isinstance(info, inspect.FloatType):
            return decimal(text)
        if isinstance(info, inspect.EnumType):
            words = [member.value for member in info.cls]
            if (word := key_among(text, words)) is None:
                raise Wrong(cannot, f"Use {listed(words, 'or')}.")
            return info.cls(word)
        if isinstance(info, inspect.StrType) and info.pattern and not re.search(info.pattern, text):
            raise Wrong(cannot, f"Give {hints.get('description', 'another value')}.")
        return self.names[hints["title"]](text) if hints.get("title") in self.names else text


def decimal(text: str) -> float:
    if not re.fullmatch(r"[-+]?(?:[0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})", text := text.strip().replace("−", "-")):
        raise Wrong(f"{quoted(text)} is not a number.", "Write it as 12 or -3.5, with a point and no comma.")
    return float(text)


def side_lookup(names: Mapping[str, str], text: str) -> str:
    """A side by name, for the typed reader."""
    if (side := side_named(names, text)) is None:
        raise Wrong(f"There is no side called {quoted(text)}.", suggest(text, names))
    return side


def name_lookup(text: str) -> str:
    if not fold(text) or len(text) > 100 or printable(text) != text or re.search(r"[\n\t]", text):
        raise Wrong(f"{quoted(text)} will not do as a name.", "Use one line of at most 100 characters, with a letter.")
    return text
