"""`shut_in` and `assault`, and what a siege forbids."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal, leave_out
from tuxwar_pbem.orders.sheet import Option

_RULE = "Sieges: a besieged city makes nothing, and its garrison cannot leave."


def choice(order: Fields, key: str) -> bool:
    if not order.rules.walls:
        raise Refusal(Code.LIMIT, "No city in this scenario has walls.", "", mends=[leave_out(key)])
    return order.flag(key, default=False)


def need_way_out(order: Fields, units: Sequence[Unit]) -> None:
    """Refuse to march, sail or send to the guns ground units that are besieged."""
    place = units[0].hex
    if order.view.world.shuts_in(order.view.side, place):
        sally = {"move": None, "by": None, "support": None, "stance": "aggressive"}
        mend = Mend("To fight a way out, stay and write `stance: aggressive`, for a sally.", sally)
        problem = f"{order.rules.map.label(place)} is besieged, and its garrison cannot leave."
        raise Refusal(Code.LIMIT, problem, "Leave the order out, and wait for relief.", _RULE, [mend])


def need_unbesieged(order: Fields, place: Place) -> None:
    if order.view.world.shuts_in(order.view.side, place):
        problem = f"{order.rules.map.name(place)} is besieged, so it has no pp, and nothing can be bought there."
        raise Refusal(Code.SUPPLY, problem, "Spend elsewhere until it is relieved.", _RULE)


def candidates(draft: Draft, unit: Unit, marches: Sequence[Option]) -> Iterator[Option]:
    """For a block of troops: the choices that matter where it stands, and at the end of each of its marches."""
    rules, world = draft.rules, draft.world
    for option in (Option({"units": [unit.id]}), *marches) if rules.walls and unit.type in rules.troops else ():
        place = str(option.get("move", unit.hex))
        owner = world.owners[place] if place in rules.walls else None
        if owner in world.enemies[draft.side]:
            yield option | {"assault": "yes"}
        elif owner in world.friends[draft.side] and place not in world.sieges:
            yield option | {"shut_in": "yes" if "move" in option else "no"}
