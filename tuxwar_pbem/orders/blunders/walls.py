"""Warnings about walled cities and sieges."""

from collections.abc import Iterator

from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast


def walls(outlook: Forecast) -> Iterator[Blunder]:
    checked, places = outlook.checked, outlook.places
    view, rules, world = checked.view, checked.view.rules, checked.view.world
    if not rules.walls:
        return
    friends, enemies = world.friends[view.side], world.enemies[view.side]
    for force in checked.plan.forces:
        first, orders = force.units[0], force.standing
        goal = force.route.path[-1] if force.route else force.start
        if checked.draft.units[first].type not in rules.troops:
            continue
        name, owner = rules.map.name(goal), world.owners.get(goal) if goal in rules.walls else None
        in_siege = goal in world.sieges and not force.route
        if orders.shut_in and owner not in friends:
            yield first, f"`shut_in` does nothing at {name}, which is no walled city of yours or an ally's."
        elif orders.assault and owner not in enemies:
            yield first, f"`assault` does nothing at {name}, which is no walled city of an enemy's."
        elif in_siege and orders.stance is Stance.AGGRESSIVE and owner in friends:
            yield first, f"This is a sally. A force that is beaten outside the walls of {name} cannot go back in."
        elif in_siege and orders.stance is Stance.AGGRESSIVE and orders.assault is None:
            yield first, f"This assaults the walls of {name}. To attack only a relieving force, add `assault: no`."
        elif orders.stance is Stance.AGGRESSIVE and owner in enemies and orders.assault is None:
            yield (
                first,
                f"{name} has walls. If its garrison shuts itself in, this besieges it; `assault: yes` storms it.",
            )
    troops = [unit for unit in view.units if unit.type in rules.troops]
    for city in (city for city in world.sieges if world.owners[city] in enemies):
        there = [unit.id for unit in troops if unit.hex == city]
        if there and all(places.get(unit.id, unit.hex) != city for unit in troops):
            yield there[0], f"With {listed(there)} gone, you no longer besiege {rules.map.name(city)}."
