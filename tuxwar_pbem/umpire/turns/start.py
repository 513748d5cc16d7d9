"""Starting a campaign."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from tuxwar_pbem.campaign.folder import SCENARIO, SECRETS, Campaign
from tuxwar_pbem.campaign.head import Clock, Head, Mailroom
from tuxwar_pbem.campaign.outbox import Tray
from tuxwar_pbem.campaign.records import Record, Secrets, StoredScenario
from tuxwar_pbem.campaign.seats import roster_of
from tuxwar_pbem.campaign.secrets import derived
from tuxwar_pbem.campaign.settings import SETTINGS, player
from tuxwar_pbem.campaign.store import LOCK, STAGING, locked
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.reading.typed import name_lookup
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.umpire.audit.commitments import scenario_hash, seed_hash
from tuxwar_pbem.umpire.delivery.report_files import open_next_turn, write_reports
from tuxwar_pbem.umpire.desk.passwords import random_password, seeded_password
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.map_picture import keep_picture
from tuxwar_pbem.umpire.pictures import keep_terrain
from tuxwar_pbem.umpire.views import templates_of


def start(
    root: Path,
    scenario: Scenario,
    now: datetime,
    seed: str | None = None,
    players: Iterable[tuple[str, str]] = (),
    picture: bytes | None = None,
) -> Campaign:
    """`players` pairs a seat with an address, or with `bot`. `picture` is the file that the scenario's map names."""
    rules = scenario.rules
    mailroom = Mailroom(began=now)
    head = Head(sides={}, first_turn=rules.start_turn, turn=rules.start_turn - 1, clock=Clock(), mail=mailroom)
    head.take_seats(rules)
    name = name_lookup(root.resolve().name)
    given = roster_of(head, players)
    roster = {seat: [player(text) for text in given.get(seat, ())] for seat in head.seats}
    _need_empty(root)
    root.mkdir(parents=True, exist_ok=True, mode=0o700)
    with locked(root):
        _need_empty(root)
        campaign = Campaign(root, now, head)
        campaign.store.recover(None)
        settings = templates_of(campaign).render(SETTINGS, name=name, roster=roster, scenario=scenario)
        campaign.store.write(SETTINGS, settings.encode())
        trial = seed is not None
        seed = secrets.token_hex(32) if seed is None else seed
        passwords = {seat: seeded_password(seed, seat) if trial else random_password() for seat in head.seats}
        scenario = keep_picture(campaign, scenario, picture)
        campaign.keep(SCENARIO, StoredScenario(scenario=scenario))
        campaign.keep(SECRETS, Secrets(seed=seed, salt=derived(seed, "salt").hex(), passwords=passwords, trial=trial))
        post = Post(
            scenario_hash=scenario_hash(campaign.store.read(SCENARIO), campaign.secrets.salt), seed_hash=seed_hash(seed)
        )
        open_next_turn(campaign, Record(state=opening(scenario), posts=dict.fromkeys(head.seats, post)))
        keep_terrain(campaign)
        write_reports(campaign)
        welcome_newcomers(campaign)
        campaign.commit()
    for folder in (Path(Tray.OUTBOX).parent, Tray.OUTBOX, Tray.SENT):
        (root / folder).mkdir(mode=0o700, exist_ok=True)
    return campaign


def _need_empty(root: Path) -> None:
    if root.exists() and (not root.is_dir() or any(path.name not in (LOCK, STAGING) for path in root.iterdir())):
        raise Refused(f"{root} already exists and is not empty, so it was left as it is. Name a new folder.")
