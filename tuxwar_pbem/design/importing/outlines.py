"""Which areas share a border, and outlines with fewer points whose borders still meet."""

import math
from collections import Counter, defaultdict
from itertools import combinations, pairwise, product
from statistics import median

from tuxwar_pbem.design.importing.geometry import Segment, area, edges, off_segment, span
from tuxwar_pbem.design.importing.sketch import Ring, Spot
from tuxwar_pbem.game.map.network import Position

_POINTS = 12_000
"""Outlines are simplified until they have about so many points, or eight an area if that is more."""
_TIDY_GAP, _UNTIDY_GAP = 0.005, 0.03
"""The widest gap that is still a border, as a share of the smaller area's width."""
_MOST_IN_A_CELL = 200


def width(spot: Spot) -> float:
    return math.sqrt(max(map(area, spot.outline)))


def borders(areas: list[Spot], degrees: bool) -> tuple[list[tuple[Spot, Spot]], int]:
    """The pairs that share more than a point, and how many of them only nearly do. Outlines lose some detail."""
    owners = defaultdict[Segment, list[int]](list)
    for number, spot in enumerate(areas):
        for ring in spot.outline:
            for one, other in edges(ring):
                if degrees and one[0] == other[0] == -180:
                    one, other = (180, one[1]), (180, other[1])
                owners[min(one, other), max(one, other)].append(number)
    exact = {pair for each in owners.values() if len(each) > 1 for pair in combinations(sorted(set(each))[:8], 2)}
    tidy = len({number for pair in exact for number in pair}) * 2 > len(areas)
    widths = list(map(width, areas))
    usual = median(widths)
    gaps = [min(each, usual) * (_TIDY_GAP if tidy else _UNTIDY_GAP) for each in widths]
    for spot, rings in zip(areas, _simplified(areas, [gap / 3 for gap in gaps]), strict=True):
        spot.outline = rings or spot.outline
    sides = [(number, edge) for number, spot in enumerate(areas) for ring in spot.outline for edge in edges(ring)]
    uses = Counter(frozenset(edge) for _, edge in sides)
    loose = [(number, edge) for number, edge in sides if uses[frozenset(edge)] == 1]
    near = _nearly_touching(loose, gaps) - exact
    return [(areas[one], areas[other]) for one, other in sorted(exact | near)], len(near)


def _nearly_touching(loose: list[tuple[int, Segment]], gaps: list[float]) -> set[tuple[int, int]]:
    if not loose:
        return set()
    widest = max(gaps)
    cell = max(4 * widest, sum(math.dist(*edge) for _, edge in loose) / len(loose))
    cells = defaultdict[tuple[float, float], set[int]](set)
    for index, (_, ((x0, y0), (x1, y1))) in enumerate(loose):
        steps = int(2 * math.hypot(x1 - x0, y1 - y0) / cell) + 1
        for step, dx, dy in product(range(steps + 1), (-cell / 3, cell / 3), (-cell / 3, cell / 3)):
            cells[(x0 + (x1 - x0) * step / steps + dx) // cell, (y0 + (y1 - y0) * step / steps + dy) // cell].add(index)
    close = {
        (one, other)
        for each in cells.values()
        if len({loose[index][0] for index in each}) > 1
        for one, other in combinations(sorted(each)[:: len(each) // _MOST_IN_A_CELL + 1], 2)
        if loose[one][0] != loose[other][0]
    }
    shared = defaultdict[tuple[int, int], float](float)
    for index, second in sorted(close):
        (one, edge), (other, facing) = loose[index], loose[second]
        shared[one, other] += _alongside(edge, facing, min(gaps[one], gaps[other]))
    return {(one, other) for (one, other), length in shared.items() if length > 3 * min(gaps[one], gaps[other])}


def _alongside(edge: Segment, other: Segment, gap: float) -> float:
    """The length of an edge that has another running beside it, no further off than `gap`."""
    (x0, y0), (x1, y1) = edge
    length = math.hypot(x1 - x0, y1 - y0)
    ux, uy = (x1 - x0) / length, (y1 - y0) / length
    (s0, d0), (s1, d1) = sorted(((x - x0) * ux + (y - y0) * uy, (y - y0) * ux - (x - x0) * uy) for x, y in other)
    if s1 - s0 <= abs(d1 - d0):
        return 0
    low, high = max(0, s0), min(length, s1)
    if slope := (d1 - d0) / (s1 - s0):
        first, last = sorted(s0 + (limit - d0) / slope for limit in (-gap, gap))
        return max(0, min(high, last) - max(low, first))
    return max(0, high - low) if abs(d0) <= gap else 0


def simplify(areas: list[Spot]) -> int:
    """Drop detail that a picture of the whole map could not show, and say how many points are left."""
    slack, widths = span(at for spot in areas for ring in spot.outline for at in ring) / 2000, list(map(width, areas))
    for attempt in range(1, 7):
        outlines = _simplified(areas, [min(slack, each * attempt / 25) for each in widths])
        for spot, rings in zip(areas, outlines, strict=True):
            main = max(spot.outline, key=area)
            spot.outline = [ring for ring in rings if area(ring) > 2 * slack**2] or [max(rings or [main], key=area)]
        if (points := sum(len(ring) for spot in areas for ring in spot.outline)) <= max(_POINTS, 8 * len(areas)):
            break
        slack *= 2
    return points


def _simplified(areas: list[Spot], slacks: list[float]) -> list[list[Ring]]:
    """Rings are cut where borders meet, and a stretch that two areas share is simplified alike for both."""
    uses, slack_at = Counter[Position](), dict[Position, float]()
    for spot, slack in zip(areas, slacks, strict=True):
        for ring in spot.outline:
            uses.update(ring)
            for at in ring:
                if slack < slack_at.get(at, math.inf):
                    slack_at[at] = slack
    rings = [ring for spot in areas for ring in spot.outline]
    kept = {at for at, count in uses.items() if count > 2}
    for ring in rings:
        kept.update((min(ring), max(ring)))
        kept.update(max(edge, key=uses.__getitem__) for edge in edges(ring) if uses[edge[0]] != uses[edge[1]])
    cuts = set(kept)
    for ring in rings:
        marks, twice = [index for index, at in enumerate(ring) if at in cuts], ring + ring
        for start, end in pairwise([*marks, marks[0] + len(ring)]):
            if end - start > 1:
                stretch = twice[start : end + 1]
                kept.update(_corners(min(stretch, stretch[::-1]), slack_at[stretch[1]]))
    thinned = ([without_repeats([at for at in ring if at in kept]) for ring in spot.outline] for spot in areas)
    return [[ring for ring in each if len(ring) > 2] for each in thinned]


def without_repeats(ring: Ring) -> Ring:
    return [one for one, other in edges(ring) if one != other]


def _corners(line: Ring, slack: float) -> Ring:
    """The points that keep a line within `slack` of its course, by Douglas and Peucker's method."""
    spaced = line[:1]
    for at in line[1:-1]:
        if math.dist(at, spaced[-1]) > slack / 2:
            spaced.append(at)
    spaced.append(line[-1])
    found: Ring = []
    # Starting from short pieces bounds the work on a line that zigzags.
    pieces = list(pairwise([*range(0, len(spaced) - 1, 200), len(spaced) - 1]))
    while pieces:
        start, end = pieces.pop()
        found.append(spaced[start])
        offs = ((off_segment(spaced[index], spaced[start], spaced[end]), index) for index in range(start + 1, end))
        far, index = max(offs, default=(0, 0))
        if far > slack:
            pieces += (start, index), (index, end)
    return found
