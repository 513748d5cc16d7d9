"""How places are spoken of: in a sentence, in a list, and as they are typed in an order."""

from collections.abc import Iterable

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.render import scalar

MOST_NAMED = 20
"""On a map of places, a list that is longer than this is cut short."""


def port_of(board: Map, place: Place) -> Place | None:
    """The port whose own waters a place is."""
    return board.places[place].off if place in board.places else None


def named(board: Map, place: Place) -> str:
    """A place as it stands in a sentence: `Westby (0708)`, `Wavre` or `the waters off Ostia`."""
    return f"the waters {at(board, place)}" if port_of(board, place) else board.label(place)


def at(board: Map, place: Place) -> str:
    """`at Wavre`, or `off Ostia`."""
    return f"off {port}" if (port := port_of(board, place)) else f"at {board.label(place)}"


def there(board: Map) -> str:
    """At the place that is being spoken of."""
    return "in the hex" if board.hexed else "there"


def series(names: Iterable[str], last: str = "") -> str:
    """Names with commas between, or semicolons if one has a comma of its own. `last` is a word for the last gap."""
    names = list(names)
    if any("," in name for name in names):
        return "; ".join([*names[:-1], f"{last} {names[-1]}"] if last and names[1:] else names)
    return listed(names, last) if last else ", ".join(names)


def too_many(board: Map, count: int) -> bool:
    return not board.hexed and count > MOST_NAMED


def abridged(board: Map, names: Iterable[str], last: str = "") -> str:
    """As `series`, but with a count in place of the end of a long list."""
    names = list(names)
    if too_many(board, len(names)):
        return series([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"], "and")
    return series(names, last)


def typed(board: Map, place: Place) -> str:
    """A place's key as an order must have it."""
    return place if board.hexed else scalar(place)


def blank(board: Map) -> str:
    """What an example has for a player to write a place over. It has quotes if some name needs them."""
    return '"PLACE"' if any(scalar(name) != name for name in board.places) else "PLACE"
