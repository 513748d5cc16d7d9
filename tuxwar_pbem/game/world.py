"""The part of a position that every side can see."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, field

from tuxwar_pbem.game.almanac.climate import CALM, Conditions, Effects
from tuxwar_pbem.game.map import Map, Place, Table
from tuxwar_pbem.game.terms import Relation


class Ending(Struct, frozen=True, omit_defaults=True):
    winner: str | None
    """None for a draw. Of sides that share a win, the one with the most city pp."""
    reason: str
    partners: tuple[str, ...] = ()
    """The sides that win with it."""

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(sorted((self.winner, *self.partners))) if self.winner else ()


class World(Struct, frozen=True, dict=True, omit_defaults=True):
    owners: dict[Place, str | None]
    """Every city and resource centre."""
    destroyed: tuple[Place, ...]
    relations: dict[str, dict[str, Relation]]
    """For each side still playing, how it stands with each other one."""
    ending: Ending | None = field(default_factory=lambda: None)
    """Always written, as stored reports have it."""
    pp: dict[Place, int] = {}
    """What cities are worth, where that has changed since the scenario. `rules_in` applies this and `mixes`."""
    mixes: dict[str, dict[str, int]] = {}
    conditions: Conditions | None = None
    points: dict[str, int] = {}
    """The victory points that each side has earned for good."""
    sieges: dict[Place, int] = {}
    """For how many turns each besieged city has been so."""

    def shuts_in(self, side: str, place: Place) -> bool:
        """Whether a place is a besieged city of a side's or an ally's."""
        return place in self.sieges and self.owners[place] in self.friends[side]

    @cached_property
    def effects(self) -> Effects:
        """What the season and the weather do to the turn that is being ordered, or played."""
        return self.conditions.effects if self.conditions else CALM

    @cached_property
    def markers(self) -> frozenset[Place]:
        return frozenset(self.destroyed)

    @cached_property
    def enemies(self) -> dict[str, frozenset[str]]:
        return {side: self._those(side, Relation.WAR) for side in self.relations}

    @cached_property
    def friends(self) -> dict[str, frozenset[str]]:
        """Each side with its allies."""
        return {side: self._those(side, Relation.ALLIED) | {side} for side in self.relations}

    @cached_property
    def strangers(self) -> dict[str, frozenset[str]]:
        """Those with whom each side may not share a hex: its enemies, and sides merely at peace with it."""
        return {side: frozenset(self.relations) - friends for side, friends in self.friends.items()}

    @cached_property
    def cities_of(self) -> Mapping[tuple[Map, frozenset[str]], frozenset[Place]]:
        """For a map and some sides, the cities that they own."""
        owners = self.owners
        return Table(lambda key: frozenset([city for city in key[0].pp if owners[city] in key[1]]))

    @cached_property
    def income_of(self) -> Mapping[tuple[Map, str], dict[Place, int]]:
        """For a map and a side, the pp of each of its cities that is not besieged."""
        owners, sieges = self.owners, self.sieges
        return Table(lambda key: {c: pp for c, pp in key[0].pp.items() if owners[c] == key[1] and c not in sieges})

    def _those(self, side: str, relation: Relation) -> frozenset[str]:
        return frozenset(other for other, stands in self.relations[side].items() if stands is relation)
