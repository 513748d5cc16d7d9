"""Where the other sides' blocks probably are: those that were seen, and the rest of their counter mixes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from tuxwar_pbem.bots.chores import full_cv
from tuxwar_pbem.bots.planner.worth import wealth
from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit, free_id, where_it_belongs
from tuxwar_pbem.game.view import View

_TRUST = 0.7
"""The chance that a block is still where it was a turn ago."""
_FORGOTTEN = 0.3
"""The chance below which a sighting is ignored."""
_FOUND = 0.7
"""The share of the blocks unaccounted for that are in cities and contacts. The rest are in the open, unseen."""
_REFILL = 0.7
"""The share of its missing steps that a block buys back in a turn, if its side is rich."""
_USUAL = 0.9
"""The strength of a block that has not been seen, as a share of its full CV, if its side is rich."""
_FIELDED, _GROWTH, _MOST_FIELDED = 0.45, 0.12, 0.9
"""The share of a counter mix that is on the map at first, what each turn's production adds, and the most."""
_RECRUIT = 0.35
"""The chance that a city has a block built in it this turn."""
_NEAR = 3
"""How many of a side's own stacks and cities say how near a place is to the front."""


class Guess(NamedTuple):
    side: str
    hex: Place
    type: str
    cv: float
    chance: float
    seen: bool

    def at(self, chance: float) -> "Guess":
        return Guess(self.side, self.hex, self.type, self.cv, chance, self.seen)


def believe(view: View, rng: Random) -> list[Guess]:
    """The blocks of every side that is not a friend, as they will be once this turn's production is over."""
    strangers = sorted(view.world.strangers[view.side])
    sightings: dict[str, list[Sighting]] = {side: [] for side in strangers}
    for seen in sorted(view.sightings, key=lambda seen: -seen.turn):
        if strangers and not seen.ally and not seen.gone:
            sightings[_whose(view, seen, strangers)].append(seen)
    return [guess for side in strangers for guess in _Census(view, side, rng).take(sightings[side])]


def sample(rules: Rules, guesses: Iterable[Guess], rng: Random) -> list[Unit]:
    """One world that fits the guesses, and keeps to the counter mixes and the stacking limits."""
    units: dict[str, dict[str, Unit]] = {side: {} for side in rules.sides}
    used, stacked = Counter[tuple[str, str]](), Counter[tuple[Place, Arm]]()
    for side, place, code, cv, chance, seen in guesses:
        arm, own = rules.arm[code], units[side]
        full = stacked[place, arm] >= rules.stacking.of(arm) or used[side, code] >= rules.sides[side].mix.get(code, 0)
        if full or rng.random() >= chance:
            continue
        used[side, code] += 1
        stacked[place, arm] += 1
        drawn = rng.gauss(cv, 0.3 if seen else 0.8)
        step = min(rules.units[code].steps, key=lambda step: abs(step - drawn))
        unit = Unit(side, free_id(code, own), code, step, place)
        own[unit.id] = unit
    return [unit for own in units.values() for unit in own.values()]


def _whose(view: View, seen: Sighting, strangers: list[str]) -> str:
    """A bare contact is put down to the side whose city is nearest."""
    board, owners = view.rules.map, view.world.owners
    named = [side for side in (*seen.sides, *(seen.earlier.sides if seen.earlier else ())) if side in strangers]
    if named or len(strangers) == 1:
        return (named or strangers)[0]
    cities = (city for city in board.in_sight[seen.hex, 4] if owners.get(city) in strangers)
    city = min(cities, key=lambda city: (board.distance(city, seen.hex), city), default=seen.hex)
    return next((side for side in strangers if side == owners.get(city)), strangers[0])


