"""What the umpire has done by hand: amendments, rollbacks, announcements and changes of player."""

from tuxwar_pbem.game.amendments import Amendment, SetOwner, SetUnit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.mail.message import ShortMail
from tuxwar_pbem.reports.phrases import Voice

AMENDED_SUBJECT = "An amendment: check your orders against this report"


def amendment_in_words(rules: Rules, amendment: Amendment) -> str:
    place = rules.map.label(amendment.hex)
    if isinstance(amendment, SetUnit):
        fate = f"is now at {place} with CV {amendment.cv}" if amendment.cv else "is removed"
        text = f"{amendment.id} of the {rules.sides[amendment.side].name} {fate}"
    elif isinstance(amendment, SetOwner):
        text = f"{place} now belongs to {Voice(rules).who(amendment.owner)}"
    else:
        text = f"{place} now has {'a' if amendment.destroyed else 'no'} destruction marker"
    return f"{text}. The reason: {amendment.reason}"


def amended(rules: Rules, amendment: Amendment) -> str:
    return f"An amendment: {amendment_in_words(rules, amendment)}"


def rolled_back(turn: int, reason: str, *, new_dice: bool, stood_in: bool) -> ShortMail:
    dice = "with new dice" if new_dice else "with the same dice"
    whose = "a bot wrote for you" if stood_in else "you had sent for it"
    return ShortMail(
        f"Turn {turn} is to be played again",
        f"The umpire rolled the game back, to play turn {turn} again {dice}. The sheet that "
        f"{whose} stands unless you send another. The reason: {reason}",
    )


def announcement(text: str) -> ShortMail:
    return ShortMail("From the umpire", text)


def new_password(password: str) -> ShortMail:
    return ShortMail(
        "Your new password",
        "Your old password could be worked out from the archive, so it no longer works.\n"
        f"Your new password is: {password}",
    )


def dropped(turn: int) -> str:
    return f"Any resignation, offer of a draw or press that the side had sent for turn {turn} is dropped."


def changed_hands(turn: int) -> str:
    return f"This side has changed hands. {dropped(turn)}"


def draw_withdrawn(name: str) -> ShortMail:
    text = f"The {name} have changed hands, so their offer of a draw no longer stands."
    return ShortMail("A draw is no longer offered", text)
