"""From someone's files to the text of a scenario."""

import re
from pathlib import Path
from typing import NamedTuple

from tuxwar_pbem.design.importing.areas import link_areas
from tuxwar_pbem.design.importing.cities import choose_cities, supply_roads
from tuxwar_pbem.design.importing.files import read_files
from tuxwar_pbem.design.importing.links import merged
from tuxwar_pbem.design.importing.positions import cross_date_line, mend_positions
from tuxwar_pbem.design.importing.roads import join_islands, propose_roads, set_costs
from tuxwar_pbem.design.importing.routes import Routes
from tuxwar_pbem.design.importing.sides import choose_sides, drop_many_owners
from tuxwar_pbem.design.importing.sketch import MapSketch, Notes, Passage, name_apart, some, tidy_name
from tuxwar_pbem.design.importing.writing import scenario_text
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reading.scenario_parts.place_maps import MOST_LINKS


class Imported(NamedTuple):
    text: str
    contents: str
    """What the map has, in words."""
    notes: Notes


def import_map(paths: list[Path], title: str, name_field: str | None = None) -> Imported:
    sketch = read_files(paths, name_field)
    if not sketch.tiled:
        _link_up(sketch)
    if not sketch.rows and len(sketch.ways) > MOST_LINKS:
        raise Refused(f"The map has {len(sketch.ways):,} links, over the limit of {MOST_LINKS:,}. Import a part of it.")
    name_apart([spot for spot in sketch.spots if spot.name], sketch.notes)
    if unnamed := sorted({way.river for way in sketch.ways if re.fullmatch("River( [0-9]+)?", way.river)}):
        sketch.notes.guessed.append(f"Made-up names for the rivers: {some(unnamed)}. Put your own in the scenario.")
    drop_many_owners(sketch)
    routes = Routes(sketch)
    pp_guessed = choose_cities(sketch, routes)
    supply_roads(sketch, routes)
    realms = choose_sides(sketch, routes, pp_guessed=pp_guessed)
    sources = listed(path.name for path in paths)
    text = scenario_text(sketch, realms, routes.coast, tidy_name(title) or "The War", sources)
    return Imported(text, _contents(sketch), sketch.notes)


def _link_up(sketch: MapSketch) -> None:
    """Make one connected map of places from whatever was given."""
    if sketch.degrees:
        cross_date_line(sketch)
    mend_positions(sketch)
    if len(sketch.spots) < 2:
        raise Refused("Only one place has a position, and a map needs two. Give the others theirs.")
    if any(spot.outline for spot in sketch.spots):
        link_areas(sketch)
    elif not sketch.ways:
        propose_roads(sketch)
    name_apart(sketch.spots, sketch.notes)
    sketch.ways = merged(sketch.ways)
    join_islands(sketch)
    set_costs(sketch)


def _contents(sketch: MapSketch) -> str:
    cities = f"{sum(spot.pp is not None for spot in sketch.spots)} cities"
    if sketch.rows:
        return f"{len(sketch.spots) // sketch.rows} x {sketch.rows} hexes, with {cities}"
    lanes = sum(way.going is Passage.LANE for way in sketch.ways)
    links = counted(len(sketch.ways) - lanes, "link") + (f" and {counted(lanes, 'sea lane')}" if lanes else "")
    return f"{len(sketch.spots)} places, {cities} among them, with {links}"
