"""Pictures of the map. A `Scene` says what is to be shown, and a `Painter` draws it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reports.picture.chart import Chart
from tuxwar_pbem.reports.picture.hexes import HexPainter
from tuxwar_pbem.reports.picture.page import Unfinished
from tuxwar_pbem.reports.picture.scene import Scene, of_plan, of_scenario, of_view, walls_of
from tuxwar_pbem.reports.picture.window import Window

if TYPE_CHECKING:
    from tuxwar_pbem.reports.picture.places import PlacePainter


class Painter:
    """Draws one scenario's maps as PNG files. Threads may share one."""

    def __init__(self, rules: Rules, terrain: bytes | None = None, picture: bytes | None = None) -> None:
        """`terrain` is what an earlier painter's `terrain` gave. It saves time, and changes no picture.

        `picture` is the file of the umpire's own. Without it the map is drawn as if it had none.
        """
        self.rules = rules
        self._painter: HexPainter | PlacePainter
        if rules.map.hexed:
            self._painter = HexPainter(rules, terrain, picture)
        else:
            from tuxwar_pbem.reports.picture import places

            self._painter = places.PlacePainter(rules, terrain, picture)

    @property
    def terrain(self) -> bytes:
        """The drawn terrain, to be stored. It may be empty for a map that is only ever drawn in parts."""
        return self._painter.terrain

    def side(self, view: View) -> bytes:
        return self.paint(of_view(view))

    def side_on_page(self, view: View, png: Unfinished | None = None) -> bytes:
        """What `side` gives, as does `png`, in its lightest form for a browser: SVG where that can be."""
        return self._outlined(of_view(view)) or (png() if png else self.side(view))

    def blank_on_page(self) -> bytes:
        return self._outlined(self._blank, whole=True) or self.blank()

    def _outlined(self, scene: Scene, *, whole: bool = False) -> bytes | None:
        return self._painter.outlined(scene, whole=whole) if isinstance(self._painter, HexPainter) else None

    def planned(self, checked: Checked) -> bytes:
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

    def paint(self, scene: Scene, window: Window | None = None) -> bytes:
        """Any scene; cropped to the action if the map is large, or to a window if one is given on a map of hexes."""
        if isinstance(self._painter, HexPainter):
            return self._painter.paint(scene, window)
        return self._painter.paint(scene)

    def begin(self, scene: Scene) -> Unfinished:
        """As `paint`, with what another thread could do left for later."""
        if isinstance(self._painter, HexPainter):
            return self._painter.begin(scene)
        painted = self._painter.paint(scene)
        return lambda: painted

    def chart(self, scene: Scene) -> Chart:
        """The whole map as shapes, with the same marks on it as a picture of the scene has."""
        return self._painter.chart(scene)

    def close_up(self, view: View, places: Iterable[Place]) -> bytes:
        """Some places, the weightiest first, and the ground around them, at a size for a phone."""
        return self._painter.close_up(of_view(view), places)
