"""Revising the scenario of a campaign under way."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Revised
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.records import StoredScenario
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.revisions import new_keys, renamed
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.victory import goals_of, in_words, wanting
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reading.pictures import picture_of
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.shipped import first_edition
from tuxwar_pbem.reports.mail import revisions as wording
from tuxwar_pbem.reports.revisions import DEFAULTS, START, rule_changes, secret_changes, some
from tuxwar_pbem.umpire.audit.archive import MOST_REVISIONS
from tuxwar_pbem.umpire.audit.commitments import revision_hashes
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.desk.seating import Players, follow_rules
from tuxwar_pbem.umpire.intake.sheets import standing_sheet
from tuxwar_pbem.umpire.map_picture import keep_picture
from tuxwar_pbem.umpire.pictures import keep_terrain
from tuxwar_pbem.umpire.views import current_game, current_view


@dataclass(frozen=True, slots=True)
class Findings:
    """What a revision does, for the umpire."""

    public: list[str]
    secret: list[str]
    warnings: list[str]
    broken: dict[Seat, list[str]]
    """What each seat is told of its own orders."""
    seated: list[Seat]


def read_revision(campaign: Campaign, file: str) -> tuple[Scenario, bytes | None]:
    """A scenario and its picture. If it extends a shipped one, that is taken as the campaign's own edition had it."""
    found, refusal = [], None
    if campaign.rules.edition == 1:
        with suppress(Refused), first_edition():
            found.append(read_scenario(file))
    try:
        found.append(read_scenario(file))
    except Refused as error:
        refusal = error
    if refusal and not found:
        raise refusal
    scenario = min(found, key=lambda each: len(rule_changes(campaign.rules, each.rules)))
    return scenario, picture_of(file) if scenario.rules.map.picture else None


def revise(
    campaign: Campaign, scenario: Scenario, reason: str, players: Players = (), picture: bytes | None = None
) -> Findings:
    """Play by another scenario from the turn awaited. The caller commits, unless this is a dry run."""
    _need_between_turns(campaign)
    head, old, before = campaign.head, campaign.scenario, current_game(campaign)
    sheets = _checked(campaign, before)
    scenario = keep_picture(campaign, scenario, picture, revised=True)
    afresh = head.turn < head.first_turn and not head.amendments
    after = before.revised(scenario, afresh=afresh, earlier=old)
    public, secret = _public(before, after), list(secret_changes(old, scenario))
    if afresh and (_of_start(old, scenario) or (not public and after.state != before.state)):
        public.append(wording.NEW_START)
    warnings = list(_warnings(old, scenario, after, afresh=afresh))
    if not public and not secret:
        raise Refused("\n".join(["That scenario changes nothing in this game.", *warnings]))
    if len(head.revisions) == MOST_REVISIONS:
        raise Refused(f"A campaign can be revised at most {MOST_REVISIONS} times. Go on under the rules that it has.")
    files = tuple(filed.file for filed in head.received)
    entry = Revised(len(head.revisions) + 1, after.turn, reason, len(head.amendments), files, told=())
    campaign.keep(entry.file, StoredScenario(scenario=scenario))
    hashes = revision_hashes(campaign.store.read(entry.file), old, scenario, campaign.secrets.salt)
    told = wording.notices(after.turn, reason, public, hashes) if public else []
    head.revisions.append(structs.replace(entry, told=tuple(told)))
    seated = follow_rules(campaign, players)
    phase.reseat(head, after)
    broken = {seat: list(wording.broken_routes(before.view(seat), after.view(seat))) for seat in before.playing}
    for seat, checked in _checked(campaign, after).items():
        broken[seat] += wording.broken_orders(sheets[seat], checked)
    for seat in head.playing:
        for notice in (*broken.get(seat, ()), *told):
            head.add_notice(seat, notice)
    return Findings(public, secret, warnings, {seat: lines for seat, lines in broken.items() if lines}, seated)


