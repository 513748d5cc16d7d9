"""Answering a message from a player."""

import hmac
import re
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.incoming import Incoming
from tuxwar_pbem.mail.known_text import Known
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.reports.render import wrap
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.mailing import Email

Disposition = tuple[Fate, str]
"""What was done with a message, and why, for `tuxwar inbox`."""


@dataclass(slots=True)
class PlayerMail:
    """A message from someone on the roster."""

    campaign: Campaign
    message: Incoming
    sender: str
    sides: list[str]
    received: datetime
    known: Known = field(default_factory=Known)
    filed: list[str] = field(default_factory=list)
    """The hashes of the sheets taken from it."""
    remarked: bool = False
    capped: bool = False
    proven: str | None = None
    """The side whose password came in a sheet."""

    def side_by_password(self) -> str | None:
        """The sender's side whose password is in their own words or the subject."""
        said = fold_long(f"{self.message.subject}\n{self.message.words}")
        return next((side for side in self.sides if fold(self.campaign.secrets.passwords[side]) in said), self.proven)

    def side_by_thread(self) -> str | None:
        """The side that was asked the question that this replies to. Nobody else could know that Message-ID."""
        threads = self.campaign.head.pause.threads if self.campaign.head.pause else {}
        return next((threads[each] for each in self.message.references if threads.get(each) in self.sides), None)

    def knows_password(self, side: str, given: str | None) -> bool:
        password = fold(self.campaign.secrets.passwords[side])
        return (
            hmac.compare_digest(fold_long(given or "").encode(), password.encode()) or self.side_by_password() == side
        )

    def reply(self, email: Email, side: str | None = None) -> None:
        """Answer in the message's thread: to a side's whole team once its password is given, else to the sender."""
        if not self._within_cap(proven=side is not None):
            self.capped = True
            return
        message = self.message
        if message.message_id:
            subject = re.sub(r"(?i)^(re: *)*", "Re: ", message.subject or email.subject, count=1)
            email = replace(email, subject=subject, in_reply_to=message.message_id, references=message.references)
        if side:
            sent = mailing.to_seat(self.campaign, side, email)
        else:
            addresses = self.campaign.settings.addresses(self.sides[0])
            to = next(address for address in addresses if address.lower() == self.sender)
            sent = [mailing.write(self.campaign, self.sides[0], to, email)[1]]
        if (pause := self.campaign.head.pause) and (asked := self.side_by_thread()):
            pause.threads |= dict.fromkeys(sent, asked)

    def remarks(self) -> list[str]:
        """What was left out of the message, for the first answer to it."""
        remarks, self.remarked = () if self.remarked else self.message.remarks, True
        return [without_password(each, issued=self.campaign.secrets.issued) for each in remarks]

    def say(self, subject: str, *paragraphs: str, side: str | None = None) -> None:
        paragraphs = (*paragraphs, *self.remarks())
        self.reply(Email("answer", subject, "\n\n".join(wrap(each) for each in paragraphs if each) + "\n"), side)

    def refuse(self, why: str, *paragraphs: str) -> Disposition:
        standing = () if self.side_by_thread() else map(self.standing, self.sides)
        self.say("Your mail was not taken", *paragraphs, *self.remarks(), *standing)
        return Fate.REFUSED, why

    def standing(self, side: str) -> str:
        """Which of a side's sheets stands."""
        head, when = self.campaign.head, self.campaign.settings.when
        if head.ending or head.held or side not in head.playing:
            return ""
        turn, filed, whose = (
            head.turn + 1,
            head.sheets.get(side),
            f" of the {head.sides[side]}" if self.sides[1:] else "",
        )
        if filed is None:
            return f"No sheet{whose} stands for turn {turn} yet. {self.addenda(side)}".strip()
        return (
            f"The sheet{whose} that stands for turn {turn} is the one received "
            f"{when(filed.received)}. Its hash is {filed.hash}. {self.addenda(side)}"
        ).strip()

    def addenda(self, side: str) -> str:
        """What the side has sent apart from its sheet, which no sheet replaces."""
        addendum = self.campaign.head.addenda.get(side, Addendum())
        said = {
            "resign": (addendum.resign, "RESIGNATION"),
            "draw": (addendum.draw, "offer of a draw"),
            "press": (addendum.press, "press"),
        }
        return " ".join(
            f"Your {what} by mail also stands; `{word}: no` takes it back."
            for word, (made, what) in said.items()
            if made
        )

    def _within_cap(self, *, proven: bool) -> bool:
        """Mail without the password is counted apart, so that a forger cannot use up a player's receipts."""
        campaign, key = self.campaign, f"{self.sender} {'with' if proven else 'without'} password"
        answered = campaign.head.mail.answered
        answered[key] = [time for time in answered.get(key, ()) if abs(campaign.now - time) < timedelta(days=1)]
        most = campaign.settings.mail.answers_a_day
        if len(answered[key]) >= (most if proven else (most + 1) // 2):
            return False
        answered[key].append(campaign.now)
        return True


def fold_long(text: str) -> str:
    """`fold`, for text too long to be worth remembering."""
    return fold.__wrapped__(text[:100_000])
