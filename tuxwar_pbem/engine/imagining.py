"""A Game made from one seat's View and its guess at the rest, in which a bot can try a turn out."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.game import intel
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.state import Knowledge, State
from tuxwar_pbem.turn.opening import between_turns
from tuxwar_pbem.turn.sequence import units_of
from tuxwar_pbem.turn.supply import trace_all


def imagine(view: View, others: Iterable[Unit], seed: str) -> Game:
    """`others` are the other sides' units, as guessed. The seat's own View of the result is the one that it has."""
    rules, world = _without_couriers(view.rules), view.world
    field = between_turns(rules, view.turn, world, (*view.units, *others))
    units, lines = units_of(field) | {view.side: view.units}, trace_all(field)
    knowledge = {side: Knowledge() for side in rules.sides}
    for side in world.relations:
        knowledge[side] = _what_is_near(view, units, side, Knowledge(supply=lines[side]))
    knowledge[view.side] = Knowledge(view.sightings, view.watched, view.supply)
    wishes = {side: dict(stands) for side, stands in world.relations.items()}
    wishes[view.side] |= view.offered
    for other, relation in view.offers.items():
        wishes[other][view.side] = relation
    treasury = {view.side: {view.seat: view.treasury}} if view.treasury else {}
    return Game(
        rules=rules, state=State(view.turn, units, world, wishes, knowledge, treasury=treasury), dice=SeededDice(seed)
    )


@lru_cache(maxsize=8)
def _without_couriers(rules: Rules) -> Rules:
    """What riders bring comes too late to bear on the turn that is tried out."""
    return replace(rules, couriers=None) if rules.couriers else rules


def with_dice(game: Game, seed: str) -> Game:
    """The same imagined position, to be played with other luck."""
    return Game(rules=game.rules, state=game.state, dice=SeededDice(seed))


def _what_is_near(view: View, units: dict[str, tuple[Unit, ...]], side: str, known: Knowledge) -> Knowledge:
    """Another side is taken to have scouted well: it has an estimate of whatever its scouts could have seen."""
    rules, strangers = view.rules, view.world.strangers[side]
    watched = {near for unit in units[side] for near in rules.map.in_sight[unit.hex, rules.scouting.scout_sight]}
    public = rules.public_setup and view.turn < max(1, rules.start_turn)
    stacks = by_hex(unit for other in sorted(strangers) for unit in units[other] if public or unit.hex in watched)
    sightings = (
        intel.describe(rules, place, view.turn, Level.ESTIMATE, {unit.side for unit in stack}, stack)
        for place, stack in sorted(stacks.items())
    )
    return Knowledge(tuple(sightings), tuple(sorted(watched)), known.supply)
