"""Pairs of games that differ only in what no courier has brought to one commander.

What he may know is worked out from the truth, and never from a View or from the pictures that Views are made of.
"""

from random import Random

import msgspec
from msgspec.structs import replace

from tests.support.random_games import scenario
from tuxwar_pbem import Game
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.game import news
from tuxwar_pbem.game.amendments import SetUnit
from tuxwar_pbem.game.questions import by_default
from tuxwar_pbem.orders.sheet import Letter
from tuxwar_pbem.truth.events import Encounter, Rode, Strike
from tuxwar_pbem.truth.quarters import quarters_of

as_bytes = msgspec.json.encode


class History:
    """A game after some turn, with every fact that each seat may know by then."""

    def __init__(self, game, past=None, sheets=None, amendments=(), asked=()):
        self.game, self.past, self.sheets, self.amendments, self.asked = game, past, sheets or {}, amendments, asked
        self.first_hand = dict(past.first_hand) if past else {}
        self.letters = dict(past.letters) if past else {}
        self.facts = {seat: set(past.facts[seat]) if past else set() for seat in game.seats}
        if past:
            self._learn()

    def then(self, sheets, amendments=()):
        game, asked = self.game.step(sheets, amendments=amendments), []
        while game.questions:
            asked.append(game.questions)
            game = game.step(answers=by_default(game.questions))
        return History(game, self, sheets, amendments, asked)

    def _learn(self):
        game, rules, turn = self.game, self.game.rules, self.game.state.turn
        public = as_bytes([game.state.world, [event for event in game.events if isinstance(event, news.Public)]])
        for seat in game.seats:
            self.letters[seat, turn] = self.sheets[seat].press if seat in self.sheets else ()
            self.first_hand[seat, turn] = as_bytes([seat, turn, self._first_hand(seat)])
            self.facts[seat] |= {public, self.first_hand[seat, turn]}
        for rode in (event for event in game.events if isinstance(event, Rode)):
            if reader := rode.captor or (rode.to if rode.fate in ("arrived", "handed-over") else None):
                letters = [each.text for each in self.letters[rode.sender, rode.turn] if rode.to in each.to]
                where = rode.path[-1] if rode.captor else None
                self.facts[reader].add(as_bytes([reader, turn, rode.sender, rode.to, rode.turn, where, letters]))
                self.facts[reader].add(self.first_hand.get((rode.sender, rode.turn - 1)))
        alone, places = {seat: set(facts) for seat, facts in self.facts.items()}, quarters_of(rules, game.state)
        for seat in places:
            friends = game.state.world.friends[rules.seats[seat]]
            for other in (each for each in places if places[each] == places[seat] and rules.seats[each] in friends):
                self.facts[seat] |= alone[other] | {(seat, other, turn)}

    def _first_hand(self, seat):
        game, rules, state, side = self.game, self.game.rules, self.game.state, self.game.rules.seats[seat]
        checked, general = game.played.checked.get(seat), state.generals.get(seat)
        if checked is None:
            return None
        ids = {unit.id for unit in (*self.past.game.state.units[side], *state.units[side]) if unit.seat == seat}
        ids |= {order.id for order in checked.plan.work if hasattr(order, "type")}
        own = [unit for unit in state.units[side] if unit.id in ids or (general and unit.id == general.unit)]
        events = [event for event in game.events if took_part(event, seat, side, ids)]
        stances = {unit.id: unit.standing.stance for unit in self.past.game.state.units[side]}
        stances |= {unit: force.standing.stance for force in game.played.plans[side].forces for unit in force.units}
        fought = [event.hex for event in events if isinstance(event, Encounter | Strike | news.Lost)]
        fought += [event.path[0] for event in events if isinstance(event, news.Withdrew)]
        eyes = [(unit.hex, 2 if stances.get(unit.id) == "scouting" else 1) for unit in own]
        eyes += [(force.target, 1) for force in checked.plan.forces if force.task == "recon"]
        sight = {place for eye in (*eyes, *((place, 1) for place in fought)) for place in rules.map.in_sight[eye]}
        seen = [replace(u, route=None) for units in state.units.values() for u in units if u.hex in sight]
        staff = [
            (each.seat, each.name, each.unit)
            for each in state.generals.values()
            if each.hex in sight and rules.seats[each.seat] in state.world.friends.get(side, ())
        ]
        ordered = {
            (each.view.side, u): f for each in game.played.checked.values() for f in each.plan.forces for u in f.units
        }
        scouted = [getattr(ordered.get((u.side, u.id)), "standing", None) for u in seen if u.side != side]
        given = {city for each in state.generals.values() for city in each.cities}
        cities = [city for city in rules.map.pp if state.world.owners[city] == side]
        spent = [city for city in cities if city not in given] if seat == rules.chief(side) else general.cities
        lines = [state.knowledge[side].supply.get(place) for place in (*spent, *(unit.hex for unit in own))]
        joint = game.played.joints.get(side)
        clashes = [joint.notices.get(seat), [str(each.refusal) for each in checked.verdicts]] if joint else None
        offers = [wishes.get(side) for wishes in state.wishes.values()] if seat == rules.chief(side) else None
        return [own, general, events, seen, staff, scouted, spent, lines, clashes, offers, checked.plan]


