"""Reading the form on which the umpire enters a tabletop result. An impossible one is refused."""

from collections.abc import Sequence

from tuxwar_pbem.game.questions import Briefing, Result, Tabletop, Tale
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import fold, listed, printable, quoted, side_named, suggest, whole_number
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.nodes import Node, parse
from tuxwar_pbem.reading.sheets import MOST_CHARACTERS
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import FAILED, Reader

_KEYS = ("turn", "battle", "held", "survivors")


def read_result(
    data: bytes, file: str, rules: Rules, turn: int, battles: Sequence[Tabletop]
) -> tuple[Tabletop, Result]:
    reader, root = Reader(), parse(decode(data, file), file, (*_KEYS, "story"))
    nodes = reader.keyed(root, (*_KEYS, "story"), "A result")
    for key in _KEYS:
        if key not in nodes:
            reader.fail(root, f"The form has no `{key}`.", "Start from the result.yaml in the battle's folder.")
    reader.finish()
    begun = reader.read(nodes["turn"], int, "turn")
    turns = sorted({turn if each.begun is None else each.begun for each in battles})
    if begun in turns:
        battles = [each for each in battles if (turn if each.begun is None else each.begun) == begun]
    elif begun is not FAILED:
        problem = f"This form is not for turn {listed(turns, 'or')}."
        reader.fail(nodes["turn"], problem, "Use the form that came with the battle.")
    name = str(nodes["battle"].plain())
    battle = next((each for each in battles if fold(each.name) == fold(name)), None)
    if battle is None:
        reader.fail(nodes["battle"], f"No battle {quoted(name)} is waiting.", suggest(name, [b.name for b in battles]))
        raise Unreadable(reader.faults)
    sides = {briefing.side: rules.sides[briefing.side].name for briefing in battle.briefings}
    given = {}
    for word, node in reader.entries(nodes["survivors"], "`survivors`").items():
        if (side := side_named(sides, word)) is None or side in given:
            reader.fail(node, f"{quoted(word)} is not in this battle, or is listed twice.", f"List {listed(sides)}.")
        given[side] = node
    survivors = {b.side: _survivors(reader, rules, b, given.get(b.side), nodes["survivors"]) for b in battle.briefings}
    held = _held(reader, nodes["held"], sides)
    story = _story(reader, nodes["story"]) if "story" in nodes else ""
    reader.finish()
    if holder := next((briefing for briefing in battle.briefings if briefing.side == held), None):
        types, what = (rules.ships, "ships") if holder.grant.at_sea else (rules.troops, "troops")
        camp = [briefing for briefing in battle.briefings if briefing.side in holder.grant.camp(holder.side)]
        there = [unit for b in camp for unit in b.units if unit.type in types and unit.id not in b.supporting]
        if not any(survivors[unit.side][unit.id] for unit in there):
            reader.fail(nodes["held"], f"{held} cannot hold the field with no {what} left.", "Mend one or the other.")
    reader.finish()
    return battle, Result(survivors, held, stories=(Tale(battle.hex, tuple(sides), "", story),) if story else ())


def _story(reader: Reader, node: Node) -> str:
    text: str = reader.read(node, str, "story")
    if text is not FAILED and len(text) > MOST_CHARACTERS:
        reader.fail(node, f"The story is over the limit of {MOST_CHARACTERS:,} characters.", "Shorten it.")
    return "" if text is FAILED else printable(text)


def _held(reader: Reader, node: Node, sides: dict[str, str]) -> str | None:
    text = str(node.plain())
    held = side_named(sides, text)
    if held is None and fold(text) not in ("nobody", "neither", "draw"):
        problem = f"{quoted(text)} did not fight here." if text else "`held` is not filled in."
        reader.fail(node, problem, f"Write who held the field: {listed([*sides, 'nobody'], 'or')}.")
    return held


def _survivors(reader: Reader, rules: Rules, briefing: Briefing, node: Node | None, parent: Node) -> dict[str, int]:
    units, left = {fold(unit.id): unit for unit in briefing.units}, dict[str, int]()
    for word, entry in reader.entries(node, f"`{briefing.side}`").items() if node else ():
        if (unit := units.pop(fold(word), None)) is None:
            problem = f"{quoted(word)} of {briefing.side} is not in this battle."
            reader.fail(entry, problem, suggest(word, [each.id for each in briefing.units]))
            continue
        possible = [0, *(cv for cv in rules.units[unit.type].steps if cv <= unit.cv)]
        cv = whole_number(str(entry.plain()))
        if cv is None or cv not in possible:
            problem = f"{unit.id} began at CV {unit.cv}, and cannot end at {quoted(entry.plain())}."
            reader.fail(entry, problem, f"Use {listed(possible, 'or')}.")
        left[unit.id] = cv or 0
    if units:
        problem = f"Nothing is said of {listed(unit.id for unit in units.values())} of {briefing.side}."
        late = " Some joined the battle after it began, and are on its latest form." if briefing.reissued else ""
        reader.fail(node or parent, problem, f"Give every block its CV, and 0 if it was lost.{late}")
    return left
