"""What the legend says of the ground on a map of places."""

from collections.abc import Iterator

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.picture import counters, marks, symbols
from tuxwar_pbem.reports.picture.inks import FOREIGN, GREY, look
from tuxwar_pbem.reports.picture.legend import LegendEntry, line_sample
from tuxwar_pbem.reports.picture.pen import cropped
from tuxwar_pbem.reports.picture.places import signs
from tuxwar_pbem.reports.picture.places.ground import BARRIER, BORDER, strokes_of
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.places.ways import LinkKind
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.terrain import RIVERS


def ground_key(rules: Rules, port: Viewport, scene: Scene) -> Iterator[LegendEntry]:
    survey, board, ways = port.survey, port.survey.board, port.ways
    if scene.part_way:
        yield signs.tag("1 Move to go", GREY), "Part-way; the blocks still count as where they set out"
    if survey.underlay:
        present = set(board.ground.values()) - {Terrain.CLEAR, Terrain.SEA}
        yield from ((symbols.token(look(board, each)), each.capitalize()) for each in sorted(present))
    else:
        yield from symbols.terrain_key(board)
    if board.foreign:
        yield symbols.swatch(FOREIGN, hatched=True), "Foreign"
    if ways.borders:
        yield line_sample((BORDER,)), "Border, crossed by road" if ways.all_roads else "Border"
    if ways.barriers:
        yield line_sample((BARRIER,)), "No way across"
    for link in reversed(LinkKind):
        if link in ways.drawn.values():
            yield line_sample(strokes_of(link, port)), link.value
    costs = [link.cost for link in board.links if link.cost > 1]
    towns = any(place not in survey.rings for place in board.towns) or (board.towns and ways.drawn)
    entries = (
        (costs, signs.milestone(min(costs, default=2)), "Move that a link takes, if over 1"),
        (board.rivers, line_sample(RIVERS), "River"),
        (board.bridges and not port.small, symbols.bridge((1, 0)), "Bridge"),
        (worth.caption(rules), counters.badge("2", None, own=False), worth.caption(rules)),
        (towns, cropped(symbols.settlement(city=False), 13), "Town"),
        (board.resources, counters.badge(marks.RESOURCE, None, own=False), "Resources"),
    )
    yield from ((sign, words) for present, sign, words in entries if present)
    if waters := [place for place in port.places if board.places[place].off]:
        yield signs.anchorage(small=port.small), f"A port's waters, such as {waters[0]}"
