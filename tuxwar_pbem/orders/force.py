"""`units`: a force that moves, holds, flies a mission or demolishes."""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import final

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.map.network import UNLINKED
from tuxwar_pbem.game.news import DEMOLISH, RECON, SUPPORT, Task
from tuxwar_pbem.game.routes import advance
from tuxwar_pbem.game.terms import AIR, CAUTIOUS, DEFENSIVE, GROUND, PEACETIME, Arm, Stance, Way
from tuxwar_pbem.game.units import Route, Standing, Unit, id_order
from tuxwar_pbem.game.words import fold, listed, quoted, yes_or_no
from tuxwar_pbem.orders import buying, guns, routing, standing
from tuxwar_pbem.orders.conditions import contact, walls
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal, leave_out
from tuxwar_pbem.orders.sheet import Option

_TASKS = (SUPPORT, RECON, DEMOLISH)
_ANY_TASK = frozenset(map(str, _TASKS))
KEYS = ("units", "move", "by", *map(str, _TASKS), *standing.KEYS)

STAY = ("hold", "stay", "no")
"""What `move` may say for no move, unless a place is called that."""
_BY = {"road": "road", "roads": "road", "sea": "sea", "ship": "sea", "land": "land", "air": "air"}
BY_WAY = {Way.ROAD: "road", Way.CONVOY: "sea"}
"""The ways that an order must ask for with `by`."""
WAYS = {
    Arm.GROUND: {None: Way.MARCH, "land": Way.MARCH, "road": Way.ROAD, "sea": Way.CONVOY},
    Arm.NAVAL: {None: Way.SAIL, "sea": Way.SAIL},
    Arm.AIR: {None: Way.FLIGHT, "air": Way.FLIGHT},
}
_MISSIONS = {Arm.GROUND: (), Arm.NAVAL: (SUPPORT,), Arm.AIR: (SUPPORT, RECON)}


@final
class Force(Order, frozen=True):
    units: tuple[str, ...]
    start: Place
    standing: Standing
    route: Route | None = None
    task: Task | None = None
    target: Place | None = None


def check(order: Fields, ordered: Container[str]) -> Force:
    """`ordered` holds the units that an earlier line has given an order."""
    units, given = order.units("units", by_place=True), order.values
    if len(units) > 1:
        units = sorted({unit.id: unit for unit in units}.values(), key=id_order)
    start = units[0].hex if units else None
    waypoints = _waypoints(order) if "move" in given else []
    if there := start in waypoints and len(set(waypoints)) == 1:
        waypoints = []
    by = _by(order) if "by" in given else None
    if by and "move" not in given:
        raise unknown("`by` says how to move, but not where.", "Add `move:` and a place.")
    tasks = {} if _ANY_TASK.isdisjoint(given) else _tasks(order, start)
    choices = standing.read(order, DEFENSIVE if not waypoints else PEACETIME if by == "road" else CAUTIOUS)
    order.refuse_foreign()
    if there and not contact.attacks_in_place(order.view, units, choices.stance):
        order.warnings.append("The force is there already, so it holds.")

    ids, arm = _need_one_force(order, units, ordered), order.rules.arm[units[0].type]
    task, target = _need_one_task(order, tasks, arm, moves=bool(waypoints)) if tasks else (None, None)
    if order.view.world.sieges and arm is GROUND and (waypoints or task is SUPPORT):
        walls.need_way_out(order, units)
    if task:
        task = _need_fit_task(order, units, task, tasks[task], moves=bool(waypoints))
    if waypoints:
        _need_moving_stance(order, choices.stance, by)
    buying.need_play(order)
    if by or task or choices.flank:
        _need_able(order, units, arm, by, task, choices)

    route = routing.route_of(order.draft, units, WAYS[arm][by], waypoints, order.view.turn + 1) if waypoints else None
    if task is SUPPORT or task is RECON:
        _need_reach(order, units, route, tasks[task])
    return Force(ids, units[0].hex, choices, route, task, target)


def candidates(draft: Draft) -> Iterator[Option]:
    """For each block by itself: a hold in each stance, each move to a neighbour or of one turn, and each task."""
    for unit in draft.units.values():
        yield from (Option({"units": [unit.id], "stance": stance.value}) for stance in Stance)
        moves = [move(unit, way, place) for way in ways_of(draft, unit) for place in sorted(goals(draft, unit, way))]
        yield from moves
        yield from of_ground(draft, unit, moves)
        for task, places in missions(draft, unit).items():
            yield from (Option({"units": [unit.id], task.value: place}) for place in sorted(places))


def ways_of(draft: Draft, unit: Unit) -> Collection[Way]:
    return dict.fromkeys(WAYS[draft.rules.arm[unit.type]].values())


def goals(draft: Draft, unit: Unit, way: Way) -> set[Place]:
    """Where a block can get to in one turn, and the neighbours that it may set out for."""
    return (routing.destinations(draft, [unit], way).keys() | routing.long_hauls(draft, [unit], way)) - {unit.hex}


