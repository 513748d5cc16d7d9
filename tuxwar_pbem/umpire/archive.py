"""The archive that every player gets when the game is over, and the history that a new player gets."""

import io
import zipfile
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import RECORD, SCENARIO, Campaign
from tuxwar_pbem.campaign.head import Rollback
from tuxwar_pbem.campaign.records import Used, sheets_used
from tuxwar_pbem.campaign.secrets import without_secrets
from tuxwar_pbem.game.amendments import Amendment
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.umpire import post
from tuxwar_pbem.umpire.post import Draft
from tuxwar_pbem.umpire.sheets import public_sheet
from tuxwar_pbem.umpire.views import templates_of

ARCHIVE = "archive.zip"
MANIFEST = "archive.json"
STOPPED = Ending(None, "the umpire ended it")


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    campaign: str
    seed: str
    salt: str
    last_turn: int
    rollbacks: tuple[Rollback, ...]
    ending: Ending | None
    unplayed: tuple[Used, ...]
    """The sheets for a turn that was never played."""
    amendments: tuple[Amendment, ...]
    """Made since the last turn."""


def manifest_of(campaign: Campaign) -> Manifest:
    secrets, head = campaign.secrets, campaign.head
    return Manifest(
        campaign=without_secrets(campaign.name),
        seed=secrets.seed,
        salt=secrets.salt,
        last_turn=head.turn,
        rollbacks=tuple(replace(each, reason=without_secrets(each.reason)) for each in head.rollbacks),
        ending=head.ending,
        unplayed=sheets_used(head),
        amendments=tuple(replace(each, reason=without_secrets(each.reason)) for each in head.amendments),
    )


def send_archive(campaign: Campaign) -> None:
    head, store = campaign.head, campaign.store
    files = {MANIFEST: msgspec.json.format(msgspec.json.encode(manifest_of(campaign))), SCENARIO: store.read(SCENARIO)}
    for turn in range(head.first_turn - 1, head.turn + 1):
        folder = campaign.turn_folder(turn)
        files[f"{folder}/{RECORD}"] = msgspec.json.encode(
            _struck(msgspec.json.decode(store.read(f"{folder}/{RECORD}")))
        )
        files[f"{folder}/umpire.json"] = store.read(f"{folder}/umpire.json")
        files[f"{folder}/umpire.txt"] = without_secrets(store.read(f"{folder}/umpire.txt").decode()).encode()
        files |= _sheets(campaign, turn, campaign.record(turn).sheets)
    files |= _sheets(campaign, head.turn + 1, sheets_used(head))
    store.write(ARCHIVE, data := _zipped(files))
    ending = Voice(campaign.rules).ending(head.ending or STOPPED)
    text = templates_of(campaign).render("game-over.txt", ending=ending, rollbacks=head.rollbacks)
    for side in head.sides:
        post.to_side(
            campaign, side, Draft("archive", "The game is over: the archive", text, attachments={ARCHIVE: data})
        )


def history_of(campaign: Campaign, side: str, last_turn: int) -> bytes:
    """All of one side's reports and sheets."""
    files = {}
    for turn in range(campaign.head.first_turn - 1, last_turn + 1):
        report = f"{campaign.turn_folder(turn)}/reports/{side}/report.txt"
        if campaign.store.exists(report):
            files[report] = campaign.store.read(report)
        files |= _sheets(campaign, turn, [used for used in campaign.record(turn).sheets if used.side == side])
    return _zipped(files)


def _sheets(campaign: Campaign, turn: int, sheets: Iterable[Used]) -> dict[str, bytes]:
    paths = [f"{campaign.turn_folder(turn)}/orders/{used.file}" for used in sheets]
    return {path: public_sheet(campaign.store.read(path)) for path in paths if campaign.store.exists(path)}


def _struck(value: object) -> object:
    """Some JSON with the passwords and addresses that players or the umpire wrote struck out of it."""
    if isinstance(value, dict):
        return {key: _struck(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_struck(item) for item in value]
    return without_secrets(value) if isinstance(value, str) and ("@" in value or len(value) > 12) else value


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
