"""The position before the first turn."""

from collections.abc import Iterable

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.almanac.outlook import conditions_of, likeliest_weather
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.questions import TurnSettings
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.terms import Level, Relation
from tuxwar_pbem.game.units import Unit, by_hex, id_order
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.savings import without_empty
from tuxwar_pbem.truth.state import Knowledge, State
from tuxwar_pbem.turn.control import take_control
from tuxwar_pbem.turn.couriers.starting import fitted
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.sequence import units_of
from tuxwar_pbem.turn.supply import trace_all


class _NoDice:
    def roll(self, label: str) -> int:
        raise AssertionError(f"No die is rolled between turns: {label}")


def between_turns(rules: Rules, turn: int, world: World, units: Iterable[Unit]) -> Field:
    """A field on which control and supply can be worked out."""
    pieces = [Piece.of(unit) for unit in sorted(units, key=lambda unit: (unit.side, id_order(unit)))]
    return Field(rules, turn, world, _NoDice(), {}, TurnSettings(), pieces)


def opening(scenario: Scenario) -> State:
    rules, sides = scenario.rules, sorted(scenario.rules.sides)
    pacts = {pair: relation for a, b, relation in scenario.relations for pair in ((a, b), (b, a))}
    relations = {side: {o: pacts.get((side, o), Relation.WAR) for o in sides if o != side} for side in sides}
    first = max(1, rules.start_turn)
    conditions = conditions_of(rules, first, likeliest_weather(rules, first))
    world = World(_first_owners(scenario), tuple(sorted(set(scenario.destroyed))), relations, conditions=conditions)
    funds = rules.treasury.start if rules.treasury else {}
    treasury = without_empty({side: {rules.chief(side): pp} for side, pp in funds.items()})
    field = between_turns(rules, rules.start_turn - 1, world, scenario.units)
    take_control(field)
    lines = trace_all(field)
    knowledge = {side: Knowledge(_public_setup(scenario, world, side), (), lines[side]) for side in sides}
    generals = {general.seat: general for general in scenario.generals}
    return fitted(
        rules,
        mustered(
            rules, State(field.turn, units_of(field), field.world, relations, knowledge, generals, treasury=treasury)
        ),
    )


def _first_owners(scenario: Scenario) -> dict[Place, str | None]:
    """At the start, a combat unit of any class holds a place that the map gives to nobody."""
    rules, board = scenario.rules, scenario.rules.map
    stacks = by_hex(unit for unit in scenario.units if unit.type in rules.fighting)
    given = {city.hex: city.owner for city in board.cities.values()}
    owners = {}
    for place in sorted({*board.pp, *board.centres}):
        sides = {unit.side for unit in stacks.get(place, ())}
        owners[place] = given.get(place) or (sides.pop() if len(sides) == 1 else None)
    return owners


def _public_setup(scenario: Scenario, world: World, side: str) -> tuple[Sighting, ...]:
    rules, turn = scenario.rules, scenario.rules.start_turn - 1
    others = by_hex(unit for unit in scenario.units if unit.side != side and rules.public_setup)
    sightings = []
    for place, units in sorted(others.items()):
        sides = {unit.side for unit in units}
        seen = intel.describe(rules, place, turn, Level.DETAILED, sides, units)
        sightings.append(intel.as_ally(seen) if sides <= world.friends[side] else seen)
    return tuple(sightings)
