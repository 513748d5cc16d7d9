"""What each side is told of a battle that is to be fought on a tabletop."""

from msgspec.structs import replace

from tuxwar_pbem.game.questions import Briefing, Friend, Tabletop
from tuxwar_pbem.game.staff.guns import bound_of
from tuxwar_pbem.game.units import AT_REST
from tuxwar_pbem.turn.battle import Fight
from tuxwar_pbem.turn.field import ids
from tuxwar_pbem.turn.matrix import told


def tabletop(fight: Fight, key: str, begun: int | None = None) -> Tabletop:
    """The two leaders' briefings come first. `begun` is the turn of a battle that is left open."""
    allies = [(leader, side) for leader in fight.armies for side in fight.sides_with(leader) if side != leader]
    sides = [*((leader, leader) for leader in fight.armies), *allies]
    return Tabletop(key, fight.clash.hex, tuple(_briefing(fight, leader, side, begun) for leader, side in sides))


def _briefing(fight: Fight, leader: str, side: str, begun: int | None) -> Briefing:
    rules, clash, grant = fight.rules, fight.clash, fight.grant
    army, account, host = fight.armies[leader], clash.accounts[leader], clash.host(leader)
    own = [piece for piece in army.roster if piece.side == side]
    bounds = {piece: bound_of(rules, number) for piece, number in clash.called.items()}
    friends = [
        Friend(p.side, p.type, p.cv, p in army.supporters, p in army.flankers, bounds.get(p, 0))
        for p in army.roster
        if p.side != side
    ]
    friends.sort(key=lambda f: (f.side, f.bound, rules.row[f.type], -f.cv, f.supporting, f.flanking))
    # The enemy is not told of any side that has yet to come onto the field.
    camps = {leader: fight.sides_with(leader), grant.other(leader): clash.other(leader).sides}
    mine = host.orders.get(side)
    return Briefing(
        side,
        clash.hex,
        grant.between(camps),
        units=tuple(piece.now() for piece in own),
        flanking=ids(piece for piece in army.flankers if piece.side == side),
        supporting=ids(piece for piece in own if piece in army.supporters),
        enemy=told(fight.field, clash, leader),
        cornered=fight.cornered(leader),
        break_off=fight.break_off(leader),
        standing=replace(
            mine or AT_REST,
            stance=host.standing.stance,
            ambush=host.standing.ambush,
            break_off=host.standing.break_off,
        ),
        out_scouted=next(filter(fight.out_scouted, (*grant.ambush, *fight.armies)), None),
        sheltered=next((each for each in fight.armies if fight.covered(each, 2)), None),
        dug_in=next((each for each in fight.armies if fight.covered(each, 1) and not fight.covered(each, 2)), None),
        baggage=tuple(p.now() for p in host.pieces if p.type not in rules.fighting and p.side == side),
        no_flank=account.conduct.no_flank if mine and mine.flank else None,
        wants_out=fight.wants_out(leader),
        formed=ids(piece for piece in army.formed if piece.side == side),
        opening=clash.opening,
        destroyed=fight.field.world.destroyed,
        begun=begun,
        conditions=fight.field.world.conditions,
        friends=tuple(friends),
        arriving={piece.id: bounds[piece] for piece in own if piece in bounds},
    )
