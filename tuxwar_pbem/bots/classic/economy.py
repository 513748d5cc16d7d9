"""The classic style's production: repairs, resources, new steps and new blocks."""

from tuxwar_pbem.bots.chores import full_cv, repair_and_convert
from tuxwar_pbem.bots.classic.outlook import Outlook
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Duty
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.buying import step_cost


def produce(pad: Pad, outlook: Outlook) -> None:
    if pad.view.turn + 1 < pad.rules.production.from_turn:
        return
    repair_and_convert(pad)
    buyer = _Buyer(pad, outlook)
    buyer.refit(pad.rules.troops)
    buyer.build(pad.rules.troops)
    buyer.refit(pad.rules.aircraft)
    buyer.top_up()
    buyer.build(pad.rules.aircraft)
    buyer.refit(pad.rules.ships)
    buyer.build(pad.rules.ships)
    if any(not line.cities for line in pad.view.supply.values()):
        buyer.build(frozenset(code for code, kind in pad.rules.units.items() if kind.duty is Duty.SUPPLY))


class _Buyer:
    def __init__(self, pad: Pad, outlook: Outlook) -> None:
        self.pad, self.outlook, self.rules, self.side = pad, outlook, pad.rules, pad.view.side
        self.pp = pad.draft.pp
        self.full = {code: full_cv(self.rules, self.side, code) for code in self.rules.sides[self.side].mix}
        self.cities = sorted(self.pp, key=self._calm)
        """From the front to the rear."""

    def _calm(self, city: Place) -> float:
        pressure = self.outlook.threat[city] * self.outlook.stakes[city]
        return min(self.outlook.from_front[city], 9) - pressure / 60

    def _punch(self, code: str) -> float:
        kind = self.rules.units[code]
        return kind.hits.get(Arm.GROUND, 0) + kind.move / 10

    def _short(self, types: frozenset[str]) -> list[Unit]:
        return [
            unit
            for unit in self.pad.draft.units.values()
            if unit.type in types and unit.cv < self.full.get(unit.type, 0)
        ]

    def _add_steps(self, unit_id: str, city: Place) -> None:
        unit, rules = self.pad.draft.units[unit_id], self.rules
        room = rules.steps_in(unit.type, self.full[unit.type]) - rules.steps_in(unit.type, unit.cv)
        for steps in range(min(room, self._affords(city, unit.type)), 0, -1):
            if self.pad.work(reinforce=unit_id, steps=str(steps), **({} if city == unit.hex else {"from": city})):
                return

    def _affords(self, city: Place, code: str) -> int:
        cost = step_cost(self.rules, self.side, code)
        return self.pp[city] // cost if cost else len(self.rules.units[code].steps)

    def refit(self, types: frozenset[str]) -> None:
        """Add steps to the blocks that only the city where they stand can pay for."""
        for unit in sorted(self._short(types), key=lambda unit: -self._punch(unit.type)):
            if unit.hex in self.pp and not self.rules.units[unit.type].reinforced_anywhere:
                self._add_steps(unit.id, unit.hex)

    def top_up(self) -> None:
        """Add steps to the troops that any city can pay for, from the rear, whose pp are of least use in place."""
        units = [unit for unit in self._short(self.rules.troops) if self.rules.units[unit.type].reinforced_anywhere]
        payers = sorted(self.cities, key=lambda city: (self.rules.map.pp[city] > 1, -self._calm(city)))
        for unit in sorted(units, key=lambda unit: self.outlook.from_front[unit.hex]):
            line = self.pad.view.supply[unit.hex].cities
            for city in payers:
                if self.pp[city] and city in line and self.pad.draft.units[unit.id].cv < self.full[unit.type]:
                    self._add_steps(unit.id, city)

    def build(self, types: frozenset[str]) -> None:
        for code in sorted((code for code in self.full if code in types), key=lambda code: -self._punch(code)):
            kind = self.rules.units[code]
            steps = [cv for cv in kind.steps if cv <= self.full[code]]
            for city in self.cities:
                if self.pad.draft.in_pool(code) < 1:
                    break
                # A block that other cities can fill up starts small, to leave this one's pp for more blocks.
                scarce = any(rule.build_at for rule in self.rules.build_rules(self.side, code))
                small = kind.reinforced_anywhere
                size = min(self._affords(city, code), 1 if small else len(steps))
                if size >= min(len(steps), 1 if small or scarce else 2):
                    self.pad.work(build=code, at=city, cv=str(steps[size - 1]))
