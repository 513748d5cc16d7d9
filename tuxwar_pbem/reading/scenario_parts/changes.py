"""Merging a scenario's `changes` into what it extends. Every value keeps the file and line that gave it."""

from itertools import pairwise

from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.reading.nodes import Node, key_among
from tuxwar_pbem.reading.typed import Reader

_VERBS = ("replace", "remove", "add")
_BY_NAME = ("units", "sides", "mix", "deployments", "cities", "towns", "places", "rivers", "canals", "boards")
"""Tables in which a singular and its plural are two entries."""
_CHAINS = ("links", "roads")


def changed(reader: Reader, key: str, old: Node | None, change: Node) -> Node | None:
    """The value of a key once it is changed; None if it is removed."""
    if change.value == "":
        return old
    if isinstance(change.value, str):
        if change.value.strip().lower() != "remove":
            return change
        if old is None:
            reader.fail(change, f"There is no {quoted(key)} to remove.", "Check how it is spelt where it is given.")
        return None
    if isinstance(change.value, dict):
        if change.value and all(word.lower() in _VERBS for word in change.value):
            return _by_verbs(reader, key, old, change)
        if not (old and isinstance(old.value, list)):
            return _table(reader, key, old, change)
    if old and key == "matrix":
        return _matrix(reader, old, change)
    if old and isinstance(old.value, list) and any(not isinstance(item.value, str) for item in old.value):
        problem = f"It is not clear whether this adds to {quoted(key)} or replaces them."
        reader.fail(change, problem, "Write `{add: [...]}`, `{remove: [...]}` or `{replace: [...]}`.")
        return old
    return change


def _table(reader: Reader, key: str, old: Node | None, change: Node) -> Node:
    entries = dict(old.value) if old and isinstance(old.value, dict) else {}
    spelt = {fold(word): word for word in entries}
    loose = {} if key_among(key, _BY_NAME) else {word for word in list(entries)[:50] if word.islower()}
    for word, child in reader.entries(change, quoted(key)).items():
        name = spelt.get(fold(word)) or key_among(word, sorted(loose)) or word
        beside = {side: child.child(side) for side in ("before", "after") if key == "units" and child.child(side)}
        if beside:
            rest = {k: v for k, v in reader.entries(child, quoted(word)).items() if not key_among(k, beside)}
            child = Node(rest, child.file, child.line)
        if (value := changed(reader, name, entries.get(name), child)) is None:
            entries.pop(name, None)
            continue
        entries[name] = value
        for side, other in beside.items():
            entries = _moved(reader, entries, name, other or child, after=side == "after")
    return Node(entries, change.file, change.line)


def _moved(reader: Reader, entries: dict[str, Node], name: str, other: Node, *, after: bool) -> dict[str, Node]:
    order = [word for word in entries if word != name]
    index = next((index for index, word in enumerate(order) if fold(word) == _gist(other)), None)
    if index is None:
        reader.fail(other, f"{quoted(other.plain())} is not another unit type.", suggest(str(other.plain()), order))
        return entries
    order.insert(index + after, name)
    return {word: entries[word] for word in order}


def _by_verbs(reader: Reader, key: str, old: Node | None, change: Node) -> Node | None:
    replace, remove, add = (change.child(verb) for verb in _VERBS)
    old = replace or old
    if remove and old and isinstance(old.value, dict):
        gone = {str(item.plain()): Node("remove", item.file, item.line) for item in reader.items(remove)}
        old, remove = _table(reader, key, old, Node(gone, change.file, change.line)), None
    if add and isinstance(add.value, dict) and not (old and isinstance(old.value, list)):
        old, add = _table(reader, key, old, add), None
    if not (add or remove):
        return old
    items = reader.items(old) if old else []
    had = set(map(_gist, items))
    unwanted = {_gist(item): item for item in _items_like(reader, remove, items)}
    kept = [item for item in items if _gist(item) not in unwanted]
    for item in (item for gist, item in unwanted.items() if gist not in had):
        chained = key_among(key, _CHAINS)
        if chained and (cut := _cut(reader, items, kept, item)) is not None:
            kept = cut
        else:
            remedy = "Name places that are next to each other in one." if chained else "Copy it as it is written there."
            reader.fail(item, f"{quoted(key)} has no such entry to remove.", remedy)
    return Node([*kept, *_items_like(reader, add, items)], change.file, change.line)


