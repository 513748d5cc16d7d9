"""Fitting all that is in a hex into it. What will not fit is set out in full beneath the map."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import counters
from tuxwar_pbem.reports.picture.counters import STRIP, WIDTH, Size
from tuxwar_pbem.reports.picture.inks import BLACK, BLOOD, GOLD, Livery
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, across, down, in_rows, text
from tuxwar_pbem.reports.picture.scene import OPEN_BATTLE, Horseman, Pennant, Scene
from tuxwar_pbem.reports.render.direction import marked

_HEIGHT = 4 * STRIP
"""The room between a hex's number and its name."""
_ARMS = tuple(Arm)
_WIDE = 190


class Pile(Struct):
    forces: dict[str, list[Unit]] = {}
    sightings: list[Sighting] = []
    remarks: list[str] = []
    riders: list[Horseman] = []
    pennants: list[Pennant] = []

    @property
    def remarks_in_brief(self) -> list[str]:
        orders = sum(each != OPEN_BATTLE for each in self.remarks)
        return [counted(orders, "order")] if orders else self.remarks[:1]


def piles_of(rules: Rules, scene: Scene) -> dict[Place, Pile]:
    piles: dict[Place, Pile] = {}
    for unit in sorted(scene.units, key=lambda u: (u.side, _ARMS.index(rules.arm[u.type]), id_order(u))):
        piles.setdefault(unit.hex, Pile()).forces.setdefault(unit.side, []).append(unit)
    for seen in scene.sightings:
        piles.setdefault(seen.hex, Pile()).sightings.append(seen)
    for place, words in scene.remarks:
        piles.setdefault(place, Pile()).remarks.append(words)
    for pennant in scene.pennants:
        piles.setdefault(pennant.hex, Pile()).pennants.append(pennant)
    for rider in scene.riders:
        piles.setdefault(rider.hex, Pile()).riders.append(rider)
    return dict(sorted(piles.items()))


class Stacker(Struct, frozen=True):
    rules: Rules
    liveries: Mapping[str, Livery]
    scene: Scene

    def in_hex(self, pile: Pile) -> tuple[Sprite, bool]:
        """The fullest picture of a pile that fits in a hex, and whether it leaves nothing out."""
        if not pile.forces and not pile.remarks and len(pile.sightings) == 1:
            (seen,) = pile.sightings
            if seen.cv is None and not counters.details(seen):
                return counters.contact(seen, self.scene.turn), True
        reports = [*(self._card(seen) for seen in pile.sightings), *map(counters.remark, pile.remarks)]
        reports += self._riders(pile)
        # The note beneath the map names every general, so a pennant gives way to the counters.
        for pennants in (self._pennants(pile), self._pennants(pile, brief=True), []) if pile.pennants else ([],):
            if whole := self._largest(pile, [*pennants, *reports]):
                return whole, True
        reports = [self._card(seen, brief=True) for seen in pile.sightings]
        reports += [counters.strip(words, GOLD) for words in pile.remarks_in_brief]
        reports += self._riders(pile)
        pointer = counters.strip("see below", BLACK, 11)
        if brief := self._largest(pile, [*reports, pointer]):
            return brief, False
        parts = [*self._totals(pile), *reports]
        if len(parts) > 3:
            parts[2:] = [counters.strip(f"{len(parts) - 2} more", BLACK)]
        return down([*parts, pointer]), False

    def in_full(self, place: Place, pile: Pile, width: int) -> Sprite:
        parts = []
        for side, units in pile.forces.items():
            parts += self._tab(side) + [self._counter(unit, Size.LARGE) for unit in units]
        parts += [self._card(seen, _WIDE) for seen in pile.sightings]
        parts += [counters.remark(words, _WIDE) for words in pile.remarks]
        parts += [*self._pennants(pile), *self._riders(pile)]
        heading = text(marked(self.rules.map.label(place)), 15, BLACK, Weight.BOLD, width)
        return down([heading, *(across(row, 3) for row in in_rows(parts, width, 3))], 3, centred=False)

    def _largest(self, pile: Pile, reports: Sequence[Sprite]) -> Sprite | None:
        tabs = {side: self._tab(side) for side in pile.forces}
        room = _HEIGHT - sum(each.height for each in reports)
        for size in Size:
            # Counters lie two abreast.
            if (
                sum((len(tabs[side]) + len(units) + 1) // 2 for side, units in pile.forces.items()) * size.value[1]
                <= room
            ):
                rows = []
                for side, units in pile.forces.items():
                    rows += in_rows(tabs[side] + [self._counter(unit, size) for unit in units], WIDTH, 0)
                stack = down([*map(across, rows), *reports])
                if stack.height <= _HEIGHT:
                    return stack
        return None

    def _pennants(self, pile: Pile, *, brief: bool = False) -> list[Sprite]:
        if brief and pile.pennants[1:]:
            return [counters.pennant(counted(len(pile.pennants), "general"))]
        return [counters.pennant(counters.short_name(self.rules, each.seat)) for each in pile.pennants]

    def _riders(self, pile: Pile) -> list[Sprite]:
        """A note beneath the map names them."""
        counts = Counter(("" if rider.captured else rider.side, rider.captured) for rider in pile.riders)
        return [
            counters.strip(
                f"{n} captured" if taken else counted(n, "rider"), BLOOD if taken else self.liveries[side].ink, 11, 7
            )
            for (side, taken), n in counts.items()
        ]

    def _totals(self, pile: Pile) -> Iterator[Sprite]:
        for side, units in pile.forces.items():
            ink, letters = self.liveries[side]
            yield counters.strip(f"{letters} {counted(len(units), 'block')}".strip(), ink)

    def _tab(self, side: str) -> list[Sprite]:
        """A side's letters, where counters of several sides are on one map."""
        ink, letters = self.liveries[side]
        return [counters.strip(letters, ink, 12, 8)] if letters and side != self.scene.side else []

    def _counter(self, unit: Unit, size: Size) -> Sprite:
        ink, reader = self.liveries[unit.side].ink, self.scene.command
        ink = counters.paler(ink) if reader and unit.command != reader else ink
        return counters.counter(self.rules, unit, ink, size, fresh=unit.id in self.scene.fresh)

    def _card(self, seen: Sighting, width: int = WIDTH, *, brief: bool = False) -> Sprite:
        return counters.card(seen, self.scene.turn, [self.liveries[side] for side in seen.sides], width, brief=brief)
