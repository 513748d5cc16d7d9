"""Playing the sample turns."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from tuxwar_pbem.campaign.folder import changing
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.logs.story import stories_of
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.shipped import SCENARIOS, shipped
from tuxwar_pbem.umpire.intake.sheets import read_in_campaign, take_sheet
from tuxwar_pbem.umpire.turns.running import run_turn
from tuxwar_pbem.umpire.turns.start import start

SEED = "demo"


def play_demo(root: Path, now: datetime) -> Iterator[str]:
    """Start a campaign and play the sample sheets through it, yielding a line for each thing of note."""
    start(root, read_scenario(SCENARIOS[0]), now, SEED)
    for folder in sorted(shipped("campaigns", f"{SCENARIOS[0]}-samples").glob("turn-*")):
        with changing(root, now) as campaign:
            turn = campaign.head.turn + 1
            yield "Set-up" if turn == 0 else f"Turn {turn}"
            for file in sorted(folder.glob("*.yaml")):
                sheet = read_in_campaign(campaign, data := file.read_bytes(), file.name)
                checked = take_sheet(campaign, sheet, data, now, by_umpire=True).checked
                builds = sum(isinstance(order, Build) for order in checked.plan.work)
                built = f", {counted(builds, 'new block')} built" if builds else ""
                yield f"  {checked.sheet.seat}: {counted(len(checked.verdicts), 'order')}{built}"
                yield from (f"    refused, line {v.written.line}: {v.refusal}" for v in checked.verdicts if v.refusal)
            record = run_turn(campaign)
            campaign.commit()
        if record:
            yield from (f"  {story.title}" for story in stories_of(campaign.rules, record.events))
