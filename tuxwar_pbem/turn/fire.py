"""The exchange of fire, in a battle or an air strike."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.battles import Extra, Fighter, Hit, Volley
from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import Cause, Hindrance, Lost
from tuxwar_pbem.game.rules import Light, Rules
from tuxwar_pbem.game.terms import Arm, Time
from tuxwar_pbem.turn.field import Field, Piece

_ARMS = tuple(Arm)
_FLAK_TARGETS = (Arm.AIR, Arm.NAVAL)


def ranked(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """As `by_strength`, but allies' equal blocks go by side, so that nothing rests on another side's ids."""
    order = rules.firing_order
    if len(found := list(pieces)) > 1:
        found.sort(key=lambda p: (-p.cv, -order[p.type], p.type, p.side, len(p.id), p.id))
    return found


def within_limits(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """The strongest combat units of each class, up to the stacking limit, which each side has to itself."""
    stacks: dict[tuple[str, int], list[Piece]] = {}
    for piece in ranked(rules, [piece for piece in pieces if piece.cv and piece.type in rules.fighting]):
        stacks.setdefault((piece.side, _ARMS.index(rules.arm[piece.type])), []).append(piece)
    return [piece for (_, arm), stack in sorted(stacks.items()) for piece in stack[: rules.stacking.of(_ARMS[arm])]]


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
        hits[Arm.GROUND] = kind.at_home_in[terrain]
    if in_garrison and kind.garrison:
        hits[Arm.GROUND] = max(kind.garrison, hits.get(Arm.GROUND, 0))
    arms = sorted((arm for arm in _ARMS if arm in hits), key=lambda arm: -hits[arm])
    return [(arm, hits[arm], {each for each, its in rules.arm.items() if its is arm}) for arm in arms]


class Army(Struct):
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
        self.before = {piece: piece.cv for piece in self.roster}

    def on_field(self) -> list[Piece]:
        return [piece for piece in self.roster if piece.cv and piece not in self.away]

    def in_turn(self, rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
        """The order in which blocks fire and take hits: strongest first.

        The enemy can tell like blocks apart by their parts in the fight, so ids settle a tie only after those.
        Between allies, the side that has lost fewer steps comes first.
        """
        found, order = ranked(rules, pieces), rules.firing_order
        if len(found) < 2:
            return found
        if self.due or (rules.edition > 1 and (self.flankers or self.supporters or self.formed or self.steps_lost)):
            found.sort(
                key=lambda p: (
                    -p.cv,
                    -order[p.type],
                    p.type,
                    p in self.supporters,
                    p in self.flankers,
                    p in self.formed,
                    self.due.get(p, 0),
                    self.steps_lost.get(p.side, 0),
                )
            )
        return found

    def fields_any(self, types: Container[str]) -> bool:
        for piece in self.roster:  # noqa: SIM110 (asked after every volley, and `any` takes thrice as long)
            if piece.cv and piece.type in types and piece not in self.away:
                return True
        return False

    def has_lost(self, percent: int, among: Sequence[Piece] | None = None) -> bool:
        pieces = self.roster if among is None else among
        before = now = 0
        for piece in pieces:
            before, now = before + self.before[piece], now + piece.cv
        return 100 * (before - now) >= percent * before

    def note_who_joined(self, place: Place) -> None:
        for piece in self.seen:
            piece.joined |= piece.target == place

    def fighters(self) -> list[Fighter]:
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
        self._field = turn
        self._label = f"{phase}/{segment(place)}"
        self._terrain = turn.rules.map.ground[place]
        self._pairs = ((first, second), (second, first))

    def round(self, number: int, fires: Callable[[Piece], bool], over: Callable[[], bool]) -> None:
        """Let each unit that `fires` shoot once, type by type, until the fight is `over`."""
        rules, order = self._field.rules, self._field.rules.firing_order
        ranks: dict[tuple[int, int], list[Piece]] = {}
        for place, (army, _) in enumerate(self._pairs):
            army.seen.update(present := army.on_field())
            for piece in filter(fires, present):
                ranks.setdefault((order[piece.type], place), []).append(piece)
        ended = over()
        for (_, place), rank in sorted(ranks.items()):
            army, enemy = self._pairs[place]
            for piece in army.in_turn(rules, rank) if len(rank) > 1 else rank:
                if piece.cv and ((self._volley(number, piece, army, enemy) and over()) or ended):
                    return

    def flak(self, number: int, fires: Callable[[Piece], bool]) -> None:
        """Let each block of troops that `fires` have its extra dice at the enemy's aircraft and ships."""
        rules = self._field.rules
        for army, enemy in self._pairs:
            enemy.seen.update(present := enemy.on_field())
            for arm in _FLAK_TARGETS:
                if not (targets := [each for each in present if rules.arm[each.type] is arm]):
                    continue
                gunners = [p for p in army.on_field() if p.type in rules.troops and arm in rules.units[p.type].hits]
                for piece in army.in_turn(rules, filter(fires, gunners)):
                    if any(each.cv for each in targets):
                        self._throw(number, piece, arm, rules.units[piece.type].hits[arm], Extra.FLAK)

    def pursue(self, number: int, pursuers: Iterable[Piece], routed: Army) -> None:
        rules = self._field.rules
        routed.double_defence = False
        for piece in ranked(rules, pursuers):
            if (needs := rules.units[piece.type].pursues) and routed.fields_any(rules.troops):
                self._throw(number, piece, Arm.GROUND, needs, Extra.PURSUIT)

    def _volley(self, number: int, piece: Piece, army: Army, enemy: Army) -> bool:
        """Fire at the class that is easiest to hit, and say whether that took a step."""
        rules = self._field.rules
        for target, needs, types in _aims(rules, piece.type, self._terrain, army.in_garrison):
            if enemy.fields_any(types):
                bonus = rules.combat.flank_bonus if piece in army.flankers else 0
                return self._throw(number, piece, target, needs + bonus)
        return False

    def _throw(self, number: int, piece: Piece, target: Arm, needs: int, extra: Extra | None = None) -> bool:
        army, enemy = self._pairs[piece not in self._pairs[0][0].before]
        count = self._field.rules.combat.flak if extra and extra is Extra.FLAK else piece.cv
        if self._best_hit:
            needs = min(needs, self._best_hit)
        # Dice are counted per side, never named by unit, so that no roll depends on an id that the enemy cannot see.
        numbers = range(army.dice_rolled + 1, army.dice_rolled + count + 1)
        dice = self._field.roll_each(f"{self._label}/{army.side} v {enemy.side}/fire", numbers)
        army.dice_rolled += count
        doubled = enemy.double_defence and target is Arm.GROUND
        steps: tuple[Hit, ...] = ()
        for die in dice:
            if die <= needs and (step := self._hit(enemy, target, doubled=doubled)):
                steps += (step,)
        self.volleys.append(
            Volley(number, piece.side, piece.id, piece.type, target, needs, dice, doubled, steps, extra)
        )
        return bool(steps)

    def _hit(self, army: Army, arm: Arm, *, doubled: bool) -> Hit | None:
        if doubled:
            army.half_hit = not army.half_hit
            if army.half_hit:
                return None
        rules, most = self._field.rules, 1
        strongest: list[Piece] = []
        for piece in army.roster:
            if piece.cv >= most and rules.arm[piece.type] is arm and piece not in army.away:
                strongest, most = [*strongest, piece] if piece.cv == most else [piece], piece.cv
        if not strongest:
            return None
        victim = strongest[0] if len(strongest) == 1 else army.in_turn(rules, strongest)[0]
        army.steps_lost[victim.side] = army.steps_lost.get(victim.side, 0) + 1
        before, victim.cv = victim.cv, rules.step_below(victim.type, victim.cv)
        return Hit(victim.id, victim.type, before, victim.cv, "" if victim.side == army.side else victim.side)
