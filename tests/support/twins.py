"""Pairs of turns that differ only in what one side cannot know.

`knowable` says what a side may know of a turn. It is worked out from the truth and the rules of fog, and never from a
View, so it cannot share a leak with one.
"""

import re
from random import Random

from msgspec.structs import replace

from tests.support.random_games import Turn, sheets_for, turns
from tuxwar_pbem.game import news
from tuxwar_pbem.game.units import id_order
from tuxwar_pbem.orders.sheet import Written, as_text
from tuxwar_pbem.truth.events import Encounter, Strike

ID = re.compile(r"\b([A-Z]+)([0-9]+)\b")


def fights(turn, friends):
    for event in turn.events:
        if (isinstance(event, Encounter) and friends & event.intel.keys()) or (
            isinstance(event, Strike) and friends & event.told.keys()
        ):
            yield event


def met(turn, friends):
    """The units that a side or its allies met, fought or struck."""
    found = set()
    for event in fights(turn, friends):
        blocks = [unit for party in event.parties for unit in party.units] if isinstance(event, Encounter) else []
        fighters = event.fighters if isinstance(event, Strike) else event.battle.fighters if event.battle else ()
        there = [u for u in turn.after.units[event.defender] if u.hex == event.hex] if isinstance(event, Strike) else []
        found |= {(block.side, block.id) for block in (*blocks, *fighters, *there)}
    return found | overran(turn, friends)


def overran(turn, friends):
    """The troops that were in, or came through, a hex where units of a side or its allies were overrun."""
    places = {
        event.hex if isinstance(event, news.Lost) else event.path[0]
        for event in turn.events
        if isinstance(event, news.Lost | news.Withdrew) and event.side in friends and event.cause == "overrun"
    }
    went = [e for e in turn.events if isinstance(e, news.Moved | news.Withdrew) and not places.isdisjoint(e.path)]
    came = {(event.side, unit) for event in went for unit in event.units}
    stood = {
        (u.side, u.id)
        for state in (turn.before, turn.after)
        for own in state.units.values()
        for u in own
        if u.hex in places
    }
    troops = {(side, unit) for side, unit in came | stood if ID.fullmatch(unit)[1] in turn.rules.troops}
    return troops if turn.rules.edition > 1 else set()


def stances(turn):
    """The stance in which each unit began its turn, and the hexes over which each side flew reconnaissance."""
    held = {(unit.side, unit.id): unit.standing.stance for units in turn.before.units.values() for unit in units}
    flown = []
    for side, checked in turn.checked.items():
        for force in checked.plan.forces:
            held |= {(side, unit): force.standing.stance for unit in force.units}
            flown += [(side, force.target)] if force.task == "recon" else []
    for event in turn.events:
        for party in event.parties if isinstance(event, Encounter) else ():
            held |= {(party.side, unit.id): party.stances[-1] for unit in party.units if party.stances[1:]}
    return held, flown


def near(turn, one, other, steps):
    """Whether two places are no more than so many steps apart, whatever those cost."""
    return one == other or (
        steps > 0 and any(near(turn, each, other, steps - 1) for each in turn.rules.map.touching[one])
    )


def scouted(turn, friends):
    """The units that scouts or aircraft could make out as the turn ended."""
    held, flown = stances(turn)
    eyes = [(u.hex, 2) for side in friends for u in turn.after.units[side] if held.get((side, u.id)) == "scouting"]
    eyes += [(place, 1) for side, place in flown if side in friends]
    units = (unit for own in turn.after.units.values() for unit in own)
    return {(u.side, u.id) for u in units if any(near(turn, u.hex, place, reach) for place, reach in eyes)}


