"""Who plays each side in a simulation: a bot, what it is forbidden, and any fixed opening."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.bots.roster import bot_called
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.text import read_bytes


class Entrant(Struct, frozen=True):
    bot: str
    effort: str = "none"
    forbidden: frozenset[str] = frozenset()
    opening: dict[int, Sheet] = {}
    """Its sheets for some turns. The bot writes the rest."""
    repeats: bool = False
    """Whether the opening's last sheet is sent again on every later turn."""
    subordinates: dict[Seat, dict[int, Sheet]] = {}
    """The openings of the commands under its chief, whose own is `opening`."""

    def of(self, view: View) -> "Entrant":
        """As it plays one seat of its side."""
        return self if view.is_chief else replace(self, opening=self.subordinates.get(view.seat, {}))

    @property
    def label(self) -> str:
        name = (
            self.bot
            if not (self.opening or self.subordinates)
            else "opening"
            if self.repeats
            else f"opening, then {self.bot}"
        )
        return f"{name} without {', '.join(sorted(self.forbidden))}" if self.forbidden else name

    def fixed(self, turn: int) -> Sheet | None:
        sheet = self.opening.get(min(turn, max(self.opening, default=turn)) if self.repeats else turn)
        return replace(sheet, turn=turn) if sheet else None

    def sheet(self, view: View, rng: Random) -> Sheet:
        return self.of(view).fixed(view.turn + 1) or bot_called(self.bot, self.effort, self.forbidden)(view, rng)


Entrants: TypeAlias = Mapping[str, str | Entrant]
"""Each side's entrant, or just the name of its bot."""


def entrants(lineup: Entrants) -> dict[str, Entrant]:
    return {side: Entrant(each) if isinstance(each, str) else each for side, each in lineup.items()}


def rotations(lineup: Mapping[str, Entrant]) -> list[dict[str, Entrant]]:
    """Each entrant on each side in turn."""
    players = list(lineup.values())
    return [dict(zip(lineup, players[n:] + players[:n], strict=True)) for n in range(len(players))]


def all_against_all(rules: Rules, players: Sequence[Entrant]) -> list[dict[str, Entrant]]:
    """Each on the first side, against each on all the others."""
    first, *others = rules.players
    return [{first: one, **dict.fromkeys(others, other)} for one, other in product(players, repeat=2)]


def with_opening(entrant: Entrant, folder: Path, rules: Rules, side: str) -> Entrant:
    """From a folder's `turn-N/SEAT.yaml`. A `turn-N.yaml` is the side's, or its chief's."""
    chief, *others = rules.seats_of(side)
    opening = read_opening(folder, rules, chief)
    subordinates = {seat: sheets for seat in others if (sheets := read_opening(folder, rules, seat))}
    if not opening and not subordinates:
        raise Refused(f"There is no sheet in {folder}. Name them turn-1.yaml and so on, or turn-1/{chief}.yaml.")
    return replace(entrant, opening=opening, subordinates=subordinates)


def read_opening(folder: Path, rules: Rules, seat: Seat) -> dict[int, Sheet]:
    sheets, loose = {}, folder.glob("turn-*.yaml") if seat == rules.chief(rules.seats[seat]) else ()
    for path in sorted((*loose, *folder.glob(f"turn-*/{seat}.yaml"))):
        if number := re.match(r"turn-([0-9]{1,4})\b", path.relative_to(folder).as_posix()):
            turn = int(number[1])
            sheets[turn] = read_sheet(read_bytes(path), str(path), rules, turn, seat)
    return sheets
