"""The questions of a paused turn, and the replies to a seat's answers."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.questions import Briefing, Choice
from tuxwar_pbem.game.words import listed, with_date
from tuxwar_pbem.reports.ground.places import at, series
from tuxwar_pbem.reports.mail.message import Email, ShortMail
from tuxwar_pbem.reports.phrases import sentence

NOT_ASKED = "You have no question open. If it was asked some time ago, your standing orders have answered it."
UNPROVEN = "Reply to the mail that asked you, or add your password."
NO_ANSWER = "I found no answer in your mail. Put the word on a line by itself."


def turn_paused(turn: int) -> ShortMail:
    return ShortMail(f"Turn {turn} is paused", f"Turn {turn} has begun, and is paused. Nothing is needed from you now.")


def question_email(turn: int, text: str, date: str | None = None) -> Email:
    return Email("question", f"Turn {with_date(turn, date)}: your choice is needed", text)


def briefing_email(board: Map, turn: int, briefings: Sequence[Briefing], text: str, page: str) -> Email:
    briefings = list(briefings)
    places = dict.fromkeys(briefing.hex for briefing in briefings)
    date = next((f" ({each.conditions.date})" for each in briefings if each.conditions and each.conditions.date), "")
    where = f"at {listed(map(board.name, places))}" if board.hexed else series((at(board, p) for p in places), "and")
    afresh = all(briefing.begun is not None for briefing in briefings)
    subject = f"Your latest briefing for the battle {where}" if afresh else f"Turn {turn}{date}: to battle {where}"
    return Email("briefing", subject, text, attachments={"briefing.html": page.encode()})


def unfitting(board: Map, choices: Iterable[Choice], option: str, *, several: bool) -> str:
    """An answer fits none of a seat's choices, or `several`."""
    options = "; ".join(f"at {board.name(each.hex)}, {listed(each.options, 'or')}" for each in choices)
    problem = (
        f"`{option}` could be meant for more than one place: put the {board.noun} before it"
        if several
        else f"`{option}` is not open to you there"
    )
    return f"{problem}. Your options: {options}."


def answered_twice(board: Map, choice: Choice) -> str:
    return f"There are two answers for {board.name(choice.hex)}. Give just one."


def chosen(board: Map, choice: Choice, option: str) -> str:
    return sentence(f"{at(board, choice.hex)}: {option}")


def answer_taken(board: Map, taken: Iterable[str], owed: Sequence[Choice]) -> tuple[str, ...]:
    """A subject and paragraphs."""
    still = f"Still to answer: {series((board.label(each.hex) for each in owed), 'and')}." if owed else ""
    return "Your answer", "Your answer is taken.", *taken, still
