"""Any bytes must be refused as a sheet, or else be checked and get a receipt."""

import atheris

from fuzz import run

with atheris.instrument_imports(include=["tuxwar_pbem.reading", "tuxwar_pbem.orders", "tuxwar_pbem.reports"]):
    from tests.support.playing import MON, ROOT, Table, sheet_text
    from tuxwar_pbem.errors import Refused
    from tuxwar_pbem.orders.check import check
    from tuxwar_pbem.orders.keys import KEYS
    from tuxwar_pbem.reading.sheets import read_sheet
    from tuxwar_pbem.reports.receipt import receipt_of

TABLE = Table(ROOT / "campaigns" / "tux-war.yaml")
VIEWS = {}
for _ in range(2):
    VIEWS |= {(side, TABLE.state.turn + 1): TABLE.view(side) for side in TABLE.state.world.relations}
    TABLE.play()


def target(data):
    try:
        sheet = read_sheet(data, "sheet", TABLE.rules)
    except Refused:
        return
    if view := VIEWS.get((sheet.side, sheet.turn)):
        receipt_of(check(view, sheet))


def seeds():
    orders = [
        "{build: IN, at: Nysa, cv: 1}",
        "{reinforce: AR1, steps: 1}",
        "{deploy: IN, at: Nysa}",
        "{units: [AR1, MK2], move: Turek, stance: aggressive}",
        *({kind: "AR1", key: "Nysa"} for kind, keys in KEYS.items() for key in keys),
    ]
    extra = "final: no\npress:\n  - to: all\n    text: |\n      Hello\nnews: “Peace”\n"
    texts = [sheet_text(MON, 1, [order]) for order in orders] + [sheet_text(MON, 0, orders[2:3], extra)]
    samples = sorted((ROOT / "campaigns" / "tux-war-samples").glob("turn-[01]/*.yaml"))
    return [*(text.encode() for text in texts), texts[0].encode("utf-16"), *(path.read_bytes() for path in samples)]


if __name__ == "__main__":
    run(target, seeds())
