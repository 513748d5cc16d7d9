"""What the weather forbids. The checker refuses it, and a standing route waits for better."""

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.refusal import Code, Refusal

_RULE = "Weather: while there is no sailing, nothing leaves port, and ships at sea may only make for a port."


def weatherbound(draft: Draft, way: Way, start: Place, goal: Place) -> bool:
    if draft.world.effects.sailing or way not in (Way.SAIL, Way.CONVOY):
        return False
    return start not in draft.rules.map.sea or goal in draft.rules.map.sea


def need_sailing(draft: Draft, way: Way, start: Place, goal: Place) -> None:
    now = draft.world.conditions
    if now and weatherbound(draft, way, start, goal):
        problem = f"There is no sailing this turn ({', '.join(filter(None, (*now.seasons, now.weather)))})."
        remedy = (
            "Make for a port, or stay where you are." if start in draft.rules.map.sea else "Wait for a better turn."
        )
        raise Refusal(Code.TERRAIN, problem, remedy, _RULE)
