"""Where troops could go on a sketch."""

from collections.abc import Iterable

from tuxwar_pbem.design.importing.roads import CONVOY, Groups
from tuxwar_pbem.design.importing.sketch import MapSketch, Passage, SketchLink, Spot
from tuxwar_pbem.game.map.links import cheapest


class Routes:
    """Sea lanes run between the waters off their ports, as they will on the map."""

    def __init__(self, sketch: MapSketch) -> None:
        self._keys = {spot: f"{number:06}" for number, spot in enumerate(sketch.spots)}
        self._spots = {key: spot for spot, key in self._keys.items()}
        self._costs: dict[str, dict[str, int]] = {key: {} for key in self._spots}
        self._hexed = bool(sketch.rows)
        self.overland: dict[Spot, dict[Spot, SketchLink]] = {spot: {} for spot in sketch.spots if not spot.afloat}
        self.lands = Groups(self.overland, (way for way in sketch.ways if way.dry))
        self.coast = {spot for way in sketch.ways if not way.dry for spot in (way.one, way.other) if not spot.afloat}
        self._dry = frozenset(self._keys[spot] for spot in self.overland)
        for way in sketch.ways:
            one, other = self._keys[way.one], self._keys[way.other]
            if way.going is Passage.LANE:
                self._link(one, f"off {one}", 1)
                self._link(other, f"off {other}", 1)
                one, other = f"off {one}", f"off {other}"
            elif way.dry:
                self.overland[way.one][way.other] = self.overland[way.other][way.one] = way
            self._link(one, other, way.cost)
        self._wet = frozenset(self._costs) - self._dry

    def _link(self, one: str, other: str, cost: int) -> None:
        self._costs.setdefault(one, {})[other] = self._costs.setdefault(other, {})[one] = cost

    def _cost(self, one: str, other: str) -> int:
        return self._costs[one][other]

    def distances(self, starts: Iterable[Spot], *, by_sea: bool = False, limit: int | None = None) -> dict[Spot, int]:
        """The Move from the nearest start to each place, nearest first."""
        keys = [self._keys[spot] for spot in starts]
        found = cheapest(keys, self._costs, self._cost, limit, frozenset() if by_sea else self._wet)
        return {self._spots[key]: far for key, far in found.items() if key in self._dry}

    def within_reach(self, start: Spot) -> set[Spot]:
        """The land that troops could come to by marches and convoys. On a grid, only a named hex is a port."""
        reached, fresh = set[Spot](), set(self.lands.of[start])
        while fresh:
            reached |= fresh
            ports = [self._keys[spot] for spot in fresh & self.coast if spot.name or not self._hexed]
            afloat = cheapest(ports, self._costs, self._cost, CONVOY, self._dry)
            landings = {
                self._spots[shore]
                for key, far in afloat.items()
                for shore, cost in self._costs[key].items()
                if shore in self._dry and far + cost <= CONVOY
            }
            lands = {id(land): land for land in (self.lands.of[spot] for spot in landings - reached)}
            fresh = {spot for land in lands.values() for spot in land}
        return reached
