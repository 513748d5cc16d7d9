"""Battles that go to a tabletop: the briefings out, and the results back."""

import zlib
from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import BattleTimer
from tuxwar_pbem.campaign.pause import Pause, seats_briefed
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Briefing, Result, Tabletop, open_key
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import counted, fold, listed, quoted
from tuxwar_pbem.reports.mail.battles import left_to_dice
from tuxwar_pbem.reports.mail.message import ShortMail
from tuxwar_pbem.reports.mail.questions import briefing_email
from tuxwar_pbem.reports.mail.results import with_forms
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk import forms
from tuxwar_pbem.umpire.views import templates_of


def folder_of(campaign: Campaign, battle: Tabletop) -> str:
    """An open battle's papers are filed afresh with each turn, so that a rollback finds those of its time."""
    since = "" if battle.begun is None else f"-since-{battle.begun}"
    return f"{campaign.turn_folder(campaign.head.turn + 1)}/battles/{battle.name}{since}"


def begun_on(campaign: Campaign, battle: Tabletop) -> int:
    return campaign.head.turn + 1 if battle.begun is None else battle.begun


def is_last_turn(campaign: Campaign) -> bool:
    last = campaign.settings.last_turn or campaign.rules.last_turn
    return last is not None and campaign.head.turn + 1 >= last


def id_of(campaign: Campaign, battle: Tabletop) -> str:
    """The same before and after it is postponed."""
    return open_key(battle.key, campaign.head.turn + 1) if battle.begun is None else battle.key


def timer_of(campaign: Campaign, battle: Tabletop) -> BattleTimer:
    return campaign.head.battle_timers.setdefault(id_of(campaign, battle), BattleTimer(campaign.now, campaign.now))


def digest(briefing: Briefing) -> int:
    return zlib.crc32(msgspec.json.encode(replace(briefing, begun=None), order="sorted"))


def _render(campaign: Campaign, template: str, briefings: Sequence[Briefing], **more: object) -> str:
    from tuxwar_pbem.reports.briefing import brief_of

    briefs = [brief_of(campaign.rules, briefing) for briefing in briefings]
    turn = campaign.head.turn + 1 if briefings[0].begun is None else briefings[0].begun
    return templates_of(campaign).render(
        template, briefs=briefs, campaign=campaign.name, title=campaign.rules.title, turn=turn, **more
    )


def briefing_page(campaign: Campaign, briefings: Sequence[Briefing]) -> str:
    """For one side."""
    return _render(campaign, "briefing.html", briefings, umpire=False)


def brief_seat(campaign: Campaign, seat: Seat, briefings: Sequence[Briefing]) -> None:
    page = briefing_page(campaign, briefings)
    text = _render(campaign, "briefing.txt", briefings)
    text = with_forms(text, (forms.blank(campaign, seat, briefing) for briefing in briefings))
    mailing.to_seat(campaign, seat, briefing_email(campaign.rules.map, campaign.head.turn + 1, briefings, text, page))


def file_papers(campaign: Campaign, battle: Tabletop) -> dict[str, bytes]:
    """Write a battle's briefings into its folder, with the umpire's sheet and the result form, which are returned."""
    folder = folder_of(campaign, battle)
    for briefing in battle.briefings:
        page = briefing_page(campaign, [briefing])
        campaign.store.write(f"{folder}/briefing-{briefing.side}.html", page.encode())
    papers = {
        "umpire.html": _render(campaign, "briefing.html", battle.briefings, umpire=True).encode(),
        "result.yaml": _render(campaign, "result.yaml", battle.briefings, battle=battle).encode(),
    }
    for name, data in papers.items():
        campaign.store.write(f"{folder}/{name}", data)
    return papers


def brief_umpire(campaign: Campaign, battles: Sequence[Tabletop]) -> None:
    attachments: dict[str, bytes] = {}
    for battle in battles:
        attachments |= {f"{battle.name}-{name}": data for name, data in file_papers(campaign, battle).items()}
        timer_of(campaign, battle).briefed = {briefing.side: digest(briefing) for briefing in battle.briefings}
    text = "The sides have their briefings. Unless their own forms agree, fill in yours and use `tuxwar result`."
    if any(battle.begun is not None for battle in battles):
        text += " For a battle that has been open since an earlier turn, this form replaces the last."
    mailing.tell_umpire(
        campaign, f"Turn {campaign.head.turn + 1}: {counted(len(battles), 'battle')} to fight", text, attachments
    )


