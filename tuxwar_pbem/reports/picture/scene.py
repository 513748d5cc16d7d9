"""What a picture shows, before any of it is drawn."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Event, Moved, Task, Tasked, Withdrew
from tuxwar_pbem.game.routes import IN_ONE_GO, going
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import General
from tuxwar_pbem.game.units import Route, Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted

if TYPE_CHECKING:
    from tuxwar_pbem.orders.check import Checked

OPEN_BATTLE = "Open battle"
"""The one remark that is not an order."""
_MOST_IDS = 3


class ArrowKind(StrEnum):
    """The kinds of arrow, in the order that they are drawn, by their words in the legend."""

    RIDE = "Courier's ride"
    LATER = "Route still to run"
    MISSION = "Mission"
    MOVED = "Moved"
    WITHDREW = "Withdrew"
    PLANNED = "Move this turn"


class ClashKind(StrEnum):
    BATTLE = "Battle"
    MEETING = "Met, no battle"
    STRIKE = "Air strike"
    WALLS = "Walls"
    SIEGE = "Besieged"


OF_WALLS = (ClashKind.WALLS, ClashKind.SIEGE)
"""These say how a city stands, and not what happened there."""


class Arrow(NamedTuple):
    going: ArrowKind
    side: str
    path: tuple[Place, ...]


class PartWay(NamedTuple):
    """A force on a link that takes it more than one turn. Its blocks count as being where it set out."""

    arrow: Arrow
    """Over the whole link."""
    share: float
    words: str


class Remark(NamedTuple):
    """A few words in a hex."""

    hex: Place
    words: str


class Horseman(NamedTuple):
    """A courier, on the umpire's map."""

    hex: Place
    side: str
    words: str
    captured: bool = False


class Pennant(NamedTuple):
    """A general, where he is known to be now."""

    hex: Place
    side: str
    seat: str
    words: str


class Scene(Struct, frozen=True):
    heading: str
    turn: int = 0
    side: str | None = None
    """Whose eyes it is seen through."""
    owners: Mapping[Place, str | None] = {}
    destroyed: Sequence[Place] = ()
    units: Sequence[Unit] = ()
    fresh: frozenset[str] = frozenset()
    """The blocks that a sheet builds or strengthens."""
    sightings: Sequence[Sighting] = ()
    watched: Sequence[Place] = ()
    arrows: Sequence[Arrow] = ()
    clashes: Sequence[tuple[Place, ClashKind]] = ()
    remarks: Sequence[Remark] = ()
    heat: Mapping[Place, int] = {}
    part_way: Sequence[PartWay] = ()
    riders: Sequence[Horseman] = ()
    pennants: Sequence[Pennant] = ()
    command: str = ""
    """The reader's. Its teammates' blocks are paler."""
    washed: bool = False
    """The ground round each city takes its owner's colour, which shows even when the whole map is a phone's width."""

    @property
    def battles(self) -> set[Place]:
        return {place for place, clash in self.clashes if clash is ClashKind.BATTLE}

    @property
    def interest(self) -> Counter[Place]:
        """How much each hex matters, should the picture have to be cropped."""
        weights = Counter(self.heat)
        weights.update(
            [unit.hex for unit in self.units] * 3
            + [place for place, kind in self.clashes if kind is not ClashKind.WALLS] * 12
        )
        weights.update([seen.hex for seen in self.sightings] + [remark.hex for remark in self.remarks] * 6)
        weights.update(rider.hex for rider in self.riders)
        weights.update(place for arrow in self.arrows for place in (arrow.path[0], arrow.path[-1]))
        weights.update(place for place, owner in self.owners.items() if owner and owner == self.side)
        return weights


def after_turn(rules: Rules, turn: int) -> str:
    return "at the opening" if turn < rules.start_turn else f"after turn {dated(rules, turn)}"


def walls_of(rules: Rules, besieged: Container[Place] = ()) -> list[tuple[Place, ClashKind]]:
    return [(city, ClashKind.SIEGE if city in besieged else ClashKind.WALLS) for city in sorted(rules.walls)]


def arrows_of(events: Iterable[Event], units: Iterable[Unit]) -> list[Arrow]:
    """The moves that were made, and the routes that are still to run."""
    arrows = [Arrow(ArrowKind.LATER, unit.side, (unit.hex, *unit.route.path)) for unit in units if unit.route]
    places = {(unit.side, unit.id): unit.hex for unit in units}
    for event in events:
        if isinstance(event, Moved | Withdrew):
            arrows.append(
                Arrow(ArrowKind.MOVED if isinstance(event, Moved) else ArrowKind.WITHDREW, event.side, event.path)
            )
        elif isinstance(event, Tasked) and event.task is not Task.DEMOLISH:
            bases = [places[event.side, each] for each in event.units if (event.side, each) in places]
            arrows += [Arrow(ArrowKind.MISSION, event.side, (base, event.hex)) for base in bases]
    return _distinct(arrows)


def part_way_of(rules: Rules, units: Iterable[Unit]) -> list[PartWay]:
    forces: dict[tuple[str, Place, Route], list[Unit]] = {}
    for unit in units:
        if unit.route and unit.route.progress:
            forces.setdefault((unit.side, unit.hex, unit.route), []).append(unit)
    return [_part_way(rules, ArrowKind.MOVED, force, start, route) for (_, start, route), force in forces.items()]


