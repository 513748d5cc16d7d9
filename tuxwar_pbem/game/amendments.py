"""Changes that the umpire makes by hand between two turns."""

from msgspec import Struct

from tuxwar_pbem.game.map import Place


class Change(Struct, frozen=True, tag=str.lower, tag_field="change"):
    reason: str


class SetUnit(Change, frozen=True):
    """Put a unit somewhere at some strength, whether it was on the map or not. CV 0 removes it."""

    side: str
    id: str
    type: str
    cv: int
    hex: Place


class SetOwner(Change, frozen=True):
    hex: Place
    owner: str | None


class SetMarker(Change, frozen=True):
    hex: Place
    destroyed: bool


Amendment = SetUnit | SetOwner | SetMarker
