"""Why an order is refused."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from tuxwar_pbem.orders.sheet import Value


class Code(StrEnum):
    UNKNOWN = "unknown"
    FOREIGN = "foreign"
    CONFLICT = "conflict"
    MERGE = "merge"
    ENGINEERING = "engineering"
    STANCE = "stance"
    LIMIT = "limit"
    BUILD_LOCATION = "build-location"
    SUPPLY = "supply"
    COST = "cost"
    CANAL = "canal"
    TERRAIN = "terrain"
    RANGE = "range"
    STACKING = "stacking"


_RULES = {
    Code.UNKNOWN: "Orders: every unit, place and word must be one that the game knows.",
    Code.FOREIGN: "Map: nothing enters, crosses or flies over a foreign hex.",
    Code.CONFLICT: "Movement: a unit takes one order a turn, and a force is of one class and starts in one hex.",
    Code.MERGE: "Production: blocks merge only with others of their type in their hex, where the side may merge them.",
    Code.ENGINEERING: "Demolition and repair: the work needs a bridge or canal, and a ground unit in its hex.",
    Code.STANCE: "Movement: a force that moves cannot be Defensive, and a road column is always Peacetime.",
    Code.LIMIT: "Limits: the counter mix, each type's abilities and the turn decide what may be ordered.",
    Code.BUILD_LOCATION: "Production: blocks and steps are bought in cities that you own and that may make them.",
    Code.SUPPLY: "Production: it draws on the lines of supply that your last report gave.",
    Code.COST: "Production: each city pays from its own pp, in the order that the sheet is written.",
    Code.CANAL: "Movement: a canal must be intact, clear of enemy cities, and fit for the ships.",
    Code.TERRAIN: "Movement: a force needs a legal route to a place where it may end its move.",
    Code.RANGE: "Movement: aircraft, convoys and supporting ships reach only so far in a turn.",
    Code.STACKING: "Stacking: a side may end the turn with only so many units of a class in a hex.",
}


class Mend(Struct, frozen=True):
    """A change to a refused order. It is advised only if the order passes with it."""

    advice: str
    """With `choices`, those that pass stand in place of {}."""
    changes: Mapping[str, "Value | None"] = {}
    """None takes a key out."""
    key: str = ""
    choices: Sequence[str] = ()
    """Values to try for `key`, best first."""
    most: int = 12


def leave_out(key: str, *and_also: str) -> Mend:
    names = " and ".join(f"`{each}`" for each in (key, *and_also))
    return Mend(f"Leave out {names}.", dict.fromkeys((key, *and_also)))


class Refusal(Exception):
    """What is wrong with an order, how to mend it, and the rule behind that.

    `remedy` is for when none of `mends` passes. If it is empty, the player is told what else stops the first of them.
    """

    def __init__(self, code: Code, problem: str, remedy: str, rule: str = "", mends: Sequence[Mend] = ()) -> None:
        super().__init__(f"{problem} {remedy}".strip())
        self.code = code
        self.problem = problem
        self.remedy = remedy
        self.mends = mends
        self.rule = rule or _RULES[code]

    def reword(self, noun: str) -> None:
        """Put the map's own word for a place into the rule."""
        if self.rule == _RULES[self.code]:
            self.rule = self.rule.replace("hex", noun)
