"""Warnings about aircraft and ships whose support will come to nothing."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit, by_strength
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.blunders.openings import usable
from tuxwar_pbem.orders.force import Force


def wasted(outlook: Forecast) -> Iterator[Blunder]:
    missions: dict[tuple[Place, Arm], list[Force]] = {}
    for force in outlook.checked.plan.forces:
        if force.task is Task.SUPPORT and force.target:
            missions.setdefault((force.target, outlook.rules.arm[outlook.units[force.units[0]].type]), []).append(force)
    for (place, arm), forces in missions.items():
        mission = _Mission(outlook, place, arm, [outlook.units[unit] for force in forces for unit in force.units])
        for force in forces:
            units = [outlook.units[unit] for unit in force.units]
            hopeless = mission.hopeless(units)
            for warning in (hopeless,) if hopeless else (mission.crowded(units), mission.harmless(units)):
                if warning:
                    yield force.units[0], warning


class _Mission:
    """All the aircraft, or all the ships, that support one hex."""

    def __init__(self, outlook: Forecast, place: Place, arm: Arm, sent: list[Unit]) -> None:
        self.outlook, self.place, self.arm, self.sent = outlook, place, arm, sent
        self.rules = outlook.rules
        self.label = self.rules.map.label(place)
        self.at_sea = place in self.rules.map.sea
        holding = self.rules.ships if self.at_sea else self.rules.troops
        if place in self.rules.map.canal_hexes:
            holding = self.rules.ships | self.rules.troops
        self.holders = [unit for unit in outlook.visiting(place) if unit.type in holding]
        """The side's own units that could have a battle there."""

    def hopeless(self, units: list[Unit]) -> str | None:
        outlook, view = self.outlook, self.outlook.view
        if not view.world.enemies[view.side]:
            return "You are at war with nobody this turn, so there will be no fight to support."
        if self.arm is Arm.AIR:
            return self._too_dark()
        if outlook.places[units[0].id] == self.place:
            return f"These ships will be in {self.label} themselves, so `support` adds nothing."
        if not self.holders and not outlook.checked.draft.others:
            none = f"you will have no {'ships' if self.at_sea else 'troops'} in {self.label} to fight one"
            return f"Ships only join a battle, and {none}."
        return None

    def _too_dark(self) -> str | None:
        outlook = self.outlook
        stack = outlook.stacks.get(self.place) or self.holders
        if not set(stack_ids := [unit.id for unit in stack]) & {unit.id for unit in self.holders}:
            return None
        leader = outlook.leader(stack)
        time, light = leader.standing.time, self.rules.combat.times[leader.standing.time]
        if 0 < light.aircraft_from <= light.rounds:
            return None
        if "time" not in usable(self.rules, leader.standing.stance, moves=leader.hex != self.place):
            return None
        attack = f"{listed(stack_ids)} would attack {self.label} at {time}"
        return f"{attack}, when no aircraft fly, so these would take no part in that battle."

    def crowded(self, units: list[Unit]) -> str | None:
        rules, limit = self.rules, self.rules.stacking.of(self.arm)
        based = [unit for unit in self.outlook.stacks.get(self.place, ()) if rules.arm[unit.type] is self.arm]
        # Those in the hex take part in a battle there, but not in a strike on it.
        rivals = {unit.id: unit for unit in (*self.sent, *(based if self.holders else ()))}
        ranked = by_strength(rules, [unit for unit in rivals.values() if unit.type in rules.fighting])
        if left_out := [unit.id for unit in ranked[limit:] if unit in units]:
            noun = "aircraft" if self.arm is Arm.AIR else "ships"
            return (
                f"Only your {limit} strongest {noun} can take part at {self.label}, "
                f"and you have {len(ranked)} there: {listed(left_out)} would be left out."
            )
        return None

    def harmless(self, units: list[Unit]) -> str | None:
        rules, foe = self.rules, Arm.NAVAL if self.at_sea else Arm.GROUND
        seen = next((each for each in self.outlook.view.sightings if each.hex == self.place and not each.ally), None)
        there = {foe, *((seen.arm, *(rules.arm[code] for code in seen.types)) if seen else ())}
        if self.arm is Arm.AIR and (self.holders or any(foe in rules.units[unit.type].hits for unit in self.sent)):
            there.add(Arm.AIR)  # To fly cover for others is a sound order.
        if unarmed := [unit.id for unit in units if there.isdisjoint(rules.units[unit.type].hits)]:
            targets = "ships" if self.at_sea else "ground units"
            return f"{listed(unarmed)} cannot hit {targets}, and you know of nothing else to fire at in {self.label}."
        return None
