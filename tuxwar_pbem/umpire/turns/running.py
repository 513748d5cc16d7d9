"""Running a turn."""

from msgspec.structs import replace

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Stop
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.records import Record, sheets_used
from tuxwar_pbem.campaign.schedule import Missing
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.engine.inputs import Inputs
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Tale, by_default, stories_in
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports import notices
from tuxwar_pbem.reports.mail.clock import PAUSED
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.report_files import Files, dated, mail_reports, write_reports
from tuxwar_pbem.umpire.desk.items import with_outcomes
from tuxwar_pbem.umpire.desk.leavers import addenda_used
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.intake.sheets import standing_sheet, take_sheet
from tuxwar_pbem.umpire.turns import deadlines
from tuxwar_pbem.umpire.views import game_in, templates_of, view_in


def run_turn(campaign: Campaign, *, force: bool = False) -> Record | None:
    """Play the next turn; None if it pauses on questions. The caller commits."""
    head = campaign.head
    need_ready(campaign, force=force)
    if head.pause is None:
        welcome_newcomers(campaign)
        let_bots_play(campaign)
    elif force:
        from tuxwar_pbem.umpire.turns.pausing import use_standing_orders

        use_standing_orders(head.pause, head.seats)
    game = stepped(campaign)
    while game.questions:
        from tuxwar_pbem.umpire.turns.pausing import put_questions

        if put_questions(campaign, game.questions):
            return None
        game = game.step(answers=head.answers)
    _publish(campaign, record_from(campaign, game))
    return campaign.record()


def rehearse(campaign: Campaign, *, force: bool) -> str:
    """The log that the turn would give now. The caller must not commit."""
    from tuxwar_pbem.logs.story import log_of

    need_ready(campaign, force=force)
    if campaign.head.pause is None:
        let_bots_play(campaign)
    head, rules, game, paused_at = campaign.head, campaign.rules, stepped(campaign), dict[str, None]()
    while game.questions:
        paused_at |= dict.fromkeys(rules.map.label(question.hex) for question in game.questions)
        game = game.step(answers=by_default(game.questions))
    record = record_from(campaign, game)
    log = log_of(
        rules,
        record.state,
        record.events,
        {seat: view_in(campaign, record, seat) for seat in record.posts},
        record.amendments,
    )
    lines = [templates_of(campaign).render("umpire.txt", log=log)]
    if paused_at:
        lines.append(f"The turn would pause at {listed(paused_at)}.")
        lines.append("This log is what standing orders and the automatic rules would make of that.")
    return "\n".join([*lines, f"This was a dry run of turn {head.turn + 1}. Nothing was changed."])


def need_ready(campaign: Campaign, *, force: bool) -> None:
    need_game_on(campaign)
    head = campaign.head
    if campaign.phase is Phase.HELD:
        raise Refused(
            f"The reports of turn {head.turn} are being held. Send them first: tuxwar release {campaign.shown}"
        )
    if campaign.missing and not force and not campaign.settled:
        raise Refused(
            f"Turn {head.turn + 1} is waiting for orders from {listed(campaign.missing)}. Submit them, "
            f"or go on without them: tuxwar run {campaign.shown} --force"
        )
    if campaign.unruled and not force and not campaign.settled:
        raise Refused(
            f"Turn {head.turn + 1} is waiting for your ruling on a special order. See `tuxwar desk {campaign.shown}`, "
            f"or go on and rule later: tuxwar run {campaign.shown} --force"
        )


def let_bots_play(campaign: Campaign) -> None:
    """File a sheet for each bot, and for each missing seat if bots stand in."""
    head = campaign.head
    if head.open_battles:
        from tuxwar_pbem.umpire.turns import open_battles

        open_battles.answer_for_bots(campaign)
    standing_in = campaign.missing if campaign.when_missing is Missing.BOT else []
    standing_in += [
        seat for seat, filed in head.sheets.items() if filed.stand_in and not campaign.settings.is_bot(seat)
    ]
    for seat in head.awaited:
        if seat not in head.sheets and (campaign.settings.is_bot(seat) or seat in standing_in):
            from tuxwar_pbem.umpire.turns.stand_in import bot_sheet

            take_sheet(campaign, *bot_sheet(campaign, seat), campaign.now)
    for seat in standing_in:
        head.add_notice(seat, notices.STOOD_IN)


