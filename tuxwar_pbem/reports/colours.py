"""Each side's colour, the same on maps and pages."""

from itertools import cycle
from math import dist

from tuxwar_pbem.game.rules import Rules

# Okabe and Ito's colours come first, then others that differ from them in lightness or along the blue-yellow axis,
# which colour-blind readers keep. No eighteen colours are distinct to every eye, so maps also letter each side.
_PALETTE = (
    *("#0072b2", "#e69f00", "#cc79a7", "#2b2b2b", "#56b4e9", "#f0e442", "#009e73", "#d55e00", "#332288"),
    *("#882255", "#99ddcc", "#664411", "#bbaaee", "#999933", "#ffbbaa", "#11554a", "#8844cc", "#8a8f98"),
)
_TOO_NEAR = 70


def side_colours(rules: Rules) -> dict[str, str]:
    """Each side's `#rrggbb`: its own if the scenario gives one, or else one that is unlike those given."""
    given = {key: "#" + side.colour.removeprefix("#").lower() for key, side in rules.sides.items() if side.colour}

    def taken(colour: str) -> bool:
        return any(dist(channels(colour), channels(other)) < _TOO_NEAR for other in given.values())

    spare = cycle(sorted(_PALETTE, key=taken))
    return {key: given.get(key) or next(spare) for key in rules.sides}


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue
