"""All that a seat has been sent and has sent us, by which quotations in its mail are known.

Each letter, report, sheet and mail is read once, into an index under `mail/known`. One that is lost is made again.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

import msgspec

from tuxwar_pbem.campaign import inbox, outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.mail.charsets import text_in
from tuxwar_pbem.mail.incoming import Incoming, read_message
from tuxwar_pbem.mail.quotes import Kind
from tuxwar_pbem.mail.quoting.known_text import Known, same_sheet
from tuxwar_pbem.mail.quoting.sent_text import files_of_letter, texts_of_file
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.umpire.intake.request_words import outside_sheet, requests_in
from tuxwar_pbem.umpire.views import current_view

_MOST_LEARNT = 100_000
"""Characters of a player's mail or sheet."""
_MOST_LINES_LEARNT = 1_000
"""Of a mail, in which its press is looked for."""
_LONGEST_NAME = 200
"""Of a file. One player may hold many seats."""
_ANSWERS = ("receipt", "answer")
_REPORT_FILES = ("report.txt", "report.html", "report.json", "orders.yaml")
_SHORT_SHEET = re.compile(r"^campaign: .*\npassword: .*\n(?>(?:\w+: .*\n)*)orders:(?>(?:\n# .*)*)", re.MULTILINE)
"""As it stands in the text of a report's mail."""


def known_to(campaign: Campaign, seats: Sequence[str]) -> Known:
    """Made from the mail and files of these seats alone, so that no answer can depend on another's secrets."""
    known = _stored(campaign, seats)
    rules = campaign.rules
    places = [*rules.map.cities, *rules.map.towns, *rules.map.rivers, *map(str, rules.map.ground)]
    known.learn_names([*places, *rules.sides, *(side.name for side in rules.sides.values()), *rules.units])
    known.learn_names(word for staff in campaign.head.commands.values() for pair in staff.items() for word in pair)
    known.learn_names(unit.name for seat in seats for unit in current_view(campaign, seat).units)
    learnt = {name for name, _ in known.sources}
    trays = [(letter, tray) for tray in outbox.Tray for letter in outbox.letters(campaign, tray)]
    letters = sorted((letter, tray) for letter, tray in trays if letter.side in seats and letter.file not in learnt)
    # Text belongs to whoever had it first: a player may quote a report, and a report or an answer may quote him.
    sheets: list[bytes] = []
    for turn, seat in product(_turn_folders(campaign), seats):
        for file in campaign.store.names(f"{turn}/orders"):
            if file.rpartition("-")[0] == seat:
                sheets.append(campaign.store.read(f"{turn}/orders/{file}"))
                _learn_press_in(campaign, known, sheets[-1], seat, learnt)
        _learn_report(campaign, known, f"{turn}/reports/{seat}", learnt)
    _learn_letters(campaign, known, [each for each in letters if each[0].kind not in _ANSWERS])
    for entry in inbox.entries(campaign, but=learnt):
        theirs = entry.sides or campaign.settings.sides_of(entry.sender or "")
        if theirs and set(theirs) <= set(seats) and campaign.store.exists(entry.file):
            learn_mail(known, entry.file, read_message(campaign.store.read(entry.file)))
    for sheet in sheets:
        _learn_sheet(known, sheet, learnt)
    _learn_letters(campaign, known, [each for each in letters if each[0].kind in _ANSWERS])
    return known


def learn_mail(known: Known, file: str, message: Incoming) -> None:
    if all(name != file for name, _ in known.sources):
        sheets = [_text_of(sheet.data) for sheet in (*message.attached, message.typed) if sheet]
        typed = message.typed.data.decode(errors="replace") if message.typed else ""
        letters = requests_in(message.subject, outside_sheet(message.lines[:_MOST_LINES_LEARNT], typed), ()).press
        press = [(letter.text or letter.held)[:_MOST_LEARNT] for letter in letters]
        known.learn(file, [message.words[:_MOST_LEARNT], *press], sheets, ours=False)
        known.learn_press(press)


