"""What the legend says of the ground on a map of places."""

from collections.abc import Iterator

from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.picture import counters, marks, symbols
from tuxwar_pbem.reports.picture.inks import FILL, FOREIGN
from tuxwar_pbem.reports.picture.legend import LegendEntry, line_sample
from tuxwar_pbem.reports.picture.places import signs
from tuxwar_pbem.reports.picture.places.ground import BORDER
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.places.ways import STROKES, LinkKind, Ways
from tuxwar_pbem.reports.picture.terrain import RIVERS


def ground_key(port: Viewport, ways: Ways) -> Iterator[LegendEntry]:
    survey, board = port.survey, port.survey.board
    kinds = set(board.looks.values())
    for kind in filter(kinds.__contains__, Terrain):
        sketched = kind is Terrain.SEA and not survey.of_areas
        yield symbols.swatch(FILL[kind], kind), "Sea (the coast is a sketch)" if sketched else kind.title()
    if board.foreign:
        yield symbols.swatch(FOREIGN, hatched=True), "Foreign"
    if ways.borders:
        yield line_sample((BORDER,)), "Border, crossed by road" if ways.all_roads else "Border"
    for link in reversed(LinkKind):
        if link in ways.drawn.values():
            yield line_sample(STROKES[link]), link.value
    costs = [link.cost for link in board.links if link.cost > 1]
    towns = any(place not in survey.rings for place in board.towns) or (board.towns and ways.drawn)
    entries = (
        (costs, signs.milestone(min(costs, default=2)), "Move that a link takes, if over 1"),
        (board.rivers, line_sample(RIVERS), "River"),
        (board.bridges, symbols.bridge((1, 0)), "Bridge"),
        (board.cities, counters.badge("2", None, own=False), "City's pp"),
        (towns, symbols.settlement(city=False).crop((13, 13, 31, 31)), "Town"),
        (board.resources, counters.badge(marks.RESOURCE, None, own=False), "Resources"),
    )
    yield from ((sign, words) for present, sign, words in entries if present)
    if waters := [place for place in port.places if board.places[place].off]:
        yield signs.anchorage(small=port.zoom < signs.SMALL), f"A port's waters, such as {waters[0]}"
