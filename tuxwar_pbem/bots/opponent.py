"""A player that tries to win. It keeps nothing between turns, so it can take over any side at any time."""

from dataclasses import dataclass
from random import Random

from tuxwar_pbem.bots.chores import deploy
from tuxwar_pbem.bots.commanding import for_seat
from tuxwar_pbem.bots.lookahead import EFFORTS, best_sheet
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner.plans import prepare
from tuxwar_pbem.bots.planner.temper import STYLES, Temper
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet


@dataclass(frozen=True)
class Strategist:
    """A bot that plans by a temper, and looks ahead."""

    temper: Temper = STYLES["opponent"]
    effort: str = "full"
    forbidden: frozenset[str] = frozenset()
    """The options that it plans without."""

    def __call__(self, view: View, rng: Random) -> Sheet:
        return for_seat(self._sheet, view, rng)

    def _sheet(self, view: View, rng: Random) -> Sheet:
        pad = Pad(view, self.forbidden)
        if not view.playing:
            return pad.sheet()
        if view.turn < 0:
            deploy(pad)
            return pad.sheet()
        return best_sheet(prepare(pad, self.temper, rng), EFFORTS[self.effort])


def opponent_sheet(view: View, rng: Random) -> Sheet:
    """The opponent at low effort, which is quick enough for whole games. A campaign's bot works at full effort."""
    return Strategist(effort="low")(view, rng)
