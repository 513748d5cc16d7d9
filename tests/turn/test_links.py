"""Each rule on a map of places. IN have Move 2, AR 3 and DD 4; FA have 3, and a convoy has 6."""

import pytest

from tests.support.place_maps import MARCHES, city, link, write_map
from tests.support.playing import Table
from tests.support.random_games import turns
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.game.news import Moved
from tuxwar_pbem.game.supply import trace


@pytest.fixture
def table(tmp_path):
    return lambda *args, **keys: Table(write_map(tmp_path, *args, **keys))


def go(unit, to, **keys):
    return [{"units": [unit], "move": to, **keys}]


def where(game, unit, side="north"):
    """Its place, and how far it has come from there."""
    (found,) = (each for each in game.state.units[side] if each.id == unit)
    return found.hex, found.route.progress if found.route else 0


def journey(game, unit, orders, count):
    stops = []
    for turn in range(count):
        game.play(north=[] if turn else orders)
        stops.append(where(game, unit))
    return stops


def test_a_long_link_takes_several_turns_and_move_left_over_is_carried_on(table):
    game = table([link("A", "B", cost=5), link("B", "C", cost=2)], {"A": ["IN-4"]})
    assert journey(game, "IN1", go("IN1", "C"), 3) == [("A", 2), ("A", 4), ("B", 1)]
    (moved,) = (event for event in game.events if isinstance(event, Moved))
    assert (moved.path, moved.halt, moved.towards, moved.still_to_go) == (("A", "B"), "under-way", "C", 1)
    game.play()
    assert where(game, "IN1") == ("C", 0)


def test_rough_ground_leaves_no_move_over(table):
    links = [link("A", "B", road="no"), link("B", "C", cost=3)]
    game = table(links, {"A": ["AR-4"]}, places={"B": {"terrain": "forest"}})
    assert journey(game, "AR1", go("AR1", "C"), 2) == [("B", 0), ("C", 0)]


@pytest.mark.parametrize(
    ("orders", "then"),
    [
        (go("IN1", "B"), ("A", 4)),
        (go("IN1", "C", stance="aggressive"), ("A", 4)),
        (go("IN1", "D"), ("A", 2)),
        ([{"units": ["IN1"]}], ("A", 0)),
        ([{"units": ["IN1", "IN2"], "move": "B"}], ("A", 2)),
    ],
)
def test_progress_is_kept_by_an_order_along_the_same_link(table, orders, then):
    game = table([link("D", "A", "B", cost=5), link("B", "C")], {"A": ["IN-4", "IN-4"]})
    game.play(north=go("IN1", "B"))
    game.play(north=orders)
    assert where(game, "IN1") == then


def test_the_route_is_the_quickest_unless_it_is_spelt_out_or_mostly_marched(table):
    game = table([link("A", "C", cost=5), link("A", "B", "C", cost=2)], {"A": ["IN-4"]})

    def route(to):
        return game.check("north", go("IN1", to)).plan.forces[0].route.path

    assert (route("C"), route(["A", "C"])) == (("B", "C"), ("C",))
    game.play(north=go("IN1", ["A", "C"]))
    assert route("C") == ("C",)


@pytest.mark.parametrize(
    ("cost", "north", "south", "first", "turn", "place"),
    [
        (5, "AR", "IN", "south", 1, "B"),
        (5, "IN", "AR", "north", 1, "A"),
        (4, "IN", "IN", "north", 1, "B"),
        (4, "IN", "IN", "south", 1, "A"),
        (7, "IN", "IN", "south", 2, "A"),
        (9, "AR", "AY", "south", 3, "B"),
    ],
)
def test_enemies_on_one_link_meet_at_the_nearer_end(table, cost, north, south, first, turn, place):
    game = table([link("A", "B", cost=cost)], {"A": [f"{north}-4"]}, {"B": [f"{south}-4"]})
    orders = {"north": go(f"{north}1", "B"), "south": go(f"{south}1", "A")}
    for _ in range(turn):
        assert not game.encounters
        game.play(first=first, **orders)
    assert [(met.hex, met.holder) for met in game.encounters] == [(place, "south" if place == "B" else "north")]


def test_a_force_that_has_spent_its_move_is_still_met_at_the_nearer_end(table):
    game = table([link("A", "B", cost=7)], {"A": ["AY-4"]}, {"B": ["AR-4"]})
    journey(game, "AY1", go("AY1", "B"), 3)
    game.play(first="south", south=go("AR1", "A"))
    assert [met.hex for met in game.encounters] == ["B"]


def test_a_force_is_caught_at_the_place_that_it_is_leaving(table):
    game = table([link("Z", "A"), link("A", "B", cost=3)], {"A": ["AR-4"]}, {"Z": ["IN-4"]})
    game.play(north=go("AR1", "B"), south=go("IN1", "A"))
    assert [(met.hex, met.holder) for met in game.encounters] == [("A", "north")]


def test_fleets_meet_on_a_sea_lane(table):
    game = table([link("A", "B", sea="yes", cost=6)], {"A": ["DD-2"]}, {"B": ["DD-2"]})
    game.play(first="north", north=go("DD1", "Off B"), south=go("DD1", "Off A"))
    assert [met.hex for met in game.encounters] == ["Off B"]


