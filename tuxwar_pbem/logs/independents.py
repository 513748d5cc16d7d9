"""What befell the independent garrisons, which have no View to tell of it."""

from collections.abc import Sequence

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.explanation import bears_on
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.state import State


def independents_of(
    rules: Rules, state: State, events: Sequence[Happening], only: Place | None = None
) -> list[tuple[str, list[str]]]:
    """Each such side's name, with its events and where its blocks stand."""
    voice, found = Voice(rules), []
    for side in sorted(rules.independents):
        own = (event for event in events if isinstance(event, news.Private) and event.side == side)
        lines = [tell(voice, event) for event in own if only is None or bears_on(event, only)]
        for place, stack in sorted(by_hex(state.units[side]).items()):
            if only in (None, place):
                where = "There at the end" if only else rules.map.label(place)
                lines.append(f"{where}: {', '.join(f'{unit.label} (CV {unit.cv})' for unit in stack)}.")
        found += [(rules.sides[side].name, lines)] if lines else []
    return found
