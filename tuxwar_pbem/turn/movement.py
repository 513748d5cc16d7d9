"""Phase 3: all forces advance together, and convoys sail last."""

from collections.abc import Mapping
from itertools import chain

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import RECON, SUPPORT, Cause, Halt, Moved
from tuxwar_pbem.game.routes import IN_ONE_GO
from tuxwar_pbem.game.terms import CONVOY, FLIGHT, MARCH, ROAD, SAIL
from tuxwar_pbem.game.units import Route
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.legs import legs_of
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.field import Field, Piece, Presence, any_of, ids
from tuxwar_pbem.turn.impulses import LAST_IMPULSE, March, run_impulses

_MISSIONS = (SUPPORT, RECON)
_OVERLAND = (MARCH, ROAD)
_ENDS_ROUTE = (Halt.ROUTE_CLOSED, Halt.OPENING_BATTLE, Halt.PORT_ENTERED, Halt.INTERCEPTED)
_HELD, _MET_ENEMY, _STOPPED_SHORT, _WEATHER = Halt.HELD, Halt.MET_ENEMY, Halt.STOPPED_SHORT, Halt.WEATHER


def opening_battle_hex(field: Field) -> Place | None:
    """Where hostile garrisons must fight this turn before either can leave."""
    battle = field.rules.opening_battle
    if battle is None or battle.turn != field.turn:
        return None
    place = field.rules.map.at(battle.at)
    sides = {piece.side for piece in field.pieces if piece.unit.hex == place and piece.type in field.rules.troops}
    return place if any(sides & field.world.enemies[side] for side in sides) else None


def _bound(field: Field, side: str, place: Place) -> bool:
    """Whether the opening battle keeps a side's forces from leaving its hex."""
    if field.rules.opening_battle and field.rules.opening_battle.binds_both:
        return True
    rivals = field.world.enemies[side].intersection(field.presence(field.rules.troops)[place])
    return all(field.initiative[side] < field.initiative[rival] for rival in rivals)


def move(field: Field, drafts: Mapping[str, Draft], plans: Mapping[str, Plan]) -> list[March]:
    marches = _give_orders(field, drafts, plans)
    pinned = opening_battle_hex(field)
    moving, convoys = [], []
    for march in marches:
        way = march.leg.route.way
        if way is FLIGHT and march.leg.length:
            _take_off(march)
        elif pinned and march.hex == pinned and way not in (SAIL, FLIGHT) and _bound(field, march.side, pinned):
            march.halt = Halt.OPENING_BATTLE
            for piece in march.pieces:
                piece.held = True
        elif march.halt is _WEATHER or (way in IN_ONE_GO and not march.leg.length):
            march.progress = march.leg.progress
        elif way is CONVOY:
            convoys.append(march)
        elif march.leg.length or march.leg.progress:
            moving.append(march)
    run_impulses(field, sorted(moving, key=lambda march: field.initiative[march.side]))
    if convoys:
        _sail(field, convoys)
    for march in marches:
        march.told = len(field.events)
        field.events.append(_record(field, march, 0))
    return marches


def press_on(field: Field, marches: list[March]) -> None:
    """Let the forces that were left the field finish their moves, stopping short of any other meeting."""
    stopped = [m for m in marches if m.halt is _MET_ENEMY and all(p.presses_on and not p.fought for p in m.pieces)]
    for march in sorted(stopped, key=lambda march: field.initiative[march.side]):
        rules, foes = field.rules, field.world.strangers[march.side]
        others = field.presence(rules.ships | rules.troops if march.afloat else rules.troops)
        if any(piece.withdrew or not piece.cv for piece in march.pieces) or any_of(foes, others, march.hex):
            continue
        march.halt, met = march.leg.halt, march.entered
        while not march.done:
            if any_of(foes, others, march.next):
                march.halt = _STOPPED_SHORT
                break
            if march.entered < march.leg.length:
                march.step(LAST_IMPULSE)
            else:
                march.progress = march.leg.progress
        field.events[march.told] = _record(field, march, met)


