"""Reading an order sheet."""

import re
from collections.abc import Mapping

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import fold, listed, nearest, quoted, side_named, suggest
from tuxwar_pbem.orders import keys as order_keys
from tuxwar_pbem.orders.sheet import Letter, Sheet, Value, Written, as_text
from tuxwar_pbem.reading.commented_orders import commented_lines
from tuxwar_pbem.reading.faults import Unreadable, unreadable
from tuxwar_pbem.reading.lost_dashes import NO_ORDERS
from tuxwar_pbem.reading.lost_indents import reindented
from tuxwar_pbem.reading.nodes import Node, parse
from tuxwar_pbem.reading.text import MEGABYTE, decode
from tuxwar_pbem.reading.typed import FAILED, Reader, key_among

MOST_ORDERS = 5_000
MOST_LETTERS = 50
MOST_CHARACTERS = 10_000
"""In one piece of press or news."""

KEYS = ("campaign", "password", "side", "command", "turn", "final", "orders", "press", "news", "resign", "draw")
_REQUIRED = {"side": "your side's name", "turn": "the turn's number", "orders": "your orders, or `[]` for none"}
EVERYONE = ("all", "everyone", "everybody")
UMPIRE = "umpire"
_TYPOGRAPHY = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„«»", ""))


def read_sheet(
    data: bytes, file: str, rules: Rules, turn: int | None = None, side: str | None = None, *, most: int = MEGABYTE
) -> Sheet:
    """Read a sheet, and refuse it whole if it is not for `turn` or `side`, where those are given.

    `side` is a seat's key, so on a side with commands it is a command's.
    """
    text = decode(data, file, most)
    try:
        return _sheet(text, file, rules, turn, side)
    except Unreadable:
        # Only a sheet that cannot be read as it stands is mended, so no stored sheet changes its meaning.
        if (mended := reindented(text)) == text:
            raise
    return _sheet(mended, file, rules, turn, side)


def _sheet(text: str, file: str, rules: Rules, turn: int | None, side: str | None) -> Sheet:
    keys = KEYS if rules.commands else tuple(key for key in KEYS if key != "command")
    root = parse(text, file, keys)
    if not isinstance(root.value, dict):
        what = "empty" if root.value == "" else "not an order sheet"
        raise unreadable(file, root.line, f"This is {what}.", "A sheet has the lines `side:`, `turn:` and `orders:`.")
    reader = Reader()
    nodes = reader.keyed(_without_strays(reader, root), keys, "An order sheet")
    if "command" in nodes and nodes["command"].value:
        nodes.setdefault("side", nodes["command"])
    for key, value in _REQUIRED.items():
        if (key not in nodes and not reader.faults) or (key in nodes and key != "orders" and nodes[key].value == ""):
            reader.fail(nodes.get(key, root), f"The sheet has no `{key}`.", f"Add `{key}:` and {value}.")
    reader.finish()
    given = {key: node for key, node in nodes.items() if node.value != ""}
    flags = {key: reader.read(given[key], bool, key) for key in ("final", "resign", "draw") if key in given}
    words = {key: reader.read(given[key], str, key) for key in ("campaign", "password") if key in given}
    own_side, command = _seat(reader, given, rules, side)
    press, to_umpire = _press(reader, given["press"], rules) if "press" in given else ((), ())
    sheet = Sheet(
        side=own_side,
        command=command,
        turn=reader.read(nodes["turn"], int, "turn"),
        orders=_orders(reader, nodes["orders"]),
        press=press,
        to_umpire=to_umpire,
        news=_news(reader, given["news"]) if "news" in given else (),
        commented=() if nodes["orders"].value else commented_lines(text),
        **flags,
        **words,
    )
    if side is not None and FAILED not in (own_side, command):
        if own_side != (wanted := rules.seats.get(side, side)):
            reader.fail(nodes["side"], f"This sheet is for {own_side}, not {wanted}.", f"Write `side: {wanted}`.")
        elif side in rules.seats and sheet.seat != side:
            problem = f"This sheet is for {sheet.seat}, not {side}."
            reader.fail(given.get("command", nodes["side"]), problem, f"Write `command: {side}`.")
    if turn is not None and sheet.turn not in (turn, FAILED):
        problem = f"This sheet is for turn {sheet.turn}, but the turn to play is {turn}."
        reader.fail(nodes["turn"], problem, "Start from the orders.yaml that came with your latest report.")
    reader.finish()
    return sheet


def addressees(rules: Rules) -> dict[str, str]:
    """The name of each side and each command, by its key."""
    commands = {seat: each.name for seats in rules.commands.values() for seat, each in seats.items()}
    return commands | {key: each.name for key, each in rules.players.items()}


def addressee_named(rules: Rules, text: str) -> str | None:
    """A command answers to its successors' names too, whether or not they have taken it, since that is a secret."""
    commands = (each for seats in rules.commands.values() for each in seats.items())
    heirs = [seat for seat, command in commands if fold(text) in map(fold, command.successors)]
    return side_named(addressees(rules), text) or (heirs[0] if len(heirs) == 1 else None)


