"""A scenario's public rules. Every number that the turn uses is here."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.almanac.calendar import Calendar
from tuxwar_pbem.game.almanac.climate import Season, Weather
from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.almanac.stakes import Points, Treasury
from tuxwar_pbem.game.formats import written
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.matrix import Cell, Count, DieRoll, Positive
from tuxwar_pbem.game.references import CityName, Colour, Name, SideKey, SymbolWord, TerrainWord, TypeCode
from tuxwar_pbem.game.seats import Command, Seat
from tuxwar_pbem.game.sieges import Sieges
from tuxwar_pbem.game.terms import Arm, Duty, Edge, Odds, Period, Stance, Time

Range = Annotated[int, Meta(ge=0, le=30)]
Pace = Annotated[int, Meta(ge=1, le=30)]
Strength = Annotated[int, Meta(ge=1, le=99)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Edition = Annotated[int, Meta(ge=1, le=2)]


class UnitType(Struct, frozen=True, omit_defaults=True, rename={"arm": "class"}):
    """One row of the unit table. Rows are in firing order."""

    name: Name
    arm: Arm
    move: Pace
    hits: dict[Arm, DieRoll] = {}
    """The highest roll that hits each class."""
    scout: Count = 0
    duty: Duty = Duty.COMBAT
    steps: Annotated[tuple[Strength, ...], Meta(min_length=1)] = (1, 2, 3, 4)
    fires_with: TypeCode | None = None
    invades: bool = False
    canals: bool = True
    intercepts: Range = 0
    at_home_in: dict[TerrainWord, DieRoll] = {}
    """Terrain that does not stop it, with the roll that hits ground units there."""
    reinforced_anywhere: bool = False
    points: Count = 25
    """Army points for each point of CV, on a tabletop."""
    cost: Count | None = None
    """The pp that a step costs, if not the usual."""
    garrison: DieRoll | None = None
    """The roll that hits ground units when it defends a city as the holder."""
    pursues: DieRoll | None = None
    """The roll that hits a routed enemy."""
    symbol: SymbolWord | None = None
    """What its counters show, if not the usual for its class and speed."""


class BuildRule(Struct, frozen=True, omit_defaults=True):
    """Restrictions on some of a side's types. Every rule that names a type applies to it."""

    types: tuple[TypeCode, ...]
    build: bool = True
    build_at: tuple[CityName, ...] = ()
    reinforce_at: tuple[CityName, ...] = ()
    reinforce_traces_to: tuple[CityName, ...] = ()
    needs_edge: Edge | None = None
    max_cv: Strength | None = None
    steps_a_turn: Positive | None = None
    cost: Count | None = None
    why: str = ""


class Setup(Struct, frozen=True, omit_defaults=True):
    """The blocks that a side places in its free cities on turn 0."""

    types: tuple[TypeCode, ...]
    """In the order that they are placed when the side does not choose."""
    cv_per_pp: Positive = 2
    only_at: dict[TypeCode, tuple[CityName, ...]] = {}


class Side(Struct, frozen=True, omit_defaults=True):
    name: Name
    mix: dict[TypeCode, Count] = written({})
    aggression: Count = 2
    colour: Colour | None = None
    needs_garrisons: bool = False
    merges: tuple[TypeCode, ...] = ()
    builds: tuple[BuildRule, ...] = ()
    setup: Setup | None = None
    independent: bool = False
    """It has no seat: its blocks only hold their places, and it cannot win."""


class Stacking(Struct, frozen=True):
    ground: Positive
    air: Positive
    naval: Positive

    def of(self, arm: Arm) -> int:
        limit: int = getattr(self, arm)
        return limit


class Movement(Struct, frozen=True):
    stopped_by: tuple[TerrainWord, ...]
    road: Pace
    convoy: Pace
    rebase: Pace
    """How many times its Move an aircraft flies to a new base."""


class Ratios(Struct, frozen=True):
    """The scouting points that each level of intelligence takes, as a percentage of the enemy's."""

    limited: Positive
    estimate: Positive
    detailed: Positive


USUAL_RATIOS = Ratios(50, 100, 200)


class Scouting(Struct, frozen=True, omit_defaults=True):
    stance_factor: Positive
    out_scouts: Positive
    sight: Range
    scout_sight: Range
    recon_sight: Range
    first_band: Positive
    odds: tuple[Positive, Positive]
    """The ratio, large to small, at which one force is stronger than another."""
    give_battle: tuple[Odds, ...]
    levels: Ratios = USUAL_RATIOS
    band_factor: Annotated[int, Meta(ge=2, le=10)] = 2
    """How many times higher each band of CV reaches than the last."""
    trusted_for: Range = 0
    """For how many turns a sighting lets a force judge an enemy that it learns nothing new of."""


class Light(Struct, frozen=True, omit_defaults=True):
    """What a time of day does to a battle."""

    rounds: Pace
    aircraft_from: Count = 1
    """The first round in which aircraft take part; 0 for none."""
    flank_march: bool = True
    ambush: bool = True
    pursuit: bool = True
    cover: bool = True
    """Whether anyone has double defence."""
    best_hit: DieRoll | None = None
    """No higher roll than this hits, whatever the block."""


