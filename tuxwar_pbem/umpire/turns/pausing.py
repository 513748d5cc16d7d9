"""A turn that waits on questions: putting them to the seats and the umpire."""

from collections.abc import Container, Sequence

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import Pause, seats_asked, seats_briefed
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.game.questions import Choice, Question, Result, Tabletop
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.choices import asked_of
from tuxwar_pbem.reports.mail import questions as wording
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.turns import tabletop
from tuxwar_pbem.umpire.views import templates_of


def use_standing_orders(pause: Pause, seats: Container[Seat]) -> None:
    for question in pause.open:
        if isinstance(question, Choice) and question.seat in seats:
            pause.answers[question.key] = question.standing


def answer_for_bots(campaign: Campaign, pause: Pause) -> None:
    use_standing_orders(pause, bots := [seat for seat in campaign.head.playing if campaign.settings.is_bot(seat)])
    for question in pause.open:
        # Nobody would come to the table for a battle between bots.
        if isinstance(question, Tabletop) and all(seat in bots for seat in seats_asked(question)):
            pause.answers[question.key] = Result()


def put_questions(campaign: Campaign, questions: Sequence[Question]) -> bool:
    """Open a round of questions, unless the last is still open. False if bots answered them all."""
    head = campaign.head
    pause = phase.pause_turn(head)
    if {question.key for question in pause.open} & {question.key for question in questions}:
        return True
    pause.questions, pause.threads, pause.until = list(questions), {}, None
    head.clock.delayed, head.clock.letters_before = False, head.mail.letters
    pause.take_up(questions)
    answer_for_bots(campaign, pause)
    if not pause.open:
        return False
    pause.round += 1
    if any(isinstance(question, Choice) for question in questions):
        pause.until = campaign.now + span(campaign.settings.answer_within)
    else:
        tabletop.brief_umpire(campaign, [question for question in pause.open if isinstance(question, Tabletop)])
    unasked = [seat for seat in head.playing if not ask_again(campaign, seat)]
    # They are told once, so that they cannot count the rounds.
    if pause.round == 1:
        mailing.notify(campaign, *wording.turn_paused(head.turn + 1), unasked)
    return True


def ask_again(campaign: Campaign, seat: Seat) -> bool:
    """Mail a seat all that this round holds for it, in one letter. False if there is nothing."""
    pause, turn = campaign.head.pause or Pause(), campaign.head.turn + 1
    if briefings := [b for q in pause.open if isinstance(q, Tabletop) for b in q.briefings if seat in seats_briefed(b)]:
        tabletop.brief_seat(campaign, seat, briefings)
    elif pause.choices_of(seat):
        email = wording.question_email(turn, questions_text(campaign, pause, seat), date_of(campaign.rules, turn))
        pause.threads |= dict.fromkeys(mailing.to_seat(campaign, seat, email), seat)
    return bool(briefings or pause.choices_of(seat))


def questions_text(campaign: Campaign, pause: Pause, seat: Seat) -> str:
    return templates_of(campaign).render(
        "questions.txt",
        turn=campaign.head.turn + 1,
        asked=[asked_of(campaign.rules, choice) for choice in pause.choices_of(seat)],
        until=campaign.settings.when(pause.until) if pause.until else None,
    )
