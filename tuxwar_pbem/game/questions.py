"""What a turn can pause on, and the answers that let it go on."""

import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.almanac.climate import Conditions
from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.conduct import Breaks, NoFlank
from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Odds, Stance
from tuxwar_pbem.game.turn_settings import Battles as Battles
from tuxwar_pbem.game.turn_settings import Choices as Choices
from tuxwar_pbem.game.turn_settings import TurnSettings as TurnSettings
from tuxwar_pbem.game.units import Standing, Unit

FIGHT, DECLINE = "fight", "decline"
_LONGEST_PLACE = 40
"""In a battle's name, in characters. A file's name has at most 255 bytes."""


class Choice(Struct, frozen=True, omit_defaults=True, tag="choice", tag_field="kind"):
    """A force's choice of stance, or whether to fight. It holds only what that side knows."""

    key: str
    side: str
    hex: Place
    units: tuple[Unit, ...]
    stance: Stance
    enemy: Sighting
    odds: Odds
    options: tuple[str, ...]
    standing: str
    """The option that the side's standing orders pick."""
    judged_by: Annotated[int | None, Since(2)] = None
    """The turn of the sighting that `odds` rests on, if it is an earlier one."""
    command: Annotated[str, Since(2)] = ""
    """That of the block which leads the force."""
    allies: tuple[Face, ...] = ()
    """Other sides' blocks in the force."""

    @property
    def seat(self) -> Seat:
        """Who is asked."""
        return self.command or self.side


class Friend(Struct, frozen=True, omit_defaults=True):
    """An ally's block in a battle."""

    side: str
    type: str
    cv: int
    supporting: bool = False
    flanking: bool = False
    bound: int = 0
    """The bound on which it arrives, if it marches to the guns."""


class Briefing(Struct, frozen=True):
    """One side's knowledge on the eve of a tabletop battle."""

    side: str
    hex: Place
    grant: Grant
    units: tuple[Unit, ...]
    flanking: tuple[str, ...]
    supporting: tuple[str, ...]
    enemy: Sighting
    cornered: bool
    break_off: int
    standing: Annotated[Standing | None, Since(2)] = None
    """The force's own choices. With None, the fields below were not recorded either."""
    out_scouted: Annotated[str | None, Since(2)] = None
    sheltered: Annotated[str | None, Since(2)] = None
    """The side that has double defence throughout."""
    dug_in: Annotated[str | None, Since(2)] = None
    """The side that has double defence in the first round."""
    baggage: Annotated[tuple[Unit, ...], Since(2)] = ()
    """Its units in the hex that do not fight."""
    no_flank: Annotated[NoFlank | None, Since(2)] = None
    wants_out: Annotated[Breaks | None, Since(2)] = None
    formed: Annotated[tuple[str, ...], Since(2)] = ()
    """Its troops that are not in its column."""
    opening: Annotated[bool, Since(2)] = False
    destroyed: Annotated[tuple[Place, ...], Since(2)] = ()
    """The places with a destruction marker as the battle begins, which are public."""
    friends: tuple[Friend, ...] = ()
    arriving: dict[str, int] = {}
    """The bound on which each of its blocks that march to the guns arrives."""
    begun: int | None = None
    """The turn of a battle that has been left open."""
    conditions: Conditions | None = None
    """The date and the weather as it began."""
    reissued: int | None = None
    """The last turn in which it changed since then."""
    joined: dict[str, int] = {}
    """The turn in which each of its blocks joined, of those that came since."""


class Tabletop(Struct, frozen=True, tag="battle", tag_field="kind"):
    """A battle that waits for the umpire. Each side is shown only its own briefing."""

    key: str
    hex: Place
    briefings: tuple[Briefing, ...]
    """One for each side. The attackers' leader is first, and the defenders' second."""

    @property
    def begun(self) -> int | None:
        return self.briefings[0].begun

    @property
    def name(self) -> str:
        """Fit for a file's name on any system, whatever the place is called."""
        words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in self.hex).split()
        place = "-".join(words)
        if not 0 < len(place) <= _LONGEST_PLACE:
            place = f"{place[: _LONGEST_PLACE - 8]}{zlib.crc32(self.hex.encode()):08x}"
        return "-".join([place, *(briefing.side for briefing in self.briefings[:2])])


class Tale(Struct, frozen=True):
    """The story of a tabletop game, for those who fought it to read."""

    hex: Place
    sides: tuple[str, ...]
    teller: Seat
    """Empty for the umpire."""
    text: str


class Result(Struct, frozen=True, omit_defaults=True):
    """What came of a tabletop battle. With no survivors given, the automatic rules fight it."""

    survivors: dict[str, dict[str, int]] | None = None
    held: str | None = None
    postponed: bool = False
    """There is none yet, and the turn goes on with the battle left open."""
    stories: tuple[Tale, ...] = ()
    reported: bool = False
    """It comes from the players' own forms, which agreed."""


Question = Choice | Tabletop
Answer = str | Result


def open_key(key: str, turn: int) -> str:
    """The key of a battle once it is left open, since the same sides may fight in that place again."""
    return f"{key}/turn {turn}"


def same_question(one: Question, other: Question) -> bool:
    """Whether an answer to one will do for the other. A battle is the same while the same blocks fight it."""
    if isinstance(one, Tabletop) and isinstance(other, Tabletop):
        first, second = ({(u.side, u.id, u.cv) for b in each.briefings for u in b.units} for each in (one, other))
        return one.key == other.key and first == second
    return one == other


def stories_in(answers: Mapping[str, Answer]) -> list[Tale]:
    return [tale for _, answer in sorted(answers.items()) if isinstance(answer, Result) for tale in answer.stories]


def by_default(questions: Iterable[Question]) -> dict[str, Answer]:
    """The answers that standing orders and the automatic rules would give."""
    return {question.key: question.standing if isinstance(question, Choice) else Result() for question in questions}
