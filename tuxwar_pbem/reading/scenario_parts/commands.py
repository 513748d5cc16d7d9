"""Reading a scenario's `commands`: their public names, and the blocks and cities that each starts with."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import structs

from tuxwar_pbem.game.references import CityName, SideKey
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Command, General, Seat
from tuxwar_pbem.game.staff.names import units_named
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import fold, listed, quoted, suggest
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import FAILED, Reader

MOST_COMMANDS = 50
"""On one side."""

_PUBLIC = tuple(field.name for field in structs.fields(Command))
_SECRET = ("with", "units", "cities")


class Commands(NamedTuple):
    public: dict[str, dict[Seat, Command]]
    secret: dict[Seat, dict[str, Node]]
    """Each command's `with`, `units` and `cities`, which can be looked up only once the blocks are read."""


def read_commands(reader: Reader, node: Node, rules: Rules, reserved: Collection[str]) -> Commands:
    found = Commands({}, {})
    taken = {fold(word): key for key, side in rules.sides.items() for word in (side.name, key)}
    for word, listing in reader.entries(node, "`commands`").items():
        side = reader.read(Node(word, listing.file, listing.line), SideKey, "commands")
        entries = reader.entries(listing, quoted(word))
        if side in found.public:
            reader.fail(listing, f"{quoted(word)} is repeated in `commands`.", "Put a side's commands together.")
        elif len(entries) > MOST_COMMANDS:
            reader.fail(listing, f"A side has at most {MOST_COMMANDS} commands.", "Join some of them.")
        elif side in rules.sides:
            for key, entry in entries.items():
                seat = key.lower()
                # A command's key names its folder of reports.
                if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", seat) or seat in reserved:
                    reader.fail(
                        entry, f"{quoted(key)} will not do as a command's key.", "Use a to z, digits and dashes."
                    )
                elif seat in found.secret or (seat != side and fold(seat) in taken):
                    problem = f"The key {quoted(key)} could be taken for {taken[fold(seat)]}."
                    reader.fail(entry, problem, "Give each side and each command a key of its own.")
                elif command := _command(reader, entry, key, found):
                    if taken.setdefault(fold(command.name), seat) != seat:
                        problem = f"The name {quoted(command.name)} could be taken for {taken[fold(command.name)]}."
                        reader.fail(entry, problem, "Give each side and each command a name of its own.")
                    taken[fold(seat)] = seat
                    found.public.setdefault(side, {})[seat] = command
    return found


def _command(reader: Reader, entry: Node, key: str, found: Commands) -> Command | None:
    nodes = reader.keyed(entry, (*_PUBLIC, *_SECRET), "A command")
    given = {word: node for word, node in nodes.items() if node.value != ""}
    public = {"name": Node(key.title(), entry.file, entry.line)} | {w: given[w] for w in _PUBLIC if w in given}
    command = reader.record(Node(public, entry.file, entry.line), Command, "A command")
    if not isinstance(command, Command):
        return None
    found.secret[key.lower()] = {word: given[word] for word in _SECRET if word in given}
    return command


def assigned(
    reader: Reader, commands: Commands, rules: Rules, units: Sequence[Unit]
) -> tuple[tuple[Unit, ...], tuple[General, ...]]:
    """The blocks under their commands, and the generals. Each has the block that he is with, unless another has."""
    owners: dict[tuple[str, str], Seat] = {}
    generals: list[General] = []
    for side, seats in commands.public.items():
        own, holders = [unit for unit in units if unit.side == side], dict[str, Seat]()
        for seat in seats:
            nodes = commands.secret[seat]
            for item in reader.items(nodes["units"]) if "units" in nodes else ():
                if (unit := _block(reader, item, side, own)) and owners.setdefault((side, unit), seat) != seat:
                    reader.fail(item, f"{unit} is given to {owners[side, unit]} too.", "Give a block to one command.")
            for item in reader.items(nodes["cities"]) if "cities" in nodes else ():
                city = reader.read(item, CityName, "cities")
                if city is not FAILED and holders.setdefault(rules.map.at(city), seat) != seat:
                    problem = f"{city} is given to {holders[rules.map.at(city)]} too."
                    reader.fail(item, problem, "Give a city to one command.")
        for seat, command in seats.items():
            nodes = commands.secret[seat]
            escort = _block(reader, nodes["with"], side, own) if "with" in nodes else None
            if escort:
                owners.setdefault((side, escort), seat)
            cities = tuple(sorted(city for city, holder in holders.items() if holder == seat))
            generals.append(General(seat, command.name, escort, cities=cities))
    placed = (structs.replace(unit, command=owners.get((unit.side, unit.id), "")) for unit in units)
    return tuple(placed), tuple(generals)


def _block(reader: Reader, node: Node, side: str, units: Sequence[Unit]) -> str | None:
    text = reader.read(node, str, "with")
    if text is FAILED:
        return None
    found = [unit for unit in units if fold(unit.id) == fold(text) and "-" not in text] or units_named(units, text)
    if len(found) == 1:
        return found[0].id
    if found:
        reader.fail(
            node, f"{quoted(text)} could be {listed((unit.id for unit in found), 'or')}.", "Use the block's id."
        )
    else:
        remedy = suggest(text, (word for unit in units for word in (unit.id, unit.name) if word))
        ids = "Blocks take their ids in the order that `deployments` has them."
        reader.fail(node, f"The deployment of {side} has no block {quoted(text)}.", f"{remedy} {ids}")
    return None