def _cut(reader: Reader, had: list[Node], chains: list[Node], unwanted: Node) -> list[Node] | None:
    """Chains with each step of `unwanted` cut out of them; None if a step was in none that the list `had`.

    In the long form, it cuts only the chains that have its other keys too.
    """

    def stops(chain: Node) -> list[Node]:
        return reader.items(chain.child("places") or chain)

    def steps(chain: Node) -> list[frozenset[object]]:
        return [frozenset(pair) for pair in pairwise(map(_gist, stops(chain)))]

    def keys(chain: Node) -> dict[str, Node]:
        entries = chain.value if isinstance(chain.value, dict) else {}
        return {word: child for word, child in entries.items() if not key_among(word, ["places"])}

    def alike(chain: Node) -> bool:
        return all((own := chain.child(word)) and _gist(own) == _gist(child) for word, child in keys(unwanted).items())

    gone, left = set(steps(unwanted)), []
    if not gone or gone.difference(*(steps(chain) for chain in had if alike(chain))):
        return None
    for chain in chains:
        cuts = [index for index, step in enumerate(steps(chain), 1) if step in gone]
        if not (cuts and alike(chain)):
            left.append(chain)
            continue
        for start, end in pairwise([0, *cuts, len(stops(chain))]):
            if end - start > 1:
                piece = Node(stops(chain)[start:end], chain.file, chain.line)
                left.append(Node({"places": piece, **keys(chain)}, chain.file, chain.line) if keys(chain) else piece)
    return left


def _items_like(reader: Reader, node: Node | None, others: list[Node]) -> list[Node]:
    """In a list of lists, such as of roads, `[A, B]` is one item."""
    items = reader.items(node) if node else []
    nested = any(isinstance(each.value, list) for each in others) and not any(isinstance(o.value, str) for o in others)
    return [node] if node and items and nested and all(isinstance(each.value, str) for each in items) else items


def _gist(node: Node) -> object:
    """What two values share if they differ only in spelling, or a chain only in its direction."""
    if isinstance(node.value, str):
        return fold(node.value)
    if isinstance(node.value, dict):
        return frozenset((fold(word), _gist(child)) for word, child in node.value.items())
    items = tuple(map(_gist, node.value))
    return frozenset((items, items[::-1]))


def _matrix(reader: Reader, old: Node, change: Node) -> Node:
    """Each change names its cell by its `pair`, or else by its `result`."""
    cells = list(reader.items(old))

    def label(cell: Node, by: str) -> list[object] | None:
        node = cell.child(by)
        return [_gist(item) for item in reader.items(node)] if node else None

    for item in reader.items(change):
        by = "pair" if item.child("pair") else "result"
        wanted = label(item, by) or []
        index = next((index for index, cell in enumerate(cells) if label(cell, by) in (wanted, wanted[::-1])), None)
        if index is None:
            reader.fail(item, "This names no cell of the matrix.", "Give the cell's `pair` of stances or its `result`.")
        elif label(cells[index], by) != wanted:
            # Turning the pair round would quietly change who attacks, and whose `first` and `second` are.
            remedy = "Name them in the cell's order. To turn the cell round, name it by `result` too."
            if item.child("result") and label(item, "result") == label(cells[index], "result"):
                cells[index] = _table(reader, "cell", cells[index], item)
            else:
                reader.fail(item, "The cell has these stances the other way round.", remedy)
        else:
            cells[index] = _table(reader, "cell", cells[index], item)
    return Node(cells, change.file, change.line)
