"""`Game`: a position, what each seat may know and do in it, and the turn that leads on from it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike, fspath

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import replace

from tuxwar_pbem.engine.inputs import Inputs, Orders, as_sheet, inputs_of, need_fitting
from tuxwar_pbem.engine.posts import Posts
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.amendments import Amendment
from tuxwar_pbem.game.questions import Answer, Question, Tabletop, TurnSettings
from tuxwar_pbem.game.revisions import Revision
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Post, View
from tuxwar_pbem.game.words import listed, quoted, suggest
from tuxwar_pbem.orders.addendum import Addendum, with_addendum
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.options import options
from tuxwar_pbem.orders.sheet import Option
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.receipt import ReceiptLine, receipt_of
from tuxwar_pbem.truth.dice import Dice, SeededDice
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.starting import fitted, posted
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Paused, play

_MOST_FAULTS = 20


class Game(Struct, frozen=True, eq=False, dict=True, kw_only=True):
    """A game between two turns. No method changes it, or touches a file, the clock or the network after `new`.

    It holds the truth, so a player or a bot is given only what `view`, `options` and `check` return.
    """

    rules: Rules
    state: State
    dice: Dice
    settings: TurnSettings = TurnSettings()
    script: tuple[Scripted, ...] = ()
    """The scenario's events, secret ones included."""
    events: tuple[Happening, ...] = ()
    """Those of the turn just played."""
    posts: Mapping[Seat, Post] = {}
    played: Inputs | None = None
    """What went into the turn just played, if it was played from another Game."""
    begun: Inputs | None = None
    """What has gone into a turn that is paused."""
    questions: tuple[Question, ...] = ()
    """What a paused turn waits for."""

    @classmethod
    def new(
        cls, scenario: str | PathLike[str] | Scenario, seed: str | None = None, settings: TurnSettings | None = None
    ) -> "Game":
        """Start a shipped scenario by name, or a scenario file. One seed gives the same dice; the default is random.

        No turn pauses for choices or tabletop battles unless `settings` ask for that.
        """
        scenario = _scenario(scenario)
        dice = SeededDice(random_seed() if seed is None else str(seed))
        try:
            chosen = convert(to_builtins(settings or TurnSettings()), TurnSettings)
        except ValidationError as error:
            raise Refused(f"Those settings will not do: {error}.") from error
        return cls(rules=scenario.rules, state=opening(scenario), dice=dice, settings=chosen, script=scenario.events)

    @property
    def turn(self) -> int:
        """The turn awaited."""
        return self.state.turn + 1

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.rules.seats)

    @cached_property
    def playing(self) -> tuple[Seat, ...]:
        """The seats that have not resigned, and whose sides have not left the game."""
        gone = [seat for seat, general in mustered(self.rules, self.state).generals.items() if general.resigned]
        sides = self.state.world.relations
        return tuple(seat for seat, side in self.rules.seats.items() if side in sides and seat not in gone)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that have orders to give for the turn awaited."""
        if self.over or self.begun:
            return ()
        return tuple(seat for seat in self.playing if self.turn or self._bare_view(seat).sets_up)

    @property
    def over(self) -> bool:
        return self.state.world.ending is not None

    @property
    def winner(self) -> str | None:
        """The side that has won, or the richest of `winners`; None while the game goes on, and after a draw."""
        ending = self.state.world.ending
        return ending.winner if ending else None

    @property
    def winners(self) -> list[str]:
        """All the sides that have won."""
        ending = self.state.world.ending
        return list(ending.winners) if ending else []

    @property
    def open_battles(self) -> tuple[Tabletop, ...]:
        """Those that were postponed. Any later step takes a Result for one among its `answers`, under its key."""
        return tuple(battle.question for battle in self.state.battles)

    def view(self, seat: Seat, *, post: bool = True) -> View:
        """All that a seat knows. Its `post`, the press and the rulings in words, takes time, and can be left out."""
        view = self._bare_view(seat)
        return replace(view, post=self.posts[seat]) if post and seat in self.posts else view

    def options(self, seat: Seat) -> list[Option]:
        """Every order that the seat could give, each as a sheet has it, and each legal by itself."""
        view = self._bare_view(seat)
        return [] if self.begun else options(view)

    def check(self, seat: Seat, orders: Orders) -> list[ReceiptLine]:
        """A verdict for each order, judged together as one sheet."""
        if self.begun:
            raise self._paused()
        return receipt_of(self.judge(seat, orders)).orders

    def judge(self, seat: Seat, orders: Orders, addendum: Addendum | None = None) -> Checked:
        """As `check`, but with the checker's whole working, and none of it worded."""
        view = self._bare_view(seat)
        if not view.playing:
            raise Refused(f"The game is over for {Voice(self.rules).who(seat)}, so no orders can be taken.")
        return check(view, with_addendum(as_sheet(view, orders), addendum))

    def amended(self, amendments: Iterable[Amendment]) -> "Game":
        """The position as the umpire has changed it by hand."""
        state = fitted(self.rules, mustered(self.rules, self.state))
        if amendments := tuple(amendments):
            from tuxwar_pbem.turn.amending import amended

            state = amended(self.rules, state, amendments)
        state = mustered(self.rules, state)
        return self if state is self.state else replace(self, state=state)

    def revised(
        self, scenario: str | PathLike[str] | Scenario, *, afresh: bool = False, earlier: Scenario | None = None
    ) -> "Game":
        """The position under another scenario. With `afresh`, before the first turn, it is that scenario's opening."""
        from tuxwar_pbem.turn import revising

        scenario = _scenario(scenario)
        old, new = self.rules, scenario.rules
        faults = [*revising.misfits(old, new)]
        if not faults and not afresh:
            faults += revising.obstacles(old, self.state, scenario)
        if faults:
            more = [f"There are {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
            raise Refused("\n  ".join(["The game cannot go on under that scenario:", *faults[:_MOST_FAULTS], *more]))
        state = opening(scenario) if afresh else revising.revised(old, self.state, scenario, earlier)
        return replace(
            self, rules=new, script=scenario.events, state=state, events=revising.retold(old, new, self.events)
        )

    def changed(self, amendments: Iterable[Amendment], revisions: Iterable[Revision]) -> "Game":
        """The position after all that the umpire has done to it since the last turn, in the order that he did it."""
        game, made, done = self, tuple(amendments), 0
        for each in revisions:
            afresh = not each.after and self.turn == self.rules.start_turn
            game = game.amended(made[done : each.after]).revised(each.scenario, afresh=afresh, earlier=each.earlier)
            done = each.after
        return game.amended(made[done:])

    def step(
        self,
        sheets: Mapping[Seat, Orders] | None = None,
        *,
        addenda: Mapping[Seat, Addendum] | None = None,
        amendments: Iterable[Amendment] = (),
        revisions: Iterable[Revision] = (),
        answers: Mapping[str, Answer] | None = None,
    ) -> "Game":
        """Play the turn awaited. A seat that is left out sends nothing, and a refused order counts for nothing.

        If the new Game has `questions`, the turn is paused: step that Game with `answers` alone, by their keys.
        """
        if self.over:
            raise Refused(f"The game ended on turn {self.state.turn}, so no more turns can be played.")
        amendments, revisions = tuple(amendments), tuple(revisions)
        if sheets is not None and not isinstance(sheets, Mapping):
            raise Refused("A step takes each seat's orders under its key, as in step({SEAT: [order]}).")
        if self.begun is None:
            if answers and sheets is None:
                why = (
                    "an open battle's result goes in with the next turn"
                    if self.open_battles
                    else "there is nothing to answer"
                )
                raise Refused(f"Turn {self.turn} is not paused, so {why}. Give it sheets.")
            game = self.changed(amendments, revisions)
            # A result may be older than a change to its blocks, and then stands so far as it can.
            changed = amendments or revisions or self.turn == (self.settings.last_turn or self.rules.last_turn)
            for battle in () if changed else self.open_battles:
                if answers and battle.key in answers:
                    need_fitting(self.rules, battle, answers[battle.key])
            sent = {seat: orders for seat, orders in (sheets or {}).items() if orders is not None}
            return game._play(game._inputs(sent, addenda or {}, answers or {}))
        if sheets or addenda or amendments or revisions:
            raise self._paused()
        asked = {question.key: question for question in self.questions}
        asked |= {each.key: each for each in self.open_battles if each.key not in (*asked, *self.begun.answers)}
        for key, answer in (answers or {}).items():
            if key in asked:
                need_fitting(self.rules, asked[key], answer)
            elif key not in self.begun.answers:
                raise Refused(f"No question has the key {quoted(key)}. {suggest(str(key), asked)}")
        return self._play(replace(self.begun, answers={**self.begun.answers, **(answers or {})}))

    def _paused(self) -> Refused:
        return Refused(f"Turn {self.turn} has begun and is paused, so it takes only answers to its questions.")

    def _inputs(
        self, sheets: Mapping[Seat, Orders], addenda: Mapping[Seat, Addendum], answers: Mapping[str, Answer]
    ) -> Inputs:
        for seat in (*sheets, *addenda):
            self._need_seat(seat)
        checked = {seat: self.judge(seat, sheets.get(seat, ()), addenda.get(seat)) for seat in self.playing}
        return inputs_of(
            self.rules, self.state, checked, (seat for seat in self.awaited if seat not in sheets), answers
        )

    def _play(self, inputs: Inputs) -> "Game":
        state = posted(self.rules, self.state, {seat: each.sheet.press for seat, each in inputs.checked.items()})
        turn = play(self.rules, state, inputs.plans, self.dice, inputs.answers, self.settings, self.script)
        if isinstance(turn, Paused):
            return replace(self, begun=inputs, questions=turn.questions)
        posts = Posts(
            self.rules, inputs, self.settings, over=turn.state.world.ending is not None, carried=(state, turn.state)
        )
        return replace(self, state=turn.state, events=turn.events, posts=posts, played=inputs, begun=None, questions=())

    def _need_seat(self, seat: Seat) -> None:
        if seat in self.rules.commands and seat not in self.rules.seats:
            raise Refused(f"The side {seat} has commands, each a seat. Use {listed(self.rules.commands[seat], 'or')}.")
        if seat not in self.rules.seats:
            raise Refused(f"There is no seat called {quoted(seat)}. {suggest(str(seat), self.rules.seats)}")

    @cached_property
    def _views(self) -> dict[Seat, View]:
        return {}

    def _bare_view(self, seat: Seat) -> View:
        if seat not in self._views:
            self._need_seat(seat)
            self._views[seat] = view_of(self.rules, self.state, self.events, seat, script=self.script)
        return self._views[seat]

    def __repr__(self) -> str:
        """It shows no secret."""
        return f"<Game {self.rules.title!r}, {'over' if self.over else f'awaiting turn {self.turn}'}>"


def _scenario(given: str | PathLike[str] | Scenario) -> Scenario:
    if isinstance(given, Scenario):
        return given
    from tuxwar_pbem.reading.scenarios import read_scenario

    return read_scenario(fspath(given))


def random_seed() -> str:
    from secrets import token_hex

    return token_hex(32)
