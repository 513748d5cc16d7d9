"""The command that hands `tick` to the system's scheduler."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.cli.console import complain, say
from tuxwar_pbem.umpire.setup.jobs import MINUTES, job_for
from tuxwar_pbem.umpire.setup.schedulers import SCHEDULERS, login_warning, own_scheduler


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--for", "kind", type=click.Choice(list(SCHEDULERS), False), help="The default is this system's.")
@click.option("--install", is_flag=True, help="Install it, in place of the campaign's earlier entry.")
@click.option("--remove", is_flag=True, help="Take the campaign's entry out.")
def schedule(folders: tuple[Path, ...], kind: str | None, install: bool, remove: bool) -> None:
    """Print or install what the system's scheduler needs to run `tick`.

    Each campaign has an entry of its own, and your other entries are kept.

    \b
    Examples:
      tuxwar schedule spring --install
      tuxwar schedule spring autumn --for systemd
    """
    if install and remove:
        raise click.UsageError("Give --install or --remove, not both.")
    scheduler = SCHEDULERS[kind or own_scheduler()]
    jobs = {job_for(folder).name: folder for folder in folders}
    if remove:
        # The folder may be gone by now.
        for folder in jobs.values():
            scheduler.remove(job_for(folder))
            say(f"{folder} has no entry with {scheduler.title} now.")
        return
    for campaign in [reading(folder) for folder in jobs.values()]:
        job, warning = job_for(campaign.root), login_warning(campaign, scheduler)
        if install:
            scheduler.install(job)
            say(f"Installed {job.name}: {scheduler.title} now ticks {campaign.name} every {MINUTES} minutes.")
        else:
            # Only the text itself is standard output, so that it can be sent to a file.
            complain(scheduler.by_hand(job))
            say(scheduler.text(job))
        if warning:
            complain(warning)
    if install:
        say(scheduler.note)
    else:
        complain("Or add --install, and tuxwar does that.")
