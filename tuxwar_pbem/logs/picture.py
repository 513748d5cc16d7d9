"""The umpire's map, which shows everything."""

from collections.abc import Iterator, Sequence

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import (
    Arrow,
    ArrowKind,
    ClashKind,
    Horseman,
    Scene,
    after_turn,
    arrows_of,
    part_way_of,
    pennants_of,
    walls_of,
    with_open,
)
from tuxwar_pbem.truth.events import Encounter, Happening, RideEnd, Rode, Strike
from tuxwar_pbem.truth.state import State


def umpire_map(painter: Painter, state: State, events: Sequence[Happening], *, washed: bool = False) -> bytes:
    return painter.paint(umpire_scene(painter.rules, state, events, washed=washed))


def umpire_scene(rules: Rules, state: State, events: Sequence[Happening], *, washed: bool = False) -> Scene:
    units = [unit for side in sorted(state.units) for unit in state.units[side]]
    clashes = [(e.hex, ClashKind.BATTLE if e.battle else ClashKind.MEETING) for e in events if isinstance(e, Encounter)]
    scene = Scene(
        f"The umpire's map, {after_turn(rules, state.turn)}",
        state.turn,
        owners=state.world.owners,
        destroyed=state.world.destroyed,
        units=units,
        arrows=[*arrows_of(events, units), *_rides(rules, events)],
        clashes=clashes
        + [(event.hex, ClashKind.STRIKE) for event in events if isinstance(event, Strike)]
        + walls_of(rules, state.world.sieges),
        part_way=part_way_of(rules, units),
        pennants=pennants_of(state.generals.values(), rules, units),
        riders=list(_riders(rules, events)),
        washed=washed,
    )
    return with_open(scene, [battle.hex for battle in state.battles])


def _rides(rules: Rules, events: Sequence[Happening]) -> list[Arrow]:
    rides = (each for each in events if isinstance(each, Rode) and each.path[1:])
    return list(dict.fromkeys(Arrow(ArrowKind.RIDE, rules.seats[each.sender], each.path) for each in rides))


def _riders(rules: Rules, events: Sequence[Happening]) -> Iterator[Horseman]:
    """Those who are still on the road, and those who were captured in this turn."""
    for each in events:
        if isinstance(each, Rode) and each.fate in (RideEnd.RIDING, RideEnd.DELAYED, RideEnd.CAPTURED):
            letters = f" with {counted(each.letters, 'letter')}" if each.letters else ""
            words = f"{each.sender}:{each.to}:{each.turn}{letters}"
            yield Horseman(each.path[-1], rules.seats[each.sender], words, captured=bool(each.captor))