class Pursuit(Struct, frozen=True):
    rout: Percent
    """The share of its troops' CV that a side must have lost, on breaking off, to be pursued."""
    stances: tuple[Stance, ...]
    """Those in which the winner pursues."""


class Guns(Struct, frozen=True):
    """How troops next door come to a battle."""

    from_round: Annotated[int, Meta(ge=2, le=30)] = 2
    arrives_on: DieRoll = 3
    """The lowest roll that brings them in. They roll once a round."""
    bounds: Pace = 2
    """How many bounds of a tabletop game count as a round."""


class Combat(Struct, frozen=True, omit_defaults=True):
    times: dict[Time, Light]
    cover: tuple[TerrainWord, ...]
    break_off: Percent
    flank_share: Percent
    flank_from_round: Positive
    flank_arrives_on: DieRoll
    flank_bonus: Count
    cornered_result: Positive
    flak: Range = 0
    """The extra dice that each block of troops rolls in a round at enemy aircraft, and again at enemy ships."""
    pursuit: Pursuit | None = None
    guns: Guns | None = None


class Supply(Struct, frozen=True):
    overland: Range


class Production(Struct, frozen=True):
    from_turn: Positive
    step_cost: Count


class Couriers(Struct, frozen=True, omit_defaults=True):
    speed: Annotated[int, Meta(ge=1, le=1000)]
    """Move a turn."""
    captured_on: Annotated[int, Meta(ge=0, le=6)] = 3
    """The highest roll on which a courier is captured as he enters a place that holds enemy troops."""
    captured_beside_on: Annotated[int, Meta(ge=0, le=6)] = 1
    """The same for a place beside them."""
    patience: Annotated[int, Meta(ge=1, le=100)] = 20
    """For how many turns he rides before he gives up."""


class OpeningBattle(Struct, frozen=True, omit_defaults=True):
    """A battle that is fought whatever the stances, if troops of two hostile sides start the turn there."""

    turn: Positive
    at: CityName
    as_result: Positive
    binds_both: bool = True
    """If not, the side without the initiative may march away from it."""


class Goal(Struct, frozen=True, omit_defaults=True):
    """One way to win. All that it names must hold at once."""

    side: SideKey | tuple[SideKey, ...] | None = None
    """Several sides count their cities together, and win together."""
    own: tuple[CityName, ...] = ()
    boards: Count = 0
    pp: Count = 0
    points: Count = 0

    @property
    def sides(self) -> tuple[str, ...]:
        """Empty if any side may reach it, by itself."""
        return (self.side,) if isinstance(self.side, str) else tuple(dict.fromkeys(self.side or ()))


class Victory(Struct, frozen=True, omit_defaults=True):
    goals: tuple[Goal, ...] = ()
    decider: CityName | None = None
    """The city whose owner wins if several sides qualify."""
    alone: bool = False
    """An alliance does not add up its pp after the last turn. In the first edition it never does."""


