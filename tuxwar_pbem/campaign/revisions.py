"""The scenarios that a campaign has been played under, and which of them each turn and each sheet belongs to."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tuxwar_pbem.campaign.head import Revised
from tuxwar_pbem.game.revisions import Revision
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario


class Scenarios:
    """`load` gives a revision's scenario, or with None the first."""

    def __init__(self, revisions: Sequence[Revised], load: Callable[[Revised | None], Scenario]) -> None:
        self._revisions, self._load = revisions, load

    def all(self) -> list[Scenario]:
        """The first, and then each revision's."""
        return [self._load(each) for each in (None, *self._revisions)]

    def of_turn(self, turn: int) -> Scenario:
        """The one that a turn was played under, or will be."""
        return self._load(next((each for each in reversed(self._revisions) if each.turn <= turn), None))

    def made_for(self, turn: int) -> list[Revision]:
        """The revisions that were made while a turn was awaited."""
        pairs = pairwise((None, *self._revisions))
        return [Revision(self._load(now), now.after, self._load(was)) for was, now in pairs if now and now.turn == turn]

    def since_sheet(self, turn: int, file: str) -> list[Rules]:
        """The rules that a sheet was written under, and then each that followed before its turn was played."""
        made = [each for each in self._revisions if each.turn == turn]
        chain = [self.of_turn(turn - 1), *map(self._load, made)]
        return [each.rules for each in chain[sum(file not in each.sheets for each in made) :]]