def stepped(campaign: Campaign) -> Game:
    """The game with all that has come in for the next turn put through it."""
    head = campaign.head
    return game_in(campaign, campaign.record()).step(
        {seat: standing_sheet(campaign, seat) for seat in head.playing if seat in head.sheets},
        addenda=addenda_used(head),
        amendments=head.amendments,
        revisions=campaign.scenarios.made_for(head.turn + 1),
        answers=head.answers,
    )


def record_from(campaign: Campaign, game: Game) -> Record:
    head, played = campaign.head, game.played
    assert played
    return Record(
        options=game.settings,
        reroll=head.reroll,
        amendments=tuple(head.amendments),
        desk=head.desk.closed,
        sheets=sheets_used(head),
        addenda=addenda_used(head),
        plans=played.plans,
        answers=dict(sorted(played.answers.items())),
        events=game.events,
        state=game.state,
        posts={seat: _as_sent(campaign, game, played, seat) for seat in game.seats},
    )


def _as_sent(campaign: Campaign, game: Game, played: Inputs, seat: Seat) -> Post:
    """A seat's post with the campaign's own notices added, and with no password in it."""
    head, post = campaign.head, game.posts[seat]
    told = [*head.notices.get(seat, ()), *post.notices]
    # A stand-in is not named as one, since who sent no sheet is secret.
    chiefs = {side: campaign.rules.chief(side) for side, plan in played.plans.items() if not plan.draw}
    bots = [side for side, chief in chiefs.items() if campaign.settings.is_bot(chief)]
    if bots and notices.DRAW_LAPSED in post.notices:
        told[-1] += f" {notices.bots_never_draw(head.sides[side] for side in bots)}"
    if head.clock.stopped and head.clock.stopped is not Stop.ROLLBACK and not game.over:
        told.append(PAUSED.text)
    press, gazette = (
        tuple(replace(each, text=without_password(each.text, issued=campaign.secrets.issued)) for each in letters)
        for letters in (post.press, post.gazette)
    )
    rulings = with_outcomes(campaign, played.checked[seat], post.rulings) if seat in played.checked else ()
    post = replace(post, stories=_stories_for(game, played, seat))
    return replace(post, campaign=campaign.name, rulings=rulings, press=press, gazette=gazette, notices=tuple(told))


def _stories_for(game: Game, played: Inputs, seat: Seat) -> tuple[Tale, ...]:
    """Those of the battles that the seat's own report tells of."""
    if not (tales := stories_in(played.answers)):
        return ()
    view = game.view(seat, post=False)
    fought = {meeting.hex for meeting in view.encounters if meeting.battle}
    return tuple(tale for tale in tales if view.side in tale.sides and tale.hex in fought)


def _publish(campaign: Campaign, record: Record) -> None:
    head = campaign.head
    head.clock.misses = {seat: count for seat, count in head.clock.misses.items() if seat not in campaign.heard_from}
    if head.clock.stopped is Stop.ROLLBACK:
        phase.restart_clock(head)
    hold = campaign.settings.hold_reports
    phase.end_turn(head, game_in(campaign, record), hold=hold)
    if not hold:
        deadlines.start_next(campaign)
    campaign.add_record(dated(campaign, record))
    files = write_reports(campaign)
    if hold:
        mailing.tell_umpire(
            campaign, f"Turn {head.turn} is played", "Its reports are held. Read the log, then use `tuxwar release`."
        )
    else:
        _send_out(campaign, files)


def release(campaign: Campaign) -> None:
    """Send the reports that were held, and start the next turn's clock."""
    if campaign.phase is not Phase.HELD:
        raise Refused("No reports are being held. `hold_reports: yes` in campaign.yaml holds those of later turns.")
    phase.release_reports(campaign.head)
    deadlines.start_next(campaign)
    _send_out(campaign, write_reports(campaign))


def _send_out(campaign: Campaign, files: Files) -> None:
    mail_reports(campaign, files)
    if campaign.head.open_battles or campaign.head.battle_timers:
        from tuxwar_pbem.umpire.turns import open_battles

        open_battles.keep_up(campaign)
