"""What a seat says by mail in a turn, apart from its sheet."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.orders.sheet import Letter, Sheet


class Addendum(Struct):
    """No later sheet replaces it."""

    press: list[tuple[tuple[str, ...], str]] = []
    """Addressees, or none for everyone, and text."""
    resign: bool = False
    draw: bool = False
    inherited: Annotated[str | None, Since(2)] = None
    """The file of a sheet whose writer was replaced. Only its orders count."""


def with_addendum(sheet: Sheet, addendum: Addendum | None) -> Sheet:
    """A sheet with what its seat said by mail added, and what a leaver said in it taken out."""
    if addendum is None:
        return sheet
    if addendum.inherited:
        sheet = replace(sheet, press=(), news=(), resign=False, draw=False)
    press = (*sheet.press, *(Letter(0, to, text) for to, text in addendum.press))
    return replace(sheet, press=press, resign=sheet.resign or addendum.resign, draw=sheet.draw or addendum.draw)
