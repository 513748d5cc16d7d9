"""Sharing the troops out: each place bids for the blocks that would gain most there, and the best bid wins."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush, nsmallest
from math import inf

from msgspec.structs import replace

from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.odds import Belligerent, Firepower, Ground, best_attack, has_cover
from tuxwar_pbem.bots.planner.worth import coveted
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.routing import destinations

_LEAST = 0.08
"""The gain, for each point of a block's usefulness, below which it is not worth sending."""
_NOW, _NEXT = 0.55, 0.13
"""How likely an enemy is to make an attack that it would win, this turn and the next."""
_RETAKEN = 0.7
"""How much of a prize's worth goes, if the enemy around it is sure to be able to take it back."""
_UPROOTED = 0.5
"""What it adds to a block's price that it must leave a city of its side."""
_STAYS = 0.55
"""The chance that a force in the open is still there when it is attacked."""
_CHOICES = 7
"""How many of the nearest places to take each block is offered to."""
_WARY = 3
"""For so many turns a side that empty cities revert to stays in those that a rush would go for."""
_FARTHEST = 8
"""The most turns that a block travels to a mission."""


class Mission:
    """Some blocks, and the place that they are for."""

    def __init__(self, hq: Headquarters, place: Place, worth: float) -> None:
        self.hq, self.place, self.worth = hq, place, worth * hq.alarms.get(place, 1)
        self.away: dict[str, float] = {}
        """The turns that each block on offer would take to arrive. 1 is this turn."""
        self.prices: dict[str, float] = {}
        self.offered: list[Unit] = []
        self.party: list[Unit] = []

    def offer(self, unit: Unit, turns: float) -> None:
        if turns <= _FARTHEST:
            self.away[unit.id], self.prices[unit.id] = turns, self._price(unit)
            self.offered.append(unit)

    def at_hand(self, party: Sequence[Unit]) -> list[Unit]:
        return [unit for unit in party if self.away[unit.id] == 1]

    def value(self, party: Sequence[Unit]) -> float:
        raise NotImplementedError

    def price(self, unit: Unit) -> float:
        return self.prices[unit.id]

    def _price(self, unit: Unit) -> float:
        """How much the block would be missed elsewhere."""
        kind = self.hq.rules.units[unit.type]
        if kind.arm is not Arm.GROUND:
            return (0.4 + self.hq.fire(unit) * 0.6 + 0.5 * (kind.arm is Arm.NAVAL)) * (1 + (unit.hex != self.place))
        moving = 0 if unit.hex == self.place else _UPROOTED if unit.hex in self.hq.pad.draft.pp else 0.15
        moving += _UPROOTED * (self.hq.needs_depot(unit) and self.place not in self.hq.depots(unit))
        return 0.7 + unit.cv / 8 + self.hq.fire(unit) * kind.move / 3 + moving

    def bundles(self, free: list[Unit], room: int) -> Iterator[list[Unit]]:
        raise NotImplementedError

    def bid(self, taken: set[str]) -> tuple[float, list[Unit]]:
        rules = self.hq.rules
        free = [unit for unit in self.offered if unit.id not in taken]
        room = rules.stacking.ground - sum(unit.type in rules.troops for unit in self.party)
        if not free or room < 1:
            return 0, []
        now = self.value(self.party)
        bids = (
            ((self.value([*self.party, *more]) - now) / sum(map(self.price, more)), more)
            for more in self.bundles(free, room)
        )
        return max(bids, key=lambda bid: bid[0], default=(0, []))


