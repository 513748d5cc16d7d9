"""A campaign's Game, its Views and its templates."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.campaign.settings import Settings
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.state import State


class _Screened(Templates):
    """The settings reach a template without the mail servers, whose logins and commands are the umpire's secrets."""

    def render(self, template: str, /, **values: object) -> str:
        for name, value in values.items():
            if isinstance(value, Settings):
                values[name] = replace(value, mail=replace(value.mail, imap=None, smtp=None))
        return super().render(template, **values)


def templates_of(campaign: Campaign) -> Templates:
    store = campaign.store
    return _Screened(store.path("templates"), find=lambda name: store.path(f"templates/{name}"))


def game_in(campaign: Campaign, record: Record) -> Game:
    """The game as a turn left it, with the dice and the settings that the campaign now has."""
    scenario = campaign.scenario_of(record.state.turn)
    return Game(
        rules=scenario.rules,
        script=scenario.events,
        state=record.state,
        events=record.events,
        posts=record.posts,
        dice=SeededDice(campaign.secrets.seed, campaign.head.reroll),
        settings=campaign.settings.options,
    )


def current_game(campaign: Campaign) -> Game:
    """The game that the next turn starts from, with the umpire's amendments and revisions since the last."""
    head = campaign.head
    return game_in(campaign, campaign.record()).changed(head.amendments, campaign.scenarios.made_for(head.turn + 1))


def current_state(campaign: Campaign) -> State:
    return current_game(campaign).state


def view_in(campaign: Campaign, record: Record, side: Seat) -> View:
    """A seat's View as a turn left it."""
    return game_in(campaign, record).view(side)


def current_view(campaign: Campaign, side: Seat, game: Game | None = None) -> View:
    """The last turn's View, with the umpire's amendments and notices since, and the deadline as it now stands.

    `game` is the `current_game`, if that is at hand.
    """
    view = (game or current_game(campaign)).view(side)
    notices = (*view.post.notices, *campaign.head.notices.get(side, ()))
    post = replace(view.post, campaign=campaign.name, deadline=campaign.deadline_in_words, notices=notices)
    return replace(view, post=replace(post, locked=campaign.phase is Phase.PAUSED))
