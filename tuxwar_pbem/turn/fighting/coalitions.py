"""Which sides fight together."""

from collections.abc import Collection, Sequence

from tuxwar_pbem.turn.field import Field
from tuxwar_pbem.turn.hosts import Clash


def coalitions(field: Field, sides: Sequence[str]) -> list[list[str]]:
    """Group the sides in a place, which are in order of arrival.

    Allies are one force if they stand alike with everyone else there, so that none is drawn into another's war.
    """
    world, groups = field.world, list[list[str]]()
    if field.rules.edition < 2 or all(len(world.friends[side]) == 1 for side in sides):
        return [[side] for side in sides]

    def outlook(side: str) -> tuple[frozenset[str], frozenset[str]]:
        return world.enemies[side].intersection(sides), world.strangers[side].intersection(sides)

    for side in sides:
        if group := next((group for group in groups if outlook(group[0]) == outlook(side)), None):
            group.append(side)
        else:
            groups.append([side])
    return groups


def may_join(field: Field, side: str, ours: Collection[str], theirs: Collection[str]) -> bool:
    world = field.world
    allied = field.rules.edition > 1 and world.friends[side].issuperset(ours) and world.enemies[side].issuperset(theirs)
    return side in ours or allied


def camp_for(field: Field, clash: Clash, side: str) -> str | None:
    """The leader of the force in a battle that a side may come to help."""
    for leader, account in clash.accounts.items():
        if side in account.sides:
            return leader
    allied = (x for x in clash.accounts if may_join(field, side, clash.accounts[x].sides, clash.other(x).sides))
    return next(allied, None)
