"""What an umpire should know of a revision, though it can be made."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.victory import goals_of, in_words, wanting
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.game.world import World
from tuxwar_pbem.reports.revising.revisions import DEFAULTS, start_changes


def kept_by_hand(seats: Sequence[Seat]) -> str:
    return f"Whatever the file says, what `tuxwar seat` did to {listed(seats)} stands. Use that to change it again."


def about(old: Scenario, new: Scenario, world: World, turn: int, *, afresh: bool) -> Iterator[str]:
    for key in () if afresh else start_changes(old, new):
        yield f"`{key}` has changed, but says only how a side starts. To change the position, use `tuxwar amend`."
    for key in DEFAULTS:
        if getattr(old, key) != getattr(new, key):
            yield f"`{key}` has changed, but counts only in a new campaign. Set it in campaign.yaml."
    rules, owners = new.rules, world.owners
    for side in world.relations:
        if reached := [goal for goal in goals_of(rules, side) if wanting(rules, owners, side, goal) == []]:
            yield f"{side} own {in_words(reached[0])}, and so will win if they still do when turn {turn} ends."
