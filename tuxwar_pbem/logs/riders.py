"""Couriers in the umpire's log."""

from collections.abc import Iterable, Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.truth.events import Happening, RideEnd, Rode

_ENDS = {
    RideEnd.RIDING: "and rides on",
    RideEnd.ARRIVED: "and arrived",
    RideEnd.HANDED_OVER: "was handed over, the two being in one {noun}",
    RideEnd.CAPTURED: "and was CAPTURED by {captor}",
    RideEnd.DELAYED: "was held {at} by an amendment",
    RideEnd.LOST: "was lost {at} by an amendment",
    RideEnd.TURNED_BACK: "turned back {at}, having no friend to go to",
    RideEnd.GAVE_UP: "and gave up",
}


def rides_of(rules: Rules, events: Iterable[Happening], only: Place | None = None) -> list[str]:
    """A line for each rider; with `only`, for each who was in one place."""
    return [_ride(rules, each) for each in events if isinstance(each, Rode) and (only is None or only in each.path)]


def _ride(rules: Rules, rode: Rode) -> str:
    board, who = rules.map, Voice(rules).who
    start, end = rode.path[0], rode.path[-1]
    letters = f", with {counted(rode.letters, 'letter')}" if rode.letters else ""
    fate = _ENDS[rode.fate].format(noun=board.noun, captor=who(rode.captor), at=at(board, end))
    if fate.startswith("and"):
        went = (
            f"rode from {named(board, start)} to {named(board, end)}"
            if rode.path[1:]
            else f"entered no new {board.noun} from {named(board, start)}"
        )
        fate = f"{went}, {fate}"
    rider = f"{rules.seat_name(rode.sender)} to {rules.seat_name(rode.to)}, of turn {rode.turn}{letters}"
    return " ".join([f"{rider}: {fate}.", *_dangers(rules, rode)])


def _dangers(rules: Rules, rode: Rode) -> Iterator[str]:
    for each in rode.dangers:
        troops = f"{'beside' if each.beside else 'among'} the troops of {Voice(rules).who(each.enemy)}"
        needs = "1" if each.needs == 1 else f"1 to {each.needs}"
        yield f"Entering {named(rules.map, each.hex)}, {troops}, he rolled {each.die}; {needs} captures."