def knowable(turn, side):
    friends = turn.before.world.friends[side]
    own = [unit for each in friends for unit in turn.after.units[each]]
    others = [unit for each, units in turn.after.units.items() if each not in friends for unit in units]
    close, (held, _) = met(turn, friends) | scouted(turn, friends), stances(turn)
    meetings, ends = [], {(unit.side, unit.id): unit.hex for unit in own + others}
    for event in fights(turn, friends):
        fight = event if isinstance(event, Strike) else event.battle
        volleys = (
            [(v.side, v.type, v.dice, [(s.type, s.before) for s in v.steps]) for v in fight.volleys] if fight else None
        )
        parties = event.parties if isinstance(event, Encounter) else ()
        forces = [(p.side, p.stances, p.scouting, sorted((u.type, u.cv) for u in p.units)) for p in parties]
        fighters = (
            sorted((f.side, f.type, f.before, f.supporting, f.flanking, f.fought) for f in fight.fighters)
            if fight
            else None
        )
        terms = replace(fight, fighters=(), volleys=()) if fight and parties else None
        # A sighting is filed where the force's strongest unit ends the turn, and the rules settle ties by id.
        filed = [next((ends[p.side, u.id] for u in p.units if (p.side, u.id) in ends), None) for p in parties]
        meetings.append((event.hex, filed, forces, fighters, volleys, terms))
    asked = [any(side in [b.side for b in getattr(q, "briefings", [q])] for q in each) for each in turn.rounds]
    return (
        turn.after.world,
        [e for e in turn.events if isinstance(e, news.Public) or (isinstance(e, news.Private) and e.side in friends)],
        own,
        turn.after.knowledge[side].supply,
        {other: wishes.get(side) for other, wishes in turn.after.wishes.items()},
        {unit.hex for unit in others if any(near(turn, unit.hex, mine.hex, 1) for mine in own)},
        sorted((u.side, u.hex, u.type, u.cv, held.get((u.side, u.id), "")) for u in others if (u.side, u.id) in close),
        meetings,
        asked[:1],
    )


def renamed(value):
    """Other ids, in the opposite order."""
    if isinstance(value, dict):
        return {key: renamed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item) for item in value]
    return ID.sub(lambda found: f"{found[1]}{90 - int(found[2])}", value)


def altered(turn, side, rng):
    """The same turn with new ids for all other sides, and new strengths and orders for their units out of touch."""
    rules, friends = turn.rules, turn.before.world.friends[side]
    exposed = met(turn, friends) | scouted(turn, friends)
    units, sheets = dict(turn.before.units), dict(turn.sheets)
    strangers = [other for other in sheets if other not in friends]
    for other in strangers:
        changed = [
            replace(
                unit,
                id=renamed(unit.id),
                cv=unit.cv if (other, unit.id) in exposed else rng.choice(rules.units[unit.type].steps),
                standing=replace(unit.standing, flank=tuple(renamed(list(unit.standing.flank)))),
            )
            for unit in units[other]
        ]
        units[other] = tuple(sorted(changed, key=id_order))
    before = replace(turn.before, units=units)
    fresh = sheets_for(rules, before, rng)
    for other in strangers:
        old = {unit.id for unit in turn.before.units[other]}
        fixed = {renamed(unit) for each, unit in exposed if each == other}

        def ids(order):
            return {found[0] for found in ID.finditer(as_text(order.fields))}

        kept = [Written(o.line, renamed(o.fields)) if ids(o) <= old else o for o in sheets[other].orders]
        new = [o for o in fresh[other].orders if "units" in o.fields and not ids(o) & fixed and rng.random() < 0.15]
        sheets[other] = replace(sheets[other], orders=(*new, *kept))
    return Turn(rules, turn.seed, before, sheets, turn.options)


def twins(name, seed, most, options):
    """Yield a side and two turns that it cannot tell apart."""
    rng = Random(seed)
    for turn in turns(name, seed, most, options):
        for side in turn.sheets:
            for _ in range(3):
                twin = altered(turn, side, rng)
                if twin.after != turn.after and knowable(twin, side) == knowable(turn, side):
                    yield side, turn, twin
                    break
