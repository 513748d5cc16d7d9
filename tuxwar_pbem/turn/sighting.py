"""Phase 7: what each side sees as the turn ends, and what it remembers."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.intel import RANK, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import RECON
from tuxwar_pbem.game.terms import CONTACT, DETAILED, ESTIMATE, SCOUTING
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.truth.state import Knowledge
from tuxwar_pbem.turn.field import Field, Lesson, Piece
from tuxwar_pbem.turn.hosts import any_can_scout, scouting_points, stance_of
from tuxwar_pbem.turn.supply import Lines

Stacks = Mapping[Place, list[Piece]]
Sightings = dict[Place, Sighting]


def sight(field: Field, known: Mapping[str, Knowledge], lines: Lines) -> dict[str, Knowledge]:
    if field.rules.couriers:  # Each commander looks for himself, once the turn is over.
        return {side: replace(each, supply=lines.get(side, each.supply)) for side, each in known.items()}
    own: dict[str, list[Piece]] = {side: [] for side in field.sides}
    stacks: dict[Place, list[Piece]] = {}
    for piece in field.pieces:
        if piece.cv:
            own[piece.side].append(piece)
            stacks.setdefault(piece.hex, []).append(piece)
    looks = {
        side: look_around(field, side, pieces, stacks, [each for each in field.lessons if each.side == side])
        for side, pieces in own.items()
    }
    knowledge = dict(known)
    for side, (watched, seen) in looks.items():
        if len(field.world.friends[side]) > 1:
            allies = sorted(field.world.friends[side] - {side})
            watched = watched.union(*(looks[ally][0] for ally in allies))
            seen = _pool(field, side, [seen, *(looks[ally][1] for ally in allies)], stacks)
        knowledge[side] = Knowledge(
            _remember(known[side].sightings, watched, seen), tuple(sorted(watched)), lines[side]
        )
    return knowledge


def look_around(
    field: Field, side: str, pieces: list[Piece], stacks: Stacks, lessons: Iterable[Lesson]
) -> tuple[set[Place], Sightings]:
    """What some of a side's pieces watch and see by themselves, with what their encounters taught."""
    watched, seen = _look(field, side, pieces, stacks)
    for lesson in lessons:
        _file(field, watched, seen, lesson)
    return watched, seen


def _scouts(field: Field, pieces: list[Piece]) -> Iterator[tuple[list[Piece], frozenset[Place], int]]:
    """Each group that scouts or flies recon, the hexes that it covers, and its scouting points; 0 for a plain look."""
    rules, sight_of, seen = field.rules, field.rules.map.in_sight, field.world.effects.seen
    scouting: dict[Place, list[Piece]] = {}
    flights: dict[Place, list[Piece]] = {}
    for piece in pieces:
        if piece.stance is SCOUTING and not piece.aloft:
            scouting.setdefault(piece.hex, []).append(piece)
        if piece.task is RECON and piece.target:
            flights.setdefault(piece.target, []).append(piece)
    # Of two that learn as much, the first is believed, and they may have been shown different things.
    for place in filter(scouting.__contains__, by_hex(pieces)) if field.unseen else scouting:
        if any_can_scout(rules, scouts := scouting[place]):
            yield scouts, sight_of[place, seen(rules.scouting.scout_sight)], scouting_points(rules, scouts, SCOUTING)
    for place, planes in flights.items():
        points = scouting_points(rules, planes, stance_of(planes)) if any_can_scout(rules, planes) else 0
        yield planes, sight_of[place, seen(rules.scouting.recon_sight)], points


def _look(field: Field, side: str, pieces: list[Piece], stacks: Stacks) -> tuple[set[Place], Sightings]:
    rules, strangers = field.rules, field.world.strangers[side]
    sight_of, plain_sight = rules.map.in_sight, field.world.effects.seen(rules.scouting.sight)
    foreign = {piece.hex for piece in chain.from_iterable(stacks.values()) if piece.side in strangers}
    # A plain look makes contact with all in sight, unless every block of the stack has something hidden from it.
    open_eyed = {piece.hex for piece in pieces if piece not in field.unseen}
    watched: set[Place] = set().union(*[sight_of[place, plain_sight] for place in open_eyed])
    seen = {place: Sighting(place, field.turn, CONTACT, None) for place in watched & foreign}
    misled = by_hex([piece for piece in pieces if piece.hex not in open_eyed]) if field.unseen else {}
    plain = [(stack, sight_of[place, plain_sight], 0) for place, stack in misled.items()]
    for watchers, covered, points in chain(plain, _scouts(field, pieces)):
        watched |= covered
        for place in covered & foreign:
            if place in seen and (not points or seen[place].level is ESTIMATE):
                continue
            hidden = set.intersection(*(field.unseen.get(piece, set()) for piece in watchers)) if field.unseen else ()
            if found := [piece for piece in stacks[place] if piece.side in strangers and piece not in hidden]:
                level = CONTACT
                if points:
                    theirs = scouting_points(rules, found, stance_of(found))
                    level = intel.by_scouting(points, theirs, rules.scouting.levels)
                    level = ESTIMATE if level is DETAILED else level
                if place not in seen or RANK[level] > RANK[seen[place].level]:
                    seen[place] = intel.describe(rules, place, field.turn, level, {p.side for p in found}, found)
    return watched, seen


def _keep_best(seen: Sightings, sighting: Sighting) -> None:
    if sighting.hex not in seen or RANK[sighting.level] > RANK[seen[sighting.hex].level]:
        seen[sighting.hex] = sighting


def _file(field: Field, watched: set[Place], seen: Sightings, lesson: Lesson) -> None:
    """File what an encounter taught where that force's strongest unit now is, if that is next door."""
    met = lesson.sighting
    left = [piece.hex for piece in lesson.enemy if piece.cv]
    place = left[0] if left and left[0] in field.rules.map.touching[met.hex] else met.hex
    gone = seen[place].gone if place in seen else place in watched
    _keep_best(seen, replace(met, hex=place, gone=gone))
    if met.survivors:
        seen[place] = replace(seen[place], survivors=met.survivors)


def _pool(field: Field, side: str, looks: Iterable[Sightings], stacks: Stacks) -> Sightings:
    """Allies share what they see, and know each other's forces."""
    strangers, seen = field.world.strangers[side], Sightings()
    for look in looks:
        for sighting in look.values():
            _keep_best(seen, sighting)
    for place, stack in stacks.items():
        allied = [piece for piece in stack if piece.side != side and piece.side not in strangers]
        if allied and all(piece.side not in strangers for piece in stack):
            sides = {piece.side for piece in allied}
            told = intel.describe(field.rules, place, field.turn, DETAILED, sides, allied, stance_of(allied))
            seen[place] = intel.as_ally(told)
    return seen


def _remember(old: Iterable[Sighting], watched: set[Place], seen: Sightings) -> tuple[Sighting, ...]:
    kept = dict(seen)
    for sighting in old:
        new = seen.get(sighting.hex)
        if sighting.ally:
            continue
        if new is None:
            if sighting.hex not in watched:
                kept[sighting.hex] = sighting
        elif new.level is CONTACT:
            detail = replace(sighting, earlier=None) if sighting.cv or sighting.survivors else sighting.earlier
            kept[sighting.hex] = replace(new, earlier=detail) if detail else new
    return tuple([kept[place] for place in sorted(kept)])
