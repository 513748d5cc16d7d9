"""The text of what we sent, in the forms in which it may come back."""

import html
import re
from contextlib import suppress

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail import markup
from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.parts import MimePart

_UNSEEN = re.compile(r"<(style|script)\b.*?(?:</\1>|\Z)", re.DOTALL)
_PICTURE = re.compile(rb"data:image/[\w+]++;base64,[\w+/=]*+")
_TAG = re.compile(r"<[^<>]*+>")
_BODIES = {"text/plain": "body.txt", "text/html": "body.html"}


def files_of_letter(data: bytes) -> list[tuple[str, bytes]]:
    """The name and content of each body and attachment that is text."""
    letter = MimePart(data)
    with suppress(Refused):
        letter.open()
    texts = [part for part in letter.walk() if part.type.startswith("text/") or part.type.endswith("json")]
    return [(part.name or _BODIES.get(part.type, ""), part.content()) for part in texts]


def texts_of_file(name: str, data: bytes) -> list[str]:
    """A page gives two, since clients differ on whether a tag parts words, and on showing a picture's description."""
    if not name.endswith(".html"):
        return [text_in(data)]
    page = _UNSEEN.sub("", text_in(_PICTURE.sub(b"", data)))
    texts = [html.unescape(_TAG.sub(_description, page))]
    with suppress(Refused):
        texts.append(markup.text_of(page))
    return texts


def _description(tag: re.Match[str]) -> str:
    found = re.search(r' alt="([^"]*+)"', tag[0])
    return f"\n{found[1]}\n" if found else " "
