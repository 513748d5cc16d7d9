"""`give`: blocks, or the spending of a city, pass to another command as the turn ends."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.names import units_named
from tuxwar_pbem.game.units import id_order
from tuxwar_pbem.game.words import fold, listed, quoted, side_named, suggest
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields, read_each, unknown
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("give", "to")
RULE = "Commands: each may hand its own blocks and cities to another of its side, and the chief may move any city."


class Give(Order, frozen=True):
    giver: Seat
    to: Seat
    units: tuple[str, ...] = ()
    cities: tuple[Place, ...] = ()

    def apply(self, draft: Draft) -> None:
        draft.blocks_given |= dict.fromkeys(self.units, self.to)
        draft.cities_given |= dict.fromkeys(self.cities, self.to)


def check(order: Fields) -> Give:
    view, draft, board = order.view, order.draft, order.rules.map
    to, items = command_named(order, "to"), order.items("give") if "give" in order else [order.text("give")]
    places = {
        item: place for item in items if not units_named(draft.all_units.values(), item) and (place := board.find(item))
    }
    places = {item: place for item, place in places.items() if item not in draft.all_units}
    named = read_each((i for i in items if i not in places), lambda i: Fields({"give": i}, view, draft).units("give"))
    units = [unit.id for unit in sorted({u.id: u for each in named for u in each}.values(), key=id_order)]
    cities = sorted(set(places.values()))
    if units and to == view.seat:
        raise Refusal(Code.LIMIT, f"You have {listed(units)} already.", "Name another command.", RULE)
    for city in cities:
        _need_city(order, city, to)
    again = [unit for unit in units if unit in draft.blocks_given]
    if again := again + [board.name(city) for city in cities if city in draft.cities_given]:
        raise Refusal(Code.CONFLICT, f"An earlier line gives away {listed(again)}.", "Keep one of them.", RULE)
    if (general := view.general) and draft.escorts.get(view.seat, general.unit) in units:
        order.warnings.append(f"{general.name} goes along with his block, unless he is ordered to `join` another.")
    return Give(view.seat, to, tuple(units), tuple(cities))


def need_commands(order: Fields) -> None:
    if not order.view.command:
        raise Refusal(Code.LIMIT, "Your side has no commands.", "Leave this out.", RULE)


def command_named(order: Fields, key: str) -> Seat:
    need_commands(order)
    text, names = order.text(key), {seat: each.name for seat, each in order.rules.commands[order.view.side].items()}
    seat = side_named(names, text) or side_named({each.seat: each.name for each in order.view.generals}, text)
    seat = seat or (order.view.seat if fold(text) in ("me", "myself") else None)
    if seat is None:
        raise unknown(f"Your side has no command called {quoted(text)}.", suggest(text, names))
    if any(general.seat == seat and general.resigned for general in order.view.generals):
        raise Refusal(Code.LIMIT, f"{names[seat]} has resigned.", "Name another command.", RULE)
    return seat


def heir_of(order: Fields) -> Seat:
    """The command that a new block is `for`, if that is not the one which pays."""
    heir = command_named(order, "for") if "for" in order else ""
    return "" if heir == order.view.seat else heir


def _need_city(order: Fields, city: Place, to: Seat) -> None:
    view, name = order.view, order.rules.map.name(city)
    if city not in view.cities:
        raise Refusal(Code.LIMIT, f"{name} is not a city of your side.", "To give blocks, name each of them.", RULE)
    holder = view.spender(city)
    if holder == to:
        raise Refusal(Code.LIMIT, f"{order.rules.seat_name(to)} spends the pp of {name} already.", "", RULE)
    if holder != view.seat and not view.is_chief:
        raise Refusal(Code.LIMIT, f"{name} is not yours to give: {order.rules.seat_name(holder)} has it.", "", RULE)


def candidates(draft: Draft) -> Iterator[Option]:
    cities = [city for city in draft.rules.map.pp if draft.world.owners[city] == draft.side] if draft.command else []
    for seat in draft.rules.commands.get(draft.side, ()):
        yield from (Option({"give": each, "to": seat}) for each in (*draft.units, *cities))
