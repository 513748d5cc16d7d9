"""As the turn ends: each pair of sides stands at the colder of its two wishes."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.news import Treaty
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.world import World
from tuxwar_pbem.orders.diplomacy import Wish
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.field import Field

Wishes = dict[str, dict[str, Relation]]
_WARMTH = tuple(Relation).index


def imposed(world: World, wishes: Wishes, one: str, other: str, relation: Relation) -> tuple[World, Wishes]:
    """Two sides are made to stand so, and to wish it, until either says otherwise."""

    def with_pair(table: Wishes) -> Wishes:
        return table | {one: table[one] | {other: relation}, other: table[other] | {one: relation}}

    return replace(world, relations=with_pair(world.relations)), with_pair(wishes)


def negotiate(field: Field, wishes: Wishes, plans: Mapping[str, Plan]) -> Wishes:
    stated = {(side, o.other): o.relation for side in field.sides for o in plans[side].work if type(o) is Wish}
    if not stated:
        return wishes
    was = field.world.relations
    wishes = {side: {other: stated.get((side, other), wishes[side][other]) for other in was[side]} for side in was}
    now = {side: {o: min(wishes[side][o], wishes[o][side], key=_WARMTH) for o in was[side]} for side in was}
    for side in field.sides:
        for other, relation in now[side].items():
            if relation is was[side][other]:
                continue
            if side < other:
                field.events.append(Treaty((side, other), relation))
            # A broken treaty takes the old goodwill with it: to mend it, both must ask again.
            if _WARMTH(relation) < _WARMTH(was[side][other]) and (side, other) not in stated:
                wishes[side][other] = relation
    field.world = replace(field.world, relations=now)
    return wishes
