"""Sending a letter to the campaign's own address, and looking for it."""

import time
from secrets import token_hex

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.mail.imap import Mailbox
from tuxwar_pbem.mail.incoming import read_message
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.mail.smtp import Delivery, SendStatus, deliver
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.remedies import naming_folder

_NAP_SECONDS = 1
_TEXT = "`tuxwar doctor` sent this to see whether the campaign's mail goes out and comes in. You may delete it.\n"


def send_test(campaign: Campaign, server: Server) -> str:
    """Return the word by which the letter is known, since a server may replace its Message-ID."""
    word, address = token_hex(8), campaign.settings.mail.address or mailing.NO_ADDRESS
    email = Email("test", f"Test letter {word}", _TEXT)
    data, _ = mailing.composed(campaign.settings, campaign.name, address, email, campaign.now, word)

    def done(_index: int, delivery: Delivery) -> None:
        if delivery.outcome is not SendStatus.SENT:
            kind = TryLater if delivery.outcome is SendStatus.RETRY else Refused
            raise kind(f"a test letter to {address} was not taken. {delivery.reason}")

    with naming_folder(campaign.shown):
        deliver(server, address, [(address, data)], done)
    return word


def last_uids(mailbox: Mailbox, server: Server) -> dict[str, int]:
    """Where each folder that the letter might reach now ends, so that older mail need not be looked at."""
    ends = {}
    for folder in dict.fromkeys([server.folder, *mailbox.junk_folders(), "INBOX"]):
        mailbox.turn_to(folder)
        ends[folder] = max(mailbox.uids(), default=0)
    return ends


def find_test(mailbox: Mailbox, server: Server, word: str, ends: dict[str, int]) -> str:
    """The folder that the letter comes to."""
    give_up = time.monotonic() + server.timeout
    while True:
        for folder in ends:
            mailbox.turn_to(folder, afresh=True)
            for uid in mailbox.uids(ends[folder]):
                message, ends[folder] = read_message(mailbox.headers(uid) or b""), uid
                about_it = word in " ".join((message.subject, *message.references))
                if about_it and message.bounce:
                    raise Refused(f"the test letter bounced. The notice in {folder} says why. Check `address`.")
                if about_it:
                    return folder
        if time.monotonic() >= give_up:
            raise TryLater(
                f"the test letter was accepted, but had not come after {counted(server.timeout, 'second')}. Check that "
                "`address` leads to this mailbox, and that no rule files it elsewhere. If mail is only slow, try again."
            )
        time.sleep(_NAP_SECONDS)
