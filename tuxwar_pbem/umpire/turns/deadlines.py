"""The deadline clock: setting it, reminding, counting misses, and stopping it."""

from datetime import datetime, timedelta

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Stop
from tuxwar_pbem.campaign.schedule import Missing, span
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Choice
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk.roster import has_had_welcome
from tuxwar_pbem.umpire.turns import clock_jumps

MOST_MISSES = 2
PAUSED = "The campaign is paused. No turn will be run, and you will be told when it goes on."


def _schedule(campaign: Campaign) -> str:
    plan = campaign.settings.deadline
    return f"{plan.schedule} {plan.timezone}" if plan else ""


def _set(campaign: Campaign, deadline: datetime | None) -> None:
    clock = campaign.head.clock
    clock.deadline, clock.reminded, clock.schedule = deadline, campaign.now, _schedule(campaign)


def follow_settings(campaign: Campaign) -> bool:
    """Set the deadline if the schedule is new, changed or gone. True if it was."""
    head, plan = campaign.head, campaign.settings.deadline
    if head.ending or head.clock.schedule == _schedule(campaign):
        return False
    _set(campaign, plan.first(campaign.now) if plan else None)
    if campaign.clock_runs:
        # Those whose welcome has not yet gone will read the deadline there.
        _announce(campaign, [side for side in head.playing if has_had_welcome(campaign, side)])
    return True


def start_next(campaign: Campaign) -> None:
    """Start the clock for a turn that opens now."""
    clock, plan, now = campaign.head.clock, campaign.settings.deadline, campaign.now
    clock.overdue = False
    if plan is None or campaign.head.ending:
        _set(campaign, None)
    else:
        _set(campaign, plan.following(now, clock.deadline) if clock.deadline else plan.first(now))


def _announce(campaign: Campaign, sides: list[str] | None = None, lead: str = "") -> None:
    turn, due = campaign.head.turn + 1, campaign.deadline_in_words
    text = f"Orders for turn {turn} are now due by {due}." if due else f"Turn {turn} runs when all orders are in."
    mailing.notify(campaign, f"The deadline for turn {turn}", lead + text, sides)


def time_is_up(campaign: Campaign) -> bool:
    deadline, plan = campaign.head.clock.deadline, campaign.settings.deadline
    return bool(deadline and plan and campaign.now >= deadline + span(plan.grace))


def remind(campaign: Campaign) -> list[str]:
    """Remind the sides with no sheet in. After downtime they get one reminder, however many were due."""
    clock, plan, now = campaign.head.clock, campaign.settings.deadline, campaign.now
    if not (plan and clock.deadline and clock.reminded and campaign.missing) or time_is_up(campaign):
        return []
    if not any(clock.reminded < clock.deadline - span(before) <= now for before in plan.remind):
        return []
    clock.reminded, turn = now, campaign.head.turn + 1
    otherwise = {
        Missing.HOLD: "Without them, your forces carry on as they were, and nothing is built.",
        Missing.WAIT: "The others are waiting for you.",
        Missing.BOT: "Without them, a bot plays this turn for you.",
    }
    text = f"Your orders for turn {turn} have not come. They are due by {campaign.deadline_in_words}.\n\n"
    mailing.notify(campaign, f"Reminder: orders for turn {turn}", text + otherwise[plan.missing], campaign.missing)
    return campaign.missing


def count_misses(campaign: Campaign, missed: list[str]) -> None:
    """Note who has let a deadline pass, tell the umpire, and stop the clock if one has done so twice running."""
    clock, turn = campaign.head.clock, campaign.head.turn + 1
    clock.misses = {side: clock.misses.get(side, 0) + 1 for side in missed}
    if not missed:
        return
    subject, text = (
        f"Turn {turn}: no orders from {listed(missed)}",
        f"No orders came from {listed(missed)} for turn {turn}.",
    )
    lapsed = [side for side in missed if clock.misses[side] >= MOST_MISSES]
    if lapsed and campaign.when_missing is not Missing.BOT:
        clock.stopped, clock.stopped_at = Stop.MISSES, campaign.now
        subject = f"The campaign is paused: no orders from {listed(lapsed)}"
        text += (
            " That is two deadlines running, so the campaign is paused. "
            "Use `tuxwar replace` if a player has gone, and then `tuxwar resume`."
        )
    mailing.tell_umpire(campaign, subject, text)


def wait_longer(campaign: Campaign) -> None:
    """With `missing: wait`, a deadline that passes gives way to the next."""
    count_misses(campaign, campaign.missing)
    start_next(campaign)
    campaign.head.clock.overdue = True
    if campaign.head.clock.stopped:
        mailing.notify(campaign, "The campaign is paused", PAUSED)
    else:
        _announce(campaign, lead="The turn is being held over. ")


def extend(campaign: Campaign, deadline: datetime) -> None:
    if deadline <= campaign.now:
        raise Refused(f"{campaign.settings.when(deadline)} has already passed. Give a later time.")
    if (pause := campaign.head.pause) and pause.until:
        pause.until, asked = deadline, sorted({each.side for each in pause.open if isinstance(each, Choice)})
        mailing.notify(
            campaign, "More time to answer", f"You now have until {campaign.settings.when(deadline)}.", asked
        )
        return
    _set(campaign, deadline)
    if campaign.clock_runs:
        _announce(campaign)


def pause(campaign: Campaign) -> None:
    clock = campaign.head.clock
    if clock.stopped:
        raise Refused(f"The campaign is paused already: {clock.stopped}. `tuxwar resume` starts it again.")
    clock.stopped, clock.stopped_at = Stop.UMPIRE, campaign.now
    mailing.notify(campaign, "The campaign is paused", PAUSED)


def _believe_clock(campaign: Campaign) -> None:
    """After a jump, give the players a whole period by the clock as it now reads, unless it has come back."""
    if clock_jumps.deadline_fits(campaign):
        return
    plan, pause = campaign.settings.deadline, campaign.head.pause
    _set(campaign, plan.first(campaign.now) if plan else None)
    if pause and pause.until:
        extend(campaign, campaign.now + max(span(campaign.settings.answer_within), span("1m")))
    elif campaign.clock_runs:
        _announce(campaign)


def resume(campaign: Campaign) -> None:
    """Go on, with at least the time that was left when the clock stopped, or by a clock that has jumped."""
    head, plan, now = campaign.head, campaign.settings.deadline, campaign.now
    clock = head.clock
    if not (clock.stopped or clock.jumped or clock_jumps.has_jumped(campaign, trial=False)):
        raise Refused("The campaign is not paused.")
    clock.seen, clock.jumped = None, False
    if not clock.stopped:
        _believe_clock(campaign)
        return
    lost = max(now - (clock.stopped_at or now), timedelta())
    clock.stopped, clock.stopped_at, clock.misses = None, None, {}
    if head.pause and head.pause.until:
        head.pause.until += lost
    if plan and clock.deadline and clock.deadline > now - lost:
        _set(
            campaign,
            clock.deadline if lost.total_seconds() < 3600 else next(plan.after(clock.deadline + lost - span("1m"))),
        )
    else:
        _set(campaign, plan.first(now) if plan else None)
    if campaign.clock_runs:
        _announce(campaign, lead="The campaign goes on. ")
    elif not head.ending:
        mailing.notify(campaign, "The campaign goes on", "The campaign is no longer paused, and goes on where it was.")