class Guard(Mission):
    """Keeping a place of the side's own."""

    def __init__(self, hq: Headquarters, place: Place) -> None:
        super().__init__(hq, place, hq.worth[place] * hq.temper.guard)
        self.needs_garrison = hq.rules.sides[hq.pad.view.side].needs_garrisons
        self._risks: dict[tuple[bool, Firepower], float] = {}

    def risk(self, party: Sequence[Unit], *, later: bool = False) -> float:
        hq, situation = self.hq, self.hq.situation
        troops = [unit for unit in party if unit.type in hq.rules.troops]
        foe = (situation.looming if later else situation.threat)[self.place]
        if not foe.chance or not troops:
            return foe.chance
        key = later, hq.strength(troops if later else [*map(self._on_arrival, troops)], self.place, holding=True)
        if key not in self._risks:
            self._risks[key] = situation.loss_at(self.place, foe, key[1]).chance
        return self._risks[key]

    def _on_arrival(self, unit: Unit) -> Unit:
        """A block that hurries in by road may be caught in column, so it counts for half."""
        trip = self.hq.reach(unit).get(self.place)
        return replace(unit, cv=(unit.cv + 1) // 2) if trip and trip.how.way is Way.ROAD else unit

    def value(self, party: Sequence[Unit]) -> float:
        here = self.at_hand(party)
        if self.needs_garrison and not here:
            return 0
        return self.worth * (1 - _NOW * self.risk(here)) * (1 - _NEXT * self.risk(party, later=True))

    def bundles(self, free: list[Unit], room: int) -> Iterator[list[Unit]]:
        free.sort(key=lambda unit: (self.away[unit.id], self.price(unit) / (unit.cv + 1)))
        troops = [unit for unit in free if unit.type in self.hq.rules.troops]
        yield from ([unit] for unit in troops[:2])
        yield from (troops[:count] for count in range(2, min(room, len(troops)) + 1))
        if not self.party and (others := [unit for unit in free if unit not in troops]):
            yield [min(others, key=self.price)]


class Attack(Mission):
    """Taking a place, or falling on a force in the open."""

    def __init__(self, hq: Headquarters, place: Place) -> None:
        self.prize = place in hq.prizes
        super().__init__(hq, place, hq.worth[place] * hq.ambition if self.prize else 0)
        self.foe = hq.situation.garrison[place]
        self.ground = Ground(has_cover(hq.rules, place), self.prize, self.foe.doubt)
        self.air = sum(map(hq.fire, hq.planes_for(place)))
        self.guns = sum(hq.fire(ship) for ship, _ in hq.ships_for(place))
        self._gains: dict[Firepower, float] = {}

    def gain(self, troops: Sequence[Unit]) -> float:
        ours = self.hq.strength(troops, self.place)
        if ours not in self._gains:
            self._gains[ours] = self._gain(ours) if troops else 0
        return self._gains[ours]

    def _gain(self, ours: Firepower) -> float:
        hq, temper, there = self.hq, self.hq.temper, self.foe.chance * (1 if self.prize else _STAYS)
        attacker = Belligerent(ours, self.air, self.guns)
        chance, dealt, lost, *_ = best_attack(hq.rules, attacker, self.foe.side, self.ground, hq.rough_times)
        if there > 0.5 and chance < temper.nerve:
            return 0
        exchange = there * hq.exchange(dealt, lost)
        if not self.prize:
            return exchange + there * chance * hq.their_step * self.foe.side.line.blocks
        # What is taken may be lost again next turn, to the forces around it.
        around, left = hq.situation.looming[self.place], ours.fire * max(0.3, 1 - there * lost / ours.cv)
        theirs = around.side.line.fire**2
        kept = 1 - _RETAKEN * around.chance * theirs / (theirs + 3 * left**2 + 0.01)
        return self.worth * (1 - there + there * chance) * kept + exchange

    def values(self, party: Sequence[Unit]) -> tuple[float, float]:
        """The gain from attacking at once, and from waiting for the whole party."""
        here = self.at_hand(party)
        now = self.gain(here)
        if len(here) == len(party):
            return now, 0
        wait = max(self.away[unit.id] for unit in party) - 1
        return now, self.hq.temper.patience**wait * self.gain(party)

    def value(self, party: Sequence[Unit]) -> float:
        return max(0, *self.values(party))

    def bundles(self, free: list[Unit], room: int) -> Iterator[list[Unit]]:
        hq = self.hq
        nearest = sorted(free, key=lambda unit: (self.away[unit.id], -hq.fire(unit) - unit.cv / 6))[:room]
        yield from (nearest[:count] for count in range(1, len(nearest) + 1))
        if self.foe.chance > 0.5:
            patience = hq.temper.patience
            best = sorted(free, key=lambda u: -(hq.fire(u) + u.cv / 8) * patience ** (self.away[u.id] / 2))[:room]
            if best != nearest:
                yield best
        elif (cheapest := min(self.at_hand(free), key=self.price, default=None)) and cheapest != nearest[0]:
            yield [cheapest]


def share_out(hq: Headquarters) -> list[Mission]:
    """The missions that are worth their blocks, in the order that they first got some."""
    view, taken, found = hq.pad.view, set[str](), list[Mission]()
    manned = coveted(view) if hq.rules.default_owner == view.side and view.turn < _WARY else set()
    missions = _missions(hq, manned)
    heap: list[tuple[float, int, list[Unit]]] = []

    def ask(number: int) -> None:
        bargain, units = missions[number].bid(taken)
        if bargain > _LEAST:
            heappush(heap, (-bargain, number, units))

    guards = (each for each in missions if isinstance(each, Guard))
    found += _post_sentries([each for each in guards if each.needs_garrison or each.place in manned], taken)
    for number in range(len(missions)):
        ask(number)
    while heap:
        _, number, units = heappop(heap)
        if taken.isdisjoint(unit.id for unit in units):
            if not missions[number].party:
                found.append(missions[number])
            missions[number].party += units
            taken.update(unit.id for unit in units)
        ask(number)
    return found


def _post_sentries(guards: Sequence[Guard], taken: set[str]) -> list[Guard]:
    """No city is emptied to fill another. Each keeps its least useful block, unless one of less use can relieve it."""
    for guard in guards:
        here = [unit for unit in guard.offered if unit.hex == guard.place]
        if here and guard.place in guard.hq.board.pp:
            guard.party = [max(here, key=lambda unit: guard.value([unit]) / guard.price(unit))]
            taken.add(guard.party[0].id)
    posted = [guard for guard in guards if guard.party]
    for guard in posted:
        (sentry,), free = guard.party, guard.at_hand([unit for unit in guard.offered if unit.id not in taken])
        relief = min(free, key=guard.price, default=sentry)
        if guard.price(relief) < guard.price(sentry) - 0.3 and guard.value([relief]) > 0.9 * guard.value([sentry]):
            guard.party = [relief]
            taken.symmetric_difference_update((sentry.id, relief.id))
    return posted


def _missions(hq: Headquarters, manned: set[Place]) -> list[Mission]:
    rules, board, situation, view = hq.rules, hq.board, hq.situation, hq.pad.view
    needs_garrisons = rules.sides[view.side].needs_garrisons
    guards = {
        place: Guard(hq, place)
        for place in hq.worth
        if view.world.owners[place] == view.side
        and place not in view.world.sieges
        and (needs_garrisons or place in manned or (place in board.pp and situation.looming[place].chance))
    }
    attacks: dict[Place, Attack] = {}
    targets = {*hq.prizes, *(place for place in hq.armies if situation.garrison[place].chance and place not in guards)}
    for unit in hq.idle(rules.troops):
        reach = hq.reach(unit)
        far = nsmallest(_CHOICES, hq.prizes, key=lambda p: board.distance(p, unit.hex) - min(hq.worth[p], 30) / 5)
        near = [place for place in reach if place in targets]
        for place in dict.fromkeys((*far, *near)):
            if place not in attacks:
                attacks[place] = Attack(hq, place)
            attacks[place].offer(unit, arrival(hq, unit, place))
        for place in board.in_sight[unit.hex, rules.movement.road + 2] & guards.keys():
            if (turns := arrival(hq, unit, place)) == 1 or (turns < 2.7 and situation.looming[place].chance):
                guards[place].offer(unit, turns)
    for unit in hq.idle(rules.aircraft | rules.ships) if needs_garrisons else ():
        way = Way.FLIGHT if unit.type in rules.aircraft else Way.SAIL
        for place in destinations(hq.pad.draft, [unit], way).keys() & guards.keys():
            guards[place].offer(unit, 1)
    return [*guards.values(), *attacks.values()]


def arrival(hq: Headquarters, unit: Unit, goal: Place) -> float:
    """How many turns a block needs to get to a place. 1 is this turn."""
    trip = hq.reach(unit).get(goal)
    if trip and (trip.how.way is not Way.ROAD or goal not in hq.armies):
        return 1
    turns = hq.situation.turns(goal, unit.type)[unit.hex]
    return inf if turns == inf else max(2, 0.7 + turns * (2.2 / hq.rules.units[unit.type].move) ** 0.4)
