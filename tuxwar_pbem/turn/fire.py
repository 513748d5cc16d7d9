"""The exchange of fire, in a battle or an air strike."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.battles import Extra, Fighter, Hit, Volley
from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import Cause, Hindrance, Lost
from tuxwar_pbem.game.rules import Light, Rules
from tuxwar_pbem.game.terms import AIR, GROUND, NAVAL, Arm, Time
from tuxwar_pbem.turn.field import Field, Piece

_ARMS = tuple(Arm)
_FLAK_TARGETS = (AIR, NAVAL)
_FLAK = Extra.FLAK


def ranked(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """As `by_strength`, but allies' equal blocks go by side, so that nothing rests on another side's ids."""
    if len(found := list(pieces)) > 1:
        order = rules.firing_order
        found.sort(key=lambda p: (-p.cv, -order[p.type], p.type, p.side, len(p.id), p.id))
    return found


def within_limits(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """The strongest combat units of each class, up to the stacking limit, which each side has to itself."""
    limits, arm = rules.stack_of, rules.arm
    stacks: dict[tuple[str, int], list[Piece]] = {}
    for piece in ranked(rules, pieces):
        if piece.cv and piece.type in limits:
            stack = stacks.setdefault((piece.side, _ARMS.index(arm[piece.type])), [])
            if len(stack) < limits[piece.type]:
                stack.append(piece)
    roster = []
    for key in sorted(stacks):
        roster += stacks[key]
    return roster


def muster(rules: Rules, place: Place, pieces: Sequence[Piece]) -> list[Piece]:
    """Those within the limits. Any other that was sent to this hex is noted as left out."""
    roster = within_limits(rules, pieces)
    if len(roster) < len(pieces):
        hinder((piece for piece in pieces if piece not in roster), place, Hindrance.STACKING)
    return roster


def hinder(pieces: Iterable[Piece], place: Place, why: Hindrance, time: Time | None = None) -> None:
    for piece in pieces:
        if piece.target == place:
            piece.hindrance, piece.missed = why, time


def has_cover(rules: Rules, place: Place) -> bool:
    return place in rules.map.pp or rules.map.ground[place] in rules.combat.cover


@lru_cache(maxsize=1 << 10)
def _aims(rules: Rules, code: str, terrain: str, in_garrison: bool) -> list[tuple[Arm, int, set[str]]]:
    """The classes that a type can fire at, the easiest first, each with the roll that hits it and its types."""
    kind = rules.units[code]
    hits = dict(kind.hits)
    if terrain in kind.at_home_in:
        hits[GROUND] = kind.at_home_in[terrain]
    if in_garrison and kind.garrison:
        hits[GROUND] = max(kind.garrison, hits.get(GROUND, 0))
    arms = sorted((arm for arm in _ARMS if arm in hits), key=lambda arm: -hits[arm])
    return [(arm, hits[arm], {each for each, its in rules.arm.items() if its is arm}) for arm in arms]


class Army(Struct, gc=False):
    """One side of a fight, with any allies that it leads."""

    side: str
    roster: list[Piece]
    supporters: Sequence[Piece] = ()
    flankers: Sequence[Piece] = ()
    away: set[Piece] = set()
    """Those not on the field this round."""
    seen: set[Piece] = set()
    formed: Sequence[Piece] = ()
    """The troops that are not in its column."""
    double_defence: bool = False
    in_garrison: bool = False
    half_hit: bool = False
    dice_rolled: int = 0
    before: dict[Piece, int] = {}
    due: dict[Piece, int] = {}
    """The round in which each block that marches to the guns comes in."""
    steps_lost: dict[str, int] = {}

    def __post_init__(self) -> None:
        for piece in self.roster:
            self.before[piece] = piece.cv

    def expect(self, piece: Piece, number: int) -> None:
        """Add a block that marches to the guns, and comes in a later round."""
        self.roster.append(piece)
        self.before[piece], self.due[piece] = piece.cv, number

    def on_field(self) -> list[Piece]:
        return [piece for piece in self.roster if piece.cv and piece not in self.away]

    def in_turn(self, rules: Rules, pieces: list[Piece]) -> list[Piece]:
        """The order in which blocks fire and take hits: strongest first.

        The enemy can tell like blocks apart by their parts in the fight, so ids settle a tie only after those.
        Between allies, the side that has lost fewer steps comes first.
        """
        parts = self.flankers or self.supporters or self.formed or self.steps_lost
        if not self.due and not (parts and rules.edition > 1):
            return ranked(rules, pieces)
        order = rules.firing_order
        return sorted(
            pieces,
            key=lambda p: (
                -p.cv,
                -order[p.type],
                p.type,
                p in self.supporters,
                p in self.flankers,
                p in self.formed,
                self.due.get(p, 0),
                self.steps_lost.get(p.side, 0),
                p.side,
                len(p.id),
                p.id,
            ),
        )

    def fields_any(self, types: Container[str]) -> bool:
        for piece in self.roster:  # noqa: SIM110 (asked after every volley, and `any` takes thrice as long)
            if piece.cv and piece.type in types and piece not in self.away:
                return True
        return False

    def shrugs_off(self) -> bool:
        """With double defence, only every second hit tells."""
        self.half_hit = not self.half_hit
        return self.half_hit

    def has_lost(self, percent: int, pieces: Iterable[Piece]) -> bool:
        before = now = 0
        for piece in pieces:
            before, now = before + self.before[piece], now + piece.cv
        return 100 * (before - now) >= percent * before

    def note_who_joined(self, place: Place) -> None:
        for piece in self.seen:
            piece.joined |= piece.target == place

    def fighters(self, sides: Container[str]) -> list[Fighter]:
        return [
            Fighter(
                p.side,
                p.id,
                p.type,
                cv,
                p.cv,
                p in self.supporters,
                p in self.flankers,
                p in self.seen,
                p in self.formed,
                self.due.get(p, 0),
            )
            for p, cv in self.before.items()
            if p.side in sides
        ]

    def losses(self, place: Place, cause: Cause) -> list[Lost]:
        return [Lost(p.side, p.id, place, cv, p.cv, cause) for p, cv in self.before.items() if p.cv != cv]


class Firefight:
    """Two armies in a hex. `first` fires first within each type."""

    def __init__(
        self, turn: Field, phase: str, place: Place, first: Army, second: Army, light: Light | None = None
    ) -> None:
        self._best_hit = light.best_hit if light else None
        self.volleys: list[Volley] = []
        self._field, self._rules = turn, turn.rules
        self._label = f"{phase}/{segment(place)}"
        self._terrain = turn.rules.map.ground[place]
        self._pairs = ((first, second), (second, first))

    def round(self, number: int, silent: Container[Piece], over: Callable[[], bool]) -> None:
        """Let each unit that is not `silent` shoot once, type by type, until the fight is `over`."""
        order = self._rules.firing_order
        ranks: dict[tuple[int, int], list[Piece]] = {}
        for place in (0, 1):
            army = self._pairs[place][0]
            for piece in army.roster:
                if piece.cv and piece not in army.away:
                    army.seen.add(piece)
                    if piece not in silent:
                        ranks.setdefault((order[piece.type], place), []).append(piece)
        ended = over()
        for key in sorted(ranks):
            rank, (army, enemy) = ranks[key], self._pairs[key[1]]
            for piece in army.in_turn(self._rules, rank) if len(rank) > 1 else rank:
                if piece.cv and ((self._volley(number, piece, army, enemy) and over()) or ended):
                    return

    def flak(self, number: int, silent: Container[Piece]) -> None:
        """Let each block of troops that is not `silent` have its extra dice at the enemy's aircraft and ships."""
        rules, arms = self._rules, self._rules.arm
        for army, enemy in self._pairs:
            exposed: dict[Arm, list[Piece]] = {}
            for piece in enemy.roster:
                if piece.cv and piece not in enemy.away:
                    enemy.seen.add(piece)
                    if arms[piece.type] is not GROUND:
                        exposed.setdefault(arms[piece.type], []).append(piece)
            for arm in filter(exposed.__contains__, _FLAK_TARGETS) if exposed else ():
                gunners = [p for p in army.on_field() if p.type in rules.troops and arm in rules.units[p.type].hits]
                for piece in army.in_turn(rules, gunners):
                    if piece not in silent and any(each.cv for each in exposed[arm]):
                        self._throw(number, piece, army, enemy, arm, rules.units[piece.type].hits[arm], _FLAK)

    def pursue(self, number: int, pursuers: Iterable[Piece], routed: Army) -> None:
        rules, army = self._rules, self._pairs[self._pairs[0][0] is routed][0]
        routed.double_defence = False
        for piece in ranked(rules, pursuers):
            if (needs := rules.units[piece.type].pursues) and routed.fields_any(rules.troops):
                self._throw(number, piece, army, routed, GROUND, needs, Extra.PURSUIT)

    def _volley(self, number: int, piece: Piece, army: Army, enemy: Army) -> bool:
        """Fire at the class that is easiest to hit, and say whether that destroyed a block."""
        for target, needs, types in _aims(self._rules, piece.type, self._terrain, army.in_garrison):
            if enemy.fields_any(types):
                bonus = self._rules.combat.flank_bonus if piece in army.flankers else 0
                return self._throw(number, piece, army, enemy, target, needs + bonus)
        return False

    def _throw(
        self, number: int, piece: Piece, army: Army, enemy: Army, target: Arm, needs: int, extra: Extra | None = None
    ) -> bool:
        count = self._rules.combat.flak if extra is _FLAK else piece.cv
        if self._best_hit and needs > self._best_hit:
            needs = self._best_hit
        # Dice are counted per side, never named by unit, so that no roll depends on an id that the enemy cannot see.
        dice = self._field.roll_each(f"{self._label}/{army.side} v {enemy.side}/fire", army.dice_rolled + 1, count)
        army.dice_rolled += count
        doubled, destroyed = enemy.double_defence and target is GROUND, False
        steps: tuple[Hit, ...] = ()
        for die in dice:
            if die <= needs and not (doubled and enemy.shrugs_off()) and (step := self._hit(enemy, target)):
                steps += (step,)
                destroyed |= not step.after
        self.volleys.append(
            Volley(number, piece.side, piece.id, piece.type, target, needs, dice, doubled, steps, extra)
        )
        return destroyed

    def _hit(self, army: Army, arm: Arm) -> Hit | None:
        rules, arms, most = self._rules, self._rules.arm, 1
        strongest: list[Piece] = []
        for piece in army.roster:
            if piece.cv >= most and arms[piece.type] is arm and piece not in army.away:
                strongest, most = [*strongest, piece] if piece.cv == most else [piece], piece.cv
        if not strongest:
            return None
        victim = strongest[0] if len(strongest) == 1 else army.in_turn(rules, strongest)[0]
        army.steps_lost[victim.side] = army.steps_lost.get(victim.side, 0) + 1
        before, victim.cv = victim.cv, rules.step_below(victim.type, victim.cv)
        return Hit(victim.id, victim.type, before, victim.cv, "" if victim.side == army.side else victim.side)
