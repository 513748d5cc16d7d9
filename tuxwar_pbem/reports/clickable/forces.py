"""Where each block can go, alone or with others of its stack."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.routes import IN_ONE_GO, stages
from tuxwar_pbem.game.supply import cut_off
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.ways.reach import crossings
from tuxwar_pbem.orders import routing
from tuxwar_pbem.orders.conditions.weatherbound import weatherbound
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.sheet import Option
from tuxwar_pbem.reports.clickable import routes
from tuxwar_pbem.reports.clickable.abilities import LABELS, Abilities
from tuxwar_pbem.reports.clickable.routes import Tree

_TURNS = ((150, 3), (600, 2))
"""With up to so many searches to make, each looks so many turns ahead. With more, only one."""


class Forces:
    """A block goes by its id, and one that might be built by its type and city, as in `IN@0409`."""

    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self._draft = view, draft
        self._abilities = Abilities(view, draft)
        self._units: dict[str, Unit] = {}
        self._able: dict[tuple[Place, Arm, str], list[str]] = defaultdict(list)
        """The blocks of a stack that have a mode."""
        self._extras: dict[str, list[Option]] = {}
        """For each block that can be given any order, those that need no place picked."""
        self._paces: dict[Hashable, int] = {}
        self._pace_of_types: dict[tuple[str, ...], int] = {}

    def add_standing(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self._add(unit.id, unit)

    def add_unbuilt(self, blocks: Iterable[tuple[str, Place]]) -> None:
        for code, place in blocks:
            self._add(f"{code}@{place}", self._abilities.unbuilt(code, place))

    def _add(self, name: str, unit: Unit) -> None:
        ability, arm = self._abilities.of(unit), self._view.rules.arm[unit.type]
        self._units[name] = unit
        if ability.extras is not None:
            self._extras[name] = ability.extras
        for mode in ability.modes:
            self._able[unit.hex, arm, mode].append(name)

    def data(self) -> dict[str, object]:
        view, modes, ways = self._view, self._abilities.modes, self._abilities.ways
        parties = [(*key, names) for key, blocks in self._able.items() for names in self._parties(key[2], blocks)]
        turns = next((turns for most, turns in _TURNS if len(parties) <= most), 1)
        shunned = {seen.hex for seen in view.sightings if not (seen.ally or seen.gone)}
        reach: dict[Place, list[object]] = defaultdict(list)
        ends: set[Place] = set()
        for place, arm, mode, names in parties:
            if way := ways.get(mode):
                tree = self._tree(way, [self._units[name] for name in names], turns, shunned)
                ends.update(() if arm is Arm.NAVAL else tree.places)
            else:
                tree = routes.fanning(place, sorted(self._shared_targets(mode, names)))
            reach[place].append({"mode": mode, "blocks": names, "tree": tree})
        # Troops that end in a city hope to own it.
        ends = (ends & view.rules.map.land).difference(view.rules.map.pp)
        return {
            "modes": {mode: modes[mode] for mode in (*LABELS, *modes) if mode in modes},
            "reach": reach,
            "extras": self._extras,
            "unsupplied": sorted(cut_off(view.rules, view.world, view.side, ends)),
        }

    def _parties(self, mode: str, blocks: list[str]) -> list[list[str]]:
        """The largest sets of a stack's blocks that go alike. Any force goes like the smallest one that holds it."""
        if len(blocks) == 1:
            return [blocks]
        singles: dict[Hashable, list[str]] = defaultdict(list)
        for name in blocks:
            singles[self._pace(mode, [name])].append(name)
        found: dict[Hashable, set[str]] = {}
        for pace, names in singles.items():
            for party in [set(each) for each in found.values()]:
                together = self._pace(mode, sorted({*party, names[0]}))
                found.setdefault(together, set()).update(party, names)
            found.setdefault(pace, set()).update(names)
        return sorted(map(sorted, found.values()), key=len)

    def _pace(self, mode: str, names: Sequence[str]) -> Hashable:
        """Whatever decides where some blocks can go."""
        if (way := self._abilities.ways.get(mode)) is None:
            return self._shared_targets(mode, names)
        units = [self._units[name] for name in names]
        if (key := (mode, *[unit.type for unit in units])) not in self._pace_of_types:
            invades = way is Way.CONVOY and all(self._view.rules.units[unit.type].invades for unit in units)
            pace = routing.going_of(self._draft, units, way), invades
            self._pace_of_types[key] = self._paces.setdefault(pace, len(self._paces))
        return self._pace_of_types[key], routing.lead_of(units, way)

    def _shared_targets(self, mode: str, names: Sequence[str]) -> frozenset[Place]:
        first, *others = {self._abilities.of(self._units[name]).modes[mode] for name in names}
        return first.intersection(*others) if others else first

    def _tree(self, way: Way, units: Sequence[Unit], turns: int, shunned: set[Place]) -> Tree:
        draft, start = self._draft, units[0].hex
        how = routing.going_of(draft, units, way)
        if way not in IN_ONE_GO:
            tree = routes.spreading(how, start, routing.lead_of(units, way), turns, shunned)
            for entry, place in enumerate(() if draft.world.effects.sailing else tree.places):
                tree.turns[entry] *= -1 if weatherbound(draft, way, start, place) else 1
            return tree
        paths = {
            place: (trip.path, len(stages(how, start, trip.path, routing.progress_on(units, way, trip.path))))
            for place, trip in crossings(how, start).items()
            if routing.may_land(draft, units, way, place) and (way is Way.FLIGHT or start in how.map.ports)
        }
        paths |= {place: (trip.path, 1) for place, trip in routing.destinations(draft, units, way).items() if trip.path}
        return routes.of_paths(
            start, ((path[-1:] if way is Way.FLIGHT else path, turn) for path, turn in paths.values())
        )
