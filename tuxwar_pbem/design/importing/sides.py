"""Sides for an imported map: where they start, and with what."""

import math
import re
from dataclasses import dataclass
from itertools import combinations, groupby, islice
from statistics import fmean, median, mode
from unicodedata import normalize

from anyascii import anyascii

from tuxwar_pbem.design.importing.geometry import Near, apart, flattener
from tuxwar_pbem.design.importing.routes import Routes
from tuxwar_pbem.design.importing.sketch import MapSketch, Spot, some
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, listed, quoted
from tuxwar_pbem.reading.scenarios import RESERVED

MOST_SIDES = 8
_MARCH = 12
"""The Move between two capitals at which armies meet in about three turns."""
_ACROSS = 0.7
"""How far apart two capitals should lie, as a share of the most that they could."""
_STOPPING = (Terrain.FOREST, Terrain.MARSH, Terrain.MOUNTAIN)
_CANDIDATES = 24
_CAPITAL_PP = 3


@dataclass
class Realm:
    key: str
    name: str
    cities: list[Spot]
    """Its capital first."""


def choose_sides(sketch: MapSketch, routes: Routes, *, pp_guessed: bool) -> list[Realm]:
    cities = sorted((spot for spot in sketch.spots if spot.pp is not None), key=lambda spot: -(spot.pp or 0))
    owned: dict[str, list[Spot]] = {}
    for city in cities:
        if city.owner:
            owned.setdefault(fold(city.owner), []).append(city)
    realms: list[Realm] = []
    for each in owned.values():
        name = normalize("NFKC", mode(city.owner for city in each)).rstrip(".")
        realms.append(
            Realm(
                _key(name, realms), name.title() if name.islower() or (name.isupper() and len(name) > 4) else name, each
            )
        )
    if len(realms) == 1 and (free := [city for city in cities if not city.owner]):
        far = routes.distances(realms[0].cities, by_sea=True)
        capital = max(free, key=lambda city: (min(far.get(city, 0), _MARCH), city.pp))
        realms.append(Realm(_key("rivals", realms), "Invaders" if realms[0].key == "rivals" else "Rivals", [capital]))
    elif len(realms) < 2:
        realms = _two_sides(cities, routes, pp_guessed=pp_guessed, degrees=sketch.degrees)
    for spot in sketch.spots:
        spot.owner = ""
    for realm in realms:
        realm.cities[0].pp = realm.cities[0].pp or 1
        for city in realm.cities:
            city.owner = realm.key
    starts = listed(f"the {realm.name} at {realm.cities[0].name}" for realm in realms)
    sketch.notes.guessed.append(f"Armies, goals and capitals: {starts}.")
    return realms


def drop_many_owners(sketch: MapSketch) -> None:
    owners = {fold(spot.owner): quoted(spot.owner) for spot in sketch.spots if spot.owner}
    if len(owners) > MOST_SIDES:
        sketch.notes.left_out.append(f"The owners, as there are more than {MOST_SIDES}: {some(owners.values())}.")
        for spot in sketch.spots:
            spot.owner = ""


def _key(name: str, others: list[Realm]) -> str:
    key = re.sub("[^a-z0-9]+", "-", anyascii(name).lower())[:30].strip("-")
    if not key[:1].isalpha() or key in RESERVED:
        key = f"side-{key}".strip("-")
    return f"{key}-{len(others) + 1}" if any(fold(key) == fold(other.key) for other in others) else key


def _room(cities: list[Spot], routes: Routes, *, degrees: bool) -> dict[Spot, float]:
    """How much space each city has for its counters, from 0 up to 1 for as much as most have."""
    flat = flattener((spot.at for spot in routes.overland), degrees)
    near = Near((flat(spot.at), spot) for spot in routes.overland)
    gaps = {city: fmean(far for far, _ in islice(near.around(flat(city.at)), 1, 4)) for city in cities}
    usual = median(gaps.values()) or 1
    return {city: min(1, round(gap / usual, 1)) for city, gap in gaps.items()}


def _candidates(cities: list[Spot], room: dict[Spot, float]) -> list[Spot]:
    """The greatest and roomiest cities. Where too many are alike, some are taken from all across the map."""
    found = list[Spot]()
    ranked = sorted(cities, key=lambda city: (-(city.pp or 0), -room[city], city.at))
    for _, group in groupby(ranked, key=lambda city: (city.pp, room[city])):
        if spare := _CANDIDATES - len(found):
            alike = list(group)
            found += alike[:: math.ceil(len(alike) / spare)]
    return found


def _two_sides(cities: list[Spot], routes: Routes, *, pp_guessed: bool, degrees: bool) -> list[Realm]:
    """Two great and roomy cities far apart, each with a like share of those behind it."""
    mainland = max(routes.lands.all(), key=lambda land: sum(spot.pp is not None for spot in land))
    ashore = [city for city in cities if routes.lands.of[city] is mainland]
    room = _room(cities, routes, degrees=degrees)
    candidates = _candidates(ashore if len(ashore) > 1 else cities, room)
    far = {city: routes.distances([city], by_sea=len(ashore) < 2, limit=8 * _MARCH) for city in candidates}
    distance = {(one, other): far[one].get(other, 8 * _MARCH) for one, other in combinations(candidates, 2)}
    slow = sum(spot.terrain in _STOPPING for spot in mainland) / len(mainland)
    wanted = min(_MARCH / (1 + slow), max(distance.values()))
    gaps = {(one, other): apart(one.at, other.at, degrees) for one, other in distance}
    wide = _ACROSS * max(gaps.values()) or 1

    def fault(pair: tuple[Spot, Spot]) -> float:
        one, other = pair
        leads = [(far[other].get(city, 999) - far[one].get(city, 999), city.pp or 0) for city in cities]
        uneven = abs(sum(pp if lead > 0 else -pp for lead, pp in leads if lead)) / (sum(pp for _, pp in leads) or 1)
        lesser = min(one.pp or 0, other.pp or 0) / (cities[0].pp or 1)
        close = max(0, 1 - distance[pair] / wanted) + 2 * max(0, 1 - gaps[pair] / wide)
        # Of pairs that are far enough apart, the one that can meet sooner makes the better game.
        slack = math.log(max(1, distance[pair] / wanted)) / 4
        return 2 * close + slack + 3 * uneven - lesser - 2 * min(room[one], room[other])

    one, other = min(distance, key=fault)
    if pp_guessed:
        one.pp = other.pp = max(one.pp or 0, other.pp or 0, _CAPITAL_PP)
    held = {one: [one], other: [other]}
    for _ in range(min(3, len(cities) // 6)):
        firsts, seconds = (
            [c for c in far[home] if c.pp and c not in held[home] and far[home][c] < min(_MARCH, far[foe].get(c, 999))][
                :3
            ]
            for home, foe in ((one, other), (other, one))
        )
        lead = sum(city.pp or 0 for city in held[one]) - sum(city.pp or 0 for city in held[other])
        if leads := {(a, b): abs(lead + (a.pp or 0) - (b.pp or 0)) for a in firsts for b in seconds}:
            first, second = min(leads, key=leads.__getitem__)
            held[one].append(first)
            held[other].append(second)
    across, down = other.at[0] - one.at[0], (other.at[1] - one.at[1]) * (-1 if degrees else 1)
    names = ("westerners", "easterners") if abs(across) >= abs(down) else ("northerners", "southerners")
    order = (one, other) if max(across, down, key=abs) >= 0 else (other, one)
    return [Realm(name, name.title(), held[capital]) for name, capital in zip(names, order, strict=True)]
