"""Victory points, for the cities held and the battles won in a turn."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.points import score_of
from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.almanac.stakes import Points
from tuxwar_pbem.game.battles import Battle
from tuxwar_pbem.game.news import Scored
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.turn.field import Field


def score(field: Field, events: Iterable[Scripted]) -> None:
    """Everyone is told how many points a side made in battle, and never where or against whom."""
    rules = field.rules
    if rules.points is None or field.turn == 0:
        return
    fought, awarded = Counter[str](), Counter[str]()
    for event in field.events:
        if isinstance(event, Encounter) and event.battle:
            fought.update(_spoils(rules.points, event.battle))
    for scripted in events:
        awarded.update(dict.fromkeys(scripted.side, scripted.points))
    earned = dict(field.world.points)
    for side in field.players:
        gains = score_of(rules, field.world, side).income, fought[side], awarded[side]
        if any(gains):
            earned[side] = earned.get(side, 0) + sum(gains)
            field.events.append(Scored(side, *gains))
    field.world = replace(field.world, points=earned)


def _spoils(points: Points, battle: Battle) -> dict[str, int]:
    """Of allies who fight together, the side that leads them scores."""
    spoils = {}
    for side in (battle.attacker, battle.defender):
        foes = [each for each in battle.fighters if each.side not in battle.camp(side)]
        won = battle.held in battle.camp(side) and sum(each.before for each in foes if each.fought) >= points.least_cv
        spoils[side] = points.battle * won + points.block * sum(each.before > 0 == each.after for each in foes)
    return spoils
