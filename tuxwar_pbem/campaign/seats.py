"""Finding the seats that the umpire names."""

from collections.abc import Iterable
from typing import TypeAlias

from tuxwar_pbem.campaign.head import Head
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import listed, quoted, side_named, suggest
from tuxwar_pbem.reading.typed import Wrong, side_lookup

Players: TypeAlias = Iterable[tuple[str, str]]
"""Pairs of a seat, as it was typed, and an address or `bot`."""


def seats_named(head: Head, text: str) -> list[Seat]:
    """One seat, or all the commands of a side."""
    if not head.commands:
        return [side_lookup(head.seats, text)]
    if seat := side_named(head.seats, text):
        return [seat]
    if side := side_named(head.sides, text):
        return head.seats_of([side])
    raise Wrong(f"There is no side or command called {quoted(text)}.", suggest(text, head.seats))


def seat_named(head: Head, text: str) -> Seat:
    first, *others = seats_named(head, text)
    if others:
        problem = f"The side {head.side_of(first)} has commands, and each is a seat."
        raise Wrong(problem, f"Name {listed([first, *others], 'or')}.")
    return first


def roster_of(head: Head, players: Players) -> dict[Seat, list[str]]:
    """A side's player has each of its commands that is given to nobody else."""
    own: dict[Seat, list[str]] = {}
    rest: dict[Seat, list[str]] = {}
    for text, player in players:
        for seat in (seats := seats_named(head, text)):
            (rest if seats[1:] else own).setdefault(seat, []).append(player)
    return rest | own
