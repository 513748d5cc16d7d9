"""Replies to mail that holds no sheet: requests, press, and what could not be understood."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game.words import listed, quoted, suggest
from tuxwar_pbem.reading.sheets import MOST_CHARACTERS, MOST_LETTERS
from tuxwar_pbem.reports.mail.clock import PAUSED
from tuxwar_pbem.reports.mail.message import Email, ShortMail
from tuxwar_pbem.reports.render import wrap

NOT_TAKEN_SUBJECT = "Your mail was not taken"
STATUS_SUBJECT = "Status"
NO_ORDERS = (
    "I found no orders in your mail. Attach your edited orders.yaml, or paste all of it at the top of your message. "
    "Quoted mail is not read, so that an old sheet cannot be taken for a new one.",
    "For what else you can ask, send the one word: help",
)
IF_ORDERS = (
    "No orders were taken from it. If you meant to send some, attach your edited orders.yaml, or paste all of it at "
    "the top of your message. Quoted mail is not read.",
    NO_ORDERS[-1],
)
APOLOGY = (
    "The umpire's program failed on your mail, through no fault of yours. "
    "Nothing in it was taken, and it is kept for the umpire."
)
NEEDS_PASSWORD = "That needs your password. Send it again, with `password:` and your password on a line of their own."
NO_TURN_OPEN = "No turn is open just now. Send that again when you have your next report."
GAME_OVER = "The game is over for your side."
COMMAND_OVER = "The game is over for your command."
PRESS_LIMITS = (
    f"Press takes 1 to {MOST_CHARACTERS:,} characters after the colon, and at most {MOST_LETTERS} pieces a turn."
)
PRESS_TAKEN_BACK = ShortMail(
    "Press", "No press that you sent by itself this turn will go out. Any in your sheet still will."
)


def reply_email(subject: str, paragraphs: Iterable[str]) -> Email:
    return Email("answer", subject, "\n\n".join(wrap(each) for each in paragraphs if each) + "\n")


def help_email(text: str) -> Email:
    return Email("answer", "How to play", text)


def too_big(limit: str) -> str:
    return f"Your mail is over the limit of {limit}, so it was not read. Send the sheet by itself."


def status_open(turn: int, due: str | None, *, stopped: bool) -> str:
    when = f" Orders are due by {due}." if due else ""
    return f"Turn {turn} is next.{when} {PAUSED.text if stopped else ''}"


def status_paused(turn: int) -> str:
    return f"Turn {turn} has begun, and is paused."


def status_held(turn: int) -> str:
    return f"Turn {turn} is played, and the umpire has yet to send the reports."


def status_over(turn: int) -> str:
    return f"The game ended on turn {turn}."


def resignation(turn: int, *, made: bool, chief: str | None = None) -> ShortMail:
    """`chief` is for a commander who resigns only his own command."""
    text = (
        f"You resign at the end of turn {turn}, which may now run at any time. Until then, `resign: no` takes it back."
    )
    text += f" Your blocks will pass to {chief}, and your side plays on." if chief else ""
    return ShortMail("Resignation", text if made else "Any resignation that you sent by itself is taken back.")


def not_the_chief(chief: str) -> str:
    return f"Only {chief} can offer or agree a draw for your side. To urge it, send press."


def own_draw(turn: int, *, made: bool) -> ShortMail:
    text = (
        f"You offer a draw. The game ends if every side does so for turn {turn}. Until then, `draw: no` takes it back."
    )
    return ShortMail("Offer of a draw", text if made else "Any offer of a draw that you sent by itself is taken back.")


def draw_offered(name: str, turn: int) -> ShortMail:
    text = f"The {name} offer a draw. To agree, mail the word draw and your password before turn {turn} is run."
    return ShortMail("A draw is offered", text)


def order_in_press(line: str) -> tuple[str, str]:
    return (
        f"Your press has what looks like an order in it, so none of it was sent: {quoted(line)}.",
        "Send orders in a whole sheet, and press in a mail of its own.",
    )


def no_addressee(name: str, known: Iterable[str], *, addressed: bool, commands: bool = False) -> str:
    problem = (
        f"There is no side{' or command' * commands} called {quoted(name)}."
        if addressed
        else "Press begins `press to`, a side, and a colon."
    )
    return f"{problem} {suggest(name, [*known, 'all'])}"


def press_taken(
    names: Iterable[str], turn: int, text: str, left_out: Sequence[str], rides: Sequence[str] = ()
) -> tuple[str, ...]:
    """A subject and paragraphs. With no names, it goes to everyone. `rides` tell of the couriers that take it."""
    whom = listed(names) or "everyone"
    return (
        "Press",
        f"This will go to {whom} {'in' if rides else 'with the reports of'} turn {turn}:",
        text,
        *rides,
        *(("Nothing else in your mail will go.", *left_out) if left_out else ()),
        "`press: no`, with your password, takes it back.",
    )
