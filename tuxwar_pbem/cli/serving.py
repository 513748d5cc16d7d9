"""The commands that put a campaign in a browser."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

import click

from tuxwar_pbem.campaign import links
from tuxwar_pbem.campaign.folder import changing, clock, reading
from tuxwar_pbem.campaign.store import HEAD
from tuxwar_pbem.cli.console import campaign_folder, complain, numbered_names, say
from tuxwar_pbem.cli.stored import watch
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed, printable
from tuxwar_pbem.reading.shipped import SCENARIOS

LOOPBACK = "127.0.0.1"
SERVE_PORT, PLAY_PORT = 8750, 8751

_PORT = click.IntRange(0, 65535)


@click.command()
@campaign_folder
@click.option(
    "--host", default=LOOPBACK, metavar="H", help="The address to listen on. The default is this computer only."
)
@click.option(
    "--port", default=SERVE_PORT, metavar="N", type=_PORT, help=f"{SERVE_PORT} by default; 0 is any free one."
)
@click.option("--new-links", is_flag=True, help="Revoke every link, the umpire's too, and issue new ones.")
def serve(folder: Path, host: str, port: int, new_links: bool) -> None:
    """Give each seat a private link to its map, and serve it.

    Players give orders by clicking, and Send files the sheet as mail would. Turns are still run by `run`, `tick` or
    `watch`, or from the umpire's link.

    \b
    Examples:
      tuxwar serve spring
      tuxwar serve spring --host 0.0.0.0 --port 8000
    """
    from tuxwar_pbem.web import app, server

    if not host.strip():
        raise click.BadParameter("give an address, such as 0.0.0.0 for every network.", param_hint="--host")
    campaign = reading(folder)
    campaign.check_whole()
    with server.listen(host, port) as listener:
        if new_links or not links.is_served(campaign):
            with changing(folder) as campaign:
                if new_links or not links.is_served(campaign):
                    links.issue(campaign)
                    campaign.commit()
        local, public = server.address_of(host, listener), campaign.settings.public_url
        for key, seat in links.holders(campaign).items():
            say(f"{seat or 'umpire'}: {links.link(public or local, key)}")
        complain(f"Serving {campaign.name} at {local}. Give each player only their own link. Ctrl+C stops it.")
        if not listener.getsockname()[0].startswith(("127.", "::1")) and not (public or "").startswith("https:"):
            complain("Warning: plain HTTP lets anyone on the way read the links. Beyond a home network, use HTTPS.")
        server.run(app.WebApp(folder, host, complain), listener)


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option(
    "--scenario",
    metavar="NAME_OR_FILE",
    help=f"{listed(SCENARIOS, 'or')} (the first is the default), or a file of your own.",
)
@click.option("--as", "wanted", metavar="SEAT", help="Your side or command. The default is the scenario's first.")
@click.option("--seed", metavar="TEXT", help="Fixes the dice and the bots. The default is random.")
@click.option("--port", metavar="N", type=_PORT, help=f"By default {PLAY_PORT}, or any free one if that is taken.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def play(
    folder: Path | None, scenario: str | None, wanted: str | None, seed: str | None, port: int | None, no_browser: bool
) -> None:
    """Play against the bots, in your browser.

    The game is kept in DIR, by default a new folder tuxwar-play. Name that folder to go on with it.

    \b
    Examples:
      tuxwar play
      tuxwar play --as republicans
      tuxwar play tuxwar-play
    """
    from tuxwar_pbem.umpire.online import practice
    from tuxwar_pbem.web import app, server

    try:
        listener = server.listen(LOOPBACK, PLAY_PORT if port is None else port)
    except Refused:
        if port is not None:
            raise
        listener = server.listen(LOOPBACK, 0)
    with listener:
        folder = folder or next(path for path in numbered_names("tuxwar-play") if not path.exists())
        watch(folder)
        if not (folder / HEAD).exists():
            _begin(folder, scenario or SCENARIOS[0], wanted, seed)
        elif scenario or seed is not None:
            raise Refused(f"{folder} holds a game already. Leave out --scenario and --seed, or name a new folder.")
        with changing(folder) as campaign:
            seat = practice.player_of(campaign)
            if wanted and practice.seat_called(campaign.scenario, wanted) != seat:
                raise Refused(f"In {folder} you play {seat}. Leave out --as, or name a new folder.")
            if not links.is_served(campaign):
                links.issue(campaign)
                campaign.commit()
            practice.play_on(campaign, seat)
        link = links.link(server.address_of(LOOPBACK, listener), links.key_of(campaign, seat))
        say(f"{seat}: {link}")
        complain(f"You play {campaign.head.who(seat)} in {campaign.rules.title}. Open that link if no browser does.")
        complain(f"Ctrl+C stops the game. To go on with it later: tuxwar play {campaign.shown}")
        if not no_browser:
            _open_browser(link)
        server.run(app.WebApp(folder, LOOPBACK, complain, seat), listener)


def _begin(folder: Path, name: str, wanted: str | None, seed: str | None) -> None:
    from tuxwar_pbem.reading.scenario_parts.pictures import picture_of
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.umpire.online import practice

    if seed is not None and printable(seed) != seed:
        raise click.BadParameter("use ordinary characters.", param_hint="--seed")
    scenario = read_scenario(name)
    picture = picture_of(name) if scenario.rules.map.picture else None
    practice.begin(folder, scenario, practice.seat_called(scenario, wanted), clock(), seed, picture)


def _open_browser(link: str) -> None:
    """With no desktop, Python would start a text browser, which takes over the terminal and runs no script."""
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