def awaiting(campaign: Campaign) -> list[Tabletop]:
    """Every battle for which a result can be entered, paused or postponed, whether or not it has one already."""
    head = campaign.head
    pause = head.pause or Pause()
    postponed = (battle for battle in pause.postponed if battle.key in pause.answers)
    asked = (question for question in pause.questions if isinstance(question, Tabletop))
    return list({battle.key: battle for battle in (*head.open_battles, *postponed, *asked)}.values())


def result_of(campaign: Campaign, battle: Tabletop) -> Result | None:
    answer = campaign.head.answers.get(battle.key)
    return answer if isinstance(answer, Result) else None


def is_settled(campaign: Campaign, battle: Tabletop) -> bool:
    return (result := result_of(campaign, battle)) is not None and not result.postponed


def holds_turn(campaign: Campaign, battle: Tabletop) -> bool:
    pause = campaign.head.pause
    return pause is not None and any(question.key == battle.key for question in pause.open)


def _need_any(campaign: Campaign) -> list[Tabletop]:
    if not (battles := awaiting(campaign)):
        raise Refused(f"No battle is waiting for a result. See: tuxwar status {campaign.shown}")
    return battles


def read_form(campaign: Campaign, data: bytes, file: str) -> tuple[Tabletop, Result]:
    from tuxwar_pbem.reading.results import read_result

    return read_result(data, file, campaign.rules, campaign.head.turn + 1, _need_any(campaign))


def enter(campaign: Campaign, battle: Tabletop, result: Result, form: bytes | None = None) -> None:
    """The turn that is paused takes it, or else the next one. It replaces any result before it."""
    head, result = campaign.head, forms.settle(campaign, battle, result)
    if battle.begun is not None:
        head.results[battle.key] = result
    if head.pause and (battle.begun is None or any(each.key == battle.key for each in head.pause.questions)):
        head.pause.answers[battle.key] = result
    if form is not None:
        campaign.store.write(f"{folder_of(campaign, battle)}/result-entered.yaml", form)


def enter_result(campaign: Campaign, data: bytes, file: str) -> Tabletop:
    battle, result = read_form(campaign, data, file)
    enter(campaign, battle, result, data)
    return battle


def chosen(campaign: Campaign, where: str, among_all: Callable[[Tabletop], bool]) -> list[Tabletop]:
    """The battle at a place, which is the later if there are two, or those that `all` stands for."""
    battles, board = _need_any(campaign), campaign.rules.map
    if there := [battle for battle in battles if battle.hex == board.find(where)]:
        return there[-1:]
    if fold(where) != "all":
        places = dict.fromkeys(board.name(battle.hex) for battle in battles)
        raise Refused(f"No battle waits at {quoted(where)}. Use {listed([*places, 'all'], 'or')}.")
    if not (found := list(filter(among_all, battles))):
        raise Refused(f"Every battle is settled or postponed already. See: tuxwar questions {campaign.shown}")
    return found


def hand_to_rules(campaign: Campaign, where: str, but: Sequence[Tabletop] = ()) -> list[Tabletop]:
    """Let the automatic rules fight the battle at a place, or `all` that have no result yet, `but` for some."""
    battles = chosen(campaign, where, lambda battle: not is_settled(campaign, battle) and battle not in but)
    for battle in battles:
        # The report of a paused turn follows at once, but the players of any other might yet meet to play it.
        if not holds_turn(campaign, battle):
            tell_players(campaign, battle, left_to_dice)
        enter(campaign, battle, Result())
    return battles


def tell_players(
    campaign: Campaign,
    battle: Tabletop,
    words: Callable[[Rules, Briefing, int], ShortMail],
    briefings: Sequence[Briefing] | None = None,
) -> None:
    """Nothing is sent while reports are held, as the players may not know of the battle as it now stands."""
    for briefing in battle.briefings if briefings is None else briefings:
        seats = (
            [] if campaign.phase is Phase.HELD else [s for s in seats_briefed(briefing) if s in campaign.head.playing]
        )
        mailing.notify(campaign, *words(campaign.rules, briefing, begun_on(campaign, battle)), seats)
