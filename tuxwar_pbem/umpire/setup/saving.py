"""Storing what `setup` was told."""

from typing import Any

import msgspec
from msgspec import Struct

from tuxwar_pbem.campaign.editing import Changes, edited
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.settings import SETTINGS, Settings
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.desk import replacing, roster


def save_settings(campaign: Campaign, was: Settings, wanted: Settings) -> list[str]:
    """Commit just what differs, so that whatever else was edited meanwhile stands. Return the news."""
    changes, news = _differences(was, wanted, ()), []
    if not changes:
        return [f"{campaign.root / SETTINGS} needed no change."]
    campaign.rewrite_settings(edited(campaign.store.read(SETTINGS), changes, campaign.head.seats))
    for seat in campaign.head.playing if not campaign.head.ending else ():
        team = wanted.players.get(seat, ())
        leavers = [each for each in was.addresses(seat) if each.lower() not in map(str.lower, team)]
        if leavers and roster.has_had_welcome(campaign, seat):
            replacing.replace_player(campaign, seat, team)
            news.append(f"{seat} has a new password, since {listed(leavers)} knew the old one.")
    campaign.commit()
    return [f"Saved in {campaign.root / SETTINGS}.", *news]


def _entries(value: Any) -> dict[str, Any]:
    """Less a record's defaults, which the file need not give."""
    if not isinstance(value, Struct):
        return dict(value or {})
    fields = msgspec.structs.fields(value)
    return {each.name: getattr(value, each.name) for each in fields if getattr(value, each.name) != each.default}


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Changes:
    if old == new or not (old or new):
        return {}
    if isinstance(new, Struct | dict):
        before, after = _entries(old), _entries(new)
        changes: Changes = {}
        for key in before | after:
            changes |= _differences(before.get(key), after.get(key), (*path, key))
        return changes
    return {path: None if new is None else list(new) if isinstance(new, tuple) else str(new)}
