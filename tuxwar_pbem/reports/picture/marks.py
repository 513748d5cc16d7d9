"""Drawing a scene over the terrain."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import dist
from typing import TypeAlias

from PIL import Image, ImageChops, ImageDraw

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.reports.picture import counters, inks, numbers, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, BLOOD, HEAT, Ink, Livery
from tuxwar_pbem.reports.picture.lines import Pixel, Stroke, arrow
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, across, put, text
from tuxwar_pbem.reports.picture.scene import OF_WALLS, ArrowKind, ClashKind, Scene
from tuxwar_pbem.reports.picture.window import ACROSS, DOWN, Window, in_column

CLASHES = {
    ClashKind.MEETING: symbols.meeting,
    ClashKind.BATTLE: symbols.battle,
    ClashKind.STRIKE: symbols.strike,
    ClashKind.WALLS: symbols.walls,
    ClashKind.SIEGE: symbols.siege,
}
_Badge: TypeAlias = tuple[str, Livery | None, bool]
"""Its words, its owner, and whether that is the reader."""

RESOURCE = "◆"
_LABEL = 116
_SHADE = [min(255, index + len(inks.TERRAIN)) for index in range(256)]


def stroke_of(going: ArrowKind, ink: Ink) -> Stroke:
    return {
        ArrowKind.RIDE: Stroke(ink, 2.2, 6, 0.01),
        ArrowKind.LATER: Stroke(ink, 3.6, 16, 0.4),
        ArrowKind.MISSION: Stroke(ink, 3.6, 9, 0.01),
        ArrowKind.WITHDREW: Stroke(BLACK, 2.4),
    }.get(going, Stroke(ink, 5.5))


def shade(terrain: Image.Image, window: Window, scene: Scene, palette: bytes) -> Image.Image:
    """The terrain in full colour, dimmed wherever the side cannot see."""
    ground = Image.new("P", terrain.size, len(inks.TERRAIN) if scene.watched else 0)
    draw = ImageDraw.Draw(ground)
    for place in scene.watched:
        if window.shows(place, 1):
            draw.polygon(window.corners(place), 0)
    ground = ImageChops.add_modulo(terrain, ground)
    ground.putpalette(palette)
    return ground


def shade_beyond(terrain: Image.Image, seen: Image.Image | None) -> Image.Image:
    """A copy of the terrain, with the indexes of the shaded colours outside a mask, if there is one."""
    if seen is None:
        return terrain.copy()
    ground = terrain.point(_SHADE)
    ground.paste(terrain, mask=seen)
    return ground


def heat_ink(count: int, most: int) -> Ink:
    return HEAT[(count * len(HEAT) - 1) // most]


def beneath_counters(
    picture: Image.Image, board: Map, window: Window, scene: Scene, liveries: Mapping[str, Livery]
) -> None:
    most = max(scene.heat.values(), default=0)
    for place, count in sorted(item for item in scene.heat.items() if window.shows(item[0])):
        ink = heat_ink(count, most)
        put(picture, symbols.outline(BLACK, 1, 0.66, ink), *window.centre(place))
        put(picture, text(str(count), 22, inks.legible_on(ink), Weight.BOLD, 56), *window.centre(place))
    for place, clash in scene.clashes:
        if clash is ClashKind.BATTLE:
            put(picture, symbols.outline(BLOOD, 4), *window.centre(place))
    for one, other in sorted(board.bridges) if scene.destroyed else ():
        if one < other and board.cut(one, other, frozenset(scene.destroyed)):
            (x, y), (far_x, far_y) = window.centre(one), window.centre(other)
            put(picture, symbols.wreck(), (x + far_x) / 2, (y + far_y) / 2)
    for going in ArrowKind:
        for each in scene.arrows:
            if each.going is going and any(window.shows(place, 1) for place in each.path):
                points, short = _approach(board, window, scene, each.path)
                arrow(picture, points, stroke_of(going, liveries[each.side].ink), short)


def _approach(board: Map, window: Window, scene: Scene, path: Sequence[Place]) -> tuple[list[Pixel], int]:
    """An arrow's points, and how far short it stops, so that no name or number hides its head."""
    points, end = list(map(window.centre, path)), path[-1]
    (from_x, from_y), (x, y) = points[-2:]
    if abs(y - from_y) <= 1.5 * abs(x - from_x):
        return points, 52 if end in board.names and from_y - y > DOWN // 2 else 37
    upper, lower = (end, in_column(board, end, 1)) if from_y > y else (in_column(board, end, -1), end)
    if upper not in board.names:
        return points, 33 if from_y > y else round(DOWN / 2 * dist(*points[-2:]) / (y - from_y))
    # There is no room between a name and the number beneath it, so the last step moves to the side that has no marker.
    marked = lower in scene.destroyed or any((lower, kind) in scene.clashes for kind in (ClashKind.STRIKE, *OF_WALLS))
    aside = (numbers.reach(end) + 13) * (1 if marked else -1)
    return [*points[:-2], (from_x + aside, from_y), (x + aside, y)], 50 if from_y > y else 33


