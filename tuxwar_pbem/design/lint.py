"""What is legal in a scenario, but probably not what its designer meant. Each warning ends with a remedy."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from tuxwar_pbem.design.almanac_lint import lint_almanac
from tuxwar_pbem.design.command_lint import lint_commands
from tuxwar_pbem.design.font_lint import lint_fonts
from tuxwar_pbem.design.map_lint import lint_map
from tuxwar_pbem.game.map.links import cheapest
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.game.victory import Owners, goals_of, in_words, wanting
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.truth.state import State


def lint(scenario: Scenario, state: State) -> list[str]:
    """`state` is the scenario's opening position."""
    rules = scenario.rules
    found = [*_of_sides(rules, state), *_of_stacks(rules, state), *_of_meetings(rules, state), *_of_goals(rules, state)]
    found += _of_easy_goals(rules, state.world.owners)
    found += (
        f"The marker at {rules.map.label(place)} has no bridge or canal to cut. Move it, or take it off `destroyed`."
        for place in sorted(state.world.markers - rules.map.works)
    )
    found += lint_commands(scenario, state)
    return [*found, *lint_almanac(scenario, state), *lint_map(rules, state), *lint_fonts(rules)]


def _of_sides(rules: Rules, state: State) -> Iterator[str]:
    for key, side in rules.players.items():
        if all(state.world.owners[city] != key for city in rules.map.pp):
            yield f"The {side.name} start with no city. Deploy a combat unit in one, or name them as its `owner`."
        if side.setup and rules.start_turn != 0:
            yield f"The {side.name} have a `setup`, but there is no set-up turn. Add `start_turn: 0`."
        elif not state.units[key] and not side.setup:
            yield f"The {side.name} start with no unit. Give them some under `deployments`."
    for one, other in combinations(rules.sides.values(), 2):
        if one.colour and other.colour and one.colour.lower()[-6:] == other.colour.lower()[-6:]:
            yield f"The {one.name} and the {other.name} have the same colour. Change one."
    for code, kind in rules.units.items():
        if code in rules.fighting and not kind.hits:
            yield f"{code} is a combat unit that can hit nothing. Give it `hits`, or another `duty`."


def _of_stacks(rules: Rules, state: State) -> Iterator[str]:
    for key, side in rules.sides.items():
        for place, stack in sorted(by_hex(u for u in state.units[key] if u.type in rules.fighting).items()):
            where = rules.map.label(place)
            for arm, blocks in Counter(rules.arm[unit.type] for unit in stack).items():
                if blocks > (limit := rules.stacking.of(arm)):
                    yield (
                        f"The {side.name} start with {blocks} {arm} blocks in {where}, and only {limit} can fight. "
                        "Spread them out, or raise `stacking`."
                    )
            hungry = [unit.id for unit in stack if unit.type not in rules.ships]
            if hungry and not side.independent and not state.knowledge[key].supply[place].cities:
                yield (
                    f"The {side.name} start out of supply in {where}, with {listed(hungry)}. Bring them within "
                    f"{rules.map.span(rules.supply.overland)} of a city of theirs, "
                    "or of a road or port that leads to one."
                )


def _of_meetings(rules: Rules, state: State) -> Iterator[str]:
    world, board = state.world, rules.map
    arranged = board.at(rules.opening_battle.at) if rules.opening_battle else None
    stacks = by_hex(unit for units in state.units.values() for unit in units)
    for place, stack in sorted(stacks.items()):
        for one, other in combinations(sorted({unit.side for unit in stack}), 2):
            if other in world.strangers[one] and place != arranged:
                both = f"The {rules.sides[one].name} and the {rules.sides[other].name}"
                yield f"{both} both start in {board.label(place)}, and are not allies. Move one, unless you mean it."
    if arranged:
        sides = {unit.side for unit in stacks.get(arranged, ()) if unit.type in rules.troops}
        if rules.opening_battle and rules.opening_battle.turn < max(1, rules.start_turn):
            yield "The opening battle is set for a turn before the first. Change its `turn`."
        elif not any(sides & world.enemies[side] for side in sides):
            yield f"No enemies start together in {board.label(arranged)} for the opening battle. Deploy some there."


def _of_goals(rules: Rules, state: State) -> Iterator[str]:
    board, owners = rules.map, state.world.owners
    if not rules.victory.goals and rules.last_turn:
        return
    if not rules.victory.goals:
        yield "There is no way to win but by resignations or a campaign's `last_turn`. Add `goals` under `victory`."
        return
    for goal in rules.victory.goals:
        if wanting(rules, owners, next(iter(rules.players)), goal) is None:
            has = f"{sum(board.pp.values())} pp, and {counted(len(board.board_cities), 'board')} with cities"
            yield f"Nobody can own {in_words(goal)}: the map has {has}. Ask for less."
        if foes := [side for side in goal.sides if state.world.enemies[side].intersection(goal.sides)]:
            names = listed(f"the {rules.sides[side].name}" for side in foes)
            yield f"A goal is shared by {names}, who start at war. Make them allies under `relations`."
    for key, side in rules.players.items():
        goals = goals_of(rules, key)
        if not goals and not rules.last_turn:
            yield f"The {side.name} have no way to win, as every goal is another side's. Add one for them."
        elif met := [goal for goal in goals if wanting(rules, owners, key, goal) == [] and not goal.points]:
            yield f"The {side.name} have won at the start, since they own {in_words(met[0])}. Ask for more."


def _of_easy_goals(rules: Rules, owners: Owners) -> Iterator[str]:
    """An unowned city that another side lies as near to is a prize to fight over, so it does not count."""
    board = rules.map
    homes = {key: [city for city in board.pp if owners[city] == key] for key in rules.players}
    unowned = [city for city in board.pp if not owners[city]]
    if not (unowned and all(homes.values())):
        return
    far = {key: cheapest(cities, board.touching, board.length) for key, cities in homes.items()}
    for key, side in rules.players.items():
        rivals = [far[other] for other in far if other != key]
        near = [c for c in unowned if far[key].get(c, math.inf) < min(each.get(c, math.inf) for each in rivals)]
        unopposed = {**owners, **dict.fromkeys(near, key)}
        for goal in goals_of(rules, key):
            if not goal.points and wanting(rules, owners, key, goal) and wanting(rules, unopposed, key, goal) == []:
                yield (
                    f"The {side.name} can win without a fight: the unowned cities nearest to them are enough to own "
                    f"{in_words(goal)}. Ask for a city that another side starts with, or for more pp."
                )
