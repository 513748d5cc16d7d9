"""Where a campaign stands, with no secret in it."""

from datetime import datetime

from msgspec import Struct

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.questions import Choice


class OpenQuestion(Struct, frozen=True):
    """Who owes an answer. Where and about what is secret."""

    kind: str
    side: str | None
    """None for a tabletop battle, whose result the umpire enters."""


class Status(Struct, frozen=True):
    """These are the fields that `status --json` gives."""

    campaign: str
    turn: int
    deadline: datetime | None
    deadline_text: str | None
    waiting_for: list[str]
    received: list[str]
    not_final: list[str]
    bots: list[str]
    paused: str | None
    reports_held: bool
    unsent_mail: int
    failed_mail: int
    winner: str | None
    over: bool
    ending: str | None
    questions: list[OpenQuestion]


def status_of(campaign: Campaign) -> Status:
    head = campaign.head
    campaign.check_whole()
    open_ = head.pause.open if head.pause else []
    return Status(
        campaign=campaign.name,
        turn=head.turn + 1,
        deadline=head.clock.deadline if campaign.clock_runs else None,
        deadline_text=campaign.deadline_in_words,
        waiting_for=campaign.missing,
        received=sorted(head.sheets),
        not_final=sorted(side for side, filed in head.sheets.items() if not filed.final),
        bots=[side for side in head.playing if campaign.settings.is_bot(side)],
        paused=head.clock.stopped or ("the computer's clock has jumped" if head.clock.jumped else None),
        reports_held=head.held,
        unsent_mail=len(outbox.letters(campaign)),
        failed_mail=len(outbox.letters(campaign, outbox.Tray.FAILED)),
        winner=head.ending.winner if head.ending else None,
        over=head.ending is not None,
        ending=head.ending.reason if head.ending else None,
        questions=[
            OpenQuestion("choice", q.side) if isinstance(q, Choice) else OpenQuestion("battle", None) for q in open_
        ],
    )
