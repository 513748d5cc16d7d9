"""Pictures of the map. A `Scene` says what is to be shown, and a `Painter` draws it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.picture.scene import Scene, of_plan, of_scenario, of_view, walls_of

if TYPE_CHECKING:
    from tuxwar_pbem.orders.check import Checked
    from tuxwar_pbem.reports.picture.chart import Chart
    from tuxwar_pbem.reports.picture.hexes import HexPainter
    from tuxwar_pbem.reports.picture.places import PlacePainter
    from tuxwar_pbem.reports.picture.window import Window


class Painter:
    """Draws one scenario's maps as PNG files. Threads may share one, and it may be sent to another process."""

    def __init__(self, rules: Rules, terrain: bytes | None = None, picture: bytes | None = None) -> None:
        """`terrain` is what an earlier painter's `terrain` gave. It saves time, and changes no picture.

        `picture` is the file of the umpire's own. Without it the map is drawn as if it had none.
        """
        self.rules, self.stored, self._picture = rules, terrain, picture

    def __reduce__(self) -> tuple[object, ...]:
        return Painter, (self.rules, self.stored, self._picture)

    @cached_property
    def _painter(self) -> "HexPainter | PlacePainter":
        """Pillow is loaded only by the process that draws."""
        if self.rules.map.hexed:
            from tuxwar_pbem.reports.picture import hexes

            return hexes.HexPainter(self.rules, self.stored, self._picture)
        from tuxwar_pbem.reports.picture import places

        return places.PlacePainter(self.rules, self.stored, self._picture)

    def prepare(self) -> None:
        """Do now what is the same for every scene."""
        self._painter.prepare()

    @property
    def terrain(self) -> bytes:
        """The drawn terrain, to be stored. It may be empty for a map that is only ever drawn in parts."""
        return self._painter.terrain

    def side(self, view: View) -> bytes:
        return self.paint(of_view(view))

    def blank_on_page(self) -> bytes:
        return self.outlined(self._blank, whole=True) or self.blank()

    def outlined(self, scene: Scene, *, whole: bool = False) -> bytes | None:
        """What `paint` gives, or with `whole` what that does, as SVG. None if no outline can give it."""
        return self._painter.outlined(scene, whole=whole)

    def planned(self, checked: "Checked") -> bytes:
        return self.paint(of_plan(checked))

    def scenario(self, scenario: Scenario, owners: Mapping[Place, str | None] | None = None) -> bytes:
        """`owners` are those at the opening. Without them, a city has only the owner that the map gives it."""
        return self._painter.uncropped(of_scenario(scenario, owners))

    def blank(self) -> bytes:
        return self.whole(self._blank)

    def whole(self, scene: Scene) -> bytes:
        """All of the map, at a small scale if it is large."""
        return self._painter.uncropped(scene)

    @property
    def _blank(self) -> Scene:
        return Scene("The map", clashes=walls_of(self.rules))

    def heat(self, counts: Mapping[Place, int], title: str) -> bytes:
        return self.paint(Scene(title, heat={place: count for place, count in counts.items() if count > 0}))

    def paint(self, scene: Scene, window: "Window | None" = None) -> bytes:
        """Any scene; cropped to the action if the map is large, or to a window if one is given on a map of hexes."""
        return self._painter.paint(scene, window)

    def chart(self, scene: Scene) -> "Chart":
        """The whole map as shapes, with the same marks on it as a picture of the scene has."""
        return self._painter.chart(scene)

    def close_up(self, scene: Scene, places: Iterable[Place]) -> bytes:
        """Some places, the weightiest first, and the ground around them, at a size for a phone."""
        return self._painter.close_up(scene, places)
