"""No clock runs for a seat whose report, welcome or question, or the refusal of its mail, has not left."""

from contextlib import suppress
from datetime import datetime, timedelta

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.outbox import EmailFile, Tray
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.turns.clock_jumps import deadline_fits
from tuxwar_pbem.umpire.turns.deadlines import set_deadline

_SLIGHT = timedelta(hours=1)
"""A delay of under this, and under a tenth of the time allowed, moves nothing."""


def unreached(campaign: Campaign) -> list[Seat]:
    """The seats that are waited for, though what they must answer has gone to none of their addresses.

    With no SMTP server the umpire carries the mail himself, and the outbox says nothing of what has left.
    """
    head = campaign.head
    if not campaign.settings.mail.smtp or not (head.pause or campaign.clock_runs):
        return []

    def seats_in(*trays: Tray) -> set[Seat]:
        return {each.seat for tray in trays for each in to_be_answered(campaign, tray)}

    # Among commands, one dead address must not stop the clock for a whole club.
    unsent = seats_in(Tray.OUTBOX) if head.commands else seats_in(Tray.OUTBOX, Tray.FAILED)
    unsent -= seats_in(Tray.SENT) if unsent else set()
    unsent |= {each.seat for each in outbox.letters(campaign) if each.kind == "answer" and _is_late(campaign, each)}
    awaited = head.pause.choosing if head.pause else campaign.missing
    return [seat for seat in awaited if seat in unsent and campaign.settings.addresses(seat)]


def to_be_answered(campaign: Campaign, tray: Tray) -> list[EmailFile]:
    """A tray's letters that open this turn, or this round of questions."""
    head = campaign.head
    kinds, turn = (("question",), head.turn + 1) if head.pause else (("report", "welcome"), head.turn)
    letters = outbox.letters(campaign, tray)
    return [each for each in letters if each.kind in kinds and each.turn == turn and _is_new(campaign, each)]


def _is_new(campaign: Campaign, letter: EmailFile) -> bool:
    """Not from before a rollback or this round of questions, nor to a player who has since left."""
    welcomes = campaign.head.mail.welcomed.get(letter.seat, {})
    files = [welcomes[each].file for each in campaign.settings.addresses(letter.seat) if each in welcomes]
    return letter.number > campaign.head.clock.letters_before and letter.file >= min(files, default="")


def _is_late(campaign: Campaign, letter: EmailFile) -> bool:
    from email.parser import BytesHeaderParser
    from email.utils import parsedate_to_datetime

    headers = BytesHeaderParser().parsebytes(campaign.store.read(f"{Tray.OUTBOX}/{letter.file}"))
    with suppress(TypeError, ValueError):
        return _is_new(campaign, letter) and campaign.now - parsedate_to_datetime(headers.get("Date", "")) > _SLIGHT
    return False


def _fresh(campaign: Campaign) -> datetime | None:
    """The time that would be given if the turn, or the round of questions, opened now; None if that is no later."""
    head, plan, now = campaign.head, campaign.settings.deadline, campaign.now
    if head.clock.stopped or head.clock.jumped or not deadline_fits(campaign):
        return None
    if head.pause and head.pause.until:
        within = span(campaign.settings.answer_within)
        due, set_at, fresh = head.pause.until, head.pause.until - within, now + within
    elif campaign.clock_runs and plan and head.clock.deadline:
        due, set_at, fresh = head.clock.deadline, head.clock.reminded or now, plan.following(now, now)
    else:
        return None
    return fresh if fresh > due and now - set_at > min(_SLIGHT, (due - set_at) / 10) else None


def note_delay(campaign: Campaign) -> None:
    """Call before mail is sent, so that a kill just after it has left cannot hide that it was late."""
    if not campaign.head.clock.delayed and unreached(campaign) and _fresh(campaign):
        campaign.head.clock.delayed = True
        campaign.commit()


def end_delay(campaign: Campaign) -> str | None:
    """Once mail that was late has left, start the clock afresh and commit. Return the news, if there is any."""
    if not campaign.head.clock.delayed or campaign.head.clock.jumped or unreached(campaign):
        return None
    campaign.head.clock.delayed = False
    due = start_afresh(campaign)
    campaign.commit()
    return f"Mail left late, so the players now have until {campaign.settings.when(due)}." if due else None


def start_afresh(campaign: Campaign) -> datetime | None:
    """Give the time that mail has cost, if anybody is waited for, and tell the players. The caller commits."""
    head = campaign.head
    if not (due := _fresh(campaign)) or not (head.pause.choosing if head.pause else campaign.missing):
        return None
    from tuxwar_pbem.reports.mail import clock as wording

    if head.pause:
        head.pause.until = due
        mailing.notify(campaign, *wording.more_time(campaign.settings.when(due)), head.pause.choosing)
    else:
        set_deadline(campaign, due)
        mailing.notify(campaign, *wording.after_delay(head.turn + 1, campaign.deadline_in_words))
    return due
