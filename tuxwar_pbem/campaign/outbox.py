"""Mail that has been written, as .eml files. A letter's folder says what became of it."""

from enum import StrEnum
from typing import NamedTuple

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.seats import Seat

NO_SEAT = "nobody"
"""In place of a seat, on the last letter to a player whose seat is gone."""
UMPIRE = "umpire"
"""Stands in for a seat, on mail to the umpire."""


class Tray(StrEnum):
    OUTBOX = "mail/outbox"
    SENT = "mail/sent"
    FAILED = "mail/failed"
    WITHDRAWN = "mail/withdrawn"


class EmailFile(NamedTuple):
    """What a letter's file name says of it."""

    number: int
    kind: str
    turn: int
    """The last turn that had been played when it was written, or that it tells of."""
    side: Seat

    @property
    def seat(self) -> Seat:
        return self.side

    @property
    def file(self) -> str:
        return f"{self.number:06}.{self.kind}.turn{self.turn}.{self.seat}.eml"


def letters(campaign: Campaign, tray: Tray = Tray.OUTBOX) -> list[EmailFile]:
    """The stored letters in a tray, oldest first."""
    found = []
    for name in campaign.store.names(tray):
        match name.split("."):
            case [number, kind, turn, seat, "eml"] if number.isdecimal() and turn[4:].removeprefix("-").isdecimal():
                found.append(EmailFile(int(number), kind, int(turn[4:]), seat))
    return sorted(found)


def add(campaign: Campaign, kind: str, turn: int, seat: Seat, data: bytes) -> EmailFile:
    campaign.head.mail.letters = max(campaign.head.mail.letters, campaign.last_letter) + 1
    letter = EmailFile(campaign.head.mail.letters, kind, turn, seat)
    campaign.store.write(f"{Tray.OUTBOX}/{letter.file}", data)
    return letter


def withdraw(campaign: Campaign, file: str, tray: Tray = Tray.OUTBOX) -> None:
    """As part of the change in hand."""
    campaign.store.move(f"{tray}/{file}", f"{Tray.WITHDRAWN}/{file}")


def shift(campaign: Campaign, letter: EmailFile, source: Tray, target: Tray) -> None:
    """At once."""
    campaign.store.move_now(f"{source}/{letter.file}", f"{target}/{letter.file}")
