"""What a side makes of its report: what it would meet at each place, and what could come against it there."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from tuxwar_pbem.bots.planner.belief import Guess, believe
from tuxwar_pbem.bots.planner.odds import (
    NOTHING,
    Belligerent,
    Firepower,
    Ground,
    Prospect,
    best_attack,
    blend,
    has_cover,
    strength,
    telling_times,
)
from tuxwar_pbem.bots.travel import turns_to
from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.routes import closed_cities
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.routing import destinations

_SOON = 2.1
"""How many turns away a force may be, and still be a threat to prepare for."""
_SPARED, _TIED = 0.75, 0.7
"""The chance that a block is free for a given attack, and how much less it is for a city's last block."""
_STRAY = 0.35
"""The chance of an unseen block within a march of a city at the front."""
_BY_SEA = 0.5
"""How likely a block is to come by a landing, beside one that can march."""
_SURVEYED = 180
"""How many places round a goal are measured, which bounds the work on a large map."""
_IN_THE_AIR = 0.5
"""The share of the aircraft in range of a battle that come to it."""


class Foe(NamedTuple):
    """A force that may be met, as it would be if it is there at all."""

    chance: float
    side: Belligerent
    doubt: float


NOBODY = Foe(0, Belligerent(NOTHING), 0)


class Situation:
    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rules, self.board = view, view.rules, view.rules.map
        self.enemies = view.world.enemies[view.side]
        self.closed = closed_cities(view.rules, view.world, view.side)
        self.guesses = believe(view, rng)
        rules, hostile = self.rules, [guess for guess in self.guesses if guess.side in self.enemies]
        self._troops = _by_place(guess for guess in hostile if guess.type in rules.troops)
        self._ships = _by_place(guess for guess in hostile if guess.type in rules.ships)
        self._planes = _by_place(guess for guess in hostile if guess.type in rules.aircraft)
        self._stacks = by_hex(unit for unit in view.units if unit.type in rules.troops)
        self._punches = {code: 1 + kind.hits.get(Arm.GROUND, 0) for code, kind in rules.units.items()}
        self._range = max((kind.move for kind in rules.units.values()), default=1)
        self._drafts = {side: Draft(rules, view.world, side, ()) for side in self.enemies}
        self._strikes = Table[tuple[str, Place, str], Mapping[Place, bool]](self._can_strike)
        self._air = Table[Place, float](self._air_over)
        self._free = list(self._free_to_attack())
        self._times = telling_times(rules, tuple(rules.combat.times))
        coming = self._could_come()
        self.garrison: Mapping[Place, Foe] = Table(self._garrison)
        """The enemy troops in a place."""
        self.threat: Mapping[Place, Foe] = Table(
            lambda place: self._gather([*coming.get(place, ()), *self._stray(place)], place, Arm.GROUND)
        )
        """The strongest stack that could attack a place this turn."""
        self.looming: Mapping[Place, Foe] = Table(self._looming)
        """The same for the turn after."""
        fleets = {at: self._gather(ships, at, Arm.NAVAL) for at, ships in self._ships.items() if at not in self.closed}
        self.fleets = {place: foe for place, foe in fleets.items() if foe.chance > 0.4}
        others = _by_place(guess for guess in self.guesses if guess.type in rules.troops)
        self.armies = {place for place, troops in others.items() if sum(each.chance for each in troops) > 0.4}
        """Where the troops of any side but a friend probably are."""
        self._turns = Table[tuple[Place, bool], Mapping[Place, float]](self._survey)

    def turns(self, goal: Place, code: str) -> Mapping[Place, float]:
        """Roughly how far a goal is from each place, for a typical block that can or cannot invade as this type."""
        return self._turns[goal, self.rules.units[code].invades]

    def loss_at(self, place: Place, foe: Foe, defence: Firepower, *, dug_in: bool = True) -> Prospect:
        """How an attack on the side's own troops would go, for the enemy, counting the chance that there is none."""
        if not foe.chance or not defence.cv:
            return Prospect(foe.chance, 0, 0)
        ground = Ground(has_cover(self.rules, place), dug_in, foe.doubt)
        chance, dealt, lost, *_ = best_attack(self.rules, foe.side, Belligerent(defence), ground, self._times)
        return Prospect(foe.chance * chance, foe.chance * dealt, foe.chance * lost)

    def _survey(self, key: tuple[Place, bool]) -> Mapping[Place, float]:
        """Only the shut ports near the goal are named, so that the distances can be remembered for other turns."""
        goal, invades = key
        shut = None if invades else self.closed & self.board.ports & self.board.in_sight[goal, 3]
        return turns_to(self.rules, goal, shut, _SURVEYED)

    def _garrison(self, place: Place) -> Foe:
        return self._gather(self._troops.get(place, ()), place, Arm.GROUND, holding=True)

    def _could_come(self) -> dict[Place, list[Guess]]:
        """For each place, the blocks that could enter it this turn."""
        coming: dict[Place, list[Guess]] = {}
        for guess in self._free:
            by_sea = guess.at(guess.chance * _BY_SEA)
            for place, marches in self._strikes[guess.side, guess.hex, guess.type].items():
                if place != guess.hex:
                    coming.setdefault(place, []).append(guess if marches else by_sea)
        return coming

    def _free_to_attack(self) -> Iterator[Guess]:
        """Each block, with the chance that it is both there and can be spared. A city keeps its weakest."""
        for place, troops in self._troops.items():
            tied = float(place in self.board.pp)
            for guess in sorted((each for each in troops if each.side in self.rules.players), key=self._punch):
                yield guess.at(_SPARED * (guess.chance - _TIED * min(tied, guess.chance)))
                tied = max(0, tied - guess.chance)

    def _stray(self, place: Place) -> list[Guess]:
        """A block that nobody has seen, which may walk into a city. The nearer the known enemy, the likelier."""
        if place not in self.board.pp or not self._free:
            return []
        turns = turns_to(self.rules, place, None, _SURVEYED)
        nearest = min(self._free, key=lambda guess: turns[guess.hex])
        chance = _STRAY / max(1, turns[nearest.hex]) ** 2
        return [nearest._replace(chance=chance, seen=False)] if chance > 0.02 else []

    def _looming(self, place: Place) -> Foe:
        turns = turns_to(self.rules, place, None, _SURVEYED)
        near = [
            guess.at(guess.chance * min(1, (_SOON + 0.4 - away) / 1.4))
            for guess in self._free
            if (away := turns[guess.hex]) <= _SOON and guess.hex != place
        ]
        return self._gather(near, place, Arm.GROUND)

    def _punch(self, guess: Guess) -> float:
        return guess.cv * self._punches[guess.type]

    def _can_strike(self, key: tuple[str, Place, str]) -> Mapping[Place, bool]:
        """Where a block could get to, and whether it could march there."""
        side, place, code = key
        block, draft, board = [Unit(side, code, code, 1, place)], self._drafts[side], self.board
        found: dict[Place, bool] = {}
        if self.rules.units[code].invades and place in board.ports:
            found = dict.fromkeys(destinations(draft, block, Way.CONVOY), False)
        stops = board.in_sight[place, self.rules.units[code].move].intersection(self._stacks)
        return found | dict.fromkeys(destinations(draft, block, Way.MARCH, stops), True)

    def _gather(self, guesses: Collection[Guess], place: Place, arm: Arm, *, holding: bool = False) -> Foe:
        """The strongest of some blocks that one hex has room for."""
        if not guesses:
            return NOBODY
        rules, parts = self.rules, list[tuple[Firepower, float]]()
        room, absent, unseen = float(rules.stacking.of(arm)), 1.0, 0.0
        for guess in sorted(guesses, key=self._punch, reverse=True):
            share = min(guess.chance, room)
            parts.append((strength(rules, guess.type, 1, place, holding=holding, target=arm), guess.cv * share))
            room, absent, unseen = room - share, absent * (1 - guess.chance), unseen + share * (not guess.seen)
            if not room:
                break
        chance, blocks = 1 - absent, rules.stacking.of(arm) - room
        line = blend(parts, blocks, 1 / chance)
        side = Belligerent(line, self._air[place] * (0.5 if holding else 1))
        return Foe(chance, side, 0.12 + 0.33 * unseen / blocks)

    def _air_over(self, place: Place) -> float:
        rules, target = self.rules, Arm.NAVAL if place in self.board.sea else Arm.GROUND
        fires = [
            plane.chance * strength(rules, plane.type, plane.cv, target=target).fire
            for base, planes in self._planes.items()
            if (away := self.board.distance(base, place)) <= self._range
            for plane in planes
            if away <= rules.units[plane.type].move
        ]
        return _IN_THE_AIR * sum(sorted(fires)[-rules.stacking.air :])


def _by_place(guesses: Iterable[Guess]) -> dict[Place, list[Guess]]:
    stacks: dict[Place, list[Guess]] = {}
    for guess in guesses:
        stacks.setdefault(guess.hex, []).append(guess)
    return stacks
