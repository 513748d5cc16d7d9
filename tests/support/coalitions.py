"""Two allies against a third side, on a map of places and on hexes."""

import yaml

from tuxwar_pbem import Game
from tuxwar_pbem.game.questions import TurnSettings
from tuxwar_pbem.reports.encounters import stories
from tuxwar_pbem.reports.events import own_events, tell
from tuxwar_pbem.reports.phrases import Voice

NAMES = {"anglo": "Anglo-Allies", "prussians": "Prussians", "french": "French"}
CITIES = {"Brussels": (9, "anglo"), "Liege": (4, "prussians"), "Paris": (9, "french")}
PLACES = {"Brussels": [2, 0], "Waterloo": [2, 2], "Wavre": [4, 2], "Liege": [6, 2], "Genappe": [2, 4], "Paris": [2, 6]}
HEXES = {"Brussels": "0302", "Waterloo": "0303", "Wavre": "0403", "Liege": "0503", "Genappe": "0304", "Paris": "0305"}


def chart(hexed):
    cities = {name: {"pp": pp, "owner": owner} for name, (pp, owner) in CITIES.items()}
    if hexed:
        return {
            "terrain": ". . . . . .\n" * 6,
            "cities": {name: city | {"hex": HEXES[name]} for name, city in cities.items()},
            "towns": {name: at for name, at in HEXES.items() if name not in cities},
        }
    return {
        "places": {name: {"at": [100 * n for n in at]} | cities.get(name, {}) for name, at in PLACES.items()},
        "links": [["Brussels", "Waterloo", "Genappe", "Paris"], ["Waterloo", "Wavre", "Liege"]],
    }


def belgium(folder, deploy, *, hexed=False, **keys):
    scenario = {
        "extends": "standard-rules",
        "title": "Belgium",
        "sides": {key: {"name": name, "mix": {"IN": 8, "AR": 4, "FA": 2, "SU": 2}} for key, name in NAMES.items()},
        "relations": [["anglo", "prussians", "allied"]],
        "deployments": deploy,
        "victory": {
            "goals": [{"side": ["anglo", "prussians"], "own": ["Paris"]}, {"side": "french", "own": ["Brussels"]}]
        },
        "map": chart(hexed),
    }
    path = folder / "belgium.yaml"
    path.write_text(yaml.safe_dump(scenario | keys, sort_keys=False))
    return path


def start(folder, deploy, *, seed="test", settings=None, **keys):
    return Game.new(belgium(folder, deploy, **keys), seed=seed, settings=TurnSettings(**settings or {}))


def where(game, side):
    """Each block's place, by name, and CV."""
    return {unit.id: (game.rules.map.name(unit.hex), unit.cv) for unit in game.state.units[side]}


def words(view):
    """What a report says of a turn's encounters and events."""
    told = [text for story in stories(view) for text in (story.headline, *story.paragraphs)]
    told += [text for story in stories(view) if story.battle for text in story.battle.paragraphs]
    return " ".join([*told, *(tell(Voice(view.rules, view.side), event) for event in own_events(view))])