def _give_orders(field: Field, drafts: Mapping[str, Draft], plans: Mapping[str, Plan]) -> list[March]:
    rules, marches = field.rules, []
    troops, ships, aircraft = rules.troops, rules.ships, rules.aircraft
    pieces: dict[str, dict[str, Piece]] = {side: {} for side in drafts}
    for piece in field.pieces:
        pieces[piece.side][piece.id] = piece
    for side, draft in drafts.items():
        own = pieces[side]
        for force in plans[side].forces:
            for unit_id in force.units:
                piece = own[unit_id]
                piece.standing, piece.stance, piece.route = force.standing, force.standing.stance, force.route
                piece.force, piece.task, piece.target = force.units[0], force.task, force.target
                piece.aloft = piece.type in aircraft and force.task in _MISSIONS
        for leg in legs_of(draft, plans[side].forces, giving_way=side in rules.commands):
            members, holds = [], False
            for unit in leg.units:
                members.append(piece := own[unit.id])
                piece.force, piece.marching = members[0].id, True
                holds = holds or piece.type in troops or piece.type in ships
            marches.append(March(side, members, leg, leg.halt, holds, leg.route.progress))
    return marches


def _take_off(march: March) -> None:
    """Aircraft that rebase are in the air until the fighting is over."""
    march.entered = march.leg.length
    for piece in march.pieces:
        piece.hex, piece.aloft, piece.arrived = march.leg.end, True, LAST_IMPULSE


def _sail(field: Field, convoys: list[March]) -> None:
    """All convoys are judged on the position that the other movement left, so none can get in another's way."""
    troops, ships = field.holders({place for convoy in convoys for place in convoy.leg.route.path})
    entered: Presence = {}
    for piece in chain.from_iterable(field.stacks({convoy.hex for convoy in convoys}).values()):
        if piece.arrived and piece.type in field.rules.troops:
            entered.setdefault(piece.hex, []).append(piece.side)
    for convoy in convoys:
        enemies, friends = field.world.enemies[convoy.side], field.world.friends[convoy.side]
        port, path = convoy.hex, convoy.leg.route.path
        if any_of(enemies, entered, port):
            convoy.halt = Halt.PORT_ENTERED
        elif any(any_of(enemies, ships, place) and not any_of(friends, ships, place) for place in path[:-1]):
            convoy.halt = Halt.INTERCEPTED
            for piece in convoy.pieces:
                field.lose_step(piece, Cause.CONVOY)
        elif any(any_of(enemies, troops, place) for place in path[:-1]):
            convoy.halt = Halt.ROUTE_CLOSED
        else:
            convoy.entered = len(path)
            for piece in convoy.pieces:
                piece.hex, piece.came_from, piece.way_back = path[-1], (port, *path)[-2], port
                piece.arrived = piece.spent = LAST_IMPULSE


def _record(field: Field, march: March, since: int) -> Moved:
    """`since` is how many hexes it had entered when it was last recorded."""
    route, first = march.leg.route, march.pieces[0]
    if march.entered - since > 1 and route.way in _OVERLAND:
        troops = [piece for piece in march.pieces if piece.type in field.rules.troops]
        for place in route.path[since : march.entered - 1] if troops else ():
            field.passed.setdefault(place, []).extend(troops)
    ahead = route.path[march.entered :]
    remaining, towards, still_to_go = None, None, 0
    if ahead and march.halt not in _ENDS_ROUTE:
        stretch = ahead if route.way in IN_ONE_GO else ahead[:1]
        length = march.leg.how.length(march.hex, stretch) if march.progress else 1
        remaining = Route(route.way, ahead, route.force, min(march.progress, length - 1))
        if remaining.progress:
            towards, still_to_go = stretch[-1], length - remaining.progress
    on_the_road = march.progress > 0 and route.way not in IN_ONE_GO and march.halt is not _WEATHER
    moved = march.entered > 0 or march.halt is _HELD or on_the_road
    for piece in march.pieces:
        piece.route, piece.moved = remaining, moved
    path = (first.unit.hex, *route.path[: march.entered])
    short_of = march.next if march.halt is _STOPPED_SHORT else None
    units, stance = ids(march.pieces) if len(march.pieces) > 1 else (first.id,), first.standing.stance
    goal, halt = route.path[-1], march.halt
    return Moved(march.side, units, route.way, stance, path, goal, halt, short_of, towards, still_to_go, march.head_on)
