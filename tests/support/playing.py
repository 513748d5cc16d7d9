"""Ways to play: `Game` goes through the command line, and `Table` straight to the engine with scripted dice."""

import contextlib
import io
import json
from dataclasses import dataclass
from pathlib import Path

import yaml

from tuxwar_pbem.cli import main
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Played, play

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
FIRST_EDITION = ROOT / "tests" / "first_edition"
FIRST_TUX, FIRST_BRONZE = str(FIRST_EDITION / "tux-war.yaml"), str(FIRST_EDITION / "bronze-sea.yaml")
MON, REP = "monarchists", "republicans"


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """All that was printed, on one line."""
        return " ".join((self.out + " " + self.err).split())


def tuxwar(*args, status=0):
    """Run a command in this process. It must end with `status`, unless that is None."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        ran = Ran(main([str(arg) for arg in args]), out.getvalue(), err.getvalue())
    assert status in (None, ran.status), ran
    return ran


def load(text):
    return yaml.load(text, yaml.BaseLoader)


def snapshot(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


def ground(folder, deploy, *, garrisons=True, **keys):
    """Write a scenario on the proving ground. The garrisons keep the Republicans from winning at once."""
    scenario = load((CASES / "ground.yaml").read_text()) | {"extends": FIRST_TUX}
    deploy = {side: dict(places) for side, places in ({MON: {}, REP: {}} | deploy).items()}
    taken = {place for places in deploy.values() for place in places}
    if garrisons:
        deploy[MON] |= {city: blocks for city, blocks in scenario["deployments"][MON].items() if city not in taken}
    path = folder / "scenario.yaml"
    path.write_text(yaml.safe_dump(scenario | keys | {"deployments": deploy}, sort_keys=False))
    return path


def sheet_text(side, turn, orders=(), extra=""):
    """`orders` is a list of orders, each YAML text or plain data."""
    lines = [f"  - {order if isinstance(order, str) else json.dumps(order)}\n" for order in orders]
    return f"side: {side}\nturn: {turn}\norders:\n{''.join(lines)}{extra}"


class CliGame:
    def __init__(self, folder, *options):
        self.folder = Path(folder)
        if not self.folder.exists():
            tuxwar("new", self.folder, *(() if "--scenario" in options else ("--scenario", FIRST_TUX)), *options)

    @classmethod
    def on_ground(cls, parent, deploy, seed="test", options=(), **keys):
        return cls(parent / "spring", "--scenario", ground(parent, deploy, **keys), "--seed", seed, *options)

    @property
    def status(self):
        return tuxwar("status", self.folder, "--json").json

    @property
    def latest(self):
        """The folder of the last turn played."""
        return max(
            (self.folder / "turns").glob("*/umpire.json"), key=lambda p: p.parent.name.replace("opening", "")
        ).parent

    @property
    def log(self):
        return json.loads((self.latest / "umpire.json").read_text(encoding="utf-8"))

    def report(self, side, name="report.txt"):
        return (self.latest / "reports" / side / name).read_text(encoding="utf-8")

    def unit(self, side, unit_id):
        return next((unit for unit in self.log["units"] if (unit["side"], unit["id"]) == (side, unit_id)), None)

    def file(self, content, name="sheet.yaml"):
        path = self.folder.parent / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def sheet(self, side, orders=(), extra=""):
        return self.file(sheet_text(side, self.status["turn"], orders, extra), f"{side}.yaml")

    def submit(self, side, orders=(), extra="", status=0):
        return tuxwar("submit", self.folder, self.sheet(side, orders, extra), status=status)

    def turn(self, **orders):
        """Submit a sheet for each side that is awaited or named, and run the turn."""
        for side in {*self.status["waiting_for"], *orders}:
            self.submit(side, orders.get(side, ()))
        return tuxwar("run", self.folder)

    def settle(self, **settings):
        """Change some of the campaign's settings."""
        path = self.folder / "campaign.yaml"
        path.write_text(yaml.safe_dump(load(path.read_text()) | settings, sort_keys=False))


class Scripted:
    """Dice by a few words of their labels. Any other die is a 6, a miss; the initiative goes by `first`, then name."""

    def __init__(self, script, sides, first):
        self.script = {words: list(dice) for words, dice in script.items()}
        self.order = sorted(sides, key=lambda side: (side != first, side))

    def roll(self, label):
        for words, dice in self.script.items():
            if words in label and dice:
                return dice.pop(0)
        return 6 - self.order.index(label.split("/")[2]) if "/initiative/" in label else 6


class Table:
    def __init__(self, scenario_file):
        scenario = read_scenario(str(scenario_file))
        self.rules, self.state, self.events = scenario.rules, opening(scenario), ()

    def view(self, side):
        return view_of(self.rules, self.state, self.events, side)

    def check(self, side, orders):
        text = sheet_text(side, self.state.turn + 1, orders)
        return check(self.view(side), read_sheet(text.encode(), "sheet", self.rules))

    def play(self, dice=None, first=MON, answers=None, options=None, **orders):
        checked = {side: self.check(side, orders.get(side, ())) for side in self.state.world.relations}
        assert [str(v.refusal) for each in checked.values() for v in each.verdicts if v.refusal] == []
        plans = {side: each.plan for side, each in checked.items()}
        played = play(self.rules, self.state, plans, Scripted(dice or {}, plans, first), answers, options)
        if isinstance(played, Played):
            self.state, self.events = played.state, played.events
        return played

    @property
    def encounters(self):
        return [event for event in self.events if isinstance(event, Encounter)]

    @property
    def battle(self):
        (encounter,) = self.encounters
        return encounter.battle

    def at(self, side, unit_id):
        """A unit's hex and CV; None if it is gone."""
        return next(((unit.hex, unit.cv) for unit in self.state.units[side] if unit.id == unit_id), None)
