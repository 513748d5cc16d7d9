"""The score and the treasury, in words."""

from collections.abc import Iterator

from tuxwar_pbem.game.almanac.points import standings
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.victory import points_of, teams
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.game.world import World


def table(rules: Rules, world: World) -> list[str]:
    """A line for each side, the leader first; then one for each team. Empty if the scenario has no points."""
    scores, lines = standings(rules, world), []
    for score in scores:
        rank = 1 + sum(other.total > score.total for other in scores)
        notes = [f"{score.held} for cities now held"] if score.held else []
        notes += [f"+{score.income} a turn"] if score.income and not world.ending else []
        line = f"{rank}. {rules.sides[score.side].name}: {counted(score.total, 'point')}"
        lines.append(f"{line} ({'; '.join(notes)})" if notes else line)
    for team in teams(rules, world, world.relations) if scores else ():
        if len(team) > 1:
            names = listed(rules.sides[side].name for side in team)
            lines.append(f"{names} together: {counted(points_of(rules, world, *team), 'point')}")
    return [f"{line}." for line in lines]


def purse(view: View) -> Iterator[str]:
    """What a seat has to spend on its next sheet."""
    rules, saved = view.rules, view.treasury
    if view.turn + 1 < rules.production.from_turn:
        if saved:
            yield f"Your treasury stands at {saved} pp, to spend from turn {rules.production.from_turn}."
        return
    pp = sum(rules.map.pp[city] for city in view.own_cities if city not in view.world.sieges)
    if not view.own_cities:
        yield from [f"Your treasury stands at {saved} pp, and you have no city to spend in."] if saved else ()
        return
    if saved > 0:
        have = f"You have {pp} pp from your cities to spend on this sheet, and {saved} in the treasury for any of them."
    elif saved:
        have = f"Your cities yield {pp} pp, and a debt of {-saved} is paid first, from the richest."
    else:
        have = f"You have {pp} pp to spend on this sheet."
    if rules.treasury:
        fate = "What is left is saved" + (f", up to {rules.treasury.limit} in all." if rules.treasury.limit else ".")
    else:
        fate = "The cities' pp cannot be saved." if saved else "They cannot be saved."
    if pp or saved:
        yield f"{have} {fate}"
