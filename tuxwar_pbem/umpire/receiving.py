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
from tuxwar_pbem.umpire import post
from tuxwar_pbem.umpire.asking import asking_in, outside_sheet
from tuxwar_pbem.umpire.correspondence import keep_known, known_to, learn_mail
from tuxwar_pbem.umpire.mailed_sheets import take_sheets
from tuxwar_pbem.umpire.pausing import take_answers
from tuxwar_pbem.umpire.replies import Outcome, Visit
from tuxwar_pbem.umpire.requests import take_requests

_NO_ORDERS = (
    "I found no orders in your mail. Attach your edited orders.yaml, or paste all of it at the top of your message. "
    "Quoted mail is not read, so that an old sheet cannot be taken for a new one."
)


def receive(
    campaign: Campaign, data: bytes, received: datetime, *, too_big: bool = False, afresh: bool = True
) -> Entry | None:
    """Act on a message, keep it, and commit, all as one change. None if it has been taken in before.

    With `afresh`, a person's message that came before and was not taken is judged again.
    With `too_big`, `data` is just its headers. Nothing that the caller has not committed may be pending.
    """
    message = read_message(data)
    key = _key(message, data)
    earlier, file = inbox.find(campaign, key), f"{inbox.FOLDER}/{key}.eml"
    if earlier and (not afresh or earlier.fate is Fate.TAKEN or message.robot):
        return None
    sides = campaign.settings.sides_of(message.sender) if message.sender else []
    visit = Visit(campaign, message, message.sender or "", sides, received)
    try:
        fate, why = _ignore(visit) or _answer(visit, data, file, too_big=too_big)
    except (Refused, OSError):
        # The campaign is at fault and not the message, which must wait until that is put right.
        raise
    except Exception as error:
        campaign.abandon()
        fate, why = Fate.FAILED, f"tuxwar met an error of its own ({type(error).__name__}: {quoted(error)})"
        visit.filed.clear()
        _apologise(visit, file, why)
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
        sides=tuple(sides),
        sheets=tuple(visit.filed),
    )
    inbox.keep(campaign, key, data, entry)
    campaign.commit()
    return entry


def _key(message: Incoming, data: bytes) -> str:
    """The same for two copies of a message, though a server may have added headers or changed the line ends."""
    if message.message_id is None:
        return sha256(data.replace(b"\r\n", b"\n").rstrip())[:32]
    sheets = [each.data.split() for each in (*message.attached, message.typed) if each]
    said = (message.sender, message.message_id, message.subject, message.words.split())
    return sha256(ascii(said).encode() + msgspec.msgpack.encode(sheets))[:32]


def _ignore(visit: Visit) -> Outcome | None:
    campaign, message = visit.campaign, visit.message
    if message.bounce:
        _bounced(campaign, message)
    if message.robot:
        return Fate.IGNORED, message.robot
    if visit.sender and visit.sender == (campaign.settings.mail.address or "").lower():
        return Fate.IGNORED, "it came from the campaign's own address"
    return None if visit.sides else (Fate.IGNORED, "the sender is not on the roster")


def _answer(visit: Visit, data: bytes, file: str, *, too_big: bool) -> Outcome:
    """Read the message again, now that it is known whose it is and so what it may be quoting."""
    known = visit.known = known_to(visit.campaign, visit.sides)
    known.judging = file
    visit.message = read_message(data, known)
    fate, why = _serve(visit, too_big=too_big)
    learn_mail(known, file, visit.message)
    keep_known(visit.campaign, visit.sides, known)
    return fate, why + ("; not answered, as the sender has had the day's share of answers" if visit.capped else "")


def _serve(visit: Visit, *, too_big: bool) -> Outcome:
    message = visit.message
    if too_big:
        limit = "10 MB"
        return visit.refuse(
            f"it is over {limit}",
            f"Your mail is over the limit of {limit}, so it was not read. Send the sheet by itself.",
        )
    typed = message.typed.data.decode(errors="replace") if message.typed else ""
    asking = asking_in(message.subject, outside_sheet(message.lines, typed), visit.campaign.secrets.issued)
    if enclosures := [*message.attached, *filter(None, [message.typed])]:
        # A client may attach the old sheet again to a reply that only answers a question.
        if visit.campaign.head.pause and (answered := take_answers(visit)):
            return answered
        fate, why = take_sheets(visit, enclosures, None if message.typed else asking.stray_order)
        also = take_requests(visit, asking)
        return fate, f"{why}; {also[1]}" if also else why
    if message.problem:
        return visit.refuse(message.problem, message.problem)
    return (
        take_requests(visit, asking)
        or take_answers(visit, insist=True)
        or visit.refuse("it held no orders", _NO_ORDERS, "For what else you can ask, send the one word: help")
    )


def _bounced(campaign: Campaign, message: Incoming) -> None:
    """One alert a turn for each address, which also stops a bounced alert from going round for ever."""
    settings, about = campaign.settings, {each.lower() for each in message.bounced}
    ours = [address for side in campaign.head.sides for address in settings.addresses(side) if address.lower() in about]
    if not ours and settings.umpire and settings.umpire.lower() in about:
        return
    whom = listed(dict.fromkeys(ours)) or "someone"
    told, prefix = campaign.head.mail.told, post.bounce_trouble(campaign)
    told[:] = [trouble for trouble in told if not trouble.startswith("bounce") or trouble.startswith(prefix)]
    text = (
        f"Mail to {whom} bounced: {quoted(message.subject)}. `tuxwar inbox` says where the notice is kept. "
        "Mend the address in campaign.yaml, or use `tuxwar resend`."
    )
    post.raise_trouble(campaign, post.bounce_trouble(campaign, whom), f"Mail to {whom} bounced", text)


def _apologise(visit: Visit, file: str, why: str) -> None:
    post.tell_umpire(
        visit.campaign, "A message could not be handled", f"{why}. The message is kept as {file}, and may hold orders."
    )
    if visit.sides and not visit.message.robot:
        text = (
            "The umpire's program failed on your mail, through no fault of yours. "
            "Nothing in it was taken, and it is kept for the umpire."
        )
        visit.refuse(why, text)
