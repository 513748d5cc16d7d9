"""Revising the scenario of a campaign under way."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Revised
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.records import StoredScenario
from tuxwar_pbem.campaign.seats import Players
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.revisions import new_keys, renamed
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reading.scenario_parts.pictures import picture_of
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.shipped import first_edition
from tuxwar_pbem.reports.mail import revisions as wording
from tuxwar_pbem.reports.mail.seats import set_aside
from tuxwar_pbem.reports.revising import revision_warnings as warnings
from tuxwar_pbem.reports.revising.revisions import holdings, rule_changes, secret_changes, start_changes
from tuxwar_pbem.reports.sieges import sieges_changed
from tuxwar_pbem.umpire.audit.archive import MOST_REVISIONS
from tuxwar_pbem.umpire.audit.commitments import revision_hashes
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.desk.amending import record_amendment
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.desk.seating import follow_rules, with_seats_by_hand
from tuxwar_pbem.umpire.intake.sheets import standing_sheet
from tuxwar_pbem.umpire.map_picture import keep_picture
from tuxwar_pbem.umpire.pictures import keep_terrain
from tuxwar_pbem.umpire.turns import open_battles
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


def revise_from(campaign: Campaign, file: str, reason: str, players: Players = ()) -> Findings:
    """As `revise`, from a scenario's file. The seats that were added or folded by hand stay so."""
    read = _read(campaign, file)
    scenario, picture = with_seats_by_hand(campaign, read), picture_of(file) if read.rules.map.picture else None
    found = revise(campaign, scenario, reason, players, picture)
    if kept := sorted(read.rules.seats.keys() ^ scenario.rules.seats.keys()):
        found.warnings.append(warnings.kept_by_hand(kept))
    return found


def _read(campaign: Campaign, file: str) -> Scenario:
    """If it extends a shipped one, that is taken as the campaign's own edition had it."""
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
    return min(found, key=lambda each: len(rule_changes(campaign.rules, each.rules)))


def revise(
    campaign: Campaign,
    scenario: Scenario,
    reason: str,
    players: Players = (),
    picture: bytes | None = None,
    *,
    seat: Seat | None = None,
    then: Assign | None = None,
) -> Findings:
    """Play by another scenario from the turn awaited. The caller commits, unless this is a dry run.

    `seat` is a command that is added or folded by hand, and `then` what it is given.
    """
    need_between_turns(campaign)
    head, old, before = campaign.head, campaign.scenario, current_game(campaign)
    sheets = _checked(campaign, before)
    scenario = keep_picture(campaign, scenario, picture, revised=True)
    afresh = head.turn < head.first_turn and not head.amendments
    after = before.revised(scenario, afresh=afresh, earlier=old)
    public = [*rule_changes(before.rules, after.rules), *holdings(before.rules, after.rules, after.state.world)]
    besieged = renamed(before.state.world.sieges, new_keys(before.rules.map, after.rules.map))
    public += sieges_changed(after.rules, besieged, after.state.world.sieges)
    secret = list(secret_changes(old, scenario))
    if afresh and (start_changes(old, scenario) or (not public and after.state != before.state)):
        public.append(wording.NEW_START)
    doubts = list(warnings.about(old, scenario, after.state.world, after.turn, afresh=afresh))
    if not public and not secret:
        raise Refused("\n".join(["That scenario changes nothing in this game.", *doubts]))
    if len(head.revisions) == MOST_REVISIONS:
        raise Refused(f"A campaign can be revised at most {MOST_REVISIONS} times. Go on under the rules that it has.")
    files = tuple(filed.file for filed in head.received)
    entry = Revised(len(head.revisions) + 1, after.turn, reason, len(head.amendments), files, (), seat)
    campaign.keep(entry.file, StoredScenario(scenario=scenario))
    hashes = revision_hashes(campaign.store.read(entry.file), old, scenario, campaign.secrets.salt)
    told = wording.notices(after.turn, reason, public, hashes) if public else []
    head.revisions.append(structs.replace(entry, told=tuple(told)))
    seated = follow_rules(campaign, players, wording.unseating(before.rules, after.rules, reason))
    phase.reseat(head, after)
    if then:
        record_amendment(campaign, then)
    broken = _broken(campaign, before, sheets)
    for each in head.playing:
        for notice in (*broken.get(each, ()), *told):
            head.add_notice(each, notice)
    return Findings(public, secret, doubts, broken, seated)


