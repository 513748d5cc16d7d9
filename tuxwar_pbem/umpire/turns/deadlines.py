"""The deadline clock: setting it, reminding, counting misses, and stopping it.

An idle tick loads this module, so the wording is imported only when there is something to say.
"""

from datetime import datetime

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Stop
from tuxwar_pbem.campaign.schedule import Missing, span
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk.roster import has_had_welcome

MOST_MISSES = 2


def _schedule(campaign: Campaign) -> str:
    plan = campaign.settings.deadline
    return f"{plan.schedule} {plan.timezone}" if plan else ""


def set_deadline(campaign: Campaign, deadline: datetime | None) -> None:
    clock = campaign.head.clock
    clock.deadline, clock.reminded, clock.schedule = deadline, campaign.now, _schedule(campaign)


def follow_settings(campaign: Campaign) -> bool:
    """Set the deadline if the schedule is new, changed or gone. True if it was."""
    head, plan = campaign.head, campaign.settings.deadline
    if head.ending or head.clock.schedule == _schedule(campaign):
        return False
    set_deadline(campaign, plan.first(campaign.now) if plan else None)
    if campaign.clock_runs:
        from tuxwar_pbem.reports.mail import clock as wording

        # Those whose welcome has not yet gone will read the deadline there.
        welcomed = [seat for seat in head.playing if has_had_welcome(campaign, seat)]
        mailing.notify(campaign, *wording.deadline(head.turn + 1, campaign.deadline_in_words), welcomed)
    return True


def start_next(campaign: Campaign) -> None:
    """Start the clock for a turn that opens now."""
    clock, plan, now = campaign.head.clock, campaign.settings.deadline, campaign.now
    clock.overdue, clock.delayed, clock.letters_before = False, False, campaign.head.mail.letters
    if plan is None or campaign.head.ending:
        set_deadline(campaign, None)
    else:
        set_deadline(campaign, plan.following(now, clock.deadline) if clock.deadline else plan.first(now))


def time_is_up(campaign: Campaign) -> bool:
    deadline, plan = campaign.head.clock.deadline, campaign.settings.deadline
    return bool(deadline and plan and campaign.now >= deadline + span(plan.grace))


def remind(campaign: Campaign) -> list[Seat]:
    """Remind the seats with no sheet in. After downtime they get one reminder, however many were due."""
    clock, plan, now = campaign.head.clock, campaign.settings.deadline, campaign.now
    if not (plan and clock.deadline and clock.reminded and campaign.missing) or time_is_up(campaign):
        return []
    if not any(clock.reminded < clock.deadline - span(before) <= now for before in plan.remind):
        return []
    from tuxwar_pbem.game.almanac.outlook import date_of
    from tuxwar_pbem.reports.mail import clock as wording

    clock.reminded = now
    turn = campaign.head.turn + 1
    reminder = wording.reminder(turn, campaign.deadline_in_words, plan.missing, date_of(campaign.rules, turn))
    mailing.notify(campaign, *reminder, campaign.missing)
    return campaign.missing


def count_misses(campaign: Campaign, missed: list[Seat]) -> None:
    """Note who has let a deadline pass, tell the umpire, and stop the clock if one has done so twice running."""
    clock, turn = campaign.head.clock, campaign.head.turn + 1
    clock.misses = {seat: clock.misses.get(seat, 0) + 1 for seat in missed}
    if not missed:
        return
    subject, text = (
        f"Turn {turn}: no orders from {listed(missed)}",
        f"No orders came from {listed(missed)} for turn {turn}.",
    )
    lapsed = [seat for seat in missed if clock.misses[seat] >= MOST_MISSES]
    people = [seat for seat in campaign.head.awaited if not campaign.settings.is_bot(seat)]
    if lapsed and campaign.head.commands and len(lapsed) < len(people):
        text += _advice(campaign, lapsed[0])
    elif lapsed and campaign.when_missing is not Missing.BOT:
        phase.stop_clock(campaign.head, Stop.MISSES, campaign.now)
        subject = f"The campaign is paused: no orders from {listed(lapsed)}"
        text += (
            " That is two deadlines running, so the campaign is paused. "
            "Use `tuxwar replace` if a player has gone, and then `tuxwar resume`."
        )
    mailing.tell_umpire(campaign, subject, text)


def _advice(campaign: Campaign, seat: Seat) -> str:
    head, folder = campaign.head, campaign.shown
    fold = f"\nTo pass it to its chief: tuxwar seat fold {folder} {seat} --reason TEXT" * (head.chief_of(seat) != seat)
    return (
        f" {seat} has missed {head.clock.misses[seat]} deadlines running, and the others play on.\n\n"
        f"To give the seat to someone else: tuxwar replace {folder} {seat} ADDRESS\n"
        f"To give it to a bot: tuxwar replace {folder} {seat} bot{fold}"
    )


def worth_waiting(campaign: Campaign) -> bool:
    """Whether a deadline that has passed holds the turn over. Among commands, it does so only once for a player."""
    head, missing = campaign.head, campaign.missing
    if not missing or campaign.when_missing is not Missing.WAIT:
        return False
    return not head.commands or not head.sheets or any(seat not in head.clock.misses for seat in missing)


def wait_longer(campaign: Campaign) -> None:
    """With `missing: wait`, a deadline that passes gives way to the next."""
    from tuxwar_pbem.reports.mail import clock as wording

    count_misses(campaign, campaign.missing)
    start_next(campaign)
    campaign.head.clock.overdue = True
    if campaign.head.clock.stopped:
        mailing.notify(campaign, *wording.PAUSED)
    else:
        mailing.notify(campaign, *wording.held_over(campaign.head.turn + 1, campaign.deadline_in_words))
