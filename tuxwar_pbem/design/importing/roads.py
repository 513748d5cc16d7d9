"""Links where a file has none, and what each link costs."""

import math
from collections.abc import Iterable
from itertools import islice
from statistics import median

from tuxwar_pbem.design.importing.geometry import Near, apart, cross, flattener
from tuxwar_pbem.design.importing.sketch import MapSketch, Passage, SketchLink, Spot, neighbours, some
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.words import counted

CONVOY = 6
"""How far the standard rules carry troops by sea."""
LONGEST_LANE = CONVOY - 2
"""Leaving one port and entering another take a Move each."""
_CANDIDATES = 10
_SAMPLES = 150


class Groups:
    """Places that are joined to one another."""

    def __init__(self, spots: Iterable[Spot], ways: Iterable[SketchLink] = ()) -> None:
        self.of = {spot: [spot] for spot in spots}
        for way in ways:
            self.join(way.one, way.other)

    def join(self, one: Spot, other: Spot) -> bool:
        """False if they were joined already."""
        lesser, greater = sorted((self.of[one], self.of[other]), key=len)
        if lesser is greater:
            return False
        greater += lesser
        self.of |= dict.fromkeys(lesser, greater)
        return True

    def all(self) -> list[list[Spot]]:
        """The largest first."""
        return sorted({id(group): group for group in self.of.values()}.values(), key=len, reverse=True)


def propose_roads(sketch: MapSketch) -> None:
    """Join two towns if no third lies in the circle between them, so that no roads cross: the Gabriel graph."""
    flat = flattener((spot.at for spot in sketch.spots), sketch.degrees)
    at = {spot: flat(spot.at) for spot in sketch.spots}
    near, found = (
        Near((point, spot) for spot, point in at.items()),
        dict[frozenset[Spot], tuple[SketchLink, float, bool]](),
    )
    for one in sketch.spots:
        nearer: list[tuple[float, Spot]] = []
        for far, other in islice((each for each in near.around(at[one]) if each[1] is not one), _CANDIDATES):
            legs = [(first, math.dist(at[third], at[other])) for first, third in nearer if first]
            if all(first**2 + second**2 > far**2 * 1.0001 or not second for first, second in legs):
                spare = any(second < far for _, second in legs)
                found[frozenset((one, other))] = SketchLink(one, other), far, spare
            nearer.append((far, other))
    usual = median(far for _, far, _ in found.values())
    sketch.ways += (way for way, far, spare in found.values() if not (spare and far > 2 * usual))
    sketch.ways += _joins(sketch, Passage.ROAD)
    _open_dead_ends(sketch, at, near)
    sketch.notes.guessed.append(f"{counted(len(sketch.ways), 'road')} between neighbouring towns, as none were given.")


def _open_dead_ends(sketch: MapSketch, at: dict[Spot, Position], near: Near[Spot]) -> None:
    """Give a town with one road a second, if one is not much longer, leads another way and crosses none."""
    beside = neighbours(sketch.ways)
    for town, linked in beside.items():
        if len(linked) != 1:
            continue
        first, around = linked[0], list(islice(near.around(at[town]), 3 * _CANDIDATES))
        roads = [(at[spot], at[other]) for _, spot in around for other in beside[spot]]
        length = math.dist(at[town], at[first])
        for far, other in around[:_CANDIDATES]:
            saves = other is not first and 0 < far < min(
                1.6 * length, 0.85 * (length + math.dist(at[first], at[other]))
            )
            if saves and not any(cross((at[town], at[other]), road) for road in roads):
                sketch.ways.append(SketchLink(town, other))
                linked.append(other)
                beside[other].append(town)
                break


def join_islands(sketch: MapSketch) -> None:
    by_sea = any(not way.dry for way in sketch.ways) or any(spot.outline for spot in sketch.spots)
    joins = _joins(sketch, Passage.LANE if by_sea else Passage.OVERLAND)
    for way in joins:
        way.guessed = True
    if joins:
        links, pairs = (
            counted(len(joins), "sea lane" if by_sea else "link"),
            [(w.one.name, w.other.name) for w in joins],
        )
        sketch.notes.guessed.append(f"{links} to what was cut off: {some(map(' to '.join, pairs), 3)}.")
    sketch.ways += joins


def _joins(sketch: MapSketch, going: Passage) -> list[SketchLink]:
    """The shortest links, from shore to shore, that make the map one piece."""
    groups, joins = Groups(sketch.spots, sketch.ways), list[SketchLink]()
    if len(groups.all()) == 1:
        return joins
    flat = flattener((spot.at for spot in sketch.spots), sketch.degrees)
    shores = {spot: [flat(at) for ring in spot.outline or [[spot.at]] for at in ring] for spot in sketch.spots}
    near = Near((at, spot) for spot, points in shores.items() for at in points)
    while len(parts := groups.all()) > 1:
        shortest = []
        for part in parts[1:]:
            points = [(at, spot) for spot in part for at in shores[spot]]
            best = math.inf, part[0], part[0]
            for at, spot in points[:: len(points) // _SAMPLES + 1]:
                far, other = next(e for e in near.around(at) if e[0] >= best[0] or groups.of[e[1]] is not part)
                best = (far, spot, other) if far < best[0] else best
            shortest.append(best)
        for _, one, other in sorted(shortest, key=lambda each: each[0]):
            if groups.join(one, other):
                joins.append(SketchLink(one, other, Passage.OVERLAND if one.afloat or other.afloat else going))
    return joins


def set_costs(sketch: MapSketch) -> None:
    """Scale lengths to Move, so that the middling link by land takes 1, and so does that by sea."""
    for dry, words in ((True, "by land"), (False, "by sea")):
        ways = [way for way in sketch.ways if way.dry == dry]
        if all(way.cost for way in ways):
            continue
        crow = {way: apart(way.one.at, way.other.at, sketch.degrees) for way in ways}
        measured = [way for way in ways if way.length and not way.cost]
        # A link with no length of its own goes by the map, at the rate of those that have one.
        rates = [(way.length or 0) / crow[way] for way in measured if crow[way]]
        rate = median(rates) if rates else 1
        lengths = {way: way.length if way.length is not None else crow[way] * rate for way in ways}
        unit = median([lengths[way] for way in measured] or [crow[way] / (way.cost or 1) for way in ways]) or 1
        for way in ways:
            way.cost = way.cost or max(1, int(min(999 if dry else LONGEST_LANE, lengths[way] / unit + 0.5)))
        scale = sketch.measure if measured else "km" if sketch.degrees else "on the map"
        cap = "" if dry else f", and {LONGEST_LANE} at most, so that a convoy can cross"
        sketch.notes.guessed.append(f"Costs {words}: 1 Move for each {float(f'{unit:.3g}'):g} {scale}{cap}.")
