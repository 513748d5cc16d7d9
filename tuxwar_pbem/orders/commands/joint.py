"""Joining the sheets of a side's commands into one plan. Each was checked by itself, so they may clash."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Halt
from tuxwar_pbem.game.routes import IN_ONE_GO
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.supply import Line
from tuxwar_pbem.game.units import Unit, free_id
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.commands.escort import Join
from tuxwar_pbem.orders.commands.give import Give
from tuxwar_pbem.orders.commands.renaming import blocks_of, renamed
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.deploy import Deploy
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import Leg, ends, leg_of, legs_of, standing_room
from tuxwar_pbem.orders.plan import Plan, Work
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.verdict import Verdict

CLASH = "Commands: where teammates' sheets clash, the command whose turn it is to come first has its way."


class Joint(Struct, frozen=True):
    plan: Plan
    checked: dict[Seat, Checked]
    """Each sheet as it is carried out."""
    notices: dict[Seat, list[str]]
    """What each command is to be told of the clashes that it lost."""


def join(start: Draft, turn: int, sheets: Mapping[Seat, Checked], lines: Mapping[Place, Line]) -> Joint:
    """`start` and `lines` are the side's true position and supply, which a command's View may not show."""
    ranked = {seat: sheets[seat] for seat in start.rules.precedence(start.side, turn) if seat in sheets}
    barred: dict[int, Refusal] = {}
    while True:
        joining = _Joining(start, ranked, barred, lines)
        if not (more := joining.crowded_build()):
            return joining.result()
        barred |= more


def _clash(code: Code, problem: str) -> Refusal:
    return Refusal(code, problem, "", CLASH)


class _Joining:
    """One pass over the sheets, in order of precedence. Orders are known by their `id()`."""

    def __init__(
        self, start: Draft, sheets: Mapping[Seat, Checked], barred: Mapping[int, Refusal], lines: Mapping[Place, Line]
    ) -> None:
        self._lines, self._unseen = lines, set[int]()
        """The reinforcements that went to blocks known only by courier, whose fate the sender is not told."""
        self._draft = Draft(start.rules, start.world, start.side, start.units.values())
        self._draft.pp, self._draft.saved, self._draft.generals = dict(start.pp), dict(start.saved), start.generals
        self._rules, self._sheets, self._start = start.rules, dict(sheets), start
        self._lost = dict(barred)
        self._now: dict[int, Work | Force] = {}
        self._work: list[Work] = []
        self._notices: dict[Seat, list[str]] = {seat: [] for seat in sheets}
        self._aliases: dict[Seat, dict[str, str | None]] = {seat: {} for seat in sheets}
        """The id that each new block has in the end; None if it is not built."""
        self._promised = {o.id for each in sheets.values() for o in each.plan.work if isinstance(o, Build | Deploy)}
        for_teammates: list[tuple[Seat, Reinforce | Join]] = []
        for seat in sorted(sheets, key=lambda seat: _deploys_by_default(sheets[seat])):
            if _deploys_by_default(each := sheets[seat]):
                placed = replace(each.view, units=tuple(self._draft.units.values()))
                each = self._sheets[seat] = replace(check(placed, each.sheet), view=each.view)
            for order in each.plan.work:
                if isinstance(order, Reinforce | Join) and order.id in each.draft.others:
                    for_teammates.append((seat, order))
                else:
                    self._take(seat, order)
        for seat, order in for_teammates:
            tidings, holder = sheets[seat].view.couriers, sheets[seat].draft.others[order.id].seat
            if isinstance(order, Reinforce) and tidings and holder not in tidings.company:
                self._send_unseen(seat, order)
            else:
                self._take(seat, order)
        self._forces = [now for seat in sheets for f in self._sheets[seat].plan.forces if (now := self._force(seat, f))]
        self._legs = legs_of(self._draft, self._forces, giving_way=True)

    def _take(self, seat: Seat, order: Work) -> None:
        try:
            if id(order) in self._lost:
                raise self._lost[id(order)]
            now = self._fitted(seat, order)
        except Refusal as refusal:
            self._lost[id(order)] = refusal
            if isinstance(order, Build | Deploy):
                self._aliases[seat][order.id] = None
            return
        now.apply(self._draft)
        self._now[id(order)] = now
        self._work.append(now)

    def _send_unseen(self, seat: Seat, order: Reinforce) -> None:
        """The pp are spent whether or not the steps find their block, since a refund would tell of it."""
        unit, known = self._draft.units.get(order.id), self._sheets[seat].draft.others[order.id]
        now = replace(order, steps=0)
        if unit and unit.type == known.type:
            traces = unit.hex in self._lines and order.city in self._lines[unit.hex].cities
            if unit.hex == order.city or (traces and self._rules.units[unit.type].reinforced_anywhere):
                steps, cv = self._room(unit, order.steps)
                now = replace(order, steps=steps, cv=cv)
        if self._draft.can_spend(order.city) >= order.cost:
            now.apply(self._draft)
            self._work.append(now)
        self._now[id(order)] = order
        self._unseen.add(id(order))

    def _fitted(self, seat: Seat, order: Work) -> Work:
        """An order as it can be carried out after those before it."""
        if isinstance(order, Build | Deploy):
            return self._new_block(seat, order)
        now = renamed(order, self._aliases[seat])
        if now is None:
            raise _not_built(order, self._aliases[seat])
        if isinstance(now, Join) and (now.id not in self._draft.units or self._draft.units[now.id].hex != now.at):
            raise _clash(Code.CONFLICT, f"{now.id} was no longer there to be joined.")
        if isinstance(now, Give) and (taken := [city for city in now.cities if city in self._draft.cities_given]):
            cities = listed(map(self._rules.map.name, taken))
            raise _clash(Code.CONFLICT, f"Another command's order to hand over {cities} came first.")
        if isinstance(now, Convert):
            self._need_pp(now.city, 0)
        return self._steps(seat, now) if isinstance(now, Reinforce) else now

    def _new_block(self, seat: Seat, order: Build | Deploy) -> Build | Deploy:
        draft = self._draft
        if draft.in_pool(order.type) < 1:
            raise _clash(Code.LIMIT, f"The last {order.type} of the counter mix went to another command of your side.")
        self._need_pp(order.at, order.cost if isinstance(order, Build) else 0)
        unit = order.id
        if unit in draft.units:
            unit = free_id(order.type, {*draft.units, *self._start.units, *self._promised})
            self._notices[seat].append(
                f"Your new block at {self._rules.map.name(order.at)} is {unit}, since another command has an "
                f"{order.id}. Your orders for it stand."
            )
        self._aliases[seat][order.id] = unit
        return replace(order, id=unit)

    def _steps(self, seat: Seat, order: Reinforce) -> Reinforce:
        known, unit = self._sheets[seat].draft.others.get(order.id), self._draft.units.get(order.id)
        if unit is None or (known and (unit.hex != known.hex or order.id in self._draft.gone)):
            raise _clash(Code.CONFLICT, f"{order.id} was no longer there to be reinforced.")
        if unit.engaged:
            raise _clash(Code.CONFLICT, f"{order.id} was engaged in an open battle, and could add no steps.")
        steps, cv = self._room(unit, order.steps)
        if steps < 1:
            raise _clash(Code.LIMIT, f"{unit.id} could take no more steps, after those that another command gave it.")
        cost = order.cost // order.steps * steps
        self._need_pp(order.city, cost)
        if steps < order.steps:
            self._notices[seat].append(
                f"{unit.id} had room for only {steps} of your {order.steps} steps, after those from another command."
            )
        return replace(order, steps=steps, cv=cv, cost=cost)

    def _room(self, unit: Unit, wanted: int) -> tuple[int, int]:
        """How many of some steps a block can take, and its CV with them."""
        if unit.engaged:
            return 0, unit.cv
        ladder, has = self._rules.units[unit.type].steps, self._rules.steps_in(unit.type, unit.cv)
        limits = self._rules.build_rules(unit.side, unit.type)
        top = min([len(ladder), *(sum(cv <= r.max_cv for cv in ladder) for r in limits if r.max_cv is not None)])
        added = self._draft.steps_added.get(unit.id, 0)
        steps = max(
            0, min([wanted, top - has, *(r.steps_a_turn - added for r in limits if r.steps_a_turn is not None)])
        )
        return steps, ladder[has + steps - 1]

    def _need_pp(self, city: str, cost: int) -> None:
        if city not in self._draft.pp or self._draft.can_spend(city) < cost:
            raise _clash(Code.COST, f"The pp of {self._rules.map.name(city)} were no longer yours to spend.")

    def _force(self, seat: Seat, force: Force) -> Force | None:
        now = renamed(force, self._aliases[seat])
        if now:
            self._now[id(force)] = now
        else:
            self._lost[id(force)] = _not_built(force, self._aliases[seat])
        return now

    def crowded_build(self) -> dict[int, Refusal]:
        """The last block to be built in a place that is too full even once every march has given way."""
        rules, stacks, places = self._rules, standing_room(self._draft, self._legs), ends(self._draft, self._legs)
        for key, order in reversed(self._now.items()):
            if isinstance(order, Build) and order.type in rules.fighting and places.get(order.id) == order.at:
                arm = rules.arm[order.type]
                if stacks[order.at, arm] > rules.stacking.of(arm) and self._others_in(order.at, order.command):
                    problem = f"{rules.map.label(order.at)} had no room for it, with another command's blocks there."
                    return {key: _clash(Code.STACKING, problem)}
        return {}

    def _others_in(self, place: str, seat: Seat) -> list[Seat]:
        """The other commands with blocks that start or end the turn in a place."""
        places, units = ends(self._draft, self._legs), self._draft.units.values()
        there = {unit.seat for unit in units if place in (places[unit.id], unit.hex)}
        return [other for other in self._sheets if other != seat and other in there]

    def result(self) -> Joint:
        for leg in self._legs:
            if leg.halt is Halt.OVERSTACK and not leg.carried:
                self._notices[leg.units[0].seat].append(self._gave_way(leg))
        chief = self._sheets[self._rules.chief(self._draft.side)]
        leaving = tuple(seat for seat, each in self._sheets.items() if each.plan.resign and each is not chief)
        plan = Plan(tuple(self._work), tuple(self._forces), chief.plan.resign, chief.plan.draw, leaving)
        return Joint(plan, {seat: self._carried_out(seat) for seat in self._sheets}, self._notices)

    def _gave_way(self, leg: Leg) -> str:
        board, full = self._rules.map, leg.route.path[-1 if leg.route.way in IN_ONE_GO else leg.length]
        others = listed(map(self._rules.seat_name, self._others_in(full, leg.units[0].seat)))
        why = f", with the blocks of {others}" if others else ""
        return (
            f"{listed(unit.id for unit in leg.units)} had to wait at {board.name(leg.end)}: {board.name(full)} would "
            f"have been over the stacking limit{why}. The order stands, and goes on when there is room."
        )

    def _carried_out(self, seat: Seat) -> Checked:
        each = self._sheets[seat]
        work = tuple(
            now for order in each.plan.work if (now := self._now.get(id(order))) and not isinstance(now, Force)
        )
        forces = tuple(force for force in self._forces if self._draft.units[force.units[0]].seat == seat)
        return replace(
            each,
            verdicts=[self._verdict(verdict) for verdict in each.verdicts],
            plan=replace(each.plan, work=work, forces=forces),
            draft=self._draft,
            legs=[leg for force in forces if (leg := leg_of(self._draft, force))],
        )

    def _verdict(self, verdict: Verdict) -> Verdict:
        orders = [self._now[id(order)] for order in verdict.orders if id(order) in self._now]
        lost = [self._lost[id(order)] for order in verdict.orders if id(order) in self._lost]
        if lost and not orders:
            return replace(verdict, orders=[], order=None, refusal=lost[0])
        remarks = [*verdict.remarks, *map(str, lost)]
        if any(id(order) in self._unseen for order in verdict.orders):
            remarks.append("The steps were sent. Only a dispatch can tell whether they found their block.")
        return replace(verdict, orders=orders, order=orders[0] if orders else None, remarks=remarks)


def _not_built(order: Order, aliases: Mapping[str, str | None]) -> Refusal:
    missing = [unit for unit in blocks_of(order) if aliases.get(unit, unit) is None]
    return _clash(Code.CONFLICT, f"This needs {listed(missing)}, which could not be built.")


def _deploys_by_default(checked: Checked) -> bool:
    """Such a command's blocks are placed for it, once its teammates have chosen theirs."""
    return checked.view.turn < 0 and all(verdict.kind != "deploy" for verdict in checked.verdicts)
