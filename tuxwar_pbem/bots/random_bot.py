"""A player that gives legal orders at random. It is for testing, so it uses every option and seeks the enemy out."""

from collections.abc import Sequence
from random import Random

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Duty, Odds, Stance
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.diplomacy import WISHES
from tuxwar_pbem.orders.sheet import Sheet, Value

_TRIES = 3
_MOVING = [stance for stance in Stance if stance is not Stance.DEFENSIVE]


def random_sheet(view: View, rng: Random) -> Sheet:
    pad = Pad(view)
    if not view.playing:
        return pad.sheet()
    if view.turn < 0:
        _deploy(pad, rng)
        return pad.sheet()
    if view.rules.diplomacy:
        for other in view.world.relations[view.side]:
            if rng.random() < 0.25:
                pad.work(**{rng.choice(list(WISHES)): other})
    _tidy(pad, rng)
    _buy(pad, rng)
    if view.command:
        _reshuffle(pad, rng)
    mover = _Mover(pad, rng)
    for force in _forces(pad, rng):
        mover.order(force)
    return pad.sheet()


def _deploy(pad: Pad, rng: Random) -> None:
    setup = pad.rules.sides[pad.view.side].setup
    if setup and setup.types and rng.random() < 0.8:
        for city in pad.view.own_cities:
            for code in rng.sample(setup.types, len(setup.types)):
                pad.work(deploy=code, at=city)


def _tidy(pad: Pad, rng: Random) -> None:
    """Repair, merge and convert."""
    merges = pad.rules.sides[pad.view.side].merges
    for place, stack in by_hex(pad.view.own).items():
        if place in pad.draft.markers and rng.random() < 0.5:
            pad.work(repair=place)
        for code in merges:
            alike = [unit.id for unit in stack if unit.type == code]
            if len(alike) > 1 and rng.random() < 0.5:
                pad.work(merge=[*rng.sample(alike, rng.randint(2, len(alike)))])
    for unit in list(pad.draft.units.values()):
        if pad.rules.units[unit.type].duty is Duty.RESOURCE and rng.random() < 0.7:
            pad.work(convert=unit.id)


def _buy(pad: Pad, rng: Random) -> None:
    mix = list(pad.rules.sides[pad.view.side].mix)
    for city in list(pad.draft.pp):
        for _ in range(_TRIES):
            if not pad.draft.pp[city]:
                break
            units = list(pad.draft.all_units.values())
            if units and rng.random() < 0.5:
                unit = rng.choice([unit for unit in units if unit.hex == city] * 8 + units)
                payer: dict[str, Value] = {"from": city} if rng.random() < 0.5 else {}
                pad.work(reinforce=unit.id, steps=str(rng.randint(1, 2)), **payer)
            elif mix:
                code = rng.choice(mix)
                pad.work(build=code, at=city, cv=str(rng.choice(pad.rules.units[code].steps[: pad.draft.pp[city]])))


def _reshuffle(pad: Pad, rng: Random) -> None:
    """Hand over a block or a city, and move the general."""
    seats = pad.rules.seats_of(pad.view.side)
    for gifts in (list(pad.draft.units), pad.view.cities):
        if gifts and rng.random() < 0.25:
            pad.work(give=rng.choice(gifts), to=rng.choice(seats))
    if pad.draft.all_units and rng.random() < 0.5:
        pad.work(join=rng.choice(list(pad.draft.all_units)))


def _forces(pad: Pad, rng: Random) -> list[list[Unit]]:
    forces = []
    for stack in by_hex(pad.draft.units.values()).values():
        for arm in Arm:
            units = [unit for unit in stack if pad.rules.arm[unit.type] is arm]
            rng.shuffle(units)
            while units:
                size = rng.randint(1, len(units))
                forces.append(units[:size])
                del units[:size]
    rng.shuffle(forces)
    return forces


