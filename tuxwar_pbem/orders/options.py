"""Listing a seat's legal orders. Each kind names its candidates, and its own check decides which are legal."""

from tuxwar_pbem.game.news import Halt
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import keys, routing
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import leg_of
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Option, Sheet, Written, as_value
from tuxwar_pbem.orders.stacking import StackCount


def options(view: View) -> list[Option]:
    """Each is legal as a sheet's only order. Moves are one block's, to a neighbour or within this turn."""
    if not view.playing:
        return []
    draft = Draft.of(view)
    stacks = StackCount(draft)
    return [option for listed in keys.CANDIDATES for option in listed(draft) if _legal(view, draft, stacks, option)]


def judged(view: View, draft: Draft, option: Option) -> Order | None:
    """A candidate as its own check passes it, whatever room there is in the stacks; None if it is refused."""
    values = {key: as_value(value) for key, value in option.items()}
    try:
        return keys.judge(next(iter(values)), Fields(values, view, draft), ())
    except Refusal:
        return None


def _legal(view: View, draft: Draft, stacks: StackCount, option: Option) -> bool:
    if (order := judged(view, draft, option)) is None:
        return False
    leg = leg_of(draft, order) if isinstance(order, Force) else None
    if (
        leg
        and leg.halt is not Halt.ARRIVED
        and leg.route.path[-1] not in routing.long_hauls(draft, leg.units, leg.route.way)
    ):
        return False
    # A full stack may yet have room, if some of it is marching away on an earlier turn's order.
    return (
        stacks.fits(order) or not check(view, Sheet(view.side, view.turn + 1, (Written(1, as_value(option)),))).refused
    )
