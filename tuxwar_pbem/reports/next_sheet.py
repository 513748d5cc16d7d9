"""The sheet that comes with a report. Its orders are all comments, so that sent as it is, it changes nothing."""

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.reports.ground.places import blank
from tuxwar_pbem.reports.position import groups, holdings, with_pp
from tuxwar_pbem.reports.render import Templates


def next_sheet(templates: Templates, view: View, password: str) -> str:
    rules = view.rules
    producing = bool(rules.produces or view.treasury) and view.turn + 1 >= rules.production.from_turn
    free = (city for city in holdings(view) if city.hex not in view.world.sieges)
    cities = [city for city in free if view.spender(city.hex) == view.seat] if producing else []
    return templates.render(
        "orders.yaml",
        view=view,
        password=password,
        others=[side for side in view.world.relations if side != view.side and side in view.rules.players],
        teammates=[each.seat for each in view.generals if each.seat != view.seat and not each.resigned],
        deployments=[(order.type, rules.map.name(order.at), order.cv) for order in deploy.by_default(view)],
        cities=cities,
        purse=with_pp(rules, cities) + (f"; the treasury {view.treasury}" if view.treasury else ""),
        blank=blank(rules.map),
        groups=groups(view) if view.turn >= 0 else [],
    )
