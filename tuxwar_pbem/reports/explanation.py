"""What one View says of one place, for `explain`."""

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.events import own_events, tell, units_of
from tuxwar_pbem.reports.friends.naming import Namer
from tuxwar_pbem.reports.ground.places import abridged
from tuxwar_pbem.reports.phrases import Voice


def bears_on(event: news.News, place: Place) -> bool:
    if isinstance(event, news.Moved | news.Withdrew):
        return place in event.path or (isinstance(event, news.Moved) and place in (event.goal, event.towards))
    return (
        isinstance(event, news.Initiative | news.Weathered)
        or place == getattr(event, "due", None)
        or getattr(event, "hex", None) == place
    )


def own_part(view: View, place: Place, *, alone: bool = False) -> list[str]:
    """A side's orders and events that bear on the place, and what it has there now; `alone`, only the seat's own."""
    voice, board = Voice(view.rules, view.side), view.rules.map
    events = [event for event in own_events(view) if bears_on(event, place)]
    here = [unit for unit in (view.own if alone else view.current) if unit.hex == place]
    ids = {unit for event in events for unit in units_of(event)} | {unit.id for unit in here}
    lines = [f"Ordered: {ruling.text}" for ruling in view.post.rulings if ids.intersection(ruling.units)]
    lines += [tell(voice, event) for event in events]
    if here:
        lines.append(f"There at the end: {', '.join(f'{unit.id} (CV {unit.cv})' for unit in here)}.")
    if place in view.supply and (lines or not alone or view.is_chief):
        lines.append(
            f"Its line of supply reaches {abridged(board, map(board.name, view.supply[place].cities)) or 'no city'}."
        )
    staff = [
        each for each in view.generals if each.hex == place and (each.seat == view.seat or not (alone or view.couriers))
    ]
    lines += [f"{general.name} was there at the end, with {general.unit}." for general in staff]
    return Namer.of(view)(lines)