@pytest.mark.parametrize(("near", "refuge"), [([], "Home"), ([link("A", "Near")], "Near")])
def test_a_withdrawal_takes_a_long_link_when_there_is_no_short_one(table, near, refuge):
    links = [link("Home", "A", cost=9), link("A", "B"), *near]
    game = table(links, {"Home": ["IN-1"], "A": ["IN-4"]}, {"B": ["IN-4"]})
    game.play(north=[{"units": ["IN2"], "stance": "retreat"}], south=go("IN1", "A"))
    assert where(game, "IN2") == (refuge, 0)


@pytest.mark.parametrize(("unit", "by", "pace"), [("IN", {"by": "sea"}, 6), ("FA", {}, 8)])
def test_one_crossing_may_take_several_turns_but_two_must_be_in_range(table, unit, by, pace):
    game = table([link("A", "B", sea="yes", cost=2 * pace + 1), link("B", "C", sea="yes")], {"A": [f"{unit}-4"]})
    refusal = game.check("north", go(f"{unit}1", "C", **by)).verdicts[0].refusal
    assert refusal.code == "range" and f"{15 if by else 20} Move away" in str(refusal)
    stops = []
    for _ in range(3):
        game.play(north=go(f"{unit}1", "B", **by))
        stops.append(where(game, f"{unit}1"))
    assert stops == [("A", pace), ("A", 2 * pace), ("B", 0)]


def test_a_long_convoy_is_dropped_when_its_port_falls(table):
    links = [link("A", "B", sea="yes", cost=8), link("B", "C")]
    game = table(links, {"A": ["AR-4"]}, {"C": ["IN-4"]}, {"B": city("north")})
    game.play(north=go("AR1", "B", by="sea"), south=go("IN1", "B"))
    game.play()
    assert where(game, "AR1") == ("A", 0)


def test_a_long_convoy_waits_in_port_for_room(table):
    game = table([link("A", "B", sea="yes", cost=8)], {"A": ["AR-4"], "B": ["IN-1"] * 4})
    assert journey(game, "AR1", go("AR1", "B", by="sea"), 3) == [("A", 6), ("A", 8), ("A", 8)]


def test_a_neighbour_is_in_sight_and_in_range_however_far(table):
    links = [link("A", "B", cost=9), link("B", "C"), link("A", "D", "E", cost=3)]
    game = table(links, {"A": ["FA-2"]}, {"B": ["IN-4"], "C": ["IN-4"]})
    game.play()
    assert [seen.hex for seen in game.view("north").sightings] == ["B"]
    flights = {place: game.check("north", [{"units": ["FA1"], "recon": place}]).refused for place in "BCDE"}
    assert flights == {"B": 0, "C": 1, "D": 0, "E": 1}


def test_supply_over_land_counts_move_but_one_link_always_serves(table):
    links = [
        link("A", "Road", cost=30),
        link("Road", "Far", "Farther", road="no", cost=4),
        link("Road", "One", "Two", "Three", road="no"),
        link("A", "Isle", sea="yes", cost=30),
    ]
    game = table(links, {"A": ["IN-1"]})
    lines = trace(game.rules, game.state.world, "north", game.rules.map.land)
    assert {place for place, line in lines.items() if line.cities} == {"A", "Road", "Far", "One", "Two", "Isle"}


def test_a_blown_bridge_closes_the_road_to_a_column_that_is_on_it(table):
    game = table([link("A", "B", river="Wend", cost=14)], {"A": ["IN-4"], "B": ["IN-4"]})
    game.play(north=[*go("IN1", "B", by="road"), {"units": ["IN2"], "demolish": "yes"}])
    assert (where(game, "IN1"), game.state.world.destroyed) == (("A", 6), ("B",))
    game.play()
    assert where(game, "IN1") == ("A", 0)


def test_a_city_is_won_only_on_arrival(table):
    goal = {"goals": [{"side": "north", "own": ["B"]}]}
    game = table([link("A", "B", cost=3)], {"A": ["IN-4"]}, places={"B": city("south")}, victory=goal)
    game.play(north=go("IN1", "B"))
    assert not game.state.world.ending
    game.play()
    assert game.state.world.ending.winner == "north"


def test_random_games_keep_the_invariants():
    part_way = 0
    for turn in (turn for seed in range(8) for turn in turns(MARCHES, seed, 15)):
        assert broken(turn.rules, turn.after, turn.before) == [], (turn.seed, turn.after.turn)
        assert "hex" not in " ".join(why for event in turn.events for why in getattr(event, "reasons", ()))
        part_way += sum(isinstance(event, Moved) and event.towards is not None for event in turn.events)
    assert part_way > 20


def test_costly_terrain_on_hexes_slows_troops_but_not_aircraft(tmp_path):
    board = {
        "terrain_types": {"bog": {"symbol": "b", "like": "clear", "cost": 3}},
        "terrain": ". b . .\n",
        "cities": {"A": {"hex": "0101", **city("north")}, "B": {"hex": "0401", **city("south")}},
        "towns": {"C": "0301"},
    }
    game = Table(write_map(tmp_path, [], {"A": ["IN-4", "FA-2"]}, {"B": ["AY-1"]}, map=board))
    assert journey(game, "IN1", [*go("IN1", "C"), *go("FA1", "C")], 1) == [("0101", 2)]
    assert where(game, "FA1") == ("0301", 0)
    game.play()
    assert where(game, "IN1") == ("0301", 0)
