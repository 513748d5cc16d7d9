"""The bots, by name."""

from collections.abc import Callable
from random import Random

from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet

BOTS: dict[str, Callable[[View, Random], Sheet]] = {"opponent": opponent_sheet, "random": random_sheet}
"""The first is the default."""
