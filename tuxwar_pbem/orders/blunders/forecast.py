"""How a side's turn will go if no enemy interferes."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import Unit, leading_stance, strongest
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import ends

Blunder = tuple[str | None, str]
"""The unit whose order is to blame, if any, and the warning."""


class Forecast:
    def __init__(self, checked: Checked) -> None:
        self.checked = checked
        self.view = checked.view
        self.rules = checked.view.rules
        self.position = {
            unit: index
            for index, verdict in enumerate(checked.verdicts)
            if isinstance(verdict.order, Force)
            for unit in verdict.order.units
        }
        """Where on the sheet each unit has its order."""
        self.places = ends(checked.draft, checked.legs)
        given = {unit: force for force in checked.plan.forces for unit in force.units}
        self.units = {
            unit.id: replace(unit, standing=given[unit.id].standing) if unit.id in given else unit
            for unit in checked.draft.units.values()
        }
        """Each unit where it starts, with the stance and choices that it will have."""
        self.aloft = {
            unit
            for unit, force in given.items()
            if self.units[unit].type in self.rules.aircraft and (force.route or force.task)
        }
        self.stacks: dict[Place, list[Unit]] = {}
        """What ends the move in each hex, leaving out aircraft in flight."""
        for unit in self.units.values():
            if unit.id not in self.aloft:
                self.stacks.setdefault(self.places[unit.id], []).append(unit)

    def ending_in(self, place: Place, types: Container[str]) -> list[Unit]:
        return [unit for unit in self.stacks.get(place, ()) if unit.type in types]

    def visiting(self, place: Place) -> list[Unit]:
        """The units that could meet an enemy in a hex: those that start there, pass through it, or end there."""
        passing = {unit.id for leg in self.checked.legs if place in leg.route.path[: leg.length] for unit in leg.units}
        return [u for u in self.units.values() if u.id not in self.aloft and (u.hex == place or u.id in passing)]

    def leader(self, stack: Sequence[Unit]) -> Unit:
        """The unit whose order gives a stack its stance and its choices."""
        stance = leading_stance((unit.standing.stance, unit.cv) for unit in stack)
        return strongest(self.rules, [unit for unit in stack if unit.standing.stance is stance])
