"""Taking in one message, from a mailbox, a file or standard input alike."""

from datetime import datetime

import msgspec

from tuxwar_pbem.campaign import inbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Entry, Fate
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.mail.incoming import Incoming, read_message
from tuxwar_pbem.mail.quoting.left_out import OLD_SHEET
from tuxwar_pbem.reports.mail import own_words
from tuxwar_pbem.reports.mail import replies as wording
from tuxwar_pbem.reports.mail.items import PASSED_ON
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.intake.answers import take_answers
from tuxwar_pbem.umpire.intake.bounces import fail_bounced_letter
from tuxwar_pbem.umpire.intake.correspondence import copies_standing_sheet, keep_known, known_to, learn_mail
from tuxwar_pbem.umpire.intake.mailed_results import take_forms, take_prose
from tuxwar_pbem.umpire.intake.mailed_sheets import take_sheets
from tuxwar_pbem.umpire.intake.misdirected import refer_to_umpire
from tuxwar_pbem.umpire.intake.referring import refer, refer_question
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.intake.request_words import outside_sheet, requests_in
from tuxwar_pbem.umpire.intake.requests import take_requests


def receive(
    campaign: Campaign, data: bytes, received: datetime, *, too_big: bool = False, afresh: bool = True
) -> Entry | None:
    """Act on a message, keep it, and commit, all as one change. None if it has been taken in before.

    With `afresh`, a person's message that came before and was not taken is judged again.
    With `too_big`, `data` is just its headers. Nothing that the caller has not committed may be pending.
    """
    message = read_message(data)
    key = key_of(message, data)
    earlier, file = inbox.find(campaign, key), f"{inbox.FOLDER}/{key}.eml"
    if earlier and (not afresh or earlier.fate is Fate.TAKEN or message.robot):
        return None
    seats = campaign.seats_played_by(message.sender) if message.sender else []
    mail = PlayerMail(campaign, message, message.sender or "", seats, received)
    try:
        fate, why = _ignore(mail, file) or _answer(mail, data, file, too_big=too_big)
    except (Refused, OSError):
        # The campaign is at fault and not the message, which must wait until that is put right.
        raise
    except Exception as error:
        campaign.abandon()
        fate, why = Fate.FAILED, f"tuxwar met an error of its own ({type(error).__name__}: {quoted(error)})"
        mail.filed.clear()
        _apologise(mail, file, why)
    campaign.head.mail.messages += 1
    entry = Entry(
        number=campaign.head.mail.messages,
        file=file,
        received=received,
        sender=message.sender,
        subject=message.subject,
        fate=fate,
        why=why,
        written=message.date,
        sides=tuple(seats),
        sheets=tuple(mail.filed),
    )
    inbox.keep(campaign, key, data, entry)
    campaign.commit()
    return entry


def key_of(message: Incoming, data: bytes) -> str:
    """The same for two copies of a message, though a server may have added headers or changed the line ends."""
    if message.message_id is None:
        return sha256(data.replace(b"\r\n", b"\n").rstrip())[:32]
    sheets = [each.data.split() for each in (*message.attached, message.typed) if each]
    said = (message.sender, message.message_id, message.subject, message.words.split())
    return sha256(ascii(said).encode() + msgspec.msgpack.encode(sheets))[:32]


def _ignore(mail: PlayerMail, file: str) -> Disposition | None:
    campaign, message = mail.campaign, mail.message
    if message.bounce and not fail_bounced_letter(campaign, message):
        _bounced(campaign, message)
    if message.robot:
        return Fate.IGNORED, message.robot
    if mail.seats:
        return None
    referred = "; it has a side's password" if refer_to_umpire(mail, file) else ""
    if mail.sender and mail.sender == (campaign.settings.mail.address or "").lower():
        return Fate.IGNORED, f"it came from the campaign's own address{referred}"
    return Fate.IGNORED, f"the sender is not on the roster{referred}"