def _broken(campaign: Campaign, before: Game, sheets: dict[Seat, Checked]) -> dict[Seat, list[str]]:
    """What has become of each seat's routes, and of its sheet, which `sheets` has as it was judged before."""
    after, broken = current_game(campaign), dict[Seat, list[str]]()
    for seat in after.playing:
        broken[seat] = [*wording.broken_routes(before.view(seat), after.view(seat))] if seat in before.playing else []
    for seat, checked in _checked(campaign, after).items():
        broken[seat] += wording.broken_orders(sheets[seat], checked)
    for seat, checked in sheets.items():
        if seat not in after.seats:
            broken[after.rules.chief(checked.view.side)] += set_aside(checked)
    return {seat: lines for seat, lines in broken.items() if lines}


def reseat(campaign: Campaign) -> None:
    phase.reseat(campaign.head, current_game(campaign))


def tell_players(campaign: Campaign, found: Findings, seats: Collection[Seat] | None = None) -> None:
    """Give some seats their reports as they now stand, and the new rulebook; the rest read of it in their next.

    By default that is every seat. A secret revision is sent only to those whose orders it has broken.
    """
    head = campaign.head
    wanted = {*found.broken, *(() if not found.public else head.playing if seats is None else seats)}
    if not wanted:
        return
    book, folder = report_mail.rulebook_of(campaign), f"{campaign.turn_folder(head.turn)}/amended"
    campaign.store.write(f"{folder}/rules.html", book)
    keep_terrain(campaign)
    for seat in filter(wanted.__contains__, head.playing):
        files = report_mail.files_for(campaign, view := current_view(campaign, seat))
        for name, data in files.items():
            campaign.store.write(f"{folder}/{seat}/{name}", data)
        if seat not in found.seated and campaign.settings.addresses(seat):
            email = report_mail.report_email(campaign, view, files)
            subject = wording.subject(head.turn + 1, broken=seat in found.broken)
            attachments = {**email.attachments, "rules.html": book}
            mailing.to_seat(campaign, seat, replace(email, subject=subject, attachments=attachments))
    welcome_newcomers(campaign)
    if head.open_battles:
        open_battles.after_amendments(campaign, current_game(campaign).open_battles)


def undo_after(campaign: Campaign, turn: int, shelf: str) -> list[Revised]:
    """Put aside the revisions for later turns than one that is to be played again, and the seats that they added."""
    head = campaign.head
    undone = [each for each in head.revisions if each.turn > turn]
    if not undone:
        return []
    del head.revisions[-len(undone) :]
    for each in undone:
        campaign.store.move(each.file, f"{shelf}/{each.file}")
        head.digests.pop(each.file, None)
    former = [(seat, each) for seat, players in head.former.items() for each in players]
    back = campaign.rules.seats.keys() - head.seats.keys()
    follow_rules(campaign, [pair for pair in former if pair[0] in back], lambda _: wording.unseated(turn))
    return undone


def tell_again(campaign: Campaign, undone: list[Revised]) -> None:
    """A turn is open again, under the revisions that had been made for it."""
    head = campaign.head
    reseat(campaign)
    told = [notice for each in head.revisions if each.turn > head.turn for notice in each.told]
    for notice in (*told, *(wording.undone(each.turn, each.reason) for each in undone if each.told)):
        for seat in head.playing:
            head.add_notice(seat, notice)


def need_between_turns(campaign: Campaign) -> None:
    need_game_on(campaign)
    if campaign.phase is Phase.HELD:
        raise Refused(f"The last turn's reports are being held. Send them first: tuxwar release {campaign.shown}")
    if campaign.phase is Phase.PAUSED:
        raise Refused("A turn has begun and is paused. Revise when it is over, or undo it with `tuxwar rollback`.")


def _checked(campaign: Campaign, game: Game) -> dict[Seat, Checked]:
    seats = (seat for seat in game.playing if seat in campaign.head.sheets)
    return {seat: game.judge(seat, standing_sheet(campaign, seat)) for seat in seats}
