"""Mail that may hold a player's orders, but names no one campaign, or comes from an address that we do not know."""

from collections.abc import Sequence

from tuxwar_pbem.campaign import neighbours
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.incoming import Incoming
from tuxwar_pbem.reports.mail import misdirected as wording
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.intake.replies import PlayerMail, fold_long

_MOST_REMEMBERED = 200
_MOST_ALERTS = 5
"""Of other addresses, in a turn."""
_OTHER_ADDRESS = "another address"


def ask_which_campaign(campaign: Campaign, message: Incoming, key: str, played: Sequence[Campaign]) -> bool:
    """Answer and commit, unless any campaign has done so. The message is not kept, as it may be another's."""
    asked, sender = campaign.head.mail.asked_which, message.sender or ""
    if key in asked or not neighbours.claim(campaign, key):
        return False
    asked[:] = [*asked, key][-_MOST_REMEMBERED:]
    mail = PlayerMail(campaign, message, sender, campaign.seats_played_by(sender), campaign.now)
    mail.say(*wording.which_campaign({each.name: each.settings.mail.address for each in played}))
    campaign.commit()
    return not mail.capped


def refer_to_umpire(mail: PlayerMail, file: str) -> bool:
    """For mail from an address that is not on the roster. True if it holds a password, so that someone must hear."""
    campaign, message = mail.campaign, mail.message
    texts = [message.subject, "\n".join(line.text for line in message.lines)]
    said = [*map(fold_long, texts), *(fold_long(text_in(sheet.data[:100_000])) for sheet in message.attached)]
    passwords = campaign.secrets.passwords
    seats = [seat for seat in campaign.head.playing if any(fold(passwords[seat]) in text for text in said)]
    if not seats:
        return False
    sender, told, prefix = (
        mail.sender or "no address",
        campaign.head.mail.told,
        f"{_OTHER_ADDRESS} {campaign.head.turn}:",
    )
    told[:] = [each for each in told if not each.startswith(_OTHER_ADDRESS) or each.startswith(prefix)]
    if (trouble := f"{prefix} {sender}") in told or sum(each.startswith(prefix) for each in told) >= _MOST_ALERTS:
        return True
    told.append(trouble)
    text = (
        f"Mail from {sender} has the password of {listed(seats)}, but that address is not on the roster, so nothing in "
        "it was taken. If it is the player's, add it under `players` in campaign.yaml, and then, before the deadline:"
        f"\n\ntuxwar submit {campaign.shown} {campaign.shown}/{file}\n\n"
        "If it is not, `tuxwar replace` gives the side a new password. `tuxwar inbox` lists any more from there."
    )
    mailing.tell_umpire(campaign, f"Mail with a password came from {sender}", text)
    if not campaign.settings.umpire:
        mailing.notify(campaign, *wording.other_address(sender), seats)
    return True
