"""What really happened, which may be told once the game is over."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tuxwar_pbem.campaign.desk import Closed, ItemKind
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game import news
from tuxwar_pbem.game.amendments import ForgeLetter
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.logs.story import stories_of
from tuxwar_pbem.reports.encounters import Story
from tuxwar_pbem.reports.friends.letters import letter_heading
from tuxwar_pbem.reports.mail.desk import amendment_in_words
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.report import Message
from tuxwar_pbem.truth.events import Encounter, Strike
from tuxwar_pbem.umpire.publishing.annals import Annal, charted
from tuxwar_pbem.umpire.publishing.charts import LineChart, chart_of

_CAUSES = {
    news.Cause.BATTLE: "In battle",
    news.Cause.STRIKE: "To air strikes",
    news.Cause.ATTRITION: "In retreats",
    news.Cause.SUPPLY: "For want of supply",
    news.Cause.FED_STACK: "For want of supply",
    news.Cause.WEATHER: "To the weather",
    news.Cause.SURRENDER: "By surrender",
    news.Cause.CONVOY: "In convoys",
    news.Cause.OVERRUN: "Overrun",
}
_OTHER_CAUSES = "Otherwise"


class TrueTurn(Struct, frozen=True):
    """The truth of one turn."""

    annal: Annal
    stories: list[Story]
    forces: dict[str, dict[str, list[Unit]]]
    """Each side's blocks, under the name of their place."""
    losses: list[news.Lost]
    letters: list[Message]
    tales: dict[int, list[Message]]
    """What the players told of each tabletop game, by the number of its story."""
    rulings: list[str]
    """What the umpire did by hand before the turn, but for forgeries, which are letters."""

    @property
    def battles(self) -> list[tuple[int, Story]]:
        """Each with its number among the stories."""
        return [(number, story) for number, story in enumerate(self.stories, 1) if story.battle]


class Toll(Struct, frozen=True):
    """All that one side lost."""

    side: str
    cv: dict[str, int]
    """By cause, the heaviest first."""
    fallen: list[tuple[Annal, str]]
    """Each block that was destroyed, and where."""


def chapter_of(annal: Annal, record: Record, forgeries: Sequence[ForgeLetter]) -> TrueTurn:
    """`forgeries` are the whole game's, since a letter may be read many turns after it was written."""
    label, voice = annal.rules.map.label, Voice(annal.rules)
    return TrueTurn(
        annal,
        stories_of(annal.rules, record.events),
        {
            side: {label(place): stack for place, stack in sorted(by_hex(units).items())}
            for side, units in record.state.units.items()
        },
        [event for event in record.events if isinstance(event, news.Lost)],
        list(_letters(voice, record, forgeries)),
        _tales(voice, record),
        list(_rulings(voice, record)),
    )


def _tales(voice: Voice, record: Record) -> dict[int, list[Message]]:
    """A place may see several battles in a turn, so a tale goes with the one that most of its sides fought."""
    meetings = enumerate((event for event in record.events if isinstance(event, Encounter | Strike)), 1)
    battles = [(number, each) for number, each in meetings if isinstance(each, Encounter) and each.battle]
    tales: dict[int, list[Message]] = {}
    for tale in record.stories:
        fits = [
            (len({party.side for party in each.parties} ^ set(tale.sides)), number)
            for number, each in battles
            if each.hex == tale.hex
        ]
        if fits:
            teller = voice.who(tale.teller) if tale.teller else "the umpire"
            tales.setdefault(min(fits)[1], []).append(Message(f"As told by {teller}", tale.text))
    return tales


def _rulings(voice: Voice, record: Record) -> Iterator[str]:
    for item in record.desk:
        if item.kind is ItemKind.SPECIAL and item.closed is not Closed.WITHDRAWN:
            said = f"The umpire: “{item.reply}”" if item.reply else f"It was {item.closed}."
            yield f"A special order from {voice.who(item.seat)}: “{item.text}” {said}"
    yield from (
        amendment_in_words(voice.rules, each) for each in record.amendments if not isinstance(each, ForgeLetter)
    )


def _letters(voice: Voice, record: Record, forgeries: Sequence[ForgeLetter]) -> Iterator[Message]:
    """Each once, in the turn in which it was read."""
    forged = {(each.sender, each.turn, each.text) for each in forgeries}
    for letter in dict.fromkeys(each for post in record.posts.values() for each in post.press):
        mark = " (FORGED by the umpire)" * ((letter.sender, letter.sent, letter.text) in forged)
        yield Message(letter_heading(voice, letter) + mark, letter.text)


def tolls_of(chapters: Sequence[TrueTurn]) -> list[Toll]:
    tolls = []
    for side in chapters[-1].annal.rules.sides:
        cv, fallen = Counter[str](), []
        for chapter in chapters:
            for loss in (each for each in chapter.losses if each.side == side):
                cv[_CAUSES.get(loss.cause, _OTHER_CAUSES)] += loss.before - loss.after
                if not loss.after:
                    fallen.append((chapter.annal, f"{loss.unit} at {chapter.annal.rules.map.label(loss.hex)}"))
        tolls.append(Toll(side, dict(cv.most_common()), fallen))
    return tolls


def secret_charts(chapters: Sequence[TrueTurn]) -> list[LineChart]:
    turns = {annal.turn for annal in charted([chapter.annal for chapter in chapters])}
    strength: dict[int, dict[str, int]] = {}
    lost: dict[int, dict[str, int]] = {}
    so_far = Counter[str]()
    for chapter in (each for each in chapters if each.annal.turn in turns):
        for loss in chapter.losses:
            so_far[loss.side] += loss.before - loss.after
        strength[chapter.annal.turn] = {
            side: sum(unit.cv for stack in stacks.values() for unit in stack) for side, stacks in chapter.forces.items()
        }
        lost[chapter.annal.turn] = {side: so_far[side] for side in chapter.forces}
    sides = list(chapters[-1].annal.rules.sides)
    kinds = (("Strength", "The CV of each side's blocks", strength), ("Losses", "The CV lost so far", lost))
    return [chart_of(title, measure, sides, values) for title, measure, values in kinds if values]
