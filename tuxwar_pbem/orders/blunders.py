"""Warnings about orders that are legal but probably not meant. They rest on the View alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.hexes import Hex, distance
from tuxwar_pbem.game.supply import trace
from tuxwar_pbem.game.terms import Duty, Stance
from tuxwar_pbem.game.units import leading_stance
from tuxwar_pbem.game.victory import goals_of
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.orders.check import Checked, Verdict
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import ends

Blunder = tuple[str | None, str]
"""The unit whose order is to blame, if any, and the warning."""


def blunders(checked: Checked) -> tuple[list[list[str]], list[str]]:
    """The warnings for each order as written, and those for the sheet as a whole."""
    each = [[*verdict.warnings, *_blanks(verdict)] for verdict in checked.verdicts]
    whole = [
        f"Line {line} looks like an order, but starts with #, so it is only a comment."
        for line in checked.sheet.commented
    ]
    position = {
        unit: index
        for index, verdict in enumerate(checked.verdicts)
        if isinstance(verdict.order, Force)
        for unit in verdict.order.units
    }
    places = ends(checked.draft, checked.legs)
    found = (
        (_setup(checked),)
        if checked.view.turn < 0
        else (
            _garrisons(checked, places, position),
            _supply(checked, places),
            _opening_battle(checked),
            _choices(checked),
            _outweighed(checked, places),
            _unspent(checked),
        )
    )
    for unit, warning in (blunder for kind in found for blunder in kind):
        (each[position[unit]] if unit in position else whole).append(warning)
    return each, whole


def _blanks(verdict: Verdict) -> list[str]:
    fields = verdict.written.fields if verdict.order and isinstance(verdict.written.fields, dict) else {}
    return [f"{quoted(key)} has nothing after it, so it was left out." for key, value in fields.items() if value == ""]


def _setup(checked: Checked) -> Iterator[Blunder]:
    if left := deploy.by_default(replace(checked.view, units=tuple(checked.draft.units.values()))):
        cities = listed(checked.view.rules.map.name(placed.at) for placed in left)
        yield None, f"You could still deploy blocks, in {cities}. They are free now, and cost pp later."


def _garrisons(checked: Checked, places: dict[str, Hex], position: dict[str, int]) -> Iterator[Blunder]:
    view, draft, rules = checked.view, checked.draft, checked.view.rules
    fighters = [unit for unit in draft.units.values() if unit.type in rules.fighting]
    held = {places[unit.id] for unit in fighters}
    guarded = {places[unit.id] for unit in fighters if unit.type in rules.troops}
    prizes = {
        rules.map.at(name): rules.sides[enemy].name
        for enemy in sorted(view.world.enemies[view.side])
        for goal in goals_of(rules, enemy)
        if len(goal.own) == 1 and not goal.boards and not goal.pp
        for name in goal.own
    }
    for place, owner in view.world.owners.items():
        leaving = [unit for unit in fighters if unit.hex == place and places[unit.id] != place]
        if owner != view.side or not leaving or place in guarded:
            continue
        blamed = max(leaving, key=lambda unit: position.get(unit.id, -1)).id
        name = rules.map.names.get(place, f"the resource centre at {place}")
        stake = f" If the {prizes[place]} own it, they win the game." if place in prizes else ""
        if place not in held and rules.sides[view.side].needs_garrisons:
            yield blamed, f"This turn leaves {name} empty, and you lose it without a garrison.{stake}"
        elif place not in held and place in rules.map.pp:
            yield blamed, f"This turn leaves {name} empty. It stays yours, but any enemy troops can walk in.{stake}"
        elif stake and any(unit.type in rules.troops for unit in leaving):
            yield blamed, f"This turn leaves no troops in {name}, and only troops can keep an enemy out.{stake}"


def _supply(checked: Checked, places: dict[str, Hex]) -> Iterator[Blunder]:
    view, rules, units = checked.view, checked.view.rules, checked.draft.units.values()
    needy = {unit.id for unit in units if unit.type in rules.fighting and unit.type not in rules.ships}
    taken = {places[unit.id] for unit in units if unit.type in rules.troops} & rules.map.pp.keys()
    owners = view.world.owners | dict.fromkeys(taken, view.side)
    hoped = replace(view.world, owners=owners, destroyed=tuple(checked.draft.markers))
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


def _opening_battle(checked: Checked) -> Iterator[Blunder]:
    view, battle = checked.view, checked.view.rules.opening_battle
    if battle is None or battle.turn != view.turn + 1:
        return
    place = view.rules.map.at(battle.at)
    for leg in checked.legs:
        if leg.units[0].hex == place and view.world.owners[place] is None and leg.units[0].type not in view.rules.ships:
            warning = f"A battle is fought in {battle.at} this turn before any troops there can march out."
            if leg.units[0].type not in view.rules.aircraft:
                yield leg.units[0].id, f"{warning} They will be held, and break off after round 1."


def _choices(checked: Checked) -> Iterator[Blunder]:
    rules = checked.view.rules
    for force in checked.plan.forces:
        unit, fall_back = force.units[0], force.standing.fall_back
        if force.route and Stance.DEFENSIVE in force.standing.on_contact.values():
            yield unit, "A force that has moved cannot turn Defensive on contact, so it would keep its stance."
        troops = [checked.draft.units[each] for each in force.units if checked.draft.units[each].type in rules.troops]
        flanking = sum(each.cv for each in troops if each.id in force.standing.flank)
        if 100 * flanking > rules.combat.flank_share * sum(each.cv for each in troops):
            yield (
                unit,
                (
                    f"`flank` is over {rules.combat.flank_share}% of these troops, "
                    "so none will go unless others join the battle."
                ),
            )
        passes = (force.start, *(force.route.path if force.route else ()))
        if fall_back and all(distance(place, fall_back) != 1 for place in passes):
            yield unit, f"A withdrawal is one hex, and {fall_back} is never next to this force: `fall_back` is idle."


def _outweighed(checked: Checked, places: dict[str, Hex]) -> Iterator[Blunder]:
    """A stack meets an enemy in the stance that most of its CV holds, whatever some of it was told."""
    rules, units = checked.view.rules, checked.draft.units
    given = {unit: force for force in checked.plan.forces for unit in force.units}
    stacks: dict[Hex, list[tuple[Stance, int]]] = {}
    for unit in units.values():
        force = given.get(unit.id)
        if not (force and unit.type in rules.aircraft and (force.route or force.task)):
            stacks.setdefault(places[unit.id], []).append(((force or unit).standing.stance, unit.cv))
    for force in checked.plan.forces:
        first, stance = units[force.units[0]], force.standing.stance
        if (
            first.type in rules.aircraft
            or stance in (Stance.CAUTIOUS, Stance.PEACETIME)
            or (force.route and places[first.id] in checked.draft.pp)
        ):
            continue
        if (leading := leading_stance(stacks[places[first.id]])) is not stance:
            place = rules.map.label(places[first.id])
            yield (
                first.id,
                f"Most of your CV in {place} will be {leading.title()}, so the stack meets an enemy in that stance.",
            )


def _unspent(checked: Checked) -> Iterator[Blunder]:
    rules = checked.view.rules
    left = {city: pp for city, pp in checked.draft.pp.items() if pp}
    if left and checked.view.turn + 1 >= rules.production.from_turn:
        where = ", ".join(f"{rules.map.name(city)} {pp}" for city, pp in left.items())
        yield None, f"{sum(left.values())} pp are unspent, and cannot be saved: {where}."
