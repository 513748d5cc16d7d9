"""Whether a force has an enemy to fight at a place, going by its side's last report."""

from collections.abc import Iterable

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View


def holding_types(rules: Rules, place: Place) -> frozenset[str]:
    """The types that can bring on a battle at a place."""
    return rules.ships if place in rules.map.sea else rules.troops


def enemy_at(view: View, place: Place) -> bool:
    enemies = view.world.enemies[view.side]
    return any(
        enemies.intersection(seen.sides or enemies)
        for seen in view.sightings
        if (seen.hex, seen.turn) == (place, view.turn) and not (seen.ally or seen.gone)
    )


def attacks_in_place(view: View, units: Iterable[Unit], stance: Stance) -> bool:
    """Whether a force that does not move will fall on an enemy that shares its place."""
    return stance is Stance.AGGRESSIVE and any(
        unit.type in holding_types(view.rules, unit.hex) and enemy_at(view, unit.hex) for unit in units
    )
