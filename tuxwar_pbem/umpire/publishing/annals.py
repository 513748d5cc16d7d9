"""What everyone knows of each turn. While a game runs, its site is made from this alone."""

from collections.abc import Sequence

from msgspec import Struct

from tuxwar_pbem.campaign.paths import turn_name
from tuxwar_pbem.game import news
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.victory import city_pp
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.world import World
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.report import Message, gazette_of
from tuxwar_pbem.umpire.publishing.charts import Chart, chart_of


class Annal(Struct, frozen=True):
    rules: Rules
    turn: int
    world: World
    headlines: list[str]
    gazette: list[Message]

    @property
    def title(self) -> str:
        if self.turn < self.rules.start_turn:
            return "The opening"
        return "The set-up" if self.turn == 0 else f"Turn {self.turn}"

    @property
    def heading(self) -> str:
        return self.title

    @property
    def folder(self) -> str:
        return f"turns/{turn_name(self.turn, self.rules.start_turn)}"

    @property
    def race(self) -> list[position.Runner]:
        return position.race(Voice(self.rules), self.world)

    @property
    def owners(self) -> list[str]:
        return position.owners_in_words(Voice(self.rules), self.world)

    @property
    def markers(self) -> list[str]:
        return [self.rules.map.label(place) for place in self.world.destroyed]

    @property
    def scene(self) -> Scene:
        """It names no turn, so that turns in which nothing changed hands share a picture."""
        return Scene("Who owns what", owners=self.world.owners, destroyed=self.world.destroyed)


def annal_of(view: View) -> Annal:
    """Any seat's View gives the same."""
    voice = Voice(view.rules)
    public = [each for each in view.events if isinstance(each, news.Public) and not isinstance(each, news.Initiative)]
    return Annal(view.rules, view.turn, view.world, [tell(voice, event) for event in public], gazette_of(view))


def charted(annals: Sequence[Annal]) -> Sequence[Annal]:
    """Those that a chart shows: none, if there is no line to draw yet."""
    played = [annal for annal in annals if annal.turn >= 0]
    return played if len(played) > 1 else []


def public_charts(annals: Sequence[Annal]) -> list[Chart]:
    sides = list(annals[-1].rules.sides)
    pp = {
        each.turn: {side: city_pp(each.rules, each.world.owners, side) for side in each.rules.sides}
        for each in charted(annals)
    }
    return [chart_of("Territory", "The pp of each side's cities", sides, pp)] if pp else []
