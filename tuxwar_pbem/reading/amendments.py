"""Reading a file of amendments. Whether the position allows each is judged later."""

from collections.abc import Collection, Mapping

from tuxwar_pbem.game.amendments import Request
from tuxwar_pbem.game.words import listed, printable
from tuxwar_pbem.reading.nodes import Node, key_among, parse
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import Reader

MOST_AMENDMENTS = 200
_KEYS = ("reason", "amendments")
_LONGEST = 10_000


def read_amendments(data: bytes, file: str, kinds: Mapping[str, Collection[str]], reason: str = "") -> list[Request]:
    """`kinds` gives the keys of each kind. `reason` is for those that the file gives none."""
    reader, root = Reader(), parse(decode(data, file), file, _KEYS)
    nodes = {"amendments": root} if isinstance(root.value, list) else reader.keyed(root, _KEYS, "A file of amendments")
    reader.finish()
    items = reader.items(nodes["amendments"]) if "amendments" in nodes else []
    if not items:
        reader.fail(root, "There are no amendments here.", "List them under `amendments:`, each after a dash.")
    if len(items) > MOST_AMENDMENTS:
        reader.fail(items[MOST_AMENDMENTS], f"A batch holds at most {MOST_AMENDMENTS} amendments.", "Split the file.")
    reason = (_text(reader, nodes["reason"], "reason") if "reason" in nodes else "") or reason
    requests = [_request(reader, item, kinds, reason) for item in items[:MOST_AMENDMENTS]]
    reader.finish()
    return [each for each in requests if each]


def _request(reader: Reader, item: Node, kinds: Mapping[str, Collection[str]], reason: str) -> Request | None:
    words = item.value if isinstance(item.value, dict) else {}
    if (kind := next(filter(None, (key_among(word, kinds) for word in words)), None)) is None:
        remedy = f"Start it with {listed((f'`{each}:`' for each in kinds), 'or')}."
        reader.fail(item, "This does not say what it changes.", remedy)
        return None
    nodes = reader.keyed(item, (*kinds[kind], "reason"), f"An amendment of `{kind}`")
    values = {key: text for key, node in nodes.items() if (text := _text(reader, node, key))}
    if not (reason := values.pop("reason", reason)):
        reader.fail(item, "This has no reason.", "Add `reason:` here, or at the top of the file for all.")
    return Request(kind, values, reason, item.file, item.line)


def _text(reader: Reader, node: Node, key: str) -> str:
    parts = [each.value for each in (node.value if isinstance(node.value, list) else [node])]
    text = ", ".join(part for part in parts if isinstance(part, str))
    if not all(isinstance(part, str) for part in parts):
        reader.fail(node, f"`{key}` takes plain words.", "Put quotes round any that have a colon in them.")
    elif len(text) > _LONGEST:
        reader.fail(node, f"`{key}` is over the limit of {_LONGEST:,} characters.", "Shorten it.")
    return printable(text.strip())
