"""Phase 2: two dice each, the higher first. Only the sides that tie roll again."""

from collections import Counter
from itertools import count

from tuxwar_pbem.game.news import Initiative
from tuxwar_pbem.turn.field import Field


def roll_initiative(field: Field) -> None:
    rolls: dict[str, list[tuple[int, int]]] = {side: [] for side in field.players}
    rolling = field.players
    for attempt in count(1):
        for side in rolling:
            label = f"initiative/{side}/try {attempt}"
            rolls[side].append((field.roll(f"{label}/1"), field.roll(f"{label}/2")))
        totals = {side: tuple(map(sum, thrown)) for side, thrown in rolls.items()}
        tally = Counter(totals.values())
        rolling = [side for side in rolling if tally[totals[side]] > 1]
        if not rolling:
            break
    order = tuple(sorted(rolls, key=totals.__getitem__, reverse=True))
    field.initiative = {side: rank for rank, side in enumerate((*order, *sorted(field.rules.independents)))}
    field.events.append(Initiative(order, {side: tuple(rolls[side]) for side in order}))
