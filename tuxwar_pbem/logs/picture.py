"""The umpire's map, which shows everything."""

from collections.abc import Sequence

from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import ClashKind, Scene, after_turn, arrows_of, part_way_of
from tuxwar_pbem.truth.events import Encounter, Happening, Strike
from tuxwar_pbem.truth.state import State


def umpire_map(painter: Painter, state: State, events: Sequence[Happening]) -> bytes:
    units = [unit for side in sorted(state.units) for unit in state.units[side]]
    clashes = [(e.hex, ClashKind.BATTLE if e.battle else ClashKind.MEETING) for e in events if isinstance(e, Encounter)]
    scene = Scene(
        f"The umpire's map, {after_turn(painter.rules, state.turn)}",
        state.turn,
        owners=state.world.owners,
        destroyed=state.world.destroyed,
        units=units,
        arrows=arrows_of(events, units),
        clashes=clashes + [(event.hex, ClashKind.STRIKE) for event in events if isinstance(event, Strike)],
        part_way=part_way_of(painter.rules, units),
    )
    return painter.paint(scene)
