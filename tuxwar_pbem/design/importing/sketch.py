"""A map on its way from someone's files to a scenario, with notes of what was guessed."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import counted, fold, listed, printable, quoted
from tuxwar_pbem.reading.scenario_parts.place_maps import MOST_PLACES

Ring = list[Position]

HILLS = "hills"
"""The one terrain that is added to those built in."""

_LONGEST_NAME = 60
_QUOTES = str.maketrans(dict.fromkeys('"‘’‚“”„`«»', "'") | {"\\": "/"})


@dataclass(eq=False, slots=True)
class Spot:
    """A place to be."""

    name: str = ""
    at: Position = (0, 0)
    terrain: str = Terrain.CLEAR
    pp: int | None = None
    size: float | None = None
    """Anything by which a greater place has a greater number."""
    owner: str = ""
    resource: bool = False
    outline: list[Ring] = field(default_factory=list)
    ident: str = ""
    """What its file's links call it, or the number of its hex."""
    placed: bool = True
    habitable: bool = True
    minor: bool = False
    """Whether it is mere ground, which is made a city only for want of towns."""

    @property
    def afloat(self) -> bool:
        return self.terrain == Terrain.SEA


class Passage(Enum):
    ROAD = auto()
    OVERLAND = auto()
    LANE = auto()
    """By sea from port to port."""


@dataclass(eq=False, slots=True)
class SketchLink:
    """A link to be. Until it has a cost, it may have a length in any unit."""

    one: Spot
    other: Spot
    going: Passage = Passage.ROAD
    cost: int = 0
    length: float | None = None
    river: str = ""
    guessed: bool = False

    @property
    def dry(self) -> bool:
        return self.going is not Passage.LANE and not self.one.afloat and not self.other.afloat


@dataclass
class Notes:
    guessed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def leave(self, noun: str, why: str, which: Iterable[str], remedy: str = "") -> None:
        """Note some things that are left out, if there are any."""
        if which := list(which):
            self.left_out.append(f"{counted(len(which), noun)} {why}: {some(which)}. {remedy}".rstrip())


@dataclass
class MapSketch:
    notes: Notes
    spots: list[Spot] = field(default_factory=list)
    ways: list[SketchLink] = field(default_factory=list)
    degrees: bool = False
    measure: str = ""
    """The heading of the links' lengths."""
    bordered: bool = False
    """Whether its areas came with lists of their neighbours."""
    tiled: bool = False
    """Whether it came whole from a grid of hexes, and so needs no links."""
    rows: int = 0
    """On a grid of hexes, how many each column has. The spots then run down each column in turn."""


def neighbours(ways: Iterable[SketchLink], spots: Iterable[Spot] = ()) -> dict[Spot, list[Spot]]:
    beside: dict[Spot, list[Spot]] = {spot: [] for spot in spots}
    for way in ways:
        beside.setdefault(way.one, []).append(way.other)
        beside.setdefault(way.other, []).append(way.one)
    return beside


def some(words: Iterable[str], most: int = 5) -> str:
    distinct = list(dict.fromkeys(words))
    return listed(distinct if len(distinct) <= most else [*distinct[:most], f"{len(distinct) - most:,} more"])


def need_few_places(count: int, file: str) -> None:
    if count > MOST_PLACES:
        raise Refused(f"{file} has {count:,} places, over the limit of {MOST_PLACES:,}. Import a part of the map.")


def tidy_name(text: str) -> str:
    """Text that will do as a name, or nothing."""
    name = " ".join(printable(text[:400]).translate(_QUOTES).split())[:_LONGEST_NAME].strip()
    return name if fold(name) else ""


def name_apart(spots: list[Spot], notes: Notes) -> None:
    """Give every place a name of its own. Of those that share one, the greatest keeps it."""
    nameless = [spot for spot in spots if not spot.name]
    for number, spot in enumerate(nameless, 1):
        noun = "Sea" if spot.afloat else "Area" if spot.outline else "Place"
        spot.name = f"{noun} {spot.ident if re.fullmatch('[0-9]{1,9}', spot.ident) else number}"
    if nameless:
        notes.guessed.append(f"Names such as {nameless[0].name} for {counted(len(nameless), 'place')} with none.")
    taken, seen, repeated = {fold(spot.name) for spot in spots}, Counter[str](), []
    for spot in sorted(spots, key=lambda spot: -(spot.size or 0)):
        same = fold(spot.name)
        seen[same] += 1
        if seen[same] > 1:
            repeated.append(quoted(spot.name))
            while fold(name := f"{spot.name} {seen[same]}") in taken:
                seen[same] += 1
            spot.name = name
            taken.add(fold(name))
    if repeated:
        notes.guessed.append(f"Numbers after {counted(len(repeated), 'repeated name')}: {some(repeated)}.")
