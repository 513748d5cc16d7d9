"""Playing one command. The bot plans for its whole side, as far as it knows it, and sends its own share of the plan.

Teammates who are bots of one style, and are given the same luck, therefore carry out one plan between them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.orders.draft import Order
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.sheet import Sheet, Value

_OF_BLOCKS = ("units", "flank", "merge", "reinforce")
_BOLD = ("stance", "give_battle", "on_contact", "assault")


def for_seat(plan_side: Callable[[View, Random], Sheet], view: View, rng: Random) -> Sheet:
    """`plan_side` is never shown a command, of its own side or of another."""
    if not view.rules.commands or not view.playing:
        return plan_side(view, rng)
    units = tuple(replace(unit, command="") for unit in view.units)
    whole = replace(view, rules=_without_commands(view.rules), units=units, command="", generals=(), couriers=None)
    sheet = plan_side(whole, rng)
    return _share(view, Pad(whole), sheet) if view.command else sheet


@lru_cache(maxsize=8)
def _without_commands(rules: Rules) -> Rules:
    return replace(rules, commands={}, couriers=None)


def _share(view: View, whole: Pad, sheet: Sheet) -> Sheet:
    """The seat's own pad turns down whatever is a teammate's to order."""
    pad, ids = Pad(view), {unit.id: unit.id for unit in view.units}
    seconded = _seconded(view, sheet)
    for written in sheet.orders:
        if not isinstance(written.fields, dict) or (planned := whole.write(written.fields)) is None:
            continue
        values = _own_part(pad, written.fields, planned, ids)
        if _attacked(written.fields) in seconded:
            values = {key: value for key, value in values.items() if key not in _BOLD}
        done = pad.write(values) if values else None
        if isinstance(planned, Build | Deploy):
            ids[planned.id] = done.id if isinstance(done, Build | Deploy) else ""
        elif isinstance(planned, Convert) and not done:
            pad.work(give=planned.id, to=view.spender(planned.city))
    return pad.sheet()


def _seconded(view: View, sheet: Sheet) -> set[str]:
    """The places to be attacked mostly by one teammate who is out of touch, and so may not come.

    The seat's own troops go there Cautious. If he comes, his stance is the force's; if not, they need not fight alone.
    """
    if view.couriers is None:
        return set()
    units, parties = {unit.id: unit for unit in view.units}, defaultdict[str, Counter[str]](Counter)
    for fields in (each.fields for each in sheet.orders if isinstance(each.fields, dict)):
        if (goal := _attacked(fields)) and isinstance(named := fields["units"], list):
            for unit in filter(None, map(units.get, map(str, named))):
                parties[goal][unit.command] += unit.cv
    near = {view.seat, *view.couriers.company}
    return {
        goal
        for goal, party in parties.items()
        if any(seat not in near and 2 * cv > party.total() for seat, cv in party.items())
    }


def _attacked(fields: dict[str, Value]) -> str:
    """Where a march that looks for a fight ends; empty for any other order."""
    move = fields.get("move", "")
    bold = fields.get("stance") == Stance.AGGRESSIVE or "give_battle" in fields
    return str(move[-1] if isinstance(move, list) else move) if bold else ""


def _own_part(pad: Pad, fields: dict[str, Value], planned: Order, ids: Mapping[str, str]) -> dict[str, Value]:
    """`ids` gives the seat's id for each block of the plan, since a new one's depends on what else a sheet builds."""
    values = dict(fields)
    for key in (key for key in _OF_BLOCKS if key in fields):
        named, usable = fields[key], pad.draft.all_units if key == "reinforce" else pad.draft.units
        own = [ids.get(str(each), "") for each in (named if isinstance(named, list) else [named])]
        values[key] = [*(each for each in own if each in usable)]
        if not values[key] and key != "flank":
            return {}
    if isinstance(planned, Reinforce):
        values |= {"reinforce": ids[planned.id], "from": planned.city}
    if (
        isinstance(planned, Build | Deploy)
        and pad.view.is_chief
        and (heir := _neediest(pad, planned.at)) != pad.view.seat
    ):
        values["for"] = heir
    return {key: value for key, value in values.items() if key != "flank" or value}


def _neediest(pad: Pad, place: str) -> str:
    """The command that a chief's new block goes to: the one with fewest blocks, and then the nearest."""
    draft, board = pad.draft, pad.rules.map
    blocks = Counter(draft.blocks_given.get(unit.id, unit.command) for unit in draft.all_units.values())
    serving = [general for general in pad.view.generals if not general.resigned]
    return min(serving, key=lambda each: (blocks[each.seat], board.distance(each.hex or place, place))).seat
