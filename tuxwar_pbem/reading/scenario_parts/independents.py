"""Checking which sides are played, and giving the others a counter mix."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.typed import Reader


def check_sides(reader: Reader, rules: Rules, sides: Node) -> None:
    if len(rules.players) < 2 and not reader.faults:
        played = " that are not independent" if rules.independents else ""
        reader.fail(sides, f"A scenario needs at least two sides{played}.", "Add another.")
    winners = {side for goal in rules.victory.goals for side in goal.sides}
    for key, side in rules.sides.items():
        node = reader.source(side, sides)
        if not side.independent:
            if isinstance(node.value, dict) and "mix" not in map(str.lower, node.value):
                reader.fail(node, f"The side {key} has no `mix`.", "Add `mix:`, with its blocks of each type.")
        elif side.setup or key in rules.commands or key in winners:
            remedy = "Take out its `setup`, commands and goals, or `independent`."
            reader.fail(node, f"{key} are independent, so nobody plays them, and they cannot win.", remedy)


def with_garrisons(rules: Rules, units: Iterable[Unit]) -> Rules:
    """An independent side's counter mix has at least the blocks that it starts with."""
    if not rules.independents:
        return rules
    sides, units = dict(rules.sides), list(units)
    for key in rules.independents:
        mix = Counter(unit.type for unit in units if unit.side == key) | Counter(sides[key].mix)
        sides[key] = replace(sides[key], mix={code: mix[code] for code in rules.units if code in mix})
    return replace(rules, sides=sides)
