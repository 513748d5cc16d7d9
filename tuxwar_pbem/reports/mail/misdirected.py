"""Answers to mail that names no one campaign, or comes from an address that is not the player's."""

from collections.abc import Mapping

from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.mail.message import ShortMail


def which_campaign(played: Mapping[str, str | None]) -> tuple[str, ...]:
    """A subject and paragraphs. `played` gives the address of each of the sender's own campaigns, by name."""
    apart = len(set(played.values())) > 1
    lines = [f"`campaign: {name}`{f' (write to {played[name]})' if apart else ''}" for name in sorted(played)]
    return (
        "Which campaign?",
        "This mailbox serves several campaigns, and I cannot tell which your mail is for. Unless you have a receipt "
        "for it, nothing in it was taken.",
        f"Send it again, one mail for each campaign, with the line {listed(lines, 'or')}, and that campaign's "
        "password. Or send it as a reply to that campaign's report.",
    )


def other_address(sender: str) -> ShortMail:
    text = f"Mail with your password came from {sender}, and was not taken. If it is yours, send it from this address."
    return ShortMail("Mail from another address was not taken", text)
