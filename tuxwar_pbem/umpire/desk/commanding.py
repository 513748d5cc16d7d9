"""Adding a command to a game under way, and folding one into its chief's. Each is a revision of the scenario."""

import re
from collections.abc import Mapping, Sequence

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.settings import player
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Command, Seat
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.reading.scenario_parts.commands import MOST_COMMANDS
from tuxwar_pbem.reading.scenarios import RESERVED
from tuxwar_pbem.reading.typed import name_lookup
from tuxwar_pbem.umpire.desk import revising
from tuxwar_pbem.umpire.desk.amending import amend
from tuxwar_pbem.umpire.desk.assigning import assignment
from tuxwar_pbem.umpire.desk.replacing import replace_player
from tuxwar_pbem.umpire.desk.seating import staffed


def add(
    campaign: Campaign,
    side: str,
    key: str,
    name: str | None,
    gifts: Mapping[str, str],
    players: Sequence[str],
    reason: str,
) -> revising.Findings:
    """`gifts` are as `amend command` takes them. A side's first subordinate makes its own seat the chief."""
    head, rules, seat = campaign.head, campaign.rules, key.lower()
    if not any(head.side_of(each) == side for each in head.playing):
        raise Refused(f"{side} has left the game. Name another side.")
    if rules.seats.get(seat) == side and seat not in head.playing:
        return _bring_back(campaign, seat, gifts, players, reason)
    command = Command(name_lookup(name or key.replace("-", " ").replace("_", " ").title()))
    _need_free(rules, side, seat, command.name)
    given = assignment(campaign, side, seat, gifts, reason)
    staff = rules.commands.get(side) or {side: Command(f"Chief of the {rules.sides[side].name}")}
    scenario = staffed(campaign.scenario, side, staff | {seat: command})
    return revising.revise(campaign, scenario, reason, [(seat, each) for each in players], seat=seat, then=given)


def _need_free(rules: Rules, side: str, seat: Seat, name: str) -> None:
    # A command's key names its folder of reports.
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", seat) or seat in RESERVED:
        raise Refused(f"{quoted(seat)} will not do as a command's key. Use a to z, digits and dashes.")
    if len(rules.seats_of(side)) >= MOST_COMMANDS:
        raise Refused(f"A side has at most {MOST_COMMANDS} commands. Fold one first.")
    if seat in rules.seats:
        raise Refused(f"{seat} is a seat already. Choose another key, or give it blocks with `amend command`.")
    names = {key: rules.seat_name(key) for key in rules.seats}
    taken = {fold(word): key for key, each in rules.sides.items() for word in (key, each.name)}
    taken |= {fold(word): key for key, each in names.items() for word in (key, each)}
    for word in (seat, name):
        if fold(word) in taken:
            raise Refused(f"{quoted(word)} could be taken for {taken[fold(word)]}. Choose another key or --name.")


def _bring_back(
    campaign: Campaign, seat: Seat, gifts: Mapping[str, str], players: Sequence[str], reason: str
) -> revising.Findings:
    """A command that has resigned is still in the rules, and needs only blocks and a player."""
    revising.need_between_turns(campaign)
    given = assignment(campaign, campaign.head.side_of(seat), seat, gifts, reason)
    # The seat is not yet playing, so the player who left it is told nothing of this.
    amend(campaign, given)
    revising.reseat(campaign)
    replace_player(campaign, seat, [player(each) for each in players])
    return revising.Findings([], [], [], {}, [seat])


def fold_in(campaign: Campaign, seat: Seat, reason: str) -> revising.Findings:
    head, side = campaign.head, campaign.head.side_of(seat)
    if head.chief_of(seat) == seat:
        raise Refused(
            f"{seat} leads a side, and has no chief to be folded into. "
            f"To give the seat to a bot: tuxwar replace {campaign.shown} {seat} bot"
        )
    staff = {key: each for key, each in campaign.rules.commands[side].items() if key != seat}
    return revising.revise(campaign, staffed(campaign.scenario, side, staff), reason, seat=seat)
