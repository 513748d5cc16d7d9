"""Answering a message from a player."""

import hmac
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.phase import Act, bar_to
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.fields import ANCHOR, mailbox_of
from tuxwar_pbem.mail.incoming import Incoming
from tuxwar_pbem.mail.quoting.known_text import Known
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.mail import sheets
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.mail.replies import NOT_TAKEN_SUBJECT, reply_email
from tuxwar_pbem.umpire.delivery import mailing

Disposition = tuple[Fate, str]
"""What was done with a message, and why, for `tuxwar inbox`."""


@dataclass(slots=True)
class PlayerMail:
    """A message from someone on the roster, while it is being handled, and the means to answer it."""

    campaign: Campaign
    message: Incoming
    sender: str
    seats: list[Seat]
    received: datetime
    known: Known = field(default_factory=Known)
    filed: list[str] = field(default_factory=list)
    """The hashes of the sheets taken from it."""
    remarked: bool = False
    capped: bool = False
    proven: Seat | None = None
    """The seat whose password came in a sheet."""

    def seat_by_password(self) -> Seat | None:
        """The sender's seat whose password is in their own words or the subject."""
        said = fold_long(f"{self.message.subject}\n{self.message.words}")
        return next((seat for seat in self.seats if fold(self.campaign.secrets.passwords[seat]) in said), self.proven)

    def seat_by_thread(self) -> Seat | None:
        """The seat that was asked the question that this replies to. Nobody else could know that Message-ID."""
        threads = self.campaign.head.pause.threads if self.campaign.head.pause else {}
        ids = (each.replace(ANCHOR, "<", 1) for each in self.message.references)
        return next((threads[each] for each in ids if threads.get(each) in self.seats), None)

    def read_sheet(self, data: bytes, name: str) -> Sheet:
        """One that names a side and no command is taken for the sender's, if just one of his seats fits it."""
        rules = self.campaign.rules
        try:
            return read_sheet(data, name, rules)
        except Unreadable:
            found = []
            for seat in filter(self.campaign.head.is_command, self.seats):
                with suppress(Unreadable):
                    found.append(read_sheet(data, name, rules, side=seat))
            if len(found) > 1:
                found = [sheet for sheet in found if self.knows_password(sheet.seat, sheet.password)]
            if len(found) != 1:
                raise
            return found[0]

    def knows_password(self, seat: Seat, given: str | None) -> bool:
        password = fold(self.campaign.secrets.passwords[seat])
        return (
            hmac.compare_digest(fold_long(given or "").encode(), password.encode()) or self.seat_by_password() == seat
        )

    def reply(self, email: Email, seat: Seat | None = None) -> None:
        """Answer in the message's thread: to a seat's whole team once its password is given, else to the sender."""
        if not self._within_cap(proven=seat is not None):
            self.capped = True
            return
        message = self.message
        if message.message_id:
            subject = re.sub(r"(?i)^(re: *)*", "Re: ", message.subject or email.subject, count=1)
            email = replace(email, subject=subject, in_reply_to=message.message_id, references=message.references)
        if seat:
            sent = mailing.to_seat(self.campaign, seat, email)
        else:
            addresses = self.campaign.settings.addresses(self.seats[0])
            to = next(address for address in addresses if mailbox_of(address) == mailbox_of(self.sender))
            sent = [mailing.write(self.campaign, self.seats[0], to, email)[1]]
        if (pause := self.campaign.head.pause) and (asked := self.seat_by_thread()):
            pause.threads |= dict.fromkeys(sent, asked)

    def remarks(self) -> list[str]:
        """What was left out of the message, for the first answer to it."""
        remarks, self.remarked = () if self.remarked else self.message.remarks, True
        return [without_password(each, issued=self.campaign.secrets.issued) for each in remarks]

    def say(self, subject: str, *paragraphs: str, seat: Seat | None = None) -> None:
        self.reply(reply_email(subject, (*paragraphs, *self.remarks())), seat)

    def refuse(self, why: str, *paragraphs: str) -> Disposition:
        standing = () if self.seat_by_thread() else map(self.standing, self.seats)
        self.say(NOT_TAKEN_SUBJECT, *paragraphs, *self.remarks(), *standing)
        return Fate.REFUSED, why

    def standing(self, seat: Seat) -> str:
        """Which of a seat's sheets stands."""
        head, when = self.campaign.head, self.campaign.settings.when
        if bar_to(head, seat, Act.ADDENDUM):
            return ""
        turn, name = head.turn + 1, head.who(seat) if self.seats[1:] else None
        if filed := head.sheets.get(seat):
            text = sheets.which_stands(name, turn, when(filed.received), filed.hash)
        else:
            text = sheets.none_stands(name, turn)
        return f"{text} {self.also_stands(seat)}".strip()

    def also_stands(self, seat: Seat) -> str:
        """What the seat has sent apart from its sheet, which no sheet replaces."""
        return sheets.also_stands(self.campaign.head.addenda.get(seat, Addendum()))

    def _within_cap(self, *, proven: bool) -> bool:
        """Mail without the password is counted apart, so that a forger cannot use up a player's receipts."""
        campaign, key = self.campaign, f"{mailbox_of(self.sender)} {'with' if proven else 'without'} password"
        most = campaign.settings.mail.answers_a_day
        return mailing.within_cap(campaign, key, most if proven else (most + 1) // 2)


def fold_long(text: str) -> str:
    """`fold`, for text too long to be worth remembering."""
    return fold.__wrapped__(text[:100_000])
