"""Phase 8: resignations, victory, an agreed draw and the last turn."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.news import Resigned
from tuxwar_pbem.game.victory import Team, aim, city_pp, largest, owned_for, points_of, points_short, teams
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.control import hand_over
from tuxwar_pbem.turn.field import Field


def check_victory(field: Field, plans: Mapping[str, Plan]) -> None:
    resigning = [side for side in field.sides if plans[side].resign]
    staying = [side for side in field.players if side not in resigning]
    field.events += map(Resigned, resigning)
    if ending := _ending(field, staying, plans):
        field.world = replace(field.world, ending=ending)
    elif resigning:
        _retire(field, [side for side in field.sides if side not in resigning])


def _ending(field: Field, sides: list[str], plans: Mapping[str, Plan]) -> Ending | None:
    rules, owners = field.rules, field.world.owners
    if not sides:
        return Ending(None, "every side resigned")
    if len(sides) == 1 or (len(sides) < len(field.players) and _nothing_left_to_contest(field, sides)):
        return _won(field, tuple(sides), "every other side resigned")
    reached = {
        tuple(each for each in sides if each in (goal.sides or (side,))): f"they {aim(goal, 'own', 'have')}"
        for side, goal in (owned_for(rules, *owners.items()) if field.turn > 0 else ())
        if side in sides and not points_short(rules, field.world, side, goal)
    }
    if reached:
        decider = owners[rules.map.at(rules.victory.decider)] if rules.victory.decider else None
        team = _richest(field, largest([team for team in reached if decider in team] or reached))
        return (
            _won(field, team, reached[team])
            if team
            else Ending(None, f"several sides reached their goals with equal {'points and ' * bool(rules.points)}pp")
        )
    if all(plans[side].draw for side in sides):
        return Ending(None, "all sides agreed a draw")
    return _count(field, teams(rules, field.world, sides)) if field.options.is_last(field.turn) else None


def _count(field: Field, rivals: list[Team]) -> Ending:
    rules, team = field.rules, _richest(field, rivals)
    if team is None:
        return Ending(None, f"the leaders had equal {'points and ' * bool(rules.points)}city pp after the last turn")
    lead = "the most city pp"
    if rules.points:
        scores = [points_of(rules, field.world, *each) for each in rivals]
        lead = "the most victory points" if scores.count(max(scores)) == 1 else f"equal points and {lead}"
    return _won(field, team, f"{'together ' * (len(team) > 1)}they had {lead} after the last turn")


def _nothing_left_to_contest(field: Field, sides: list[str]) -> bool:
    """Whether those who stay are one team, and either share a goal or can never fall out."""
    rules = field.rules
    bound = not rules.diplomacy or any(set(sides) <= set(goal.sides) for goal in rules.victory.goals)
    return bound and len(teams(rules, field.world, sides)) == 1


def _richest(field: Field, rivals: list[Team]) -> Team | None:
    """In victory points, if there are any, and then in city pp."""
    rules, world = field.rules, field.world
    wealth = {team: (points_of(rules, world, *team), city_pp(rules, world.owners, *team)) for team in rivals}
    leaders = [team for team in rivals if wealth[team] == max(wealth.values())]
    return leaders[0] if len(leaders) == 1 else None


def _won(field: Field, team: Team, reason: str) -> Ending:
    first, *others = sorted(team, key=lambda side: -city_pp(field.rules, field.world.owners, side))
    return Ending(first, reason, tuple(others))


def _retire(field: Field, staying: list[str]) -> None:
    """A side that leaves a game which goes on disbands its units, and its cities become nobody's."""
    for piece in field.pieces:
        if piece.side not in staying:
            piece.cv = 0
    hand_over(field, {place: owner if owner in staying else None for place, owner in field.world.owners.items()})
    was = field.world.relations
    relations = {side: {other: was[side][other] for other in staying if other != side} for side in staying}
    field.world = replace(field.world, relations=relations)
