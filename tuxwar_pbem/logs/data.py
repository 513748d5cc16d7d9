"""umpire.json."""

from collections.abc import Mapping, Sequence

import msgspec

from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.news import Initiative
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.events import Encounter, Happening, Rolled, Strike
from tuxwar_pbem.truth.state import State

LOG_FORMAT = 1


def log_json(
    rules: Rules, state: State, events: Sequence[Happening], plans: Mapping[str, Plan], version: int = FORMAT
) -> bytes:
    """`version` is the format of the turn's record. Format 1 logged no `winners`, `attackers` or `defenders`."""
    world, board = state.world, rules.map
    owners = {board.name(city): world.owners[city] for city in board.pp}
    log: dict[str, object] = {
        "format": LOG_FORMAT,
        "turn": state.turn,
        "initiative": next((event.order[0] for event in events if isinstance(event, Initiative)), None),
        "winner": world.ending.winner if world.ending else None,
        "winners": world.ending.winners if world.ending and version > 1 else (),
        "ending": world.ending,
        "destroyed": world.destroyed,
        "owners": owners | {place: world.owners[place] for place in board.centres},
        "relations": world.relations,
        "units": [unit for units in state.units.values() for unit in units],
        "encounters": [_encounter(event, version) for event in events if isinstance(event, Encounter)],
        "strikes": [event for event in events if isinstance(event, Strike)],
        "events": [event for event in events if not isinstance(event, Encounter | Strike | Rolled)],
        "rolls": [{"label": event.label, "die": event.die} for event in events if isinstance(event, Rolled)],
        "plans": plans,
    }
    if state.battles:
        log["open_battles"] = state.battles
    return msgspec.json.format(msgspec.json.encode(log), indent=1) + b"\n"


def _encounter(event: Encounter, version: int) -> object:
    if not (battle := event.battle) or version < 2:
        return event
    told = msgspec.to_builtins(event)
    told["battle"] |= {
        "attackers": sorted(battle.camp(battle.attacker)),
        "defenders": sorted(battle.camp(battle.defender)),
    }
    return told
