"""The forms for a tabletop battle: whose they are, which count, and what is done with them once it has a result."""

import re

from msgspec.structs import replace

from tuxwar_pbem.campaign.desk import Closed, Form
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.links import is_served
from tuxwar_pbem.campaign.pause import seats_briefed
from tuxwar_pbem.campaign.secrets import derived, sha256, without_secrets
from tuxwar_pbem.game.questions import Briefing, Result, Tabletop, Tale, open_key
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.reports.mail import results as wording

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No digit, which a phone would take for a number to ring, and no vowel, so that they spell nothing."""
CODE = re.compile(rf"\b[{_LETTERS}]{{4}}\W{{0,3}}[{_LETTERS}]{{4}}\b", re.IGNORECASE)


def _blocks(*briefings: Briefing) -> list[tuple[str, str, int]]:
    return sorted((unit.side, unit.id, unit.cv) for briefing in briefings for unit in briefing.units)


def key_of(battle: Tabletop) -> str:
    """It changes when others join the battle or an amendment alters it, so that earlier forms no longer count."""
    key = battle.key.removesuffix(open_key("", battle.begun or 0))
    return f"{battle.name}/{sha256(ascii((key, _blocks(*battle.briefings))).encode())[:12]}"


def reporters(campaign: Campaign, briefing: Briefing) -> list[Seat]:
    """The seats that can send a side's form, by mail or link. Any one of them reports for all of its blocks."""
    settings, served = campaign.settings, is_served(campaign)
    people = (seat for seat in seats_briefed(briefing) if not settings.is_bot(seat))
    return [seat for seat in people if served or settings.addresses(seat)]


def code_of(campaign: Campaign, seat: Seat, briefing: Briefing) -> str:
    """It proves that a form is the seat's, without putting the password in a mail that goes to the table."""
    secrets, turn = campaign.secrets, campaign.head.turn + 1 if briefing.begun is None else briefing.begun
    purpose = ascii(("form", secrets.passwords[seat], turn, briefing.hex, _blocks(briefing)))
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in derived(secrets.seed, purpose)[:8])
    return f"{letters[:4]}-{letters[4:]}"


def blank(campaign: Campaign, seat: Seat, briefing: Briefing) -> str:
    return wording.form(campaign.rules.map, briefing, code_of(campaign, seat, briefing))


def standing(campaign: Campaign, battle: Tabletop) -> dict[str, Form]:
    """The latest form of each side that has sent one."""
    key = key_of(battle)
    return {form.side: form for form in campaign.head.desk.forms if form.battle == key}


def story_of(campaign: Campaign, form: Form) -> str:
    """The last that its side told. One who mends his figures does not tell it again, and `none` takes it back."""
    own = [each for each in campaign.head.desk.forms if (each.battle, each.side) == (form.battle, form.side)]
    story = next((each.story for each in (form, *reversed(own)) if each.story), "")
    return "" if fold(story[:20]) == wording.NO_STORY else story


def settle(campaign: Campaign, battle: Tabletop, result: Result) -> Result:
    """Clear the desk of a battle that has its result, and return that with the players' stories."""
    for item in campaign.head.desk.open:
        if (item.battle or "").partition("/")[0] == battle.name:
            item.closed = Closed.SETTLED
    sides = tuple(each.side for each in battle.briefings)
    forms = standing(campaign, battle) if result.survivors is not None else {}
    told = [(forms[side].seat, story_of(campaign, forms[side])) for side in sides if side in forms]
    own = (replace(tale, text=without_secrets(tale.text)) for tale in result.stories)
    return replace(result, stories=(*own, *(Tale(battle.hex, sides, seat, text) for seat, text in told if text)))
