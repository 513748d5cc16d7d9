"""Pictures of the map. A `Scene` says what is to be shown, and a `Painter` draws it."""

from collections.abc import Iterable, Iterator, Mapping
from threading import Lock

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reports.picture import counters, inks, marks, numbers, overview, page
from tuxwar_pbem.reports.picture.legend import legend, small_legend
from tuxwar_pbem.reports.picture.pen import Sprite, lettered, put
from tuxwar_pbem.reports.picture.piles import Stacker, piles_of
from tuxwar_pbem.reports.picture.scene import Scene, of_plan, of_scenario, of_view
from tuxwar_pbem.reports.picture.terrain import drawn, restored, stored
from tuxwar_pbem.reports.picture.window import Window, is_huge, window_on

_MOST_NAMES = 12


class Painter:
    """Draws one scenario's maps as PNG files. Threads may share one."""

    def __init__(self, rules: Rules, terrain: bytes | None = None) -> None:
        """`terrain` is what an earlier painter's `terrain` gave. It saves time, and changes no picture."""
        self.rules = rules
        self._liveries = counters.liveries(rules)
        self._palette = inks.palette([livery.ink for livery in self._liveries.values()])
        self._stored = terrain or b""
        self._whole: Image.Image | None = None
        self._lock = Lock()
        self._drawing = Lock()
        """Drawing is many small calls, which threads would only fight over. They gain on the whole-picture steps."""

    @property
    def terrain(self) -> bytes:
        """The drawn terrain, to be stored. It is empty for a map that is only ever drawn in parts."""
        if is_huge(self.rules.map):
            return b""
        whole = self._whole_terrain()
        return self._stored or stored(self.rules.map, whole)

    def side(self, view: View) -> bytes:
        return self.paint(of_view(view))

    def planned(self, checked: Checked) -> bytes:
        return self.paint(of_plan(checked))

    def scenario(self, scenario: Scenario) -> bytes:
        return self._uncropped(of_scenario(scenario))

    def blank(self) -> bytes:
        return self._uncropped(Scene("The map"))

    def heat(self, counts: Mapping[Place, int], title: str) -> bytes:
        return self.paint(Scene(title, heat={place: count for place, count in counts.items() if count > 0}))

    def paint(self, scene: Scene, window: Window | None = None) -> bytes:
        """Any scene; cropped to the action if no window is given and the map is large."""
        rules, board = self.rules, self.rules.map
        window = window or window_on(board, scene.interest)
        palette = inks.palette(inks.HEAT) if scene.heat else self._palette
        chart, cut, crowded = self._chart(scene, window, palette, page.text_width(window.size[0]))
        with self._drawing:
            key = legend(rules, self._liveries, scene)
        notes = list(self._notes(scene, window, [board.label(place) for place in cut]))
        return page.page(chart, (rules.title, scene.heading), key, notes, list(crowded.values()), palette)

    def close_up(self, view: View, places: Iterable[Place]) -> bytes:
        """Some places and the ground around them, at a size for a phone."""
        window = Window.around(self.rules.map, places)
        # The hexes that the edge cuts through are drawn too, or they would seem to be empty.
        wider, width = window.widened(self.rules.map), page.close_up_width(window.size[0])
        chart, _, crowded = self._chart(of_view(view), wider, self._palette, width)
        shown = [pile for place, pile in crowded.items() if window.shows(place)]
        return page.close_up(chart.crop(window.box_in(wider)), shown, self._palette)

    def _chart(
        self, scene: Scene, window: Window, palette: bytes, width: int
    ) -> tuple[Image.Image, list[Place], dict[Place, Sprite]]:
        """The map itself, the places whose names were cut short, and each crowded hex set out within `width`."""
        rules, board, liveries = self.rules, self.rules.map, self._liveries
        chart = marks.shade(self._terrain_in(window), window, scene, palette).convert("RGB")
        with self._drawing, numbers.kept_readable(chart, board, window):
            marks.beneath_counters(chart, board, window, scene, liveries)
            piles = piles_of(rules, scene)
            cut = marks.label_places(chart, board, window, scene, liveries, piles)
            stacker, crowded = Stacker(rules, liveries, scene), {}
            for place, pile in piles.items():
                if window.shows(place):
                    (x, y), (sprite, whole) = window.centre(place), stacker.in_hex(pile)
                    put(chart, sprite, x, y - 2)
                    if not whole:
                        crowded[place] = stacker.in_full(place, pile, width)
            marks.over_counters(chart, window, scene)
        return chart, cut, crowded

    def _uncropped(self, scene: Scene) -> bytes:
        rules = self.rules
        if not is_huge(rules.map):
            return self.paint(scene, Window.whole(rules.map))
        chart = overview.Overview(rules.map).drawn(scene, self._liveries)
        notes = [overview.NOTE, overview.FORCES_NOTE] if scene.units else [overview.NOTE]
        key = small_legend(rules, self._liveries, scene)
        return page.page(chart, (rules.title, scene.heading), key, notes, (), self._palette)

    def _whole_terrain(self) -> Image.Image:
        board = self.rules.map
        with self._lock:
            if self._whole is None:
                self._whole = restored(board, self._stored)
            if self._whole is None:
                self._whole, self._stored = drawn(board, Window.whole(board)), b""
            return self._whole

    def _terrain_in(self, window: Window) -> Image.Image:
        if is_huge(self.rules.map):
            return drawn(self.rules.map, window)
        return self._whole_terrain().crop(window.box_in(Window.whole(self.rules.map)))

    def _notes(self, scene: Scene, window: Window, cut: list[str]) -> Iterator[str]:
        """What the picture leaves out."""
        board = self.rules.map
        if cut:
            more = [f"{len(cut) - _MOST_NAMES} more"] if len(cut) > _MOST_NAMES else []
            yield f"Names cut short on the map: {listed(cut[:_MOST_NAMES] + more)}."
        if any(lettered(name).lacking for place, name in board.names.items() if window.shows(place)):
            yield "Some names are spelt in Latin letters, for want of a font. The written report has them as they are."
        if window == Window.whole(board):
            return
        shown = window.hexes(board)
        yield f"This is the part of the map from {shown[0]} to {shown[-1]}."
        places = {
            "block": [unit.hex for unit in scene.units],
            "sighting": [seen.hex for seen in scene.sightings],
            "encounter": [place for place, _ in scene.clashes],
            "order": [remark.hex for remark in scene.remarks],
            "marked hex": list(scene.heat),
        }
        beyond = {noun: sum(not window.shows(place) for place in hexes) for noun, hexes in places.items()}
        if any(beyond.values()):
            yield f"Beyond its edges: {listed(counted(count, noun) for noun, count in beyond.items() if count)}."
