"""Reading a scenario and all that it extends."""

import re
from collections.abc import Callable, Collection
from functools import partial
from itertools import combinations_with_replacement, pairwise
from pathlib import Path
from typing import Any

from msgspec import structs

from tuxwar_pbem.game.questions import Battles, Choices
from tuxwar_pbem.game.references import MapPlace, SideKey
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.symbols import SYMBOL_WORDS
from tuxwar_pbem.game.terms import Arm, Relation, Stance, Time
from tuxwar_pbem.game.words import fold, listed, quoted, suggest
from tuxwar_pbem.reading.deployments import read_deployments
from tuxwar_pbem.reading.faults import Fault, Unreadable
from tuxwar_pbem.reading.maps import read_map
from tuxwar_pbem.reading.nodes import Node, key_among
from tuxwar_pbem.reading.scenario_parts.almanac import ALMANAC_KEYS, read_almanac
from tuxwar_pbem.reading.scenario_parts.commands import assigned, read_commands
from tuxwar_pbem.reading.scenario_parts.events import read_events
from tuxwar_pbem.reading.scenario_parts.independents import check_sides, with_garrisons
from tuxwar_pbem.reading.scenario_parts.layers import Layers, read_layers, replacing_tables, scenario_file, shown
from tuxwar_pbem.reading.scenario_parts.terrain_types import read_terrain_types, with_effects
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong, name_lookup, side_lookup

MOST_FAULTS = 100
"""Each may cost a search of the whole map for the name that was meant."""

_RULE_FIELDS = [field for field in structs.fields(Rules) if field.name not in ("map", "commands", *ALMANAC_KEYS)]
_OTHER_KEYS: dict[str, object] = {
    "destroyed": tuple[MapPlace, ...],
    "relations": tuple[tuple[SideKey, SideKey, Relation], ...],
    "battles": Battles,
    "choices": Choices,
}
_OWN_KEYS = ("title", "sides", "map")
_STANDARD_KEYS = {field.name for field in _RULE_FIELDS if field.required} - {*_OWN_KEYS, "units"}
"""The rules that few scenarios write for themselves."""
RESERVED = ("all", "everyone", "everybody", "umpire", "nobody", "bot", "con", "nul", "aux", "prn")


def read_scenario(name: str) -> Scenario:
    """Read a shipped scenario by name, or a file. A faulty one is refused with every fault."""
    path = scenario_file(name)
    try:
        return _read(path)
    except Unreadable as refusal:
        raise Unreadable(_blaming_partial_tables(path, set(refusal.faults))) from None


def _blaming_partial_tables(path: Path, faults: set[Fault]) -> set[Fault]:
    """A top-level table that was meant as a change gets one fault, in place of all that merging it would mend."""
    missed = {fault for fault in faults if fault.file != shown(path) or " has no `" in fault.problem}
    blamed = set(faults)
    for key, node in replacing_tables(path) if missed else ():
        try:
            _read(path, node)
            left = set()
        except Unreadable as refusal:
            left = set(refusal.faults)
        if left < faults and missed - left:
            first = min(missed - left, key=lambda fault: (fault.file != node.file, fault))
            problem = f"This `{key}` replaces the whole of the one that it extends, and is not enough: {first.problem}"
            remedy = "To change only what it names, put it under `changes:`. Otherwise write it out in full."
            blamed = blamed - (faults - left) | {node.fault(problem, remedy)}
    return blamed


def _read(path: Path, merged: Node | None = None) -> Scenario:
    reader = Reader({"name": name_lookup, "symbol": _symbol}, MOST_FAULTS)
    layers = read_layers(reader, path, merged)
    top = Node("", shown(path), 1)
    if _STANDARD_KEYS.isdisjoint(layers):
        own = [f"`{key}`" for key in _OWN_KEYS if key not in layers]
        remedy = f"Add `extends: standard-rules` at the top{f', and your own {listed(own)}' if own else ''}."
        raise Unreadable([*reader.faults, top.fault("The scenario has no rules.", remedy)])
    reader.names["side"] = partial(side_lookup, _side_keys(reader, layers))
    reader.names["unit type"] = partial(_one_of, "unit type", _type_codes(reader, layers))
    for key in ("map", *(field.name for field in _RULE_FIELDS if field.required)):
        if key not in layers:
            reader.fail(top, f"The scenario has no `{key}`.", f"Add `{key}:`, or `extends:` a scenario that has it.")
    types = read_terrain_types(reader, layers["map"][0]) if "map" in layers else {}
    board = read_map(reader, layers["map"][0], types) if "map" in layers else None
    if board:
        cities = [name for name, city in board.cities.items() if city.hex in board.pp]
        reader.names["city"] = partial(_one_of, "city on this map", cities)
    values = _values(reader, layers, {field.name: field.type for field in _RULE_FIELDS})
    values |= read_almanac(reader, layers)
    others = _values(reader, layers, _OTHER_KEYS)
    if board is None or any(field.required and field.name not in values for field in _RULE_FIELDS):
        raise Unreadable(reader.faults)
    rules = with_effects(Rules(map=board, **values), types)
    _check_rules(reader, rules, lambda key: layers.get(key, [top])[0])
    units = read_deployments(reader, layers["deployments"][0], rules) if "deployments" in layers else ()
    if "commands" in layers:
        commands = read_commands(reader, layers["commands"][0], rules, RESERVED)
        rules = structs.replace(rules, commands=commands.public)
        units, others["generals"] = assigned(reader, commands, rules, units)
    if "events" in layers:
        others["events"] = events = read_events(reader, layers["events"][0], rules)
        known = (event.forecast for event in events if event.foretold and all(map(event.concerns, rules.sides)))
        rules = structs.replace(rules, events=tuple(known))
    check_sides(reader, rules, layers.get("sides", [top])[0])
    rules = with_garrisons(rules, units)
    scenario = Scenario(rules, units, **others)
    _check_relations(reader, scenario, layers.get("relations", [top])[0])
    reader.finish()
    return scenario