def _part_way(rules: Rules, kind: ArrowKind, force: Sequence[Unit], start: Place, route: Route) -> PartWay:
    stretch = route.path if route.way in IN_ONE_GO else route.path[:1]
    length = going(rules, frozenset([force[0].type]), route.way, frozenset(), frozenset()).length(start, stretch)
    who = " ".join(unit.id for unit in force) if len(force) <= _MOST_IDS else counted(len(force), "block")
    words = f"{who}\n{length - route.progress} Move to go"
    return PartWay(Arrow(kind, force[0].side, (start, *stretch)), route.progress / max(length, 1), words)


def pennants_of(generals: Iterable[General], rules: Rules, units: Sequence[Unit]) -> list[Pennant]:
    """Those generals whose blocks are among `units`."""
    return [
        Pennant(unit.hex, unit.side, general.seat, f"{general.name} with {unit.id}")
        for general in generals
        for unit in units
        if (unit.side, unit.id, unit.hex) == (rules.seats.get(general.seat), general.unit, general.hex)
    ]


def _distinct(arrows: Iterable[Arrow]) -> list[Arrow]:
    return [arrow for arrow in dict.fromkeys(arrows) if len(set(arrow.path)) > 1]


def with_open(scene: Scene, places: Sequence[Place]) -> Scene:
    """A battle that is still open is marked as one, and says so."""
    clashes = [(place, kind) for place, kind in scene.clashes if place not in places or kind in OF_WALLS]
    clashes += [(place, ClashKind.BATTLE) for place in places]
    remarks = [*scene.remarks, *(Remark(place, OPEN_BATTLE) for place in places)]
    return replace(scene, clashes=clashes, remarks=remarks) if places else scene


def of_view(view: View) -> Scene:
    return with_open(_as_seen(view), [briefing.hex for briefing in view.battles])


def _as_seen(view: View) -> Scene:
    clashes = [(met.hex, ClashKind.BATTLE if met.battle else ClashKind.MEETING) for met in view.encounters]
    return Scene(
        f"{view.rules.seat_name(view.seat)}, {after_turn(view.rules, view.turn)}",
        view.turn,
        view.side,
        view.world.owners,
        view.world.destroyed,
        view.current,
        sightings=view.sightings,
        watched=view.watched,
        arrows=arrows_of(view.events, view.current),
        clashes=clashes
        + [(raid.hex, ClashKind.STRIKE) for raid in view.strikes]
        + walls_of(view.rules, view.world.sieges),
        part_way=part_way_of(view.rules, view.current),
        pennants=pennants_of(view.generals, view.rules, view.current),
        command=view.command,
    )


def of_plan(checked: "Checked") -> Scene:
    view, draft = checked.view, checked.draft
    arrows, remarks, part_way, ends = [], [], [], {}
    for leg in checked.legs:
        path = (leg.units[0].hex, *leg.route.path)
        arrows += [Arrow(ArrowKind.PLANNED, view.side, path[: leg.length + 1])]
        arrows += [Arrow(ArrowKind.LATER, view.side, path[leg.length :])]
        ends[leg.units[0].id] = leg.end
        if leg.length:
            remarks.append(Remark(leg.end, "→ " + " ".join(unit.id for unit in leg.units)))
        if leg.progress:
            ahead = replace(leg.route, path=leg.route.path[leg.length :], progress=leg.progress)
            part_way.append(_part_way(view.rules, ArrowKind.PLANNED, leg.units, leg.end, ahead))
    for force in checked.plan.forces:
        if force.task:
            start = ends.get(force.units[0], force.start)
            arrows.append(Arrow(ArrowKind.MISSION, view.side, (start, force.target or start)))
            remarks.append(Remark(force.target or start, f"{force.task.title()}: {' '.join(force.units)}"))
    remarks += [Remark(place, "Repair") for place in sorted(view.world.markers - draft.markers)]
    remarks += [Remark(unit.hex, f"{unit.id} {draft.gone[unit.id]}") for unit in view.units if unit.id in draft.gone]
    units = [*draft.units.values(), *(draft.others[unit.id] for unit in view.current if unit.id in draft.others)]
    before = {unit.id: unit.cv for unit in view.units if unit.id not in draft.gone}
    return replace(
        of_view(view),
        heading=f"{view.rules.seat_name(view.seat)}, orders for turn {dated(view.rules, view.turn + 1)}",
        units=units,
        fresh=frozenset(unit.id for unit in units if unit.cv > before.get(unit.id, 0)),
        arrows=_distinct(arrows),
        clashes=walls_of(view.rules, view.world.sieges),
        remarks=remarks,
        part_way=part_way,
    )


def of_scenario(scenario: Scenario, owners: Mapping[Place, str | None] | None = None) -> Scene:
    owners = owners or {city.hex: city.owner for city in scenario.rules.map.cities.values()}
    places = {(unit.side, unit.id): unit.hex for unit in scenario.units}
    placed = (
        replace(each, hex=places.get((scenario.rules.seats[each.seat], each.unit or ""))) for each in scenario.generals
    )
    pennants = pennants_of(placed, scenario.rules, scenario.units)
    return Scene(
        "Deployments",
        owners=owners,
        destroyed=scenario.destroyed,
        units=scenario.units,
        pennants=pennants,
        clashes=walls_of(scenario.rules),
    )