def move(unit: Unit, way: Way, place: Place) -> Option:
    option: Option = {"units": [unit.id], "move": place}
    return option | {"by": BY_WAY[way]} if way in BY_WAY else option


def of_ground(draft: Draft, unit: Unit, moves: Sequence[Option] = ()) -> Iterator[Option]:
    """The candidates that only a block on the ground has, where it stands or at the end of some moves."""
    if draft.rules.arm[unit.type] is GROUND:
        yield from walls.candidates(draft, unit, moves)
        if unit.hex in draft.rules.map.works:
            yield {"units": [unit.id], "demolish": unit.hex}
        yield from guns.candidates(draft, unit)


def missions(draft: Draft, unit: Unit) -> dict[Task, Collection[Place]]:
    return {task: targets(draft, [unit], unit.hex) for task in _MISSIONS[draft.rules.arm[unit.type]]}


def targets(draft: Draft, units: Sequence[Unit], base: Place) -> Collection[Place]:
    """Where aircraft can fly a mission from a base, or what ships that lie there can support."""
    rules = draft.rules
    return rules.map.within[base, _radius(draft, units) if units[0].type in rules.aircraft else 1]


def _radius(draft: Draft, units: Sequence[Unit]) -> int:
    kinds = draft.rules.units
    return kinds[units[0].type].move if len(units) == 1 else min([kinds[unit.type].move for unit in units])


def proofread(order: Fields, key: str) -> None:
    """Read one key's value by itself, for its typos."""
    alone = Fields({key: order.values[key]}, order.view, order.draft)
    if key == "units":
        alone.units(key, by_place=True)
    elif key in _TASKS:
        _target(alone, Task(key), None)
    elif key == "move":
        _waypoints(alone)
    elif key == "by":
        _by(alone)
    else:
        standing.read(alone, CAUTIOUS)


def _waypoints(order: Fields) -> list[Place]:
    value = order.values["move"]
    if isinstance(value, str):
        if value in order.rules.map.ground:
            return [order.place("move")]
        if fold(value) in STAY and not order.rules.map.find(value):
            return []
    return order.places("move")


def _by(order: Fields) -> str:
    return order.word(order.text("by"), "a way to travel", _BY)


def _tasks(order: Fields, start: Place | None) -> dict[Task, Place]:
    return {task: target for task in _TASKS if task in order.values and (target := _target(order, task, start))}


def _target(order: Fields, task: Task, start: Place | None) -> Place | None:
    if task is DEMOLISH and order.text(task) != start and (here := yes_or_no(order.text(task))) is not None:
        return start if here else None
    return start if task is SUPPORT and guns.means_any(order) else order.place(task)


def _need_one_force(order: Fields, units: Sequence[Unit], ordered: Container[str]) -> tuple[str, ...]:
    """The units' ids."""
    rules, first = order.rules, units[0]
    if len(units) == 1 and first.id not in ordered:
        return (first.id,)
    ids = tuple([unit.id for unit in units])
    if again := list(filter(ordered.__contains__, ids)):
        problem = f"An earlier line already gives {listed(again)} an order, and that one stands."
        raise Refusal(Code.CONFLICT, problem, "Put all that a unit is to do into one order.")
    for unit in units[1:]:
        if unit.hex != first.hex:
            problem = f"{first.id} is at {rules.map.label(first.hex)} and {unit.id} at {rules.map.label(unit.hex)}."
            raise Refusal(Code.CONFLICT, problem, f"Write one order for each {rules.map.noun}.")
        if rules.arm[unit.type] is not rules.arm[first.type]:
            problem = f"{first.id} is {rules.arm[first.type]} and {unit.id} is {rules.arm[unit.type]}."
            raise Refusal(Code.CONFLICT, problem, "Write one order for each class.")
    return ids


def _need_one_task(
    order: Fields, tasks: dict[Task, Place], arm: Arm, *, moves: bool
) -> tuple[Task | None, Place | None]:
    if len(tasks) > 1:
        problem = f"A force has one task a turn, and this gives {listed(f'`{task}`' for task in tasks)}."
        mends = [leave_out(*(other for other in tasks if other is not kept)) for kept in tasks]
        raise Refusal(Code.CONFLICT, problem, "", mends=mends)
    task = next(iter(tasks), None)
    if task and moves and (arm is AIR or task is DEMOLISH):
        problem = f"These units cannot have both `move` and `{task}` in a turn."
        raise Refusal(Code.CONFLICT, problem, "", mends=[leave_out(task), _stay(order)])
    return task, tasks[task] if task else None


def _need_fit_task(order: Fields, units: Sequence[Unit], task: Task, target: Place, *, moves: bool) -> Task:
    """The task that it comes to: troops that `support` march to the guns."""
    if task is DEMOLISH:
        _need_works(order, units, target)
    elif task is SUPPORT and order.rules.arm[units[0].type] is GROUND and order.rules.combat.guns:
        guns.check(order, units, target, moves=moves)
        return Task.GUNS
    elif task is SUPPORT and guns.means_any(order):
        raise unknown("Only troops march to any guns. Aircraft and ships must be told where.", "Name a place.")
    return task


