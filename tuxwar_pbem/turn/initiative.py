"""Phase 2: two dice each, the higher first. Only the sides that tie roll again."""

from tuxwar_pbem.game.news import Initiative
from tuxwar_pbem.turn.field import Field


def roll_initiative(field: Field) -> None:
    rolls: dict[str, tuple[tuple[int, int], ...]] = dict.fromkeys(rolling := field.players, ())
    totals: dict[str, tuple[int, ...]] = dict.fromkeys(rolling, ())
    while rolling:
        for side in rolling:
            first, second = field.roll_each(f"initiative/{side}/try {len(rolls[side]) + 1}", 1, 2)
            rolls[side] += ((first, second),)
            totals[side] += (first + second,)
        thrown = list(totals.values())
        rolling = [side for side in rolling if thrown.count(totals[side]) > 1]
    order = tuple(sorted(rolls, key=totals.__getitem__, reverse=True))
    field.initiative = {side: rank for rank, side in enumerate((*order, *sorted(field.rules.independents)))}
    field.events.append(Initiative(order, {side: rolls[side] for side in order}))
