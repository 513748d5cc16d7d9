"""Linking areas by their borders, putting towns in them, and joining towns by the lines that were drawn."""

import math
from itertools import islice, pairwise
from statistics import median

from tuxwar_pbem.design.importing.geometry import Near, bounds, edges, inside, off_segment
from tuxwar_pbem.design.importing.outlines import borders, simplify, width
from tuxwar_pbem.design.importing.sketch import MapSketch, Passage, Ring, SketchLink, Spot, some
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.words import counted, quoted

_OFFSHORE = 0.2
"""How far outside an area its town may lie, as a share of the middling area's width."""


class _Atlas:
    def __init__(self, areas: list[Spot]) -> None:
        self._boxes = {spot: bounds(at for ring in spot.outline for at in ring) for spot in sorted(areas, key=width)}

    def _about(self, point: Position, margin: float) -> list[Spot]:
        x, y = point
        return [
            spot
            for spot, (left, top, right, bottom) in self._boxes.items()
            if left - margin <= x <= right + margin and top - margin <= y <= bottom + margin
        ]

    def holding(self, point: Position) -> list[Spot]:
        """The smallest first."""
        return [spot for spot in self._about(point, 0) if inside(point, spot.outline)]

    def nearest(self, point: Position, limit: float) -> Spot | None:
        gaps = {
            spot: min(off_segment(point, *edge) for ring in spot.outline for edge in edges(ring))
            for spot in self._about(point, limit)
        }
        return min((spot for spot in gaps if gaps[spot] <= limit), key=gaps.__getitem__, default=None)


def link_areas(sketch: MapSketch) -> None:
    """Find the borders that the file did not declare, settle its towns, and simplify the outlines."""
    areas, notes = [spot for spot in sketch.spots if spot.outline], sketch.notes
    before = sum(len(ring) for spot in areas for ring in spot.outline)
    if not sketch.bordered:
        pairs, near = borders(areas, sketch.degrees)
        linked, atlas = {spot for pair in pairs for spot in pair}, _Atlas(areas)
        for spot in areas:
            points = () if spot in linked else (spot.at, *spot.outline[0][:: len(spot.outline[0]) // 8 + 1])
            nudged = ((x + (spot.at[0] - x) / 20, y + (spot.at[1] - y) / 20) for x, y in points)
            overlapped = dict.fromkeys(other for at in nudged for other in atlas.holding(at) if other is not spot)
            pairs += ((spot, other) for other in overlapped)
        sketch.ways += (SketchLink(*pair, Passage.OVERLAND) for pair in pairs)
        if near:
            notes.guessed.append(f"{counted(near, 'border')} where outlines run close together without meeting.")
    for way in sketch.ways:
        if way.length is None:
            way.cost = 1
    _settle_towns(sketch, areas)
    if (after := simplify(areas)) < before * 0.9:
        notes.left_out.append(f"Detail of the outlines: {after:,} points are kept of {before:,}.")


def _settle_towns(sketch: MapSketch, areas: list[Spot]) -> None:
    """A town is a place within its area. An area with no name becomes its greatest town instead."""
    towns, land = [spot for spot in sketch.spots if not spot.outline], [spot for spot in areas if not spot.afloat]
    if not towns or not land:
        return
    atlas, limit = _Atlas(land), _OFFSHORE * median(map(width, land))
    linked = {spot for way in sketch.ways for spot in (way.one, way.other)}
    offshore, lost, gone = [], [], set()
    for spot in areas:
        spot.minor = True
    for town in sorted(towns, key=lambda town: -(town.size or 0)):
        home = next(iter(atlas.holding(town.at)), None)
        if not home and (home := atlas.nearest(town.at, limit)):
            offshore.append(quoted(town.name))
        if home and not home.name and town not in linked:
            home.name, home.size, home.pp, home.owner, home.minor = town.name, town.size, town.pp, town.owner, False
            gone.add(town)
        elif home:
            town.owner = town.owner or home.owner
            sketch.ways.append(SketchLink(home, town, cost=1))
        elif town not in linked:
            lost.append(quoted(town.name))
            gone.add(town)
    if offshore:
        sketch.notes.guessed.append(
            f"The nearest area for {counted(len(offshore), 'town')} offshore: {some(offshore)}."
        )
    sketch.notes.leave("town", "far from every area", lost)
    sketch.spots = [spot for spot in sketch.spots if spot not in gone]


def follow_lines(sketch: MapSketch, lines: list[tuple[Ring, Passage]]) -> int:
    """Link the towns that each line passes, in turn. Returns how many lines pass fewer than two."""
    near = Near((spot.at, spot) for spot in sketch.spots)
    reach, idle = median(next(islice(near.around(spot.at), 1, None))[0] for spot in sketch.spots) / 4, 0
    for line, going in lines:
        passed = [spot for far, spot in (next(near.around(at)) for at in line) if far <= reach]
        ways = [SketchLink(one, other, going) for one, other in pairwise(passed) if math.dist(one.at, other.at)]
        sketch.ways += ways
        idle += not ways
    return idle
