"""Generals and commands in words: their orders and their news."""

from tuxwar_pbem.game import news
from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.commands.escort import Join
from tuxwar_pbem.orders.commands.give import Give
from tuxwar_pbem.orders.commands.naming import Rename
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.phrases import Voice, sentence


def addressed(rules: Rules, seat: Seat) -> str:
    """Whom a report or a receipt is for: `the French`, or `Marshal Ney of the French`."""
    side = f"the {rules.sides[rules.seats[seat]].name}"
    return f"{command.name} of {side}" if (command := rules.command(seat)) and f"the {command.name}" != side else side


def order_in_words(view: View, order: Give | Join | Rename) -> str:
    rules = view.rules
    match order:
        case Rename():
            return f'Call {order.id} "{order.name}".' if order.name else f"Take away the name of {order.id}."
        case Join():
            return f"{view.general.name if view.general else ''} joins {order.id}, and travels with it."
        case Give():
            return f"Hand {_gifts(rules, order.units, order.cities)} to {rules.seat_name(order.to)} as the turn ends."


def new_block(rules: Rules, order: Build | Deploy) -> str:
    """What follows the sentence for a new block, if it has a name or is for another command."""
    name = f' It is called "{order.name}".' if order.name else ""
    return name + (f" It passes to {rules.seat_name(order.heir)} as the turn ends." if order.heir else "")


def _gifts(rules: Rules, units: tuple[str, ...], cities: tuple[str, ...]) -> str:
    return listed([*units, *([f"the pp of {listed(map(rules.map.name, cities))}"] if cities else [])])


def assignment(rules: Rules, change: Assign) -> str:
    name = command.name if (command := rules.command(change.command)) else change.command
    gifts = _gifts(rules, change.units, change.cities)
    parts = [*([f"has {gifts}"] if gifts else []), *([f"is with {change.general}"] if change.general else [])]
    return f"{name} now {listed(parts) or 'commands again'}"


def told(voice: Voice, event: news.StaffNews) -> str:
    rules = voice.rules
    match event:
        case news.HandedOver():
            gifts = _gifts(rules, event.units, event.cities)
            return f"{rules.seat_name(event.to_seat)} took over {gifts} from {rules.seat_name(event.giver)}."
        case news.LeftCommand():
            return f"{rules.seat_name(event.seat)} resigned, and {rules.seat_name(event.chief)} has all that was his."
        case news.TookGeneral():
            text = (
                f"{voice.who(event.side)} captured {event.general} of {voice.who(event.of)} {at(rules.map, event.hex)}"
            )
            return sentence(text)
        case _:
            assert isinstance(event, news.Fled)
            return _flight(rules, event)


def _flight(rules: Rules, event: news.Fled) -> str:
    command, lost = rules.command(event.seat), f"when {event.unit} was lost {at(rules.map, event.hex)}"
    most = command.captured_on if command else 0
    die = f" (he rolled {event.die}, and is captured on {most}{' or less' if most > 1 else ''})" if event.die else ""
    haven = f"{event.to} {at(rules.map, event.to_hex)}" if event.to_hex else ""
    if event.successor:
        captured = f"{event.general} was captured {lost}{die or ', having no block to escape to'}."
        return f"{captured} {event.successor} takes the command{f', and is with {haven}' if haven else ''}."
    return f"{event.general} escaped {lost}{die}, and {f'is now with {haven}' if haven else 'has no block to join'}."
