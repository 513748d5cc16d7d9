"""Mending positions: those that are missing or exchanged, and maps that lie across the date line."""

import math
from collections.abc import Callable
from itertools import combinations
from statistics import median

from tuxwar_pbem.design.importing.geometry import apart, bounds, mean, span
from tuxwar_pbem.design.importing.sketch import MapSketch, Spot, neighbours, some
from tuxwar_pbem.design.importing.towns import on_globe
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map.links import links_of, spread
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.words import quoted

MOST_LAID_OUT = 300
_OCEAN = 60
"""The degrees of empty longitude at which a map may be cut."""


def move_all(sketch: MapSketch, move: Callable[[Position], Position]) -> None:
    for spot in sketch.spots:
        spot.at, spot.outline = move(spot.at), [list(map(move, ring)) for ring in spot.outline]


def cross_date_line(sketch: MapSketch) -> None:
    """Keep a map of the Pacific in one piece, by counting longitude on past 180."""
    rings = [ring for spot in sketch.spots if spot.placed for ring in spot.outline or [[spot.at]]]
    stretches = sorted(bounds(ring)[::2] for ring in rings)
    reach, widest, cut = stretches[0][1], 0.0, 0.0
    for west, east in stretches:
        if west - reach > widest:
            widest, cut = west - reach, (west + reach) / 2
        reach = max(reach, east)
    if widest > max(_OCEAN, stretches[0][0] + 360 - reach):
        shift = 0 if cut < 0 else -360
        move_all(sketch, lambda at: (at[0] + shift + (360 if at[0] < cut else 0), at[1]))
        sketch.notes.guessed.append("The map lies across the date line, so its longitudes run on past 180.")


def mend_positions(sketch: MapSketch) -> None:
    beside = neighbours(sketch.ways, sketch.spots)
    if not any(spot.placed for spot in sketch.spots):
        _lay_out(sketch)
    elif sketch.degrees and sketch.ways:
        _exchange(sketch, beside)
    step = span(spot.at for spot in sketch.spots if spot.placed) / 40 or 0.1
    rim, moved = [spot for spot in sketch.spots if spot.placed], []
    for known in rim:
        for spot in beside[known]:
            if not spot.placed:
                x, y = mean([each.at for each in beside[spot] if each.placed])
                spot.at, spot.placed = (x + step * math.cos(len(rim)), y + step * math.sin(len(rim))), True
                rim.append(spot)
                moved.append(quoted(spot.name))
    if moved:
        sketch.notes.guessed.append(f"Positions beside their neighbours for {some(moved)}.")
    sketch.notes.leave("row", "with no position", (quoted(spot.name) for spot in sketch.spots if not spot.placed))
    sketch.spots = [spot for spot in sketch.spots if spot.placed]
    sketch.ways = [way for way in sketch.ways if way.one.placed]


def is_backwards(at: Position, linked: list[Position], usual: float) -> bool:
    """A place far from all that it is linked to, but beside one if turned round, was typed the wrong way round.

    `usual` is the length of a typical link, in kilometres.
    """
    if not (linked and on_globe(other_way := (at[1], at[0]))):
        return False
    now, then = (min(apart(each, point, True) for point in linked) for each in (at, other_way))
    return now > 10 * usual and now > 5 * then


def _exchange(sketch: MapSketch, beside: dict[Spot, list[Spot]]) -> None:
    usual, turned = median(apart(way.one.at, way.other.at, True) for way in sketch.ways), []
    for spot, others in beside.items():
        if spot.placed and not spot.outline and is_backwards(spot.at, [e.at for e in others if e.placed], usual):
            spot.at = spot.at[1], spot.at[0]
            turned.append(quoted(spot.name))
    if turned:
        sketch.notes.guessed.append(f"Longitude and latitude were the wrong way round for {some(turned)}.")


def _lay_out(sketch: MapSketch) -> None:
    """Draw places with no positions at all, so that their distances match the links between them."""
    spots = sketch.spots
    if not sketch.ways or len(spots) > MOST_LAID_OUT:
        raise Refused(
            "No place has a position. Give each a `lat` and `lon`, or an `x` and `y`. "
            f"Links alone will do for up to {MOST_LAID_OUT} places."
        )
    keys = {spot: str(number) for number, spot in enumerate(spots)}
    links = dict.fromkeys(keys.values(), ()) | links_of((keys[way.one], keys[way.other]) for way in sketch.ways)
    steps = {spot: spread([key], links) for spot, key in keys.items()}
    far = max(max(each.values()) for each in steps.values()) + 1
    pairs = [(one, other, 100 * steps[one].get(keys[other], far)) for one, other in combinations(spots, 2)]
    for number, spot in enumerate(spots):
        spot.at, spot.placed = (number * math.cos(number), number * math.sin(number)), True
    for round_ in range(30):
        heat = (100 * far) ** 2 * (0.05 / far**2) ** (round_ / 29)
        pairs = pairs[1::3] + pairs[::3][::-1] + pairs[2::3]
        for one, other, wanted in pairs:
            (x0, y0), (x1, y1), now = one.at, other.at, math.dist(one.at, other.at) or 1
            pull = min(1, heat / wanted**2) * (now - wanted) / now / 2
            dx, dy = pull * (x1 - x0), pull * (y1 - y0)
            one.at, other.at = (x0 + dx, y0 + dy), (x1 - dx, y1 - dy)
    sketch.notes.guessed.append("Every position, from the links alone, so north may be anywhere.")
