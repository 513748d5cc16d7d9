"""Warnings about a scenario's seasons, weather, events and points, and their lines in its summary."""

from collections import Counter
from collections.abc import Iterator

from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.almanac.points import score_of
from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.almanac.chapter import calendar_in_words, scoring
from tuxwar_pbem.reports.almanac.fortunes import foretell
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.truth.state import State


def lint_almanac(scenario: Scenario, state: State) -> Iterator[str]:
    rules = scenario.rules
    if rules.weather:
        used = {*rules.weather.die, *(spell.kind for spell in rules.weather.fixed)}
        used.update(*(season.die for season in rules.seasons.values()), (e.weather or "" for e in scenario.events))
        for kind in (kind for kind in rules.weather.kinds if kind not in used):
            yield f"The weather is never {kind}. Put it on a `die`, under `fixed` or in an event."
    for number, event in enumerate(scenario.events, 1):
        yield from (f"Event {number} {fault}" for fault in _of_event(scenario, event))
    yield from _of_points(scenario, state)
    if rules.treasury and rules.last_turn and rules.production.from_turn > rules.last_turn:
        yield "There is a `treasury`, but the game ends before production begins. Take it out, or lower `from_turn`."


def almanac_summary(scenario: Scenario) -> Iterator[str]:
    rules = scenario.rules
    if rules.calendar:
        yield calendar_in_words(rules.calendar)
    if rules.last_turn:
        yield f"The last turn is {dated(rules, rules.last_turn)}."
    yield from scoring(rules)
    for number, event in enumerate(scenario.events, 1):
        yield f"Event {number}{' (foretold)' * event.foretold}. {foretell(Voice(rules), event)}"


def _of_event(scenario: Scenario, event: Scripted) -> Iterator[str]:
    rules, first = scenario.rules, event.turn or 1
    if rules.last_turn and first > rules.last_turn:
        yield f"is set for turn {first}, after the last. Make it earlier."
    elif first == rules.last_turn and (event.arrive or event.weather or event.treasury or event.relations):
        yield "happens as the last turn ends, too late for most of what it does. Make it earlier."
    if event.last and event.last < rules.start_turn:
        yield f"is over before turn {rules.start_turn}, which is the first. Make it later."
    if event.by and rules.independents.issuperset(event.by):
        yield f"waits for the {_names(rules, event.by)} to take a city, but they never move. Change `by`."
    if event.side and rules.independents.issuperset(event.side) and (event.treasury or event.points):
        yield f"gives pp or points to the {_names(rules, event.side)}, who neither buy nor score. Change `side`."
    stacks = Counter((each.hex, rules.arm[each.type]) for each in event.arrive if each.type in rules.fighting)
    for (place, arm), blocks in stacks.items():
        if blocks > (limit := rules.stacking.of(arm)):
            yield (
                f"brings {blocks} {arm} blocks to {rules.map.label(place)}, which holds {limit}; the rest will come "
                "next door. Spread them out, unless you mean that."
            )
    known = {unit.id for unit in scenario.units if unit.side in event.side}
    later = {each.type for other in scenario.events if other.side == event.side for each in other.arrive}
    if unknown := [unit for unit in event.leave if unit not in known and unit.rstrip("0123456789") not in later]:
        yield f"takes off {listed(unknown)}, which its side does not start with. Check the ids."


def _of_points(scenario: Scenario, state: State) -> Iterator[str]:
    rules, points = scenario.rules, scenario.rules.points
    if points is None:
        return
    goals = [goal for goal in rules.victory.goals if goal.points]
    if not (goals or rules.last_turn):
        yield "Points decide nothing, unless a campaign sets a last turn. Add `last_turn`, or a goal with `points`."
    if points.battle or points.block or any(event.points for event in scenario.events):
        most = None
    elif points.each_turn:
        most = rules.last_turn and sum(points.holding.values()) + rules.last_turn * sum(points.each_turn.values())
    else:
        most = sum(points.holding.values())
    for goal in goals:
        if most is not None and goal.points > most:
            yield f"Nobody can reach {counted(goal.points, 'point')}: there are only {most} to be had. Ask for fewer."
        for team in [goal.sides] if goal.sides else [(side,) for side in rules.players]:
            scores = [score_of(rules, state.world, side) for side in team]
            if not (goal.own or goal.pp or goal.boards) and sum(s.total + s.income for s in scores) >= goal.points:
                yield f"The {_names(rules, team)} have {goal.points} points after a turn of rest. Ask for more."


def _names(rules: Rules, team: tuple[str, ...]) -> str:
    return listed(rules.sides[side].name for side in team)
