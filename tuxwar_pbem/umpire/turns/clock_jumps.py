"""Noticing that the computer's clock has jumped, so that cron neither runs a turn nor sets a deadline by it."""

from datetime import datetime, timedelta

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.umpire.delivery import mailing

LONGEST_DOWNTIME = timedelta(days=180)
"""A computer may be off for this long after a deadline, and still go on by itself."""
MOST_DRIFT = timedelta(days=1)
"""A clock may go back by this much, as when its time zone is put right."""
_SUBJECT = "The clock has jumped"


def _due(campaign: Campaign) -> datetime | None:
    """The time at which cron would run a turn, if there is one."""
    head = campaign.head
    if head.pause and not head.clock.stopped:
        return head.pause.until
    return head.clock.deadline if campaign.clock_runs else None


def has_jumped(campaign: Campaign, *, trial: bool) -> bool:
    """`trial` says that the time was given with --now. Such a time and the real one are only compared loosely."""
    clock, now, due = campaign.head.clock, campaign.now, _due(campaign)
    if due is None:
        return False
    if now - max(due, clock.seen or due) > LONGEST_DOWNTIME:
        return True
    if clock.seen and clock.trial == trial and clock.seen - now > MOST_DRIFT:
        return True
    # Any command may have set the deadline by a wrong clock, and `reminded` says when that was.
    return not (trial and clock.trial) and (clock.reminded or now) - now > LONGEST_DOWNTIME


def deadline_fits(campaign: Campaign) -> bool:
    """Whether the time that cron waits for could have been set by the clock as it reads now."""
    now = campaign.now
    return (campaign.head.clock.reminded or now) - now <= MOST_DRIFT and now - (
        _due(campaign) or now
    ) <= LONGEST_DOWNTIME


def note_time(campaign: Campaign, *, trial: bool) -> None:
    """For a time that is believed. It is stored only with some other change, so that an idle tick writes nothing."""
    if campaign.clock_runs or _due(campaign):
        campaign.head.clock.seen, campaign.head.clock.trial = campaign.now, trial


def record_jump(campaign: Campaign, *, jumped: bool) -> str | None:
    """If a jump has begun or ended, commit that and return the news."""
    if campaign.head.clock.jumped == jumped:
        return None
    campaign.head.clock.jumped = jumped
    news = "The clock is right again, and the campaign goes on." if _due(campaign) else None
    if jumped:
        when = campaign.settings.when
        news = (
            f"The clock has jumped: it says {when(campaign.now)}, and the campaign is waiting for "
            f"{when(_due(campaign) or campaign.now)}. No turn will be run by it. If the clock is wrong, put it right, "
            f"and the campaign goes on by itself. If it is right, set a new deadline: tuxwar resume {campaign.shown}"
        )
        mailing.tell_umpire(campaign, _SUBJECT, news)
    else:
        mailing.withdraw_alerts(campaign, _SUBJECT)
    campaign.commit()
    return news