def _seat(reader: Reader, given: Mapping[str, Node], rules: Rules, expected: str | None) -> tuple[str, str]:
    """A sheet's side and command. One that names no command is taken only from a seat that is known already."""
    named = _side(reader, given["side"], rules)
    side = rules.seats.get(named, named)
    commands = {seat: each.name for seat, each in rules.commands.get(side, {}).items()}
    text = reader.read(given["command"], str, "command") if "command" in given else None
    if FAILED in (side, text):
        return side, FAILED
    if text is not None and commands:
        problem = f"The {rules.sides[side].name} have no command called {quoted(text)}."
        seat = side_named(commands, text) or addressee_named(rules, text) or ""
        return side, seat if seat in commands else reader.fail(given["command"], problem, suggest(text, commands))
    if text is not None and side_named(addressees(rules), text) != side:
        return side, reader.fail(given["command"], f"The {rules.sides[side].name} have no commands.", "Leave it out.")
    if named != side or len(commands) < 2:
        return side, named if named != side else next(iter(commands), "")
    if expected in rules.seats:
        return side, expected if expected in commands else ""
    problem = f"The {rules.sides[side].name} have commands, and this sheet does not say whose it is."
    return side, reader.fail(given["side"], problem, f"Add `command:` and {listed(commands, 'or')}.")


def _without_strays(reader: Reader, root: Node) -> Node:
    """Note the keys that belong to an order but have lost their indentation, and leave them out."""
    kept = {}
    for word, node in reader.entries(root, "A sheet").items():
        if not key_among(word, KEYS) and any(key_among(word, keys) for keys in order_keys.KEYS.values()):
            problem = f"{quoted(word)} belongs to an order, but stands outside `orders`."
            reader.fail(node, problem, "Indent it under its order, or write each order on one line in {braces}.")
        else:
            kept[word] = node
    return Node(kept, root.file, root.line)


def _side(reader: Reader, node: Node, rules: Rules) -> str:
    text, what = reader.read(node, str, "side"), "side or command" if rules.commands else "side"
    side: str = text if text is FAILED else addressee_named(rules, text) or ""
    return side or reader.fail(node, f"There is no {what} called {quoted(text)}.", suggest(text, addressees(rules)))


def _orders(reader: Reader, node: Node) -> tuple[Written, ...]:
    if isinstance(node.value, str):
        if fold(node.value) not in ("", *NO_ORDERS):
            reader.fail(node, "`orders` must be a list.", "Start each order on a new line, with a dash and a space.")
        return ()
    items = reader.items(node) if node.value else []
    if len(items) > MOST_ORDERS:
        reader.fail(items[MOST_ORDERS], f"A sheet holds at most {MOST_ORDERS:,} orders.", "Send fewer.")
        return ()
    return tuple(Written(item.line, _straight(item.plain())) for item in items)


def _straight(value: Value) -> Value:
    if isinstance(value, dict):
        return {key: _straight(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_straight(item) for item in value]
    return value.translate(_TYPOGRAPHY).strip()


def _pieces(reader: Reader, node: Node, key: str) -> list[Node]:
    items = node.value if isinstance(node.value, list) else [node]
    if len(items) > MOST_LETTERS:
        reader.fail(items[MOST_LETTERS], f"A sheet holds at most {MOST_LETTERS} pieces of {key}.", "Join some up.")
    return items[:MOST_LETTERS]


def _text(reader: Reader, node: Node, key: str) -> str:
    text: str = reader.read(node, str, key)
    if text is not FAILED and len(text) > MOST_CHARACTERS:
        reader.fail(node, f"This text is over the limit of {MOST_CHARACTERS:,} characters.", "Shorten it.")
    # An escape in quotes can make half of a surrogate pair, which no file could hold.
    return "" if text is FAILED else re.sub("[\ud800-\udfff]", "\ufffd", text)


def is_umpire(word: str, names: Mapping[str, str]) -> bool:
    """Whether an addressee is the umpire. A side that goes by such a name, or one like it, comes first."""
    if side_named(names, word):
        return False
    titles = (UMPIRE, "umpires", "referee", "ref", "gm", "gamemaster", "judge", "desk")
    return fold(word).removeprefix("the") in titles or nearest(word, [UMPIRE, *names, *names.values()]) == [UMPIRE]


def _press(reader: Reader, node: Node, rules: Rules) -> tuple[tuple[Letter, ...], tuple[Letter, ...]]:
    """That for other seats, and that for the umpire, in which nothing is a fault."""
    letters, to_umpire, names = [], [], addressees(rules)
    for item in _pieces(reader, node, "press"):
        named = reader.items(addressee) if (addressee := item.child("to")) else []
        to = [each for each in named if not (isinstance(each.value, str) and is_umpire(each.value, names))]
        if len(to) < len(named):
            said = [each for each in reader.entries(item, "Press").values() if each is not addressee]
            text = re.sub("[\ud800-\udfff]", "\ufffd", "\n".join(as_text(each.plain()) for each in said)).strip()
            to_umpire += [Letter(item.line, (UMPIRE,), text[:MOST_CHARACTERS])] if text else []
            if not to:
                continue
        parts = reader.keyed(item, ("to", "text"), "Press") if isinstance(item.value, dict) else {}
        if "to" not in parts or not parts["to"].value or "text" not in parts:
            reader.fail(item, "Press needs `to` and `text`.", 'Write `{to: SIDE, text: "..."}`; `to: all` is for all.')
            continue
        everyone = any(isinstance(each.value, str) and fold(each.value) in EVERYONE for each in to)
        sides = () if everyone else tuple(dict.fromkeys(_side(reader, each, rules) for each in to))
        if not to:
            reader.fail(item, "This press is to nobody.", "Name a side after `to`.")
        if text := _text(reader, parts["text"], "text"):
            letters.append(Letter(item.line, sides, text))
    return tuple(letters), tuple(to_umpire)


def _news(reader: Reader, node: Node) -> tuple[str, ...]:
    return tuple(filter(None, (_text(reader, item, "news") for item in _pieces(reader, node, "news"))))
