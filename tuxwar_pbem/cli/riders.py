"""The umpire's list of couriers."""

from pathlib import Path
from textwrap import indent

import click

from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.cli.console import campaign_folder, json_flag, say, say_json
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.umpire.desk.riders import Posting, postings


@click.command()
@campaign_folder
@json_flag
def riders(folder: Path, as_json: bool) -> None:
    """List the couriers, and the letters that they carry. This holds secrets.

    \b
    Examples:
      tuxwar riders spring
      tuxwar amend spring delay ney:napoleon:3 --turns 2 --reason "A lame horse"
      tuxwar amend spring lose ney:napoleon:3 --reason "Drowned at the ford"
      tuxwar amend spring forge napoleon:ney "Fall back." --reason "A spy's work"
    """
    campaign = reading(folder)
    found = postings(campaign)
    if as_json:
        say_json(found)
        return
    for heading, set_out in (("On the road", True), (f"To set out in turn {campaign.head.turn + 1}", False)):
        if some := [each for each in found if each.set_out == set_out]:
            say(f"{heading}:")
            for each in some:
                say(_line(campaign.rules.map, each))
    if found:
        say(f"To delay, lose or forge: tuxwar amend {campaign.shown} delay {found[0].id} --reason TEXT")
    else:
        say("No courier has anything to carry.")


def _line(board: Map, rider: Posting) -> str:
    due = "LOST" if rider.lost else f"due in turn {rider.due}" if rider.due else "will not arrive"
    waits = f", delayed by {counted(rider.waits, 'turn')}" if rider.waits and not rider.lost else ""
    lines = [f"  {rider.id}  {at(board, rider.hex)}{waits}, {due}"]
    for letter in rider.letters:
        lines += [f"    {'A FORGED' if letter.forged else 'A'} letter:", indent(letter.text, "    | ", lambda _: True)]
    return "\n".join(lines)
