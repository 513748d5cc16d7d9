"""Welcoming whoever is new in the settings."""

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Welcome
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.delivery import mailing


def _unsent(campaign: Campaign, welcome: Welcome) -> bool:
    return campaign.store.exists(f"{outbox.Tray.OUTBOX}/{welcome.file}")


def has_had_welcome(campaign: Campaign, seat: Seat) -> bool:
    return any(not _unsent(campaign, welcome) for welcome in campaign.head.mail.welcomed.get(seat, {}).values())


def welcome_newcomers(campaign: Campaign) -> list[str]:
    """Write the welcomes that are owed, and return their addresses.

    Settings are usually filled in after `new`, so a welcome still in the outbox is written again if they have changed.
    """
    settings, welcomed, owed = campaign.settings, campaign.head.mail.welcomed, []
    terms = repr((campaign.name, settings.mail.address, campaign.head.clock.schedule)) + (settings.public_url or "")
    for seat in campaign.head.playing if not campaign.head.ending else ():
        for address in settings.addresses(seat):
            earlier = welcomed.get(seat, {}).get(address)
            if earlier and earlier.settings != terms and _unsent(campaign, earlier):
                outbox.withdraw(campaign, earlier.file)
            elif earlier:
                continue
            owed.append((seat, address))
    if owed:
        from tuxwar_pbem.umpire.delivery.report_mail import welcome_email

        welcomes = {seat: welcome_email(campaign, seat) for seat in dict(owed)}
        for seat, address in owed:
            letter, _ = mailing.write(campaign, seat, address, welcomes[seat])
            welcomed.setdefault(seat, {})[address] = Welcome(terms, letter.file)
    return [address for _, address in owed]
