"""The bots, by name."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from tuxwar_pbem.bots.classic.sheet import classic_sheet
from tuxwar_pbem.bots.opponent import Strategist
from tuxwar_pbem.bots.planner.temper import STYLES
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.bots.restrictions import restricted
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet

Bot: TypeAlias = Callable[[View, Random], Sheet]

BOTS: dict[str, Bot] = {
    **{name: Strategist(temper) for name, temper in STYLES.items()},
    "classic": classic_sheet,
    "random": random_sheet,
}
"""The first is the default."""


def bot_called(name: str, effort: str = "full", forbidden: frozenset[str] = frozenset()) -> Bot:
    """A bot that makes plans makes them without what is forbidden. Any other's sheet has it struck out."""
    bot = BOTS[name]
    if isinstance(bot, Strategist):
        bot = Strategist(bot.temper, effort, forbidden)
    return (lambda view, rng: restricted(view, bot(view, rng), forbidden)) if forbidden else bot
