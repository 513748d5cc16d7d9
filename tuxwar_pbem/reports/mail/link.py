"""A seat's private link, in the mail that asks something of it."""

import re
from dataclasses import replace
from html import escape

from tuxwar_pbem.reports.mail.message import Email

_OFFERS = {
    **dict.fromkeys(("welcome", "report"), "Open your map"),
    "question": "Answer on your page",
    "briefing": "Report the result on your page",
    "notice": "Your page",
}
_PRIVATE = "Whoever has this link can play as you."


def with_link(email: Email, link: str) -> Email:
    """It is added to the finished mail, so that a campaign's own templates need not know of it."""
    if (offer := _OFFERS.get(email.kind)) is None:
        return email
    lines = f"{offer}:\n{link}\n{_PRIVATE}\n"
    button = (
        '<p align="center" style="margin:0;padding:14px;background:#ffd440;color:#202024;font:13px Arial,sans-serif">'
        f'<a href="{escape(link)}" rel="noreferrer" style="color:#202024;font-size:18px"><b>{offer}</b></a>'
        f"<br>{_PRIVATE}</p>\n"
    )
    html = email.html and re.sub(
        r"(?is)\A(?:.*?<body\b[^>]*>\s*)?", lambda start: start[0] + button, email.html, count=1
    )
    return replace(
        email, text=f"{email.text}\n{lines}" if email.kind == "notice" else f"{lines}\n{email.text}", html=html
    )
