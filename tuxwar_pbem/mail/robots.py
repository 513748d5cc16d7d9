"""Knowing mail that no person wrote, and what a bounce is about."""

import re

from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.fields import MARK, is_address, message_ids
from tuxwar_pbem.mail.parts import MimePart

BOUNCE, DELAY, RECEIPT, OWN = "a bounce", "a delivery notice", "a read receipt", "mail from an umpire program"
AUTOMATIC, LIST = "an automatic reply", "list mail"

_FAILED = re.compile(
    r"undeliver|unzustellbar|non remis|failure notice|returned mail|delivery.{0,30}(fail|problem)|not be delivered",
    re.IGNORECASE,
)
_DELAYED = re.compile(r"\bdelay|^warning\b", re.IGNORECASE)
_AWAY = re.compile(
    r"(auto(matic)?[ -]?(reply|response)|out of (the )?office( auto ?reply)?|automatische antwort|abwesenheitsnotiz"
    r"|réponse automatique|respuesta automática|risposta automatica|automatisch antwoord) ?:",
    re.IGNORECASE,
)
_ACTION = re.compile(r"^action:[ \t]*+(\w+)", re.IGNORECASE | re.MULTILINE)
_RECIPIENT = re.compile(r"^(?:final|original)-recipient:[^;\n]*+;\s*+<?([^\s<>]+)", re.IGNORECASE | re.MULTILINE)
_LISTED = re.compile(r"""^[ \t]*+["<]?([^\s<>"@]++@[^\s<>":]++)[">]?(?::|[ \t\r]*+$)""", re.MULTILINE)
_ORIGINAL = re.compile(r"^(?:x-original-)?message-id:\s*+(\S+)", re.IGNORECASE | re.MULTILINE)
_COPY = re.compile(r"^(received|return-path|from|message-id|dkim-signature):", re.IGNORECASE | re.MULTILINE)
_MOST_READ = 64 << 10
_MOST_NAMED = 20


def robot_of(mail: MimePart, sender: str | None, subject: str) -> str | None:
    name = (sender or mail.header("from").lower()).partition("@")[0]
    types = {part.type for part in mail.walk()}
    no_return = bool(mail.headers("return-path")) and not mail.header("return-path").strip("<> ")
    automatic = mail.header("auto-submitted").lower().partition(";")[0].strip() not in ("", "no")
    if "disposition-notification" in mail.param("report-type").lower() or "message/disposition-notification" in types:
        return RECEIPT
    if mail.headers(MARK):
        return OWN
    if (
        mail.type == "multipart/report"
        or "message/delivery-status" in types
        or mail.headers("x-failed-recipients")
        or "mailer-daemon" in name
        or ((no_return or name == "postmaster") and _FAILED.search(subject) and not _AWAY.match(subject))
    ):
        actions = {action.lower() for action in _ACTION.findall(_status(mail))}
        return BOUNCE if "failed" in actions or not (actions or _DELAYED.search(subject)) else DELAY
    precedence = (mail.header("precedence") or mail.header("x-precedence")).lower()
    if precedence == "list" or any(map(mail.headers, ("list-id", "list-post", "list-unsubscribe", "mailing-list"))):
        return LIST
    if (
        automatic
        or no_return
        or precedence in ("bulk", "junk", "auto_reply")
        or any(map(mail.headers, ("x-autoreply", "x-autorespond")))
        or re.fullmatch(r"(no|do[-_.]?not)[-_.]?reply", name)
        or _AWAY.match(subject)
    ):
        return AUTOMATIC
    return None


def bounced_by(mail: MimePart) -> tuple[str, ...]:
    """The failed message's ids, in brackets, and then the addresses that it did not reach."""
    texts = [_start(part) for part in mail.walk() if part.type.startswith(("text/", "message/"))][:_MOST_NAMED]
    ids = message_ids(" ".join([*_ORIGINAL.findall("\n".join(texts)), mail.header("in-reply-to")]))
    addresses = mail.header("x-failed-recipients").replace(",", " ").split()
    for block in re.split(r"\n\r?\n", _status(mail)):
        if all(action.lower() == "failed" for action in _ACTION.findall(block)):
            addresses += _RECIPIENT.findall(block)
    if not addresses and texts:
        addresses = _LISTED.findall(_COPY.split(texts[0], maxsplit=1)[0])
    named = [address.lower() for address in addresses if is_address(address)]
    return tuple(dict.fromkeys(ids[:_MOST_NAMED] + named[:_MOST_NAMED]))


def _status(mail: MimePart) -> str:
    return next((_start(part) for part in mail.walk() if part.type.endswith("delivery-status")), "")


def _start(part: MimePart) -> str:
    return text_in(part.content()[:_MOST_READ])
