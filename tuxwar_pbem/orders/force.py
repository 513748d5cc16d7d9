"""`units`: a force that moves, holds, flies a mission or demolishes."""

from collections.abc import Container, Sequence

from tuxwar_pbem.game.hexes import Hex, distance
from tuxwar_pbem.game.news import Task
from tuxwar_pbem.game.routes import stages
from tuxwar_pbem.game.terms import Arm, Stance, Way
from tuxwar_pbem.game.units import Route, Standing, Unit, id_order
from tuxwar_pbem.game.words import fold, listed, yes_or_no
from tuxwar_pbem.orders import buying, routing, standing
from tuxwar_pbem.orders.draft import Order
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.refusal import Code, Refusal

_TASKS = (Task.SUPPORT, Task.RECON, Task.DEMOLISH)
KEYS = ("units", "move", "by", *map(str, _TASKS), *standing.KEYS)

_BY = {"road": "road", "roads": "road", "sea": "sea", "ship": "sea", "land": "land", "air": "air"}
_WAYS = {
    Arm.GROUND: {None: Way.MARCH, "land": Way.MARCH, "road": Way.ROAD, "sea": Way.CONVOY},
    Arm.NAVAL: {None: Way.SAIL, "sea": Way.SAIL},
    Arm.AIR: {None: Way.FLIGHT, "air": Way.FLIGHT},
}


class Force(Order, frozen=True):
    units: tuple[str, ...]
    start: Hex
    standing: Standing
    route: Route | None = None
    task: Task | None = None
    target: Hex | None = None


def check(order: Fields, ordered: Container[str]) -> Force:
    """`ordered` holds the units that an earlier line has given an order."""
    units = sorted({unit.id: unit for unit in order.units("units", by_place=True)}.values(), key=id_order)
    start = units[0].hex if units else None
    waypoints = order.places("move") if "move" in order and not _says_hold(order) else []
    if waypoints and all(place == start for place in waypoints):
        order.warnings.append("The force is there already, so it holds.")
        waypoints = []
    by = order.word(order.text("by"), "a way to travel", _BY) if "by" in order else None
    if by and "move" not in order:
        raise unknown(f"`by: {by}` says how to move, but not where.", "Add `move:` and a place.")
    tasks = {task: target for task in _TASKS if task in order and (target := _target(order, task, start))}
    usual = Stance.DEFENSIVE if not waypoints else Stance.PEACETIME if by == "road" else Stance.CAUTIOUS
    choices = standing.read(order, usual)
    order.refuse_foreign()

    arm = _need_one_force(order, units, ordered)
    task, target = _need_one_task(tasks, arm, moves=bool(waypoints))
    if task is Task.DEMOLISH:
        _need_works(order, units, tasks[task])
    if waypoints:
        _need_moving_stance(choices.stance, by)
    buying.need_play(order)
    _need_able(order, units, arm, by, task, choices)

    route = None
    if waypoints:
        way = _WAYS[arm][by]
        path = routing.lay(order.draft, units, way, waypoints)
        route = Route(way, path, f"{order.view.turn + 1:04}/{units[0].id}")
    if task in (Task.SUPPORT, Task.RECON):
        _need_reach(order, units, route, tasks[task])
    return Force(tuple([unit.id for unit in units]), units[0].hex, choices, route, task, target)


def _says_hold(order: Fields) -> bool:
    value = order.values["move"]
    return isinstance(value, str) and fold(value) in ("hold", "stay", "no") and not order.rules.map.find(value)


def _target(order: Fields, task: Task, start: Hex | None) -> Hex | None:
    if task is Task.DEMOLISH and (here := yes_or_no(order.text(task))) is not None:
        return start if here else None
    return order.place(task)


def _need_one_force(order: Fields, units: Sequence[Unit], ordered: Container[str]) -> Arm:
    rules, first = order.rules, units[0]
    if again := [unit.id for unit in units if unit.id in ordered]:
        problem = f"An earlier line already gives {listed(again)} an order, and that one stands."
        raise Refusal(Code.CONFLICT, problem, "Put all that a unit is to do into one order.")
    for unit in units[1:]:
        if unit.hex != first.hex:
            problem = f"{first.id} is at {rules.map.label(first.hex)} and {unit.id} at {rules.map.label(unit.hex)}."
            raise Refusal(Code.CONFLICT, problem, "Write one order for each hex.")
        if rules.arm[unit.type] is not rules.arm[first.type]:
            problem = f"{first.id} is {rules.arm[first.type]} and {unit.id} is {rules.arm[unit.type]}."
            raise Refusal(Code.CONFLICT, problem, "Write one order for each class.")
    return rules.arm[first.type]


