"""What a side makes of its report: where the enemy probably is, and what each place is worth."""

from collections.abc import Mapping
from functools import cached_property
from heapq import nsmallest
from math import inf

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.odds import Might, might_of
from tuxwar_pbem.bots.travel import turns_to
from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.routes import closed_cities
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.victory import Owners, goals_of, wanting
from tuxwar_pbem.game.view import View

_FIRE = 0.22
"""The hits a round that each CV of an unknown type scores."""
_MANY_CITIES = 60
"""With more than this, no one city is worth weighing against a goal."""
_FRESH = 2
"""For how many turns a force is taken to be where it was seen."""
_FRESH_IN_CITY = 4
"""The same for a city's garrison."""


def _guess(cv: float) -> Might:
    return Might(cv, cv * _FIRE)


class Outlook:
    def __init__(self, view: View) -> None:
        self.view, self.rules, self.board = view, view.rules, view.rules.map
        self.enemies = view.world.enemies[view.side]
        self.closed = closed_cities(view.rules, view.world, view.side)
        self.armies: dict[Place, Might] = {}
        self.fleets: dict[Place, Might] = {}
        self.scouted: set[Place] = set()
        """The forces whose strength is known, not guessed."""
        self.fresh: set[Place] = set()
        """The forces that were seen in the turn just played."""
        for seen in view.sightings:
            self._note(seen)
        watched = set(view.watched)
        for city in sorted(self.closed - watched - self.armies.keys()):
            if view.world.owners[city] in self.enemies:
                self.armies[city] = _guess(self._typical * temper.UNSEEN)
        self.threat: Mapping[Place, float] = Table(self._threat)
        """The enemy CV that could soon be at a place."""
        self.from_front: Mapping[Place, float] = Table(self._from_front)

    @cached_property
    def _typical(self) -> float:
        """The CV of an enemy stack: its troops, spread over the field and over the cities that it must garrison."""
        rules, owners = self.rules, list(self.view.world.owners.values())
        blocks = sum(n for side in self.enemies for code, n in rules.sides[side].mix.items() if code in rules.troops)
        stacks = sum(3 + owners.count(side) if rules.sides[side].needs_garrisons else 7 for side in self.enemies)
        return max(1.0, min(blocks / max(1, stacks), rules.stacking.ground * 0.7) * temper.BLOCK_CV)

    def _note(self, seen: Sighting) -> None:
        age = self.view.turn - seen.turn
        keeps = _FRESH_IN_CITY if seen.hex in self.closed else _FRESH
        if seen.ally or seen.gone or age > keeps:
            return
        afloat = seen.hex in self.board.sea
        detail = seen if seen.cv or seen.survivors else seen.earlier
        # What stands on a resource centre is most often its resources.
        might = _guess(self._typical if seen.hex not in self.board.centres or seen.hex in self.closed else 1)
        if detail:
            trust = max(0, 1 - (self.view.turn - detail.turn) / keeps)
            told = self._might(detail, Arm.NAVAL if afloat else Arm.GROUND)
            might = Might(*(trust * was + (1 - trust) * guess for was, guess in zip(told, might, strict=True)))
            if trust > 0.7:
                self.scouted.add(seen.hex)
        if not age:
            self.fresh.add(seen.hex)
        if might.cv:
            (self.fleets if afloat else self.armies)[seen.hex] = might

    def _might(self, seen: Sighting, arm: Arm) -> Might:
        rules = self.rules
        holders = rules.ships if arm is Arm.NAVAL else rules.troops
        if blocks := seen.survivors or seen.blocks:
            refill = 0 if arm is Arm.NAVAL or self.view.turn + 1 < rules.production.from_turn else temper.REFILL
            grown = [Face(b.type, round(b.cv + refill * (rules.units[b.type].steps[-1] - b.cv))) for b in blocks]
            return might_of(rules, [block for block in grown if block.type in holders], arm)
        cv = sum(seen.cv or ()) / 2
        if seen.types:
            each = [Face(code, 1) for code in seen.types if code in holders]
            return might_of(rules, each, arm).times(cv / len(seen.types))
        return _guess(cv * (1 if seen.arm is arm else 0.3))

    def turns(self, goal: Place, *, invading: bool = True) -> Mapping[Place, float]:
        return turns_to(self.rules, goal, None if invading else self._closed_ports)

    @cached_property
    def _closed_ports(self) -> frozenset[Place]:
        return self.closed & self.board.ports

    def _threat(self, place: Place) -> float:
        turns = self.turns(place)
        near = [(turns[at], might.cv, at in self.fresh) for at, might in self.armies.items() if turns[at] < 2]
        return sum(cv if away <= 1 else cv * temper.DISTANT * fresh for away, cv, fresh in near)

    def danger(self, city: Place) -> float:
        """The CV that might assault a city: no more than one stack, and near the front no less than a usual one."""
        unseen = self._typical * (self.from_front[city] <= temper.FRONT)
        return min(max(self.threat[city], unseen), 4.5 * self.rules.stacking.ground)

    def _from_front(self, place: Place) -> float:
        """Turns to the nearest city that is worth taking."""
        return min((self.turns(goal)[place] for goal in self.nearest_prizes(place)), default=inf)

    def nearest_prizes(self, place: Place, count: int = 20) -> list[Place]:
        if len(self.prizes) <= count:
            return list(self.prizes)
        return nsmallest(count, self.prizes, key=lambda prize: self.board.distance(place, prize))

    @cached_property
    def overseas(self) -> bool:
        """Whether some city that the side needs can be taken only by a landing."""
        cities, wanted = self.view.cities, self.wanted_by(self.view.side)
        return any(all(self.turns(goal, invading=False)[city] == inf for city in cities) for goal in list(wanted)[:20])

    def covered(self, place: Place) -> bool:
        return place in self.board.pp or self.board.ground[place] in self.rules.combat.cover

    def wanted_by(self, side: str, owners: Owners | None = None) -> dict[Place, float]:
        """What each city that a side still needs is worth to it, beyond its pp."""
        worth: dict[Place, float] = {}
        for goal in goals_of(self.rules, side):
            cities = wanting(self.rules, owners or self.view.world.owners, side, goal) or []
            for city in cities:
                worth[city] = worth.get(city, 0) + temper.VICTORY / len(cities)
        return worth

    @cached_property
    def prizes(self) -> dict[Place, float]:
        """The worth of each city that could be taken, best first."""
        wanted = self.wanted_by(self.view.side)
        worth = {
            city: (1 + pp + wanted[city] if city in wanted else (1 + pp) * temper.STRAY) + self._as_depot(city)
            for city, pp in self.board.pp.items()
            if self.view.world.owners[city] in (None, *self.enemies)
        }
        return dict(sorted(worth.items(), key=lambda item: -item[1]))

    @cached_property
    def stakes(self) -> dict[Place, float]:
        """What it would cost to lose each city of the side's own, dearest first."""
        worth = {city: 1.0 + self.board.pp[city] for city in self.view.cities}
        for city in worth:
            worth[city] += self._as_depot(city) + temper.KEEP * self._part_of_goal(city)
        for enemy in sorted(self.enemies):
            for city, more in self.wanted_by(enemy).items():
                if city in worth:
                    worth[city] += more
        return dict(sorted(worth.items(), key=lambda item: -item[1]))

    def _part_of_goal(self, city: Place) -> float:
        """What an owned city would be worth to the side's own goals, if it had to be taken again."""
        if len(self.board.pp) > _MANY_CITIES:
            return 0
        return self.wanted_by(self.view.side, self.view.world.owners | {city: None}).get(city, 0)

    def _as_depot(self, city: Place) -> float:
        """What a city is worth for the types that can be built only there and in a few others."""
        owners, side, worth = self.view.world.owners, self.view.side, 0.0
        for rule in self.rules.sides[side].builds:
            if city in (depots := [self.board.at(name) for name in rule.build_at]):
                others = sum(each != city and owners.get(each) == side for each in depots)
                share = sum(self.rules.sides[side].mix.get(code, 0) for code in rule.types) / self._blocks
                worth += temper.DEPOT * share / (1 + others)
        return worth

    @cached_property
    def _blocks(self) -> int:
        return max(1, sum(self.rules.sides[self.view.side].mix.values()))

    @cached_property
    def vital(self) -> set[Place]:
        """The cities whose loss would lose the game."""
        wanted = [self.wanted_by(side) for side in self.enemies]
        return {city for each in wanted for city, worth in each.items() if worth >= temper.VICTORY}
