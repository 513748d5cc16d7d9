"""A scene over the ground: what stands at each place, its arrows and its names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from math import dist
from typing import NamedTuple

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.picture import counters, marks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, BLOOD, COAST, WHITE, Livery
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Box, Point, Sprite, Weight, across, haloed, put, text
from tuxwar_pbem.reports.picture.piles import Pile, Stacker, piles_of
from tuxwar_pbem.reports.picture.places import labels, plane, signs, strokes
from tuxwar_pbem.reports.picture.places.plane import Line
from tuxwar_pbem.reports.picture.places.room import Room, beside
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.places.ways import Ways
from tuxwar_pbem.reports.picture.scene import Arrow, ArrowKind, ClashKind, Scene

_LEADER = Stroke(WHITE, 3.2), Stroke(BLACK, 1.2)
_NEAR, _FAR = (1, 7), (18, 32, 50, 72, 100)
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)


class Laid(NamedTuple):
    box: Box
    sprite: Sprite


class Overlay:
    """Everything is given its room first, the weightiest first, and only then drawn."""

    def __init__(
        self, rules: Rules, liveries: Mapping[str, Livery], scene: Scene, port: Viewport, ways: Ways, width: int
    ) -> None:
        self._board, self._liveries, self._scene, self._port, self._ways = rules.map, liveries, scene, port, ways
        self._room, self._small = Room(port.size), port.zoom < signs.SMALL
        self._leaders: list[Line] = []
        self._others: list[Laid] = []
        self.marks: dict[Place, Laid] = {}
        self.stacks: dict[Place, Laid] = {}
        self.names: dict[Place, Laid] = {}
        self.crowded: list[Sprite] = []
        """Each pile that is not all on the map, set out within `width`."""
        self.cut: list[Place] = []
        self.unnamed: list[Place] = []
        self._mark_places()
        self._stack(Stacker(rules, liveries, scene), piles_of(rules, scene), width)
        self._arrows = [(each, self._flight(each)) for kind in ArrowKind for each in scene.arrows if each.going is kind]
        self._mark_crossings()
        self._name_places()
        self._mark_costs()
        self._name_rivers()

    def draw(self, picture: Image.Image) -> None:
        _lay(picture, (laid for place, laid in self.marks.items() if not self._covered(place)))
        for each, line in self._arrows:
            strokes.arrow(picture, line, marks.stroke_of(each.going, self._liveries[each.side].ink))
        strokes.trace(picture, self._leaders, *_LEADER)
        _lay(picture, chain(self._others, self.stacks.values(), self.names.values()))

    def _covered(self, place: Place) -> bool:
        return place in self.stacks and plane.holds(self.stacks[place].box, self._port.centre(place))

    def _footprint(self, place: Place) -> Box:
        if self._covered(place):
            return self.stacks[place].box
        return self.marks[place].box if place in self.marks else plane.box_at(self._port.centre(place), (0, 0))

    def _laid(self, box: Box, sprite: Sprite) -> Laid:
        self._room.take(box)
        return Laid(box, sprite)

    def _mark_places(self) -> None:
        port, board = self._port, self._board
        shown = [pair for pair in port.pairs if pair in self._ways.drawn]
        for pair in shown:
            self._room.avoid(port.course(*pair))
        needed = {*chain(*shown), *board.pp, *board.centres}
        for place in port.places:
            if place in needed or place not in port.survey.rings:
                sprite = signs.mark(port, place)
                self.marks[place] = self._laid(plane.box_at(port.centre(place), sprite.size), sprite)

    def _stack(self, stacker: Stacker, piles: Mapping[Place, Pile], width: int) -> None:
        scene, shown = self._scene, dict[Place, Sprite]()
        most = max(scene.heat.values(), default=0)
        for place in filter(self._port.shows, scene.heat):
            shown[place] = counters.strip(str(scene.heat[place]), marks.heat_ink(scene.heat[place], most), 22, 12)
        for place in filter(self._port.shows, piles):
            if self._small:
                counts = Counter(unit.side for units in piles[place].forces.values() for unit in units).items()
                badges = [counters.badge(str(count), self._liveries[side], own=False) for side, count in counts]
                shown[place] = across(badges or [counters.strip("?", BLACK)])
                continue
            shown[place], whole = stacker.in_hex(piles[place])
            self.crowded += [] if whole else [stacker.in_full(place, piles[place], width)]
        markers: dict[Place, list[Sprite]] = {place: [symbols.wreck()] for place in scene.destroyed}
        fought = {place for place, clash in scene.clashes if clash is ClashKind.BATTLE}
        for place, clash in dict.fromkeys(scene.clashes):
            if clash is not ClashKind.MEETING or place not in fought:
                markers.setdefault(place, []).append(marks.CLASHES[clash]())
        for place in sorted(shown, key=lambda place: (place not in fought, place)):
            self._stand(place, signs.ringed(shown[place], BLOOD) if place in fought else shown[place])
        for place in filter(self._port.shows, markers):
            row = across(markers[place])
            if box := self._next_to(place, row.size, above=True):
                self._others.append(self._laid(box, row))

    def _stand(self, place: Place, sprite: Sprite) -> None:
        """On its place if it can be, or else as near as there is room, with a line to it."""
        room, own, (x, y) = self._room, self._footprint(place), self._port.centre(place)
        room.release(own)
        shifts = [(dx, dy) for dx in (0, -0.2, 0.2, -0.4, 0.4) for dy in (0, -0.2, 0.2, -0.4, 0.4)]
        spots = ((x + dx * sprite.width, y + dy * sprite.height) for dx, dy in shifts)
        box = room.best((100 * dist(at, (x, y)), plane.box_at(at, sprite.size)) for at in spots)
        if not box:
            room.take(own)
            self.marks.setdefault(place, self._laid(plane.box_at((x, y), (8, 8)), signs.dot(3, BLACK)))
            box = self._apart(place, sprite.size, (8, *_FAR, 140, 190)) or plane.box_at((x, y), sprite.size)
        self.stacks[place] = self._laid(box, sprite)

    def _next_to(self, place: Place, size: Point, *, above: bool = False) -> Box | None:
        own = self._footprint(place)
        choices = [(fault + gap, box) for gap in _NEAR for fault, box in beside(own, size, gap)]
        lower = [(fault + 30 * (above and box[3] > own[1] + size[1]), box) for fault, box in choices]
        return self._room.best(lower) or self._apart(place, size, _FAR)

    def _apart(self, place: Place, size: Point, gaps: Iterable[int]) -> Box | None:
        """Room at some distance, to which a line is drawn."""
        own = self._footprint(place)
        for gap in gaps:
            if box := self._room.best(beside(own, size, gap)):
                x, y = self._port.centre(place)
                end = min(max(x, box[0] + 4), box[2] - 4), min(max(y, box[1] + 4), box[3] - 4)
                self._leaders.append(_clear_of([end, (x, y)], own, 0))
                self._room.avoid(self._leaders[-1])
                return box
        return None

    def _flight(self, arrow: Arrow) -> Line:
        """An arrow's line, which stops short of what stands at its end."""
        port, path = self._port, arrow.path
        if arrow.going is ArrowKind.MISSION:
            line: Line = [port.centre(path[0]), port.centre(path[-1])]
        else:
            line = strokes.joined(port.course(*pair) for pair in pairwise(path))
        line = _clear_of(line, self._footprint(path[-1]), 4)
        self._room.take(plane.box_at(plane.part(line, plane.extent(line) - 8, plane.extent(line))[0], (18, 18)))
        self._room.avoid(line)
        return line

    def _mark_crossings(self) -> None:
        destroyed = frozenset(self._scene.destroyed)
        for pair, crossing in self._ways.crossings.items():
            box = plane.box_at(self._port.point(crossing.at), (22, 22))
            if self._board.cut(*pair, destroyed):
                self._others.append(self._laid(box, symbols.wreck()))
            elif not self._small:
                self._room.take(box)

    def _name_places(self) -> None:
        board = self._board
        named = [place for place in self._port.places if place in self.stacks or not board.places[place].off]
        for place in sorted(named, key=lambda place: (place not in self.stacks, -board.pp.get(place, -1), place)):
            forms = labels.forms(board, self._liveries, self._scene, place, small=self._small)
            if not any(self._name(place, form, far=far) for far in (False, True) for form in forms):
                self.unnamed.append(place)

    def _name(self, place: Place, form: labels.Label, *, far: bool) -> bool:
        size, own = (form.sprite.width - 2, form.sprite.height - 4), self._footprint(place)
        if far:
            box = self._apart(place, size, _FAR[:2] if self._small else _FAR)
        else:
            bare = [(-9, plane.box_at(own[:2], size))] if own[:2] == own[2:] else []
            box = self._room.best([*bare, *((f + gap, box) for gap in _NEAR for f, box in beside(own, size, gap))])
        if box:
            self.names[place] = self._laid(box, form.sprite)
            self.cut += [] if form.whole else [place]
        return bool(box)

    def _mark_costs(self) -> None:
        for pair in self._port.pairs:
            if (cost := self._board.length(*pair)) > 1:
                sprite, line = signs.milestone(cost, afloat=self._port.survey.by_sea(pair)), self._port.course(*pair)
                spots = (plane.box_at(at, sprite.size) for at in _spots(line))
                if box := next(filter(self._room.free, spots), None):
                    self._others.append(self._laid(box, sprite))

    def _name_rivers(self) -> None:
        for name, lines in self._ways.rivers.items():
            sprite = haloed(text(name, 13, COAST, Weight.ITALIC, 140))
            spots = [self._port.point(plane.along(line, 0.6)[0]) for line in sorted(lines, key=plane.extent)[::-1][:12]]
            choices = (each for at in spots for each in beside(plane.box_at(at, (8, 8)), sprite.size, 0))
            if box := self._room.best(choices):
                self._others.append(self._laid(box, sprite))


def _spots(line: Line) -> Iterator[Point]:
    """On a line, from its middle outward, and then close beside it."""
    for aside in (0, 13, -13):
        for at, (x, y) in (plane.along(line, share) for share in _ALONG):
            yield plane.moved(at, (-y, x), aside)


def _clear_of(line: Line, box: Box, gap: float) -> Line:
    """A line without the last stretch of it, which is in or near a box."""
    points = list(plane.dotted(line, 2))
    inside = next((count for count, at in enumerate(reversed(points)) if not plane.holds(box, at, gap)), 0)
    return plane.part(line, 0, plane.extent(points[: len(points) - inside]))


def _lay(picture: Image.Image, things: Iterable[Laid]) -> None:
    for box, sprite in things:
        put(picture, sprite, *plane.between(box[:2], box[2:], 0.5))
