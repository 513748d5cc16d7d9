"""What is legal on a map of places, but probably not what its designer meant."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.map import Map, Place, spread
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import listed

_MOST_NAMED = 8
_MANY_TURNS = 4


def some_of(names: Sequence[str]) -> str:
    """A list that stays short, however large the map."""
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{rest:,} more"] if rest > 1 else names)


def parts_of(board: Map) -> list[list[Place]]:
    """The sets of places that links join, largest first. Foreign and impassable places join nothing."""
    parts, seen = [], set[Place]()
    barred = board.closed | board.impassable
    for place in board.ground:
        if place not in seen and place not in barred:
            seen.update(part := spread([place], board.touching, barred=barred))
            parts.append(sorted(each for each in part if not board.places[each].off))
    return sorted(filter(None, parts), key=len, reverse=True)


def lint_links(rules: Rules, parts: list[list[Place]]) -> Iterator[str]:
    board = rules.map
    if lone := [part[0] for part in parts if not board.touching[part[0]]]:
        yield f"No link leads to {some_of(lone)}. Add one under `links`, or take the place out."
    if apart := [part for part in parts if board.touching[part[0]]][1:]:
        groups = [part[0] if len(part) == 1 else f"the {len(part):,} places round {part[0]}" for part in apart]
        yield f"Nothing joins {some_of(groups)} to the rest of the map. Add a link or a sea lane."
    spots: dict[Position, list[Place]] = {}
    for place, site in board.places.items():
        if not site.off:
            spots.setdefault(site.at, []).append(place)
    if shared := [f"{places[1]} is where {places[0]} is" for places in spots.values() if len(places) > 1]:
        yield f"{some_of(shared)}, so one will hide the other on the map. Change its `at`."
    yield from _long_links(rules)


def _long_links(rules: Rules) -> Iterator[str]:
    board, long = rules.map, []
    march = max((rules.units[code].move for code in rules.troops), default=0)
    sail = max((rules.units[code].move for code in rules.ships), default=0)
    for link in board.links:
        ends = link.one, link.other
        if board.land.issuperset(ends):
            pace = march and max(march, rules.movement.road * (link.other in board.road_links.get(link.one, ())))
            cost = max(board.cost(*ends), board.cost(*ends[::-1]))
        else:
            pace, cost = sail * (not board.sea.isdisjoint(ends)), link.cost
        if pace and (turns := -(-cost // pace)) >= _MANY_TURNS:
            long.append((-turns, " to ".join(board.places[end].off or end for end in ends)))
    if long:
        links = some_of([f"{-turns} turns from {link}" for turns, link in sorted(long)])
        yield f"Even the fastest force takes {links}. Lower the link's `cost`, or put a place on the way."
