"""Telling the umpire where things stand, and the next command."""

from tuxwar_pbem.campaign import outbox, pulse
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.cli.console import say
from tuxwar_pbem.game.questions import Tabletop
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.umpire.turns.notices import stand_in_lines


def show_turn(campaign: Campaign, record: Record | None) -> None:
    if record:
        from tuxwar_pbem.logs.story import stories_of

        say(f"Turn {record.state.turn} is played.")
        for story in stories_of(campaign.rules, record.events):
            say(f"  {story.title}")
        show_files(campaign)
    for line in stand_in_lines(campaign, record):
        say(line)
    show_next(campaign)


def show_files(campaign: Campaign) -> None:
    turn = campaign.root / campaign.turn_folder(campaign.head.turn)
    for seat in campaign.head.seats:
        say(f"  Report for {seat}: {turn / 'reports' / seat / 'report.html'}")
    say(f"  The umpire's log: {turn / 'umpire.html'}")


def show_next(campaign: Campaign) -> None:
    head, folder = campaign.head, campaign.shown
    if campaign.phase is Phase.HELD:
        say(f"The reports are held. Next, when you have read the log: tuxwar release {folder}")
    elif head.ending:
        say(Voice(campaign.rules).ending(head.ending))
    elif head.pause and head.pause.open:
        _show_pause(campaign, head.pause)
    elif campaign.unruled and not campaign.missing:
        say(f"Turn {head.turn + 1} waits for your ruling on {counted(len(campaign.unruled), 'special order')}.")
    elif campaign.settings.mail.imap:
        _show_by_mail(campaign)
    elif campaign.missing:
        say(f"Next, turn {head.turn + 1} needs orders from {listed(campaign.missing)}: tuxwar submit {folder} FILE")
    else:
        say(f"Turn {head.turn + 1} needs no more orders. Next: tuxwar run {folder}")
    if waiting := len(head.desk.open):
        say(f"To see what waits for you ({counted(waiting, 'item')}): tuxwar desk {folder}")
    show_open_battles(campaign)
    if head.mail.stuck:
        say(f"First, put right what is stuck ({listed(head.mail.stuck)}): tuxwar doctor {folder}")
    show_outbox(campaign)


def _show_by_mail(campaign: Campaign) -> None:
    head, folder = campaign.head, campaign.shown
    if by_mail := [seat for seat in campaign.missing if campaign.settings.addresses(seat)]:
        say(f"Turn {head.turn + 1} waits for orders by mail from {listed(by_mail)}.")
    if by_hand := [seat for seat in campaign.missing if seat not in by_mail]:
        say(f"Turn {head.turn + 1} needs orders from {listed(by_hand)}, with no address: tuxwar submit {folder} FILE")
    if not campaign.missing:
        say(f"Turn {head.turn + 1} needs no more orders. To run it without waiting for a tick: tuxwar run {folder}")
    if head.mail.stuck:
        return
    if head.clock.stopped:
        say(f"Next, since no tick runs a turn while the campaign is paused: tuxwar resume {folder}")
    elif pulse.last_good_tick(campaign):
        say(f"The ticks do the rest. If nothing is running them: tuxwar watch {folder}")
    else:
        say(f"Next, to send and read the mail: tuxwar watch {folder}")


def _show_pause(campaign: Campaign, pause: Pause) -> None:
    from tuxwar_pbem.umpire.turns.tabletop import folder_of, is_last_turn

    say(f"Turn {campaign.head.turn + 1} has begun, and is paused.")
    if seats := pause.choosing:
        say(
            f"Next, it needs a choice from {listed(seats)}. "
            f"See `tuxwar questions {campaign.shown}`, and `tuxwar answer`."
        )
    for battle in (question for question in pause.open if isinstance(question, Tabletop)):
        form = (campaign.root / folder_of(campaign, battle) / "result.yaml").as_posix()
        say(
            f"Next, fight {at(campaign.rules.map, battle.hex)}, "
            f"fill in the form, and: tuxwar result {campaign.shown} {form}"
        )
    if any(isinstance(q, Tabletop) for q in pause.open) and not is_last_turn(campaign):
        say(f"Or, to go on and take the results later: tuxwar result {campaign.shown} --postpone all")


def show_open_battles(campaign: Campaign) -> None:
    for battle in campaign.head.open_battles:
        from tuxwar_pbem.umpire.turns.tabletop import folder_of, holds_turn

        if battle.key not in campaign.head.results and not holds_turn(campaign, battle):
            form = (campaign.root / folder_of(campaign, battle) / "result.yaml").as_posix()
            how = (
                ""
                if campaign.phase is Phase.HELD
                else f" When it is fought, fill in the form, and: tuxwar result {campaign.shown} {form}"
            )
            say(f"The battle {at(campaign.rules.map, battle.hex)} has been open since turn {battle.begun}.{how}")


def show_outbox(campaign: Campaign) -> None:
    if waiting := len(outbox.letters(campaign)):
        how = (
            f"goes with the next tick, or: tuxwar send {campaign.shown}"
            if campaign.settings.mail.smtp
            else f"is in {campaign.root / outbox.Tray.OUTBOX}"
        )
        say(f"Unsent mail ({counted(waiting, 'letter')}) {how}")
