"""A command's report: what its own blocks did, apart from what its teammates' did."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game import news
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.events import own_events, tell, units_of
from tuxwar_pbem.reports.friends.dispatches import Bulletin
from tuxwar_pbem.reports.ground.places import abridged, at
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.position import groups


def share_of(view: View, seat: Seat) -> View:
    """With only those of the side's private events that are one command's. What names none is the chief's."""
    if not view.command:
        return view
    had = {unit.id: unit.command for unit in (*view.units, *view.fallen)}
    had |= {unit: each.giver for each in view.events if isinstance(each, news.HandedOver) for unit in each.units}
    chief, events = view.rules.chief(view.side), list[news.News]()
    for event in view.events:
        units = units_of(event)
        own = tuple(unit for unit in units if had.get(unit, view.seat) == seat)
        if own and isinstance(event, news.Moved | news.Withdrew | news.Tasked):
            events.append(replace(event, units=own))
        elif own or isinstance(event, news.Public) or (not units and seat in (getattr(event, "seats", ()) or [chief])):
            events.append(event)
    return replace(view, events=tuple(events))


def roll_call(view: View) -> list[Bulletin]:
    """Each command, the reader's first. Under couriers the others are among his friends, as last reported."""
    own = [Bulletin(" ".join(standing(view, view.general, you=True)), _precedence(view))] if view.general else []
    others = [] if view.couriers else [general for general in view.generals if general.seat != view.seat]
    return own + [Bulletin(" ".join(standing(view, each)), list(_doings(view, each.seat))) for each in others]


def standing(view: View, general: General, *, you: bool = False) -> Iterator[str]:
    """A few sentences on one command."""
    rules, seat = view.rules, general.seat
    marks = [*(["you"] if you else []), *(["chief"] if seat == rules.chief(view.side) else [])]
    who = general.name + (f" ({', '.join(marks)})" if marks else "")
    if general.resigned:
        yield f"{who} has resigned."
        return
    yield f"{who} is with {general.unit} {at(rules.map, general.hex)}." if general.hex else f"{who} is with no block."
    blocks = [unit for unit in view.units if unit.command == seat]
    has = f"{counted(len(blocks), 'block')}, of CV {sum(unit.cv for unit in blocks)}" if blocks else "no block"
    cities = [city for city in view.cities if rules.produces and view.spender(city) == seat]
    pp = f", and the pp of {abridged(rules.map, map(rules.map.name, cities), 'and')}" if cities else ""
    yield f"The command has {has}{pp}."


def _doings(view: View, seat: Seat) -> Iterator[str]:
    voice = Voice(view.rules, view.side)
    for event in own_events(share_of(view, seat)):
        if units_of(event) and not (isinstance(event, news.Lost) and event.cause is news.Cause.BATTLE):
            # The account of a head-on meeting is addressed to the force's own commander.
            yield tell(voice, replace(event, head_on=None) if isinstance(event, news.Moved) else event)
    for group in groups(replace(view, command=seat)):
        blocks = ", ".join(f"{unit.label} (CV {unit.cv})" for unit in group.units)
        yield f"{group.place}: {blocks}. {group.doing}{'' if group.supplied else ' OUT OF SUPPLY.'}"


def _precedence(view: View) -> list[str]:
    gone = [general.seat for general in view.generals if general.resigned]
    names = [view.rules.seat_name(seat) for seat in view.rules.precedence(view.side, view.turn + 1) if seat not in gone]
    if len(names) < 2 or not view.playing:
        return []
    return [f"If your side's sheets clash on turn {view.turn + 1}, they count in this order: {listed(names)}."]
