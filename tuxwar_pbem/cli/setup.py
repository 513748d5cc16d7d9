"""The command that takes a campaign from a personal mailbox to play by mail."""

import re
from collections.abc import Callable
from datetime import timedelta
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.campaign.schedule import Deadline, zone_lookup
from tuxwar_pbem.campaign.seats import roster_of
from tuxwar_pbem.campaign.settings import BOT, Settings, address, player, web_address
from tuxwar_pbem.cli.console import campaign_folder, say
from tuxwar_pbem.cli.interview import Interview
from tuxwar_pbem.cli.mail import show_findings
from tuxwar_pbem.cli.setup_login import Logins, ask_logins
from tuxwar_pbem.cli.setup_retry import ask_again, refused_of, store_logins
from tuxwar_pbem.cli.setup_servers import Servers, ask_servers
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.access import Protocol
from tuxwar_pbem.mail.logins import logins_folder
from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.umpire.delivery.doctor import Health, doubtful_addresses
from tuxwar_pbem.umpire.setup.plain_deadlines import EXAMPLES, PlainDeadline, in_plain_words, local_zone, read_deadline
from tuxwar_pbem.umpire.setup.providers import OTHER, PROVIDERS, untagged
from tuxwar_pbem.umpire.setup.saving import save_settings
from tuxwar_pbem.umpire.setup.schedulers import running_advice

F = TypeVar("F", bound=Callable[..., Any])

_NOTHING = ("nobody", "none", "no", "never")
_ANSWERS = {
    "--address ADDRESS": "The mailbox that players write to.",
    "--umpire ADDRESS": "Your own address, for news of trouble; or nobody.",
    "--deadline WORDS": 'Such as "Saturday 18:00"; or none.',
    "--timezone ZONE": "Such as Europe/London.",
    "--ping-url URL": "A dead man's switch, fetched after each good tick; or none.",
    "--provider NAME": f"For a domain of your own: {', '.join([*PROVIDERS, OTHER])}.",
    "--imap-host HOST": "For any other provider, the server that holds the mail.",
    "--imap-port N": "The default is 993.",
    "--imap-security KIND": "tls or starttls. The default follows from the port.",
    "--imap-user NAME": "The default is the address.",
    "--imap-folder NAME": "The default is INBOX.",
    "--smtp-host HOST": "The server that sends mail.",
    "--smtp-port N": "The default is 587.",
    "--smtp-security KIND": "As for IMAP.",
    "--smtp-user NAME": "The default is IMAP's; none is for a server with no login.",
    "--password-file FILE": "A file with the password, or - to read it from a pipe.",
    "--smtp-password-file FILE": "If SMTP has a password of its own.",
    "--client-id ID": "For Microsoft's login, in place of a password.",
    "--authority URL": "For a Microsoft app that is registered for one organisation.",
}


def _answer_flags(command: F) -> F:
    for usage, words in reversed(_ANSWERS.items()):
        flag, metavar = usage.split()
        command = click.option(flag, metavar=metavar, help=words)(command)
    return command


@click.command()
@campaign_folder
@click.option(
    "--player", "players", multiple=True, metavar="SIDE=ADDRESS", help="A seat's player, bot or nobody. Repeat it."
)
@_answer_flags
@click.option("--new-login", is_flag=True, help="Ask for the password again, or sign in to Microsoft again.")
@click.option("--keep-spaces", is_flag=True, help="Take the password's spaces as part of it.")
@click.option("--no-check", is_flag=True, help="Do not try the mail servers at the end.")
def setup(
    folder: Path, players: tuple[str, ...], new_login: bool, keep_spaces: bool, no_check: bool, **answers: str | None
) -> int:
    """Set up the mailbox, the players and the deadline, by questions.

    Every question is also a flag. Run it again to change something: with a flag, all else stays as it is.
    The password is kept in your home folder, never in the campaign.

    \b
    Examples:
      tuxwar setup spring
      tuxwar setup spring --deadline "Mon and Thu 6 pm"
      tuxwar setup spring --new-login
    """
    campaign = reading(folder)
    if logins_folder().resolve().is_relative_to(folder.resolve()):
        raise Refused(f"Logins are kept in {logins_folder()}, which is inside this campaign. Move the campaign.")
    given = {f"--{name.replace('_', '-')}": text for name, text in answers.items() if text is not None}
    given |= _player_flags(campaign, players)
    interview, was = Interview(given, asks_all=not (given or new_login)), campaign.settings
    if interview.asks_all:
        say(f"Setting up {campaign.name}. Enter takes what is in [brackets], and Ctrl-C leaves all as it was.\n")
    mailbox = interview.ask("--address", "The address that players write to", address, now=was.mail.address)
    provider, servers = ask_servers(interview, mailbox, was.mail) if mailbox else _lack_servers(interview)
    # Once there are servers, what is left out of the settings has been left out on purpose.
    blank = "nobody" if was.mail.imap or was.mail.smtp else None
    roster = {seat: _ask_players(interview, campaign, seat, blank) for seat in campaign.head.playing}
    question, guess = "Your own address, for news of trouble", mailbox and untagged(mailbox)
    umpire = interview.ask("--umpire", question, _address_or_nobody, now=was.umpire or blank, guess=guess)
    deadline = _ask_deadline(interview, campaign, blank and "none")
    ping_url = interview.ask("--ping-url", "", _url_or_none) if "--ping-url" in given else was.ping_url
    refused = refused_of(servers) if interview.asks_all else {}
    others = {protocol: server for protocol, server in servers.items() if protocol not in refused}
    logins = ask_logins(interview, provider, others, afresh=new_login, keep_spaces=keep_spaces)
    logins |= ask_again(provider, refused, keep_spaces=keep_spaces)
    interview.need_all()

    wanted = replace(was, players=was.players | roster, umpire=umpire, deadline=deadline, ping_url=ping_url)
    wanted = replace(wanted, mail=replace(was.mail, address=mailbox))
    while True:
        interview.tell("")
        was = wanted = _save(folder, was, wanted, servers, logins)
        if no_check:
            for doubt in doubtful_addresses(wanted):
                say(f"{Health.WARNING}: {doubt}")
            say(f"The servers have not been tried. Next: tuxwar doctor {campaign.shown}")
            return 0
        say("\nTrying it all...")
        if not (status := show_findings(campaign := reading(folder))):
            say("\n" + running_advice(campaign))
            return 0
        if not (interview.terminal and (logins := ask_again(provider, refused_of(servers), keep_spaces=keep_spaces))):
            say(f"\nYour answers are kept. To change any: tuxwar setup {campaign.shown}")
            return status