def took_part(event, seat, side, ids):
    if isinstance(event, Encounter | Strike):
        battle = event if isinstance(event, Strike) else event.battle
        blocks = [*(unit for party in getattr(event, "parties", ()) for unit in party.units)]
        return any(each.side == side and each.id in ids for each in (*blocks, *getattr(battle, "fighters", ())))
    if not isinstance(event, news.Private) or event.side != side:
        return False
    if hasattr(event, "seats"):
        return seat in event.seats
    return not ids.isdisjoint(getattr(event, "units", None) or [event.unit])


def sheet_for(game, seat, rng):
    """Random orders, and often a letter to a friend."""
    view = game.view(seat, post=False)
    friends = [each for each in view.rules.reached(view.world.friends[view.side]) if each != seat]
    press = [Letter(0, (rng.choice(friends),), f"Letter {rng.random()}")] if friends and rng.random() < 0.5 else []
    return replace(random_sheet(view, rng), press=tuple(press))


def varied(twin, seat, sheets, rng, *, first):
    """The twin's next turn, in which a seat's friends give other letters, and other orders to blocks far from him.

    On its first turn those blocks have other strengths too.
    """
    game, rules = twin.game, twin.game.rules
    side = rules.seats[seat]
    near = {place for unit in game.state.units[side] if unit.seat == seat for place in rules.map.in_sight[unit.hex, 2]}
    sheets, changes = dict(sheets), []
    for friend in rules.reached(game.state.world.friends[side]):
        far = [u for u in game.state.units[rules.seats[friend]] if u.seat == friend and u.hex not in near]
        if friend in sheets and far and rng.random() < 0.7:
            fresh, ids = sheet_for(game, friend, rng), {unit.id for unit in far}
            orders = [o for o in sheets[friend].orders if not moves_only(o, ids) and "build" not in o.fields]
            orders += [o for o in fresh.orders if moves_only(o, ids) or "build" in o.fields]
            sheets[friend] = replace(fresh, orders=tuple(orders))
            changes += [
                SetUnit("twin", u.side, u.id, u.type, rng.choice(rules.units[u.type].steps), u.hex) for u in far
            ]
    return twin.then(sheets, changes if first else ())


def moves_only(order, ids):
    return "units" in order.fields and ids.issuperset(order.fields["units"])


def twins(name, seed, most, settings):
    """Yield a seat, and two histories that he cannot tell apart. A pair is played on for as long as that lasts."""
    rng, history, branches = Random(seed), History(Game.new(scenario(name), str(seed), settings)), []
    while not history.game.over and history.game.turn <= most:
        game = history.game
        sheets = {seat: sheet_for(game, seat, rng) for seat in game.awaited}
        befriended = [s for s in game.playing if game.rules.reached(game.state.world.friends[game.rules.seats[s]])[1:]]
        branches += [(seat, history) for seat in rng.sample(befriended, min(2, len(befriended)))]
        branches = [(seat, varied(twin, seat, sheets, rng, first=twin is history)) for seat, twin in branches]
        history = history.then(sheets)
        branches = [
            (seat, twin)
            for seat, twin in branches
            if seat in twin.game.playing
            and twin.facts[seat] == history.facts[seat]
            and twin.game.state != history.game.state
        ]
        yield from ((seat, history, twin) for seat, twin in branches)
