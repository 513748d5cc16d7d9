"""Keeping an open battle true to the position: blocks and sides drop out of it, and it may lapse."""

from collections.abc import Iterable, Mapping
from itertools import chain
from operator import attrgetter

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.news import Engagement, Step
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import AT_REST, Block
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.battles import Camp, Enlisted, OpenBattle
from tuxwar_pbem.truth.state import State

Blocks = Mapping[tuple[str, str], Block]
"""Every block on the map, by its side and id."""


def reviewed(rules: Rules, state: State) -> tuple[State, list[Engagement]]:
    """After a turn or an amendment: the battles that are still open, and just their blocks marked as engaged."""
    if not state.battles and not any(map(attrgetter("engaged"), chain(*state.units.values()))):
        return state, []
    blocks = {(unit.side, unit.id): unit for own in state.units.values() for unit in own}
    pairs = [(battle, pruned(rules, state.world, battle, blocks)) for battle in state.battles]
    battles = tuple(now for _, now in pairs if now)
    engaged = {(block.side, block.id) for battle in battles for block in battle.blocks}
    units = {
        side: tuple(replace(unit, engaged=(side, unit.id) in engaged) for unit in own)
        for side, own in state.units.items()
    }
    news = [event for was, now in pairs for event in released(state.world, was, now, blocks)]
    return replace(state, units=units, battles=battles), news


def pruned(rules: Rules, world: World, battle: OpenBattle, blocks: Blocks) -> OpenBattle | None:
    """Without the blocks that have gone, and the sides that are no longer at war. None if either force is gone."""
    holding = rules.ships if battle.grant.at_sea else rules.troops

    def there(block: Enlisted) -> bool:
        now = blocks.get((block.side, block.id))
        return now is not None and (now.type, now.hex) == (block.type, block.hex) and block.side in world.relations

    def sides(force: Iterable[Enlisted]) -> list[str]:
        return list(dict.fromkeys(b.side for b in force if b.type in holding and not b.supports and not b.due))

    one, other = (list(filter(there, camp.blocks)) for camp in battle.camps)
    other = [block for block in other if world.enemies[block.side].intersection(sides(one))]
    one = [block for block in one if world.enemies[block.side].issuperset(sides(other))]
    other = [block for block in other if world.enemies[block.side].issuperset(sides(one))]
    if world.ending or not sides(one) or not sides(other):
        return None
    attack, defence = (_led(camp, kept, sides(kept)) for camp, kept in zip(battle.camps, (one, other), strict=True))
    leaders = {was.leader: now.leader for was, now in zip(battle.camps, (attack, defence), strict=True)}
    kept = {(block.side, block.id): blocks[block.side, block.id] for block in (*one, *other)}
    briefings = [
        _rebriefed(each, leaders, kept) for each in battle.question.briefings if each.side in dict(kept.keys())
    ]
    briefings.sort(key=lambda each: (each.side != attack.leader, each.side != defence.leader))
    question = replace(battle.question, briefings=tuple(briefings))
    return replace(battle, question=question, grant=_under(battle.grant, leaders), camps=(attack, defence))


def released(world: World, was: OpenBattle, now: OpenBattle | None, blocks: Blocks) -> list[Engagement]:
    """Tell each side of its blocks that are in the battle no longer."""
    freed: dict[str, list[str]] = {}
    for block in was.blocks:
        if (block.side, block.id) in blocks and (now is None or block not in now.blocks):
            freed.setdefault(block.side, []).append(block.id)
    step = Step.LEFT if now else Step.UNFOUGHT if world.ending else Step.LAPSED
    return [Engagement(side, tuple(units), was.hex, step) for side, units in freed.items()]


def _led(camp: Camp, blocks: list[Enlisted], sides: list[str]) -> Camp:
    """If its leader has dropped out, the side that came next takes over."""
    leader = camp.leader if camp.leader in sides else sides[0]
    return replace(camp, leader=leader, blocks=tuple(blocks), orders={leader: AT_REST} | camp.orders)


def _rebriefed(briefing: Briefing, leaders: Mapping[str, str], kept: Blocks) -> Briefing:
    side, sides, grant = briefing.side, {side for side, _ in kept}, briefing.grant
    camps = {now: [each for each in grant.camp(was) if each in sides] for was, now in leaders.items()}
    return replace(
        briefing,
        grant=_under(grant, leaders).between(camps),
        units=tuple(replace(u, cv=kept[side, u.id].cv) for u in briefing.units if (side, u.id) in kept),
        friends=tuple(friend for friend in briefing.friends if friend.side in sides),
        out_scouted=leaders.get(briefing.out_scouted or ""),
        sheltered=leaders.get(briefing.sheltered or ""),
        dug_in=leaders.get(briefing.dug_in or ""),
    )


def _under(grant: Grant, leaders: Mapping[str, str]) -> Grant:
    """The same terms, under new leaders."""
    if all(was == now for was, now in leaders.items()):
        return grant
    one = ("attacker", "defender", "first_move", "picks_time", "column", "fires_first", "defends_terrain", "holder")
    return replace(
        grant,
        **{name: leaders.get(getattr(grant, name)) for name in one},
        **{name: tuple(map(leaders.get, getattr(grant, name))) for name in ("flank_march", "ambush", "terrain")},
        attack_dice={leaders[side]: dice for side, dice in grant.attack_dice.items()},
    )
