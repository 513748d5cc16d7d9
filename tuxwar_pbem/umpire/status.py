"""Where a campaign stands, with no secret in it."""

from dataclasses import dataclass

from tuxwar_pbem.campaign.folder import Campaign


@dataclass(frozen=True, slots=True)
class Status:
    """These are the fields that `status --json` gives."""

    campaign: str
    turn: int
    waiting_for: list[str]
    received: list[str]
    not_final: list[str]
    winner: str | None
    over: bool
    ending: str | None
    questions: list[str]


def status_of(campaign: Campaign) -> Status:
    head = campaign.head
    campaign.record()  # A damaged last turn should be found now, not on the day that the next is due.
    return Status(
        campaign=campaign.name,
        turn=head.turn + 1,
        waiting_for=head.missing,
        received=sorted(head.sheets),
        not_final=sorted(side for side, filed in head.sheets.items() if not filed.final),
        winner=head.ending.winner if head.ending else None,
        over=head.ending is not None,
        ending=head.ending.reason if head.ending else None,
        questions=[question.key for question in head.questions],
    )
