"""Warnings about moves and tasks that an enemy in sight will stop."""

from collections.abc import Iterator

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.terms import Arm, Time, Way
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.legs import Leg


def _opening_hex(outlook: Forecast) -> Place | None:
    view, battle = outlook.view, outlook.rules.opening_battle
    if battle is None or battle.turn != view.turn + 1:
        return None
    place = view.rules.map.at(battle.at)
    garrisoned = any(unit.hex == place and unit.type in view.rules.troops for unit in outlook.units.values())
    return place if garrisoned and view.world.owners[place] is None else None


def opening_battle(outlook: Forecast) -> Iterator[Blunder]:
    rules, place = outlook.rules, _opening_hex(outlook)
    if place is None:
        return
    battle = f"A battle is fought in {rules.map.name(place)} this turn"
    for leg in outlook.checked.legs:
        if leg.units[0].hex == place and rules.arm[leg.units[0].type] is Arm.GROUND:
            held = "They will be held, and break off after round 1."
            warning = f"{battle} before any troops there can march out. {held}"
            if rules.opening_battle and not rules.opening_battle.binds_both:
                warning = f"If you win the initiative, you must fight in {rules.map.name(place)} first. {held}"
            yield leg.units[0].id, warning
    for force in outlook.checked.plan.forces:
        unit = force.units[0]
        if unit in outlook.aloft or outlook.places[unit] != place:
            continue
        if force.task is Task.DEMOLISH:
            yield unit, f"{battle}, and troops that fight cannot demolish."
        if force.standing.flank or force.standing.time is not Time.DAY:
            yield unit, f"{battle} by day and with no flank march, whatever the orders say."


def in_the_way(outlook: Forecast) -> Iterator[Blunder]:
    view, held = outlook.view, _opening_hex(outlook)
    in_sight = {each.hex: each for each in view.sightings if each.turn == view.turn and not (each.ally or each.gone)}
    for leg in outlook.checked.legs:
        if leg.units[0].hex == held and leg.route.way not in (Way.SAIL, Way.FLIGHT):
            continue
        met = (in_sight[place] for place in leg.route.path[: leg.length] if place in in_sight)
        for seen in met:
            if fate := _fate(outlook, leg, seen):
                who, label = listed(unit.id for unit in leg.units), outlook.rules.map.label(seen.hex)
                known = seen.types or seen.arm or seen.hex in outlook.rules.map.sea
                proviso = "If it stays" if known else "If it has troops and stays"
                yield leg.units[0].id, f"Another side's force is in sight at {label}. {proviso}, {who} {fate}."
                break


def _fate(outlook: Forecast, leg: Leg, seen: Sighting) -> str | None:
    """What a force that is in sight would do to a move which enters its hex."""
    rules, way, place = outlook.rules, leg.route.way, seen.hex
    enemies = outlook.view.world.enemies[outlook.view.side]
    hostile = bool(enemies.intersection(seen.sides) if seen.sides else enemies)
    at_sea, passing = place in rules.map.sea, place != leg.route.path[-1]
    troops = not at_sea and (not rules.troops.isdisjoint(seen.types) if seen.types else seen.arm in (None, Arm.GROUND))
    ships = at_sea or seen.arm is Arm.NAVAL or not rules.ships.isdisjoint(seen.types)
    if way is Way.SAIL:
        if not at_sea:
            return "will stop short of it" if troops or ships else None
        return _stopped(outlook, leg) if passing else None
    if way is Way.CONVOY and passing:
        if hostile and ships and not outlook.ending_in(place, rules.ships):
            return "will be turned back, and each will lose a step"
        return "will not sail" if hostile and troops else None
    if not troops or (way is Way.FLIGHT and passing):
        return None
    escorted = any(unit.type in rules.troops for unit in (*leg.units, *outlook.stacks.get(place, ())))
    if hostile and not escorted:
        return "cannot stay there" if way is Way.FLIGHT else "will be captured there, having no troops"
    if passing and place != leg.end:
        return _stopped(outlook, leg)
    return "will meet it in column, in Peacetime stance" if hostile and way is Way.ROAD else None


def _stopped(outlook: Forecast, leg: Leg) -> str:
    stance = outlook.units[leg.units[0].id].standing.stance
    parts = (each for cell in outlook.rules.matrix for each in zip(cell.pair, (cell.first, cell.second), strict=True))
    presses_on = any(part.presses_on for held, part in parts if held is stance)
    return "will be stopped there" + (", unless it gives way without a battle" if presses_on else "")