def _stay(order: Fields) -> Mend:
    return leave_out("move", "by") if "by" in order else leave_out("move")


def _need_works(order: Fields, units: Sequence[Unit], place: Place) -> None:
    board, troops = order.rules.map, order.rules.troops
    label = board.label(place)
    mends = [Mend(f"Write `demolish: yes` for the force's own {board.noun}.", {"demolish": "yes"})]
    if not any(unit.type in troops for unit in units):
        problem = f"Only troops can demolish, and {listed(unit.id for unit in units[:12])} cannot."
        remedy = "Leave out `demolish`: it needs troops that stand at an intact bridge or canal."
        there = [unit.id for unit in order.draft.units.values() if unit.hex == place and unit.type in troops]
        mends = [Mend("Give the order to {}.", key="units", choices=there)]
    elif place not in board.works:
        problem, remedy = (
            f"{label} has no bridge or canal.",
            f"March to a {board.noun} that has one, and demolish the turn after.",
        )
    elif place in order.draft.markers:
        problem, remedy = f"{label} is destroyed already.", "Leave out `demolish`."
    elif units[0].hex != place:
        problem, remedy = f"The force is not in {label}.", "March there, and demolish on the turn after it arrives."
        mends = []
    else:
        return
    raise Refusal(Code.ENGINEERING, problem, remedy, mends=mends)


def _need_moving_stance(order: Fields, stance: Stance, by: str | None) -> None:
    if by == "road" and stance is not PEACETIME:
        problem = f"A road column is Peacetime, and cannot be {quoted(order.text('stance'))}."
        raise Refusal(Code.STANCE, problem, "", mends=[leave_out("stance"), leave_out("by")])
    if stance is DEFENSIVE:
        mends = [Mend("Use `stance: cautious`.", {"stance": "cautious"}), _stay(order)]
        raise Refusal(Code.STANCE, "A force that moves cannot be Defensive.", "", mends=mends)


def _need_able(
    order: Fields, units: Sequence[Unit], arm: Arm, by: str | None, task: Task | None, choices: Standing
) -> None:
    if by not in WAYS[arm]:
        problem = f"{arm.title()} units cannot go by {quoted(order.text('by'))}."
        raise Refusal(Code.LIMIT, problem, "", mends=[leave_out("by")])
    if task is RECON and arm is not AIR:
        scout = Mend("To see farther, write `stance: scouting` in its place.", {"recon": None, "stance": "scouting"})
        raise Refusal(Code.LIMIT, "Only aircraft fly `recon`.", "Leave it out.", mends=[scout])
    if task is SUPPORT and arm is GROUND:
        march = Mend("To bring troops to a battle, use `move`.", {"support": None, "move": order.values["support"]})
        raise Refusal(Code.LIMIT, "Only aircraft and ships give `support`.", "Leave it out.", mends=[march])
    if not choices.flank:
        return
    if unfit := [each for each in choices.flank if order.draft.units[each].type not in order.rules.troops]:
        remedy = "Leave out `flank`." if len(unfit) == len(choices.flank) else "Name only troops in `flank`."
        raise Refusal(Code.LIMIT, f"{listed(unfit)} cannot flank march; only troops can.", remedy)
    for unit_id in choices.flank:
        if all(unit.id != unit_id for unit in units):
            order.warnings.append(f"{unit_id} is not in this force, so it flank marches only if it is in the battle.")


def _need_reach(order: Fields, units: Sequence[Unit], route: Route | None, target: Place) -> None:
    rules, start = order.rules, units[0].hex
    if units[0].type in rules.aircraft:
        if target not in targets(order.draft, units, start):
            far, move = rules.map.distance(start, target), _radius(order.draft, units)
            way = f"{rules.map.span(far)} away" if far > move else f"too far by a way around foreign {rules.map.nouns}"
            if far >= UNLINKED:
                way = "not linked to where they are"
            problem = f"{rules.map.label(target)} is {way}, and these aircraft fly {move} out and back."
            remedy = f"Choose a nearer {rules.map.noun}, or fly to a nearer base this turn instead."
            raise Refusal(Code.RANGE, problem, remedy)
        return
    end = start
    if route:
        entered, _ = advance(routing.going_of(order.draft, units, route.way), start, route.path, route.progress)
        end = (start, *route.path)[entered]
    if target not in targets(order.draft, units, end):
        problem = f"The ships end this turn in {rules.map.label(end)}, which is not next to {rules.map.label(target)}."
        mend = Mend("Sail to {}.", key="move", choices=[rules.map.label(place) for place in rules.map.beside[target]])
        remedy = f"They can reach no {rules.map.noun} beside it this turn: leave out `support`."
        raise Refusal(Code.RANGE, problem, remedy, mends=[mend])
