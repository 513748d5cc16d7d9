"""What a link answers when it cannot do as it is asked."""

NO_SUCH_LINK = "This link does not work. It may have been cut short, or replaced. Ask the umpire for yours."
NO_SUCH_PAGE = "There is no such page."
FOREIGN_HOST = "This server does not answer to that name. If it should, the umpire must give it as `public_url`."
FOREIGN_SITE = "That request came from another site, so nothing was done."
NOT_UNDERSTOOD = "That request was not understood, so nothing was done. Load the page again."
TOO_SLOW = "That request took too long to arrive, so nothing was done. Try again."
BUSY = "The umpire's program is at work on the campaign, so nothing was done. Try again in a minute."
FAILED = "The umpire's program has failed, through no fault of yours. Try again later, or tell the umpire."
PASTED = "the sheet"


def too_large(most: int) -> str:
    return f"That is over the limit of {most:,} bytes, so it was not read."


def too_many(most: int) -> str:
    return f"You have sent {most} sheets this turn, which is the limit here. The last still stands."


def too_late(turn: int, *, played: bool) -> str:
    state = "been played" if played else "begun"
    return f"Turn {turn} has already {state}, so this sheet cannot be taken. Load the page again."


def taken_back(turn: int) -> str:
    return f"{f'Turn {turn}' if turn else 'The set-up'} is taken back. The bots' orders and the dice stay the same."
