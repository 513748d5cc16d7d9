"""Small maps of places, each written for one test."""

import yaml

from tests.support.playing import ROOT

MARCHES = str(ROOT / "tests" / "maps" / "marches.yaml")
WALLS = str(ROOT / "tests" / "maps" / "walls.yaml")
_MIX = dict.fromkeys(("IN", "AR", "AY", "MA", "DD", "FA", "DB", "SU"), 8)


def link(*places, **keys):
    return {"places": list(places), **keys}


def city(owner):
    return {"pp": 1, "owner": owner}


def write_map(folder, links, north, south=None, places=None, **keys):
    """Each side owns the first place that it deploys in. Every other place is a town, unless `places` says more."""
    sides = {"north": north, "south": south or {"Far Away": ["IN-1"]}}
    sites = {place: {} for each in links for place in each["places"]}
    sites |= {next(iter(stacks)): city(side) for side, stacks in sides.items()} | (places or {})
    scenario = {
        "extends": "standard-rules",
        "title": "Links",
        "sides": {side: {"name": side.title(), "mix": dict(_MIX)} for side in sides},
        "deployments": sides,
        "map": {
            "places": {name: {"at": [100 * n, 70 * (n % 3)], **site} for n, (name, site) in enumerate(sites.items())},
            "links": links,
        },
    }
    path = folder / "links.yaml"
    path.write_text(yaml.safe_dump(scenario | keys, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return path
