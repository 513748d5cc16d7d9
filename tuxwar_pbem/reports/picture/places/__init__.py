"""Drawing scenes on a map of places and links."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from threading import RLock

from PIL import Image, ImageDraw

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import counters, figures, inks, notes, page, washes
from tuxwar_pbem.reports.picture.chart import Basemap, Chart, parts_of
from tuxwar_pbem.reports.picture.legend import legend
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, down, put, text
from tuxwar_pbem.reports.picture.pixels import keeping
from tuxwar_pbem.reports.picture.places import signs, tints
from tuxwar_pbem.reports.picture.places.chart import place_ground
from tuxwar_pbem.reports.picture.places.ground import ground
from tuxwar_pbem.reports.picture.places.key import ground_key
from tuxwar_pbem.reports.picture.places.overlay import Overlay
from tuxwar_pbem.reports.picture.places.survey import Survey, survey_of
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.terrain import ground_of
from tuxwar_pbem.reports.picture.underlay import underlay_of

_DRAWING = 5
"""Raised whenever the drawing changes, so that stored ground is drawn afresh."""
_INSET = 620, 360
_NAMED, _MOST_NAMED = 46, 2000
"""How far apart the towns of an overview must be, in pixels, for their names to fit; and how many can be."""


class PlacePainter:
    def __init__(self, rules: Rules, terrain: bytes | None = None, picture: bytes | None = None) -> None:
        self.rules = rules
        self._underlay = underlay_of(rules.map, picture)
        self._inks = ground_of(rules.map, self._underlay)
        self._liveries = counters.liveries(rules)
        self._stored = terrain or b""
        self._drawing = RLock()

    @cached_property
    def survey(self) -> Survey:
        return survey_of(self.rules.map, self._underlay)

    @property
    def terrain(self) -> bytes:
        with self._drawing:
            if self.survey.huge:
                return b""
            whole = self._whole
            return self._stored or keeping.packed(self._stamp, whole)

    def prepare(self) -> None:
        with self._drawing:
            if not self.survey.huge:
                self._whole.load()

    def outlined(self, scene: Scene, *, whole: bool = False) -> None:
        """Its ground is worn and blurred, pixel by pixel."""

    def paint(self, scene: Scene, window: object = None) -> bytes:
        """Only a map of hexes has windows."""
        with self._drawing:
            return self._page(scene, Viewport.on(self.survey, scene.interest))

    def uncropped(self, scene: Scene) -> bytes:
        with self._drawing:
            port = Viewport.fitted(self.survey, page.LARGEST_CHART)
            if port.small and len(port.places) <= _MOST_NAMED:
                port = Viewport.fitted(Survey(self.rules.map, self._underlay, _NAMED / port.zoom), page.LARGEST_CHART)
            return self._page(scene, port)

    def close_up(self, scene: Scene, places: Iterable[Place]) -> bytes:
        with self._drawing:
            port = Viewport.around(self.survey, list(places))
            overlay = self.overlay(scene, port, page.close_up_width(port.size[0]))
            chart, palette = self._chart(scene, port, overlay)
            return page.close_up(chart, overlay.crowded, palette)

    def chart(self, scene: Scene) -> Chart:
        with self._drawing:
            port, marks = Viewport(self.survey), figures.tracing()
            self.overlay(scene, port, port.size[0]).draw(marks)
            return Chart(self._shapes, parts_of(marks))

    @cached_property
    def _shapes(self) -> Basemap:
        return place_ground(Viewport(self.survey))

    def overlay(self, scene: Scene, port: Viewport, width: int) -> Overlay:
        return Overlay(self.rules, self._liveries, scene, port, width)

    def _page(self, scene: Scene, port: Viewport) -> bytes:
        overlay = self.overlay(scene, port, page.text_width(port.size[0]))
        chart, palette = self._chart(scene, port, overlay)
        key = legend(self.rules, self._liveries, scene, ground_key(self.rules, port, scene))
        beneath = overlay.crowded if port.whole else [self._inset(scene, port), *overlay.crowded]
        remarks = list(self._notes(scene, port, overlay))
        return page.page(chart, (self.rules.title, scene.heading), key, remarks, beneath, palette, "place")

    def _chart(self, scene: Scene, port: Viewport, overlay: Overlay) -> tuple[Image.Image, bytes]:
        chart = tints.tinted(self._ground(port), port, scene, self._liveries)
        palette = inks.palette(
            inks.HEAT if scene.heat else [livery.ink for livery in self._liveries.values()], self._inks
        )
        palette = washes.with_washes(palette, chart) if self.survey.rings or scene.washed else palette
        overlay.draw(chart)
        return chart, palette

    def _inset(self, scene: Scene, shown: Viewport) -> Sprite:
        """The whole map in small, with the scene's forces as dots and a frame round the part that is shown."""
        port = Viewport.fitted(self.survey, _INSET)
        inset = tints.tinted(self._inset_ground, port, Scene("", owners=scene.owners), self._liveries)
        dots = [(place, 3, self._liveries[owner].ink) for place, owner in scene.owners.items() if owner]
        dots += [(seen.hex, 4, inks.WHITE) for seen in scene.sightings]
        dots += [(unit.hex, 5, self._liveries[unit.side].ink) for unit in scene.units]
        for place, radius, ink in dots:
            put(inset, signs.dot(radius, ink), *port.centre(place))
        draw = ImageDraw.Draw(inset)
        draw.rectangle((0, 0, inset.width - 1, inset.height - 1), None, inks.BLACK)
        draw.rectangle(port.line([shown.box[:2], shown.box[2:]]), None, inks.BLOOD, 3)
        heading = text("The whole map, with a frame round this part", 15, inks.BLACK, Weight.BOLD)
        return down([heading, inset.convert("RGBA")], 3, centred=False)

    @cached_property
    def _inset_ground(self) -> Image.Image:
        return ground(Viewport.fitted(self.survey, _INSET))

    @cached_property
    def _stamp(self) -> bytes:
        return keeping.stamp("places", _DRAWING, self._inks, self.rules.map)

    @cached_property
    def _whole(self) -> Image.Image:
        port = Viewport(self.survey)
        if kept := keeping.unpacked(self._stamp, port.size, self._stored):
            return kept
        self._stored = b""
        return ground(port)

    def _ground(self, port: Viewport) -> Image.Image:
        if port.survey.huge or port.zoom != 1 or port.survey is not self.survey:
            return ground(port)
        left, top = map(round, Viewport(self.survey).point(port.box[:2]))
        return self._whole.crop((left, top, left + port.size[0], top + port.size[1]))

    def _notes(self, scene: Scene, port: Viewport, overlay: Overlay) -> Iterator[str]:
        yield from notes.on_picture(self.rules.map, drawn=self._underlay is not None)
        yield from notes.on_generals(self.rules.map, scene)
        yield from notes.on_riders(self.rules.map, scene)
        if port.small:
            yield "The whole map, at a small scale." + " A label such as ×3 counts blocks." * bool(scene.units)
        if port.survey.wet and not (port.survey.of_areas or self._underlay):
            yield "The coast is a sketch: only the links count."
        yield from notes.on_names(overlay.cut, overlay.names)
        if overlay.unnamed:
            yield f"There is no room to name {notes.some(overlay.unnamed)}."
        if overlay.unpriced:
            yield f"There is no room to show the Move of {counted(overlay.unpriced, 'link')}."
        yield from notes.beyond(scene, port, "place")
