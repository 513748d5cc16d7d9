"""Every file of the umpire's own in a turn's folder."""

from collections.abc import Mapping, Sequence

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.view import View
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.logs.story import log_of
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.state import State


def files_of(
    templates: Templates,
    rules: Rules,
    state: State,
    events: Sequence[Happening],
    plans: Mapping[str, Plan],
    views: Mapping[str, View],
) -> dict[str, bytes]:
    log = log_of(rules, state, events, views)
    return {
        "umpire.json": log_json(rules, state, events, plans),
        "umpire.txt": templates.render("umpire.txt", log=log).encode(),
    }
