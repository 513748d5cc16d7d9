"""One visit from cron: fetch, answer, remind, run a turn if it is due, and send."""

from collections.abc import Callable

from tuxwar_pbem.campaign import neighbours, outbox, pulse
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.umpire.delivery import mailing, sending
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.intake import fetching
from tuxwar_pbem.umpire.progress import Say
from tuxwar_pbem.umpire.turns import clock_jumps, deadlines, mail_delays

ALARM = "alarm"
"""The kind of the letter which says that the campaign cannot be opened."""
ALARM_RAISED = "mail/alarm-raised"
"""This file is there from when the umpire is told that the campaign cannot be opened, until it can."""
_UNREACHED, _JUMPED = "reaching the players", "the computer's clock"


def catch_up(campaign: Campaign, say: Say, *, jumped: bool = False) -> None:
    """Act on whatever has changed in the settings: a new schedule, or new players."""
    if rescheduled := not jumped and deadlines.follow_settings(campaign):
        say(f"The deadline for turn {campaign.head.turn + 1} is {campaign.deadline_in_words or 'not running'}.")
        if campaign.head.turn < campaign.head.first_turn:
            from tuxwar_pbem.umpire.delivery.report_files import write_reports

            write_reports(campaign)
    if welcomed := welcome_newcomers(campaign):
        say(f"Wrote a welcome to {listed(welcomed)}.")
    if rescheduled or welcomed:
        campaign.commit()


def tick(campaign: Campaign, say: Say, *, trial: bool = False) -> list[Exception]:
    """Each step commits by itself. One that fails is returned, and mail is still sent.

    `trial` says that the time was given, and not read from the clock.
    """
    mail, failures = campaign.settings.mail, list[Exception]()

    def step(trouble: str, work: Callable[[], None]) -> bool:
        try:
            work()
        except Exception as error:
            campaign.abandon()
            failures.append(error)
            text = (
                f"{error if isinstance(error, Refused | OSError) else repr(error)}\n\nEvery "
                "tick tries again. You are told of this once."
            )
            if not isinstance(error, sending.Rejected):
                # An error of the program's own may quote the game, and the status holds no secret.
                why = str(error) if isinstance(error, Refused | OSError) else f"tuxwar failed ({type(error).__name__})."
                noted = pulse.note_stuck(campaign, trouble, why)
                if mailing.raise_trouble(campaign, trouble, mailing.trouble_subject(trouble), text) or noted:
                    campaign.commit()
            return False
        mailing.clear_trouble(campaign, trouble)
        return True

    if not (jumped := clock_jumps.has_jumped(campaign, trial=trial)):
        clock_jumps.note_time(campaign, trial=trial)
    imap, smtp = mail.imap, mail.smtp
    ready = step("the settings", lambda: catch_up(campaign, say, jumped=jumped))
    # With mail unread, a seat that looks missing may not be, so nobody is reminded and no turn is run.
    if ready and (imap is None or step("reading the mailbox", lambda: fetching.fetch(campaign, imap, say))):
        step("running the turn", lambda: _advance(campaign, say, jumped=jumped))
    for server, trouble in ((imap, "reading the mailbox"), (smtp, mailing.SENDING)):
        if server is None:
            mailing.clear_trouble(campaign, trouble)
    if smtp:
        step(mailing.SENDING, lambda: send_all(campaign, smtp, say))
        if failures and isinstance(failures[-1], sending.Rejected) and outbox.letters(campaign):
            step(mailing.SENDING, lambda: send_all(campaign, smtp, say))
    _note_holdups(campaign, jumped=jumped)
    if went_well(campaign, failures):
        pulse.note_good_tick(campaign)
    if campaign.store.exists(ALARM_RAISED):
        campaign.store.path(ALARM_RAISED).unlink()
    return failures


def went_well(campaign: Campaign, failures: list[Exception]) -> bool:
    return not failures and not campaign.head.mail.stuck


def send_all(campaign: Campaign, server: Server, say: Say) -> None:
    """Send the outbox, and then the true deadline if mail has left late."""
    neighbours.sign_in(campaign)
    _withdraw_alarms(campaign)
    mail_delays.note_delay(campaign)
    try:
        sending.send(campaign, server, say)
    except Refused:
        _end_delay(campaign, say)
        raise
    if _end_delay(campaign, say):
        sending.send(campaign, server, say)


def _withdraw_alarms(campaign: Campaign) -> None:
    """The campaign is open, so any that have not left are out of date."""
    for letter in outbox.letters(campaign):
        if letter.kind == ALARM:
            campaign.store.path(ALARM_RAISED).unlink(missing_ok=True)
            outbox.shift(campaign, letter, outbox.Tray.OUTBOX, outbox.Tray.WITHDRAWN)


def _end_delay(campaign: Campaign, say: Say) -> bool:
    if news := mail_delays.end_delay(campaign):
        say(news)
    return bool(news)


def _note_holdups(campaign: Campaign, *, jumped: bool) -> None:
    """What keeps a turn from running, though no step of the tick has failed."""
    seats = listed(mail_delays.unreached(campaign))
    unsent = f"The mail that {seats} must answer has not left, or has bounced, so the deadline does not run."
    clock = "It has jumped, so no turn is run by it." if jumped else None
    noted = pulse.note_stuck(campaign, _UNREACHED, unsent if seats else None)
    if noted | pulse.note_stuck(campaign, _JUMPED, clock):
        campaign.commit()


def _advance(campaign: Campaign, say: Say, *, jumped: bool) -> None:
    head = campaign.head
    if news := clock_jumps.record_jump(campaign, jumped=jumped):
        say(news)
    if campaign.phase in (Phase.OVER, Phase.HELD) or head.clock.stopped or jumped:
        return
    _end_delay(campaign, say)
    if head.pause or head.open_battles:
        _watch_battles(campaign, say)
    unreached = mail_delays.unreached(campaign)
    if head.pause:
        expired = head.pause.until is not None and campaign.now >= head.pause.until and not unreached
        if not head.pause.open or expired:
            _run(campaign, say)
    elif campaign.settled or (
        not (campaign.missing or campaign.unruled) and (head.clock.overdue or campaign.all_final)
    ):
        _run(campaign, say)
    elif unreached:
        return
    elif deadlines.time_is_up(campaign) and not campaign.unruled:
        if deadlines.worth_waiting(campaign):
            deadlines.wait_longer(campaign)
            campaign.commit()
            say(f"Turn {head.turn + 1} is held over for {listed(campaign.missing)}.")
        else:
            deadlines.count_misses(campaign, campaign.missing)
            _run(campaign, say)
        if head.clock.stopped:
            say(f"The campaign is paused: {head.clock.stopped}.")
    elif reminded := deadlines.remind(campaign):
        campaign.commit()
        say(f"Reminded {listed(reminded)}.")


def _watch_battles(campaign: Campaign, say: Say) -> None:
    from tuxwar_pbem.umpire.turns.open_battles import watch

    timed = len(campaign.head.battle_timers)
    done = watch(campaign)
    if done or len(campaign.head.battle_timers) > timed:
        campaign.commit()
    for line in done:
        say(line)


def _run(campaign: Campaign, say: Say) -> None:
    from tuxwar_pbem.umpire.turns.notices import stand_in_lines
    from tuxwar_pbem.umpire.turns.running import run_turn

    record = run_turn(campaign, force=True)
    campaign.commit()
    say(
        f"Turn {record.state.turn} is played."
        if record
        else f"Turn {campaign.head.turn + 1} is paused, for choices or tabletop battles."
    )
    for line in stand_in_lines(campaign, record):
        say(line)
