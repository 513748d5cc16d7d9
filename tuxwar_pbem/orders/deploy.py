"""`deploy`: a block placed in a free city at set-up."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Setup
from tuxwar_pbem.game.units import free_id
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.commands.give import heir_of
from tuxwar_pbem.orders.commands.naming import new_name
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("deploy", "at")


class Deploy(Order, frozen=True):
    id: str
    type: str
    cv: int
    at: Place
    command: str = ""
    name: str = ""
    heir: str = ""
    """The command that it is for, if that is not the one which places it."""

    def apply(self, draft: Draft) -> None:
        draft.place(self.id, self.type, self.cv, self.at, self.command, self.name, self.heir)


def check(order: Fields) -> Deploy:
    draft, board = order.draft, order.rules.map
    (code, named_cv), place = order.unit_type("deploy"), order.place("at")
    order.refuse_foreign()
    setup = order.rules.sides[draft.side].setup
    if order.view.turn >= 0:
        mend = Mend("Use `build`.", {"deploy": None, "build": order.values["deploy"]})
        raise Refusal(Code.LIMIT, "Blocks are deployed only at set-up, on turn 0.", "", mends=[mend])
    if setup is None:
        raise Refusal(Code.LIMIT, "Your deployment is fixed.", "You need send no orders until turn 1.")
    if code not in setup.types:
        mend = Mend("Use {}.", key="deploy", choices=setup.types)
        raise Refusal(Code.LIMIT, f"You cannot deploy {code}.", "", mends=[mend])
    buying.need_block_in_pool(order, code)
    buying.need_named_city(order, place, setup.only_at.get(code, ()), f"Your {code} start")
    buying.need_spender(order, place)
    if place not in (free := _free_cities(draft, setup, code)):
        remedy = f"{listed(map(board.name, free), 'or')} would do." if free else "No city is free for it."
        raise Refusal(Code.BUILD_LOCATION, f"{board.label(place)} is not a free city of yours.", remedy)
    placed = _place(draft, setup, code, place)
    if named_cv not in (None, placed.cv):
        order.warnings.append(f"The city's pp decide the CV, so this block has CV {placed.cv}, not {named_cv}.")
    return replace(placed, name=new_name(order, "name"), heir=heir_of(order))


def candidates(draft: Draft) -> Iterator[Option]:
    if setup := draft.rules.sides[draft.side].setup:
        yield from (
            Option({"deploy": code, "at": city}) for code in setup.types for city in _free_cities(draft, setup, code)
        )


def by_default(view: View) -> list[Deploy]:
    """Each type in turn goes to the richest free cities that are open to it."""
    setup = view.rules.sides[view.side].setup
    if view.turn >= 0 or setup is None:
        return []
    draft, placed = Draft.of(view), []
    for code in setup.types:
        richest = sorted(_free_cities(draft, setup, code), key=lambda city: -view.rules.map.pp[city])
        for city in richest[: draft.in_pool(code)]:
            placed.append(_place(draft, setup, code, city))
            placed[-1].apply(draft)
    return placed


def _free_cities(draft: Draft, setup: Setup, code: str) -> list[Place]:
    held = {unit.hex for unit in draft.all_units.values()}
    allowed = set(map(draft.rules.map.at, setup.only_at.get(code, ()))) or draft.pp.keys()
    return [city for city, pp in draft.pp.items() if pp and city in allowed and city not in held]


def _place(draft: Draft, setup: Setup, code: str, city: Place) -> Deploy:
    steps, most = draft.rules.units[code].steps, setup.cv_per_pp * draft.rules.map.pp[city]
    cv = max((cv for cv in steps if cv <= most), default=steps[0])
    return Deploy(free_id(code, draft.all_units), code, cv, city, draft.command)
