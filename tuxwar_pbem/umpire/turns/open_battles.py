"""Battles that wait: postponing them, briefing afresh, reminding their players, and running out of time."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import seats_asked, seats_briefed
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Briefing, Result, Tabletop
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.mail import battles as wording
from tuxwar_pbem.reports.mail.results import with_forms
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk import forms
from tuxwar_pbem.umpire.turns import tabletop
from tuxwar_pbem.umpire.turns.tabletop import awaiting, begun_on, holds_turn, result_of, tell_players, timer_of


def postpone(campaign: Campaign, where: str) -> list[Tabletop]:
    """Let the turn go on without the battle at a place, or `all` that it waits for. Any result entered is withdrawn."""
    if tabletop.is_last_turn(campaign):
        raise Refused(
            "This is the last turn, so no later one could take the result. Enter it, use --automatic, or raise "
            "`last_turn` in campaign.yaml."
        )
    battles = tabletop.chosen(campaign, where, partial(holds_turn, campaign))
    for battle in battles:
        _postpone(campaign, battle)
    return battles


def _postpone(campaign: Campaign, battle: Tabletop) -> None:
    head, was = campaign.head, result_of(campaign, battle)
    if battle.begun is not None:
        head.results.pop(battle.key, None)
    elif head.pause and not (was and was.postponed):
        head.pause.answers[battle.key] = Result(postponed=True)
        head.pause.postponed.append(battle)
        tell_players(campaign, battle, partial(wording.postponed, dice_at=_dice_at_in_words(campaign, battle)))


def answer_for_bots(campaign: Campaign) -> None:
    """Nobody is left to play an open battle whose seats have all been given to bots."""
    for battle in campaign.head.open_battles:
        if all(map(campaign.settings.is_bot, seats_asked(battle))):
            campaign.head.results.setdefault(battle.key, Result())


def keep_up(campaign: Campaign) -> None:
    """File each open battle's papers for the turn awaited, and send out the briefings that have changed."""
    head, afresh = campaign.head, []
    ids = {tabletop.id_of(campaign, battle) for battle in awaiting(campaign)}
    head.battle_timers = {key: timer for key, timer in head.battle_timers.items() if key in ids}
    for battle in head.open_battles:
        timer = timer_of(campaign, battle)
        changed = [each for each in battle.briefings if timer.briefed.get(each.side) != tabletop.digest(each)]
        for briefing in changed:
            for seat in seats_briefed(briefing):
                tabletop.brief_seat(campaign, seat, [briefing])
        if changed:
            afresh.append(battle)
        else:
            tabletop.file_papers(campaign, battle)
    if afresh:
        tabletop.brief_umpire(campaign, afresh)


def after_amendments(campaign: Campaign, now: Sequence[Tabletop]) -> None:
    """Take up the open battles as amended, and tell each side that is no longer in one."""
    head, left = campaign.head, {(battle.key, each.side) for battle in now for each in battle.briefings}
    for battle in head.open_battles:
        out = [each for each in battle.briefings if (battle.key, each.side) not in left]
        tell_players(campaign, battle, wording.called_off, out)
    head.open_battles = list(now)
    if campaign.phase is not Phase.HELD:
        keep_up(campaign)


def watch(campaign: Campaign) -> list[str]:
    """Do whatever has fallen due for each battle with no result, and say what that was."""
    settings, done = campaign.settings, []
    for battle in awaiting(campaign):
        if tabletop.is_settled(campaign, battle):
            continue
        timer, place = timer_of(campaign, battle), at(campaign.rules.map, battle.hex)
        # When every side has sent its form, the game has been played, and it is the umpire who must rule.
        owing = [each for each in battle.briefings if each.side not in forms.standing(campaign, battle)]
        if owing and (due := dice_at(campaign, battle)) and campaign.now >= due:
            tell_players(campaign, battle, wording.left_to_dice)
            tabletop.enter(campaign, battle, Result())
            done.append(f"The battle {place} is overdue, and is left to the dice.")
            mailing.tell_umpire(campaign, "A battle is left to the dice", done[-1])
        elif (due := postponed_at(campaign, battle)) and campaign.now >= due:
            _postpone(campaign, battle)
            timer.reminded = campaign.now
            done.append(f"The battle {place} has no result yet, and is postponed.")
            mailing.tell_umpire(campaign, "A battle is postponed", done[-1])
        elif owing and (every := span(settings.remind_battles)) and campaign.now >= timer.reminded + every:
            _remind(campaign, battle, owing)
            timer.reminded = campaign.now
            done.append(f"Reminded the players of the battle {place}.")
    return done


def _remind(campaign: Campaign, battle: Tabletop, owing: Sequence[Briefing]) -> None:
    turn, limit = begun_on(campaign, battle), _dice_at_in_words(campaign, battle)
    for briefing in owing:
        subject, text = wording.reminder(campaign.rules, briefing, turn, limit, holds_turn=holds_turn(campaign, battle))
        for seat in forms.reporters(campaign, briefing):
            mailing.notify(campaign, subject, with_forms(f"{text}\n", [forms.blank(campaign, seat, briefing)]), [seat])


def dice_at(campaign: Campaign, battle: Tabletop) -> datetime | None:
    after = campaign.settings.dice_after
    return timer_of(campaign, battle).since + span(after) if after else None


def postponed_at(campaign: Campaign, battle: Tabletop) -> datetime | None:
    after, last = campaign.settings.postpone_after, tabletop.is_last_turn(campaign)
    if after is None or last or not holds_turn(campaign, battle):
        return None
    return timer_of(campaign, battle).since + span(after)


def _dice_at_in_words(campaign: Campaign, battle: Tabletop) -> str | None:
    return campaign.settings.when(due) if (due := dice_at(campaign, battle)) else None
