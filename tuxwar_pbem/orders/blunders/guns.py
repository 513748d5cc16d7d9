"""Warnings about troops that are to march to the guns, or into an open battle."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.staff.guns import first_round, in_earshot
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.force import Force


def unheard(outlook: Forecast) -> Iterator[Blunder]:
    for force in outlook.checked.plan.forces:
        if force.task is Task.GUNS and force.target:
            yield from ((force.units[0], warning) for warning in _doubts(outlook, force, force.target))


def into_open_battles(outlook: Forecast) -> Iterator[Blunder]:
    for briefing in outlook.view.battles:
        if coming := [unit for unit in outlook.visiting(briefing.hex) if unit.hex != briefing.hex]:
            place = outlook.rules.map.label(briefing.hex)
            said = f"The battle at {place} is open. Unless its result comes first, {listed(u.id for u in coming)}"
            yield coming[0].id, f"{said} will stop there, join it, and take no orders until it is settled."


def _doubts(outlook: Forecast, force: Force, target: Place) -> Iterator[str]:
    view, rules, board = outlook.view, outlook.rules, outlook.rules.map
    troops = [outlook.units[unit] for unit in force.units if outlook.units[unit].type in rules.troops]
    places = (
        in_earshot(rules, (unit.type for unit in troops), force.start, outlook.view.world.effects)
        if target == force.start
        else [target]
    )
    friends = view.world.friends[view.side]
    if not view.world.enemies[view.side]:
        yield "You are at war with nobody this turn, so there will be no guns to march to."
        return
    if len(friends) == 1 == len(rules.seats_of(view.side)) and not any(_manned(outlook, each) for each in places):
        where = "next door" if target == force.start else f"in {board.label(target)}"
        yield f"You will have no troops {where} to fight a battle, so there will be no guns to march to."
        return
    if any(each.hex == force.start and not each.ally and not each.gone for each in view.sightings):
        yield f"Another side's force is at {board.label(force.start)}, and troops cannot leave while it stays."
    if target != force.start and (stack := outlook.ending_in(target, rules.troops)):
        leader = outlook.leader(stack)
        time = leader.standing.time
        if leader.hex != target and first_round(rules, force.start, target) > rules.combat.times[time].rounds:
            yield f"{listed(unit.id for unit in stack)} would attack at {time}, and be done before these could arrive."
    staying = [unit for unit in outlook.ending_in(force.start, rules.troops) if unit.id not in force.units]
    if (
        not staying
        and not any(u.hex == force.start for u in outlook.checked.draft.engaged.values())
        and force.start in view.cities
    ):
        yield f"If they go, they leave {board.label(force.start)} with no troops."


def _manned(outlook: Forecast, place: Place) -> bool:
    waiting = any(briefing.hex == place for briefing in outlook.view.battles)
    return waiting or any(unit.type in outlook.rules.troops for unit in outlook.visiting(place))
