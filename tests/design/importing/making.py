"""Small files to import, and the scenario that comes of them."""

import gzip
import json
from pathlib import Path

from tests.support.playing import tuxwar
from tuxwar_pbem.reading.scenarios import read_scenario

TOWNS = "town,lat,lon,pp\nLiège,50.633,5.567,3\nNamur,50.467,4.872,2\nHuy,50.518,5.239,\nAth,50.630,-3.778,1\n"


def run(files, *options, status=0):
    for name, content in files.items():
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = tuxwar("scenario", "import", *files, "-o", "out.yaml", "--force", *options, status=status)
    return result.out + result.err


def imported(files, *options):
    """The map, and what was printed."""
    said = run(files, *options)
    return read_scenario("out.yaml").rules.map, said


def links(board):
    return {f"{link.one}-{link.other}": link.cost for link in board.links}


def box(x, y, width=1, height=1):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]


def feature(kind, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def areas(**rings):
    return {"a.geojson": collection(*(feature("Polygon", [ring], name=name) for name, ring in rings.items()))}


def wxx(rows, extra="", layout="COLUMNS", prefix="Classic/", head="<?xml version='1.1' encoding='utf-16'?>"):
    kinds = {".": "Flat Farmland", "~": "Water Sea", "f": "Hills Forest Mixed", "m": "Mountains Forest Evergreen"}
    kinds["h"] = "Hills Grassland"
    names = "\t".join(f"{prefix}{name}\t{number}" for number, name in enumerate(kinds.values()))
    columns = ("".join(f"{list(kinds).index(s)}\t0\t0\tZ\n" for s in column) for column in zip(*rows, strict=True))
    tiles = "".join(f"<tilerow>\n{column}</tilerow>" for column in columns)
    text = f'{head}<map hexOrientation="{layout}"><terrainmap>{names}</terrainmap><tiles>{tiles}</tiles>{extra}</map>'
    return {"m.wxx": gzip.compress(text.encode("utf-16"))}
