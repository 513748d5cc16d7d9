"""The phase that a campaign is in, each change that leads to another, and who may act in each."""

from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from tuxwar_pbem.campaign.head import Head, Stop
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat

if TYPE_CHECKING:
    from tuxwar_pbem.campaign.pause import Pause
    from tuxwar_pbem.engine.game import Game
    from tuxwar_pbem.game.world import Ending


class Phase(StrEnum):
    """The clock may be stopped in any of them."""

    ORDERS = "taking orders"
    PAUSED = "paused on questions"
    HELD = "holding its reports"
    """Even if that turn ended the game, which the players do not know yet."""
    OVER = "over"


def phase_of(head: Head) -> Phase:
    if head.held:
        return Phase.HELD
    if head.ending:
        return Phase.OVER
    return Phase.PAUSED if head.pause else Phase.ORDERS


class WrongPhase(Refused):
    """A change was asked for in a phase that it cannot start from."""


def _need(head: Head, change: str, *phases: Phase) -> None:
    if (phase := phase_of(head)) not in phases:
        raise WrongPhase(f"The campaign is {phase}, so it cannot {change}. Nothing was changed.")


def pause_turn(head: Head) -> "Pause":
    """The next turn has begun, and waits on a first or a further round of questions."""
    from tuxwar_pbem.campaign.pause import Pause

    _need(head, "pause a turn", Phase.ORDERS, Phase.PAUSED)
    head.pause = head.pause or Pause()
    return head.pause


def end_turn(head: Head, game: "Game", *, hold: bool = False) -> None:
    """A turn, or the opening, has left this game. With `hold`, its reports wait for `release_reports`."""
    _need(head, "end a turn", Phase.ORDERS, Phase.PAUSED)
    _stand_at(head, game)
    head.held = hold
    head.desk.clear(still_open={battle.question.name for battle in game.state.battles})


def release_reports(head: Head) -> None:
    _need(head, "release reports", Phase.HELD)
    head.held = False


def end_game(head: Head, ending: "Ending") -> None:
    """The game ends where it stands, and a paused turn is never played."""
    _need(head, "end the game", Phase.ORDERS, Phase.PAUSED)
    head.ending, head.awaited, head.pause = ending, [], None
    head.open_battles, head.results = [], {}


def undo_pause(head: Head, now: datetime) -> None:
    """The paused turn takes orders again, with all that had come in for it."""
    _need(head, "undo a paused turn", Phase.PAUSED)
    _reopen(head, now)


def undo_turns(head: Head, game: "Game", now: datetime) -> None:
    """Go back, from any phase, to take orders for the game as an earlier turn left it."""
    if game.state.turn >= head.turn:
        raise WrongPhase(f"Turn {game.turn} has not been played, so it cannot be undone. Nothing was changed.")
    _stand_at(head, game)
    _reopen(head, now)


def _stand_at(head: Head, game: "Game") -> None:
    head.turn, head.ending, head.pause = game.state.turn, game.state.world.ending, None
    head.received, head.sheets, head.addenda, head.amendments, head.notices = [], {}, {}, [], {}
    reseat(head, game)


def reseat(head: Head, game: "Game") -> None:
    """The seats that play and the calendar are those of this game, which a revision may have changed."""
    head.playing, head.awaited = [*game.playing], [*game.awaited]
    calendar, turns = game.rules.calendar, (head.turn, head.turn + 1)
    head.dates = tuple(calendar.in_words(turn) if turn > 0 else "" for turn in turns) if calendar else ()
    head.open_battles = [*game.open_battles]
    head.results = {battle.key: head.results[battle.key] for battle in game.open_battles if battle.key in head.results}


def _reopen(head: Head, now: datetime) -> None:
    head.pause, head.held, head.clock.overdue = None, False, False
    # The old sheets are all in, so cron would run the turn again before anyone could change them.
    head.clock.stopped, head.clock.stopped_at, head.clock.deadline = Stop.ROLLBACK, now, None


def stop_clock(head: Head, why: Stop, now: datetime) -> None:
    if head.clock.stopped:
        raise WrongPhase(f"The campaign is paused already: {head.clock.stopped}. `tuxwar resume` starts it again.")
    head.clock.stopped, head.clock.stopped_at = why, now


def restart_clock(head: Head) -> None:
    if not head.clock.stopped:
        raise WrongPhase("The campaign is not paused.")
    head.clock.stopped = head.clock.stopped_at = None


class Act(Enum):
    SHEET = auto()
    ADDENDUM = auto()
    """Press, a resignation or an offer of a draw, or taking one back."""
    ANSWER = auto()


class Bar(Enum):
    """Why a seat may not act."""

    PLAYED = auto()
    BEGUN = auto()
    NOT_OPEN = auto()
    GAME_OVER = auto()
    """For the seat's side, or for all."""
    NOT_ASKED = auto()


def bar_to(head: Head, seat: Seat, act: Act, turn: int | None = None, *, by_umpire: bool = False) -> Bar | None:
    """Why a seat may not act now; None if it may. `turn` is the one that a sheet names.

    The reason tells nothing of a turn whose reports are held. The umpire has read those, and may act for a seat.
    """
    phase, following = phase_of(head), head.turn + 1
    if act is Act.ANSWER:
        return None if head.pause and head.pause.choices_of(seat) else Bar.NOT_ASKED
    turn = following if turn is None else turn
    if turn < following:
        return Bar.PLAYED
    if act is Act.SHEET and turn == following and phase is Phase.PAUSED:
        return Bar.BEGUN
    if phase is Phase.HELD and not by_umpire:
        return Bar.NOT_OPEN
    if head.ending or seat not in head.playing:
        return Bar.GAME_OVER
    return Bar.NOT_OPEN if turn > following else None
