"""Warnings about what the weather will do."""

from collections.abc import Iterator

from tuxwar_pbem.game.almanac.climate import Conditions, Effects
from tuxwar_pbem.game.almanac.outlook import exposure, shelters
from tuxwar_pbem.game.news import Halt
from tuxwar_pbem.game.routes import stages
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.blunders.forecast import Blunder, Forecast
from tuxwar_pbem.orders.routing import going_of


def exposed(outlook: Forecast) -> Iterator[Blunder]:
    view, rules = outlook.view, outlook.rules
    if not (view.world.effects.attrition or view.world.effects.sea_attrition):
        return
    safe, towns = shelters(rules, view.world, view.side), {city.hex for city in rules.map.cities.values()}
    for place, stack in outlook.stacks.items():
        risks = {unit.id: risk for unit in stack if (risk := exposure(rules, view.world, unit.type, place, safe))}
        if risks:
            blamed = next((unit for unit in risks if unit in outlook.position), None)
            unless = ", unless it is yours by then" if place in towns else ""
            risk = max(risks.values())
            odds = "" if risk == 6 else f", {risk} time{'s' * (risk > 1)} in 6"
            where = rules.map.label(place)
            yield blamed, f"{listed(risks)} will have no shelter at {where}{unless}: each block loses a step{odds}."


def slowed(outlook: Forecast) -> Iterator[Blunder]:
    """Dates of arrival are worked out as though this turn's weather would last."""
    checked, conditions = outlook.checked, outlook.view.world.conditions
    if conditions is None:
        return
    for leg in checked.legs:
        who, route = listed(unit.id for unit in leg.units), leg.route
        usual = going_of(checked.draft, leg.units, route.way, calm=True)
        if leg.halt is Halt.WEATHER:
            yield None, f"{who} must wait, as there is no sailing. The route is kept for a better turn."
        elif leg.halt is Halt.UNDER_WAY and leg.how.move < usual.move:
            turns = len(stages(usual, leg.units[0].hex, route.path, route.progress))
            if turns <= leg.turns_more:
                later = "Arrival is reckoned as though that will last."
                cuts = _what_cuts(outlook.rules, conditions)
                yield leg.units[0].id, f"{cuts} the Move of {who} from {usual.move} to {leg.how.move}. {later}"


def _what_cuts(rules: Rules, now: Conditions) -> str:
    """The seasons and weather that slow anyone, with their verb."""
    causes: list[tuple[str, Effects]] = [(name, rules.seasons[name]) for name in now.seasons]
    causes += [(now.weather, rules.weather.kinds[now.weather])] if rules.weather and now.weather else []
    names = [name for name, does in causes if min(does.move, does.on_roads, does.sail) < 0]
    said = f"{listed(names)} {'cut' if names[1:] else 'cuts'}"
    return said[0].upper() + said[1:]
