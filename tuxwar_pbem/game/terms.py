"""The closed sets of words that the rules use."""

from enum import StrEnum
from typing import Final


class Stance(StrEnum):
    """In the order that settles a tie for a stack's stance."""

    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"
    SCOUTING = "scouting"
    DEFENSIVE = "defensive"
    PEACETIME = "peacetime"
    RETREAT = "retreat"


# Python 3.11 takes as long to find a member on its enum as to make three calls, so busy code names them bare.
AGGRESSIVE: Final = Stance.AGGRESSIVE
CAUTIOUS: Final = Stance.CAUTIOUS
SCOUTING: Final = Stance.SCOUTING
DEFENSIVE: Final = Stance.DEFENSIVE
PEACETIME: Final = Stance.PEACETIME


class Level(StrEnum):
    """How much a side has learned of an enemy, from least to most."""

    NONE = "none"
    CONTACT = "contact"
    LIMITED = "limited"
    ESTIMATE = "estimate"
    DETAILED = "detailed"


CONTACT: Final = Level.CONTACT
LIMITED: Final = Level.LIMITED
ESTIMATE: Final = Level.ESTIMATE
DETAILED: Final = Level.DETAILED


class Odds(StrEnum):
    """How an enemy compares with a force, going by what the force was told."""

    WEAKER = "weaker"
    EVEN = "even"
    STRONGER = "stronger"
    UNKNOWN = "unknown"


class Arm(StrEnum):
    """A unit's class, in the order that settles a tie for a target."""

    GROUND = "ground"
    NAVAL = "naval"
    AIR = "air"


GROUND: Final = Arm.GROUND
NAVAL: Final = Arm.NAVAL
AIR: Final = Arm.AIR


class Duty(StrEnum):
    COMBAT = "combat"
    SUPPLY = "supply"
    RESOURCE = "resource"


class Terrain(StrEnum):
    """The terrain that is built in. A map may add its own, so elsewhere a terrain is a plain word."""

    SEA = "sea"
    CLEAR = "clear"
    DESERT = "desert"
    FOREST = "forest"
    MARSH = "marsh"
    MOUNTAIN = "mountain"


def built_in(terrain: str) -> Terrain | None:
    return _BUILT_IN.get(terrain)


_BUILT_IN = {kind.value: kind for kind in Terrain}


class Period(StrEnum):
    """A set of unit symbols."""

    ANCIENT = "ancient"
    HORSE_AND_MUSKET = "horse-and-musket"
    MODERN = "modern"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class Way(StrEnum):
    """How a force travels."""

    MARCH = "march"
    ROAD = "road"
    SAIL = "sail"
    CONVOY = "convoy"
    FLIGHT = "flight"


MARCH: Final = Way.MARCH
ROAD: Final = Way.ROAD
SAIL: Final = Way.SAIL
CONVOY: Final = Way.CONVOY
FLIGHT: Final = Way.FLIGHT


class Time(StrEnum):
    DAY = "day"
    DAWN = "dawn"
    DUSK = "dusk"
    NIGHT = "night"


class Relation(StrEnum):
    """From coldest to warmest."""

    WAR = "war"
    PEACE = "peace"
    ALLIED = "allied"
