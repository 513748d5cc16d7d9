"""What may stand in a header, and the mark on our own mail."""

import re

from tuxwar_pbem.game.words import printable

MARK = "X-Tuxwar"
MOST_REFERENCES = 20
ANCHOR = "<thread."
"""In place of its bracket, this makes a Message-ID's twin for References, which no server replaces."""
_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_ADDRESS = re.compile(r'[^\s<>()\[\],;:"\\@]{1,200}@[^\s<>(),;"\\@]{1,255}')


def is_address(text: str) -> bool:
    return text.isprintable() and bool(_ADDRESS.fullmatch(text))


def mailbox_of(address: str) -> str:
    """The same for all the spellings of one mailbox. Only Gmail's are known, since elsewhere they may be two people."""
    name, _, domain = address.lower().rpartition("@")
    if domain in ("gmail.com", "googlemail.com"):
        return name.partition("+")[0].replace(".", "") + "@gmail.com"
    return address.lower()


def addresses(header: str) -> list[str]:
    """The addresses in a header, read as leniently on every Python."""
    from email import utils

    # A strict reading gives up on a whole header for a comma in a comment, or one bracket too many.
    options = {"strict": False} if getattr(utils, "supports_strict_parsing", False) else {}
    return [address for _, address in utils.getaddresses([header], **options) if "@" in address]


def message_ids(text: str) -> list[str]:
    """The ids in some text, with their brackets. Each is ASCII without spaces, and fits on a header's line."""
    return _ID.findall(text)


def thread(ids: list[str]) -> tuple[str, ...]:
    """Without repeats; of a long thread, the first message and the latest."""
    ids = list(dict.fromkeys(ids))
    return (*ids[:1], *ids[1:][1 - MOST_REFERENCES :])


def one_line(text: str, most: int) -> str:
    line = printable(" ".join(text[: most * 4].split()))
    return "".join(char if char.isprintable() else "\ufffd" for char in line[:most]).strip()
