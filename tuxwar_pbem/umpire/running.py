"""Running a turn."""

from collections.abc import Mapping

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record, Used
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.view import Post, Press
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.sequence import Paused, play
from tuxwar_pbem.umpire.publish import publish
from tuxwar_pbem.umpire.sheets import need_game_on, standing_sheet
from tuxwar_pbem.umpire.views import current_view


def run_turn(campaign: Campaign, *, force: bool = False) -> Record | Paused:
    """Play the next turn, or as much of it as can be played. The caller commits."""
    need_game_on(campaign)
    head, rules, state = campaign.head, campaign.rules, campaign.record().state
    if head.missing and not force:
        raise Refused(
            f"Turn {head.turn + 1} is waiting for orders from {listed(head.missing)}. Submit them, "
            f"or let the missing hold with: tuxwar run {campaign.root} --force"
        )
    checked = {
        side: check(current_view(campaign, side), standing_sheet(campaign, side)) for side in state.world.relations
    }
    plans, options = {side: each.plan for side, each in checked.items()}, campaign.settings.options
    played = play(rules, state, plans, SeededDice(campaign.secrets.seed), head.answers, options)
    if isinstance(played, Paused):
        head.questions = list(played.questions)
        return played
    record = Record(
        options=options,
        sheets={side: Used(filed.file, filed.hash) for side, filed in sorted(head.sheets.items())},
        plans=plans,
        answers=dict(sorted(head.answers.items())),
        events=played.events,
        state=played.state,
        posts={side: _post(campaign, side, checked) for side in head.sides},
    )
    publish(campaign, record)
    return record


def _post(campaign: Campaign, side: str, checked: Mapping[str, Checked]) -> Post:
    missed = side in campaign.head.missing
    return Post(
        campaign=campaign.name,
        last_turn=campaign.settings.last_turn,
        rulings=rulings_of(checked[side]) if side in checked else (),
        press=tuple(
            Press(sender, letter.to, letter.text)
            for sender, each in checked.items()
            for letter in each.sheet.press
            if side in letter.to or (not letter.to and side != sender)
        ),
        gazette=tuple(Press(sender, (), text) for sender, each in checked.items() for text in each.sheet.news),
        notices=("No sheet came from you for this turn, so your forces carried on as they were.",) if missed else (),
    )
