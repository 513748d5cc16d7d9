"""Which moves and builds would end the turn overstacked."""

from collections.abc import Mapping

from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import Leg, Stack, counted, standing_room
from tuxwar_pbem.orders.refusal import Code, Refusal

_NOUNS = {"ground": "troops", "air": "aircraft", "naval": "ships"}


def overstacked(draft: Draft, accepted: Mapping[int, Order], legs: list[Leg]) -> dict[int, Refusal]:
    """Refusals by position on the sheet. Room goes to the orders that were written first."""
    rules, stacks = draft.rules, standing_room(draft, legs)
    if all(count <= rules.stacking.of(arm) for (_, arm), count in stacks.items()):
        return {}
    moving = {unit.id: leg for leg in legs for unit in leg.units}
    for leg in legs:
        if leg.carried and leg.length:
            stacks[leg.end, rules.arm[leg.units[0].type]] -= counted(rules, leg.units)
    arrivals: dict[int, tuple[Stack, int]] = {}
    for position, order in sorted(accepted.items()):
        if isinstance(order, Force) and order.route:
            leg = moving[order.units[0]]
            arrivals[position] = (leg.end, rules.arm[leg.units[0].type]), counted(rules, leg.units)
        elif isinstance(order, Build) and order.id in draft.units and order.id not in moving:
            arrivals[position] = (order.at, rules.arm[order.type]), counted(rules, [draft.units[order.id]])
    for stack, size in arrivals.values():
        stacks[stack] -= size
    refusals = {}
    for position, ((place, arm), size) in arrivals.items():
        total, limit = stacks[place, arm] + size, rules.stacking.of(arm)
        if size and total > limit:
            problem = f"{rules.map.label(place)} would end the turn with {total} {_NOUNS[arm]}; the limit is {limit}."
            remedy = _remedy(accepted[position], room=limit - stacks[place, arm], too_large=size > limit)
            refusals[position] = Refusal(Code.STACKING, problem, remedy)
        else:
            stacks[place, arm] = total
    return refusals


def _remedy(order: Order, *, room: int, too_large: bool) -> str:
    if isinstance(order, Build):
        return "Move a unit out, or move the new block on with an order of its own."
    if too_large:
        return "No hex holds so many: split the force."
    return (
        f"Send only {room}, choose another hex, or move some out."
        if room > 0
        else "Choose another hex, or move some out."
    )
