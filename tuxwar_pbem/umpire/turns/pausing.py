"""A turn that waits on questions: putting them to the seats and the umpire."""

from collections.abc import Container, Sequence

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Pause
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.game.questions import Choice, Question, Result, Tabletop
from tuxwar_pbem.reports.choices import asked_of
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.mailing import Email
from tuxwar_pbem.umpire.turns import tabletop
from tuxwar_pbem.umpire.views import templates_of


def choices_of(pause: Pause, side: str) -> list[Choice]:
    return [question for question in pause.questions if isinstance(question, Choice) and question.side == side]


def use_standing_orders(pause: Pause, sides: Container[str]) -> None:
    for question in pause.open:
        if isinstance(question, Choice) and question.side in sides:
            pause.answers[question.key] = question.standing


def put_questions(campaign: Campaign, questions: Sequence[Question]) -> bool:
    """Open a round of questions, unless the last is still open. False if bots answered them all."""
    head = campaign.head
    pause = head.pause = head.pause or Pause()
    if {question.key for question in pause.open} & {question.key for question in questions}:
        return True
    pause.questions, pause.threads, pause.until = list(questions), {}, None
    use_standing_orders(pause, bots := [side for side in head.playing if campaign.settings.is_bot(side)])
    for question in questions:
        # Nobody would come to the table for a battle between bots.
        if isinstance(question, Tabletop) and all(briefing.side in bots for briefing in question.briefings):
            pause.answers[question.key] = Result()
    if not pause.open:
        return False
    pause.round += 1
    if any(isinstance(question, Choice) for question in questions):
        pause.until = campaign.now + span(campaign.settings.answer_within)
    else:
        tabletop.brief_umpire(campaign, [question for question in pause.open if isinstance(question, Tabletop)])
    unasked = [side for side in head.playing if not ask_again(campaign, side)]
    # They are told once, so that they cannot count the rounds.
    if pause.round == 1:
        text = f"Turn {head.turn + 1} has begun, and is paused. Nothing is needed from you now."
        mailing.notify(campaign, f"Turn {head.turn + 1} is paused", text, unasked)
    return True


def ask_again(campaign: Campaign, side: str) -> bool:
    """Mail a side all that this round holds for it, in one letter. False if there is nothing."""
    pause, turn = campaign.head.pause or Pause(), campaign.head.turn + 1
    if briefings := [b for q in pause.open if isinstance(q, Tabletop) for b in q.briefings if b.side == side]:
        tabletop.brief_side(campaign, side, briefings)
    elif choices_of(pause, side):
        email = Email("question", f"Turn {turn}: your choice is needed", questions_text(campaign, pause, side))
        pause.threads |= dict.fromkeys(mailing.to_seat(campaign, side, email), side)
    return bool(briefings or choices_of(pause, side))


def questions_text(campaign: Campaign, pause: Pause, side: str) -> str:
    return templates_of(campaign).render(
        "questions.txt",
        turn=campaign.head.turn + 1,
        asked=[asked_of(campaign.rules, choice) for choice in choices_of(pause, side)],
        until=campaign.settings.when(pause.until) if pause.until else None,
    )
