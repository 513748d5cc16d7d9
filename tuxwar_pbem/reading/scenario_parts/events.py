"""Reading a scenario's events."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import fields, replace

from tuxwar_pbem.game.almanac.script import Amount, Arrival, Scripted
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.references import CityName
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import where_it_belongs
from tuxwar_pbem.game.words import listed, printable, quoted, side_named, suggest
from tuxwar_pbem.reading.deployments import read_block, read_place, split_name
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import FAILED, Reader

MOST_EVENTS = 1000
MOST_TOLD = 2000
"""Characters in one `tell`."""

_KEYS = [field.name for field in fields(Scripted) if field.name != "key"]
_EFFECTS = ("arrive", "leave", "pp", "treasury", "points", "relations", "weather", "tell")
_Yields = dict[CityName, Annotated[int, Meta(ge=0, le=99)]]


def read_events(reader: Reader, node: Node, rules: Rules) -> tuple[Scripted, ...]:
    items = reader.items(node)
    if len(items) > MOST_EVENTS:
        reader.fail(node, f"There are {len(items)} events.", f"Keep to {MOST_EVENTS}; `every` repeats one.")
        return ()
    events, alike = [], Counter[str]()
    for item in items:
        before = len(reader.faults)
        event = _event(reader, item, rules)
        if len(reader.faults) > before:
            continue
        for problem, remedy in _faults(rules, event):
            reader.fail(item, problem, remedy)
        occasion = f"{segment(rules.map.at(event.taken))}/taken" if event.taken else f"turn {event.turn}"
        alike[stem := f"{occasion}/{'+'.join(sorted(event.side)) or 'all'}"] += 1
        events.append(replace(event, key=f"{stem}/{alike[stem]}"))
    return tuple(events)


def _event(reader: Reader, node: Node, rules: Rules) -> Any:
    if not isinstance(node.value, dict):
        return reader.fail(node, "This is not an event.", "Write it as {turn: 3, side: SIDE, tell: TEXT}.")
    nodes, given = reader.keyed(node, _KEYS, "An event"), dict[str, object]()
    if "arrive" in nodes:
        given["arrive"] = tuple(_arrivals(reader, nodes["arrive"], rules))
    if "leave" in nodes:
        given["leave"] = tuple(_id(reader, item, rules) for item in reader.items(nodes["leave"]))
    if (pp := nodes.get("pp")) and isinstance(pp.value, str) and "treasury" not in nodes:
        given |= {"pp": {}, "treasury": reader.read(pp, Amount, "pp")}
    elif pp:
        given["pp"] = {rules.map.at(city): n for city, n in reader.read(pp, _Yields, "pp").items()}
    if (pacts := nodes.get("relations")) and pacts.value and isinstance(reader.items(pacts)[0].value, str):
        nodes["relations"] = Node([pacts], pacts.file, pacts.line)
    event = reader.record(Node(nodes, node.file, node.line), Scripted, "An event", **given)
    if event is FAILED:
        return FAILED
    event = replace(event, tell=printable(event.tell), side=tuple(dict.fromkeys(event.side)))
    return _for_command(reader, nodes["command"], rules, event) if event.command else event


def _for_command(reader: Reader, node: Node, rules: Rules, event: Scripted) -> Any:
    """A command says whose side the event is."""
    names = {seat: rules.seat_name(seat) for side in event.side or rules.sides for seat in rules.commands.get(side, ())}
    if (seat := side_named(names, event.command)) is None:
        whose = f" of {listed(event.side, 'or')}" if event.side else ""
        return reader.fail(node, f"{quoted(event.command)} is not a command{whose}.", suggest(event.command, names))
    arrive = tuple(replace(each, command=seat) for each in event.arrive)
    return replace(event, command=seat, side=event.side or (rules.seats[seat],), arrive=arrive)


def _arrivals(reader: Reader, node: Node, rules: Rules) -> Iterator[Arrival]:
    for name, blocks in reader.entries(node, "`arrive`").items():
        place = read_place(reader, blocks, name, rules)
        for item in reader.items(blocks):
            written, called = split_name(reader, item, rules, ())
            if (block := read_block(reader, written, rules)) is None or place is None:
                continue
            code, cv = block
            if needs := where_it_belongs(rules, code, place):
                reader.fail(item, f"{code} cannot arrive in {rules.map.label(place)}.", f"Put it {needs}.")
            yield Arrival(place, code, cv, called)


def _id(reader: Reader, node: Node, rules: Rules) -> Any:
    found = (
        re.fullmatch(r"([A-Z]+)[1-9][0-9]{0,3}", node.value.strip().upper()) if isinstance(node.value, str) else None
    )
    if found is None or found[1] not in rules.units:
        example = f"{next(iter(rules.units))}1"
        return reader.fail(node, f"{quoted(node.plain())} is not a block's id.", f"Write it as {example}.")
    return found[0]


def _faults(rules: Rules, event: Scripted) -> Iterator[tuple[str, str]]:
    if not (event.turn or event.taken):
        yield "Nothing says when this event happens.", "Add `turn`, with a number or a date, or `taken`, with a city."
    if not any(getattr(event, key) for key in _EFFECTS):
        yield "This event does nothing.", f"Add {listed((f'`{key}`' for key in _EFFECTS), 'or')}."
    if event.until and event.turn and event.until < event.turn:
        yield "This event's `until` is before its `turn`.", "Swap them."
    if event.by and not event.taken:
        yield "`by` says who takes a city, and this event names none.", "Add `taken`, or use `side`."
    if event.every and event.taken:
        yield "An event on the taking of a city happens once.", "Take out `every`."
    if (event.arrive or event.leave) and len(event.side) != 1:
        yield "Blocks arrive for, or leave, one side.", "Name it with `side`."
    if event.points and not (rules.points and event.side):
        yield (
            "Points need a side to go to, in a scenario that has `points`.",
            "Add `side` here, and `points:` at the top.",
        )
    if event.foretold and not any(getattr(event, key) for key in _EFFECTS if key != "tell"):
        yield "This event only tells, so there is nothing to foretell.", "Take out `foretold`."
    if event.lasts > 1 and not event.weather:
        yield "`lasts` says how long weather holds, and this event has none.", "Add `weather`, or use `until`."
    if any(one == other for one, other, _ in event.relations):
        yield "A relation here names one side twice.", "Name two sides."
    if len(event.tell) > MOST_TOLD:
        yield f"This `tell` has {len(event.tell)} characters.", f"Keep to {MOST_TOLD}."