def _save(folder: Path, was: Settings, wanted: Settings, servers: Servers, logins: Logins) -> Settings:
    store_logins(servers, logins)
    mail = replace(wanted.mail, imap=servers.get(Protocol.IMAP), smtp=servers.get(Protocol.SMTP))
    with changing(folder) as campaign:
        news = save_settings(campaign, was, wanted := replace(wanted, mail=mail))
    for line in [*news, *([f"The login is kept in {logins_folder()}, for your eyes alone."] if logins else [])]:
        say(line)
    return wanted


def _lack_servers(interview: Interview) -> tuple[None, Servers]:
    """With no address, name the flags that it may call for, so that one more try is enough."""
    for flag in ("--imap-host", "--smtp-host"):
        if not interview.given.keys() & {flag, "--provider"}:
            interview.lack(flag, "Only if the address is at none of the known providers")
    if not interview.given.keys() & {"--password-file", "--client-id"}:
        interview.lack("--password-file FILE", "A file with the password; at Outlook.com, --client-id instead")
    return None, {}


def _player_flags(campaign: Campaign, players: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in each for each in players):
        raise click.BadParameter("write it as SIDE=ADDRESS.", param_hint="--player")
    teams = roster_of(campaign.head, (each.partition("=")[::2] for each in players))
    return {f"--player {seat}=ADDRESS": ", ".join(team) for seat, team in teams.items()}


def _ask_players(interview: Interview, campaign: Campaign, seat: str, blank: str | None) -> tuple[str, ...]:
    now = ", ".join(campaign.settings.players.get(seat, ())) or blank
    question = f"Who plays {seat} (addresses, bot or nobody)"
    return interview.ask(f"--player {seat}=ADDRESS", question, _team, now=now) or ()


def _team(text: str) -> tuple[str, ...]:
    if fold(text) in _NOTHING:
        return ()
    # A name before an address in angle brackets may have commas and spaces of its own.
    named = re.sub(r"(?:^|[,;\s])[^<>@]{0,100}<([^<>]{0,300})>", r" \1 ", text)
    team = tuple(dict.fromkeys(player(each) for each in re.split(r"[,;\s]+", named.strip(",; ")) if each != "and"))
    if BOT in team and len(team) > 1:
        raise Wrong("A side cannot have both a bot and a person.", "Keep one or the other.")
    return team


def _address_or_nobody(text: str) -> str | None:
    return None if fold(text) in _NOTHING else address(text)


def _url_or_none(text: str) -> str | None:
    return None if fold(text) in _NOTHING else web_address(text)


def _deadline_or_none(text: str) -> PlainDeadline | None:
    return None if fold(text) in _NOTHING else read_deadline(text)


def _ask_deadline(interview: Interview, campaign: Campaign, blank: str | None) -> Deadline | None:
    was = campaign.settings.deadline
    if was and not interview.asks_all and "--deadline" not in interview.given:
        plain: PlainDeadline | None = PlainDeadline(was.schedule)
    else:
        now = in_plain_words(was.schedule) if was else blank
        question = f"When orders are due, as in {EXAMPLES}; or none"
        plain = interview.ask("--deadline", question, _deadline_or_none, now=now)
        if not (interview.terminal or now or interview.given.keys() & {"--deadline", "--timezone"}):
            interview.lack("--timezone", f"Its time zone, if there is a deadline (perhaps {local_zone()})")
    if plain is None:
        return None
    zone = plain.timezone
    if zone is None or "--timezone" in interview.given:
        now = was.timezone if was else None
        zone = interview.ask("--timezone", "Its time zone", zone_lookup, now=now, guess=local_zone())
    deadline = replace(was or Deadline(schedule=""), schedule=plain.schedule, timezone=zone or "UTC")
    coming = list(islice(deadline.after(campaign.now), 8))
    if deadline != was:
        when = replace(campaign.settings, deadline=deadline).when
        interview.tell(f"  That falls on {when(coming[0])},\n  then on {when(coming[1])}, and so on.")
    if was:
        return deadline
    shortest = min(later - sooner for sooner, later in pairwise(coming))
    remind = ("24h",) if shortest > timedelta(hours=60) else ("3h",) if shortest > timedelta(hours=10) else ()
    return replace(deadline, remind=remind)
