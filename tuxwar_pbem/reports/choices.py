"""A choice that a side is asked to make, in words."""

from dataclasses import dataclass

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.questions import DECLINE, FIGHT, Choice
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Odds, Stance
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.phrases import blocks, earlier_sighting, force_seen

_MEANINGS = {
    FIGHT: "attack it",
    DECLINE: "leave it alone; whichever force came later goes back",
    Stance.AGGRESSIVE: "seek a battle",
    Stance.CAUTIOUS: "fight only if attacked, or by a later choice",
    Stance.SCOUTING: "learn what you can, and try to avoid a battle",
    Stance.DEFENSIVE: "stand on ground of your own choosing",
    Stance.PEACETIME: "stay in marching order",
    Stance.RETREAT: "try to get away",
}


@dataclass(frozen=True, slots=True)
class Asked:
    hex: Place
    place: str
    situation: str
    options: list[tuple[str, str]]
    """Each word, and what it does."""
    standing: str
    at: str = ""
    """`place`, with the word that goes before it."""
    noun: str = "hex"


def asked_of(rules: Rules, choice: Choice) -> Asked:
    ours = ", ".join(f"{unit.label} (CV {unit.cv})" for unit in choice.units)
    ours += f", with your allies' {blocks(choice.allies)}" if choice.allies else ""
    basis = "your scouts' reckoning" if choice.judged_by is None else earlier_sighting(choice.judged_by)
    judged = (
        ""
        if choice.odds is Odds.UNKNOWN
        else (
            f" By {basis} it is {'about even with' if choice.odds is Odds.EVEN else f'{choice.odds} than'} your force."
        )
    )
    situation = (
        f"Your force of {ours}, in {choice.stance.title()} stance, has met {force_seen(rules, choice.enemy)}. "
        f"Intelligence: {choice.enemy.level}.{judged}"
    )
    options = [(word, _MEANINGS[word] + (" (as now)" if word == choice.stance else "")) for word in choice.options]
    board, place = rules.map, choice.hex
    return Asked(place, board.label(place), situation, options, choice.standing, at(board, place), board.noun)
