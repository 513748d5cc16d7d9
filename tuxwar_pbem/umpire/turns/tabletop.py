"""Battles that go to a tabletop: the briefings out, and the results back."""

from collections.abc import Sequence

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Pause
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Briefing, Result, Tabletop
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import counted, fold, listed, quoted
from tuxwar_pbem.reading.results import read_result
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.mail.questions import briefing_email
from tuxwar_pbem.reports.mail.results import with_forms
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk import forms
from tuxwar_pbem.umpire.views import templates_of


def folder_of(campaign: Campaign, battle: Tabletop) -> str:
    return f"{campaign.turn_folder(campaign.head.turn + 1)}/battles/{battle.name}"


def _render(campaign: Campaign, template: str, briefings: Sequence[Briefing], **more: object) -> str:
    briefs = [brief_of(campaign.rules, briefing) for briefing in briefings]
    return templates_of(campaign).render(
        template, briefs=briefs, campaign=campaign.name, title=campaign.rules.title, turn=campaign.head.turn + 1, **more
    )


def brief_seat(campaign: Campaign, seat: Seat, briefings: Sequence[Briefing]) -> None:
    page = _render(campaign, "briefing.html", briefings, umpire=False)
    text = _render(campaign, "briefing.txt", briefings)
    text = with_forms(text, (forms.blank(campaign, seat, briefing) for briefing in briefings))
    mailing.to_seat(campaign, seat, briefing_email(campaign.rules.map, campaign.head.turn + 1, briefings, text, page))


def brief_umpire(campaign: Campaign, battles: Sequence[Tabletop]) -> None:
    """Write each battle's briefings, the umpire's sheet and the result form into the turn's folder."""
    attachments = {}
    for battle in battles:
        folder = folder_of(campaign, battle)
        for briefing in battle.briefings:
            page = _render(campaign, "briefing.html", [briefing], umpire=False)
            campaign.store.write(f"{folder}/briefing-{briefing.side}.html", page.encode())
        sheet = _render(campaign, "briefing.html", battle.briefings, umpire=True).encode()
        form = _render(campaign, "result.yaml", battle.briefings, battle=battle).encode()
        for name, data in (("umpire.html", sheet), ("result.yaml", form)):
            campaign.store.write(f"{folder}/{name}", data)
            attachments[f"{battle.name}-{name}"] = data
    text = "The sides have their briefings. Unless their own forms agree, fill in yours and use `tuxwar result`."
    mailing.tell_umpire(
        campaign, f"Turn {campaign.head.turn + 1}: {counted(len(battles), 'battle')} to fight", text, attachments
    )


def _waiting(campaign: Campaign) -> tuple[Pause, list[Tabletop]]:
    pause = campaign.head.pause or Pause()
    battles = [question for question in pause.questions if isinstance(question, Tabletop)]
    if not battles:
        raise Refused(f"No battle is waiting for a result. See: tuxwar status {campaign.shown}")
    return pause, battles


def awaiting(campaign: Campaign) -> list[Tabletop]:
    return [each for each in (campaign.head.pause or Pause()).questions if isinstance(each, Tabletop)]


def is_settled(campaign: Campaign, battle: Tabletop) -> bool:
    return battle.key in (campaign.head.pause or Pause()).answers


def begun_on(campaign: Campaign, battle: Tabletop) -> int:
    return campaign.head.turn + 1 if battle.begun is None else battle.begun


def read_form(campaign: Campaign, data: bytes, file: str) -> tuple[Tabletop, Result]:
    return read_result(data, file, campaign.rules, campaign.head.turn + 1, _waiting(campaign)[1])


def enter(campaign: Campaign, battle: Tabletop, result: Result, form: bytes | None = None) -> None:
    _waiting(campaign)[0].answers[battle.key] = forms.settle(campaign, battle, result)
    if form is not None:
        campaign.store.write(f"{folder_of(campaign, battle)}/result-entered.yaml", form)


def enter_result(campaign: Campaign, data: bytes, file: str) -> Tabletop:
    battle, result = read_form(campaign, data, file)
    enter(campaign, battle, result, data)
    return battle


def hand_to_rules(campaign: Campaign, where: str) -> list[Tabletop]:
    """Let the automatic rules fight the battle at a place, or `all` that have no result yet."""
    pause, battles = _waiting(campaign)
    board = campaign.rules.map
    chosen = [battle for battle in battles if battle.hex == board.find(where)]
    if not chosen and fold(where) == "all":
        chosen = [battle for battle in battles if battle.key not in pause.answers]
    if not chosen:
        raise Refused(
            f"No battle waits at {quoted(where)}. Use {listed([*(board.name(b.hex) for b in battles), 'all'], 'or')}."
        )
    for battle in chosen:
        enter(campaign, battle, Result())
    return chosen
