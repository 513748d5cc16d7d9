"""The small phrases that every report uses."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Time
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.game.world import Ending

TIMES = {Time.DAY: "by day", Time.DAWN: "at dawn", Time.DUSK: "at dusk", Time.NIGHT: "by night"}
OPENING_BATTLE = "The opening battle is fought whatever the stances; the side with the initiative attacks."
ASSAULT = (
    "An assault on walls needs no stance matrix: the garrison fires first, has double defence and never breaks off."
)
AT_SEA = "Being at sea, though, this one has no terrain, ambush or flank march."


def earlier_sighting(turn: int) -> str:
    return f"your sighting of turn {turn}" if turn > 0 else "what you knew at the start"


class Voice(Struct, frozen=True):
    """Speaks to one side as `you`, or of every side by name. Sides' names are plural, so the verbs are the same."""

    rules: Rules
    side: str | None = None

    def who(self, side: str | None) -> str:
        """A side, or a command."""
        if side is None:
            return "nobody"
        if side not in self.rules.sides:
            return self.rules.seat_name(side) if side in self.rules.seats else side
        return "you" if side == self.side else f"the {self.rules.sides[side].name}"

    def whose(self, side: str) -> str:
        """A name such as `French` or `Swiss` is an adjective already."""
        if side == self.side:
            return "your"
        name = self.who(side)
        return name if name.endswith(("ch", "sh", "ese", "ss")) else f"{name}'" if name.endswith("s") else f"{name}'s"

    def place(self, place: Place) -> str:
        board = self.rules.map
        return (
            f"the resource centre at {place}"
            if place in board.centres and place not in board.names
            else board.label(place)
        )

    def ending(self, ending: Ending) -> str:
        if ending.winner is None:
            return f"The game is over, with no winner: {ending.reason}."
        reason = ending.reason.replace("they ", "you ") if self.side in ending.winners else ending.reason
        return sentence(f"{self.all_of(ending.winners)} have won the game: {reason}")

    def all_of(self, sides: Iterable[str]) -> str:
        return listed(map(self.who, sorted(sides, key=lambda side: side != self.side)))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def blocks(faces: Iterable[Face]) -> str:
    return ", ".join(f"{face.type}-{face.cv}" for face in faces)


def when(turn: int, now: int) -> str:
    if turn <= 0:
        return "at set-up"
    return "this turn" if turn == now else "last turn" if turn == now - 1 else f"on turn {turn}"


def strength(sighting: Sighting) -> str:
    if sighting.cv is None:
        return "strength unknown"
    low, high = sighting.cv
    return f"CV {low}" if low == high else f"CV {low} to {high}"


def force_seen(rules: Rules, sighting: Sighting) -> str:
    """A force as far as it was made out, as a noun phrase."""
    if sighting.cv is None:
        return "an enemy of unknown strength" if not rules.diplomacy else "a force of unknown strength"
    owner = f" of the {listed(rules.sides[side].name for side in sighting.sides)}" if len(rules.sides) > 2 else ""
    if sighting.blocks:
        stance = f", {sighting.stance.title()}" if sighting.stance else ""
        return f"{blocks(sighting.blocks)}{owner} ({strength(sighting)}{stance})"
    if sighting.types:
        kinds = listed(f"{count} {code}" for code, count in Counter(sighting.types).items())
        return f"{counted(len(sighting.types), 'block')}{owner} ({kinds}; {strength(sighting)})"
    return f"a mainly {sighting.arm} force{owner} ({strength(sighting)})"


def sighting_in_words(rules: Rules, sighting: Sighting, now: int) -> str:
    text = sentence(
        ("allied: " if sighting.ally else "a rumour tells of " if sighting.rumour else "") + force_seen(rules, sighting)
    )
    if sighting.survivors:
        text = f"{text if sighting.cv else ''} Seen to survive the battle: {blocks(sighting.survivors)}.".lstrip()
    if sighting.gone:
        text += f" It had left this {rules.map.noun} by the end of that turn."
    if earlier := sighting.earlier:
        known = blocks(earlier.survivors) if earlier.survivors else force_seen(rules, earlier)
        text += f" {'Rumoured' if earlier.rumour else 'Seen'} here {when(earlier.turn, now)}: {known}."
    return text
