"""Restricted play: the options that a bot can be forbidden, and a sheet without them."""

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance, Time
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet, Value

_ORDERS = ("road", "sea", "support", "recon", "demolish", "flank", "build", "reinforce", "merge", "convert", "repair")
_TREATIES = ("war", "peace", "ally")
_MOVING = (Stance.CAUTIOUS, Stance.AGGRESSIVE, Stance.SCOUTING, Stance.RETREAT, Stance.PEACETIME)


def forbiddable(rules: Rules) -> list[str]:
    """A unit type that is forbidden is neither built nor reinforced."""
    treaties = _TREATIES if rules.diplomacy else ()
    return [*map(str, Stance), *map(str, rules.combat.times), *rules.units, *_ORDERS, *treaties]


def restricted(view: View, sheet: Sheet, forbidden: frozenset[str]) -> Sheet:
    """A forbidden stance or time becomes the nearest that is not. Any other such order is left out."""
    pad = Pad(view, forbidden)
    for order in sheet.orders:
        if isinstance(order.fields, dict):
            pad.write(_amended(view, order.fields, forbidden) if "units" in order.fields else order.fields)
    if view.turn >= 0 and Stance.DEFENSIVE in forbidden:
        for unit in pad.draft.units.values():
            if unit.id not in pad.ordered and unit.standing.stance is Stance.DEFENSIVE:
                pad.write(_amended(view, {"units": [unit.id]}, forbidden))
    return pad.sheet()


def _amended(view: View, order: dict[str, Value], forbidden: frozenset[str]) -> dict[str, Value]:
    order = {key: value for key, value in order.items() if key != "flank" or key not in forbidden}
    if isinstance(changes := order.get("on_contact"), dict):
        order["on_contact"] = {odds: stance for odds, stance in changes.items() if str(stance) not in forbidden}
    elif str(changes) in forbidden:
        del order["on_contact"]
    usual = Stance.CAUTIOUS if "move" in order else Stance.DEFENSIVE
    if order.get("by") != "road" and str(order.get("stance", usual)) in forbidden:
        stances = _MOVING if "move" in order else (Stance.DEFENSIVE, *_MOVING)
        order["stance"] = next((each.value for each in stances if each not in forbidden), usual.value)
    if str(order.get("time", Time.DAY)) in forbidden:
        order["time"] = next((each.value for each in view.rules.combat.times if each not in forbidden), Time.DAY.value)
    return order
