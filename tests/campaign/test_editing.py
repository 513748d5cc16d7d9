"""Changing campaign.yaml keeps its comments, however it was laid out."""

import re

import pytest
from msgspec.structs import replace

from tuxwar_pbem.campaign.editing import edited
from tuxwar_pbem.campaign.settings import read_settings

SIDES = {"red": "The Red Army", "blue": "Blue"}
CHANGES = {("players", "red"): ["o'neil@example.org"], ("mail", "smtp", "port"): "25", ("umpire",): None}
LAYOUTS = [
    """# c1
name: "a # b"  # c2
players:  # c3
  # c4
  The Red Army:
  - a@example.org  # c5
  # c6
  - o'b@example.org  # c7
umpire: me@example.org  # c8
mail:
    address: u@example.org
    smtp:  # c9
        host: h  # c10
# c11
...
""",
    """Our settings
Name: 'a # b'
Players: {red: [a@example.org],  # c1
  blue: [bot]}  # c2
Mail: {  # c3
  address: u@example.org,
  smtp: {host: h}
}""",
    '# c1\n{"name": "a # b",  # c2\n "mail": {"address": "u@example.org", "smtp": {"host": "h"}}}',
    "  name: 'a # b'\n  players:  # c1\n  mail:\n  \taddress: u@example.org\n  \tsmtp: {host: h}  # c2\n",
]


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
@pytest.mark.parametrize("text", LAYOUTS)
def test_only_the_values_change(text, end, encoding):
    data = text.replace("\n", end).encode(encoding)
    new, old = edited(data, CHANGES, SIDES), read_settings(data, "old", SIDES)
    mail = replace(old.mail, smtp=replace(old.mail.smtp, port=25))
    wanted = replace(old, players=old.players | {"red": ("o'neil@example.org",)}, mail=mail, umpire=None)
    assert read_settings(new, "new", SIDES) == wanted and wanted.name == "a # b"
    assert re.findall(r"# c\d+", new.decode()) == re.findall(r"# c\d+", text)


def test_since_and_ping_url_are_read():
    settings = read_settings(b"ping_url: https://example.org/a?b=1\nmail: {since: 2027-01-09 18:00+01:00}", "f", SIDES)
    assert (settings.ping_url, settings.mail.since_time.hour) == ("https://example.org/a?b=1", 17)
    with pytest.raises(Exception, match=r"(?s)not a web address.*not a time"):
        read_settings(b"ping_url: file:///notes\nmail: {since: soon}", "f", SIDES)
