"""Drawing scenes on a map of hexes."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from threading import RLock
from typing import NamedTuple

from PIL import Image

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.picture import counters, figures, inks, marks, notes, numbers, overview, page, washes
from tuxwar_pbem.reports.picture.chart import Basemap, Chart, hex_ground, parts_of
from tuxwar_pbem.reports.picture.figures import Part
from tuxwar_pbem.reports.picture.legend import legend, small_legend
from tuxwar_pbem.reports.picture.lines import lay
from tuxwar_pbem.reports.picture.pen import Sprite, put
from tuxwar_pbem.reports.picture.piles import Stacker, piles_of
from tuxwar_pbem.reports.picture.pixels.painting import lay_on
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.terrain import drawn, edge_sight, ground_of, name_waters, restored, stored
from tuxwar_pbem.reports.picture.tiles import Tiles
from tuxwar_pbem.reports.picture.underlay import underlay_of
from tuxwar_pbem.reports.picture.vector import outlines
from tuxwar_pbem.reports.picture.window import Window, is_huge, window_on


class _Draft(NamedTuple):
    window: Window
    parts: list[Part]
    layout: page.PageLayout


def _lay(picture: Image.Image, parts: Iterable[Part]) -> None:
    for kind, first, *rest in parts:
        if kind == "bends":
            lay(picture, first, *rest[0])
        else:
            lay_on(picture, first, round(rest[0] - first.width / 2), round(rest[1] - first.height / 2))


class HexPainter:
    def __init__(self, rules: Rules, terrain: bytes | None = None, picture: bytes | None = None) -> None:
        self.rules = rules
        self._liveries = counters.liveries(rules)
        self._underlay = underlay_of(rules.map, picture)
        self._ground = ground_of(rules.map, self._underlay)
        self._palette = inks.palette([livery.ink for livery in self._liveries.values()], self._ground)
        self._stored = terrain or b""
        self._whole: Image.Image | None = None
        self._tiles = Tiles(rules.map, self._stored) if is_huge(rules.map) and not self._underlay else None
        self._drafts = deque[tuple[Scene, Window | None, _Draft]](maxlen=3)
        self._drawing = RLock()
        """Drawing is many small calls, which threads would only fight over. They gain on packing a picture."""

    @property
    def terrain(self) -> bytes:
        if is_huge(self.rules.map):
            return self._tiles.stored if self._tiles else b""
        whole = self._whole_terrain()
        return self._stored or stored(self.rules.map, whole, self._underlay)

    def prepare(self) -> None:
        """Unpack and trace the ground, and letter the names and the key, as the first picture and page would."""
        if is_huge(self.rules.map):
            return
        with self._drawing:
            window, parts, layout = self._draft(Scene(""), Window.whole(self.rules.map))
            self._whole_terrain()
            outlines.ground(self.rules.map, window)
            _lay(scrap := Image.new("RGB", (1, 1)), parts)
            for sprite, *_ in layout.foot:
                put(scrap, sprite, 0, 0)

    def paint(self, scene: Scene, window: Window | None = None) -> bytes:
        palette = inks.palette(inks.HEAT, self._ground) if scene.heat else self._palette
        with self._drawing:
            window, parts, layout = self._draft(scene, window)
            chart = self._chart(scene, window, palette, parts)
            picture = page.joined(layout, chart, washes.with_washes(palette, chart) if scene.washed else palette)
        return page.as_png(picture, hasty=is_huge(self.rules.map))

    def outlined(self, scene: Scene, *, whole: bool = False) -> bytes | None:
        """What `paint`, or `uncropped`, gives, as SVG. None if it is made of pixels that no outline can give."""
        board = self.rules.map
        if self._underlay or (whole and is_huge(board)):
            return None
        with self._drawing:
            window, parts, layout = self._draft(scene, Window.whole(board) if whole else None)
            ground = outlines.ground(board, window) + (outlines.fog(window, scene.watched) if scene.watched else "")
            return page.as_svg(layout, ground, [*parts, *numbers.tags_where_crossed(parts, board, window)])

    def _draft(self, scene: Scene, window: Window | None) -> _Draft:
        """The last few are kept, since a report has the same one as a picture and on its page."""
        for drafted, asked, draft in self._drafts:
            if drafted is scene and asked == window:
                return draft
        rules, shown = self.rules, window or self._window_on(scene)
        parts, cut, crowded = self._marks(scene, shown, page.text_width(shown.size[0]))
        key = legend(rules, self._liveries, scene)
        remarks = list(self._notes(scene, shown, [rules.map.label(place) for place in cut]))
        layout = page.laid_out(shown.size, (rules.title, scene.heading), key, remarks, list(crowded.values()))
        self._drafts.append((scene, window, draft := _Draft(shown, parts, layout)))
        return draft

    def _window_on(self, scene: Scene) -> Window:
        return window_on(self.rules.map, scene.interest, modest=scene.side is not None)

    def close_up(self, scene: Scene, places: Iterable[Place]) -> bytes:
        window = Window.around(self.rules.map, places)
        # The hexes that the edge cuts through are drawn too, or they would seem to be empty.
        wider, width = window.widened(self.rules.map), page.close_up_width(window.size[0])
        with self._drawing:
            parts, _, crowded = self._marks(scene, wider, width)
            chart = self._chart(scene, wider, self._palette, parts)
        shown = [pile for place, pile in crowded.items() if window.shows(place)]
        return page.close_up(chart.crop(window.box_in(wider)), shown, self._palette)

    def _chart(self, scene: Scene, window: Window, palette: bytes, parts: list[Part]) -> Image.Image:
        board = self.rules.map
        chart = marks.shade(self._terrain_in(window), window, scene, palette).convert("RGB")
        if scene.washed:
            cities = {place: window.centre(place) for place in board.pp if window.shows(place, 1)}
            washes.round_cities(chart, cities, scene, self._liveries)
        with numbers.kept_readable(chart, board, window):
            if self._underlay:
                edge_sight(chart, board, window, scene.watched)
            if self._tiles:
                name_waters(chart, board, window)
            _lay(chart, parts)
        return chart

    def chart(self, scene: Scene) -> Chart:
        window = Window.whole(self.rules.map)
        with self._drawing:
            return Chart(self._shapes, self._marks(scene, window, window.size[0])[0])

    @cached_property
    def _shapes(self) -> Basemap:
        return hex_ground(self.rules.map, self._underlay)

    def _marks(self, scene: Scene, window: Window, width: int) -> tuple[list[Part], list[Place], dict[Place, Sprite]]:
        """What goes on the ground, the places whose names were cut short, and each crowded hex set out in `width`."""
        rules, board, liveries, chart = self.rules, self.rules.map, self._liveries, figures.tracing()
        marks.beneath_counters(chart, board, window, scene, liveries)
        piles = piles_of(rules, scene)
        cut = marks.label_places(chart, board, window, scene, liveries, piles, worth.figures(rules))
        stacker, crowded = Stacker(rules, liveries, scene), {}
        for place, pile in piles.items():
            if window.shows(place):
                (x, y), (sprite, whole) = window.centre(place), stacker.in_hex(pile)
                put(chart, sprite, x, y - 2)
                if not whole:
                    crowded[place] = stacker.in_full(place, pile, width)
        marks.over_counters(chart, window, scene)
        return parts_of(chart), cut, crowded

    def uncropped(self, scene: Scene) -> bytes:
        rules = self.rules
        if not is_huge(rules.map):
            return self.paint(scene, Window.whole(rules.map))
        chart = overview.Overview(rules.map, self._underlay).drawn(scene, self._liveries)
        remarks = [overview.NOTE, overview.FORCES_NOTE] if scene.units else [overview.NOTE]
        key = small_legend(rules, self._liveries, scene)
        return page.page(chart, (rules.title, scene.heading), key, remarks, (), self._palette)

    def _whole_terrain(self) -> Image.Image:
        board = self.rules.map
        with self._drawing:
            if self._whole is None:
                self._whole = restored(board, self._stored, self._underlay)
            if self._whole is None:
                self._whole, self._stored = drawn(board, Window.whole(board), self._underlay), b""
            return self._whole

    def _terrain_in(self, window: Window) -> Image.Image:
        if self._tiles:
            return self._tiles.within(window)
        if is_huge(self.rules.map):
            return drawn(self.rules.map, window, self._underlay)
        return self._whole_terrain().crop(window.box_in(Window.whole(self.rules.map)))

    def _notes(self, scene: Scene, window: Window, cut: list[str]) -> Iterator[str]:
        """What the picture leaves out."""
        board = self.rules.map
        yield from notes.on_picture(board, drawn=self._underlay is not None)
        yield from notes.on_generals(board, scene)
        yield from notes.on_riders(board, scene)
        yield from notes.on_names(cut, (name for place, name in board.names.items() if window.shows(place)))
        if window != Window.whole(board):
            shown = window.hexes(board)
            yield f"This is the part of the map from {shown[0]} to {shown[-1]}."
            yield from notes.beyond(scene, window, "hex")
