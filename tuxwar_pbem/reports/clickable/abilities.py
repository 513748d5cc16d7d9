"""Which kinds of order each block can be given, by the checker's verdict on samples of them."""

from collections.abc import Collection, Hashable, Iterator
from copy import copy
from itertools import islice

from msgspec import Struct

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.routes import IN_ONE_GO
from tuxwar_pbem.game.terms import Stance, Way
from tuxwar_pbem.game.units import AT_REST, Unit, free_id
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.ways.reach import steps
from tuxwar_pbem.orders import force, routing
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.options import judged
from tuxwar_pbem.orders.sheet import Option

LABELS: dict[str, str] = {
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
_HOLD: Option = {"stance": AT_REST.stance.value}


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


class Ability(Struct):
    modes: dict[str, frozenset[Place]]
    """A task has its targets, and a way of travel has none."""
    extras: list[Option] | None
    """The orders that need no place picked, other than a stance. None if it cannot even be told to hold."""


class Abilities:
    """One candidate that passes speaks for those that differ from it only in their place, and for like blocks."""

    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self._draft, self._alone = view, draft, copy(draft)
        self.modes: dict[str, Mode] = {}
        self.ways: dict[str, Way] = {}
        """The modes that are ways of travel."""
        self._known: dict[Hashable, Ability] = {}
        self._allowed: dict[Hashable, bool] = {}
        self._passed: dict[Hashable, str] = {}
        self._ids = Table[str, str](lambda code: free_id(code, draft.all_units))

    def unbuilt(self, code: str, place: Place) -> Unit:
        return Unit(self._draft.side, self._ids[code], code, self._view.rules.units[code].steps[0], place)

    def of(self, unit: Unit) -> Ability:
        key = unit.type, unit.hex, unit.route if unit.route and unit.route.progress else None
        if key not in self._known:
            self._known[key] = self._find(unit)
        return self._known[key]

    def _find(self, unit: Unit) -> Ability:
        draft, kin = self._draft, _kin(self._draft, unit)
        aims, near, plain = force.missions(draft, unit), list[Place](), list[Option]()
        for option in force.of_ground(draft, unit):
            if (place := option.get("support")) and place in draft.rules.map.ground:
                near.append(str(place))
            else:
                plain.append({key: value for key, value in option.items() if key != "units"})
        if near:
            aims[Task.SUPPORT] = near
        extras = [fields for fields in plain if self._allows((kin, bool(near)), unit, fields)]
        modes: dict[str, frozenset[Place]] = {}
        for way in force.ways_of(draft, unit):
            goals, sure = _goals(draft, unit, way)
            if goals and (mode := self._mode_of(kin if sure else (unit.type, unit.hex), unit, way, goals)):
                modes[mode] = frozenset()
        for task, places in aims.items():
            if mode := self._mode_of(kin, unit, task, places):
                modes[mode] = frozenset(places)
        return Ability(modes, extras if extras or self._allows(kin, unit, _HOLD) else None)

    def _allows(self, kin: Hashable, unit: Unit, fields: Option) -> bool:
        if (key := (kin, *fields.items())) not in self._allowed:
            self._allowed[key] = self._judged(unit, Option({"units": [unit.id]}) | fields) is not None
        return self._allowed[key]

    def _mode_of(self, kin: Hashable, unit: Unit, use: Way | Task, places: Collection[Place]) -> str | None:
        if mode := self._passed.get((kin, use)):
            return mode
        for place in islice(_near_first(self._draft, unit, places), _MOST_TRIED):
            aim = Option({"units": [unit.id], use.value: place})
            option = force.move(unit, use, place) if isinstance(use, Way) else aim
            if isinstance(order := self._judged(unit, option), Force):
                mode = self._passed[kin, use] = str(order.route.way if order.route else order.task)
                if mode not in self.modes:
                    self._describe(mode, unit, option, order)
                return mode
        return None

    def _describe(self, mode: str, unit: Unit, option: Option, order: Force) -> None:
        stances = tuple(each for each in Stance if self._judged(unit, option | {"stance": each.value}))
        _, key, *rest = option
        way = order.route.way if order.route else None
        if way:
            self.ways[mode] = way
        self.modes[mode] = Mode(
            LABELS.get(mode, mode.title()),
            key,
            {each: option[each] for each in rest},
            order.standing.stance,
            stances,
            waypoints=way not in (None, Way.FLIGHT),
            beside=(Task.SUPPORT,) if way is Way.SAIL else (),
        )

    def _judged(self, unit: Unit, option: Option) -> Order | None:
        if unit.id in self._draft.units:
            return judged(self._view, self._draft, option)
        self._alone.units = {unit.id: unit}
        return judged(self._view, self._alone, option)


def _kin(draft: Draft, unit: Unit) -> Hashable:
    """All that the checker asks of a block, beyond what its candidates show."""
    return unit.type, unit.hex if unit.hex in draft.world.sieges else None


def _goals(draft: Draft, unit: Unit, way: Way) -> tuple[Collection[Place], bool]:
    """Some places to try a move to, and whether they are known to be within reach. A neighbour needs no search."""
    if way is Way.CONVOY and unit.hex not in draft.rules.map.ports:
        return (), True
    if way in IN_ONE_GO:
        return force.goals(draft, unit, way), draft.rules.map.hexed
    if way is Way.SAIL and not draft.world.effects.sailing:
        return force.goals(draft, unit, way), False
    return steps(routing.going_of(draft, [unit], way), unit.hex), True


def _near_first(draft: Draft, unit: Unit, places: Collection[Place]) -> Iterator[Place]:
    yield from (place for place in draft.rules.map.beside[unit.hex] if place in places)
    yield from sorted(places)
