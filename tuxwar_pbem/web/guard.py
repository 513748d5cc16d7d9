"""Which requests are refused unread, and what every response tells the browser."""

import base64
import hashlib
import re
import socket
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import Request

from tuxwar_pbem.reading.shipped import shipped
from tuxwar_pbem.reports.clickable import bundle
from tuxwar_pbem.reports.served.pages import FORMS_SCRIPT, SEAT_SCRIPT

EVERYWHERE = ("0.0.0.0", "::")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?", re.ASCII)


def is_ours(request: Request, listening: str, public_url: str | None) -> bool:
    """Whether the Host header names this server. Another site can point a name of its own here, but not a number."""
    if (found := _HOST.fullmatch(request.headers.get("host", "").lower())) is None:
        return False
    name, names = found[1] or found[2], {"localhost", listening.lower(), urlsplit(public_url or "").hostname}
    if listening in EVERYWHERE:
        names |= {own := socket.gethostname().lower(), f"{own}.local"}
    try:
        address = ip_address(name)
    except ValueError:
        return name in names
    return address.is_loopback or listening in EVERYWHERE or name in {*names, request.scope["server"][0]}


def is_from_here(request: Request, public_url: str | None) -> bool:
    """Another site, such as a player's webmail, may only link to a page. Programs other than browsers say nothing."""
    headers = request.headers
    if headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        followed = (
            headers.get("sec-fetch-mode") == "navigate" and headers.get("sec-fetch-dest", "document") == "document"
        )
        return followed and request.method == "GET"
    if (origin := headers.get("origin")) is None:
        return True
    ours = [f"{scheme}://{headers['host']}" for scheme in ("http", "https")]
    if public_url:
        scheme, host, *_ = urlsplit(public_url)
        ours.append(f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}")
    return origin.lower() in map(str.lower, ours)


@cache
def headers() -> dict[str, str]:
    """Only tuxwar's own scripts run, so a campaign's template cannot read a link. Styles stand on elements."""
    log = shipped("templates", "umpire", "umpire.html").read_text("utf-8")
    scripts = [f"\n{bundle.script(entry)}" for entry in (SEAT_SCRIPT, FORMS_SCRIPT)]
    scripts += re.findall(r"<script>(.*?)</script>", log, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    policy = [
        "default-src 'none'",
        "script-src " + " ".join(f"'sha256-{each}'" for each in hashes),
        "style-src 'unsafe-inline'",
        "img-src 'self' data:",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
        "X-Robots-Tag": "noindex, nofollow",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
