"""Generals and commands in words: their orders, their news, and who has what."""

from collections.abc import Iterator

from tuxwar_pbem.game import news
from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.commands.escort import Join
from tuxwar_pbem.orders.commands.give import Give
from tuxwar_pbem.orders.commands.naming import Rename
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.reports.phrases import Voice, sentence
from tuxwar_pbem.reports.places import abridged, at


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


def roll_call(view: View, *, own: bool = True) -> list[str]:
    """A line for each of the side's commands. With `own` the seat's comes first, and is called so."""
    generals = sorted(view.generals, key=lambda general: own and general.seat != view.seat)
    return [" ".join(_command(view, each, you=own and each.seat == view.seat)) for each in generals]


def _command(view: View, general: General, *, you: bool) -> Iterator[str]:
    rules, seat = view.rules, general.seat
    marks = [seat, *(["you"] if you else []), *(["chief"] if seat == rules.chief(view.side) else [])]
    who = f"{general.name} ({', '.join(marks)})"
    if general.resigned:
        yield f"{who} has resigned."
        return
    yield f"{who} is with {general.unit} {at(rules.map, general.hex)}." if general.hex else f"{who} is with no block."
    if blocks := [unit for unit in view.units if unit.command == seat]:
        yield f"{counted(len(blocks), 'block')}, CV {sum(unit.cv for unit in blocks)}."
    if cities := [city for city in view.cities if view.spender(city) == seat]:
        pp = sum(rules.map.pp[city] for city in cities)
        yield f"{pp} pp, from {abridged(rules.map, map(rules.map.name, cities), 'and')}."


def precedence(view: View) -> str:
    """Empty where there is nobody to clash with."""
    gone = [general.seat for general in view.generals if general.resigned]
    seats = [seat for seat in view.rules.precedence(view.side, view.turn + 1) if seat not in gone]
    if len(seats) < 2 or not view.playing:
        return ""
    names = listed(map(view.rules.seat_name, seats))
    return f"If sheets clash on turn {view.turn + 1}, they count in this order: {names}."
