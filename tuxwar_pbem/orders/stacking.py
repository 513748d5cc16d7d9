"""Which moves and builds would end the turn overstacked."""

from collections.abc import Mapping

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import Leg, Stack, counted, leg_of, on_the_walls, standing_room
from tuxwar_pbem.orders.merge import Merge
from tuxwar_pbem.orders.refusal import Code, Refusal

_NOUNS = {"ground": "troops", "air": "aircraft", "naval": "ships"}


class StackCount:
    """How full each stack is, while a sheet is written order by order.

    A unit counts where it stands until it is sent away, even on the walls, so `overstacked` refuses nothing that was
    found to fit.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft, self._counts = draft, standing_room(draft, ())
        if draft.world.sieges:
            self._counts.update(on_the_walls(draft))

    def room(self, place: Place, arm: Arm) -> int:
        return self._draft.rules.stacking.of(arm) - self._counts[place, arm]

    def fits(self, order: Order) -> bool:
        arm, size, start, end = self._shift(order)
        return not size or end is None or self.room(end, arm) >= (0 if end == start else size)

    def add(self, order: Order) -> None:
        """Call before the order is applied."""
        arm, size, start, end = self._shift(order)
        for place, change in ((start, -size), (end, size)):
            if place:
                self._counts[place, arm] += change

    def _shift(self, order: Order) -> tuple[Arm, int, Place | None, Place | None]:
        """The class and number of the blocks that an order moves, from where, and to where. None is off the map."""
        draft, rules = self._draft, self._draft.rules
        if isinstance(order, Build):
            return rules.arm[order.type], order.type in rules.fighting, None, order.at
        if isinstance(order, Merge):
            gone = [draft.units[each] for each in order.others]
            return rules.arm[gone[0].type], counted(rules, gone), gone[0].hex, None
        if isinstance(order, Force) and (leg := leg_of(draft, order)) and leg.length:
            return rules.arm[leg.units[0].type], counted(rules, leg.units), order.start, leg.end
        return Arm.GROUND, 0, None, None


def all_fit(draft: Draft, legs: list[Leg]) -> bool:
    """Whether there is plainly room for all, counting even those on the walls. If not, `overstacked` must say."""
    limits, arm, places = draft.rules.stack_of, draft.rules.arm, {}
    for leg in legs:
        for unit in leg.units:
            places[unit.id] = leg.end
    room: dict[Stack, int] = {}
    for unit in (*draft.units.values(), *draft.engaged.values()):
        if unit.type in limits:
            stack = places.get(unit.id, unit.hex), arm[unit.type]
            room[stack] = room.get(stack, limits[unit.type]) - 1
    return not room or min(room.values()) >= 0


def overstacked(draft: Draft, accepted: Mapping[int, Order], legs: list[Leg]) -> dict[int, Refusal]:
    """Refusals by position on the sheet. Room goes to the orders that were written first."""
    rules, stacks = draft.rules, standing_room(draft, legs)
    moving = {unit.id: leg for leg in legs for unit in leg.units}
    for leg in legs:
        if leg.carried and leg.length:
            stacks[leg.end, rules.arm[leg.units[0].type]] -= counted(rules, leg.units)
    arrivals: dict[int, tuple[Stack, int]] = {}
    for position, order in sorted(accepted.items()):
        if isinstance(order, Force) and order.route and (leg := moving[order.units[0]]).length:
            arrivals[position] = (leg.end, rules.arm[leg.units[0].type]), counted(rules, leg.units)
        elif isinstance(order, Build) and order.id in draft.units and order.id not in moving:
            arrivals[position] = (order.at, rules.arm[order.type]), counted(rules, [draft.units[order.id]])
    for stack, size in arrivals.values():
        stacks[stack] -= size
    refusals = {}
    for position, ((place, arm), size) in arrivals.items():
        total, limit = stacks[place, arm] + size, rules.stacking.of(arm)
        if size and total > limit:
            blocks = f"{total} {_NOUNS[arm]}" + " besides its garrison" * ((place, arm) in on_the_walls(draft))
            problem = f"{rules.map.label(place)} would end the turn with {blocks}; the limit is {limit}."
            remedy = _remedy(
                accepted[position], rules.map.noun, room=limit - stacks[place, arm], too_large=size > limit
            )
            refusals[position] = Refusal(Code.STACKING, problem, remedy)
        else:
            stacks[place, arm] = total
    return refusals


def _remedy(order: Order, noun: str, *, room: int, too_large: bool) -> str:
    if isinstance(order, Build):
        return "Move a unit out, or move the new block on with an order of its own."
    if too_large:
        return f"No {noun} holds so many: split the force."
    return (
        f"Send only {room}, choose another {noun}, or move some out."
        if room > 0
        else f"Choose another {noun}, or move some out."
    )
