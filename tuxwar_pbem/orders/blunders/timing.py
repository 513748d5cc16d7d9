"""Warnings about an attack whose parts do not come in on the same turn."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.conditions.contact import enemy_at, holding_types

_Waves = dict[int, list[str]]
"""The blocks of an attack, by the turn on which they are due."""


def piecemeal(outlook: Forecast) -> Iterator[Blunder]:
    for place, waves in _attacks(outlook).items():
        if len(waves) > 1:
            times = "; ".join(f"{listed(units)} on turn {turn}" for turn, units in sorted(waves.items()))
            problem = f"The attack on {outlook.rules.map.label(place)} goes in piecemeal: {times}."
            yield waves[min(waves)][0], f"{problem} To attack together, hold the nearer back."


def aircraft_alone(outlook: Forecast) -> Iterator[Blunder]:
    rules, attacks = outlook.rules, _attacks(outlook)
    for force in outlook.checked.plan.forces:
        place = force.target
        if force.task is not Task.SUPPORT or force.units[0] not in outlook.aloft or not place or place not in attacks:
            continue
        if not any(unit.type in holding_types(rules, place) for unit in outlook.visiting(place)):
            due, units = min(attacks[place].items())
            late = f"{listed(units)} will not reach {rules.map.label(place)} until turn {due}"
            alone = f"{listed(force.units)} will strike it alone this turn"
            yield force.units[0], f"{late}, so {alone}. To join the battle, order the support on turn {due}."


def _attacks(outlook: Forecast) -> dict[Place, _Waves]:
    """Where the sheet sends Aggressive troops, or ships at sea, apart from the side's own quiet cities."""
    view, attacks = outlook.view, dict[Place, _Waves]()
    legs = {leg.units[0].id: leg for leg in outlook.checked.legs}
    for force in outlook.checked.plan.forces:
        leg = legs.get(force.units[0])
        place = leg.route.path[-1] if leg else force.start
        if force.standing.stance is not Stance.AGGRESSIVE:
            continue
        if (not leg or view.world.owners.get(place) == view.side) and not enemy_at(view, place):
            continue
        if any(outlook.units[unit].type in holding_types(view.rules, place) for unit in force.units):
            due = view.turn + 1 + (leg.turns_more if leg else 0)
            attacks.setdefault(place, {}).setdefault(due, []).extend(force.units)
    return attacks
