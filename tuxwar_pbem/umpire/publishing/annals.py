"""What everyone knows of each turn. While a game runs, its site is made from this alone."""

from collections.abc import Sequence

from msgspec import Struct

from tuxwar_pbem.campaign.paths import turn_name
from tuxwar_pbem.game import news
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.game.amendments import Amendment, SetMarker, SetMix, SetOwner, SetPoints, SetPp, SetRelation
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.victory import city_pp, points_of
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.world import World
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.almanac import standings
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.mail.desk import amendment_in_words
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.picture.scene import Scene, walls_of
from tuxwar_pbem.reports.report import Message
from tuxwar_pbem.umpire.publishing.charts import LineChart, chart_of

_ROUTINE = (news.Initiative, news.Scored, news.Weathered)
_TOLD_TO_ALL = (SetMarker, SetMix, SetOwner, SetPoints, SetPp, SetRelation)


class Annal(Struct, frozen=True):
    rules: Rules
    turn: int
    world: World
    headlines: list[str]
    gazette: list[Message]
    revised: list[str]
    """What the players were told of changes to the scenario."""
    amended: list[str]
    """The amendments that all of them were told of."""

    @property
    def title(self) -> str:
        if self.turn < self.rules.start_turn:
            return "The opening"
        return "The set-up" if self.turn == 0 else f"Turn {self.turn}"

    @property
    def heading(self) -> str:
        date = date_of(self.rules, self.turn) if self.turn >= max(1, self.rules.start_turn) else None
        return f"{self.title}: {date}" if date else self.title

    @property
    def standings(self) -> list[str]:
        return standings.table(self.rules, self.world)

    @property
    def folder(self) -> str:
        return f"turns/{turn_name(self.turn, self.rules.start_turn)}"

    @property
    def race(self) -> list[position.Runner]:
        return sorted(position.race(Voice(self.rules), self.world), key=lambda runner: -runner.pp)

    @property
    def owners(self) -> list[str]:
        return position.owners_in_words(Voice(self.rules), self.world)

    @property
    def markers(self) -> list[str]:
        return [self.rules.map.label(place) for place in self.world.destroyed]

    @property
    def scene(self) -> Scene:
        """It names no turn, so that turns in which nothing changed hands share a picture."""
        return Scene(
            "Who owns what",
            owners=self.world.owners,
            destroyed=self.world.destroyed,
            clashes=walls_of(self.rules, self.world.sieges),
            washed=True,
        )


def annal_of(view: View, revised: list[str], amendments: Sequence[Amendment]) -> Annal:
    """Any seat's View gives the same."""
    voice = Voice(view.rules)
    public = [each for each in view.events if isinstance(each, news.Public) and not isinstance(each, _ROUTINE)]
    gazette = [Message(f"From {voice.who(each.sender)}", each.text) for each in view.post.gazette]
    amended = [amendment_in_words(view.rules, each) for each in amendments if isinstance(each, _TOLD_TO_ALL)]
    return Annal(view.rules, view.turn, view.world, [tell(voice, event) for event in public], gazette, revised, amended)


def charted(annals: Sequence[Annal]) -> Sequence[Annal]:
    """Those that a chart shows: none, if there is no line to draw yet."""
    played = [annal for annal in annals if annal.turn >= 0]
    return played if len(played) > 1 else []


def public_charts(annals: Sequence[Annal]) -> list[LineChart]:
    rules, pp, points = annals[-1].rules, {}, {}
    for annal in charted(annals):
        sides = annal.rules.sides
        if rules.produces:
            pp[annal.turn] = {side: city_pp(annal.rules, annal.world.owners, side) for side in sides}
        if rules.points:
            points[annal.turn] = {side: points_of(annal.rules, annal.world, side) for side in annal.rules.players}
    kinds = (("Victory points", "Each side's score", points), ("Territory", "The pp of each side's cities", pp))
    return [
        chart_of(title, measure, list(rules.players if values is points else rules.sides), values)
        for title, measure, values in kinds
        if values
    ]
