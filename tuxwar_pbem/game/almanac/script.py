"""The events that a scenario has in store."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.matrix import DieRoll, Positive
from tuxwar_pbem.game.references import CityName, FirstTurn, LastTurn, SideKey, WeatherWord
from tuxwar_pbem.game.terms import Relation

Amount = Annotated[int, Meta(ge=-9999, le=9999)]


class Arrival(Struct, frozen=True, omit_defaults=True):
    hex: Place
    type: str
    cv: int
    name: str = ""
    command: str = ""


class Scripted(Struct, frozen=True, omit_defaults=True):
    """When an event may happen, whom it concerns, and what it does. It happens as a turn ends."""

    key: str = ""
    """Made from its occasion and its sides, so that neither its dice nor its past depend on other sides' events."""
    turn: FirstTurn | None = None
    until: LastTurn | None = None
    every: Positive | None = None
    taken: CityName | None = None
    by: tuple[SideKey, ...] = ()
    chance: DieRoll | None = None
    """The highest roll on which it happens."""
    side: tuple[SideKey, ...] = ()
    """With none, it concerns every side."""
    command: str = ""
    """Who gets its blocks, pp and words, if not the chief or, for words, every command."""
    public: bool = False
    foretold: bool = False
    arrive: tuple[Arrival, ...] = ()
    leave: tuple[str, ...] = ()
    pp: dict[Place, int] = {}
    """What some cities yield from then on."""
    treasury: Amount = 0
    points: Amount = 0
    relations: tuple[tuple[SideKey, SideKey, Relation], ...] = ()
    weather: WeatherWord | None = None
    lasts: Positive = 1
    """For how many turns `weather` holds, from the next."""
    tell: str = ""

    def concerns(self, side: str) -> bool:
        return self.public or not self.side or side in self.side

    @property
    def forecast(self) -> "Scripted":
        """As it is foretold. Its words are kept for the day, and its key would count the secret events like it."""
        return replace(self, key="", tell="")

    @property
    def last(self) -> int | None:
        """The last turn on which it can happen, if there is one."""
        return self.until or (None if self.taken or self.every else self.turn)

    def open_on(self, turn: int) -> bool:
        since = turn - (self.turn or 1)
        return since >= 0 and since % (self.every or 1) == 0 and turn <= (self.last or turn)