class _Mover:
    def __init__(self, pad: Pad, rng: Random) -> None:
        self.pad, self.rng, self.board = pad, rng, pad.rules.map
        view = pad.view
        self.foes = [seen.hex for seen in view.sightings if not seen.ally and seen.turn >= view.turn - 2]
        self.foes += (place for place, owner in view.world.owners.items() if owner != view.side)

    def order(self, force: Sequence[Unit]) -> None:
        """Give the force an order, or leave it to hold or to go on with its route."""
        rng, first = self.rng, force[0]
        # Most garrisons stay, so that a game lasts long enough for the sides to meet.
        idle = 0.6 if first.route or (first.hex in self.pad.draft.pp and first.type in self.pad.rules.troops) else 0.15
        if rng.random() < idle:
            if rng.random() < 0.3:
                self.pad.send(force, stance=rng.choice(list(Stance)).value, **self._choices(force))
            return
        invent = {Arm.GROUND: self._by_land, Arm.NAVAL: self._by_sea, Arm.AIR: self._by_air}
        for _ in range(_TRIES):
            order = invent[self.pad.rules.arm[first.type]](first)
            if "move" in order and order.get("by") != "road" and rng.random() < 0.85:
                order["stance"] = rng.choice(_MOVING).value
            if self.pad.send(force, **order, **self._choices(force)):
                return

    def _somewhere(self, start: Place, reach: int, among: frozenset[Place] | None = None) -> Place:
        """A hex within reach; as often as not, the one nearest to some enemy close by."""
        near = [place for place in self.board.within[start, reach] if among is None or place in among] or [start]
        if self.foes and self.rng.random() < 0.6:
            foe = min(self.rng.choices(self.foes, k=8), key=lambda place: self.board.distance(start, place))
            return min(near, key=lambda place: self.board.distance(place, foe))
        return self.rng.choice(near)

    def _by_land(self, unit: Unit) -> dict[str, Value]:
        board, start, roll = self.board, unit.hex, self.rng.random()
        if roll < 0.15 and start in board.works:
            return {"demolish": start}
        if roll < 0.4 and start in board.ports:
            coast = frozenset(place for place in board.within[start, 6] if board.sea_beside[place]) & board.land
            return {"move": self._somewhere(start, 6, self.rng.choice([coast, board.ports]) - {start}), "by": "sea"}
        if roll > 0.8 and start in board.road_links:
            return {"move": self._somewhere(start, 7, frozenset(board.road_links)), "by": "road"}
        if self.pad.rules.units[unit.type].duty is Duty.RESOURCE and self.pad.draft.pp:
            return {"move": min(self.pad.draft.pp, key=lambda city: self.board.distance(start, city))}
        return {"move": self._route(start, 4, board.land)}

    def _by_sea(self, unit: Unit) -> dict[str, Value]:
        board, roll = self.board, self.rng.random()
        if roll < 0.3:
            berth = self._somewhere(unit.hex, 2, board.sea)
            return {"move": berth, "support": self._somewhere(berth, 1)}
        return {"move": self._route(unit.hex, 5, board.sea if roll < 0.8 else board.ports | board.canal_hexes)}

    def _by_air(self, unit: Unit) -> dict[str, Value]:
        move, task = self.pad.rules.units[unit.type].move, self.rng.choice(["move", "support", "support", "recon"])
        if task == "move":
            return {task: self._somewhere(unit.hex, move * self.pad.rules.movement.rebase, self.board.bases)}
        return {task: self._somewhere(unit.hex, move)}

    def _route(self, start: Place, reach: int, among: frozenset[Place]) -> Value:
        goal = self._somewhere(start, reach, among)
        return [self._somewhere(start, 2, among), goal] if self.rng.random() < 0.15 else goal

    def _choices(self, force: Sequence[Unit]) -> dict[str, Value]:
        rng, rules = self.rng, self.pad.rules
        if force[0].type in rules.aircraft or rng.random() < 0.3:
            return {}
        stances, cases = [stance.value for stance in Stance], [odds.value for odds in Odds]
        some = rng.sample(cases, rng.randint(1, len(cases)))
        troops = [unit.id for unit in force if unit.type in rules.troops]
        each: dict[str, Value] = {odds: rng.choice(stances) for odds in some}
        choices: dict[str, Value] = {
            "on_contact": each if rng.random() < 0.6 else rng.choice(stances),
            "give_battle": [*some] if rng.random() < 0.5 else rng.choice(["yes", "no"]),
            "ambush": rng.choice(["yes", "no"]),
            "time": rng.choice(list(rules.combat.times)).value,
            "break_off": f"{rng.randint(1, rules.combat.break_off)}%",
            "fall_back": self._somewhere(force[0].hex, 2),
        }
        if troops:
            choices["flank"] = [rng.choice(troops)]
        if troops and rules.walls:
            choices |= {key: rng.choice(["yes", "no"]) for key in ("shut_in", "assault")}
        return {key: value for key, value in choices.items() if rng.random() < 0.4}
