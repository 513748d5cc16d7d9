"""What each block can be told to do, alone or with others of its stack."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.routes import IN_ONE_GO, stages
from tuxwar_pbem.game.supply import cut_off
from tuxwar_pbem.game.terms import Arm, Stance, Way
from tuxwar_pbem.game.units import AT_REST, Unit, free_id
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.ways.reach import crossings, steps
from tuxwar_pbem.orders import force, routing
from tuxwar_pbem.orders.conditions.weatherbound import weatherbound
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.options import judged
from tuxwar_pbem.orders.sheet import Option
from tuxwar_pbem.reports.clickable import routes
from tuxwar_pbem.reports.clickable.routes import Tree

_LABELS: dict[str, str] = {
    Way.MARCH: "March",
    Way.ROAD: "By road",
    Way.CONVOY: "By sea",
    Task.GUNS: "To the guns",
    Way.SAIL: "Sail",
    Task.SUPPORT: "Support",
    Task.RECON: "Recon",
    Way.FLIGHT: "Rebase",
}
"""The first that a force has is the one that lights up when it is picked. Any other task comes after these."""
_MOST_TRIED = 8
_TURNS = ((150, 3), (600, 2))
"""With up to so many searches to make, each looks so many turns ahead. With more, only one."""


class Mode(Struct, frozen=True, omit_defaults=True):
    """One way to use a place on the map."""

    label: str
    key: str
    fields: Option
    usual: Stance
    stances: tuple[Stance, ...]
    waypoints: bool = False
    """The route is written out, so that the one drawn is the one taken."""
    beside: tuple[str, ...] = ()
    """The keys that may name a place beside where the move ends."""


class _Search(NamedTuple):
    place: Place
    arm: Arm
    mode: str


class Forces:
    """A block goes by its id, and one that might be built by its type and city, as in `IN@0409`."""

    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self._draft = view, draft
        self._modes: dict[str, Mode] = {}
        self._ways: dict[str, Way] = {}
        self._able: dict[_Search, dict[str, Unit]] = defaultdict(dict)
        self._targets: dict[tuple[str, str], frozenset[Place]] = {}
        """By task and block."""
        self._extras: dict[str, list[Option]] = {}
        """For each block that can be given any order, those that need no place picked."""

    def add_standing(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self._add(unit.id, unit, self._draft)

    def add_unbuilt(self, blocks: Iterable[tuple[str, Place]]) -> None:
        rules, alone = self._view.rules, copy(self._draft)
        for code, place in blocks:
            alone.units = {}
            alone.place(unit_id := free_id(code, self._draft.all_units), code, rules.units[code].steps[0], place)
            self._add(f"{code}@{place}", alone.units[unit_id], alone)

    def _add(self, name: str, unit: Unit, draft: Draft) -> None:
        plain: list[Option] = [{"units": [unit.id], "stance": AT_REST.stance.value}]
        aims = {task: list(places) for task, places in force.missions(draft, unit).items()}
        for option in force.of_ground(draft, unit):
            if (place := str(option.get(Task.SUPPORT))) in draft.rules.map.ground:
                aims.setdefault(Task.SUPPORT, []).append(place)
            else:
                plain.append(option)
        for option in (option for option in plain if judged(self._view, draft, option)):
            extras = self._extras.setdefault(name, [])
            if option.keys() != {"units", "stance"}:
                extras.append({key: value for key, value in option.items() if key != "units"})
        for way in force.ways_of(draft, unit):
            self._enable(name, unit, draft, (force.move(unit, way, place) for place in _goals(draft, unit, way)))
        for task, places in aims.items():
            options = (Option({"units": [unit.id], task.value: place}) for place in _near_first(draft, unit, places))
            if mode := self._enable(name, unit, draft, options):
                self._targets[mode, name] = frozenset(places)

    def _enable(self, name: str, unit: Unit, draft: Draft, options: Iterable[Option]) -> str | None:
        """The mode of some options that differ only in their place. One that passes speaks for all the rest."""
        for option in islice(options, _MOST_TRIED):
            if isinstance(order := judged(self._view, draft, option), Force):
                mode = str(order.route.way if order.route else order.task)
                if mode not in self._modes:
                    self._modes[mode] = self._mode(draft, mode, option, order)
                self._able[_Search(unit.hex, draft.rules.arm[unit.type], mode)][name] = unit
                return mode
        return None

    def _mode(self, draft: Draft, mode: str, option: Option, order: Force) -> Mode:
        stances = tuple(each for each in Stance if judged(self._view, draft, option | {"stance": each.value}))
        _, key, *rest = option
        way = order.route.way if order.route else None
        if way:
            self._ways[mode] = way
        return Mode(
            _LABELS.get(mode, mode.title()),
            key,
            {each: option[each] for each in rest},
            order.standing.stance,
            stances,
            waypoints=way not in (None, Way.FLIGHT),
            beside=(Task.SUPPORT,) if way is Way.SAIL else (),
        )

    def data(self) -> dict[str, object]:
        view = self._view
        parties = [(search, names) for search, blocks in self._able.items() for names in self._parties(search, blocks)]
        turns = next((turns for most, turns in _TURNS if len(parties) <= most), 1)
        shunned = {seen.hex for seen in view.sightings if not (seen.ally or seen.gone)}
        reach: dict[Place, list[object]] = defaultdict(list)
        ends: set[Place] = set()
        for search, names in parties:
            tree = self._tree(search, names, turns, shunned)
            reach[search.place].append({"mode": search.mode, "blocks": names, "tree": tree})
            ends.update(tree.places if search.mode in self._ways and search.arm is not Arm.NAVAL else ())
        # Troops that end in a city hope to own it.
        ends = (ends & view.rules.map.land) - view.rules.map.pp.keys()
        return {
            "modes": {mode: self._modes[mode] for mode in (*_LABELS, *self._modes) if mode in self._modes},
            "reach": reach,
            "extras": self._extras,
            "unsupplied": sorted(cut_off(view.rules, view.world, view.side, ends)),
        }

    def _parties(self, search: _Search, blocks: Iterable[str]) -> list[list[str]]:
        """The largest sets of a stack's blocks that go alike. Any force goes like the smallest one that holds it."""
        singles: dict[Hashable, list[str]] = defaultdict(list)
        for name in blocks:
            singles[self._pace(search, [name])].append(name)
        found: dict[Hashable, set[str]] = {}
        for pace, names in singles.items():
            for party in [set(each) for each in found.values()]:
                together = self._pace(search, sorted({*party, names[0]}))
                found.setdefault(together, set()).update(party, names)
            found.setdefault(pace, set()).update(names)
        return sorted(map(sorted, found.values()), key=len)

    def _pace(self, search: _Search, names: Sequence[str]) -> Hashable:
        """Whatever decides where some blocks can go."""
        if (way := self._ways.get(search.mode)) is None:
            return self._shared_targets(search, names)
        units = [self._able[search][name] for name in names]
        invades = way is Way.CONVOY and all(self._view.rules.units[unit.type].invades for unit in units)
        return routing.going_of(self._draft, units, way), routing.lead_of(units, way), invades

    def _shared_targets(self, search: _Search, names: Sequence[str]) -> frozenset[Place]:
        return frozenset.intersection(*(self._targets[search.mode, name] for name in names))

    def _tree(self, search: _Search, names: Sequence[str], turns: int, shunned: set[Place]) -> Tree:
        draft, start, units = self._draft, search.place, [self._able[search][name] for name in names]
        if (way := self._ways.get(search.mode)) is None:
            return routes.fanning(start, sorted(self._shared_targets(search, names)))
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


def _goals(draft: Draft, unit: Unit, way: Way) -> Iterator[Place]:
    """The first is nearly always the only one asked for, and a neighbour needs no search."""
    if way not in IN_ONE_GO and (way is not Way.SAIL or draft.world.effects.sailing):
        yield from sorted(steps(routing.going_of(draft, [unit], way), unit.hex))[:1]
    yield from _near_first(draft, unit, force.goals(draft, unit, way))


def _near_first(draft: Draft, unit: Unit, places: Collection[Place]) -> Iterator[Place]:
    yield from (place for place in draft.rules.map.beside[unit.hex] if place in places)
    yield from sorted(places)
