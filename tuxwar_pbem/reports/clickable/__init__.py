"""The script and data that let a report's page give orders by clicking.

The script holds no rule. What a seat may order, where its blocks can go and what all that costs is worked out here,
from its View alone.
"""

import base64
from collections.abc import Mapping

import deflate
import msgspec

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.clickable import bundle, knowledge, menu, sheet
from tuxwar_pbem.reports.report import Report

_LARGE = 250_000
"""Data of more bytes than this is packed less tightly, in half the time."""


def data_of(report: Report, address: str | None = None) -> dict[str, object]:
    """All that the script is given, but for its `atlas`. `script/types.d.ts` describes it."""
    view = report.view
    choices = menu.menu_of(view, report.groups)
    return {
        "known": knowledge.known(report),
        "replay": knowledge.replay(report),
        "sheet": sheet.form_of(report, address),
        "menu": choices,
        "draft": _draft_key(view, choices),
    }


def made_clickable(page: str, data: Mapping[str, object], entry: str = "from-file.js") -> str:
    """A finished page, with the data and a script at the end of its body. One with no body is left as it is.

    `entry` is the module that starts the script. Only what it imports goes into the page.
    """
    before, end, after = page.rpartition("</body>")
    if not end:
        return page
    plain = msgspec.json.encode(data)
    packed = base64.b64encode(deflate.zlib_compress(plain, 6 if len(plain) < _LARGE else 3)).decode()
    return (
        f'{before}<style>\n{bundle.style()}</style>\n<script type="text/plain" id="tuxwar-data">{packed}</script>\n'
        f'<script type="module">\n{bundle.script(entry)}</script>\n{end}{after}'
    )


def _draft_key(view: View, choices: object) -> str:
    """A draft is kept under this, and so is dropped if the umpire changes what can be ordered."""
    return f"tuxwar/{view.post.campaign}/{view.seat}/{view.turn + 1}/{deflate.crc32(msgspec.json.encode(choices)):x}"
