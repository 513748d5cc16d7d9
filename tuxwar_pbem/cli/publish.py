"""The command that writes the club's site."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import looking
from tuxwar_pbem.cli.console import campaign_folder, say


@click.command()
@campaign_folder
@click.argument("out", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--letters", is_flag=True, help="Once the game is over, show the players' private letters too.")
def publish(folder: Path, out: Path, letters: bool) -> None:
    """Write the campaign as a static site for the club.

    While the game runs, the site has only what is public. Once it is over, it has the whole history, with a replay
    of the truth and of each seat's fog. Run it again to bring the site up to date.

    \b
    Examples:
      tuxwar publish spring site
      tuxwar publish spring site --letters
    """
    from tuxwar_pbem.umpire.publishing import site

    with looking(folder) as campaign:
        whole = site.publish(campaign, out, letters=letters)
    say(f"The site starts at {out / site.INDEX}. Put the whole folder on any web host, or open it as it is.")
    if not whole:
        say("The game goes on, so it has only what is public. Publish it again after the end for the whole history.")
    elif letters:
        say("It has the whole history, with the players' letters.")
    else:
        say("It has the whole history but for the players' letters. If they agree, add --letters.")
