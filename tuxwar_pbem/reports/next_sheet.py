"""The sheet that comes with a report. Its orders are all comments, so that sent as it is, it changes nothing."""

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.reports.position import groups, holdings
from tuxwar_pbem.reports.render import Templates


def next_sheet(templates: Templates, view: View, password: str) -> str:
    rules = view.rules
    producing = view.turn + 1 >= rules.production.from_turn
    return templates.render(
        "orders.yaml",
        view=view,
        password=password,
        others=[side for side in view.world.relations if side != view.side],
        deployments=[(order.type, rules.map.name(order.at), order.cv) for order in deploy.by_default(view)],
        cities=holdings(view) if producing else [],
        groups=groups(view) if view.turn >= 0 else [],
    )
