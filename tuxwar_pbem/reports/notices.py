"""The notices that stand at the head of a seat's report."""

from collections.abc import Iterable

from tuxwar_pbem.game.words import listed

NO_SHEET = "No sheet came from you for this turn, so your forces carried on as they were."
STOOD_IN = "No sheet came from you for this turn, so a bot played it for you."
"""In a record of any format, these very words are the mark of a stand-in."""
DRAW_LAPSED = "Your offer of a draw has lapsed, since not every side agreed to it."


def draw_offered(names: Iterable[str]) -> str:
    return f"The {listed(names)} offered a draw. It takes `draw: yes` from every side in the same turn."


def bots_never_draw(names: Iterable[str]) -> str:
    return f"A bot plays the {listed(names)}, and a bot never agrees to a draw."
