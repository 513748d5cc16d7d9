"""What is stored of a scenario, of its secrets and of each turn."""

from msgspec import Struct

from tuxwar_pbem import __version__
from tuxwar_pbem.campaign.head import FORMAT
from tuxwar_pbem.game.questions import Answer, Options
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn import RULES_VERSION


class StoredScenario(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    scenario: Scenario


class Secrets(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: str
    passwords: dict[str, str]


class Used(Struct, frozen=True):
    """The sheet that a side's plan came from."""

    file: str
    hash: str


class Record(Struct, frozen=True, kw_only=True):
    """One turn: all that went into it, and all that came out."""

    format: int = FORMAT
    rules_version: int = RULES_VERSION
    release: str = __version__
    options: Options = Options()
    sheets: dict[str, Used] = {}
    plans: dict[str, Plan] = {}
    answers: dict[str, Answer] = {}
    events: tuple[Happening, ...] = ()
    state: State
    posts: dict[str, Post]
