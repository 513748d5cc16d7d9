"""A side's checked orders: all that the turn needs from its sheet."""

from msgspec import Struct

from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.commands.escort import Join
from tuxwar_pbem.orders.commands.give import Give
from tuxwar_pbem.orders.commands.naming import Rename
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.orders.diplomacy import Wish
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.merge import Merge
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.repair import Repair

Work = Build | Reinforce | Merge | Convert | Repair | Deploy | Wish | Give | Join | Rename
"""The orders that are carried out as written, top to bottom, before anything moves."""


class Plan(Struct, frozen=True, omit_defaults=True):
    work: tuple[Work, ...] = ()
    forces: tuple[Force, ...] = ()
    """By their first unit, so that their order on the sheet leaves no trace. With commands, by precedence first."""
    resign: bool = False
    draw: bool = False
    leaving: tuple[Seat, ...] = ()
    """The commands under the chief that resign."""
