"""Notes beneath a map, on what it leaves out."""

from collections.abc import Iterable, Iterator, Sequence

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.picture.geometry import Geometry
from tuxwar_pbem.reports.picture.pen import lettered
from tuxwar_pbem.reports.picture.scene import OF_WALLS, Scene

_MOST_NAMES = 12


def some(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMES} more"] if len(names) > _MOST_NAMES else []
    return listed([*names[:_MOST_NAMES], *more])


def on_names(cut: Sequence[str], shown: Iterable[str]) -> Iterator[str]:
    if cut:
        yield f"Names cut short on the map: {some(cut)}."
    if any(lettered(name).lacking for name in shown):
        yield "Some names are spelt in Latin letters, for want of a font. The written report has them as they are."


def on_picture(board: Map, *, drawn: bool) -> Iterator[str]:
    if board.picture and not drawn:
        yield "This map is drawn without the umpire's picture, which was not at hand."


def on_generals(board: Map, scene: Scene) -> Iterator[str]:
    if scene.pennants:
        yield "Generals: " + "; ".join(f"{each.words}, {board.name(each.hex)}" for each in scene.pennants) + "."


def on_riders(board: Map, scene: Scene) -> Iterator[str]:
    for heading, captured in (("Riders", False), ("Captured", True)):
        places: dict[str, list[str]] = {}
        for rider in sorted(each for each in scene.riders if each.captured == captured):
            places.setdefault(board.label(rider.hex), []).append(rider.words)
        if places:
            yield f"{heading}. " + " ".join(f"{place}: {'; '.join(each)}." for place, each in places.items())


def beyond(scene: Scene, geometry: Geometry, noun: str) -> Iterator[str]:
    places = {
        "block": [unit.hex for unit in scene.units],
        "sighting": [seen.hex for seen in scene.sightings],
        "encounter": [place for place, kind in scene.clashes if kind not in OF_WALLS],
        "order": [remark.hex for remark in scene.remarks],
        f"marked {noun}": list(scene.heat),
    }
    counts = {thing: sum(not geometry.shows(place) for place in each) for thing, each in places.items()}
    if any(counts.values()):
        yield f"Beyond its edges: {listed(counted(count, thing) for thing, count in counts.items() if count)}."