def tell_players(campaign: Campaign, found: Findings) -> None:
    """Give each seat its report as it now stands, and the new rulebook. A secret revision sends nothing."""
    if not found.public:
        return
    head = campaign.head
    book, folder = report_mail.rulebook_of(campaign), f"{campaign.turn_folder(head.turn)}/amended"
    campaign.store.write(f"{folder}/rules.html", book)
    keep_terrain(campaign)
    for seat in head.playing:
        files = report_mail.files_for(campaign, view := current_view(campaign, seat))
        for name, data in files.items():
            campaign.store.write(f"{folder}/{seat}/{name}", data)
        if seat not in found.seated and campaign.settings.addresses(seat):
            email = report_mail.report_email(campaign, view, files)
            subject = wording.subject(head.turn + 1, broken=seat in found.broken)
            attachments = {**email.attachments, "rules.html": book}
            mailing.to_seat(campaign, seat, replace(email, subject=subject, attachments=attachments))
    welcome_newcomers(campaign)


def undo_after(campaign: Campaign, turn: int, shelf: str) -> list[Revised]:
    """Put aside the revisions for later turns than one that is to be played again, and the seats that they added."""
    head, was = campaign.head, campaign.settings
    undone = [each for each in head.revisions if each.turn > turn]
    if not undone:
        return []
    del head.revisions[-len(undone) :]
    for each in undone:
        campaign.store.move(each.file, f"{shelf}/{each.file}")
        head.digests.pop(each.file, None)
    follow_rules(campaign)
    for seat in (seat for seat in was.players if seat not in head.seats):
        for address in was.addresses(seat):
            mailing.write(campaign, seat, address, wording.unseated(turn))
    return undone


def tell_again(campaign: Campaign, undone: list[Revised]) -> None:
    """A turn is open again, under the revisions that had been made for it."""
    head = campaign.head
    phase.reseat(head, current_game(campaign))
    told = [notice for each in head.revisions if each.turn > head.turn for notice in each.told]
    for notice in (*told, *(wording.undone(each.turn, each.reason) for each in undone if each.told)):
        for seat in head.playing:
            head.add_notice(seat, notice)


def _need_between_turns(campaign: Campaign) -> None:
    need_game_on(campaign)
    if campaign.phase is Phase.HELD:
        raise Refused(f"The last turn's reports are being held. Send them first: tuxwar release {campaign.shown}")
    if campaign.phase is Phase.PAUSED:
        raise Refused("A turn has begun and is paused. Revise when it is over, or undo it with `tuxwar rollback`.")


def _checked(campaign: Campaign, game: Game) -> dict[Seat, Checked]:
    seats = (seat for seat in game.playing if seat in campaign.head.sheets)
    return {seat: game.judge(seat, standing_sheet(campaign, seat)) for seat in seats}


def _public(before: Game, after: Game) -> list[str]:
    rules, lines = after.rules, rule_changes(before.rules, after.rules)
    for side in (side for side in rules.sides if side not in before.rules.sides):
        if places := [place for place, owner in after.state.world.owners.items() if owner == side]:
            lines.append(f"The {rules.sides[side].name} hold {some(map(rules.map.label, places))}.")
    return lines


def _of_start(old: Scenario, new: Scenario) -> list[str]:
    """The keys that now start the old sides otherwise."""
    keys, sides = new_keys(old.rules.map, new.rules.map), old.rules.sides
    now: dict[str, list[object]] = {
        "units": [structs.replace(unit, name="", command="") for unit in new.units if unit.side in sides],
        "destroyed": [*new.destroyed],
        "relations": [each for each in new.relations if each[0] in sides and each[1] in sides],
    }
    was = {name: renamed(getattr(old, name), keys) for name in START}
    was["units"] = [structs.replace(unit, name="", command="") for unit in was["units"]]
    return [key for name, key in START.items() if sorted(map(repr, was[name])) != sorted(map(repr, now[name]))]


def _warnings(old: Scenario, new: Scenario, after: Game, *, afresh: bool) -> Iterator[str]:
    for key in () if afresh else _of_start(old, new):
        yield f"`{key}` has changed, but says only how a side starts. To change the position, use `tuxwar amend`."
    for key in DEFAULTS:
        if getattr(old, key) != getattr(new, key):
            yield f"`{key}` has changed, but counts only in a new campaign. Set it in campaign.yaml."
    rules, owners = after.rules, after.state.world.owners
    for side in after.state.world.relations:
        if reached := [goal for goal in goals_of(rules, side) if wanting(rules, owners, side, goal) == []]:
            yield f"{side} own {in_words(reached[0])}, and so will win if they still do when turn {after.turn} ends."