class _Census:
    def __init__(self, view: View, side: str, rng: Random) -> None:
        self.view, self.side, self.rng, self.rules, self.board = view, side, rng, view.rules, view.rules.map
        self.mix = {code: n for code, n in self.rules.sides[side].mix.items() if code in self.rules.fighting}
        self.left: dict[str, float] = dict(self.mix)
        self.in_view = Counter[str]()
        self.full = {code: full_cv(self.rules, side, code) for code in self.mix}
        self.cities = [city for city in self.board.pp if view.world.owners[city] == side]
        self.builds = max(0, view.turn + 2 - self.rules.production.from_turn) * (side in self.rules.players)
        """How many turns of production there will have been."""
        means = min(1, wealth(view, side))
        self.usual, self.refill = _USUAL * (0.55 + 0.45 * means), _REFILL * means**2
        self.found: list[Guess] = []
        self.troops = defaultdict[Place, float](float)
        self.front = {unit.hex for unit in view.units if unit.type in self.rules.troops}.union(view.cities)

    def take(self, sightings: Iterable[Sighting]) -> list[Guess]:
        view, board, rules, watched = self.view, self.board, self.rules, set(self.view.watched)
        first = max(1, rules.start_turn) - 1
        contacts: dict[Place, float] = {}
        """Where something unnamed may stand, with the chance that it does."""
        for seen in sightings:
            stays = _TRUST ** max(0, view.turn - max(seen.turn, first))
            detail = seen if seen.cv or seen.survivors else seen.earlier
            trust = _TRUST ** max(0, view.turn - max(detail.turn, first)) if detail else 0
            if detail and trust > _FORGOTTEN:
                self._name(seen.hex, detail, trust)
            if stays > _FORGOTTEN:
                contacts[seen.hex] = stays * (1 - trust * (trust > _FORGOTTEN))
        hidden = [city for city in self.cities if city not in watched and city not in contacts]
        if view.turn == first:
            self._set_up(hidden)
        if view.turn > first or not rules.public_setup:
            self._spread_troops({place: c for place, c in contacts.items() if c and place in board.land}, hidden)
            ports = [city for city in self.cities if city in board.ports and city not in watched]
            self._scatter(rules.ships, {place: c for place, c in contacts.items() if place in board.sea}, ports)
            self._scatter(rules.aircraft, {}, self.cities)
        if self.builds:
            self._recruit()
        return self.found

    def _set_up(self, cities: Iterable[Place]) -> None:
        setup = self.rules.sides[self.side].setup
        for city in cities if self.rules.start_turn < 1 else ():
            if setup and (code := self._draw(setup.types)):
                self._add(city, code, min(setup.cv_per_pp * self.board.pp[city], self.full[code]), 1)

    def _add(self, place: Place, code: str, cv: float, chance: float, *, seen: bool = False) -> None:
        if chance > 0.05 and where_it_belongs(self.rules, code, place) is None:
            self.found.append(Guess(self.side, place, code, cv, chance, seen))
            self.left[code] -= chance
            if code in self.rules.troops:
                self.troops[place] += chance

    def _name(self, place: Place, seen: Sighting, trust: float) -> None:
        for code, cv in self._faces(seen):
            before_us = seen.turn == self.view.turn and seen.types and not seen.gone and code in self.rules.fighting
            self.in_view[code] += bool(before_us)
            if before_us and self.in_view[code] > self.mix.get(code, 0):
                # An event has brought it, on top of the counter mix.
                self.found.append(Guess(self.side, place, code, cv, 1, seen=True))
            elif code in self.mix and (chance := min(trust, self.left[code])) > 0:
                grows = self.builds and (self.rules.units[code].reinforced_anywhere or place in self.cities)
                more = self.refill * max(0, self.full[code] - cv) if grows else 0
                self._add(place, code, cv + more, chance, seen=trust == 1 and bool(seen.types or seen.survivors))

    def _faces(self, seen: Sighting) -> Iterator[tuple[str, float]]:
        blocks: tuple[Face, ...] = seen.survivors or seen.blocks
        cv = sum(seen.cv or ()) / 2
        if blocks:
            yield from ((block.type, block.cv) for block in blocks)
        elif seen.types:
            yield from ((code, min(cv / len(seen.types), self.rules.units[code].steps[-1])) for code in seen.types)
        elif seen.arm:
            count = min(max(1, round(cv / 3.2)), self.rules.stacking.of(seen.arm))
            types = [code for code in self.mix if self.rules.arm[code] is seen.arm]
            for code in (self._draw(types) for _ in range(count)):
                if code:
                    yield code, min(cv / count, self.full[code])
            if seen.arm is not Arm.GROUND and (guard := self._draw(self.rules.troops)):
                yield guard, min(cv / 3, self.full[guard])

    def _draw(self, types: Iterable[str]) -> str | None:
        """A type, by how many of each are unaccounted for."""
        codes = [code for code in self.mix if code in types and self.left[code] > 0.3]
        return self.rng.choices(codes, [self.left[code] for code in codes])[0] if codes else None

    def _unplaced(self, types: frozenset[str]) -> float:
        """How many blocks of some types should be on the map, beyond those placed so far."""
        share = min(_MOST_FIELDED, _FIELDED + _GROWTH * self.builds)
        share = share if self.side in self.rules.players else _MOST_FIELDED
        return sum(self.left[code] - (1 - share) * self.mix[code] for code in self.mix if code in types)

    def _pull(self, place: Place) -> float:
        """Troops gather where their enemy is near."""
        near = self.board.in_sight[place, 5] & self.front
        return 0.15 + sum(1 / max(1, d) for d in sorted(self.board.distance(place, at) for at in near)[:_NEAR])

    def _spread_troops(self, contacts: dict[Place, float], hidden: list[Place]) -> None:
        sure = dict.fromkeys(hidden, 0.7 if self.rules.sides[self.side].needs_garrisons else 0.25)
        # What stands on a resource centre is most often its resources.
        sure |= {place: c * (0.3 if place in self.board.centres else 0.9) for place, c in contacts.items()}
        pulls = {place: self._pull(place) * contacts.get(place, 0.5) for place in sure}
        spare = _FOUND * max(0, self._unplaced(self.rules.troops) - sum(sure.values())) / max(sum(pulls.values()), 2)
        for place in sorted(sure, key=lambda place: -pulls[place]):
            count = min(sure[place] + spare * pulls[place], 0.85 * self.rules.stacking.ground - self.troops[place])
            while count > 0.05 and (code := self._draw(self.rules.troops)):
                self._add(place, code, self.usual * self.full[code], min(1, count))
                count -= 1

    def _scatter(self, types: frozenset[str], contacts: dict[Place, float], homes: list[Place]) -> None:
        """Ships or aircraft: one or two to a contact, and the rest at bases, the nearer to the front the likelier."""
        for place, chance in contacts.items():
            for share in (1, 0.4):
                if code := self._draw(types):
                    self._add(place, code, self.usual * self.full[code], chance * share)
        if homes and (count := round(self._unplaced(types))) > 0:
            for place in self.rng.choices(homes, [self._pull(home) for home in homes], k=count):
                if code := self._draw(types):
                    self._add(place, code, self.usual * self.full[code], 0.8)

    def _recruit(self) -> None:
        common = [code for code in self.rules.troops if not self.rules.build_rules(self.side, code)]
        for city in self.cities:
            if self.board.pp[city] and self.troops[city] < self.rules.stacking.ground - 1:
                code = max(sorted(self.mix.keys() & common), key=self.mix.__getitem__, default=None)
                if code:
                    self.found.append(Guess(self.side, city, code, self.usual * self.full[code], _RECRUIT, seen=False))
