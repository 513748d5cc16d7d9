"""What one View says of one place, for `explain`."""

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.events import own_events, tell, units_of
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.places import abridged


def bears_on(event: news.News, place: Place) -> bool:
    if isinstance(event, news.Moved | news.Withdrew):
        return place in event.path or (isinstance(event, news.Moved) and place in (event.goal, event.towards))
    return (
        isinstance(event, news.Initiative | news.Weathered)
        or place == getattr(event, "due", None)
        or getattr(event, "hex", None) == place
    )


def own_part(view: View, place: Place) -> list[str]:
    """A side's orders and events that bear on the place, and what it has there now."""
    voice, board = Voice(view.rules, view.side), view.rules.map
    events = [event for event in own_events(view) if bears_on(event, place)]
    here = [unit for unit in view.units if unit.hex == place]
    ids = {unit for event in events for unit in units_of(event)} | {unit.id for unit in here}
    lines = [f"Ordered: {ruling.text}" for ruling in view.post.rulings if ids.intersection(ruling.units)]
    lines += [tell(voice, event) for event in events]
    if here:
        lines.append(f"There at the end: {', '.join(f'{unit.id} (CV {unit.cv})' for unit in here)}.")
    if place in view.supply:
        lines.append(
            f"Its line of supply reaches {abridged(board, map(board.name, view.supply[place].cities)) or 'no city'}."
        )
    return lines
