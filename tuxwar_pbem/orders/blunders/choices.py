"""Warnings about a stance or a standing choice that will not be used."""

from collections.abc import Iterator

from tuxwar_pbem.game.intel import trusted
from tuxwar_pbem.game.routes import closed_cities
from tuxwar_pbem.game.terms import Level, Odds, Stance
from tuxwar_pbem.game.units import AT_REST, Standing, where_it_belongs
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.blunders.openings import usable
from tuxwar_pbem.orders.force import Force

_LEADERS_OWN = ("on_contact", "give_battle", "flank", "ambush", "time", "break_off")
_NEVER = {
    "on_contact": "is never offered a change of stance",
    "give_battle": "is never asked whether to give battle",
    "flank": "is never allowed a flank march",
    "ambush": "is never allowed an ambush",
    "time": "never picks the time of a battle",
}


def idle(outlook: Forecast) -> Iterator[Blunder]:
    for force in outlook.checked.plan.forces:
        unit = force.units[0]
        if unit in outlook.aloft:
            if given := _given(force.standing) + ["fall_back"] * bool(force.standing.fall_back):
                yield unit, f"Aircraft in flight make no choices, so {_keys(given)} will do nothing this turn."
            continue
        for warning in (*_never_asked(outlook, force), *_fall_back(outlook, force)):
            yield unit, warning


def _given(standing: Standing) -> list[str]:
    return [key for key in _LEADERS_OWN if getattr(standing, key) != getattr(AT_REST, key)]


def _keys(names: list[str]) -> str:
    return listed(f"`{name}`" for name in names)


def _wishes(outlook: Forecast, force: Force) -> set[str]:
    """The choices that ask for something other than what the stance does anyway."""
    standing, wishes = force.standing, set(_given(force.standing)) - {"ambush"}
    if set(standing.on_contact.values()) == {standing.stance}:
        wishes.remove("on_contact")
    if standing.give_battle == (tuple(Odds) if standing.stance is Stance.AGGRESSIVE else ()):
        wishes.remove("give_battle")
    written = outlook.checked.verdicts[outlook.position[force.units[0]]].written
    if standing.ambush and "ambush" in keys.read(written.fields)[1]:
        wishes.add("ambush")
    return wishes


def _never_asked(outlook: Forecast, force: Force) -> Iterator[str]:
    rules, standing, wishes = outlook.rules, force.standing, _wishes(outlook, force)
    if not wishes:
        return
    asked = usable(rules, standing.stance, moves=bool(force.route)) | ({"time"} if standing.assault else set())
    for key, never in _NEVER.items():
        if key in wishes - asked:
            who = f"A force that {'moves' if force.route else 'holds'} in {standing.stance.title()} stance"
            yield f"{who} {never}, so `{key}` will do nothing."
    wishes &= asked
    if "on_contact" in wishes and force.route and Stance.DEFENSIVE in standing.on_contact.values():
        yield "A force that has moved cannot turn Defensive on contact, so it would keep its stance."
    if "ambush" in wishes and outlook.units[force.units[0]].type in rules.ships:
        yield "Only troops lay an ambush, so `ambush` will do nothing at sea."
    if "flank" in wishes:
        light = rules.combat.times[standing.time]
        if "time" in asked and not (light.flank_march and light.rounds >= rules.combat.flank_from_round):
            yield f"There is no flank march at {standing.time}, so `flank` will do nothing when you pick the time."
    if standing.flank:
        yield from _flank_share(outlook, force)


def _flank_share(outlook: Forecast, force: Force) -> Iterator[str]:
    rules, share = outlook.rules, outlook.rules.combat.flank_share
    troops = outlook.ending_in(outlook.places[force.units[0]], rules.troops)
    flanking = sum(unit.cv for unit in troops if unit.id in force.standing.flank)
    if 100 * flanking > share * sum(unit.cv for unit in troops if unit.id in force.units or force.route):
        yield f"`flank` is over {share}% of these troops, and in any battle so large a share stays with the rest."


def _fall_back(outlook: Forecast, force: Force) -> Iterator[str]:
    rules, place, code = outlook.rules, force.standing.fall_back, outlook.units[force.units[0]].type
    if place is None:
        return
    label = rules.map.label(place)
    if {force.start, *(force.route.path if force.route else ())}.isdisjoint(rules.map.touching[place]):
        why = f"A withdrawal is one {'hex' if rules.map.hexed else 'link'}, and {place} is never next to this force"
    elif code in rules.aircraft:
        why = "Aircraft that are driven out fly to the nearest base"
    elif belongs := where_it_belongs(rules, code, place):
        why = f"This force can withdraw only to a {rules.map.noun} {belongs}, and {label} is not one"
    elif place in closed_cities(rules, outlook.view.world, outlook.view.side):
        why = f"No force withdraws into another side's city, and {label} is one"
    else:
        return
    yield f"{why}: `fall_back` is idle."


def blind(outlook: Forecast) -> Iterator[Blunder]:
    """Forces that will learn less than their orders count on."""
    rules, view = outlook.rules, outlook.view
    sighted = {each.hex for each in view.sightings if each.turn == view.turn and not (each.ally or each.gone)}
    sighted -= {briefing.hex for briefing in view.battles}
    for force in outlook.checked.plan.forces:
        unit, standing = force.units[0], force.standing
        if unit in outlook.aloft:
            continue
        place = outlook.places[unit]
        if standing.stance is Stance.SCOUTING and not any(rules.can_scout(each.type) for each in outlook.stacks[place]):
            yield unit, f"{listed(force.units)} cannot scout, having no Scout, and will learn no more in this stance."
        cell = rules.cells[standing.stance, Stance.DEFENSIVE]
        part = cell.first if cell.pair[0] is standing.stance else cell.second
        unseeing = part.chooses_battle and not part.scouts and part.learns is Level.CONTACT
        against = rules.scouting.give_battle if standing.give_battle is None else standing.give_battle
        choosy = against and Odds.UNKNOWN not in against
        if unseeing and choosy and place in sighted and not trusted(rules, view.sightings, place, view.turn + 1):
            unknown = f"You have no fresh word of the strength in {rules.map.label(place)}"
            yield unit, f"{unknown}, so if it is Defensive this force will not attack. Scout it, or go Aggressive."


def outweighed(outlook: Forecast) -> Iterator[Blunder]:
    """A stack meets an enemy in the stance that most of its CV holds, and by the choices of one unit."""
    rules = outlook.rules
    for force in outlook.checked.plan.forces:
        first, standing = outlook.units[force.units[0]], force.standing
        place = outlook.places[first.id]
        if first.type in rules.aircraft or (force.route and place in outlook.checked.draft.pp):
            continue
        leader, label = outlook.leader(outlook.stacks[place]), rules.map.label(place)
        if (leading := leader.standing.stance) is standing.stance:
            if lost := [key for key in _given(standing) if getattr(leader.standing, key) != getattr(standing, key)]:
                warning = f"The stack in {label} goes by the choices of {leader.id}, its strongest in that stance"
                yield first.id, f"{warning}: give it the same {_keys(lost)}."
        elif standing.stance not in (Stance.CAUTIOUS, Stance.PEACETIME):
            warning = f"Most of your CV in {label} will be {leading.title()}"
            yield first.id, f"{warning}, so the stack meets an enemy in that stance."