class Rules(Struct, frozen=True, eq=False, dict=True, kw_only=True, omit_defaults=True):
    title: Name
    edition: Edition = 1
    """Which procedures the turn follows. A campaign keeps the edition that it began with."""
    story: str = written("")
    start_turn: Count = written(1)
    public_setup: bool = written(False)
    diplomacy: bool = written(False)
    default_owner: SideKey | None = written(None)
    """The side that owns whatever no other holds."""
    symbols: Period | None = None
    """The set that counters are drawn from."""
    sides: dict[SideKey, Side]
    commands: dict[SideKey, dict[Seat, Command]] = {}
    """A side's first is its chief."""
    couriers: Couriers | None = None
    """Without them, a side's commands share one View, and allies what they see."""
    units: dict[TypeCode, UnitType]
    stacking: Stacking
    movement: Movement
    scouting: Scouting
    combat: Combat
    supply: Supply
    production: Production
    matrix: tuple[Cell, ...]
    opening_battle: OpeningBattle | None = written(None)
    victory: Victory = written(Victory())
    calendar: Calendar | None = None
    last_turn: Positive | None = None
    """A campaign's own setting comes before this."""
    seasons: dict[str, Season] = {}
    weather: Weather | None = None
    events: tuple[Scripted, ...] = ()
    """Only those that are foretold to every side. The scenario has them all."""
    points: Points | None = None
    treasury: Treasury | None = None
    sieges: Sieges | None = None
    map: Map

    @cached_property
    def seats(self) -> dict[Seat, str]:
        """Each seat's side, in the order of the sides' keys, and each chief before his other commands."""
        return {seat: side for side in sorted(self.players) for seat in self.seats_of(side)}

    @cached_property
    def players(self) -> dict[str, Side]:
        """The sides that are not independent."""
        return {key: side for key, side in self.sides.items() if not side.independent}

    @cached_property
    def independents(self) -> frozenset[str]:
        return frozenset(self.sides.keys() - self.players.keys())

    @cached_property
    def produces(self) -> bool:
        """Whether anything can be bought. If not, players are told nothing of pp."""
        prices = (self.production.step_cost, *(kind.cost for kind in self.units.values()))
        free = 0 in prices or any(rule.cost == 0 for side in self.sides.values() for rule in side.builds)
        granted = any(event.treasury or event.pp for event in self.events)
        return bool(any(self.map.pp.values()) or self.treasury or granted or free)

    @cached_property
    def picks_time(self) -> bool:
        """Whether battles have more than one time of day. If not, players are told of none."""
        return len(self.combat.times) > 1

    @cached_property
    def walls(self) -> frozenset[Place]:
        """The walled cities."""
        return frozenset(map(self.map.at, self.sieges.walls if self.sieges else ()))

    def seats_of(self, side: str) -> tuple[Seat, ...]:
        return tuple(self.commands.get(side) or (side,))

    def chief(self, side: str) -> Seat:
        return self.seats_of(side)[0]

    def command(self, seat: Seat) -> Command | None:
        """None for a side that has no commands."""
        return self.commands.get(self.seats.get(seat, seat), {}).get(seat)

    def seat_name(self, seat: Seat) -> str:
        """A command's name, or a side's."""
        return (self.command(seat) or self.sides[seat]).name

    def reached(self, keys: Iterable[str]) -> tuple[Seat, ...]:
        """The seats that some addressees stand for. A side's key reaches all of its commands."""
        wanted = set(keys)
        return tuple(seat for seat, side in self.seats.items() if seat in wanted or side in wanted)

    def precedence(self, side: str, turn: int) -> tuple[Seat, ...]:
        """Whose orders stand where teammates' clash. The chief is first until turn 1, and then each is in turn."""
        seats = self.seats_of(side)
        first = max(0, turn - 1) % len(seats)
        return seats[first:] + seats[:first]

    @cached_property
    def arm(self) -> dict[str, Arm]:
        return {code: kind.arm for code, kind in self.units.items()}

    @cached_property
    def fighting(self) -> frozenset[str]:
        """The types that are combat units."""
        return frozenset(code for code, kind in self.units.items() if kind.duty is Duty.COMBAT)

    @cached_property
    def stack_of(self) -> dict[str, int]:
        """For each combat type, how many blocks of its class a side may have in a place."""
        return {code: self.stacking.of(self.arm[code]) for code in self.fighting}

    @cached_property
    def troops(self) -> frozenset[str]:
        return frozenset(code for code in self.fighting if self.arm[code] is Arm.GROUND)

    @cached_property
    def ships(self) -> frozenset[str]:
        return frozenset(code for code in self.units if self.arm[code] is Arm.NAVAL)

    @cached_property
    def aircraft(self) -> frozenset[str]:
        return frozenset(code for code in self.units if self.arm[code] is Arm.AIR)

    @cached_property
    def resources(self) -> tuple[str, ...]:
        """The types that grow at resource centres."""
        return tuple(code for code, kind in self.units.items() if kind.duty is Duty.RESOURCE)

    @cached_property
    def scouts(self) -> frozenset[str]:
        return frozenset(filter(self.can_scout, self.units))

    @cached_property
    def interceptors(self) -> frozenset[str]:
        return frozenset(code for code, kind in self.units.items() if kind.intercepts)

    @cached_property
    def pursuers(self) -> frozenset[str]:
        return frozenset(code for code in self.troops if self.units[code].pursues and self.combat.pursuit)

    @cached_property
    def row(self) -> dict[str, int]:
        return {code: row for row, code in enumerate(self.units)}

    @cached_property
    def firing_order(self) -> dict[str, int]:
        return {code: self.row[kind.fires_with or code] for code, kind in self.units.items()}

    @cached_property
    def cells(self) -> dict[tuple[Stance, Stance], Cell]:
        """The matrix, by its pairs of stances both ways round."""
        return {pair: cell for cell in self.matrix for pair in (cell.pair, (cell.pair[1], cell.pair[0]))}

    def result(self, number: int) -> Cell:
        return next(cell for cell in self.matrix if cell.result == number)

    def can_scout(self, code: str) -> bool:
        """The first edition lets even a type with no Scout learn by scouting."""
        return self.edition < 2 or self.units[code].scout > 0

    def build_rules(self, side: str, code: str) -> tuple[BuildRule, ...]:
        return self._build_rules.get((side, code), ())

    @cached_property
    def _build_rules(self) -> dict[tuple[str, str], tuple[BuildRule, ...]]:
        return {
            (key, code): tuple([rule for rule in side.builds if code in rule.types])
            for key, side in self.sides.items()
            for code in self.units
        }

    def step_below(self, code: str, cv: int) -> int:
        """The CV of a block after it loses a step; 0 if that was its last."""
        steps = self.units[code].steps
        index = steps.index(cv)
        return steps[index - 1] if index else 0

    def steps_in(self, code: str, cv: int) -> int:
        return self.units[code].steps.index(cv) + 1
