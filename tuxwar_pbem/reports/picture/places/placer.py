"""Giving room to what stands at a place, and to what must be read as belonging to it."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture.inks import BLACK
from tuxwar_pbem.reports.picture.pen import Box, Point, Sprite
from tuxwar_pbem.reports.picture.places import plane, signs
from tuxwar_pbem.reports.picture.places.plane import Buckets, Line
from tuxwar_pbem.reports.picture.places.room import Room, beside
from tuxwar_pbem.reports.picture.places.viewport import Viewport

_NEAR, _FAR = (1, 6), (16, 28, 44, 64, 90)
_FURTHEST = (8, *_FAR, 130, 180, 240)
_SHIFTS = (0, -0.15, 0.15, -0.3, 0.3, -0.42, 0.42)
_ABROAD = 40
"""The fault of an area's name that lies outside it."""
_DOUBT = 16
"""A name this near to another place might be taken for that one's."""


class Laid(NamedTuple):
    box: Box
    sprite: Sprite


class Placer:
    def __init__(self, port: Viewport) -> None:
        self._port, self.room = port, Room(port.size)
        self._places = Buckets(150, ((place, port.centre(place)) for place in port.places))
        self.marks: dict[Place, Laid] = {}
        self.stacks: dict[Place, Laid] = {}
        self.leaders: list[Line] = []
        """The lines to a place from whatever found no room beside it."""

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

    def mark(self, place: Place, sprite: Sprite) -> None:
        self.marks[place] = self.lay(plane.box_at(self._port.centre(place), sprite.size), sprite)

    def stand(self, place: Place, sprite: Sprite) -> bool:
        """On its place if it can be, or else as near as there is room. False if there is none."""
        own, (x, y) = self.footprint(place), self._port.centre(place)
        others = [self.footprint(other) for other, _ in self._places.near((x, y)) if other != place]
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
        own = self.footprint(place)
        others = [self.footprint(other) for other, _ in self._places.near(self._port.centre(place)) if other != place]

        rings = self._port.outline(place) if place in self._port.survey.rings else []

        def choices() -> Iterator[tuple[float, Box]]:
            if own[:2] == own[2:]:
                yield from ((abs(dy) / 2 - 9, plane.box_at((own[0], own[1] + dy), size)) for dy in (0, 5, -5))
            for gap in _NEAR:
                for fault, box in beside(own, size, gap):
                    yield fault + gap + 30 * (above and box[3] > own[1] + size[1]), box

        def doubt(box: Box) -> float:
            abroad = rings and not any(plane.encloses(ring, plane.between(box[:2], box[2:], 0.5)) for ring in rings)
            return sum(max(0, _DOUBT - plane.gap(box, each)) for each in others) + (_ABROAD if abroad else 0)

        return self.room.best(choices(), doubt)

    def apart(self, place: Place, size: Point, gaps: Iterable[int] = _FAR) -> Box | None:
        """Room at some distance, to which a line is drawn."""
        own, (x, y) = self.footprint(place), self._port.centre(place)
        for gap in gaps:
            if box := self.room.best(beside(own, size, gap)):
                end = min(max(x, box[0] + 4), box[2] - 4), min(max(y, box[1] + 4), box[3] - 4)
                self.leaders.append(plane.clear_of([end, (x, y)], own, 0))
                self.room.avoid(self.leaders[-1])
                return box
        return None
