"""Reading the blocks that a scenario starts with."""

import re
from collections import Counter
from collections.abc import Iterable

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.references import SideKey, TypeCode
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.staff.names import unfit_name
from tuxwar_pbem.game.units import Unit, where_it_belongs
from tuxwar_pbem.game.words import listed, quoted, suggest
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import FAILED, Reader

_BLOCK = re.compile(r"([^\W\d_]+) ?[-‐‑‒–—−] ?([0-9]{1,3})")


def read_deployments(reader: Reader, node: Node, rules: Rules) -> tuple[Unit, ...]:
    """Blocks take their ids in the order that they are written."""
    units: list[Unit] = []
    used = Counter[tuple[str, str]]()
    for word, places in reader.entries(node, "`deployments`").items():
        side = reader.read(Node(word, places.file, places.line), SideKey, "deployments")
        if side not in rules.sides:
            continue
        for name, blocks in reader.entries(places, quoted(word)).items():
            place = read_place(reader, blocks, name, rules)
            for item in reader.items(blocks):
                written, called = split_name(reader, item, rules, [unit for unit in units if unit.side == side])
                if (block := read_block(reader, written, rules)) is None:
                    continue
                code, cv = block
                used[side, code] += 1
                if used[side, code] > (most := rules.sides[side].mix.get(code, 0)) and side in rules.players:
                    problem = f"This is one {code} too many: the counter mix of {side} has {most}."
                    reader.fail(item, problem, "Take it out, or raise the mix under `sides`.")
                if place and (needs := where_it_belongs(rules, code, place)):
                    reader.fail(item, f"{code} cannot start in {rules.map.label(place)}.", f"Put it {needs}.")
                elif place:
                    units.append(Unit(side, f"{code}{used[side, code]}", code, cv, place, name=called))
    return tuple(units)


def split_name(reader: Reader, item: Node, rules: Rules, others: Iterable[Unit]) -> tuple[Node, str]:
    """A block with a name is written `{IN-4: I Corps}`. `others` are its side's."""
    if not isinstance(item.value, dict) or len(item.value) != 1:
        return item, ""
    ((block, node),) = item.value.items()
    name = reader.read(node, str, block)
    name = "" if name is FAILED else " ".join(name.split())
    if name and (unfit := unfit_name(rules, name, others)):
        reader.fail(node, *unfit)
    return Node(block, item.file, item.line), name


def read_place(reader: Reader, node: Node, name: str, rules: Rules) -> Place | None:
    place = rules.map.find(name)
    if place is None:
        reader.fail(node, f"There is no place called {quoted(name)}.", suggest(name, rules.map.names.values()))
    elif place in rules.map.closed or place in rules.map.impassable:
        why = "foreign" if place in rules.map.closed else "impassable"
        reader.fail(node, f"{rules.map.label(place)} is {why}.", f"Choose a {rules.map.noun} that is not.")
        return None
    return place


def read_block(reader: Reader, item: Node, rules: Rules) -> tuple[str, int] | None:
    found = _BLOCK.fullmatch(item.value.strip()) if isinstance(item.value, str) else None
    if found is None:
        reader.fail(item, f"{quoted(item.plain())} is not a block.", "Write a type, a dash and a CV, as in IN-4.")
        return None
    code, cv = reader.read(Node(found[1], item.file, item.line), TypeCode, "deployments"), int(found[2])
    if code is FAILED or code not in rules.units:
        return None
    if cv not in rules.units[code].steps:
        reader.fail(item, f"{code} have no step of CV {cv}.", f"Use {listed(rules.units[code].steps, 'or')}.")
        return None
    return code, cv
