"""What release 0.1.0 offered and tuxwar no longer uses. `moved` gives each of these its old path."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.campaign import inbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.engine.inputs import Inputs
from tuxwar_pbem.engine.posts import Posts
from tuxwar_pbem.game.questions import Choice
from tuxwar_pbem.orders.addendum import Addendum, with_addendum
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reports.mail import clock, sheets
from tuxwar_pbem.turn.sequence import Paused, Played
from tuxwar_pbem.umpire.turns.running import record_from, stepped
from tuxwar_pbem.umpire.views import current_game

Read = Callable[[str], bytes | None]
PAUSED = clock.PAUSED.text


class Attempt(Struct, frozen=True):
    checked: Mapping[str, Checked]
    outcome: Played | Paused


def has(campaign: Campaign, key: str) -> bool:
    return inbox.find(campaign, key) is not None


def choices_of(pause: Pause, side: str) -> list[Choice]:
    return pause.choices_of(side)


def now_stands(filed: Filed) -> str:
    return sheets.now_stands(filed.hash)


def with_aside(sheet: Sheet, aside: Addendum | None) -> Sheet:
    return with_addendum(sheet, aside)


def work_out(campaign: Campaign) -> Attempt:
    game = stepped(campaign)
    inputs = game.begun or game.played
    assert inputs
    return Attempt(inputs.checked, Paused(game.questions) if game.questions else Played(game.state, game.events))


def record_of(campaign: Campaign, checked: Mapping[str, Checked], played: Played) -> Record:
    head, game = campaign.head, current_game(campaign)
    silent = tuple(seat for seat in head.awaited if seat not in head.sheets)
    inputs = Inputs(dict(checked), silent, head.pause.answers if head.pause else {})
    posts = Posts(game.rules, inputs, game.settings, over=played.state.world.ending is not None)
    return record_from(campaign, replace(game, state=played.state, events=played.events, posts=posts, played=inputs))