def _answer(mail: PlayerMail, data: bytes, file: str, *, too_big: bool) -> Disposition:
    """Read the message again, now that it is known whose it is and so what it may be quoting."""
    known = mail.known = known_to(mail.campaign, mail.seats)
    known.judging = file
    mail.message = read_message(data, known)
    fate, why = _serve(mail, too_big=too_big)
    learn_mail(known, file, mail.message)
    keep_known(mail.campaign, mail.seats, known)
    return fate, why + ("; not answered, as the sender has had the day's share of answers" if mail.capped else "")


def _serve(mail: PlayerMail, *, too_big: bool) -> Disposition:
    message = mail.message
    if too_big:
        limit = "10 MB"
        return mail.refuse(f"it is over {limit}", wording.too_big(limit))
    typed = message.typed.data.decode(errors="replace") if message.typed else ""
    requests = requests_in(message.subject, outside_sheet(message.lines, typed), mail.campaign.secrets.issued)
    # A story may well have a word such as "draw" on a line by itself.
    if (reported := take_forms(mail)) and not (message.attached or message.typed):
        return reported
    if not reported and (message.attached or message.typed or requests.words or requests.press):
        refer_question(mail, message.lines)
    if enclosures := [*message.attached, *filter(None, [message.typed])]:
        # A client may attach the old sheet again to a reply that only answers a question.
        if mail.campaign.head.pause and (answered := take_answers(mail)):
            return answered
        fate, why = take_sheets(mail, enclosures, None if message.typed else requests.stray_order)
        also = reported or take_requests(mail, requests)
        return fate, f"{why}; {also[1]}" if also else why
    if message.problem:
        return mail.refuse(message.problem, message.problem)
    return (
        take_requests(mail, requests)
        or take_prose(mail)
        or take_answers(mail, insist=True)
        or _answer_copy(mail)
        or _not_understood(mail)
    )


def _not_understood(mail: PlayerMail) -> Disposition:
    told = refer(mail)
    if told == PASSED_ON:
        return mail.refuse("it held no orders, and is for the desk", told, *wording.IF_ORDERS)
    return mail.refuse("it held no orders", told, *wording.NO_ORDERS)


def _answer_copy(mail: PlayerMail) -> Disposition | None:
    """For a mail whose only sheet was taken for a quotation."""
    message = mail.message
    if OLD_SHEET not in message.remarks:
        return None
    mail.message = msgspec.structs.replace(
        message, remarks=tuple(each for each in message.remarks if each != OLD_SHEET)
    )
    if not copies_standing_sheet(mail.campaign, mail.seats, message):
        return mail.refuse("its sheet may have been only a quotation of an earlier one", OLD_SHEET)
    mail.say(*own_words.COPY_STANDS, *map(mail.standing, mail.seats), seat=mail.seat_by_password())
    return Fate.TAKEN, "a copy of the sheet that stands"


def _bounced(campaign: Campaign, message: Incoming) -> None:
    """One alert a turn for each address, which also stops a bounced alert from going round for ever."""
    settings, about = campaign.settings, {each.lower() for each in message.bounced}
    ours = [address for seat in campaign.head.seats for address in settings.addresses(seat) if address.lower() in about]
    if not ours and settings.umpire and settings.umpire.lower() in about:
        return
    whom = listed(dict.fromkeys(ours)) or "someone"
    told, prefix = campaign.head.mail.told, mailing.bounce_trouble(campaign)
    told[:] = [trouble for trouble in told if not trouble.startswith("bounce") or trouble.startswith(prefix)]
    text = (
        f"Mail to {whom} bounced: {quoted(message.subject)}. `tuxwar inbox` says where the notice is kept. "
        "Mend the address in campaign.yaml, or use `tuxwar resend`."
    )
    mailing.raise_trouble(campaign, mailing.bounce_trouble(campaign, whom), f"Mail to {whom} bounced", text)


def _apologise(mail: PlayerMail, file: str, why: str) -> None:
    mailing.tell_umpire(
        mail.campaign, "A message could not be handled", f"{why}. The message is kept as {file}, and may hold orders."
    )
    if mail.seats and not mail.message.robot:
        mail.refuse(why, wording.APOLOGY)
