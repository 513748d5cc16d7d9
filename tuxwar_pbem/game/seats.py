"""A seat is whoever gets a View, a password and a sheet. Units, cities and victory belong to its side."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tuxwar_pbem.game.references import Name

Seat: TypeAlias = str
"""A command's key. A side with no commands is one seat, under its own key."""


class Command(Struct, frozen=True, omit_defaults=True):
    """What everyone knows of a command."""

    name: Name
    successors: tuple[Name, ...] = ()
    """Who takes the seat each time that its general is captured."""
    captured_on: Annotated[int, Meta(ge=0, le=6)] = 1
    """The highest roll on which its general is captured with his block."""

    def general(self, captures: int) -> str:
        """Who holds the seat after so many have been captured."""
        line = (self.name, *self.successors)
        beyond = captures - len(line) + 1
        if beyond <= 0:
            return line[captures]
        return f"{line[-1]}'s successor" + (f" no. {beyond}" if beyond > 1 else "")


class General(Struct, frozen=True, omit_defaults=True):
    """Where a command stands, which is its side's secret."""

    seat: Seat
    name: str
    unit: str | None = None
    """The block that he travels with; None while his side has none."""
    hex: str | None = None
    cities: tuple[str, ...] = ()
    """Those whose pp he has been given. The chief spends the rest, and lists none."""
    captures: int = 0
    """How many generals of this command have been captured before him."""
    resigned: bool = False
