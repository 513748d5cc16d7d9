"""Finding a scenario's file, and the files that it extends."""

import re
from pathlib import Path

from msgspec import structs

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.nodes import Node, parse
from tuxwar_pbem.reading.scenario_parts.changes import changed
from tuxwar_pbem.reading.shipped import BASES, SCENARIOS, shipped, shipped_scenario
from tuxwar_pbem.reading.text import MEGABYTE, decode, read_bytes
from tuxwar_pbem.reading.typed import FAILED, Reader

MOST_BYTES = 8 * MEGABYTE
MOST_FILES = 20

_CHANGEABLE = (
    "deployments",
    *(field.name for field in structs.fields(Scenario) if not field.required and field.name != "generals"),
    *(field.name for field in structs.fields(Rules)),
)
KEYS = ("extends", "changes", *_CHANGEABLE)

Layers = dict[str, list[Node]]
"""For each top-level key, its values: the scenario's own first, then those of what it extends."""


def scenario_file(name: str) -> Path:
    """The file of a shipped scenario, or the one that a path names."""
    path = _find(name, Path())
    if path is None:
        raise Refused(f"There is no scenario or file called {quoted(name)}. {suggest(name, SCENARIOS)}")
    return path


def _find(name: str, beside: Path) -> Path | None:
    for known in (*SCENARIOS, *BASES):
        if fold(name) == fold(known) and not re.search(r"[./\\]", name):
            return shipped_scenario(known)
    try:
        return next((path for path in (beside / name, beside / f"{name}.yaml") if path.is_file()), None)
    except (OSError, ValueError):
        return None


def shown(path: Path) -> str:
    return (
        f"{path.name} (shipped)"
        if path.parent == shipped("campaigns") and path.stem in (*SCENARIOS, *BASES)
        else str(path)
    )


def read_layers(reader: Reader, path: Path, merged: Node | None = None) -> Layers:
    """`merged` is a top-level value to read as though it stood under `changes`."""
    layers: Layers = {}
    for nodes in reversed(_files(reader, path)):
        changes = nodes.pop("changes", None)
        for key, node in nodes.items():
            value = changed(reader, key, layers[key][0], node) if node == merged and key in layers else node
            layers.setdefault(key, []).insert(0, value or node)
        for key, change in reader.keyed(changes, _CHANGEABLE, "`changes`").items() if changes else ():
            earlier = layers.pop(key, [])
            if node_now := changed(reader, key, earlier[0] if earlier else None, change):
                layers[key] = [node_now, *earlier]
    return layers


def replacing_tables(path: Path) -> list[tuple[str, Node]]:
    """The top-level tables that take the place of one in a file that is extended."""
    files = _files(Reader(), path)
    return [
        (key, node)
        for index, nodes in enumerate(files, 1)
        for key, node in nodes.items()
        if key != "changes" and isinstance(node.value, dict) and any(key in parent for parent in files[index:])
    ]


def _files(reader: Reader, path: Path) -> list[dict[str, Node]]:
    """The top-level keys of a file, and then of each that it extends."""
    files, seen = [], {path.resolve()}
    while True:
        file = shown(path)
        text = decode(read_bytes(path, MOST_BYTES), file, MOST_BYTES)
        files.append(nodes := reader.keyed(parse(text, file, KEYS), KEYS, "A scenario"))
        if "extends" not in nodes or not nodes["extends"].value:
            return files
        name = reader.read(nodes["extends"], str, "extends")
        parent = None if name is FAILED else _find(name, path.parent)
        if parent is None and name is not FAILED:
            problem = f"There is no scenario or file called {quoted(name)}."
            reader.fail(nodes["extends"], problem, suggest(name, (*SCENARIOS, *BASES)))
        elif parent and parent.resolve() in seen:
            reader.fail(nodes["extends"], f"Extending {quoted(name)} goes round in a circle.", "Extend another.")
        elif parent and len(files) == MOST_FILES:
            problem = f"Extending {quoted(name)} passes the limit of {MOST_FILES} files."
            reader.fail(nodes["extends"], problem, "Join some of them.")
        elif parent:
            seen.add(parent.resolve())
            path = parent
            continue
        raise Unreadable(reader.faults)
