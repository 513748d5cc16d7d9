"""Places that are probably not where their designer meant: far from the rest, or off his picture."""

from collections.abc import Iterator
from statistics import median

from tuxwar_pbem.design.importing.geometry import apart
from tuxwar_pbem.design.importing.positions import is_backwards
from tuxwar_pbem.design.link_lint import some_of
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.reports.picture.underlay import fit_of
from tuxwar_pbem.reports.picture.window import Window

_FAR = 6
"""A stray is so many times further from the middle of the map than any of the rest."""
_FEWEST = 3
"""Fewer places than this are no measure of a map's size."""


def lint_strays(board: Map) -> Iterator[str]:
    at = {place: site.at for place, site in board.places.items() if not site.off}
    middle = median(x for x, _ in at.values()), median(y for _, y in at.values())
    far = {place: apart(at[place], middle, board.degrees) for place in at}
    radii = sorted(far.values())
    gaps = (n for n in range(max(_FEWEST, len(at) * 3 // 4), len(at)) if radii[n] > _FAR * radii[n - 1] > 0)
    rim = radii[next(gaps, len(at)) - 1]
    strays = [place for place in at if far[place] > rim]
    swapped = [place for place in strays if apart((at[place][1], at[place][0]), middle, board.degrees) < 2 * rim]
    lengths = [apart(at[link.one], at[link.other], True) for link in board.links if {link.one, link.other} <= at.keys()]
    if board.degrees and lengths:
        usual = median(lengths)
        linked = {place: [at[each] for each in board.touching[place] if each in at] for place in at}
        swapped += [place for place in at if place not in swapped and is_backwards(at[place], linked[place], usual)]
    if swapped:
        order = "longitude and then latitude" if board.degrees else "x and then y"
        x, y = at[swapped[0]]
        yield (
            f"Swapping the numbers would bring {some_of(swapped)} from far away to lie among the rest. "
            f"`at` is {order}, so give {swapped[0]} `at: [{y:.10g}, {x:.10g}]`."
        )
    if lost := [place for place in strays if place not in swapped]:
        lie, whose = ("lie", "each") if lost[1:] else ("lies", "its")
        yield f"{some_of(lost)} {lie} far from all the rest, which will be drawn tiny. Check {whose} `at`."


def lint_picture(board: Map) -> Iterator[str]:
    if not board.picture:
        return
    width, height = board.picture.size
    fit = fit_of(board, board.picture.size)
    point_of = Window.whole(board).centre if board.hexed else board.network.positions.__getitem__
    places = board.names if board.hexed else [place for place, site in board.places.items() if not site.off]
    pixels = {place: fit.pixel(point_of(place)) for place in places}
    if off := [
        board.label(place) for place, (x, y) in pixels.items() if not (-1 < x < width + 1 and -1 < y < height + 1)
    ]:
        remedy = (
            "Check `fit`: each pixel counts right and then down."
            if board.picture.fit
            else "With no `fit`, a place's `at` is its pixel: change that, or add a `fit`."
        )
        yield f"The picture, of {width} x {height} pixels, does not reach {some_of(off)}. {remedy}"
