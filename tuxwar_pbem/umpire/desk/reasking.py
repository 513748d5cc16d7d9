"""A paused turn after an amendment. It is played again from its start, with the same sheets and the same dice.

An answer stands as long as the same question is asked. Any other question is put afresh.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import Pause, seats_asked
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.game.questions import Choice, Question, Tabletop, same_question
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.turns import pausing, running, tabletop


class Upset(Struct):
    """What amendments did to a paused turn."""

    kept: list[Question] = []
    """Those whose answers stand."""
    dropped: list[Question] = []
    """Those that were answered, and now differ or do not arise."""
    waiting: list[Question] = []
    """Those that were answered, and that the turn may yet come to again."""
    asked: list[Question] = []
    refused: list[tuple[Seat, int]] = []
    """The lines of sheets that were accepted, and now are not."""


@contextmanager
def replaying(campaign: Campaign, pause: Pause) -> Iterator[Upset]:
    """Amend inside this. What it yields is filled in afterwards."""
    game = start = _from_the_start(campaign, pause)
    while game.questions:
        answered = [each for each in game.questions if each.key in pause.answers]
        pause.set_aside += [(each, pause.answers[each.key]) for each in answered]
        if len(answered) < len(game.questions):
            break
        game = game.step(answers={each.key: pause.answers[each.key] for each in answered})
    yield (upset := Upset())
    game = _from_the_start(campaign, pause)
    upset.refused = sorted(_refused(game) - _refused(start))
    was_open, pause.answers, pause.questions = pause.open, {}, []
    while game.questions:
        pause.questions = list(game.questions)
        upset.kept += pause.take_up(pause.questions)
        pausing.answer_for_bots(campaign, pause)
        if pause.open:
            break
        game = game.step(answers={each.key: pause.answers[each.key] for each in pause.questions})
    for question, answer in list(pause.set_aside):
        # Choices come before battles, so a turn that waits only on battles has passed the point of asking.
        if question.key in (each.key for each in pause.questions) or not any(isinstance(q, Choice) for q in pause.open):
            pause.set_aside.remove((question, answer))
            upset.dropped.append(question)
        else:
            upset.waiting.append(question)
    upset.asked = [each for each in pause.open if not any(same_question(each, was) for was in was_open)]
    _tell(campaign, pause, upset, [was for was in was_open if not any(same_question(q, was) for q in pause.open)])


def _from_the_start(campaign: Campaign, pause: Pause) -> Game:
    answers, pause.answers = pause.answers, {}
    try:
        return running.stepped(campaign)
    finally:
        pause.answers = answers


def _refused(game: Game) -> set[tuple[Seat, int]]:
    inputs = game.begun or game.played
    checked = inputs.checked if inputs else {}
    return {(seat, v.written.line) for seat, each in checked.items() for v in each.verdicts if v.refusal}


def _tell(campaign: Campaign, pause: Pause, upset: Upset, withdrawn: list[Question]) -> None:
    lapsed = [*upset.dropped, *withdrawn]
    for seat in campaign.head.playing:
        if places := [each.hex for each in lapsed if seat in seats_asked(each)]:
            mailing.notify(campaign, *wording.questions_lapsed(campaign.rules.map, dict.fromkeys(places)), [seat])
    if not any(isinstance(each, Choice) for each in pause.open):
        pause.until = None
    elif any(isinstance(each, Choice) for each in upset.asked):
        pause.until = campaign.now + span(campaign.settings.answer_within)
    if battles := [each for each in upset.asked if isinstance(each, Tabletop)]:
        tabletop.brief_umpire(campaign, battles)
    for seat in dict.fromkeys(seat for each in upset.asked for seat in seats_asked(each)):
        pausing.ask_again(campaign, seat)
