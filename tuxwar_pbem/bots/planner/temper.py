"""A style's habits, as numbers. Worths are in pp. They are the same whichever side it plays."""

from typing import NamedTuple


class Temper(NamedTuple):
    ambition: float = 1.0
    """What a city to be taken counts for."""
    guard: float = 1.0
    """What a city to be kept counts for."""
    plunder: float = 1.0
    """What pp and resource centres count for, apart from the goals."""
    thrift: float = 1.0
    """What its own steps count for."""
    spite: float = 1.0
    """What the enemy's steps count for."""
    patience: float = 0.7
    """What a gain is still worth for each turn that it must be waited for."""
    nerve: float = 0.03
    """The least chance of winning at which it attacks."""
    restless: float = 0.25
    """How much its ambition grows with each turn that the game drags on, up to tenfold."""
    roams: bool = True
    """Whether troops with nothing to do go towards the enemy, and not to a city of its own."""


STYLES = {
    "opponent": Temper(),
    "rusher": Temper(ambition=2.5, guard=0.5, plunder=0.5, thrift=0.3, patience=0.85, nerve=0.01),
    "raider": Temper(guard=0.6, plunder=3.0, spite=1.5, patience=0.8, nerve=0.6),
    "turtle": Temper(ambition=0.5, guard=3.0, thrift=1.5, patience=0.4, nerve=0.7, restless=0, roams=False),
}
