"""The umpire's amendments: checking one, recording it, and telling the sides that it touches."""

import re

from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Amendment, SetMarker, SetOwner, SetUnit
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.units import where_it_belongs
from tuxwar_pbem.game.words import fold, listed, quoted, suggest
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.turn.amending import touched
from tuxwar_pbem.umpire.delivery import report_mail
from tuxwar_pbem.umpire.views import current_state, current_view


def place_of(rules: Rules, text: str) -> Place:
    place = rules.map.find(text)
    if place is None:
        raise Refused(
            f"There is no place called {quoted(text)}. {suggest(text, rules.map.places or rules.map.names.values())}"
        )
    return place


def _in_game(campaign: Campaign, side: str) -> bool:
    return side in map(campaign.head.side_of, campaign.head.playing)


def unit_change(campaign: Campaign, side: str, name: str, cv: int | None, at: str | None, reason: str) -> SetUnit:
    rules, own = campaign.rules, current_state(campaign).units[side]
    parts = re.fullmatch(r"([A-Za-z]+) ?([1-9][0-9]{0,3})", name.strip())
    if parts is None or (code := parts[1].upper()) not in rules.units or not _in_game(campaign, side):
        raise Refused(f"{quoted(name)} is not an id of {side}. {suggest(name, [unit.id for unit in own])}")
    unit_id = code + parts[2]
    was = next((unit for unit in own if unit.id == unit_id), None)
    place = place_of(rules, at) if at else was.hex if was else None
    cv = was.cv if was and cv is None else cv
    if place is None or cv is None or not (was or cv):
        raise Refused(f"{unit_id} of {side} is not on the map. To put it there, give both --cv and --at.")
    if was and (cv, place) == (was.cv, was.hex):
        raise Refused(f"That leaves {unit_id} as it is. Give another --cv or --at.")
    if not was and sum(unit.type == code for unit in own) >= rules.sides[side].mix.get(code, 0):
        raise Refused(f"The counter mix of {side} has no {code} left. Remove one first, with --cv 0.")
    if cv and cv not in rules.units[code].steps:
        raise Refused(f"{code} have no step of CV {cv}. Use {listed([0, *rules.units[code].steps], 'or')}.")
    if needs := where_it_belongs(rules, code, place):
        noun = rules.map.noun
        raise Refused(f"{code} cannot be in {rules.map.label(place)}. Put it {needs}, and not in a foreign {noun}.")
    return SetUnit(reason, side, unit_id, code, cv, place)


def owner_change(campaign: Campaign, where: str, owner: str, reason: str) -> SetOwner:
    place = place_of(campaign.rules, where)
    side = None if fold(owner) == "nobody" else campaign.side(owner)
    if place not in current_state(campaign).world.owners:
        raise Refused(f"{campaign.rules.map.label(place)} has no owner to change. Name a city or a resource centre.")
    if side and not _in_game(campaign, side):
        raise Refused(f"{side} has left the game. Name another side, or nobody.")
    return SetOwner(reason, place, side)


def marker_change(campaign: Campaign, where: str, destroyed: bool, reason: str) -> SetMarker:
    board, place = campaign.rules.map, place_of(campaign.rules, where)
    if place not in board.works and destroyed:
        raise Refused(f"{board.label(place)} has no bridge or canal. {suggest(place, sorted(board.works))}")
    return SetMarker(reason, place, destroyed)


def record_amendment(campaign: Campaign, amendment: Amendment) -> list[Seat]:
    seats = campaign.head.seats_of(touched(campaign.record().state, amendment))
    campaign.head.amendments.append(amendment)
    for seat in seats:
        campaign.head.add_notice(seat, wording.amended(campaign.rules, amendment))
    return seats


def amend(campaign: Campaign, amendment: Amendment) -> list[Seat]:
    """Make an amendment, and return the seats that it touches. Each gets its report again, as amended."""
    need_game_on(campaign)
    if campaign.phase is Phase.PAUSED:
        raise Refused("A turn has begun and is paused. Amend when it is over, or undo it first with `tuxwar rollback`.")
    seats = record_amendment(campaign, amendment)
    for seat in seats:
        files = report_mail.files_for(campaign, current_view(campaign, seat))
        for name, data in files.items():
            campaign.store.write(f"{campaign.turn_folder(campaign.head.turn)}/amended/{seat}/{name}", data)
        if campaign.phase is not Phase.HELD:
            report_mail.send_report(campaign, seat, files, subject=wording.AMENDED_SUBJECT)
    return seats
