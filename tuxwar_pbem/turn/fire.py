"""The exchange of fire, in a battle or an air strike."""

from collections.abc import Callable, Container, Iterable, Sequence

from msgspec import Struct

from tuxwar_pbem.game.battles import Extra, Fighter, Hit, Volley
from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import Cause, Hindrance, Lost
from tuxwar_pbem.game.rules import Light, Rules
from tuxwar_pbem.game.terms import Arm, Time
from tuxwar_pbem.turn.field import Field, Piece

_ARMS = tuple(Arm)


def ranked(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """As `by_strength`, but allies' equal blocks go by side, so that nothing rests on another side's ids."""
    order = rules.firing_order
    return sorted(pieces, key=lambda p: (-p.cv, -order[p.type], p.type, p.side, len(p.id), p.id))


def within_limits(rules: Rules, pieces: Iterable[Piece]) -> list[Piece]:
    """The strongest combat units of each class, up to the stacking limit, which each side has to itself."""
    able = ranked(rules, (piece for piece in pieces if piece.cv and piece.type in rules.fighting))
    return [
        piece
        for side in sorted({piece.side for piece in able})
        for arm in _ARMS
        for piece in [p for p in able if rules.arm[p.type] is arm and p.side == side][: rules.stacking.of(arm)]
    ]


def muster(rules: Rules, place: Place, pieces: Sequence[Piece]) -> list[Piece]:
    """Those within the limits. Any other that was sent to this hex is noted as left out."""
    roster = within_limits(rules, pieces)
    hinder((piece for piece in pieces if piece not in roster), place, Hindrance.STACKING)
    return roster


def hinder(pieces: Iterable[Piece], place: Place, why: Hindrance, time: Time | None = None) -> None:
    for piece in pieces:
        if piece.target == place:
            piece.hindrance, piece.missed = why, time


def has_cover(rules: Rules, place: Place) -> bool:
    return place in rules.map.pp or rules.map.ground[place] in rules.combat.cover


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
        before = sum(self.before[piece] for piece in pieces)
        return 100 * (before - sum(piece.cv for piece in pieces)) >= percent * before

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
        for (_, place), rank in sorted(ranks.items()):
            for piece in self._pairs[place][0].in_turn(rules, [piece for piece in rank if piece.cv]):
                self._volley(number, piece, *self._pairs[place])
                if over():
                    return

    def flak(self, number: int, fires: Callable[[Piece], bool]) -> None:
        """Let each block of troops that `fires` have its extra dice at the enemy's aircraft and ships."""
        rules = self._field.rules
        for army, enemy in self._pairs:
            enemy.seen.update(present := enemy.on_field())
            for arm in (Arm.AIR, Arm.NAVAL):
                if not (targets := [each for each in present if rules.arm[each.type] is arm]):
                    continue
                for piece in army.in_turn(rules, filter(fires, army.on_field())):
                    needs = rules.units[piece.type].hits.get(arm)
                    if needs and piece.type in rules.troops and any(each.cv for each in targets):
                        self._throw(number, piece, arm, needs, Extra.FLAK)

    def pursue(self, number: int, pursuers: Iterable[Piece], routed: Army) -> None:
        rules = self._field.rules
        routed.double_defence = False
        for piece in ranked(rules, pursuers):
            if (needs := rules.units[piece.type].pursues) and routed.fields_any(rules.troops):
                self._throw(number, piece, Arm.GROUND, needs, Extra.PURSUIT)

    def _volley(self, number: int, piece: Piece, army: Army, enemy: Army) -> None:
        rules = self._field.rules
        kind = rules.units[piece.type]
        hits = kind.hits
        if self._terrain in kind.at_home_in:
            hits = hits | {Arm.GROUND: kind.at_home_in[self._terrain]}
        if army.in_garrison and kind.garrison:
            hits = hits | {Arm.GROUND: max(kind.garrison, hits.get(Arm.GROUND, 0))}
        present = {rules.arm[each.type] for each in enemy.on_field()}
        targets = [arm for arm in _ARMS if arm in present and arm in hits]
        if not targets:
            return
        target = max(targets, key=hits.__getitem__)
        self._throw(number, piece, target, hits[target] + (rules.combat.flank_bonus if piece in army.flankers else 0))

    def _throw(self, number: int, piece: Piece, target: Arm, needs: int, extra: Extra | None = None) -> None:
        army, enemy = self._pairs[piece not in self._pairs[0][0].before]
        count = self._field.rules.combat.flak if extra is Extra.FLAK else piece.cv
        needs = min(needs, self._best_hit or needs)
        # Dice are counted per side, never named by unit, so that no roll depends on an id that the enemy cannot see.
        label = f"{self._label}/{army.side} v {enemy.side}/fire"
        dice = tuple([self._field.roll(f"{label}/{army.dice_rolled + each + 1}") for each in range(count)])
        army.dice_rolled += count
        doubled = enemy.double_defence and target is Arm.GROUND
        steps = [step for die in dice if die <= needs and (step := self._hit(enemy, target, doubled=doubled))]
        self.volleys.append(
            Volley(number, piece.side, piece.id, piece.type, target, needs, dice, doubled, tuple(steps), extra)
        )

    def _hit(self, army: Army, arm: Arm, *, doubled: bool) -> Hit | None:
        rules = self._field.rules
        targets = [piece for piece in army.on_field() if rules.arm[piece.type] is arm]
        if doubled:
            army.half_hit = not army.half_hit
        if not targets or (doubled and army.half_hit):
            return None
        victim = army.in_turn(rules, targets)[0]
        army.steps_lost[victim.side] = army.steps_lost.get(victim.side, 0) + 1
        before, victim.cv = victim.cv, rules.step_below(victim.type, victim.cv)
        return Hit(victim.id, victim.type, before, victim.cv, "" if victim.side == army.side else victim.side)
