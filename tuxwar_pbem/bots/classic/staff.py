"""What the classic style's tasks share while they write a sheet."""

from random import Random

from tuxwar_pbem.bots.chores import full_cv
from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.outlook import Outlook
from tuxwar_pbem.bots.dispatch import Dispatcher
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import Unit


class Staff(Dispatcher):
    def __init__(self, pad: Pad, outlook: Outlook, rng: Random) -> None:
        super().__init__(pad, outlook.armies, outlook.fleets)
        self.outlook, self.rng = outlook, rng
        self.aims: dict[Place, float] = {}
        """The places that troops are making for, with their worth."""
        self.shortfalls: dict[Place, float] = {}
        """The CV that each threatened city still lacks."""
        self.sea_fights: list[Place] = []

    def worn(self, unit: Unit) -> bool:
        return unit.cv <= temper.WORN * full_cv(self.rules, unit.side, unit.type)

    def depots(self, unit: Unit) -> list[Place]:
        return self.depots_among(self.outlook.stakes, unit)