def _values(reader: Reader, layers: Layers, kinds: dict[str, object]) -> dict[str, Any]:
    """Where a value is faulty, the one that it replaced stands in, so that the rest can still be checked."""
    values = {}
    for key, kind in kinds.items():
        for node in layers.get(key, ()):
            if node.value == "" and key in _EMPTIABLE:
                break
            if (value := reader.read(node, kind, key)) is not FAILED:
                values[key] = value
                break
    return values


_EMPTIABLE = {*_OTHER_KEYS, *(field.name for field in _RULE_FIELDS if not field.required)}


def _one_of(what: str, names: Collection[str], text: str) -> str:
    found = next((name for name in names if fold(name) == fold(text)), None)
    if found is None:
        raise Wrong(f"{quoted(text)} is not a {what}.", suggest(text, names))
    return found


def _symbol(text: str) -> str:
    if (word := key_among(text, SYMBOL_WORDS)) is None:
        raise Wrong(f"{quoted(text)} is not a symbol.", suggest(text, SYMBOL_WORDS))
    return word


def _side_keys(reader: Reader, layers: Layers) -> dict[str, str]:
    keys = {}
    for word, node in reader.entries(layers["sides"][0], "`sides`").items() if "sides" in layers else ():
        key = word.lower()
        # A side's key names its folder of reports.
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", key) or key in RESERVED:
            reader.fail(node, f"{quoted(word)} will not do as a side's key.", "Use a to z, digits and dashes.")
        keys[key] = key
    return keys


def _type_codes(reader: Reader, layers: Layers) -> list[str]:
    codes = []
    for word, node in reader.entries(layers["units"][0], "`units`").items() if "units" in layers else ():
        if not re.fullmatch(r"[A-Za-z]{1,4}", word):
            reader.fail(node, f"{quoted(word)} will not do as a unit type.", "Use one to four letters.")
        codes.append(word.upper())
    return codes


def _check_rules(reader: Reader, rules: Rules, node_of: Callable[[str], Node]) -> None:
    for code, kind in rules.units.items():
        node = reader.source(kind, node_of("units"))
        if any(low >= high for low, high in pairwise(kind.steps)):
            reader.fail(node, f"The steps of {code} do not rise.", "List each CV once, weakest first.")
        if kind.duty != "combat" and kind.arm is not Arm.GROUND:
            reader.fail(node, f"{code} is not a combat unit, so it must be of the ground class.", "Change one of them.")
    for key, side in rules.sides.items():
        taken = {fold(word) for other, them in rules.sides.items() if other != key for word in (other, them.name)}
        if fold(side.name) in taken:
            problem = f"The name {quoted(side.name)} could be taken for another side."
            reader.fail(reader.source(side, node_of("sides")), problem, "Give each side a name of its own.")
        if side.setup and any(rules.units[c].arm is Arm.NAVAL for c in side.setup.types if c in rules.units):
            reader.fail(
                reader.source(side.setup, node_of("sides")), "Ships cannot be placed at set-up.", "Deploy them."
            )
    if Time.DAY not in rules.combat.times:
        reader.fail(node_of("combat"), "`times` has no `day`.", "Add it: battles are by day unless a side picks.")
    for goal in rules.victory.goals:
        if not (goal.own or goal.boards or goal.pp or goal.points) and not reader.faults:
            reader.fail(
                reader.source(goal, node_of("victory")), "This goal asks for nothing.", "Add own, boards, pp or points."
            )
        if goal.points and not rules.points and not reader.faults:
            remedy = "Add `points:` at the top, as in `points: {battle: 1}`."
            reader.fail(
                reader.source(goal, node_of("victory")), "This goal asks for points, and nothing scores any.", remedy
            )
    _check_matrix(reader, rules, node_of)


def _check_relations(reader: Reader, scenario: Scenario, node: Node) -> None:
    seen = set()
    for relation in scenario.relations:
        one, other, _ = relation
        if one == other:
            reader.fail(reader.source(relation, node), f"This relation names {one} twice.", "Name two sides.")
        elif (pair := frozenset((one, other))) in seen:
            reader.fail(reader.source(relation, node), f"{one} and {other} have two relations.", "Keep one.")
        else:
            seen.add(pair)


def _check_matrix(reader: Reader, rules: Rules, node_of: Callable[[str], Node]) -> None:
    for cell in rules.matrix:
        if rules.cells[cell.pair] is not cell:
            reader.fail(reader.source(cell, node_of("matrix")), f"{listed(cell.pair)} have two cells.", "Keep one.")
    if lacking := [f"{a}-{b}" for a, b in combinations_with_replacement(Stance, 2) if (a, b) not in rules.cells]:
        reader.fail(node_of("matrix"), f"The matrix has no cell for {listed(lacking)}.", "Add one for each pair.")
    fought = {"combat": rules.combat.cornered_result}
    if rules.opening_battle:
        fought["opening_battle"] = rules.opening_battle.as_result
    for key, number in fought.items():
        if not any(cell.result == number for cell in rules.matrix) or not rules.result(number).battle:
            reader.fail(node_of(key), f"Result {number} is not a battle in the matrix.", "Name a result that is.")
