"""Press in words: how a letter will go, for a receipt, and how it came, for a report."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.riding import shunned, turns_along, way_to
from tuxwar_pbem.game.view import Press, View
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.orders.sheet import Letter
from tuxwar_pbem.reports.ground.places import abridged, at
from tuxwar_pbem.reports.phrases import Voice


def by_courier(view: View, to: Sequence[str]) -> list[Seat]:
    """The readers to whom a letter rides."""
    if view.couriers is None or view.turn < 0:
        return []
    rules, friends = view.rules, view.world.friends.get(view.side, frozenset())
    return [seat for seat in rules.reached(to) if seat != view.seat and rules.seats[seat] in friends]


def letter_notes(view: View, letter: Letter) -> Iterator[str]:
    """An estimate rests on the View alone, so it is wrong if the addressee has moved unknown to the writer."""
    rules, who, ridden = view.rules, Voice(view.rules).who, by_courier(view, letter.to)
    direct = [key for key in letter.to if not ridden or not {view.seat, *ridden}.issuperset(rules.reached([key]))]
    if direct or not letter.to:
        yield f"Press to {listed(map(who, direct)) or 'everyone'} goes out with the reports: {quoted(letter.text)}"
    for seat in ridden:
        yield f"Letter to {who(seat)}: {quoted(letter.text)} {_estimate(view, seat)}"


def rides_in_words(view: View, to: Sequence[str]) -> list[str]:
    return [f"To {Voice(view.rules).who(seat)}: {_estimate(view, seat)}" for seat in by_courier(view, to)]


def _estimate(view: View, to: Seat) -> str:
    rule, tidings = view.rules.couriers, view.couriers
    assert rule and tidings
    board, heard, start = view.rules.map, tidings.heard.get(to), tidings.hex
    if start is None:
        return "You have no block or city to send a courier from, so it cannot go."
    if to in tidings.company:
        return (
            f"You are in one {board.noun}, so it is handed over, and arrives with the report of turn {view.turn + 1}."
        )
    if heard is None or heard.hex is None:
        return "It goes by courier. With no word of where to send him, there is no telling when it will arrive."
    shuns = shunned(view.sightings, view.turn)
    path = way_to(board, start, heard.hex, shuns, rule.speed)
    last = f"last heard of {at(board, heard.hex)}" + (f" after turn {heard.turn}" if 0 < heard.turn < view.turn else "")
    if path is None:
        return f"The addressee was {last}, and no courier can get there."
    turns = turns_along(board, start, path, rule.speed)
    if turns > rule.patience:
        return f"The addressee was {last}, {turns} turns' ride away, and a courier gives up after {rule.patience}."
    risky = [board.name(place) for place in path if place in shuns or not set(shuns).isdisjoint(board.touching[place])]
    risk = f" He risks capture at {abridged(board, risky, 'and')}." if risky else ""
    return (
        f"It goes by courier, and should arrive with the report of turn {view.turn + turns}, "
        f"as the addressee was {last}.{risk}"
    )


def letter_heading(voice: Voice, press: Press) -> str:
    names = (Voice(voice.rules).who(key) if key in voice.rules.commands else voice.who(key) for key in press.to)
    to = listed(names) if press.to else "everyone"
    heading = f"from {voice.who(press.sender)} to {to}"
    if press.sent is not None:
        heading += f", written for turn {press.sent}"
    return f"CAPTURED: {heading}" if press.captured else f"F{heading[1:]}"
