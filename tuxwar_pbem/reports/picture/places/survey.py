"""Where everything on a map of places lies, in pixels at full scale."""

from functools import cached_property, lru_cache
from math import ceil, dist, inf

from tuxwar_pbem.game.map import Map, Place, Table
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture.page import LARGEST_CHART
from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.borders import Borders, Pair
from tuxwar_pbem.reports.picture.places.plane import Buckets, Polyline
from tuxwar_pbem.reports.picture.places.shore import DryLand, Rough, sketched_sea
from tuxwar_pbem.reports.picture.places.spacing import MARGIN, drawn_in, parted, scale_for
from tuxwar_pbem.reports.picture.symbols import scatter
from tuxwar_pbem.reports.picture.underlay import Underlay

_GAP, _AREA_GAP = 84, 28
"""The least distance between places. An area's must stay within its outline, so its counters make way instead."""
_REACH = 150
"""How far the country round a town extends, if no other is near."""
_BERTH = 34
"""A link that passed any nearer to a third place would seem to call there."""
_BOWS = (0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4, 0.6, -0.6)
_SWAY = 0.2
"""Every link curves a little, as a road does."""
_MOST_ISLANDS = 30


class Survey:
    def __init__(self, board: Map, underlay: Underlay | None = None, gap: float = _GAP) -> None:
        """Towns are parted until they are `gap` apart, unless they lie on the umpire's picture."""
        self.board, self.underlay, planar = board, underlay, board.network.planar
        sites = {place: site for place, site in sorted(board.places.items()) if not site.off}
        at = {place: planar(site.at) for place, site in sites.items()}
        rings = {place: [list(map(planar, ring)) for ring in site.outline] for place, site in sites.items()}
        corners = [point for each in rings.values() for ring in each for point in ring]
        corners += _pictured(underlay.extent, plane.bounds([*at.values(), *corners])) if underlay else []
        self.of_areas = 5 * sum(map(bool, rings.values())) > len(sites)
        # A town may lie just by the middle of its area, which says nothing of how large the areas are.
        spaced = [at[place] for place in sites if rings[place] or not self.of_areas]
        self.scale = scale = scale_for(spaced, plane.bounds([*at.values(), *corners]), fixed=bool(corners))
        self._corners = [(x * scale, y * scale) for x, y in corners]
        self.rings: dict[Place, list[Polyline]] = {
            place: [[(x * scale, y * scale) for x, y in ring] for ring in each] for place, each in rings.items() if each
        }
        self.borders = Borders(self.rings)
        self.pairs: list[Pair] = sorted((min(k.one, k.other), max(k.one, k.other)) for k in board.links)
        self.wet = frozenset(place for place, kind in board.ground.items() if kind == Terrain.SEA)
        self.at = {place: (x * scale, y * scale) for place, (x, y) in at.items()}
        if not underlay:
            self.at = parted(self.at if self.rings else drawn_in(self.at), _AREA_GAP if self.of_areas else gap)
        self._put_offshore()
        self.box = self._bounds()
        self._near, self._close = Buckets(2 * _REACH, self.at.items()), Buckets(_BERTH, self.at.items())
        self._courses = Table[Pair, Polyline](self._plotted)
        self.outlines = Table[Place, list[Polyline]](
            lambda place: self.rings.get(place) or [self.country(place, _REACH)]
        )
        self.boxes = Table[Place, Box](lambda place: plane.bounds(at for ring in self.outlines[place] for at in ring))

    @property
    def huge(self) -> bool:
        """Whether it is too large for one picture."""
        left, top, right, bottom = self.box
        return right - left > LARGEST_CHART[0] or bottom - top > LARGEST_CHART[1]

    def _bounds(self) -> Box:
        inner = plane.bounds(self.at.values(), MARGIN / 2 if self._corners else MARGIN)
        left, top, right, bottom = plane.bounds([inner[:2], inner[2:], *self._corners], 0 if self.underlay else 12)
        wider = 0 if self.underlay else max(0, 760 - right + left) / 2
        return int(left - wider), int(top), ceil(right + wider), ceil(bottom)

    def _put_offshore(self) -> None:
        places, taken = self.board.places, Buckets(_GAP, self.at.items())
        for place, site in sorted(places.items()):
            if port := site.off:
                lanes = [self.at[places[each].off or each] for each in self.board.touching[place] if each != port]
                self.at[place] = self._dry.offshore(self.at[port], self.rings.get(port, ()), lanes, taken)
                taken.add(place, self.at[place])

    @cached_property
    def _dry(self) -> DryLand:
        rings = (ring for place, each in self.rings.items() if place not in self.wet for ring in each)
        ways: list[Polyline] = [
            [at] for place, at in self.at.items() if place not in self.wet and place not in self.rings
        ]
        ways += [] if self.of_areas else [[self.at[a], self.at[b]] for a, b in self.pairs if not self.by_sea((a, b))]
        left, top, right, bottom = self._bounds()
        return DryLand((left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN), rings, ways)

    @cached_property
    def sea(self) -> Rough:
        """For a map without outlines."""
        ways: list[Polyline] = [[at] for place, at in self.at.items() if place not in self.wet]
        ways += [self.course(*pair) for pair in self.pairs if not self.by_sea(pair)]
        lanes: list[Polyline] = [[self.at[place]] for place in sorted(self.wet)]
        lanes += [self.course(*pair) for pair in self.pairs if self.wet.issuperset(pair)]
        shut_in = (place for place, others in self.board.touching.items() if others and self.wet.issuperset(others))
        islands = [self.at[place] for place in shut_in if place not in self.wet]
        # Where a great many ports have no road, most are on coasts whose roads were left out.
        return sketched_sea(self.box, ways, lanes, islands if len(islands) <= _MOST_ISLANDS else [])

    def by_sea(self, pair: Pair) -> bool:
        return not self.wet.isdisjoint(pair)

    def elbow_room(self, place: Place) -> float:
        """How far it is to the nearest other place, if that is near."""
        here = self.at[place]
        return min((dist(here, at) for other, at in self._near.near(here) if other != place), default=2 * _REACH)

    def country(self, place: Place, reach: float) -> Polyline:
        """The ground within reach of a place that is nearer to it than to any other."""
        here = self.at[place]
        ring = plane.circle(here, reach, 20)
        for _, at in sorted(self._near.near(here), key=lambda each: dist(each[1], here))[:16]:
            if at != here:
                ring = plane.nearer_half(ring, here, at)
        return ring

    def course(self, one: Place, other: Place) -> Polyline:
        """The line of the link between two places, or a straight one if they have none."""
        return self._courses[one, other] if one < other else self._courses[other, one][::-1]

    def _plotted(self, pair: Pair) -> Polyline:
        """It bends to miss other places and, at sea, the land."""
        start, end = self.at[pair[0]], self.at[pair[1]]
        if pair[1] not in self.board.touching[pair[0]]:
            return start, end
        if self.borders.exists(pair):
            return self._over_the_border(pair)
        far, (x, y), afloat = dist(start, end), plane.heading(start, end), self.wet.issuperset(pair)
        best: tuple[float, Polyline] | None = None
        sway = 0 if self.underlay else (scatter(" ".join(pair), 1)[0] / 255 - 0.5) * min(_SWAY, 70 / (far or 1))
        for bow in _BOWS:
            if best and best[0] <= abs(bow):
                break
            pull = plane.moved(plane.between(start, end, 0.5), (-y, x), (bow or sway) * far)
            line = plane.curve(start, pull, end, steps=min(8 + int(far) // 40, 40))
            points = list(plane.dotted(line, max(16, far / 60)))
            brushed = {key: dist(at, there) for at in points for key, there in self._close.near(at) if key not in pair}
            fault = abs(bow) + sum(1.3 - gap / _BERTH for gap in brushed.values())
            fault += 9 * (not all(plane.holds(self.box, at, -8) for at in points)) if bow else 0
            fault += 4 * sum(max(0, self._dry.at(at) - 0.2) for at in points) / len(points) if afloat else 0
            best = min(best, (fault, line)) if best else (fault, line)
        return best[1] if best else (start, end)

    def _over_the_border(self, pair: Pair) -> Polyline:
        """It bends if a straight line would go through a third area."""
        start, end = self.at[pair[0]], self.at[pair[1]]
        gate = self.borders.gate(pair, start, end)
        if dist(start, gate) + dist(gate, end) < dist(start, end) + 2:
            return start, end
        return plane.rounded(start, gate, end)


@lru_cache(maxsize=2)
def survey_of(board: Map, underlay: Underlay | None) -> Survey:
    return Survey(board, underlay)


def _pictured(picture: Box, places: Box) -> list[Point]:
    """The corners of as much of a picture as is not far from any place."""
    spare = 0.3 * max(places[2] - places[0], places[3] - places[1]) or inf
    near = plane.bounds([places[:2], places[2:]], spare)
    xs, ys = ([min(max(edge, near[axis]), near[axis + 2]) for edge in picture[axis::2]] for axis in (0, 1))
    return list(zip(xs, ys, strict=True))
