"""A sheet as the YAML that a player would send."""

from tuxwar_pbem.orders.sheet import Sheet, Value
from tuxwar_pbem.reports.render import scalar


def sheet_text(sheet: Sheet) -> str:
    lines = [f"side: {scalar(sheet.side)}", *([f"command: {scalar(sheet.command)}"] if sheet.command else [])]
    lines += [f"turn: {sheet.turn}", "orders:" if sheet.orders else "orders: []"]
    lines += (f"  - {_flow(order.fields)}" for order in sheet.orders)
    if sheet.press:
        lines.append("press:")
        lines += (f"  - {_flow({'to': list(each.to) or 'all', 'text': each.text})}" for each in sheet.press)
    rest: dict[str, Value | None] = {
        "news": list(sheet.news),
        "final": None if sheet.final else "no",
        "resign": "yes" if sheet.resign else None,
        "draw": "yes" if sheet.draw else None,
        "campaign": sheet.campaign,
        "password": sheet.password,
    }
    lines += (f"{key}: {_flow(value)}" for key, value in rest.items() if value)
    return "\n".join(lines) + "\n"


def _flow(value: Value) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return value if value in ("yes", "no") or (value.isascii() and value.isdigit()) else scalar(value)
