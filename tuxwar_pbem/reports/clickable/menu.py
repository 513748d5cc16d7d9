"""Everything that a seat may order, sorted from the candidates that `options` judges."""

from collections.abc import Container, Sequence
from itertools import count, islice

from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import guns
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.legs import legs_of, on_the_walls
from tuxwar_pbem.reading.sheets import addressees
from tuxwar_pbem.reports.clickable import stances
from tuxwar_pbem.reports.clickable.forces import Forces
from tuxwar_pbem.reports.clickable.works import offers_of
from tuxwar_pbem.reports.position import Group, groups

_MOST_UNBUILT = 150
"""With more pairs of a type and a city than this, a block is given no order on the turn that it is built."""
_AT_WALLS = {"shut_in: yes": "behind the walls", "shut_in: no": "outside the walls", "assault: no": "no assault"}


def menu_of(view: View, grouped: Sequence[Group] | None = None) -> dict[str, object]:
    """`grouped` has the View's `groups`, if they are at hand."""
    rules, draft = view.rules, Draft.of(view)
    offers = offers_of(view, draft) if view.playing else []
    forces = Forces(view, draft)
    forces.add_standing(draft.units.values() if view.playing else ())
    unbuilt = dict.fromkeys((offer.adds.type, offer.adds.place) for offer in offers if offer.adds)
    if len(unbuilt) <= _MOST_UNBUILT and view.turn >= 0:
        forces.add_unbuilt(unbuilt)
    producing = view.turn + 1 >= rules.production.from_turn
    taken, built = draft.all_units, {code for code, _ in unbuilt}
    doing = {unit.id: group.doing for group in grouped or groups(view) for unit in group.units}
    ends = {unit.id: leg.end for leg in legs_of(draft, []) for unit in leg.units}
    return {
        "blocks": [
            {
                "id": unit.id,
                "name": unit.name,
                "type": unit.type,
                "cv": unit.cv,
                "place": unit.hex,
                "end": ends.get(unit.id, unit.hex),
                "doing": doing.get(unit.id, ""),
                "busy": unit.route is not None,
            }
            for unit in draft.units.values()
        ],
        "others": [[unit.type, unit.hex] for unit in draft.others.values()],
        "types": {
            code: {
                "name": kind.name,
                "arm": kind.arm,
                "stacks": code in rules.fighting,
                "troops": code in rules.troops,
                "eats": code in rules.fighting and code not in rules.ships,
                "ids": _free_ids(code, min(draft.in_pool(code), len(offers)), taken) if code in built else [],
            }
            for code, kind in rules.units.items()
        },
        "stacking": rules.stacking,
        "garrisons": [[arm, city, n] for (city, arm), n in on_the_walls(draft, draft.others.values()).items()],
        "pp": draft.pp if producing else {},
        "saved": draft.in_treasury if producing else 0,
        "offers": offers,
        "spendAll": {"reinforce": "all"} if any("reinforce" in offer.fields for offer in offers) else None,
        "texts": [{"label": "Special order", "key": "special"}, {"label": "Name", "key": "as", "block": "name"}],
        "heirs": {"key": "for", "seats": [seat for seat in rules.commands.get(view.side, ()) if seat != view.seat]},
        "words": addressees(rules),
        "phrases": {f"support: {guns.any_word(draft)}": "to any guns", "reinforce: all": "spend the rest on steps"}
        | (_AT_WALLS if rules.walls else {}),
        **forces.data(),
        **stances.data(view),
    }


def _free_ids(code: str, most: int, taken: Container[str]) -> list[str]:
    """The ids that new blocks of a type would take, in turn."""
    free = (name for number in count(1) if (name := f"{code}{number}") not in taken)
    return list(islice(free, most))
