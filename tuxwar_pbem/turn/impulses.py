"""All forces advance together, 1 Move each impulse. One that is part-way along a link counts as at its near end."""

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Halt, HeadOn
from tuxwar_pbem.game.terms import SAIL
from tuxwar_pbem.orders.legs import Leg
from tuxwar_pbem.turn.field import Field, Piece, Presence, any_of

LAST_IMPULSE = 1_000

_Lane = tuple[Place, Place, bool]
"""A link in one direction, and whether it is ships that use it."""


class March(Struct, gc=False):
    side: str
    pieces: list[Piece]
    leg: Leg
    halt: Halt
    holds: bool
    """Whether it can stop an enemy: it has troops or ships."""
    progress: int
    """The Move that it has made towards `next`."""
    entered: int = 0
    told: int = 0
    """Where its event stands among the turn's."""
    head_on: HeadOn | None = None

    @property
    def hex(self) -> Place:
        return self.pieces[0].hex

    @property
    def next(self) -> Place:
        return self.leg.route.path[self.entered]

    @property
    def afloat(self) -> bool:
        return self.leg.route.way is SAIL

    @property
    def done(self) -> bool:
        """Whether it has gone as far as it meant to this turn."""
        return self.progress >= self.leg.progress if self.entered == self.leg.length else self.entered > self.leg.length

    @property
    def share(self) -> float:
        """How much of its link it has covered. Such quotients compare exactly, but their sums do not."""
        return self.progress / self.leg.how.cost(self.hex, self.next)

    def step(self, impulse: int) -> None:
        path = self.leg.route.path
        here, there = path[self.entered - 1] if self.entered else self.pieces[0].hex, path[self.entered]
        self.entered, self.progress = self.entered + 1, 0
        spent = LAST_IMPULSE if self.leg.how.ends_move(here, there) else impulse
        for piece in self.pieces:
            piece.came_from = piece.way_back = here
            piece.hex, piece.arrived, piece.spent = there, impulse, spent


def run_impulses(field: Field, marches: list[March]) -> None:
    """`marches` is in order of initiative, which decides who enters when two forces meet halfway."""
    rules, strangers, land, uniform = field.rules, field.world.strangers, field.rules.map.land, field.rules.map.uniform
    if uniform:
        marches = _opposed(field, marches)
    if not marches:
        return
    troops, ships = field.holders({place for march in marches for place in (march.hex, *march.leg.route.path)})
    counted_in = dict.fromkeys(rules.troops, troops) | dict.fromkeys(rules.ships, ships)
    impulse = 0
    while not all(march.done for march in marches):
        impulse += 1
        lanes = None if uniform else _press_forward(field, marches, impulse)
        crossed: dict[_Lane, list[str]] = {}
        stepped, part_way, held = [], [], []
        for march in marches:
            route, foes = march.leg.route, strangers[march.side]
            here, there, afloat = march.pieces[0].hex, route.path[march.entered], route.way is SAIL
            back = there, here, afloat
            due = lanes is None or _due(march, foes, lanes.get(back, []))
            if due and afloat and there in land and (any_of(foes, troops, there) or any_of(foes, ships, there)):
                march.halt = Halt.STOPPED_SHORT
            elif back in crossed and march.holds and not foes.isdisjoint(crossed[back]):
                march.halt = Halt.HELD
                held.append(march)
            elif due:
                if march.holds:
                    crossed.setdefault((here, there, afloat), []).append(march.side)
                stepped.append(march)
            else:
                part_way.append(march)
        if held and not (uniform and rules.map.hexed):
            _note_meetings(field, stepped, held)
        _step_all(stepped, impulse, counted_in)
        marches = _not_caught(field, part_way, crossed) if part_way else []
        for march in stepped:
            if march.entered > march.leg.length:  # Meeting an enemy has taken it to the far end of its link.
                march.halt = Halt.ARRIVED if march.entered == len(march.leg.route.path) else Halt.MET_ENEMY
            elif march.done:
                continue
            elif any_of(strangers[march.side], ships if march.leg.route.way is SAIL else troops, march.pieces[0].hex):
                march.halt = Halt.MET_ENEMY
            else:
                marches.append(march)


def _opposed(field: Field, marches: list[March]) -> list[March]:
    """Those that might meet someone. Each of the others makes its whole move at once, a place to an impulse."""
    trodden: dict[str, list[Place]] = {side: [] for side in field.world.relations}
    for piece in field.pieces:
        trodden[piece.side].append(piece.hex)
    for march in marches:
        trodden[march.side] += march.leg.route.path[: march.leg.length]
    risky = {side: set().union(*map(trodden.__getitem__, foes)) for side, foes in field.world.strangers.items()}
    opposed = []
    for march in marches:
        places, length = risky[march.side], march.leg.length
        if march.pieces[0].hex in places or not places.isdisjoint(march.leg.route.path[:length]):
            opposed.append(march)
        else:
            march.entered = length - 1
            march.step(length)
    return opposed


def _step_all(marches: list[March], impulse: int, counted_in: dict[str, Presence]) -> None:
    """`counted_in` has, for each type that can stop an enemy, the Presence that is to be kept up to date."""
    for march in marches:
        here = march.pieces[0].hex
        march.step(impulse)
        for piece in march.pieces:
            if piece.type in counted_in:
                presence = counted_in[piece.type]
                presence[here].remove(piece.side)
                presence.setdefault(piece.hex, []).append(piece.side)


def _press_forward(field: Field, marches: list[March], impulse: int) -> dict[_Lane, list[March]]:
    """Spend 1 Move, put those that are farthest along their links first, and say which can stop an enemy on each."""
    lanes: dict[_Lane, list[March]] = {}
    for march in marches:
        if not march.done:
            march.progress += 1
            for piece in march.pieces:
                piece.spent = impulse
        if march.holds:
            lanes.setdefault((march.hex, march.next, march.afloat), []).append(march)
    marches.sort(key=lambda march: (-march.share, field.initiative[march.side]))
    return lanes


def _note_meetings(field: Field, entering: list[March], held: list[March]) -> None:
    """Give both parties to a head-on meeting the reason for where it is. Each list has the farthest along first."""
    for march in held:
        link, foes = (march.hex, march.next), field.world.strangers[march.side]
        oncoming = [
            each
            for each in entering
            if each.holds and each.side in foes and (each.next, each.hex, each.afloat) == (*link, march.afloat)
        ]
        halfway = oncoming[0].share == march.share
        march.head_on = HeadOn(link, entered=False, halfway=halfway)
        for each in oncoming:
            each.head_on = each.head_on or HeadOn((each.hex, each.next), entered=True, halfway=halfway)


def _due(march: March, foes: frozenset[str], oncoming: list[March]) -> bool:
    """Whether a force has covered its link, alone or between it and an enemy that is coming the other way."""
    cost = march.leg.how.cost(march.hex, march.next)
    met = max((each.share for each in oncoming if march.holds and each.side in foes), default=0)
    return met >= (cost - march.progress) / cost


def _not_caught(field: Field, part_way: list[March], crossed: dict[_Lane, list[str]]) -> list[March]:
    """An enemy that comes into the place that a force is leaving stops it."""
    free = []
    for march in part_way:
        came = (sides for (_, there, afloat), sides in crossed.items() if (there, afloat) == (march.hex, march.afloat))
        if not march.holds or all(map(field.world.strangers[march.side].isdisjoint, came)):
            free.append(march)
        elif not march.done:
            march.halt = Halt.MET_ENEMY
    return free
