"""Running a turn."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Aside, Pause, Stop
from tuxwar_pbem.campaign.records import Record, sheets_used
from tuxwar_pbem.campaign.schedule import Missing
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Choice, Result
from tuxwar_pbem.game.view import Post, Press
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.logs.story import log_of
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.sheet import Letter, Sheet
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.sequence import Paused, Played, play
from tuxwar_pbem.umpire import deadlines, post
from tuxwar_pbem.umpire.leavers import asides_used
from tuxwar_pbem.umpire.notices import STOOD_IN, draw_notices
from tuxwar_pbem.umpire.publish import mail_reports, open_next_turn, write_reports
from tuxwar_pbem.umpire.roster import welcome_newcomers
from tuxwar_pbem.umpire.sheets import file_sheet, need_game_on, standing_sheet
from tuxwar_pbem.umpire.views import current_state, current_view, templates_of, view_in


class Attempt(Struct, frozen=True):
    """A turn worked out, and not yet stored."""

    checked: Mapping[str, Checked]
    outcome: Played | Paused


def run_turn(campaign: Campaign, *, force: bool = False) -> Record | None:
    """Play the next turn; None if it pauses on questions. The caller commits."""
    head = campaign.head
    need_ready(campaign, force=force)
    if head.pause is None:
        welcome_newcomers(campaign)
        let_bots_play(campaign)
    elif force:
        from tuxwar_pbem.umpire.pausing import use_standing_orders

        use_standing_orders(head.pause, head.sides)
    while isinstance((attempt := work_out(campaign)).outcome, Paused):
        from tuxwar_pbem.umpire.pausing import put_questions

        if put_questions(campaign, attempt.outcome.questions):
            return None
    record = record_of(campaign, attempt.checked, attempt.outcome)
    _publish(campaign, record)
    return record


def rehearse(campaign: Campaign, *, force: bool) -> str:
    """The log that the turn would give now. The caller must not commit."""
    need_ready(campaign, force=force)
    if campaign.head.pause is None:
        let_bots_play(campaign)
    head, rules, paused_at = campaign.head, campaign.rules, dict[str, None]()
    while isinstance((attempt := work_out(campaign)).outcome, Paused):
        pause = head.pause = head.pause or Pause()
        for question in attempt.outcome.questions:
            pause.answers[question.key] = question.standing if isinstance(question, Choice) else Result()
            paused_at[rules.map.label(question.hex)] = None
    record = record_of(campaign, attempt.checked, attempt.outcome)
    log = log_of(rules, record.state, record.events, {side: view_in(campaign, record, side) for side in record.posts})
    lines = [templates_of(campaign).render("umpire.txt", log=log)]
    if paused_at:
        lines.append(f"The turn would pause at {listed(paused_at)}.")
        lines.append("This log is what standing orders and the automatic rules would make of that.")
    return "\n".join([*lines, f"This was a dry run of turn {head.turn + 1}. Nothing was changed."])


def need_ready(campaign: Campaign, *, force: bool) -> None:
    need_game_on(campaign)
    head = campaign.head
    if head.held:
        raise Refused(
            f"The reports of turn {head.turn} are being held. Send them first: tuxwar release {campaign.shown}"
        )
    if campaign.missing and not force and not campaign.settled:
        raise Refused(
            f"Turn {head.turn + 1} is waiting for orders from {listed(campaign.missing)}. Submit them, "
            f"or go on without them: tuxwar run {campaign.shown} --force"
        )


def let_bots_play(campaign: Campaign) -> None:
    """File a sheet for each bot, and for each missing side if bots stand in."""
    head = campaign.head
    standing_in = campaign.missing if campaign.when_missing is Missing.BOT else []
    standing_in += [
        side for side, filed in head.sheets.items() if filed.stand_in and not campaign.settings.is_bot(side)
    ]
    for side in head.awaited:
        if side not in head.sheets and (campaign.settings.is_bot(side) or side in standing_in):
            from tuxwar_pbem.umpire.stand_in import bot_sheet

            file_sheet(campaign, *bot_sheet(campaign, side), campaign.now)
    for side in standing_in:
        head.notices.setdefault(side, []).append(STOOD_IN)


def with_aside(sheet: Sheet, aside: Aside | None) -> Sheet:
    """A sheet with what its side said by mail added, and what a leaver said in it taken out."""
    if aside is None:
        return sheet
    if aside.inherited:
        sheet = replace(sheet, press=(), news=(), resign=False, draw=False)
    press = (*sheet.press, *(Letter(0, to, text) for to, text in aside.press))
    return replace(sheet, press=press, resign=sheet.resign or aside.resign, draw=sheet.draw or aside.draw)


def work_out(campaign: Campaign) -> Attempt:
    head, asides = campaign.head, asides_used(campaign.head)
    checked = {
        side: check(current_view(campaign, side), with_aside(standing_sheet(campaign, side), asides.get(side)))
        for side in head.playing
    }
    plans, dice = {side: each.plan for side, each in checked.items()}, SeededDice(campaign.secrets.seed, head.reroll)
    answers = head.pause.answers if head.pause else {}
    return Attempt(
        checked, play(campaign.rules, current_state(campaign), plans, dice, answers, campaign.settings.options)
    )


def record_of(campaign: Campaign, checked: Mapping[str, Checked], played: Played) -> Record:
    head = campaign.head
    return Record(
        options=campaign.settings.options,
        reroll=head.reroll,
        amendments=tuple(head.amendments),
        sheets=sheets_used(head),
        asides=asides_used(head),
        plans={side: each.plan for side, each in checked.items()},
        answers=dict(sorted(head.pause.answers.items())) if head.pause else {},
        events=played.events,
        state=played.state,
        posts={side: _post(campaign, side, checked, over=played.state.world.ending is not None) for side in head.sides},
    )


def _post(campaign: Campaign, side: str, checked: Mapping[str, Checked], *, over: bool) -> Post:
    head, issued = campaign.head, campaign.secrets.issued
    notices = list(head.notices.get(side, ()))
    if side in head.awaited and side not in head.sheets and not over:
        notices.append("No sheet came from you for this turn, so your forces carried on as they were.")
    if not over:
        notices += draw_notices(campaign, side, checked)
    if head.clock.stopped and head.clock.stopped is not Stop.ROLLBACK and not over:
        notices.append(deadlines.PAUSED)
    return Post(
        campaign=campaign.name,
        last_turn=campaign.settings.last_turn,
        rulings=rulings_of(checked[side]) if side in checked else (),
        press=tuple(
            Press(sender, letter.to, without_password(letter.text, issued=issued))
            for sender, each in checked.items()
            for letter in each.sheet.press
            if side in letter.to or (not letter.to and side != sender)
        ),
        gazette=tuple(
            Press(sender, (), without_password(text, issued=issued))
            for sender, each in checked.items()
            for text in each.sheet.news
        ),
        notices=tuple(notices),
    )


def _publish(campaign: Campaign, record: Record) -> None:
    head = campaign.head
    head.clock.misses = {side: count for side, count in head.clock.misses.items() if side not in campaign.heard_from}
    if head.clock.stopped is Stop.ROLLBACK:
        head.clock.stopped = head.clock.stopped_at = None
    open_next_turn(campaign, record)
    head.held = campaign.settings.hold_reports
    if head.held:
        write_reports(campaign)
        post.tell_umpire(
            campaign, f"Turn {head.turn} is played", "Its reports are held. Read the log, then use `tuxwar release`."
        )
    else:
        deadlines.start_next(campaign)
        mail_reports(campaign, write_reports(campaign))


def release(campaign: Campaign) -> None:
    """Send the reports that were held, and start the next turn's clock."""
    if not campaign.head.held:
        raise Refused("No reports are being held. `hold_reports: yes` in campaign.yaml holds those of later turns.")
    campaign.head.held = False
    deadlines.start_next(campaign)
    mail_reports(campaign, write_reports(campaign))
