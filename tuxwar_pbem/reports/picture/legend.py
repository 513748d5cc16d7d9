"""The key beneath a map. It explains only what that map has."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from tuxwar_pbem.game.intel import LEVELS
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.picture import counters, marks, symbols, terrain
from tuxwar_pbem.reports.picture.figures import Figure, figure_of, traced, tracing
from tuxwar_pbem.reports.picture.inks import (
    BLACK,
    BOARD,
    COAST,
    EARTH,
    FILL,
    FOREIGN,
    GREY,
    HEAT,
    RIVER,
    Livery,
    looks,
    shaded,
)
from tuxwar_pbem.reports.picture.lines import Bend, Stroke, arrow
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, across, cropped, sprite_of, text
from tuxwar_pbem.reports.picture.scene import ArrowKind, Scene
from tuxwar_pbem.reports.render.direction import marked

LegendEntry: TypeAlias = tuple[Sprite, str]


def legend(
    rules: Rules, liveries: Mapping[str, Livery], scene: Scene, ground: Iterable[LegendEntry] | None = None
) -> list[list[Sprite]]:
    """Groups of entries, each to start a new line. Without `ground`, it is that of a map of hexes."""
    forces = [*_sides(rules, liveries, scene), *_blocks(rules, liveries, scene)]
    return _written(forces, _events(liveries, scene), ground or _ground(rules))


def small_legend(rules: Rules, liveries: Mapping[str, Livery], scene: Scene) -> list[list[Sprite]]:
    """The key to an overview, which has colours but no symbols."""
    ground = [(symbols.swatch(look.fill), kind.capitalize()) for kind, look in looks(rules.map).items()]
    ground.append((symbols.swatch(FOREIGN), "Foreign"))
    lines = (EARTH, 2, "Road"), (RIVER, 2, "River"), (COAST, 4, "Canal"), (BOARD, 2, "Board")
    ground += [(line_sample((Stroke(ink, width),)), words) for ink, width, words in lines]
    return _written(_sides(rules, liveries, scene), ground)


def _written(*groups: Iterable[LegendEntry]) -> list[list[Sprite]]:
    return [[_entry(figure_of(sign), words) for sign, words in group] for group in groups]


@lru_cache(maxsize=512)
def _entry(sign: Figure, words: str) -> Sprite:
    return across([sprite_of(*sign[:2], *sign.parts), text(marked(words), 15, BLACK, Weight.REGULAR, 330)], 6)


def _sides(rules: Rules, liveries: Mapping[str, Livery], scene: Scene) -> Iterator[LegendEntry]:
    if scene.side or scene.units or any(scene.owners.values()):
        for side, livery in liveries.items():
            own = side == scene.side
            yield counters.badge("", livery, own=own), rules.sides[side].name + (" (you)" if own else "")


def _blocks(rules: Rules, liveries: Mapping[str, Livery], scene: Scene) -> Iterator[LegendEntry]:
    if scene.units:
        unit = next((unit for unit in scene.units if unit.command == scene.command), scene.units[0])
        yield counters.counter(rules, unit, liveries[unit.side].ink, counters.Size.MEDIUM), "Block: class, CV and id"
        yield from counters.class_emblems(rules)
    if theirs := next((unit for unit in scene.units if scene.command and unit.command != scene.command), None):
        pale = counters.paler(liveries[theirs.side].ink)
        yield counters.counter(rules, theirs, pale, counters.Size.MEDIUM), "Another command's"
    if scene.pennants:
        yield counters.pennant(counters.short_name(rules, scene.pennants[0].seat)), "General"
    if scene.fresh:
        yield counters.fresh_cv(), "Built or strengthened"


def _events(liveries: Mapping[str, Livery], scene: Scene) -> Iterator[LegendEntry]:
    if scene.sightings:
        yield counters.lozenge(stale=False), "Unknown force"
        for level in LEVELS[1:]:
            yield counters.bars(level, BLACK), level.title()
    if old := [seen.turn for seen in scene.sightings if seen.turn < scene.turn]:
        turn = max(*old, 0)
        yield text(f"T{turn}", 14, BLACK, Weight.BOLD), f"Last seen on turn {turn}"
    for going in ArrowKind:
        if any(each.going is going for each in scene.arrows):
            yield _arrow(marks.stroke_of(going, liveries[scene.side].ink if scene.side else GREY)), going.value
    for clash, sign in marks.CLASHES.items():
        if any(kind is clash for _, kind in scene.clashes):
            yield sign(), clash.value
    if scene.riders:
        yield counters.strip("2 riders", GREY, 11, 7), "Couriers, named below"
    if scene.destroyed:
        yield symbols.wreck(), "Destroyed"
    if scene.watched:
        yield symbols.swatch(shaded(FILL[Terrain.CLEAR])), "Out of sight"
    most, bands = max(scene.heat.values(), default=0), len(HEAT)
    for band in range(bands):
        low, high = band * most // bands + 1, (band + 1) * most // bands
        if low <= high:
            yield symbols.swatch(marks.heat_ink(high, most)), f"{low} to {high}" if low < high else str(low)


def _ground(rules: Rules) -> Iterator[LegendEntry]:
    board = rules.map
    yield from symbols.terrain_key(board)
    entries = (
        (board.foreign, symbols.swatch(FOREIGN, hatched=True), "Foreign"),
        (board.roads, line_sample(terrain.ROADS), "Road"),
        (board.rivers, line_sample(terrain.RIVERS), "River"),
        (board.bridges, symbols.bridge((1, 0)), "Bridge"),
        (board.canals, line_sample(terrain.CANALS), "Canal"),
        (board.boards, line_sample(terrain.BOARDS), "Board"),
        (worth.caption(rules), counters.badge("2", None, own=False), worth.caption(rules)),
        (board.towns, cropped(symbols.settlement(city=False), 13), "Town"),
        (board.resources, counters.badge(marks.RESOURCE, None, own=False), "Resources"),
    )
    yield from ((sign, words) for present, sign, words in entries if present)


def line_sample(strokes: tuple[Stroke, ...]) -> Sprite:
    return sprite_of(46, 16, ("bends", (Bend((-20, 0), (0, 0), (40, 0)),), strokes))


@lru_cache(maxsize=128)
def _arrow(stroke: Stroke) -> Sprite:
    shapes = tracing()
    arrow(shapes, [(-24, 0), (62, 0)], stroke)
    return sprite_of(54, 26, *traced(shapes) or ())
