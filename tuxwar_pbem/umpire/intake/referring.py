"""A player's words that are for a person to read."""

from collections.abc import Sequence

import msgspec

from tuxwar_pbem.campaign.desk import ItemKind
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.mail.fields import mailbox_of
from tuxwar_pbem.mail.lines import PASSWORD_LINE, PRESS
from tuxwar_pbem.mail.quotes import MailLine, own_lines, words_in
from tuxwar_pbem.mail.quoting.sign_offs import sign_off_start
from tuxwar_pbem.reports.mail import items as wording
from tuxwar_pbem.umpire.desk import items
from tuxwar_pbem.umpire.intake.replies import PlayerMail
from tuxwar_pbem.umpire.intake.request_words import outside_sheet


def prose_in(mail: PlayerMail, words: str) -> str:
    """Empty if it is only a password, thanks and a signature. A new subject may be all that it says."""
    message, issued = mail.message, mail.campaign.secrets.issued
    lines = [without_password(line, "", issued) for line in words.split("\n") if not PASSWORD_LINE.match(line)]
    if "".join(lines[: sign_off_start(lines)]).strip():
        return "\n".join(lines).strip()
    return message.subject if "?" in message.subject and not message.references else ""


def refer(
    mail: PlayerMail,
    text: str = "",
    *,
    kind: ItemKind = ItemKind.MAIL,
    battle: str | None = None,
    seat: str | None = None,
) -> str:
    """Put a mail's words on the desk, and return what to tell the sender. Empty if it says nothing.

    With `battle` they are about its result, and `seat` is known to have sent them.
    """
    campaign, proven = mail.campaign, seat or mail.seat_by_password() or mail.seat_by_thread()
    if not (text := text or prose_in(mail, mail.message.words)):
        return ""
    # To forward the umpire's own mail to him could set it going round.
    own = mailbox_of(mail.sender) == mailbox_of(campaign.settings.umpire or "")
    item = items.put(campaign, kind, proven or mail.seats[0], text, proven=bool(proven), battle=battle, quietly=own)
    return wording.PASSED_ON if item else wording.DESK_FULL


def refer_question(mail: PlayerMail, among: Sequence[MailLine]) -> None:
    """A question beside a sheet, a form or a request would otherwise be lost. The answer says where it went."""
    message = mail.message
    lines = own_lines(outside_sheet(among, message.typed.data.decode(errors="replace") if message.typed else ""))
    end = 0 if PRESS.match(message.subject) else next((at for at, line in enumerate(lines) if PRESS.match(line)), None)
    text = prose_in(mail, words_in(lines[:end]))
    if any(word.endswith(("?", "？")) for word in text.split()) and refer(mail, text) == wording.PASSED_ON:
        mail.message = msgspec.structs.replace(message, remarks=(*message.remarks, wording.question_passed_on(text)))
