"""What a player is told of the things of his that go to the umpire's desk."""

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.reports.mail.message import ShortMail

NOUNS = {"special": "special order", "letter": "letter", "result": "report of a battle", "mail": "mail"}
_VERBS = {"answered": "answers", "ruled": "rules", "dismissed": "says"}

PASSED_ON = "Your mail has gone to the umpire's desk, for a person to read and answer."
DESK_FULL = "Much of your mail is waiting for the umpire already, so this one was not put on the desk."
RULED_ON = "The umpire has dealt with it: see what is said at the head of this report."


def letter_taken(text: str) -> tuple[str, ...]:
    """A subject and paragraphs."""
    return "Your letter to the umpire", "This is on the umpire's desk, and no other side sees it:", text


def question_passed_on(text: str) -> str:
    return f"What you wrote beside that has gone to the umpire's desk: {quoted(text)}."


def withdrawn(kind: str, text: str) -> str:
    return f"This sheet leaves out your {NOUNS[kind]} {quoted(text)}, so that is withdrawn from the umpire's desk."


def stands(kind: str, text: str) -> str:
    return f"The umpire has already dealt with your {NOUNS[kind]} {quoted(text)}, and that stands."


def closing(kind: str, text: str, how: str, reply: str) -> ShortMail:
    """The answer, the ruling or the dismissal."""
    about = f"Your {NOUNS[kind]}" + ("" if kind == "result" else f" {quoted(text)}")
    said = f"The umpire {_VERBS[how]}: {reply}" if reply else ""
    whole = f"{about} is dismissed. {said}" if how == "dismissed" else f"{about}. {said}"
    return ShortMail(f"From the umpire, on your {NOUNS[kind]}", whole.strip())