def copies_standing_sheet(campaign: Campaign, seats: Sequence[str], message: Incoming) -> bool:
    """Whether the first sheet in a mail that was taken for a quotation is the one that stands."""
    copy = "\n".join(line.text for line in message.lines if line.kind is Kind.OLD_SHEET)
    head, store = campaign.head, campaign.store
    folder = f"{campaign.turn_folder(head.turn + 1)}/orders"
    paths = [f"{folder}/{head.sheets[seat].file}" for seat in seats if seat in head.sheets]
    return any(same_sheet(copy, _text_of(store.read(path))) for path in paths if store.exists(path))


def keep_known(campaign: Campaign, seats: Sequence[str], known: Known) -> None:
    campaign.store.write(_index(seats), msgspec.msgpack.encode(msgspec.structs.replace(known, judging="", names=set())))


def _index(seats: Sequence[str]) -> str:
    name = "+".join(sorted(seats))
    return f"mail/known/{name if len(name) < _LONGEST_NAME else sha256(name.encode())}.msgpack"


def _stored(campaign: Campaign, seats: Sequence[str]) -> Known:
    try:
        known = msgspec.msgpack.decode(campaign.store.read(_index(seats)), type=Known)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return Known()
    return known if set(known.first.values()) <= set(range(len(known.sources))) else Known()


def _turn_folders(campaign: Campaign) -> list[str]:
    """Undone ones too."""
    names = campaign.store.names
    shelves = ["turns", *(f"undone/{shelf}/turns" for shelf in names("undone") if shelf.isdecimal())]
    return [f"{shelf}/{turn}" for shelf in shelves for turn in names(shelf) if turn.isalnum()]


def _learn_report(campaign: Campaign, known: Known, folder: str, learnt: set[str]) -> None:
    store = campaign.store
    # A report can be written again in the same place, so it is named by its text.
    if store.exists(path := f"{folder}/report.txt") and (name := f"report {sha256(store.read(path))}") not in learnt:
        paths = [f"{folder}/{file}" for file in _REPORT_FILES]
        _learn_ours(known, name, [(path, store.read(path)) for path in paths if store.exists(path)])
        learnt.add(name)


def _learn_press_in(campaign: Campaign, known: Known, sheet: bytes, seat: str, learnt: set[str]) -> None:
    """As it reads, and so as we repeat it, and not as the sheet has laid it out or escaped it."""
    if (name := f"press {sha256(sheet)}") not in learnt:
        texts = []
        with suppress(Unreadable):
            read = read_sheet(sheet, name, campaign.rules, side=seat)
            texts = [*(letter.text for letter in read.press), *read.news]
        known.learn(name, texts, ours=False)
        known.learn_press(texts)
        learnt.add(name)


def _learn_sheet(known: Known, data: bytes, learnt: set[str]) -> None:
    if (name := f"sheet {sha256(data)}") not in learnt:
        known.learn(name, [], [_text_of(data)], ours=False)
        learnt.add(name)


def _learn_letters(campaign: Campaign, known: Known, letters: list[tuple[outbox.EmailFile, outbox.Tray]]) -> None:
    for letter, tray in letters:
        _learn_ours(known, letter.file, files_of_letter(campaign.store.read(f"{tray}/{letter.file}")))


def _learn_ours(known: Known, name: str, files: list[tuple[str, bytes]]) -> None:
    sheets = [_text_of(data) for file, data in files if file.endswith(".yaml")]
    sheets += [sheet for file, data in files if file == "body.txt" for sheet in _SHORT_SHEET.findall(_text_of(data))]
    known.learn(name, [text for file, data in files for text in texts_of_file(file, data)], sheets, ours=True)


def _text_of(data: bytes) -> str:
    return "\n".join(text_in(data[:_MOST_LEARNT]).lstrip("\ufeff").splitlines())
