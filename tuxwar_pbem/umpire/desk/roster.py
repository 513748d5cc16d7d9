"""Who plays: welcoming whoever is new in the settings, and replacing a player."""

import json
from collections.abc import Sequence

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Welcome
from tuxwar_pbem.campaign.settings import SETTINGS, parse_settings
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import key_among
from tuxwar_pbem.umpire.delivery import mailing


def _unsent(campaign: Campaign, welcome: Welcome) -> bool:
    return campaign.store.exists(f"{outbox.Tray.OUTBOX}/{welcome.file}")


def has_had_welcome(campaign: Campaign, side: str) -> bool:
    return any(not _unsent(campaign, welcome) for welcome in campaign.head.mail.welcomed.get(side, {}).values())


def welcome_newcomers(campaign: Campaign) -> list[str]:
    """Write the welcomes that are owed, and return their addresses.

    Settings are usually filled in after `new`, so a welcome still in the outbox is written again if they have changed.
    """
    settings, welcomed, owed = campaign.settings, campaign.head.mail.welcomed, []
    terms = repr((campaign.name, settings.mail.address, campaign.head.clock.schedule))
    for side in campaign.head.playing if not campaign.head.ending else ():
        for address in settings.addresses(side):
            earlier = welcomed.get(side, {}).get(address)
            if earlier and earlier.settings != terms and _unsent(campaign, earlier):
                outbox.withdraw(campaign, earlier.file)
            elif earlier:
                continue
            owed.append((side, address))
    if owed:
        from tuxwar_pbem.umpire.delivery.report_mail import welcome_email

        drafts = {side: welcome_email(campaign, side) for side in dict(owed)}
        for side, address in owed:
            letter, _ = mailing.write(campaign, side, address, drafts[side])
            welcomed.setdefault(side, {})[address] = Welcome(terms, letter.file)
    return [address for _, address in owed]


def replace_player(campaign: Campaign, side: str, players: Sequence[str]) -> None:
    """Give a side to other players. The old password stops working, and unsent mail to the side is withdrawn."""
    from tuxwar_pbem.umpire.delivery.report_files import write_reports
    from tuxwar_pbem.umpire.desk.leavers import see_off
    from tuxwar_pbem.umpire.desk.passwords import reissue

    head = campaign.head
    roster = {each: list(campaign.settings.players.get(each, ())) for each in head.sides} | {side: list(players)}
    campaign.rewrite_settings(_with_roster(campaign.store.read(SETTINGS), roster))
    reissue(campaign, [side])
    see_off(campaign, side)
    for letter in outbox.letters(campaign):
        if letter.side == side:
            outbox.withdraw(campaign, letter.file)
    head.mail.welcomed.pop(side, None)
    head.clock.misses.pop(side, None)
    write_reports(campaign)
    welcome_newcomers(campaign)
    if head.pause:
        from tuxwar_pbem.umpire.turns.pausing import ask_again, use_standing_orders

        if campaign.settings.is_bot(side):
            use_standing_orders(head.pause, [side])
        ask_again(campaign, side)


def _with_roster(data: bytes, roster: dict[str, list[str]]) -> bytes:
    """The settings with their `players` replaced, and every other line and comment as it was."""
    root, lines = parse_settings(data, SETTINGS), decode(data, SETTINGS).split("\n")
    entries = root.value if isinstance(root.value, dict) else {}
    starts = sorted(node.line - 1 for node in entries.values())
    mine = next((key for key in entries if key_among(key, ["players"])), None)
    if not starts or len(set(starts)) < len(starts) or any(not lines[start][:1].isalpha() for start in starts):
        import yaml

        others = {key: node.plain() for key, node in entries.items() if key != mine}
        return yaml.safe_dump(others | {"players": roster}, sort_keys=False, allow_unicode=True).encode()
    first = entries[mine].line - 1 if mine else starts[0]
    last = next((start for start in starts if start > first), len(lines)) if mine else first
    while last > first + 1 and lines[last - 1].strip()[:1] in ("", "#"):
        last -= 1
    block = ["players:", *(f"  {side}: {json.dumps(players)}" for side, players in roster.items())]
    return "\n".join([*lines[:first], *block, *lines[last:]]).encode()
