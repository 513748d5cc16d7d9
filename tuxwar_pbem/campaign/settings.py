"""campaign.yaml: the umpire's settings."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tuxwar_pbem.campaign import schedule
from tuxwar_pbem.campaign.schedule import Deadline, Span
from tuxwar_pbem.game.references import Count, Name, Positive, SideKey
from tuxwar_pbem.game.turn_settings import Battles, Choices, TurnSettings
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.mail.fields import mailbox_of
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.reading.nodes import Node, parse
from tuxwar_pbem.reading.stamps import NewerFormat
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import Reader, Wrong, key_among, name_lookup, side_lookup

SETTINGS = "campaign.yaml"
BOT = "bot"

Address = Annotated[str, Meta(title="address")]


class Mail(Struct, frozen=True, kw_only=True):
    address: Address | None = None
    imap: Server | None = None
    smtp: Server | None = None
    answers_a_day: Positive = 20
    since: Annotated[str, Meta(title="time")] | None = None
    """Mail that came before this time is left alone."""

    @property
    def since_time(self) -> datetime | None:
        return datetime.fromisoformat(self.since) if self.since else None


class Settings(Struct, frozen=True, kw_only=True):
    format: Annotated[str, Meta(title="format")] = "1"
    name: Name | None = None
    players: dict[SideKey, tuple[Annotated[str, Meta(title="player")], ...]] = {}
    umpire: Address | None = None
    mail: Mail = Mail()
    deadline: Deadline | None = None
    battles: Battles = Battles.AUTOMATIC
    tabletop_from: Count = 0
    postpone_after: Span | None = None
    """How long a turn waits for a tabletop result before it goes on without."""
    remind_battles: Span = "7d"
    dice_after: Span | None = None
    """How long a battle may go with no result before the automatic rules fight it."""
    choices: Choices = Choices.STANDING_ORDERS
    answer_within: Span = "24h"
    hold_reports: bool = False
    hold_for_rulings: bool = False
    """A turn waits until each of its special orders has been dealt with."""
    last_turn: Positive | None = None
    ping_url: Annotated[str, Meta(title="web address")] | None = None
    """Fetched after each good tick."""
    public_url: Annotated[str, Meta(title="site address")] | None = None
    """Where players reach `tuxwar serve`. With it, each seat's mail has its link."""

    @property
    def options(self) -> TurnSettings:
        return TurnSettings(self.battles, self.choices, self.tabletop_from, self.last_turn)

    def addresses(self, side: str) -> list[str]:
        return [player for player in dict.fromkeys(self.players.get(side, ())) if player != BOT]

    def sides_of(self, sender: str) -> list[str]:
        return [side for side in sorted(self.players) if mailbox_of(sender) in map(mailbox_of, self.addresses(side))]

    def is_bot(self, side: str) -> bool:
        return BOT in self.players.get(side, ())

    def when(self, moment: datetime) -> str:
        """A time as the players are told it."""
        return schedule.in_words(moment, self.deadline.zone if self.deadline else UTC)


def address(text: str) -> str:
    """A bare address, from one with or without a name before it."""
    found = re.fullmatch(r"(?:[^<>@]*<|mailto:)?([\w.+'=%-]+@[\w-]+(?:\.[\w-]+)*)>?", text.strip(), re.ASCII)
    if found is None:
        raise Wrong(f"{quoted(text)} is not a mail address.", "Write it as name@example.org.")
    return found[1]


def player(text: str) -> str:
    if "@" not in text and fold(text) != BOT:
        raise Wrong(f"{quoted(text)} is not a mail address.", "Write it as name@example.org, or write bot.")
    return address(text) if "@" in text else BOT


def web_address(text: str) -> str:
    # It is not repeated, since such an address often holds a key.
    found = re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?(?:[/?#][!-~]*)?", text, re.A | re.I)
    if found is None or int(found[1] or 0) > 65535:
        raise Wrong("That is not a web address.", "Write it as https://example.org/path, in ASCII with no spaces.")
    return text


def site_address(text: str) -> str:
    if re.search(r"[?#<>\"\\]", web_address(text)):
        raise Wrong("A link cannot be made by adding to that address.", "Write it as https://example.org/path.")
    return text.rstrip("/")


def _format(text: str) -> str:
    if text not in ("1", "1.0"):
        raise Wrong(f"These settings have format {quoted(text)}, and this tuxwar reads format 1.", "Write 1.")
    return text


def parse_settings(data: bytes, file: str) -> Node:
    root = parse(decode(data, file), file, Settings.__struct_fields__)
    for key, node in root.value.items() if isinstance(root.value, dict) else ():
        number = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", node.value) if isinstance(node.value, str) else None
        if number and float(number[0]) > 1 and key_among(key, ["format"]):
            raise NewerFormat(
                f"{file}, line {node.line}: These settings have format {number[0]}, and this tuxwar reads format 1. "
                "Nothing was changed. Upgrade tuxwar to open this campaign."
            )
    return root


def read_settings(
    data: bytes, file: str, sides: Mapping[str, str], commands: Mapping[str, Iterable[str]] | None = None
) -> Settings:
    """`sides` gives each seat's name by its key. A side's players have those of its `commands` that are not listed."""
    staffs = {side: seats for side, seats in (commands or {}).items() if side not in sides}
    settings = _settings_in(parse_settings(data, file), {**sides, **{side: side for side in staffs}})
    given = settings.players
    rest = {seat: given[side] for side, seats in staffs.items() if side in given for seat in seats}
    return replace(settings, players=rest | {seat: given[seat] for seat in given if seat not in staffs})


def read_mail_settings(data: bytes, file: str) -> Settings:
    """Just what is needed to write to the umpire, whatever is wrong with the rest."""
    root = parse_settings(data, file)
    if isinstance(root.value, dict):
        for key in [key for key in root.value if not key_among(key, ["name", "umpire", "mail"])]:
            del root.value[key]
    return _settings_in(root, {})


def _settings_in(root: Node, sides: Mapping[str, str]) -> Settings:
    reader = Reader(
        {
            "format": _format,
            "name": name_lookup,
            "side": partial(side_lookup, sides),
            "player": player,
            "address": address,
            "web address": web_address,
            "site address": site_address,
            "time": schedule.time_lookup,
            "span": schedule.span_lookup,
            "schedule": schedule.schedule_lookup,
            "time zone": schedule.zone_lookup,
        }
    )
    if root.value == "":
        reader.fail(
            root, "The file is empty.", "Restore it from a backup; the least that it needs is `name:` and a name."
        )
    settings: Settings = reader.record(root, Settings, "The settings file")
    for side, players in settings.players.items():
        if BOT in players and settings.addresses(side):
            reader.fail(reader.source(players, root), f"{side} has both a bot and a person.", "Keep one or the other.")
    _check_mail(reader, settings.mail, root)
    reader.finish()
    return settings


def _check_mail(reader: Reader, mail: Mail, root: Node) -> None:
    if (mail.imap or mail.smtp) and not mail.address and not reader.faults:
        reader.fail(reader.source(mail, root), "`mail` has a server but no `address`.", "Add the campaign's address.")
    for server in filter(None, (mail.imap, mail.smtp)):
        logins = sum(map(bool, (server.login, server.password_env, server.password_command, server.token_command)))
        if logins > 1 or bool(logins) != bool(server.user) or (server is mail.imap and not logins):
            remedy = "Give `user` and just one of `login: saved`, password_env, password_command or token_command."
            reader.fail(reader.source(server, root), f"It is not clear how to log in to {quoted(server.host)}.", remedy)
