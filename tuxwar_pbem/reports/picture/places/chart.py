"""The ground of a map of places, as shapes."""

from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import figures
from tuxwar_pbem.reports.picture.chart import Basemap, jpeg, parts_of
from tuxwar_pbem.reports.picture.inks import looks
from tuxwar_pbem.reports.picture.places import signs
from tuxwar_pbem.reports.picture.places.ground import PATCH, draw_rivers, draw_ways
from tuxwar_pbem.reports.picture.places.viewport import Viewport


def place_ground(port: Viewport) -> Basemap:
    survey, board = port.survey, port.survey.board
    beneath, marks = figures.tracing(), figures.tracing()
    if not (survey.of_areas or survey.underlay):
        draw_rivers(beneath, port)
    draw_ways(marks, port)
    sea = None
    if survey.wet and not (survey.of_areas or survey.underlay):
        sea = (*port.point(survey.sea.box[:2]), *port.point(survey.sea.box[2:])), survey.sea.image
    return Basemap(
        port.size,
        {
            word: figures.figure_of(signs.sprig(look))
            for word, look in looks(board).items()
            if look.like is not Terrain.SEA
        },
        parts_of(beneath),
        parts_of(marks),
        jpeg(survey.underlay, (edge / survey.scale for edge in port.box), port.size) if survey.underlay else b"",
        centres={place: port.centre(place) for place in survey.at},
        outlines={
            place: port.outline(place) if place in survey.rings else [port.line(survey.country(place, PATCH))]
            for place in survey.at
        },
        areas=frozenset(survey.rings),
        courses={pair: port.course(*pair) for pair in survey.pairs},
        sea=sea,
    )
