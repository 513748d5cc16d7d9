"""The amendment that puts blocks and cities under a command."""

from collections.abc import Mapping, Sequence

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.names import units_named
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.umpire.views import current_state

OPTIONS = {
    "units": "the blocks that it is given, as IN2,AR1.",
    "cities": "the cities whose pp it spends, with commas between.",
    "with": "the block that its general is with.",
}


def assign(campaign: Campaign, values: Mapping[str, str], reason: str) -> Assign:
    head, seat = campaign.head, campaign.seat(values["command"])
    if not head.is_command(seat):
        raise Refused(f"{seat} has no commands. To add one, use `tuxwar seat add`.")
    if seat not in head.playing:
        raise Refused(f"{seat} has left the game. If its side plays on, `tuxwar seat add` fills the seat again.")
    if not OPTIONS.keys() & values.keys():
        raise Refused(f"That gives {seat} nothing. Add `units`, `cities` or `with`.")
    return assignment(campaign, head.side_of(seat), seat, values, reason)


def assignment(campaign: Campaign, side: str, seat: Seat, values: Mapping[str, str], reason: str) -> Assign:
    """A general who is put with a block is given it too."""
    own = current_state(campaign).units[side]
    escort = _block(side, own, values["with"]) if "with" in values else None
    units = [_block(side, own, text) for text in _items(values.get("units", ""))]
    cities = [_city(campaign, side, text) for text in _items(values.get("cities", ""))]
    given = dict.fromkeys([*units, *filter(None, [escort])])
    return Assign(reason, side, seat, tuple(given), tuple(dict.fromkeys(cities)), escort)


def concerned(state: State, chief: Seat, change: Assign) -> set[Seat]:
    """Under couriers, who hears of it at once: the command, and those that lose something to it."""
    holders = {city: seat for seat, general in state.generals.items() for city in general.cities}
    givers = (unit.seat for unit in state.units[change.side] if unit.id in change.units)
    return {change.command, *givers, *(holders.get(city, chief) for city in change.cities)}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _block(side: str, own: Sequence[Unit], text: str) -> str:
    found = [unit for unit in own if fold(unit.id) == fold(text)] or units_named(own, text)
    if len(found) != 1:
        words = (word for unit in own for word in (unit.id, unit.name) if word)
        raise Refused(f"{quoted(text)} is not one block of {side}. {suggest(text, words)}")
    return found[0].id


def _city(campaign: Campaign, side: str, text: str) -> Place:
    board, owners = campaign.rules.map, current_state(campaign).world.owners
    own = [city for city in board.pp if owners[city] == side]
    if (city := board.find(text)) is None or city not in own:
        raise Refused(f"{quoted(text)} is not a city of {side}. {suggest(text, map(board.name, own))}")
    return city
