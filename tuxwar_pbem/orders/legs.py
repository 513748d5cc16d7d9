"""How far each of a side's forces will get this turn if no enemy interferes."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Halt
from tuxwar_pbem.game.routes import IN_ONE_GO, Going, advance, open_for, stages
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Route, Unit
from tuxwar_pbem.orders.conditions.weatherbound import weatherbound
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.routing import going_of, may_land

Stack = tuple[Place, Arm]


class Leg(Struct, gc=False):
    """This turn's part of a route."""

    units: list[Unit]
    route: Route
    how: Going
    length: int
    halt: Halt
    carried: bool
    progress: int = 0
    """The Move that it will have made beyond `end`."""

    @property
    def end(self) -> Place:
        return self.route.path[self.length - 1] if self.length else self.units[0].hex

    @property
    def turns_more(self) -> int:
        """How many turns the route takes after this one."""
        return len(stages(self.how, self.end, self.route.path[self.length :], self.progress))


def legs_of(draft: Draft, forces: Iterable[Force], *, giving_way: bool = False) -> list[Leg]:
    """The legs of the side's new routes, and of its routes carried over, which halt short of an overstack.

    With `giving_way` the new routes then halt too, the last first, since several commands wrote them.
    """
    legs: list[Leg] = []
    idle = draft.units.copy()
    for force in forces:
        units = []
        for each in force.units:
            idle.pop(each, None)
            if force.route:
                units.append(draft.units[each])
        if force.route:
            legs.append(_leg(draft, units, force.route))
    groups: dict[tuple[str, Place, Route], list[Unit]] = {}
    for unit in idle.values():
        if unit.route:
            groups.setdefault((unit.route.force, unit.hex, unit.route), []).append(unit)
    if not groups and not giving_way:
        return legs
    # The newest route is the first to give way.
    carried = [_leg(draft, groups[key], key[2], carried=True) for key in sorted(groups, key=lambda key: key[:2])[::-1]]
    if yielding := carried + legs[::-1] if giving_way else carried:
        _give_way(draft.rules, yielding, standing_room(draft, legs + carried))
    return legs + carried


def leg_of(draft: Draft, force: Force) -> Leg | None:
    """The first leg of a force's new route, if it has one."""
    return _leg(draft, [draft.units[each] for each in force.units], force.route) if force.route else None


def counted(rules: Rules, units: Iterable[Unit]) -> int:
    """How many of some units count towards stacking."""
    return sum(unit.type in rules.fighting for unit in units)


def ends(draft: Draft, legs: Iterable[Leg]) -> dict[str, Place]:
    """Where each unit ends the turn."""
    places = {unit.id: unit.hex for unit in draft.units.values()}
    for leg in legs:
        end = leg.end
        for unit in leg.units:
            places[unit.id] = end
    return places


def standing_room(draft: Draft, legs: Iterable[Leg]) -> Counter[Stack]:
    """How many units take up room in each stack as the turn ends."""
    arm, fighting, places = draft.rules.arm, draft.rules.fighting, ends(draft, legs)
    stacks = Counter([(places[unit.id], arm[unit.type]) for unit in draft.units.values() if unit.type in fighting])
    if draft.engaged:
        stacks.update((unit.hex, arm[unit.type]) for unit in draft.engaged.values() if unit.type in fighting)
    if draft.world.sieges:
        stacks.subtract(on_the_walls(draft))
    return stacks


def on_the_walls(draft: Draft, teammates: Iterable[Unit] = ()) -> Counter[Stack]:
    """Besieged troops, up to a full stack, take no room from a relief: they cannot march out to make any."""
    rules, units = draft.rules, (*draft.units.values(), *draft.engaged.values(), *teammates)
    troops = (unit for unit in units if unit.type in rules.fighting and rules.arm[unit.type] is Arm.GROUND)
    inside = Counter(unit.hex for unit in troops if draft.world.shuts_in(draft.side, unit.hex))
    return Counter({(city, Arm.GROUND): min(blocks, rules.stacking.ground) for city, blocks in inside.items()})


def _leg(draft: Draft, units: list[Unit], route: Route, *, carried: bool = False) -> Leg:
    how, start = going_of(draft, units, route.way), units[0].hex
    if carried and route.way in IN_ONE_GO and not may_land(draft, units, route.way, route.path[-1]):
        return Leg(units, route, how, 0, Halt.ROUTE_CLOSED, carried)
    if draft.world.conditions and weatherbound(draft, route.way, start, route.path[-1]):
        return Leg(units, route, how, 0, Halt.WEATHER, carried, route.progress)
    length, halt, progress = _stage(how, start, route.path, route.progress)
    return Leg(units, route, how, length, halt, carried, progress)


@lru_cache(maxsize=1 << 12)
def _stage(how: Going, start: Place, path: tuple[Place, ...], progress: int) -> tuple[int, Halt, int]:
    """The places entered, why no more, and the progress beyond them. The turn asks what the checker has asked."""
    due, progress = advance(how, start, path, progress)
    if (length := open_for(how, start, path, due)) == len(path):
        return length, Halt.ARRIVED, 0
    on_a_link = progress and how.way not in IN_ONE_GO
    if length < due or (on_a_link and path[length] not in how.exits((start, *path)[length], path[-1])):
        return length, Halt.ROUTE_CLOSED, 0
    return length, Halt.UNDER_WAY, progress


def _give_way(rules: Rules, carried: list[Leg], stacks: Counter[Stack]) -> None:
    settled = False
    while not settled:
        settled = True
        for leg in carried:
            arm, size = rules.arm[leg.units[0].type], counted(rules, leg.units)
            while size and leg.length and stacks[leg.end, arm] > rules.stacking.of(arm):
                stacks[leg.end, arm] -= size
                _stop_short(leg)
                stacks[leg.end, arm] += size
                settled = False


def _stop_short(leg: Leg) -> None:
    """The force waits 1 Move from the last place that it would have entered."""
    leg.halt = Halt.OVERSTACK
    if leg.route.way in IN_ONE_GO:
        leg.length, leg.progress = 0, leg.how.length(leg.units[0].hex, leg.route.path) - 1
    else:
        leg.length -= 1
        leg.progress = leg.how.cost(leg.end, leg.route.path[leg.length]) - 1
