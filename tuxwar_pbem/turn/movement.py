"""Phase 3: all forces advance together, a hex each impulse. Convoys sail last."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Cause, Halt, Moved, Task
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.units import Route
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.legs import Leg, legs_of
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.field import Field, Piece, Presence, any_of, ids

_LAST_IMPULSE = 1_000
_ENDS_ROUTE = (Halt.ROUTE_CLOSED, Halt.OPENING_BATTLE, Halt.PORT_ENTERED, Halt.INTERCEPTED)


class March(Struct):
    side: str
    pieces: list[Piece]
    leg: Leg
    halt: Halt
    holds: bool
    """Whether it can stop an enemy: it has troops or ships."""
    entered: int = 0
    told: int = 0
    """Where its event stands among the turn's."""

    @property
    def hex(self) -> Place:
        return self.pieces[0].hex

    @property
    def next(self) -> Place:
        return self.leg.route.path[self.entered]

    @property
    def afloat(self) -> bool:
        return self.leg.route.way == "sail"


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
    rivals = field.presence(field.rules.troops)[place] & field.world.enemies[side]
    return all(field.initiative[side] < field.initiative[rival] for rival in rivals)


def move(field: Field, drafts: Mapping[str, Draft], plans: Mapping[str, Plan]) -> list[March]:
    marches = _give_orders(field, drafts, plans)
    pinned = opening_battle_hex(field)
    moving, convoys = [], []
    for march in marches:
        way = march.leg.route.way
        if way is Way.FLIGHT:
            _take_off(march)
        elif march.hex == pinned and way is not Way.SAIL and _bound(field, march.side, pinned):
            march.halt = Halt.OPENING_BATTLE
            for piece in march.pieces:
                piece.held = True
        elif way is Way.CONVOY:
            convoys.append(march)
        elif march.leg.length:
            moving.append(march)
    _advance(field, sorted(moving, key=lambda march: field.initiative[march.side]))
    if convoys:
        _sail(field, convoys)
    for march in marches:
        march.told = len(field.events)
        field.events.append(_record(field, march, 0))
    return marches


def press_on(field: Field, marches: list[March]) -> None:
    """Let the forces that were left the field finish their moves, stopping short of any other meeting."""
    stopped = [m for m in marches if m.halt is Halt.MET_ENEMY and all(p.presses_on and not p.fought for p in m.pieces)]
    for march in sorted(stopped, key=lambda march: field.initiative[march.side]):
        rules, foes = field.rules, field.world.strangers[march.side]
        others = field.presence(rules.ships | rules.troops if march.afloat else rules.troops)
        if any(piece.withdrew or not piece.cv for piece in march.pieces) or any_of(foes, others, march.hex):
            continue
        march.halt, met = march.leg.halt, march.entered
        while march.entered < march.leg.length:
            if any_of(foes, others, march.next):
                march.halt = Halt.STOPPED_SHORT
                break
            _step(march, march.hex, march.next, _LAST_IMPULSE)
        field.events[march.told] = _record(field, march, met)


def _give_orders(field: Field, drafts: Mapping[str, Draft], plans: Mapping[str, Plan]) -> list[March]:
    rules, marches = field.rules, []
    pieces = {(piece.side, piece.id): piece for piece in field.pieces}
    for side, draft in drafts.items():
        for force in plans[side].forces:
            for unit in force.units:
                piece = pieces[side, unit]
                piece.standing, piece.stance, piece.route = force.standing, force.standing.stance, force.route
                piece.force, piece.task, piece.target = force.units[0], force.task, force.target
                piece.aloft = force.task in (Task.SUPPORT, Task.RECON) and piece.type in rules.aircraft
        for leg in legs_of(draft, plans[side].forces):
            members = [pieces[side, unit.id] for unit in leg.units]
            for piece in members:
                piece.force, piece.marching = members[0].id, True
            holds = any(piece.type in rules.troops or piece.type in rules.ships for piece in members)
            marches.append(March(side, members, leg, leg.halt, holds))
    return marches


def _take_off(march: March) -> None:
    """Aircraft that rebase are in the air until the fighting is over."""
    march.entered = march.leg.length
    for piece in march.pieces:
        piece.hex, piece.aloft, piece.arrived = march.leg.end, True, _LAST_IMPULSE


def _advance(field: Field, moving: list[March]) -> None:
    """`moving` is in order of initiative, which decides who enters when two forces would swap hexes."""
    strangers, land = field.world.strangers, field.rules.map.land
    troops, ships = field.presence(field.rules.troops), field.presence(field.rules.ships)
    for impulse in count(1):
        crossing: dict[tuple[Place, Place, bool], set[str]] = {}
        stepped = []
        for march in moving:
            here, there, afloat, foes = march.hex, march.next, march.afloat, strangers[march.side]
            if afloat and there in land and (any_of(foes, troops, there) or any_of(foes, ships, there)):
                march.halt = Halt.STOPPED_SHORT
            elif march.holds and not foes.isdisjoint(crossing.get((there, here, afloat), ())):
                march.halt = Halt.HELD
            else:
                if march.holds:
                    crossing.setdefault((here, there, afloat), set()).add(march.side)
                _step(march, here, there, impulse)
                stepped.append(march)
        if not stepped:
            return
        troops, ships = field.presence(field.rules.troops), field.presence(field.rules.ships)
        moving = []
        for march in stepped:
            if march.entered == march.leg.length:
                continue
            if any_of(strangers[march.side], ships if march.afloat else troops, march.hex):
                march.halt = Halt.MET_ENEMY
            else:
                moving.append(march)


def _step(march: March, here: Place, there: Place, impulse: int) -> None:
    march.entered += 1
    spent = _LAST_IMPULSE if march.leg.how.ends_move(here, there) else march.entered
    for piece in march.pieces:
        piece.hex, piece.came_from, piece.way_back, piece.arrived, piece.spent = there, here, here, impulse, spent


def _sail(field: Field, convoys: list[March]) -> None:
    """All convoys are judged on the position that the other movement left, so none can get in another's way."""
    troops, ships = field.presence(field.rules.troops), field.presence(field.rules.ships)
    entered: Presence = {}
    for piece in field.pieces:
        if piece.arrived and piece.type in field.rules.troops:
            entered.setdefault(piece.hex, set()).add(piece.side)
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
                piece.arrived = piece.spent = _LAST_IMPULSE


def _record(field: Field, march: March, since: int) -> Moved:
    """`since` is how many hexes it had entered when it was last recorded."""
    route, first = march.leg.route, march.pieces[0]
    if route.way in (Way.MARCH, Way.ROAD) and (troops := [p for p in march.pieces if p.type in field.rules.troops]):
        for place in route.path[since : march.entered][:-1]:
            field.passed.setdefault(place, []).extend(troops)
    ahead = route.path[march.entered :]
    remaining = Route(route.way, ahead, route.force) if ahead and march.halt not in _ENDS_ROUTE else None
    for piece in march.pieces:
        piece.route, piece.moved = remaining, march.entered > 0 or march.halt is Halt.HELD
    path = (first.unit.hex, *route.path[: march.entered])
    short_of = march.next if march.halt is Halt.STOPPED_SHORT else None
    return Moved(
        march.side, ids(march.pieces), route.way, first.standing.stance, path, route.path[-1], march.halt, short_of
    )
