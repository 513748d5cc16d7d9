"""Links from a sheet of them, or from a column of neighbours."""

import re
from collections import Counter
from collections.abc import Callable
from statistics import fmean, median

from tuxwar_pbem.design.importing.sketch import MapSketch, Notes, Passage, SketchLink, Spot, some, tidy_name
from tuxwar_pbem.design.importing.tables import Records
from tuxwar_pbem.design.importing.vocabulary import LINK_KINDS, meaning
from tuxwar_pbem.game.words import counted, fold, quoted, suggest, yes_or_no

_GOINGS = {"sea": Passage.LANE, "track": Passage.OVERLAND, "ford": Passage.OVERLAND}
LENGTHS = ("cost", "time", "distance")
_MOST_TYPICAL_COST = 6


def _key(text: str) -> str:
    """A spreadsheet may save the id 7 as 007 or 7.0, and 50001 as 50,001."""
    if whole := re.fullmatch(r"(-?[0-9]{1,3}(?:[,. '][0-9]{3})+|-?[0-9]{1,18})(?:[.,]0{1,2})?", text):
        return str(int(re.sub("[,. ']", "", whole[1][:30])))
    return fold(tidy_name(text))


def _finder(spots: list[Spot], words: list[str]) -> Callable[[str], Spot | None]:
    """Look places up by id or by name, trying first whichever suits more of the words."""
    ids = {_key(spot.ident): spot for spot in reversed(spots) if spot.ident}
    names = {_key(spot.name): spot for spot in reversed(spots) if spot.name}
    exact = {spot.name: spot for spot in reversed(spots) if spot.name}
    keys = {word: _key(word) for word in words}
    if sum(key in ids for key in keys.values()) >= sum(key in names for key in keys.values()):
        return lambda word: ids.get(keys[word]) or exact.get(word) or names.get(keys[word])
    return lambda word: exact.get(word) or names.get(keys[word]) or ids.get(keys[word])


def spots_named_in(sheets: list[Records]) -> list[Spot]:
    """The places that links speak of, where no file lists them."""
    ends = (end for each in sheets for pair in zip(each.texts("from"), each.texts("to"), strict=True) for end in pair)
    names = dict[str, str]()
    for end in filter(_key, ends):
        names.setdefault(_key(end), end)
    return [Spot("" if key.isdigit() else tidy_name(end), ident=end, placed=False) for key, end in names.items()]


def read_neighbours(records: Records, spots: list[Spot], going: Passage, notes: Notes) -> list[SketchLink]:
    """The links in a column that lists each place's neighbours."""
    lists = [
        [word.strip() for word in re.split("[,;|]", text) if word.strip()] for text in records.filled("neighbours")
    ]
    find = _finder(spots, [word for words in lists for word in words])
    pairs = [(spot, word) for spot, words in zip(spots, lists, strict=True) for word in words]
    ways = [SketchLink(spot, other, going) for spot, word in pairs if (other := find(word))]
    if len(ways) * 2 < len(pairs):
        del records.columns["neighbours"]
        return []
    notes.leave("neighbour", f"not found in {records.file}", (quoted(word) for _, word in pairs if not find(word)))
    return ways


def read_links(records: Records, sketch: MapSketch) -> list[SketchLink]:
    notes, froms, tos = sketch.notes, records.texts("from"), records.texts("to")
    find, kinds = _finder(sketch.spots, froms + tos), _kinds(records, notes)
    lengths, are_costs = _lengths(records, notes)
    sketch.measure = next((quoted(records.heading(role)) for role in LENGTHS if role in records.columns), "")
    rivers, bridges, roads, seas = map(records.filled, ("river", "bridge", "road", "sea"))
    ways, along, lost = list[SketchLink](), list[SketchLink](), []
    for row, ends in enumerate(zip(froms, tos, strict=True)):
        one, other = map(find, ends)
        if not one or not other:
            lost.append((row, ends[bool(one)]))
            continue
        way = SketchLink(one, other, Passage.LANE if _flag(seas[row]) else _GOINGS.get(kinds[row], Passage.ROAD))
        if way.dry:
            if _flag(rivers[row]) is None:
                way.river = tidy_name(rivers[row])
            if _flag(rivers[row]) or _flag(bridges[row]) or kinds[row] in ("ford", "bridge"):
                way.river = way.river or "River"
            paved = _flag(bridges[row]) if way.river and bridges[row] else _flag(roads[row])
            way.going = way.going if paved is None else Passage.ROAD if paved else Passage.OVERLAND
        way.length, way.cost = lengths[row], int(lengths[row] or 0) if are_costs else 0
        (along if kinds[row] == "river" and not way.river else ways).append(way)
    if len(lost) * 2 > len(froms):
        row, word = lost[0]
        remedy = suggest(word, [spot.name for spot in sketch.spots[:2000]])
        raise records.refused(row, f"No place has the id or name {quoted(word)}, and most links are as lost. {remedy}")
    lost_words = (f"{quoted(word)} on {records.where(row)}" for row, word in lost)
    notes.leave("link", f"in {records.file} to no known place", lost_words)
    by_land = {frozenset((way.one, way.other)) for way in ways if way.dry}
    along = [way for way in along if frozenset((way.one, way.other)) not in by_land]
    if along:
        notes.guessed.append(f"A road beside each of {counted(len(merged(along)), 'link')} along a river.")
    return ways + along


def _flag(text: str) -> bool | None:
    return {"1": True, "x": True, "0": False}.get(text.lower(), yes_or_no(text))


def _kinds(records: Records, notes: Notes) -> list[str]:
    words = records.filled("kind")
    known = {word: meaning(word, LINK_KINDS) for word in Counter(words)}
    if strange := [quoted(word) for word, kind in known.items() if word and not kind]:
        notes.guessed.append(f"Roads for the links of kind {some(strange)}.")
    return [known[word] or "road" for word in words]


def _lengths(records: Records, notes: Notes) -> tuple[list[float | None], bool]:
    """Each link's length, and whether these are Move as they stand."""
    for role in LENGTHS:
        lengths = records.values(role, notes)
        if below := [row for row, length in enumerate(lengths) if length and length < 0]:
            raise records.refused(below[0], f"{quoted(records.heading(role))} is below zero. Take off the minus sign.")
        if given := [length for length in lengths if length]:
            whole = all(length == int(length) and length <= 999 for length in given)
            are_costs = role == "cost" and whole and median(given) <= _MOST_TYPICAL_COST
            if role == "cost" and not are_costs and any(any(records.texts(each)) for each in ("time", "distance")):
                continue
            records.keep_only([role], LENGTHS)
            return lengths, are_costs
    return [None] * len(records.rows), False


def merged(ways: list[SketchLink]) -> list[SketchLink]:
    """One link by land and one by sea at most between two places. A road wins, and there and back are averaged."""
    alike: dict[tuple[frozenset[Spot], bool], list[SketchLink]] = {}
    for way in ways:
        if way.one.afloat or way.other.afloat:
            way.going, way.river = Passage.OVERLAND, ""
        if way.one is not way.other:
            alike.setdefault((frozenset((way.one, way.other)), way.dry), []).append(way)
    found = []
    for group in alike.values():
        group = [way for way in group if way.going is Passage.ROAD] or group
        first = group[0]
        if lengths := [way.length for way in group if way.length is not None]:
            first.length = fmean(lengths)
        first.cost = min((way.cost for way in group if way.cost), default=0)
        first.river = next((way.river for way in group if way.river), "")
        found.append(first)
    return found
