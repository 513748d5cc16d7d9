"""A scenario as its file gives it. Only its rules are public."""

from msgspec import Struct

from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.formats import written
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.questions import Battles, Choices
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.units import Unit


class Scenario(Struct, frozen=True, omit_defaults=True):
    """A scenario with all that it extends folded in."""

    rules: Rules
    units: tuple[Unit, ...]
    destroyed: tuple[Place, ...] = written(())
    relations: tuple[tuple[str, str, Relation], ...] = written(())
    """Pairs of sides that do not start at war."""
    battles: Battles = written(Battles.AUTOMATIC)
    choices: Choices = written(Choices.STANDING_ORDERS)
    generals: tuple[General, ...] = ()
    events: tuple[Scripted, ...] = ()
