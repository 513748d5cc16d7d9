"""A scenario as its file gives it. Only its rules are public."""

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.questions import Battles, Choices
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.units import Unit


class Scenario(Struct, frozen=True):
    """A scenario with all that it extends folded in."""

    rules: Rules
    units: tuple[Unit, ...]
    destroyed: tuple[Place, ...] = ()
    relations: tuple[tuple[str, str, Relation], ...] = ()
    """Pairs of sides that do not start at war."""
    battles: Battles = Battles.AUTOMATIC
    choices: Choices = Choices.STANDING_ORDERS
