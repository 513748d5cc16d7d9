"""Deadlines, reminders, and the campaign's stopping and going on. A time comes already in words."""

from tuxwar_pbem.game.words import with_date
from tuxwar_pbem.reports.mail.message import ShortMail

PAUSED = ShortMail(
    "The campaign is paused", "The campaign is paused. No turn will be run, and you will be told when it goes on."
)
GOES_ON = ShortMail("The campaign goes on", "The campaign is no longer paused, and goes on where it was.")
MAIL_LOST = ShortMail(
    "A mail could not be read",
    "The mail server would not hand over a message. If you sent something and have had no answer, send it again.",
)

_IF_MISSING = {
    "hold": "Without them, your forces carry on as they were, and nothing is built.",
    "wait": "The others are waiting for you.",
    "bot": "Without them, a bot plays this turn for you.",
}


def deadline(turn: int, due: str | None, lead: str = "") -> ShortMail:
    text = f"Orders for turn {turn} are now due by {due}." if due else f"Turn {turn} runs when all orders are in."
    return ShortMail(f"The deadline for turn {turn}", lead + text)


def held_over(turn: int, due: str | None) -> ShortMail:
    return deadline(turn, due, "The turn is being held over. ")


def resumed(turn: int, due: str | None) -> ShortMail:
    return deadline(turn, due, "The campaign goes on. ")


def after_delay(turn: int, due: str | None) -> ShortMail:
    return deadline(turn, due, "Mail was held up, so any earlier deadline that you were given no longer holds. ")


def reminder(turn: int, due: str | None, missing: str, date: str | None = None) -> ShortMail:
    """`missing` is the setting of that name."""
    text = f"Your orders for turn {turn} have not come. They are due by {due}.\n\n{_IF_MISSING[missing]}"
    return ShortMail(f"Reminder: orders for turn {with_date(turn, date)}", text)


def more_time(until: str) -> ShortMail:
    return ShortMail("More time to answer", f"You now have until {until}.")
