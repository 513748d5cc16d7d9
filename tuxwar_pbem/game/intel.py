"""What each level of intelligence tells of a force."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import USUAL_RATIOS, Ratios, Rules
from tuxwar_pbem.game.terms import CONTACT, DETAILED, ESTIMATE, GROUND, LIMITED, Arm, Level, Odds, Stance
from tuxwar_pbem.game.units import Block

LEVELS = tuple(Level)
RANK = {level: rank for rank, level in enumerate(LEVELS)}
_BARE = (CONTACT, Level.NONE)
_NO_CV = dict.fromkeys(Arm, 0)


class Face(Struct, frozen=True, gc=False):
    """A block as another side sees it, with no id."""

    type: str
    cv: int


class Sighting(Struct, frozen=True, omit_defaults=True, gc=False):
    hex: Place
    turn: int
    level: Level
    cv: tuple[int, int] | None
    sides: tuple[str, ...] = ()
    arm: Arm | None = None
    types: tuple[str, ...] = ()
    """One entry for each block."""
    blocks: tuple[Face, ...] = ()
    stance: Stance | None = None
    survivors: tuple[Face, ...] = ()
    """The blocks that were seen to come through a battle, after this sighting was made."""
    earlier: "Sighting | None" = None
    """What was last known of the hex in more detail, beside a bare contact."""
    ally: bool = False
    gone: bool = False
    """The force was met here, but the hex was seen to be clear of it as the turn ended."""
    rumour: bool = False
    """It is hearsay, and may be false."""
    command: str = ""
    """Under couriers, whose blocks a friend's are."""


def faces(rules: Rules, blocks: Iterable[Block]) -> tuple[Face, ...]:
    """Blocks in an order that owes nothing to their ids."""
    found = [Face(block.type, block.cv) for block in blocks]
    if len(found) > 1:
        row = rules.row
        found.sort(key=lambda face: (row[face.type], -face.cv))
    return tuple(found)


def by_scouting(points: int, enemy_points: int, ratios: Ratios = USUAL_RATIOS) -> Level:
    if 100 * points < ratios.limited * enemy_points:
        return CONTACT
    if 100 * points < ratios.estimate * enemy_points:
        return LIMITED
    return ESTIMATE if 100 * points < ratios.detailed * enemy_points else DETAILED


def best(*levels: Level) -> Level:
    return max(levels, key=RANK.__getitem__)


def raised(level: Level, steps: int) -> Level:
    return LEVELS[min(RANK[level] + steps, len(LEVELS) - 1)]


def band(rules: Rules, cv: int, level: Level) -> tuple[int, int]:
    """The range of CV that is reported: bands that grow, halved for an estimate."""
    if level is DETAILED:
        return cv, cv
    low, high = 1, rules.scouting.first_band
    while cv > high:
        low, high = high + 1, rules.scouting.band_factor * high
    if level is LIMITED:
        return low, high
    middle = (low + high) // 2
    return (low, middle) if cv <= middle else (middle + 1, high)


def describe(
    rules: Rules,
    place: Place,
    turn: int,
    level: Level,
    sides: Iterable[str],
    blocks: Sequence[Block],
    stance: Stance | None = None,
) -> Sighting:
    """Cut the truth about a force down to what one level of intelligence tells."""
    if level in _BARE:
        return Sighting(place, turn, level, None)
    arm, cv = rules.arm, _NO_CV.copy()
    for block in blocks:
        cv[arm[block.type]] += block.cv
    total = sum(cv.values())
    most = GROUND if 2 * cv[GROUND] >= total else max(cv, key=cv.__getitem__)
    span, named = band(rules, total, level), tuple(sorted(sides))
    if level is LIMITED:
        return Sighting(place, turn, level, span, named, most)
    seen = faces(rules, blocks)
    types = tuple([face.type for face in seen])
    if level is ESTIMATE:
        return Sighting(place, turn, level, span, named, most, types)
    return Sighting(place, turn, level, span, named, most, types, seen, stance)


def judge(rules: Rules, own_cv: int, enemy: Sighting) -> Odds:
    """Compare a force with the middle of the range that it was told."""
    if enemy.cv is None:
        return Odds.UNKNOWN
    large, small = rules.scouting.odds
    theirs, ours = sum(enemy.cv), 2 * own_cv
    if theirs * large <= ours * small:
        return Odds.WEAKER
    return Odds.STRONGER if theirs * small >= ours * large else Odds.EVEN


def trusted(rules: Rules, sightings: Iterable[Sighting], place: Place, turn: int) -> Sighting | None:
    """The latest word of the enemy's strength in a hex, if it is fresh enough to judge by on this turn."""
    here = [each for each in sightings if each.hex == place and not each.ally and not each.gone]
    seen = here[0] if here else None
    if seen and not seen.cv and not seen.survivors:
        seen = seen.earlier
    if seen is None or turn - seen.turn > rules.scouting.trusted_for:
        return None
    left = sum([face.cv for face in seen.survivors])
    return replace(seen, cv=(left, left)) if left else seen


def as_ally(sighting: Sighting) -> Sighting:
    return replace(sighting, ally=True)
