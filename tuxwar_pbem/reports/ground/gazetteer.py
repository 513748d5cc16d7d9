"""The ground in words: what a terrain does, where the links from each place lead, and what its bridges carry."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.ground.places import named, port_of, series
from tuxwar_pbem.reports.phrases import sentence

BY_ROAD, ACROSS_COUNTRY, BY_SEA = "by road", "across country", "by sea"
_MOST_UNINDEXED = 40


class Exit(Struct, frozen=True):
    """A link, as it is seen from one end."""

    to: Place
    cost: int
    way: str
    crossing: str
    """The river, and whether it is bridged; empty if there is none."""


class GazetteerEntry(Struct, frozen=True):
    name: Place
    about: str
    ways: dict[str, list[Exit]]


def terrain_effects(rules: Rules, terrain: str) -> str:
    """To follow the terrain's name."""
    kind = rules.map.terrain_types.get(terrain)
    if kind and kind.impassable:
        return "cannot be entered" + (", though aircraft fly over it" if rules.aircraft else "")
    effects = [f"takes {kind.cost} times the usual Move to enter off a road"] if kind and kind.cost > 1 else []
    effects += ["ends a march that enters it off a road"] * (terrain in rules.movement.stopped_by)
    effects += ["gives cover to a holder that defends it"] * (terrain in rules.combat.cover)
    return listed(effects) or "has no effect on movement or battle"


def exits(board: Map, place: Place, rivers: dict[frozenset[Place], str]) -> Iterator[Exit]:
    for other in board.touching[place]:
        road, wet = other in board.road_links.get(place, ()), Terrain.SEA in (board.ground[place], board.ground[other])
        river = rivers.get(frozenset((place, other)))
        crossing = "" if not river else f"bridge over {river}" if road else f"over {river}, with no bridge"
        yield Exit(other, board.cost(place, other), BY_SEA if wet else BY_ROAD if road else ACROSS_COUNTRY, crossing)


def rivers_of(board: Map) -> dict[frozenset[Place], str]:
    """The river that each link crosses, as it stands in a sentence."""
    return {
        frozenset(pair): name if name.lower().startswith("the ") else f"the {name}"
        for name, pairs in board.rivers.items()
        for pair in pairs
    }


def surroundings(board: Map, place: Place) -> Iterator[str]:
    """For a briefing on a map of places: the field, and how each neighbour is reached from it."""
    if place in board.sea:
        yield "The battle is at sea."
    else:
        kind = " ".join(["port"] * (place in board.ports) + ["city"] * (place in board.pp))
        lead = f"{place} is a {kind}, and the ground about it" if kind else f"The ground at {place}"
        yield f"{lead} is {board.ground[place]}."
    bearings = board.layout.bearings(place)
    for each in exits(board, place, rivers_of(board)):
        if each.to == port_of(board, place):
            yield f"The port of {each.to} is 1 Move away."
        elif port_of(board, each.to) != place:
            ground = "foreign" if each.to in board.closed else board.ground[each.to]
            what = "" if ground in (Terrain.CLEAR, Terrain.SEA) else f" ({ground})"
            crossing = f", {'with a ' if each.way == BY_ROAD else ''}{each.crossing}" if each.crossing else ""
            yield sentence(f"{bearings[each.to]}: {named(board, each.to)}{what}, {each.cost} Move {each.way}{crossing}")


def gazetteer(rules: Rules) -> dict[str, list[GazetteerEntry]]:
    """Every place in the order of the alphabet, under its initial if there are many. A port stands for its waters."""
    board = rules.map
    rivers, found = rivers_of(board), dict[str, list[GazetteerEntry]]()
    waters = {site.off: place for place, site in board.places.items() if site.off}
    places = sorted(board.places.keys() - waters.values(), key=fold)
    for place in places:
        links = [each for each in exits(board, place, rivers) if each.to != waters.get(place)]
        ways = {
            way.capitalize(): [each for each in links if each.way == way] for way in (BY_ROAD, ACROSS_COUNTRY, BY_SEA)
        }
        if place in waters:
            lanes = ((port_of(board, each.to), each.cost) for each in exits(board, waters[place], rivers))
            ways["Sea lanes"] = [Exit(port, cost, BY_SEA, "") for port, cost in lanes if port]
        entry = GazetteerEntry(place, _about(rules, place), {way: each for way, each in ways.items() if each})
        found.setdefault(fold(place)[0].upper() if len(places) > _MOST_UNINDEXED else "", []).append(entry)
    return found


def _about(rules: Rules, place: Place) -> str:
    board = rules.map
    facts = {
        "foreign": place in board.closed,
        f"city{worth.tail(rules, place) if place in board.pp else ''}": place in board.pp,
        f"{board.places[place].board} board": place in board.pp and board.places[place].board,
        "port": place in board.ports,
        "resource centre": place in board.centres,
        str(board.ground[place]): board.ground[place] != Terrain.CLEAR,
    }
    said = ", ".join(fact for fact, holds in facts.items() if holds)
    return sentence(said) if said else ""


def works_at(board: Map, place: Place) -> str:
    """All that a marker at a place cuts: `the bridge over the Sambre on the road from Charleroi to Thuin`."""
    rivers, roads, label = rivers_of(board), dict[str, list[str]](), board.label(place)
    for other in _bridged(board, place):
        roads.setdefault(rivers[frozenset((place, other))], []).append(board.label(other))
    works = []
    for river, ends in roads.items():
        s = "s" * (len(ends) > 1)
        works.append(f"the bridge{s} over {river} on the road{s} from {label} to {series(ends, 'and')}")
    works += [f"the canal at {label}"] * (place in board.canal_hexes)
    return listed(works) or f"the works at {label}"


def several_works(board: Map, place: Place) -> bool:
    return len(_bridged(board, place)) + (place in board.canal_hexes) > 1


def _bridged(board: Map, place: Place) -> list[Place]:
    return sorted(other for one, other in board.bridges if one == place)


def bridges_down(board: Map, steps: Iterable[tuple[Place, Place]], destroyed: frozenset[Place]) -> list[str]:
    """A clause for each of some steps whose bridge is down."""
    return [
        f"The bridge over {rivers_of(board)[frozenset(step)]} between {listed(map(board.label, step))} is down"
        for step in steps
        if board.cut(*step, destroyed)
    ]