def _need_one_task(tasks: dict[Task, Hex], arm: Arm, *, moves: bool) -> tuple[Task | None, Hex | None]:
    if len(tasks) > 1:
        raise Refusal(Code.CONFLICT, f"A force cannot do both {listed(tasks)} in a turn.", "Keep one of them.")
    task = next(iter(tasks), None)
    if moves and ((task and arm is Arm.AIR) or task is Task.DEMOLISH):
        raise Refusal(Code.CONFLICT, f"These units cannot both `move` and `{task}` in a turn.", "Keep one of them.")
    return task, tasks[task] if task else None


def _need_works(order: Fields, units: Sequence[Unit], place: Hex) -> None:
    board = order.rules.map
    if place not in board.works:
        problem, remedy = f"{board.label(place)} has no bridge or canal.", "Choose a hex that has one."
    elif place in order.draft.markers:
        problem, remedy = f"{board.label(place)} is destroyed already.", "Leave out `demolish`."
    elif units[0].hex != place:
        problem, remedy = f"The force is not in {board.label(place)}.", "Move there now, and demolish next turn."
    elif not any(unit.type in order.rules.troops for unit in units):
        problem, remedy = "Only troops can demolish.", "Give the order to a ground combat unit in that hex."
    else:
        return
    raise Refusal(Code.ENGINEERING, problem, remedy)


def _need_moving_stance(stance: Stance, by: str | None) -> None:
    if by == "road" and stance is not Stance.PEACETIME:
        problem = f"A road column is Peacetime, and cannot be {stance.title()}."
        raise Refusal(Code.STANCE, problem, "Leave out `stance`, or leave out `by: road`.")
    if stance is Stance.DEFENSIVE:
        raise Refusal(Code.STANCE, "A force that moves cannot be Defensive.", "Use cautious, or leave out `move`.")


def _need_able(
    order: Fields, units: Sequence[Unit], arm: Arm, by: str | None, task: Task | None, choices: Standing
) -> None:
    if by not in _WAYS[arm]:
        raise Refusal(Code.LIMIT, f"{arm.title()} units cannot go `by: {by}`.", "Leave out `by`.")
    if task is Task.RECON and arm is not Arm.AIR:
        raise Refusal(Code.LIMIT, "Only aircraft fly `recon`.", "Use `stance: scouting` to see farther.")
    if task is Task.SUPPORT and arm is Arm.GROUND:
        raise Refusal(Code.LIMIT, "Only aircraft and ships give `support`.", "Use `move` to bring troops to a battle.")
    for unit_id in choices.flank:
        if order.draft.units[unit_id].type not in order.rules.troops:
            raise Refusal(Code.LIMIT, f"{unit_id} cannot flank march; only troops can.", "Take it out of `flank`.")
        if all(unit.id != unit_id for unit in units):
            order.warnings.append(f"{unit_id} is not in this force, so it flank marches only if it is in the battle.")


def _need_reach(order: Fields, units: Sequence[Unit], route: Route | None, target: Hex) -> None:
    rules, start = order.rules, units[0].hex
    label = rules.map.label(target)
    if units[0].type in rules.aircraft:
        move = min(rules.units[unit.type].move for unit in units)
        if target not in rules.map.within[start, move]:
            far = distance(start, target)
            way = f"{far} hexes away" if far > move else "too far by a way around foreign hexes"
            problem = f"{label} is {way}, and these aircraft fly {move} out and back."
            raise Refusal(Code.RANGE, problem, "Choose a nearer hex, or `move` to a nearer base first.")
        return
    end = (
        route.path[stages(routing.going_of(order.draft, units, route.way), start, route.path)[0] - 1]
        if route
        else start
    )
    if target != end and target not in rules.map.beside[end]:
        problem = f"The ships end this turn in {rules.map.label(end)}, which is not next to {label}."
        raise Refusal(Code.RANGE, problem, "`move` them to a hex beside it.")
