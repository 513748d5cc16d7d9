"""Phase 8: resignations, victory, an agreed draw and the last turn."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.news import Resigned
from tuxwar_pbem.game.victory import city_pp, goals_of, in_words, wanting
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.control import hand_over
from tuxwar_pbem.turn.field import Field


def check_victory(field: Field, plans: Mapping[str, Plan]) -> None:
    resigning = [side for side in field.sides if plans[side].resign]
    staying = [side for side in field.sides if side not in resigning]
    field.events += map(Resigned, resigning)
    if ending := _ending(field, staying, plans):
        field.world = replace(field.world, ending=ending)
    elif resigning:
        _retire(field, staying)


def _ending(field: Field, sides: list[str], plans: Mapping[str, Plan]) -> Ending | None:
    rules, owners = field.rules, field.world.owners
    if len(sides) < 2:
        return Ending(sides[0], "every other side resigned") if sides else Ending(None, "every side resigned")
    reached = {
        side: f"they own {in_words(goal)}"
        for side in sides
        for goal in reversed(goals_of(rules, side))
        if field.turn > 0 and wanting(rules, owners, side, goal) == []
    }
    if reached:
        decider = owners[rules.map.at(rules.victory.decider)] if rules.victory.decider else None
        winner = decider if decider in reached else _richest(field, list(reached))
        return Ending(winner, reached[winner] if winner else "several sides reached their goals with equal pp")
    if all(plans[side].draw for side in sides):
        return Ending(None, "all sides agreed a draw")
    if field.options.last_turn is not None and field.turn >= field.options.last_turn:
        winner = _richest(field, sides)
        return Ending(
            winner, f"{'they had the most' if winner else 'the leaders had equal'} city pp after the last turn"
        )
    return None


def _richest(field: Field, sides: list[str]) -> str | None:
    pp = {side: city_pp(field.rules, field.world.owners, side) for side in sides}
    leaders = [side for side in sides if pp[side] == max(pp.values())]
    return leaders[0] if len(leaders) == 1 else None


def _retire(field: Field, staying: list[str]) -> None:
    """A side that leaves a game which goes on disbands its units, and its cities become nobody's."""
    for piece in field.pieces:
        if piece.side not in staying:
            piece.cv = 0
    hand_over(field, {place: owner if owner in staying else None for place, owner in field.world.owners.items()})
    was = field.world.relations
    relations = {side: {other: was[side][other] for other in staying if other != side} for side in staying}
    field.world = replace(field.world, relations=relations)
