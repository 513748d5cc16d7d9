"""A scenario summed up for its designer."""

from collections.abc import Iterator
from itertools import combinations

from tuxwar_pbem.design.almanac_lint import almanac_summary
from tuxwar_pbem.design.link_lint import some_of
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.victory import aim, city_pp, who_wins
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.tables import aligned
from tuxwar_pbem.truth.state import State


def summary(scenario: Scenario, state: State) -> Iterator[str]:
    """Lines of text. `state` is the scenario's opening position."""
    rules, board = scenario.rules, scenario.rules.map
    wealth = f"{sum(board.pp.values())} pp in all" if rules.produces else "no pp, so that nothing is bought"
    yield f"{rules.title}: {len(rules.players)} sides on {extent(board)}, with {wealth}."
    yield ""
    yield from table([["Side", "Blocks", "CV", "Army points", "Aggression", "Cities", "pp"], *_rows(rules, state)])
    yield ""
    if rules.commands:
        yield from table([["Command", "Side", "General", "With", "Blocks", "CV", "pp"], *_commands(rules, state)])
        yield ""
    if free := [f"{board.name(city)} ({pp} pp)" for city, pp in board.pp.items() if not state.world.owners[city]]:
        yield f"Nobody owns {some_of(free)}."
    if independents := [f"the {rules.sides[side].name}" for side in sorted(rules.independents)]:
        yield f"Nobody plays {listed(independents, 'or')}."
    if rules.sieges:
        walls = some_of([f"{city} {stores}" for city, stores in rules.sieges.walls.items()])
        yield f"Walled cities, with their turns of stores: {walls}."
    for side in rules.sides.values():
        if side.setup and rules.start_turn == 0:
            yield f"The {side.name} place more blocks on turn 0."
    for one, other in combinations(rules.sides, 2):
        if (relation := state.world.relations[one][other]) is not Relation.WAR:
            stand = "at peace" if relation is Relation.PEACE else "allied"
            yield f"The {rules.sides[one].name} and the {rules.sides[other].name} start {stand}."
    for goal in rules.victory.goals:
        yield f"{who_wins(rules, goal)} by {aim(goal)}."
    if rules.couriers:
        yield f"Couriers ride {rules.couriers.speed} Move a turn."
    yield from almanac_summary(scenario)
    yield (
        f"Battles: {scenario.battles}. Choices: {scenario.choices}. Diplomacy: {'yes' if rules.diplomacy else 'no'}. "
        f"Set-up: {'public' if rules.public_setup else 'secret'}."
    )


def extent(board: Map) -> str:
    if board.hexed:
        return f"{board.columns} x {board.rows} hexes"
    waters = {place for place, site in board.places.items() if site.off}
    links = [link for link in board.links if (link.one in waters) == (link.other in waters)]
    return f"{counted(len(board.places) - len(waters), 'place')} and {counted(len(links), 'link')}"


def table(rows: list[list[str]]) -> list[str]:
    """Rows under a row of headings, with columns of figures set to the right."""
    return aligned(rows, right=[at for at, cell in enumerate(rows[-1]) if cell.isdigit()])


def _commands(rules: Rules, state: State) -> Iterator[list[str]]:
    for side in rules.commands:
        staff = [state.generals[seat] for seat in rules.commands[side]]
        given = {city: general.seat for general in staff for city in general.cities}
        spenders = {city: given.get(city, staff[0].seat) for city in rules.map.pp if state.world.owners[city] == side}
        for general in staff:
            blocks = [unit for unit in state.units[side] if unit.command == general.seat]
            pp = sum(rules.map.pp[city] for city, seat in spenders.items() if seat == general.seat)
            figures = len(blocks), sum(unit.cv for unit in blocks if unit.type in rules.fighting), pp
            yield [general.seat, rules.sides[side].name, general.name, general.unit or "-", *map(str, figures)]


def _rows(rules: Rules, state: State) -> Iterator[list[str]]:
    owners = state.world.owners
    for key, side in rules.sides.items():
        fighting = [unit for unit in state.units[key] if unit.type in rules.fighting]
        figures = (
            len(state.units[key]),
            sum(unit.cv for unit in fighting),
            sum(unit.cv * rules.units[unit.type].points for unit in fighting),
            side.aggression,
            sum(owners[city] == key for city in rules.map.pp),
            city_pp(rules, owners, key),
        )
        yield [side.name, *map(str, figures)]
