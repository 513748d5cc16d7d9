"""The umpire's hand on the clock: extending a deadline, pausing and resuming."""

from datetime import UTC, datetime, timedelta

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Stop
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.campaign.settings import SETTINGS
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.reports.mail import clock as wording
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.turns import clock_jumps
from tuxwar_pbem.umpire.turns.deadlines import follow_settings, set_deadline


def move_deadline(campaign: Campaign, when: str) -> datetime | None:
    """Extend by a length of time, or to a time in the campaign's zone. None if it is neither: then do not commit."""
    need_game_on(campaign)
    pause = campaign.head.pause
    if campaign.phase is Phase.HELD or (pause and not pause.until):
        raise Refused(
            f"No clock is running just now, so there is nothing to extend. See: tuxwar status {campaign.shown}"
        )
    if campaign.settings.deadline is None and not pause:
        raise Refused(f"This campaign has no deadlines. Set `deadline` in {campaign.root / SETTINGS}.")
    follow_settings(campaign)
    if deadline := _new_deadline(campaign, when):
        extend(campaign, deadline)
    return deadline


def _new_deadline(campaign: Campaign, when: str) -> datetime | None:
    try:
        due = campaign.head.pause.until if campaign.head.pause else campaign.head.clock.deadline
        return max(due or campaign.now, campaign.now) + span(when.removeprefix("+"))
    except Wrong:
        pass
    try:
        moment = datetime.fromisoformat(when)
        zone = campaign.settings.deadline.zone if campaign.settings.deadline else UTC
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def extend(campaign: Campaign, deadline: datetime) -> None:
    if deadline <= campaign.now:
        raise Refused(f"{campaign.settings.when(deadline)} has already passed. Give a later time.")
    if (pause := campaign.head.pause) and pause.until:
        pause.until = deadline
        mailing.notify(campaign, *wording.more_time(campaign.settings.when(deadline)), sorted(pause.choosing))
    else:
        _reschedule(campaign, deadline)


def _reschedule(campaign: Campaign, deadline: datetime | None) -> None:
    set_deadline(campaign, deadline)
    if campaign.clock_runs:
        mailing.notify(campaign, *wording.deadline(campaign.head.turn + 1, campaign.deadline_in_words))


def pause(campaign: Campaign) -> None:
    need_game_on(campaign)
    phase.stop_clock(campaign.head, Stop.UMPIRE, campaign.now)
    mailing.notify(campaign, *wording.PAUSED)


def _believe_clock(campaign: Campaign) -> None:
    """After a jump, give the players a whole period by the clock as it now reads, unless it has come back."""
    if clock_jumps.deadline_fits(campaign):
        return
    plan, pause = campaign.settings.deadline, campaign.head.pause
    _reschedule(campaign, plan.first(campaign.now) if plan else None)
    if pause and pause.until:
        extend(campaign, campaign.now + max(span(campaign.settings.answer_within), span("1m")))


def resume(campaign: Campaign) -> None:
    """Go on, with at least the time that was left when the clock stopped, or by a clock that has jumped."""
    head, plan, now = campaign.head, campaign.settings.deadline, campaign.now
    clock = head.clock
    if not clock.stopped and (clock.jumped or clock_jumps.has_jumped(campaign, trial=False)):
        clock.seen, clock.jumped = None, False
        _believe_clock(campaign)
        return
    lost = max(now - (clock.stopped_at or now), timedelta())
    phase.restart_clock(head)
    clock.seen, clock.jumped, clock.misses = None, False, {}
    if head.pause and head.pause.until:
        head.pause.until += lost
    for timer in head.battle_timers.values():
        timer.since, timer.reminded = min(timer.since + lost, now), min(timer.reminded + lost, now)
    if plan and clock.deadline and clock.deadline > now - lost:
        set_deadline(
            campaign,
            clock.deadline if lost.total_seconds() < 3600 else next(plan.after(clock.deadline + lost - span("1m"))),
        )
    else:
        set_deadline(campaign, plan.first(now) if plan else None)
    if campaign.clock_runs:
        mailing.notify(campaign, *wording.resumed(head.turn + 1, campaign.deadline_in_words))
    elif not head.ending:
        mailing.notify(campaign, *wording.GOES_ON)
