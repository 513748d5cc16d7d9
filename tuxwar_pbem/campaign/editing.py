"""Changing values in campaign.yaml, with every comment and every other entry left as it was."""

import json
import re
from collections.abc import Callable, Mapping, Sequence

from tuxwar_pbem.campaign.settings import SETTINGS, parse_settings
from tuxwar_pbem.game.words import side_named
from tuxwar_pbem.orders.sheet import Value
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import key_among

Changes = dict[tuple[str, ...], "Value | None"]
"""New values by the keys that lead to them, such as ("mail", "address"). None takes an entry out."""

_Spells = Callable[[str, str], bool]

_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s\[{,:])(?:"(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^']|'')*)')|((?<!\S)#.*)""")
_FILLER = re.compile(r"\s*(#|$|\.\.\.|---|```|~~~)")
_KEYED = re.compile(r"""\s*["'“‘]?\w[^:{\[]*:""")
_PLAIN = re.compile(r"(?!null$)\w[\w.@+/-]*", re.ASCII | re.IGNORECASE)


def edited(data: bytes, changes: Changes, sides: Mapping[str, str]) -> bytes:
    """`sides` gives each side's name by its key, since the file may call a side by either."""

    def spells(word: str, key: str) -> bool:
        return bool(key_among(word, [key])) or side_named(sides, word) == key

    lines = decode(data, SETTINGS).removesuffix("\n").split("\n")
    for path, value in changes.items():
        root = parse_settings("\n".join(lines).encode(), SETTINGS)
        if _is_block(lines, root, 0):
            _set(lines, root, len(lines), path, value, spells)
        else:
            whole = _merged(root.plain(), path, value, spells)
            assert isinstance(whole, dict)
            lines = [*_comments(lines), *(line for key in whole for line in _entry(key, whole[key], "", top=True))]
    return ("\r\n" if b"\r\n" in data else "\n").join([*lines, ""]).encode()


def _is_block(lines: list[str], node: Node, below: int) -> bool:
    """Whether this is a mapping with no braces, whose keys each begin a line after the line numbered `below`."""
    if not isinstance(node.value, dict) or not node.value:
        return False
    starts = [child.line for child in node.value.values()]
    above = [_uncommented(line) for line in lines[max(below - 1, 0) : starts[0] - 1]]
    return starts[0] > below and not any("{" in line for line in above) and bool(_KEYED.match(lines[starts[0] - 1]))


def _set(lines: list[str], node: Node, end: int, path: Sequence[str], value: "Value | None", spells: _Spells) -> None:
    """`node` is a block that stops before the line at `end`."""
    assert isinstance(node.value, dict)
    starts = [child.line - 1 for child in node.value.values()]
    indent = lines[starts[0]].removesuffix(lines[starts[0]].lstrip())
    child = next((child for word, child in node.value.items() if spells(word, path[0])), None)
    first = child.line - 1 if child else starts[-1]
    last = next((start for start in starts if start > first), end)
    while last > first + 1 and _FILLER.match(lines[last - 1]):
        last -= 1
    if child and path[1:] and _is_block(lines, child, child.line):
        _set(lines, child, last, path[1:], value, spells)
        return
    value = _merged(child.plain() if child else None, path[1:], value, spells)
    new = [] if value is None else _entry(path[0], value, indent, top=not indent)
    if child is None:
        lines[last:last] = new
        return
    if new:
        new[0] += _comment(lines[first])
    lines[first:last] = [*new, *(indent + comment for comment in _comments(lines[first + bool(new) : last]))]


def _merged(old: "Value | None", path: Sequence[str], value: "Value | None", spells: _Spells) -> "Value | None":
    if not path:
        return value
    if value is None and not isinstance(old, dict):
        return old
    entries = dict(old) if isinstance(old, dict) else {}
    word = next((word for word in entries if spells(word, path[0])), path[0])
    if (new := _merged(entries.get(word), path[1:], value, spells)) is None:
        entries.pop(word, None)
    else:
        entries[word] = new
    return entries


def _entry(key: str, value: Value, indent: str, *, top: bool) -> list[str]:
    if top and value and isinstance(value, dict):
        return [f"{indent}{_flow(key)}:", *(f"{indent}  {_flow(word)}: {_flow(value[word])}" for word in value)]
    return [f"{indent}{_flow(key)}: {_flow(value)}"]


def _flow(value: Value) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)


def _uncommented(line: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda found: "" if found[1] else found[0], line).rstrip()


def _comment(line: str) -> str:
    """With the spaces before it."""
    return line[len(_uncommented(line)) :].rstrip()


def _comments(lines: list[str]) -> list[str]:
    return [comment.lstrip() for comment in map(_comment, lines) if comment]
