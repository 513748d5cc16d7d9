"""Where things lie in a picture, on a map of either kind."""

from collections.abc import Sequence
from typing import Protocol

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture.pen import Point


class Geometry(Protocol):
    """In pixels from the top left. A `Window` is one for hexes, and a `Viewport` for places and links."""

    @property
    def size(self) -> tuple[int, int]: ...

    def shows(self, place: Place) -> bool: ...

    def centre(self, place: Place) -> tuple[int, int]: ...

    def outline(self, place: Place) -> Sequence[Sequence[Point]]:
        """The rings round the ground that belongs to a place."""

    def course(self, one: Place, other: Place) -> Sequence[Point]:
        """The line from a place to one that touches it."""
