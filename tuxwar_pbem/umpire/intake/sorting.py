"""Telling which campaign a message in the mailbox is for.

Every campaign in the mailbox weighs the same signs in the same order, so they agree without waiting for each other.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.neighbours import neighbours_of, tag_of
from tuxwar_pbem.campaign.phase import Phase, phase_of
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail import robots
from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.fields import addresses, mailbox_of
from tuxwar_pbem.mail.incoming import Incoming, SheetFile
from tuxwar_pbem.mail.parts import MimePart, decoded
from tuxwar_pbem.umpire.intake.replies import fold_long

_MOST_READ = 100_000
_NAMED = re.compile(r"""(?im)(?:^|[{,])[ \t]*+["']?campaign["']?[ \t]*+:[ \t]*+("[^"\n]*+"|'[^'\n]*+'|[^\n,}#]*+)""")
_TAG = re.compile(r"\.(tw[0-9a-f]{10})@")
_BARE_REQUEST = re.compile(r"(?im)^\W*(help|status)\W*$")

_Sign = Callable[[Campaign], object]


@dataclass(frozen=True, slots=True)
class Share:
    """What one campaign is to do with a message."""

    data: bytes | None = None
    """What to take in."""
    unclear: tuple[Campaign, ...] = ()
    """The sender's campaigns, if he must be asked which he meant."""


class Sorter:
    def __init__(self, campaign: Campaign) -> None:
        self._own, self._all = campaign, [campaign, *neighbours_of(campaign)]

    def share_of(self, message: Incoming, data: bytes, *, junk: bool) -> Share:
        own, sender = self._own, message.sender or ""
        if message.robot == robots.OWN:
            return Share()
        sheets: list[SheetFile | None] = [*message.attached, *filter(None, [message.typed])]
        owners = {sheet: self._owners(message, data, sheet, junk=junk) for sheet in sheets or [None]}
        mine = [sheet for sheet, found in owners.items() if found == [own]]
        played = tuple(each for each in self._all if each.seats_played_by(sender))
        # Mail that was filed where its campaign does not look would otherwise be lost in silence.
        unclear = [found for found in owners.values() if found[1:] or (found and not junk and not self._here(found[0]))]
        if message.bounce and unclear:
            return Share(data if own in unclear[0] else None)
        ask = played if unclear and own in played and not message.robot else ()
        if mine and any(found and found != [own] for found in owners.values()):
            return Share(_with_only(message, [sheet for sheet in mine if sheet]), ask)
        return Share(data if mine else None, ask)

    def _here(self, campaign: Campaign) -> bool:
        """Whether it reads the same folder as this one."""
        theirs, ours = (each.settings.mail.imap for each in (campaign, self._own))
        return bool(theirs and ours and theirs.folder.lower() == ours.folder.lower())

    def _owners(self, message: Incoming, data: bytes, sheet: SheetFile | None, *, junk: bool) -> list[Campaign]:
        """Empty if it is no business of any, and several if it cannot be told."""
        said = f"{message.subject}\n{message.words}"[:_MOST_READ]
        # Two sheets typed in one mail may have been read as one.
        doubled = sheet is message.typed and len(_names_in(said)) > 1
        texts = [said] if sheet is None or doubled else [text_in(sheet.data[:_MOST_READ]), said]
        to = MimePart(data[:_MOST_READ]).header("to")
        left, signed = self._all, False
        for at, sign in enumerate(_signs(message, texts, to)):
            if fitting := list(filter(sign, left)):
                left, signed = fitting, True
            elif at == 1 and not signed and _names_in(texts[0]) and without_password(texts[0]) != texts[0]:
                # Another name and another password: a campaign that is run from elsewhere.
                return []
        sender = message.sender or ""
        if not signed and sheet is None and _TAG.search(" ".join((*message.references, *message.bounced))):
            return []
        people = message.bounced or [sender]
        known = [each for each in left if any(map(each.seats_played_by, people))]
        if not signed and not self._may_be_ours(message, known=bool(known), junk=junk):
            return []
        left, written_to = known or left, {each.lower() for each in addresses(to)}
        hints: list[_Sign] = [
            lambda each: (each.settings.mail.address or "").lower() in written_to,
            lambda each: junk or self._here(each),
            lambda each: phase_of(each.head) is not Phase.OVER,
        ]
        for hint in hints:
            left = list(filter(hint, left)) or left
        return left

    def _may_be_ours(self, message: Incoming, *, known: bool, junk: bool) -> bool:
        """For mail that bears no sign of any campaign. The umpire's private mail and his spam are left alone."""
        settings = self._own.settings
        address = settings.mail.address or ""
        if known and mailbox_of(message.sender or "") == mailbox_of(address):
            asks = _BARE_REQUEST.search(f"{message.subject}\n{message.words[:1000]}")
            return bool(asks or message.attached or message.typed)
        personal = mailbox_of(settings.umpire or "") == mailbox_of(address) or settings.sides_of(address)
        return known or not (junk or personal or self._all[1:])


def _signs(message: Incoming, texts: list[str], to: str) -> Iterator[_Sign]:
    """The surest first."""
    for text in texts:
        yield _has_password(text)
        yield _is_named(_names_in(text))
    yield lambda each: f"[{each.name}]".casefold() in message.subject.casefold()
    ids = message.bounced or message.references
    yield lambda each: tag_of(each) in _TAG.findall(" ".join(ids))[-1:]
    yield lambda each: each.head.pause and each.head.pause.threads.keys() & ids
    yield _is_named({fold(name) for name in re.findall(r'Umpire of ([^"<]*)', decoded(to))})
    yield _has_password("\n".join(line.text for line in message.lines))


def _names_in(text: str) -> set[str]:
    return {fold(name[:200]) for name in _NAMED.findall(text)} - {""}


def _is_named(names: set[str]) -> _Sign:
    return lambda each: names & {fold(each.name), fold(each.root.resolve().name)}


def _has_password(text: str) -> _Sign:
    folded = fold_long(text)
    return lambda each: any(fold(password) in folded for password in each.secrets.issued)


def _with_only(message: Incoming, sheets: list[SheetFile]) -> bytes:
    """A mail that held sheets for several campaigns, as if it had held just these."""
    made = EmailMessage(policy.SMTP.clone(max_line_length=998))
    made["From"], made["Subject"] = message.sender or "", message.subject
    for name, value in (("Date", message.date), ("Message-ID", message.message_id)):
        if value:
            made.set_raw(name, value if isinstance(value, str) else f"{value:%d %b %Y %H:%M:%S} +0000")
    made.set_content("\n".join(line.text for line in message.lines) if message.typed in sheets else "")
    for sheet in sheets:
        if sheet is not message.typed:
            made.add_attachment(sheet.data, "application", "octet-stream", filename=sheet.name)
            made.set_boundary("=_sheets")
    return made.as_bytes()
