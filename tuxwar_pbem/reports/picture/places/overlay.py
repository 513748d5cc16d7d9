"""A scene over the ground: what stands at each place, its arrows and its names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.picture import counters, marks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, BLOOD, COAST, WHITE, Livery
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Box, Point, Sprite, Weight, across, haloed, put, text
from tuxwar_pbem.reports.picture.piles import Pile, Stacker, piles_of
from tuxwar_pbem.reports.picture.places import arrows, labels, plane, signs
from tuxwar_pbem.reports.picture.places.placer import Laid, Placer
from tuxwar_pbem.reports.picture.places.plane import Polyline
from tuxwar_pbem.reports.picture.places.room import beside
from tuxwar_pbem.reports.picture.places.strokes import trace
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import ClashKind, Scene

_LEADER = Stroke(WHITE, 3.2), Stroke(BLACK, 1.2)
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)
_MARKED, _SHORT = (22, 22), 36
_MOST_NAMES, _MOST_LEADERS = 2000, 200
"""A picture has no room for more, and the search would be long."""


class Overlay:
    """Everything is given its room first, the weightiest first, and only then drawn."""

    def __init__(self, rules: Rules, liveries: Mapping[str, Livery], scene: Scene, port: Viewport, width: int) -> None:
        self._board, self._liveries, self._scene, self._port = rules.map, liveries, scene, port
        self._rules = rules
        self._placer = placer = Placer(port)
        self.marks, self.stacks = placer.marks, placer.stacks
        self.names: dict[Place, Laid] = {}
        self.others: list[Laid] = []
        self.crowded: list[Sprite] = []
        """Each pile that is not all on the map, set out within `width`."""
        self.cut: list[Place] = []
        self.unnamed: list[Place] = []
        self.unpriced = 0
        """How many links have a cost over 1 that found no room."""
        self._mark_places()
        self._stack(Stacker(rules, liveries, scene), piles_of(rules, scene), width)
        self._mark_crossings()
        self.darts = list(arrows.darts(scene, liveries, port, placer.footprint))
        self._mark_arrows()
        self._mark_events()
        self._name_places()
        self._mark_costs()
        self._name_rivers()

    def draw(self, picture: Image.Image) -> None:
        arrows.draw_shafts(picture, self.darts)
        trace(picture, self._placer.leaders, *_LEADER)
        _lay(picture, (laid for place, laid in self.marks.items() if not self._placer.covered(place)))
        arrows.draw_heads(picture, self.darts)
        _lay(picture, chain(self.others, self.stacks.values(), self.names.values()))

    def _add(self, box: Box | None, sprite: Sprite) -> None:
        if box:
            self.others.append(self._placer.lay(box, sprite))

    def _mark_places(self) -> None:
        port, board, room = self._port, self._board, self._placer.room
        shown = [pair for pair in port.pairs if pair in port.ways.drawn]
        for pair in shown:
            room.avoid(port.course(*pair))
        needed = {*chain(*shown), *board.pp, *board.centres}
        for place in port.places:
            for ring in port.outline(place) if place in port.survey.rings else ():
                room.avoid([*ring, ring[0]])
            if place in needed or place not in port.survey.rings:
                self._placer.mark(place, signs.mark(port, place))

    def _stack(self, stacker: Stacker, piles: Mapping[Place, Pile], width: int) -> None:
        scene, port, placer = self._scene, self._port, self._placer
        most = max(scene.heat.values(), default=0)
        for place in sorted(filter(port.shows, scene.heat), key=lambda place: (-scene.heat[place], place)):
            placer.stand(place, counters.strip(str(scene.heat[place]), marks.heat_ink(scene.heat[place], most), 24, 14))
        for place in sorted(filter(port.shows, {*piles, *scene.battles}), key=lambda p: (p not in scene.battles, p)):
            if place not in piles:
                placer.stand(place, signs.ringed(signs.mark(port, place), BLOOD))
                continue
            sprite, whole = (self._counts(piles[place]), True) if port.small else stacker.in_hex(piles[place])
            stood = placer.stand(place, signs.ringed(sprite, BLOOD) if place in scene.battles else sprite)
            self.crowded += [] if whole and stood else [stacker.in_full(place, piles[place], width)]

    def _counts(self, pile: Pile) -> Sprite:
        counts = Counter({self._liveries[side]: len(units) for side, units in pile.forces.items()})
        tallies = [counters.strip(f"{letters}×{count}", ink, 14) for (ink, letters), count in counts.items()]
        return across(tallies or [counters.strip("?", BLACK)])

    def _mark_crossings(self) -> None:
        destroyed = frozenset(self._scene.destroyed)
        for pair, crossing in self._port.ways.crossings.items():
            box = plane.box_at(self._port.point(crossing.at), _MARKED)
            if self._board.cut(*pair, destroyed):
                self._add(box, symbols.wreck())
            elif pair in self._board.bridges and not self._port.small:
                self._placer.room.take(box)

    def _mark_arrows(self) -> None:
        room = self._placer.room
        for dart in self.darts:
            room.take(dart.head)
            room.avoid(dart.line)
        for dart in (dart for dart in self.darts if dart.words):
            tag = signs.tag(dart.words, dart.stroke.ink)
            choices = ((fault + gap, box) for gap in (3, 12, 24) for fault, box in beside(dart.head, tag.size, gap))
            self._add(room.best(choices), tag)

    def _mark_events(self) -> None:
        scene, placer = self._scene, self._placer
        markers: dict[Place, list[Sprite]] = {place: [symbols.wreck()] for place in scene.destroyed}
        for place, clash in dict.fromkeys(scene.clashes):
            if clash is not ClashKind.MEETING or place not in scene.battles:
                markers.setdefault(place, []).append(marks.CLASHES[clash]())
        for place in filter(self._port.shows, markers):
            row = across(markers[place])
            self._add(placer.next_to(place, row.size, above=True) or placer.apart(place, row.size), row)

    def _name_places(self) -> None:
        board, port, placer = self._board, self._port, self._placer
        named = list(filter(placer.wants_name, port.places))
        named.sort(key=lambda p: (p not in self.stacks, -board.pp.get(p, -1), port.survey.elbow_room(p), p))
        # No name goes looking far afield until all have had their chance of a spot close by.
        for find, most in ((placer.next_to, _MOST_NAMES), (placer.apart, _MOST_LEADERS)):
            for place in named[:most]:
                for sprite, whole in labels.forms(self._rules, port, self._liveries, self._scene, place):
                    if box := find(place, (sprite.width - 2, sprite.height - 4)):
                        self.names[place] = placer.lay(box, sprite)
                        self.cut += [] if whole else [place]
                        break
            named = [p for p in named if p not in self.names and (p in self.stacks or not port.at_the_cut(p))]
        self.unnamed = named

    def _mark_costs(self) -> None:
        port = self._port
        for pair in port.pairs:
            if (cost := self._board.length(*pair)) > 1:
                sprite, line = signs.milestone(cost, afloat=port.survey.by_sea(pair)), port.course(*pair)
                spots = (plane.box_at(at, sprite.size) for at in _spots(line, port.size))
                box = next(filter(self._placer.room.free, spots), None) if plane.extent(line) > _SHORT else None
                self._add(box, sprite)
                self.unpriced += not box and all(port.shows(end) and not port.at_the_cut(end) for end in pair)

    def _name_rivers(self) -> None:
        for name, lines in self._port.ways.rivers.items():
            sprite = haloed(text(name, 13, COAST, Weight.ITALIC, 140))
            longest = sorted(map(self._port.line, lines), key=plane.extent, reverse=True)
            spots = [at for line in longest if self._placer.room.holds(at := plane.along(line, 0.6)[0])][:12]
            choices = (each for at in spots for each in beside(plane.box_at(at, (8, 8)), sprite.size, 0))
            self._add(self._placer.room.best(choices), sprite)


def _spots(line: Polyline, size: Point) -> Iterator[Point]:
    """On as much of a line as is in a picture, from its middle outward, and then close beside it."""
    shown = [at for at in plane.dotted(line, 24) if plane.holds((0, 0, *size), at)]
    for aside in (0, 13, -13) if len(shown) > 1 else ():
        for at, (x, y) in (plane.along(shown, share) for share in _ALONG):
            yield plane.moved(at, (-y, x), aside)


def _lay(picture: Image.Image, things: Iterable[Laid]) -> None:
    for box, sprite in things:
        put(picture, sprite, *plane.between(box[:2], box[2:], 0.5))
