"""Telling a player what in his mail was not taken for his own. Each `lines` is a ready-made sample of that text."""

_ON_PURPOSE = "To pass on words from the umpire's mail on purpose, put them between double quotation marks."
COPY_STANDS = ("Your orders stand", "Your orders stand: the sheet in your mail is the same as the one that I have.")
"""A subject and a paragraph."""
PASSWORD_STRUCK = "Left out of your press: a password."


def signed(lines: str) -> str:
    return f"Left out as a sign-off, signature or disclaimer: {lines}. To send such words, use your sheet's `press`."


def quoted_mail(lines: str) -> str:
    return f"Left out as quoted mail: {lines}. {_ON_PURPOSE}"


def under_quoted_mail(lines: str) -> str:
    return f"Left out because it stands under quoted mail: {lines}."


def under_sheet(lines: str) -> str:
    return f"Left out because it stands under your sheet: {lines}."


def held(lines: str) -> str:
    return (
        f"None of this letter will go. It has what looks like quoted mail in the middle: {lines}. Without that it "
        "might not say what you mean. Send it again with those words taken out, or between double quotation marks "
        "and with no > before them."
    )


def cut_from_sheet(lines: str) -> str:
    return f"Left out of your press or news, as text that the umpire sent you: {lines}. {_ON_PURPOSE}"


def held_in_sheet(lines: str) -> str:
    return (
        "A piece of your press or news will NOT go, since it has text that the umpire sent you in the middle: "
        f"{lines}. {_ON_PURPOSE}"
    )


def ours_in_sheet(lines: str) -> tuple[str, str]:
    """A fault and its remedy."""
    return f"Your press or news has text that the umpire sent you: {lines}.", f"Take it out. {_ON_PURPOSE}"


def other_press(count: int) -> str:
    """For the answer to a letter, when so many others were sent by themselves this turn."""
    others = "letter of this turn also stands" if count == 1 else f"{count} letters of this turn also stand"
    return f"Your earlier {others}: this one replaces nothing, and `press: no` takes back them all." if count else ""
