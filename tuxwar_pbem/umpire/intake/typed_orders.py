"""Reading orders as they are typed in a mail, and finding those that a sheet has lost."""

from contextlib import suppress
from functools import cached_property

from tuxwar_pbem.mail.incoming import SheetFile
from tuxwar_pbem.mail.lines import undashed
from tuxwar_pbem.mail.quotes import Kind
from tuxwar_pbem.mail.typed import starts_letter
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.orders.short import sentences
from tuxwar_pbem.reading.commented_orders import EXAMPLE, order_comments
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.lost_dashes import relisted
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.umpire.intake.replies import PlayerMail
from tuxwar_pbem.umpire.views import current_view

_MOST_TRIED = 200
"""Lines around a sheet that are tried as sentences."""


class TypedOrders:
    def __init__(self, mail: PlayerMail) -> None:
        self._mail = mail

    def read(self, typed: SheetFile) -> tuple[SheetFile, Sheet]:
        """The sheet as it is to be stored. One that is sound, and has no sentence, is never changed."""
        with suppress(Unreadable):
            sheet = self._mail.read_sheet(typed.data, typed.name)
            if all(isinstance(order.fields, dict) for order in sheet.orders):
                return typed, sheet
        data = relisted(decode(typed.data, typed.name), typed.name, self._fault_in).encode()
        return SheetFile(typed.name, data), self._mail.read_sheet(data, typed.name)

    def outside(self, typed: SheetFile) -> list[str]:
        """The sender's lines, above any press, that read as orders but were not taken for part of his sheet."""
        kept, found = "".join(typed.data.decode(errors="replace").split()), []
        for line in [line.text for line in self._mail.message.lines if line.kind is Kind.OWN][:_MOST_TRIED]:
            if starts_letter(line):
                break
            if "".join(line.split()) not in kept and not self._fault_in(undashed(line)):
                found.append(line)
        return found

    def commented(self, file: SheetFile, sheet: Sheet) -> list[str]:
        """Orders that the sender wrote after a #. In a sheet that says nothing, the short sheet's example is one."""
        silent = sheet.commented and not (sheet.press or sheet.to_umpire or sheet.news or sheet.resign or sheet.draw)
        return [
            line
            for line in order_comments(decode(file.data, file.name)).values()
            if not self._mail.known.has_line(line, ours=True) or (silent and EXAMPLE.match(line))
        ]

    @cached_property
    def _lexicon(self) -> sentences.Lexicon:
        """Of the seat whose password is in the mail, since a player may have several."""
        mail = self._mail
        return sentences.Lexicon(current_view(mail.campaign, mail.seat_by_password() or mail.seats[0]))

    def _fault_in(self, words: str) -> str | None:
        try:
            sentences.read(words, self._lexicon)
        except Refusal as refusal:
            return str(refusal)
        return None
