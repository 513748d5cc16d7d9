"""Giving room to what stands at a place, and to what must be read as belonging to it."""

from collections.abc import Iterable, Iterator
from math import dist, inf
from typing import NamedTuple

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.reports.picture.inks import BLACK
from tuxwar_pbem.reports.picture.pen import Box, Point, Sprite
from tuxwar_pbem.reports.picture.places import plane, signs
from tuxwar_pbem.reports.picture.places.plane import Buckets, Polyline
from tuxwar_pbem.reports.picture.places.room import Room, beside
from tuxwar_pbem.reports.picture.places.viewport import Viewport

_NEAR, _FAR = (1, 6), (16, 28, 44, 64, 90, 125, 170)
_FURTHEST = (8, *_FAR, 240)
_NEIGHBOURS = 14
_SHIFTS = (0, -0.15, 0.15, -0.3, 0.3, -0.42, 0.42)
_HIDDEN = 25
"""The fault of each bit of a leader line that passes under something."""
_ABROAD = 40
"""The fault of an area's name that lies outside it."""
_PLAINLY, _DOUBT = 4, 16
"""How much further a name must be from other places than from its own, and how far it had better be."""


class Laid(NamedTuple):
    box: Box
    sprite: Sprite


class Placer:
    def __init__(self, port: Viewport) -> None:
        self._port, self.room = port, Room(port.size)
        self._places = Buckets(220, ((place, port.centre(place)) for place in port.places))
        self._neighbours = Table[Place, list[Place]](self._nearest)
        self.marks: dict[Place, Laid] = {}
        self.stacks: dict[Place, Laid] = {}
        self.leaders: list[Polyline] = []
        """The lines to a place from whatever found no room beside it."""

    def _nearest(self, place: Place) -> list[Place]:
        here = self._port.centre(place)
        others = sorted((dist(at, here), key) for key, at in self._places.near(here) if key != place)
        return [other for _, other in others[:_NEIGHBOURS]]

    def lay(self, box: Box, sprite: Sprite) -> Laid:
        self.room.take(box)
        return Laid(box, sprite)

    def covered(self, place: Place) -> bool:
        """Whether a stack stands in for a place's mark."""
        return place in self.stacks and plane.holds(self.stacks[place].box, self._port.centre(place))

    def footprint(self, place: Place) -> Box:
        if self.covered(place):
            return self.stacks[place].box
        return self.marks[place].box if place in self.marks else plane.box_at(self._port.centre(place), (0, 0))

    def wants_name(self, place: Place) -> bool:
        """The name of a port's waters follows from the port's, so it is written only where something is."""
        return place in self.stacks or not self._port.survey.board.places[place].off

    def mark(self, place: Place, sprite: Sprite) -> None:
        self.marks[place] = self.lay(plane.box_at(self._port.centre(place), sprite.size), sprite)

    def stand(self, place: Place, sprite: Sprite) -> bool:
        """On its place if it can be, or else as near as there is room. False if there is none."""
        own, (x, y) = self.footprint(place), self._port.centre(place)
        others = [self.footprint(other) for other in self._neighbours[place]]
        self.room.release(own)
        for other in others:
            self.room.take(other)
        spots = ((x + dx * sprite.width, y + dy * sprite.height) for dx in _SHIFTS for dy in _SHIFTS)
        box = self.room.best((100 * dist(at, (x, y)), plane.box_at(at, sprite.size)) for at in spots)
        if not box:
            self.mark(place, self.marks[place].sprite if place in self.marks else signs.dot(3, BLACK))
            box = self.apart(place, sprite.size, _FURTHEST)
        if box:
            self.stacks[place] = self.lay(box, sprite)
        return bool(box)

    def next_to(self, place: Place, size: Point, *, above: bool = False) -> Box | None:
        """Room that is plainly nearer to a place than to any other."""
        own = self.footprint(place)
        others = [self.footprint(other) for other in self._neighbours[place] if self.wants_name(other)]

        rings = self._port.outline(place) if place in self._port.survey.rings else []

        def choices() -> Iterator[tuple[float, Box]]:
            if own[:2] == own[2:]:
                yield from ((abs(dy) / 2 - 9, plane.box_at((own[0], own[1] + dy), size)) for dy in (0, 5, -5))
            for gap in _NEAR:
                for fault, box in beside(own, size, gap):
                    yield fault + gap + 30 * (above and box[3] > own[1] + size[1]), box

        def doubt(box: Box) -> float:
            if any(plane.gap(box, each) < plane.gap(box, own) + _PLAINLY for each in others):
                return inf
            abroad = rings and not any(plane.encloses(ring, plane.between(box[:2], box[2:], 0.5)) for ring in rings)
            return sum(max(0, _DOUBT - plane.gap(box, each)) for each in others) + (_ABROAD if abroad else 0)

        return self.room.best(choices(), doubt)

    def apart(self, place: Place, size: Point, gaps: Iterable[int] = _FAR) -> Box | None:
        """Room at some distance, to which a line is drawn."""
        own, (x, y) = self.footprint(place), self._port.centre(place)

        def leader(box: Box) -> Polyline:
            end = min(max(x, box[0] + 4), box[2] - 4), min(max(y, box[1] + 4), box[3] - 4)
            return plane.clear_of([end, (x, y)], own, 0)

        def hidden(box: Box) -> float:
            points = (at for at in plane.dotted(leader(box), 4) if not plane.holds(own, at, 4))
            return _HIDDEN * sum(not self.room.free(plane.box_at(at, (1, 1))) for at in points)

        choices = ((fault + gap, box) for gap in gaps for fault, box in beside(own, size, gap))
        if box := self.room.best(choices, hidden):
            self.leaders.append(leader(box))
            self.room.avoid(self.leaders[-1])
        return box
