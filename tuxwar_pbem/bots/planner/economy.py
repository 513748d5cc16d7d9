"""Production: every step and block that could be bought is given a worth for its price, and the best go first."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from tuxwar_pbem.bots.chores import full_cv
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner.odds import strength, total
from tuxwar_pbem.bots.planner.situation import Situation
from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.terms import Arm, Duty
from tuxwar_pbem.game.units import by_hex, free_id, where_it_belongs
from tuxwar_pbem.orders.buying import step_cost


class _Purchase(NamedTuple):
    merit: float
    place: Place
    type: str
    unit: str
    """Empty for a new block."""


class Buyer:
    def __init__(self, pad: Pad, situation: Situation, worth: dict[Place, float]) -> None:
        self.pad, self.situation, self.worth = pad, situation, worth
        self.rules, self.board, self.side, self.pp = pad.rules, pad.rules.map, pad.view.side, pad.draft.pp
        mix = self.rules.sides[self.side].mix
        self.full = {code: full_cv(self.rules, self.side, code) for code in mix if pad.allows(code)}
        self.cost = {code: step_cost(self.rules, self.side, code) for code in mix}
        self.stacks = by_hex(pad.draft.units.values())
        self.prizes = [city for city in self.board.pp if pad.view.world.owners[city] in (None, *situation.enemies)]
        self.need = Table[Place, float](self._need)
        self.wanted = Counter[Place]()

    def buy(self) -> None:
        wishes = sorted((*self._steps(), *self._blocks()), reverse=True)
        # Steps that any city can pay for are paid from where the pp are least wanted.

        for wish in wishes:
            if not self.rules.units[wish.type].reinforced_anywhere and (wish.unit or self.pad.draft.in_pool(wish.type)):
                self.wanted[wish.place] += self.cost[wish.type] * 2
        for wish in wishes:
            if wish.unit:
                self._fill(wish.unit)
            else:
                self._build(wish.type, wish.place)
        for wish in wishes:
            while not wish.unit and wish.type in self.rules.fighting and self._build(wish.type, wish.place, spare=True):
                pass

    def _need(self, place: Place) -> float:
        """How much a step is wanted in a place: to hold it, or to attack from it."""
        situation, rules = self.situation, self.rules
        near = nsmallest(3, self.prizes, key=lambda prize: self.board.distance(prize, place))
        code = min(rules.troops, default="")
        pull = max((min(self.worth[p], 25) * 0.6 ** situation.turns(p, code)[place] for p in near if code), default=0)
        if place not in self.pp:
            return 1.3 + pull / 10
        troops = [unit for unit in self.stacks.get(place, ()) if unit.type in rules.troops]
        garrison = total(strength(rules, unit.type, unit.cv, place, holding=True) for unit in troops)
        risks = (
            situation.loss_at(place, foes[place], garrison).chance for foes in (situation.threat, situation.looming)
        )
        return 1 + pull / 10 + min(4, self.worth[place] * sum(risks) / 12)

    def _use(self, code: str, place: Place) -> float:
        """What a step of a type is worth there, for each pp."""
        kind = self.rules.units[code]
        hit = kind.hits.get(Arm.GROUND, 0)
        if kind.duty is not Duty.COMBAT:
            use = 0.05
        elif kind.arm is Arm.GROUND:
            use = (0.6 + 0.4 * hit + 0.1 * kind.move + 0.1 * bool(kind.garrison)) * self.need[place]
        elif kind.arm is Arm.AIR:
            use = 0.55 + 0.4 * hit + 0.05 * kind.move
        else:
            use = 0.35 + 0.2 * hit + 0.1 * kind.hits.get(Arm.NAVAL, 0) * kind.steps[-1] / len(kind.steps)
        return use / (0.35 + 0.65 * self.cost[code])

    def _steps(self) -> Iterator[_Purchase]:
        for unit in self.pad.draft.units.values():
            kind = self.rules.units[unit.type]
            able = kind.duty is not Duty.RESOURCE and (kind.reinforced_anywhere or unit.hex in self.pp)
            if able and unit.cv < self.full.get(unit.type, 0):
                yield _Purchase(self._use(unit.type, unit.hex), unit.hex, unit.type, unit.id)

    def _blocks(self) -> Iterator[_Purchase]:
        rules = self.rules
        units, supply = self.pad.view.units, self.pad.view.supply
        stores = sum(rules.units[unit.type].duty is Duty.SUPPLY for unit in units)
        hungry = stores < len({unit.hex for unit in units if unit.type in rules.troops and not supply[unit.hex].cities})
        for code in self.full:
            limits = rules.build_rules(self.side, code)
            useful = code in rules.fighting or (hungry and rules.units[code].duty is Duty.SUPPLY)
            if not useful or self.pad.draft.in_pool(code) < 1 or not all(rule.build for rule in limits):
                continue
            for city in self.pp:
                sited = all(not rule.build_at or city in map(self.board.at, rule.build_at) for rule in limits)
                if sited and self.pp[city] and where_it_belongs(rules, code, city) is None:
                    yield _Purchase(0.95 * self._use(code, city), city, code, "")

    def _affords(self, city: Place, code: str) -> int:
        return self.pp[city] // self.cost[code] if self.cost[code] else len(self.rules.units[code].steps)

    def _fill(self, unit_id: str) -> None:
        rules, unit = self.rules, self.pad.draft.units[unit_id]
        payers = [unit.hex]
        if rules.units[unit.type].reinforced_anywhere:
            payers = [city for city in self.pad.view.supply[unit.hex].cities if self.pp.get(city)]
            # A city under threat keeps its last pp for a block of its own.
            payers.sort(key=lambda city: min(self.wanted[city], 6) + 2 * self.need[city] - self.pp[city] / 2)
        room = rules.steps_in(unit.type, self.full[unit.type]) - rules.steps_in(unit.type, unit.cv)
        for city in payers:
            for steps in range(min(room, self._affords(city, unit.type)), 0, -1):
                if self.pad.work(reinforce=unit_id, steps=str(steps), **({} if city == unit.hex else {"from": city})):
                    room -= steps
                    break

    def _build(self, code: str, city: Place, *, spare: bool = False) -> bool:
        """A block that other cities can fill up starts small, to leave this one's pp for more."""
        kind, draft = self.rules.units[code], self.pad.draft
        steps = [cv for cv in kind.steps if cv <= self.full[code]]
        size = min(self._affords(city, code), 1 if kind.reinforced_anywhere else len(steps))
        small = not kind.reinforced_anywhere and size < min(2, len(steps))
        if not size or draft.in_pool(code) < 1 or (small and not spare):
            return False
        unit_id = free_id(code, draft.all_units)
        if not self.pad.work(build=code, at=city, cv=str(steps[size - 1])):
            return False
        if kind.reinforced_anywhere:
            self._fill(unit_id)
        return True
