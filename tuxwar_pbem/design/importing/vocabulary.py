"""What other people's files call things: their columns, terrain, sizes of town and kinds of link."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from tuxwar_pbem.design.importing.sketch import HILLS, some
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import fold, listed

T = TypeVar("T")

# Within each role, an earlier heading is preferred to a later one.
PLACE_ROLES = {
    "lat": "latitude lat latdd breite breitengrad latitud latitudine szerokosc широта",
    "lon": "longitude lon long lng londd longdd lange langengrad laenge longitud longitudine dlugosc долгота",
    "x": "x xcoord xcoordinate coordx xpos posx positionx pointx mapx px pixelx xpixel xpx easting east across left",
    "y": "y ycoord ycoordinate coordy ypos posy positiony pointy mapy py pixely ypixel ypx northing north down top",
    "point": "coordinates coords latlon latlong latlng lonlat longlat lnglat wkt geometry position gps xy",
    "name": "name placename townname cityname label title town city place settlement burg village nameen admin "
    "name3 name2 name1 shapename nom ville ort stadt nombre ciudad nome citta cidade naam plaats nazwa miasto namn "
    "название город location locality site toponym station node province territory region area county state country",
    "id": "id nodeid placeid townid cityid key code ref no nr number index fid",
    "pp": "pp production productionpoints income points vp victorypoints value",
    "population": "population pop popmax popest inhabitants einwohner habitants habitantes poblacion size importance",
    "rank": "rank tier level scalerank",
    "owner": "owner side faction controller control ownedby heldby allegiance player besitzer eigentumer "
    "eigentuemer partei seite proprietaire propietario dueno bando proprietario fazione dono eigenaar wlasciciel "
    "agare владелец сторона",
    "terrain": "terrain terraintype ground biome landscape gelande gelaende landschaft terreno terrein teren terrang "
    "местность",
    "kind": "type kind class category status featurecla",
    "resource": "resource resources resourcecentre",
    "neighbours": "neighbours neighbors links roads adjacent connections connectsto linksto roadsto borders",
}
LINK_ROLES = {
    "from": "from source src origin start begin von de desde a town1 towna city1 citya place1 placea node1 nodea id1 u",
    "to": "to target dst dest destination end finish nach bis vers hasta b town2 townb city2 cityb place2 placeb "
    "node2 nodeb id2 v a",
    "cost": "cost move moves movecost movementcost mp weight",
    "time": "days day time traveltime duration hours turns tage jours dias",
    "distance": "km distance dist length miles mi kilometres kilometers leagues entfernung distancia",
    "kind": "type kind mode class category route by via typ art tipo",
    "river": "river crosses crossing",
    "bridge": "bridge bridged",
    "road": "road",
    "sea": "sea",
}
_TELLING = (
    "latitude lat longitude lon lng x y easting northing name town city place pp population pop owner terrain "
    "from source origin start to target destination end days hours time km miles distance cost type kind"
)
"""The words that give a role to a longer heading."""

TERRAINS: dict[str, str] = {
    Terrain.MARSH: "marsh marshes swamp swamps bog fen wetland wetlands mangrove sumpf marais pantano palude "
    "moeras bagno karr trask болото",
    Terrain.MOUNTAIN: "mountain mountains mountainous volcano peak peaks alpine glacier gebirge berg berge "
    "montagne montagnes montana montanas montagna montanha montanhas bergen gory gora fjall горы гора",
    Terrain.SEA: "sea ocean water lake marine reef shoals kelp meer see mer lac mar lago mare zee morze jezioro "
    "hav sjo море озеро",
    Terrain.FOREST: "forest forests forested wood woods woodland jungle rainforest taiga wald forst foret "
    "bois bosque bosco foresta floresta bos woud las skog лес",
    Terrain.DESERT: "desert dunes badlands wuste wueste desierto deserto woestijn pustynia oken пустыня",
    HILLS: "hill hills hilly highland highlands upland uplands hugel huegel colline collines colina colinas "
    "collina heuvel heuvels wzgorza kullar холмы",
    Terrain.CLEAR: "clear open plain plains farmland grassland steppe savanna land blank ebene offen plaine "
    "llanura llano pianura planicie vlakte rownina slatt равнина",
}
SIZES = {
    4: "capital metropolis",
    3: "city",
    2: "town port fortress castle citadel",
    1: "village fort hamlet keep settlement",
}
LINK_KINDS = {
    "ford": "ford crossing",
    "bridge": "bridge",
    "river": "river upstream downstream fastup fastdown canal barge fluss",
    "sea": "sea sealane coastal overseas slowcoast slowover ferry ship shipping boat sail maritime naval ocean water "
    "strait see mer mar",
    "track": "track trail path footpath pass offroad overland country border",
    "road": "road roads highway street land rail railway railroad main major minor paved strasse route",
}


def meaning(text: str, table: Mapping[T, str]) -> T | None:
    """The first entry of a table that has one of the words in some text."""
    words = set(_words(text))
    return next((key for key, known in table.items() if not words.isdisjoint(known.split())), None)


def first_words(entries: Iterable[str]) -> str:
    """One word for each of some entries of a table, to tell a person what would be understood."""
    return listed([known.split()[0] for known in entries], "or")


def clear_ground(strange: Iterable[str]) -> str:
    return f"Clear ground for {some(strange)}. For other terrain, use a word such as {first_words(TERRAINS.values())}."


def roles(headings: Iterable[str], table: Mapping[str, str]) -> dict[str, int]:
    """Which column plays each role. A whole heading counts for more than a word of it, as in `Distance (km)`."""
    headings, found = [heading[:80] for heading in headings], dict[str, int]()
    wholes = [[fold(re.sub(r"[(\[].*", "", heading))] for heading in headings]
    telling = set(_TELLING.split())
    parts = [[word for word in words if word in telling and len(words) < 4] for words in map(_words, headings)]
    for spellings in (wholes, parts):
        columns: dict[str, list[int]] = {}
        for index, words in enumerate(spellings):
            for word in words:
                columns.setdefault(word, []).append(index)
        for role, known in table.items():
            free = (index for word in known.split() for index in columns.get(word, ()) if index not in found.values())
            if role not in found and (column := next(free, None)) is not None:
                found[role] = column
    return found


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]))]
