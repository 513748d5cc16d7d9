"""Where a campaign stands, with no secret in it."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from tuxwar_pbem.campaign import outbox, pulse
from tuxwar_pbem.campaign.desk import ItemKind
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.game.questions import Choice, Tabletop
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.delivery.ping import last_ping


class OpenQuestion(Struct, frozen=True):
    """Who owes an answer. Where and about what is secret."""

    kind: str
    side: Seat | None
    """None for a tabletop battle, whose result the umpire enters."""


class WaitingBattle(Struct, frozen=True):
    """A battle that was postponed. Where it is, and who is in it, is secret."""

    turn: int
    result_in: bool
    dice_at: datetime | None
    dice_at_text: str | None


class Stuck(Struct, frozen=True):
    what: str
    since: datetime
    since_text: str
    why: str


class FailedPing(Struct, frozen=True):
    at: datetime
    at_text: str
    why: str


class Status(Struct, frozen=True):
    """These are the fields that `status --json` gives."""

    campaign: str
    turn: int
    deadline: datetime | None
    deadline_text: str | None
    waiting_for: list[Seat]
    received: list[Seat]
    not_final: list[Seat]
    bots: list[Seat]
    paused: str | None
    reports_held: bool
    unsent_mail: int
    failed_mail: int
    winner: str | None
    winners: list[str]
    over: bool
    ending: str | None
    questions: list[OpenQuestion]
    open_battles: list[WaitingBattle] | UnsetType = UNSET
    """Left out while there are none."""
    last_good_tick: datetime | None = None
    last_good_tick_text: str | None = None
    stuck: list[Stuck] = []
    failed_ping: FailedPing | None = None
    desk: list[ItemKind] = []
    """The kind of each item that waits."""
    held_for_ruling: bool = False
    commands: dict[str, list[Seat]] | UnsetType = UNSET
    """Each side's seats, the chief's first. It is left out of a campaign with no commands, as `silent` is."""
    silent: dict[Seat, int] | UnsetType = UNSET
    """How many deadlines running each seat has missed."""
    date: str | UnsetType = UNSET
    """The calendar's date for `turn`, or for the last turn once the game is over. Left out if there is none."""


def stuck_in(campaign: Campaign) -> list[Stuck]:
    troubles, when = campaign.head.mail.stuck, campaign.settings.when
    return [Stuck(what, trouble.since, when(trouble.since), trouble.why) for what, trouble in troubles.items()]


def _failed_ping(campaign: Campaign) -> FailedPing | None:
    last = last_ping(campaign)
    return FailedPing(last.at, campaign.settings.when(last.at), last.failure) if last and last.failure else None


def _waiting(campaign: Campaign, battle: Tabletop) -> WaitingBattle:
    from tuxwar_pbem.umpire.turns.open_battles import dice_at

    result_in = battle.key in campaign.head.results
    due = None if result_in else dice_at(campaign, battle)
    return WaitingBattle(battle.begun or 0, result_in, due, campaign.settings.when(due) if due else None)


def status_of(campaign: Campaign) -> Status:
    head = campaign.head
    campaign.check_whole()
    open_ = head.pause.open if head.pause else []
    ticked = pulse.last_good_tick(campaign)
    return Status(
        campaign=campaign.name,
        turn=head.turn + 1,
        deadline=head.clock.deadline if campaign.clock_runs else None,
        deadline_text=campaign.deadline_in_words,
        waiting_for=campaign.missing,
        received=sorted(head.sheets),
        not_final=sorted(seat for seat, filed in head.sheets.items() if not filed.final),
        bots=[seat for seat in head.playing if campaign.settings.is_bot(seat)],
        paused=head.clock.stopped or ("the computer's clock has jumped" if head.clock.jumped else None),
        reports_held=campaign.phase is Phase.HELD,
        unsent_mail=len(outbox.letters(campaign)),
        failed_mail=len(outbox.letters(campaign, outbox.Tray.FAILED)),
        winner=head.ending.winner if head.ending else None,
        winners=list(head.ending.winners) if head.ending else [],
        over=head.ending is not None,
        ending=head.ending.reason if head.ending else None,
        questions=[
            OpenQuestion("choice", q.seat) if isinstance(q, Choice) else OpenQuestion("battle", None) for q in open_
        ],
        open_battles=[_waiting(campaign, battle) for battle in head.open_battles] or UNSET,
        last_good_tick=ticked,
        last_good_tick_text=campaign.settings.when(ticked) if ticked else None,
        stuck=stuck_in(campaign),
        failed_ping=_failed_ping(campaign),
        desk=[item.kind for item in head.desk.open],
        held_for_ruling=bool(campaign.unruled),
        commands={side: head.seats_of([side]) for side in head.sides} if head.commands else UNSET,
        silent=head.clock.misses if head.commands else UNSET,
        date=(head.dates and head.dates[head.ending is None]) or UNSET,
    )
