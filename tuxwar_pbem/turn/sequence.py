"""The sequence of play."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.questions import Answer, Question, TurnSettings
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.dice import Dice
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.savings import without_empty
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.closing.scoring import score
from tuxwar_pbem.turn.closing.script import Playbook
from tuxwar_pbem.turn.closing.weather import expose, turn_the_page
from tuxwar_pbem.turn.control import take_control
from tuxwar_pbem.turn.couriers.starting import recalled
from tuxwar_pbem.turn.diplomacy import negotiate
from tuxwar_pbem.turn.encounters import fight
from tuxwar_pbem.turn.field import Field, Unanswered
from tuxwar_pbem.turn.fighting.lapsing import reviewed
from tuxwar_pbem.turn.generals import fallen, settle_commands
from tuxwar_pbem.turn.independents import disperse, with_independents
from tuxwar_pbem.turn.initiative import roll_initiative
from tuxwar_pbem.turn.movement import move, press_on
from tuxwar_pbem.turn.overrun import clear_lost_cities, overrun
from tuxwar_pbem.turn.production import produce
from tuxwar_pbem.turn.sieges.progress import lift_idle, press_sieges
from tuxwar_pbem.turn.sighting import sight
from tuxwar_pbem.turn.supply import supply, trace_all
from tuxwar_pbem.turn.tasks import finish_tasks
from tuxwar_pbem.turn.victory import check_victory


class Played(Struct, frozen=True):
    state: State
    events: tuple[Happening, ...]


class Paused(Struct, frozen=True):
    """Play the turn again with these answered, and it takes the same course up to here."""

    questions: tuple[Question, ...]


def play(
    rules: Rules,
    state: State,
    plans: Mapping[str, Plan],
    dice: Dice,
    answers: Mapping[str, Answer] | None = None,
    options: TurnSettings | None = None,
    script: Sequence[Scripted] = (),
) -> Played | Paused:
    """Play one turn. `plans` has an entry for each side still in the game."""
    rules, plans = rules_in(rules, state.world), with_independents(rules, plans)
    options = options or TurnSettings()
    options = replace(options, last_turn=options.last_turn or rules.last_turn)
    field = Field(rules, state.turn + 1, state.world, dice, answers or {}, options, known=recalled(state))
    field.open = {battle.hex: battle for battle in state.battles}
    drafts, fate = produce(field, state, plans), Playbook(field, state, script)
    if field.turn == 0:
        lines = trace_all(field)
        knowledge = {side: replace(known, supply=lines[side]) for side, known in state.knowledge.items()}
    else:
        roll_initiative(field)
        marches = move(field, drafts, plans)
        try:
            fight(field)
        except Unanswered:
            return Paused(tuple(field.questions))
        disperse(field)
        press_on(field, marches)
        finish_tasks(field)
        overrun(field, landing=True)
        press_sieges(field)
        take_control(field)
        clear_lost_cities(field)
        expose(field)
        lines = supply(field)
        knowledge = sight(field, state.knowledge, trace_all(field) if fate.unfold() else lines)
    generals = settle_commands(field, state.generals, drafts, plans)
    wishes = fate.treaties(negotiate(field, state.wishes, plans))
    score(field, fate.now)
    check_victory(field, plans)
    lift_idle(field)
    turn_the_page(field, fate.weather)
    after = State(
        field.turn,
        units_of(field),
        field.world,
        wishes,
        knowledge,
        generals,
        fallen(field),
        treasury=without_empty(field.treasury),
        happened=fate.happened,
        waiting=fate.waiting,
        battles=tuple(field.open.values()),
    )
    after, freed = reviewed(rules, after)
    field.events += freed
    after = mustered(rules, after)
    if state.relay:
        from tuxwar_pbem.turn.couriers.carrying import carry

        after = carry(field, state, after)
    return Played(after, tuple(field.events))


def units_of(field: Field) -> dict[str, tuple[Unit, ...]]:
    units: dict[str, list[Unit]] = {side: [] for side in sorted(field.rules.sides)}
    for piece in field.pieces:
        if piece.cv:
            units[piece.side].append(piece.at_rest())
    return {side: tuple(own) for side, own in units.items()}
