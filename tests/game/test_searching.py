"""The route search takes short cuts, and must find what trying every way would."""

from heapq import heappop, heappush
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.routes import Going, find_route
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.ways import searching


def country(rng):
    """With roads that wander, rivers in scraps, and some bridges down."""
    kinds = rng.choice([".", "....fm", "......ffwm~", "~~~."])
    bare = Map(tuple("".join(rng.choices(kinds, k=22)) for _ in range(9)))
    places, roads = list(bare.ground), []
    for start in rng.choices(sorted(bare.land), k=rng.choice([0, 3])):
        road = [start]
        while len(road) < 20 and bare.land_beside[road[-1]]:
            road.append(rng.choice(bare.land_beside[road[-1]]))
        roads.append(tuple(road))
    river = tuple((place, rng.choice(bare.touching[place])) for place in rng.choices(places, k=40))
    board, way = Map(bare.terrain, roads=tuple(roads), rivers={"R": river}), Way.SAIL if kinds[0] == "~" else Way.MARCH
    rough, down = frozenset({"forest", "marsh", "mountain"}), frozenset(rng.choices(places, k=20))
    return Going(board, way, rng.randint(1, 4), rough, True, down, frozenset())


def by_trying_everything(how, start, goal, used):
    """Fewest turns, then fewest hexes, then most road, then straightest, then lowest numbers."""
    off_line, marching = how.map.layout.astray(start, goal), how.way is Way.MARCH
    heap, tried = [(0, 0, 0, 0, (start,), used)], set()
    while heap:
        turns, length, off_road, astray, path, used = heappop(heap)
        if (place := path[-1]) == goal:
            return path[1:]
        if (place, used, turns) not in tried and length < 60:
            tried.add((place, used, turns))
            for step in how.exits(place, goal):
                rough = marching and step not in how.map.road_links.get(place, ())
                costs = turns + (marching and not used), length + 1, off_road + rough, astray + off_line(step)
                heappush(heap, (*costs, (*path, step), how.spend(used, place, step)))
    return None


@pytest.mark.parametrize("patience", [0, 10**6], ids=["as a long search", "as a short one"])
@pytest.mark.parametrize("seed", range(10))
def test_a_route_is_the_best_of_all(monkeypatch, seed, patience):
    monkeypatch.setattr(searching, "_LONG_SEARCH", patience)
    how = country(rng := Random(seed))
    places = sorted(how.map.land if how.way is Way.MARCH else how.map.sea)
    start, goal, used = rng.choice(places[:15]), rng.choice(places[-15:]), rng.randrange(how.move)
    assert searching.quickest(how, start, goal, used, goal) == by_trying_everything(how, start, goal, used)


@pytest.mark.parametrize("seed", range(10))
def test_a_short_route_and_one_by_road_are_the_best_of_all(seed):
    how = country(rng := Random(seed))
    board = how.map
    places = sorted(board.land if how.way is Way.MARCH else board.sea)
    for start in rng.sample(places, 20):
        far, used = rng.choice([2, 2, 5]), rng.randrange(how.move)
        for goal in [place for place in places if board.distance(start, place) == far][:1]:
            assert searching.quickest(how, start, goal, used, goal) == by_trying_everything(how, start, goal, used)
    column = how._replace(way=Way.ROAD)
    for start in board.road_links:
        if (goal := rng.choice(list(board.road_links))) != start:
            assert searching.quickest(column, start, goal, 0, goal) == by_trying_everything(column, start, goal, 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_long_march_in_open_country_takes_the_most_road(monkeypatch, seed):
    rng, told_apart, with_roads = Random(seed), [], searching._with_roads
    monkeypatch.setattr(searching, "_LONG_SEARCH", 0)
    monkeypatch.setattr(searching, "_with_roads", lambda *args: told_apart.append(args) or with_roads(*args))
    bare = Map(tuple("".join(rng.choices(".f", (60, 1), k=22)) for _ in range(22)))
    roads = [[rng.choice(sorted(bare.land))] for _ in range(9)]
    for road in roads * 4:
        road.append(rng.choice(bare.beside[road[-1]]))
    board = replace(bare, roads=tuple(map(tuple, roads)))
    how = Going(board, Way.MARCH, 3, frozenset({"forest"}), True, frozenset(), frozenset())
    for start, goal in permutations(["0101", "2201", "0122", "2222"], 2):
        assert searching.quickest(how, start, goal, 1, goal) == by_trying_everything(how, start, goal, 1)
    assert told_apart


def test_a_march_across_open_country_looks_at_little_of_it():
    board = Map(("." * 120,) * 120)
    how = Going(board, Way.MARCH, 2, frozenset(), True, frozenset(), frozenset())
    assert len(find_route(how, "001001", ["120120"])) == board.distance("001001", "120120")
    assert len(board.land_beside) < 500
