"""The few lines that a player on a phone needs to send orders.

They hold the password, so they go only into a mail, and never into a stored report.
"""

from urllib.parse import quote

from msgspec import Struct

from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.position import groups, open_cities, owes_sheet
from tuxwar_pbem.reports.render import scalar

MOST_LINK = 1200
"""Mail programs are reported to fail on a link of about 1,600 characters."""


class ShortSheet(Struct, frozen=True):
    text: str
    link: str | None
    """A `mailto:` address that opens a mail with the sheet in it."""


def short_sheet(view: View, password: str, address: str | None) -> ShortSheet | None:
    """None if no sheet is wanted of the side. Orders go under its last line, so nothing in it need be changed."""
    if not owes_sheet(view):
        return None
    campaign, turn = view.post.campaign, view.turn + 1
    lines = [f"campaign: {scalar(campaign)}", f"password: {password}", f"side: {scalar(view.side)}"]
    lines += [f"command: {scalar(view.command)}"] if view.command else []
    lines += [f"turn: {turn}", "orders:", f"# Add yours below, like: {_example(view)}"]
    subject, body = quote(f"[{campaign}] Orders for turn {turn}", ""), quote("\r\n".join([*lines, ""]), "")
    link = f"mailto:{quote(address or '', '@')}?subject={subject}&body={body}"
    return ShortSheet("\n".join([*lines, ""]), link if address and len(link) <= MOST_LINK else None)


def _example(view: View) -> str:
    """With the seat's own names, so that no word is a placeholder."""
    name = view.rules.map.name
    if view.turn < 0:
        return next((f"deploy {city.types[0]} at {name(city.hex)}" for city in open_cities(view)), "none")
    marches = (
        f"{group.units[0].id} to {name(place)}"
        for group in groups(view)
        if group.arm is Arm.GROUND and not group.units[0].engaged and group.siege != "Besieged"
        for place in view.cities
        if place != group.hex
    )
    return next(marches, "hold all")