def badges(board: Map, figure: str, liveries: Mapping[str, Livery], scene: Scene, place: Place) -> list[Sprite]:
    """A place's worth and owner, if it has either."""
    return _drawn(_badge(board, figure, liveries, scene, place))


def _drawn(badge: _Badge | None) -> list[Sprite]:
    return [counters.badge(badge[0], badge[1], own=badge[2])] if badge else []


def _badge(board: Map, figure: str, liveries: Mapping[str, Livery], scene: Scene, place: Place) -> _Badge | None:
    owner = scene.owners.get(place)
    words = figure + RESOURCE * (place in board.centres)
    return (words, liveries[owner], owner == scene.side) if owner else (words, None, False) if words else None


def label_places(
    picture: Image.Image,
    board: Map,
    window: Window,
    scene: Scene,
    liveries: Mapping[str, Livery],
    held: Iterable[Place],
    figures: Mapping[Place, str] | None = None,
) -> list[Place]:
    """Write each place's name, worth (its pp, by default) and owner. Gives the places whose names were cut short."""
    figures, cut = figures or {city: str(pp) for city, pp in board.pp.items()}, []
    # A name may spread into the columns on either side, if no counters there would cover it.
    hemmed = {(x + aside, y - DOWN // 2) for x, y in map(window.centre, held) for aside in (-ACROSS, ACROSS)}
    for place in sorted(filter(window.shows, {*board.names, *board.centres})):
        x, y = window.centre(place)
        badge = _badge(board, figures.get(place, ""), liveries, scene, place)
        room = counters.WIDTH + 2 if (x, y) in hemmed else _LABEL
        label, whole = _label(badge, board.names.get(place), room, city=place in board.pp)
        cut += [] if whole else [place]
        put(picture, label, x, y + 38)
    return cut


@lru_cache(maxsize=1 << 12)
def _label(badge: _Badge | None, name: str | None, room: int, *, city: bool) -> tuple[Sprite, bool]:
    """A place's badge and name, and whether all of the name is there."""
    parts, whole = _drawn(badge), True
    if name:
        lettering, whole = counters.place_name(name, room - sum(part.width for part in parts), city=city)
        parts.append(lettering)
    return across(parts) if parts[1:] else parts[0], whole


def over_counters(picture: Image.Image, window: Window, scene: Scene) -> None:
    """Markers sit on either side of a hex's number."""
    fought = scene.battles
    left: dict[Place, list[Image.Image]] = {place: [symbols.wreck()] for place in scene.destroyed}
    for place, clash in dict.fromkeys(scene.clashes):
        x, y = window.centre(place)
        if clash not in (ClashKind.BATTLE, ClashKind.MEETING):
            left.setdefault(place, []).insert(0, CLASHES[clash]())
        elif clash is ClashKind.BATTLE or place not in fought:
            put(picture, CLASHES[clash](), x + numbers.reach(place) + 16, y - 43)
    for place, markers in left.items():
        (x, y), row = window.centre(place), across(markers)
        put(
            picture,
            row,
            x - numbers.reach(place) - 3 - row.width / 2,
            max(y - 42, row.height / 2) if window.shows(place) else y - 42,
        )
