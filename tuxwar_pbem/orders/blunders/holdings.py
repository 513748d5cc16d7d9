"""Warnings about what a side has: its cities, its supply and its pp."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.points import worth_in_words
from tuxwar_pbem.game.supply import trace
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.game.victory import goals_of
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast


def undeployed(outlook: Forecast) -> Iterator[Blunder]:
    checked = outlook.checked
    if left := deploy.by_default(replace(checked.view, units=tuple(checked.draft.all_units.values()))):
        cities = listed(checked.view.rules.map.name(placed.at) for placed in left)
        yield None, f"You could still deploy blocks, in {cities}. They are free now, and cost pp later."


def garrisons(outlook: Forecast) -> Iterator[Blunder]:
    checked, places, position = outlook.checked, outlook.places, outlook.position
    view, draft, rules = checked.view, checked.draft, checked.view.rules
    fighters = [unit for unit in draft.units.values() if unit.type in rules.fighting]
    held = {places[unit.id] for unit in fighters}
    guarded = {places[unit.id] for unit in fighters if unit.type in rules.troops}
    guarded |= {unit.hex for unit in draft.others.values() if unit.type in rules.troops and not unit.route}
    prizes = {
        rules.map.at(name): rules.sides[enemy].name
        for enemy in sorted(view.world.enemies[view.side])
        for goal in goals_of(rules, enemy)
        if len(goal.own) == 1 and not goal.boards and not goal.pp and not goal.points
        for name in goal.own
    }
    for place, owner in view.world.owners.items():
        leaving = [unit for unit in fighters if unit.hex == place and places[unit.id] != place]
        if owner != view.side or not leaving or place in guarded:
            continue
        blamed = max(leaving, key=lambda unit: position.get(unit.id, -1)).id
        name = rules.map.names.get(place, f"the resource centre at {place}")
        stake = f" If the {prizes[place]} own it, they win the game." if place in prizes else ""
        scores = f" It is worth {worth}." if (worth := worth_in_words(rules, place)) else ""
        if place not in held and rules.sides[view.side].needs_garrisons:
            yield blamed, f"This turn leaves {name} empty, and you lose it without a garrison.{stake or scores}"
        elif place not in held and place in rules.map.pp:
            open_to = "It stays yours, but any enemy troops can walk in."
            yield blamed, f"This turn leaves {name} empty. {open_to}{stake or scores}"
        elif stake and any(unit.type in rules.troops for unit in leaving):
            yield blamed, f"This turn leaves no troops in {name}, and only troops can keep an enemy out.{stake}"


def supply(outlook: Forecast) -> Iterator[Blunder]:
    checked, places = outlook.checked, outlook.places
    view, rules, units = checked.view, checked.view.rules, checked.draft.units.values()
    needy = {unit.id for unit in units if unit.type in rules.fighting and unit.type not in rules.ships}
    taken = {places[unit.id] for unit in units if unit.type in rules.troops} & rules.map.pp.keys()
    owners = view.world.owners | dict.fromkeys(taken, view.side)
    relieved = {leg.end for leg in checked.legs}
    sieges = {c: n for c, n in view.world.sieges.items() if view.world.owners[c] == owners[c] and c not in relieved}
    hoped = replace(view.world, owners=owners, destroyed=tuple(checked.draft.markers), sieges=sieges)
    lines = trace(rules, hoped, view.side, {places[unit] for unit in needy})
    fed = {places[unit.id] for unit in units if rules.units[unit.type].duty is Duty.SUPPLY}
    for leg in checked.legs:
        hungry = [unit.id for unit in leg.units if unit.id in needy]
        if hungry and not lines[leg.end].cities:
            cost = "the supply unit there loses a step" if leg.end in fed else "each loses a step a turn"
            yield hungry[0], f"{listed(hungry)} will end the turn out of supply in {rules.map.label(leg.end)}: {cost}."
    staying = [unit for unit in units if unit.id in needy and places[unit.id] == unit.hex and unit.hex not in fed]
    if cut_off := [unit.id for unit in staying if not view.supply[unit.hex].cities]:
        yield None, f"{listed(cut_off)} had no line of supply last turn, and will lose a step if that goes on."


def unspent(outlook: Forecast) -> Iterator[Blunder]:
    checked = outlook.checked
    rules = checked.view.rules
    left = {city: pp for city, pp in checked.draft.pp.items() if pp}
    if checked.view.turn + 1 < rules.production.from_turn:
        return
    saved, spare = sum(checked.draft.saved.values()), sum(left.values())
    if drawn := max(0, checked.view.treasury) - checked.draft.in_treasury:
        yield None, f"This sheet draws {drawn} pp from the treasury, and leaves {saved} there."
    if rules.treasury:
        if lost := saved + spare - rules.treasury.after_saving(saved, spare):
            yield (
                None,
                f"{lost} of your {spare} unspent pp will be lost: the treasury saves up to {rules.treasury.limit}.",
            )
    elif left:
        where = ", ".join(f"{rules.map.name(city)} {pp}" for city, pp in left.items())
        yield None, f"{sum(left.values())} pp are unspent, and cannot be saved: {where}."
