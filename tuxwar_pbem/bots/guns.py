"""Troops that are left standing beside a likely battle are told to march to its guns."""

from tuxwar_pbem.bots.dispatch import Dispatcher
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.staff.guns import in_earshot


def stand_to(staff: Dispatcher) -> None:
    """Call once every other order is written. The last block in a city or at a centre stays to hold it."""
    pad, board = staff.pad, staff.board
    if not staff.rules.combat.guns or not pad.allows("support"):
        return
    allied = {each.hex for each in pad.view.sightings if each.ally}
    waiting = {each.hex for each in pad.view.battles}

    def urgency(place: Place) -> int:
        """The enemy is in a place that friends will be in, or is next to it."""
        if not (staff.troops_at(place) or place in allied or place in waiting):
            return 0
        return 2 if place in staff.armies else int(any(each in staff.armies for each in board.land_beside[place]))

    for place in sorted(staff.ends):
        troops = sorted(staff.troops_at(place), key=lambda unit: -unit.cv)
        idle = [unit for unit in troops if unit.id not in pad.ordered and unit.hex == place and not unit.route]
        if len(idle) == len(troops) and place in pad.view.world.owners:
            idle = idle[:-1]
        if idle and place not in staff.armies:
            near = in_earshot(staff.rules, (unit.type for unit in idle), place, pad.view.world.effects)
            if (goal := max(sorted(near), key=urgency, default=None)) and urgency(goal):
                pad.send(idle, support=goal)
