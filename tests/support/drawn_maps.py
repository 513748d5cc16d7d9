"""Invented maps of places, and a crowded scene to draw on them."""

from itertools import combinations
from math import dist
from random import Random

from msgspec.structs import replace

from tuxwar_pbem.game.map import City, Map
from tuxwar_pbem.game.map.network import Link, Site
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.reports.picture.scene import Arrow, ArrowKind, ClashKind, Scene


def towns(rules, positions):
    """Each is joined to the nearest of those before it, and every fifth is a city."""
    names = ["Ab", "Mont-Saint-Jean", "Castra Regina Augusta", "Ψαρά", "Llanfairpwllgwyngyll"]
    sites = {f"{names[count % 5]} {count}": Site(at) for count, at in enumerate(positions)}
    keys = list(sites)
    pairs = [(b, min(keys[:n], key=lambda a: dist(sites[a].at, sites[b].at))) for n, b in enumerate(keys) if n]
    board = Map(
        (),
        cities={key: City(key, 2, "north") for key in keys[::5]},
        towns={key: key for key in keys if key not in keys[::5]},
        roads=tuple(pairs),
        places=sites,
        links=tuple(Link(*pair, 1 + count % 3) for count, pair in enumerate(pairs)),
    )
    return replace(rules, map=board)


def squares(rules, missing=()):
    """Areas in three rows of four, each linked to those beside it."""
    cells = {f"{'ABCD'[x]}{y}": (x, y) for x in range(4) for y in range(3)}
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    sites = {
        key: Site((x + 0.5, y + 0.5), outline=(tuple((x + dx, y + dy) for dx, dy in corners),))
        for key, (x, y) in cells.items()
    }
    links = [Link(*pair) for pair in combinations(cells, 2) if dist(*map(cells.get, pair)) == 1 and pair not in missing]
    board = Map((), cities={key: City(key, 1) for key in cells}, places=sites, links=tuple(links))
    return replace(rules, map=board)


def clustered(count):
    dice = Random(count)
    return [(dice.gauss(0, spread), dice.gauss(0, spread)) for spread in dice.choices((1, 5), k=count)]


def thronged(rules):
    dice, places = Random(2), sorted(rules.map.land)
    held = dice.sample(places, len(places) // 2 + 1)
    units = [Unit("north", f"IN{n}", "IN", 3, place) for place in held for n in range(dice.choice((1, 2, 4, 7)))]
    return Scene(
        "A throng",
        units=units,
        owners=dict.fromkeys(rules.map.pp, "south"),
        clashes=[(place, ClashKind.BATTLE) for place in held[::4]],
        arrows=[Arrow(ArrowKind.MOVED, "north", (link.one, link.other)) for link in rules.map.links[::3]],
    )
