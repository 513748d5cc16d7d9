"""Every file of the umpire's own in a turn's folder."""

from collections.abc import Mapping, Sequence

from tuxwar_pbem.campaign.paths import turn_name
from tuxwar_pbem.game.amendments import Amendment
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.view import View
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.logs.story import Log, log_of
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import Report, report_of
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.state import State


def files_of(
    templates: Templates,
    rules: Rules,
    state: State,
    events: Sequence[Happening],
    plans: Mapping[str, Plan],
    views: Mapping[str, View],
    picture: bytes,
    amendments: Sequence[Amendment] = (),
    version: int = FORMAT,
    reports: Sequence[Report] = (),
) -> dict[str, bytes]:
    """`version` is the format of the turn's record, which is older when an old turn's log is written again.

    `reports` are those of the Views, if they are at hand.
    """
    reports = reports or [report_of(view) for view in views.values()]
    log = log_of(rules, state, events, views, amendments)
    return {
        "umpire.json": log_json(rules, state, events, plans, version),
        "umpire.txt": templates.render("umpire.txt", log=log).encode(),
        "umpire.html": _page(templates, log, reports, over=state.world.ending is not None).encode(),
        "map.png": picture,
    }


def _page(templates: Templates, log: Log, reports: Sequence[Report], *, over: bool) -> str:
    first = log.rules.start_turn
    return templates.render(
        "umpire.html",
        log=log,
        reports=reports,
        colours=side_colours(log.rules),
        before=turn_name(log.turn - 1, first) if log.turn >= first else None,
        after=None if over else turn_name(log.turn + 1, first),
    )
