"""All that a seat has been sent and has sent us, by which quotations in its mail are known.

Each letter, report, sheet and mail is read once, into an index under `mail/known`. One that is lost is made again.
"""

from collections.abc import Iterator, Sequence

import msgspec

from tuxwar_pbem.campaign import inbox, outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.incoming import Incoming, read_message
from tuxwar_pbem.mail.known_text import Known
from tuxwar_pbem.mail.sent_text import files_of_letter, texts_of_file

_MOST_LEARNT = 200_000
"""Characters of a player's mail or sheet."""
_ANSWERS = ("receipt", "answer")
_TURNS = ("turns/*", "undone/*/turns/*")


def known_to(campaign: Campaign, sides: Sequence[str]) -> Known:
    """Made from the mail and files of these sides alone, so that no answer can depend on another's secrets."""
    known = _stored(campaign, sides)
    learnt = {name for name, _ in known.sources}
    trays = [(letter, tray) for tray in outbox.Tray for letter in outbox.letters(campaign, tray)]
    letters = sorted((letter, tray) for letter, tray in trays if letter.side in sides and letter.file not in learnt)
    # Text belongs to whoever had it first: a player may quote a report, and an answer may quote the player.
    _learn_letters(campaign, known, [each for each in letters if each[0].kind not in _ANSWERS])
    for path in _paths(campaign, [f"reports/{side}/report.txt" for side in sides]):
        if (name := f"report {sha256(campaign.store.read(path))}") not in learnt:
            folder = path.rpartition("/")[0]
            files = [f"{folder}/{file}" for file in ("report.txt", "report.html", "report.json", "orders.yaml")]
            _learn_ours(
                known, name, [(file, campaign.store.read(file)) for file in files if campaign.store.exists(file)]
            )
            learnt.add(name)
    for entry in inbox.entries(campaign, but=learnt):
        theirs = entry.sides or campaign.settings.sides_of(entry.sender or "")
        if theirs and set(theirs) <= set(sides) and campaign.store.exists(entry.file):
            learn_mail(known, entry.file, read_message(campaign.store.read(entry.file)))
    for path in _paths(campaign, ["orders/*.yaml"]):
        if path.rpartition("/")[2].rpartition("-")[0] in sides:
            data = campaign.store.read(path)
            if (name := f"sheet {sha256(data)}") not in learnt:
                known.learn(name, [], [_text_of(data)], ours=False)
                learnt.add(name)
    _learn_letters(campaign, known, [each for each in letters if each[0].kind in _ANSWERS])
    return known


def learn_mail(known: Known, file: str, message: Incoming) -> None:
    if all(name != file for name, _ in known.sources):
        sheets = [_text_of(sheet.data) for sheet in (*message.attached, message.typed) if sheet]
        known.learn(file, [message.words[:_MOST_LEARNT]], sheets, ours=False)


def keep_known(campaign: Campaign, sides: Sequence[str], known: Known) -> None:
    campaign.store.write(_index(sides), msgspec.msgpack.encode(msgspec.structs.replace(known, judging="")))


def _index(sides: Sequence[str]) -> str:
    return f"mail/known/{'+'.join(sorted(sides))}.msgpack"


def _stored(campaign: Campaign, sides: Sequence[str]) -> Known:
    try:
        known = msgspec.msgpack.decode(campaign.store.read(_index(sides)), type=Known)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Known()
    return known if set(known.first.values()) <= set(range(len(known.sources))) else Known()


def _paths(campaign: Campaign, patterns: Sequence[str]) -> Iterator[str]:
    for pattern in (f"{turns}/{each}" for turns in _TURNS for each in patterns):
        yield from sorted(path.relative_to(campaign.root).as_posix() for path in campaign.root.glob(pattern))


def _learn_letters(campaign: Campaign, known: Known, letters: list[tuple[outbox.Letter, outbox.Tray]]) -> None:
    for letter, tray in letters:
        _learn_ours(known, letter.file, files_of_letter(campaign.store.read(f"{tray}/{letter.file}")))


def _learn_ours(known: Known, name: str, files: list[tuple[str, bytes]]) -> None:
    sheets = [_text_of(data) for file, data in files if file.endswith(".yaml")]
    known.learn(name, [text for file, data in files for text in texts_of_file(file, data)], sheets, ours=True)


def _text_of(data: bytes) -> str:
    return "\n".join(text_in(data[:_MOST_LEARNT]).lstrip("\ufeff").splitlines())
