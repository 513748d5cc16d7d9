"""The umpire's amendments: judging a batch, recording it, and telling the seats that it touches."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from msgspec import Struct

from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Amendment, Assign, Request, SetOwner, SetTreasury, SetUnit
from tuxwar_pbem.game.map import spread
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reading.amendments import MOST_AMENDMENTS, read_amendments
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.reports.sieges import sieges_changed
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.amending import touched
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk.assigning import concerned
from tuxwar_pbem.umpire.desk.changes import KINDS, amendment_for
from tuxwar_pbem.umpire.desk.riders import commander_of
from tuxwar_pbem.umpire.views import current_game, current_state, current_view

if TYPE_CHECKING:
    from tuxwar_pbem.umpire.desk.reasking import Upset

_GREAT_MAP = 1500
"""With more places than this, a map is never shown whole."""
_NEAR = 2


class Batch(Struct, frozen=True):
    """Amendments that have been made."""

    amendments: Sequence[Amendment]
    seats: list[Seat]
    """Those that were sent their reports again."""
    upset: "Upset | None"
    """What became of the turn, if it is paused."""
    bystanders: list[Seat] = []
    """Those that were told in a few words."""


def requests_in(data: bytes, file: str, reason: str = "") -> list[Request]:
    return read_amendments(data, file, {word: kind.keys for word, kind in KINDS.items()}, reason)


def judged(campaign: Campaign, requests: Sequence[Request]) -> list[Amendment | str]:
    """For each request, the amendment or why it is refused, in the position that those before it leave."""
    head, outcomes = campaign.head, list[Amendment | str]()
    made, head.amendments = head.amendments, list(head.amendments)
    try:
        for request in requests:
            try:
                head.amendments.append(amendment_for(campaign, request))
                outcomes.append(head.amendments[-1])
            except Refused as error:
                staged = "Staged earlier: " if request in head.staged else ""
                outcomes.append(f"{request.file}, line {request.line}: {error}" if request.file else f"{staged}{error}")
    finally:
        head.amendments = made
    return outcomes


def _sound(campaign: Campaign, requests: Sequence[Request]) -> list[Amendment]:
    need_game_on(campaign)
    if len(requests) > MOST_AMENDMENTS:
        raise Refused(f"A batch holds at most {MOST_AMENDMENTS} amendments. Make them in several batches.")
    outcomes = judged(campaign, requests)
    if faults := [each for each in outcomes if isinstance(each, str)]:
        whole = ["A batch is made whole or not at all, so nothing was changed."] if requests[1:] else []
        if any(
            isinstance(outcome, str) and requests[at] in campaign.head.staged for at, outcome in enumerate(outcomes)
        ):
            whole.append(f"To forget what is staged: tuxwar amend {campaign.shown} --discard")
        raise Refused("\n".join([*faults, *whole]))
    return [each for each in outcomes if not isinstance(each, str)]


def stage(campaign: Campaign, requests: Sequence[Request]) -> None:
    """Keep some for a batch. They are judged now, and again when it is made."""
    _sound(campaign, [*campaign.head.staged, *requests])
    campaign.head.staged += requests


def amend_batch(campaign: Campaign, requests: Sequence[Request], *, staged: bool = False) -> Batch:
    """Make all of them or none; with `staged`, after all that is staged."""
    head = campaign.head
    if not (requests := [*(head.staged if staged else ()), *requests]):
        raise Refused("Nothing is staged. Give an amendment with --stage first.")
    batch = _make(campaign, _sound(campaign, requests))
    if staged:
        head.staged = []
    return batch


def amend(campaign: Campaign, amendment: Amendment) -> list[Seat]:
    """Make one that has been judged, and return the seats that it touches."""
    need_game_on(campaign)
    batch = _make(campaign, [amendment])
    return sorted([*batch.seats, *batch.bystanders])


def record_amendment(campaign: Campaign, amendment: Amendment) -> list[Seat]:
    head, state = campaign.head, current_state(campaign)
    seats = [seat for seat in head.seats_of(touched(state, amendment)) if seat in head.playing]
    if isinstance(amendment, Assign) and campaign.rules.couriers:
        seats = [seat for seat in seats if seat in concerned(state, head.chief_of(seat), amendment)]
    if isinstance(amendment, SetUnit) and campaign.rules.couriers:
        seats = [seat for seat in seats if seat == commander_of(campaign, amendment)]
    if isinstance(amendment, SetTreasury):
        seats = [seat for seat in seats if seat == amendment.seat]
    campaign.head.amendments.append(amendment)
    for seat in seats:
        campaign.head.add_notice(seat, wording.amended(campaign.rules, amendment))
    return seats


def _make(campaign: Campaign, amendments: Sequence[Amendment]) -> Batch:
    """Each seat that any of them touches is told once: with its report as amended, unless it is a bystander."""
    told: dict[Seat, list[Amendment]] = {}
    before = current_state(campaign)
    sieges, bystanders = before.world.sieges, _bystanders(campaign, before, amendments)
    with _replaying(campaign) as upset:
        for amendment in amendments:
            for seat in record_amendment(campaign, amendment):
                told.setdefault(seat, []).append(amendment)
        game = current_game(campaign)
        for notice in sieges_changed(campaign.rules, sieges, game.state.world.sieges):
            for seat in campaign.head.playing:
                campaign.head.add_notice(seat, notice)
                told.setdefault(seat, [])
            bystanders = []
        if campaign.head.open_battles:
            from tuxwar_pbem.umpire.turns.open_battles import after_amendments

            after_amendments(campaign, game.open_battles)
        bystanders = [] if upset else [seat for seat in bystanders if seat in told]
        for seat in bystanders:
            words = "\n\n".join(wording.amended(campaign.rules, each) for each in told.pop(seat))
            if campaign.phase is not Phase.HELD:
                mailing.notify(campaign, wording.FAR_SUBJECT, f"{words}\n\n{wording.FAR_OFF}", [seat])
        for seat, own in sorted(told.items()):
            _report_again(
                campaign, current_view(campaign, seat, game), wording.amended_subject(own, paused=bool(upset))
            )
    return Batch(amendments, sorted(told), upset, bystanders)


def _replaying(campaign: Campaign) -> AbstractContextManager["Upset | None"]:
    if (pause := campaign.head.pause) is None:
        return nullcontext()
    from tuxwar_pbem.umpire.desk.reasking import replaying

    return replaying(campaign, pause)


def _report_again(campaign: Campaign, view: View, subject: str) -> None:
    from tuxwar_pbem.umpire.delivery import report_mail

    files = report_mail.files_for(campaign, view)
    for name, data in files.items():
        campaign.store.write(f"{_copies_of(campaign, view.seat)}/{name}", data)
    if campaign.phase is not Phase.HELD:
        report_mail.send_report(campaign, view.seat, files, subject)


def _copies_of(campaign: Campaign, seat: Seat) -> str:
    return f"{campaign.turn_folder(campaign.head.turn)}/amended/{seat}"


def _bystanders(campaign: Campaign, state: State, amendments: Sequence[Amendment]) -> list[Seat]:
    """On a great map, the seats to which a batch is only news: cities far from them pass between other camps."""
    board, world, head = campaign.rules.map, state.world, campaign.head
    changes = [each for each in amendments if isinstance(each, SetOwner)]
    if len(board.ground) <= _GREAT_MAP or len(changes) < len(amendments):
        return []
    owners = {side for each in changes for side in (each.owner, world.owners.get(each.hex)) if side}
    near = spread([each.hex for each in changes], board.beside, _NEAR)
    sides = {friend for side in owners for friend in world.friends[side]} | owners
    sides |= {side for side, units in state.units.items() if any(unit.hex in near for unit in units)}
    far = (seat for seat in head.playing if head.side_of(seat) not in sides)
    # Copies from an earlier amendment would go on passing for the latest.
    return sorted(seat for seat in far if not campaign.store.exists(_copies_of(campaign, seat)))
