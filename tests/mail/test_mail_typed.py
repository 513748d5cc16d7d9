"""Sheets typed in a message's body."""

import pytest

from tests.support.mail_messages import OLD, SHEET, flowed, mail, multipart, page, part, tagged, wrapped
from tests.support.playing import ROOT
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.incoming import read_unguarded as read
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet

RULES = read_scenario(str(ROOT / "campaigns" / "tux-war.yaml")).rules
LONG = """\
# Your order sheet. Sent as it is, it changes nothing: routes go on, and the rest hold.
side: monarchists
turn: 1
press:
  - {to: republicans, text: "Lay down your arms - all of them - and we will side with mercy, as we always have done."}
  - to: all
    text: |
      As our general wrote:
      thanks to the weather we shall be in the capital long before the leaves have fallen.
      --
      > Signed
orders:
  # Nysa: AR1 (CV 3), MK2 (CV 2), IN1 (CV 4), IN2 (CV 4), IN3 (CV 4), IN4 (CV 1). Holding.
  # - {units: [AR1, MK2, IN1, IN2, IN3, IN4, IN5, IN6, IN7], move: PLACE, stance: cautious}
  - {units: [AR1, MK2, IN1, IN2, IN3, IN4, IN5, IN6, IN7], move: San Carlos, stance: aggressive}
  - {units: [FA2, DB2], support: Turek}  # They go in first, and the armour follows close behind them.
  - {units: [FA1], recon: "1111"}
"""
SAMPLES = [path.read_text() for path in sorted((ROOT / "campaigns" / "tux-war-samples").glob("*/*.yaml"))]
CLIENTS = {
    "plain": part,
    "flowed": flowed,
    "flowed narrowly": lambda text: flowed(text, 50),
    **{f"wrapped at {width}": lambda text, width=width: part(wrapped(text, width)) for width in (70, 72, 76, 78)},
    "doubled": lambda text: part(text.replace("\n", "\r\n\r\n")),
    "no-break spaces": lambda text: part(text.replace("  ", "\xa0 ")),
    "indented": lambda text: part("".join(f"    {line}\n" for line in text.splitlines())),
    "divs": lambda text: page(f"<style>p {{margin: 0}}</style><!-- side: x -->{tagged(text)}"),
    "brs": lambda text: page(tagged(text, "{}<br>\n    ")),
    "paragraphs": lambda text: page(tagged(text, "<p>{}</p>\n")),
    "word": lambda text: page(tagged(text, "<p class=MsoNormal><span>{}<o:p></o:p></span></p>\n\n")),
    "pre": lambda text: page(f"<pre>{text.replace('>', '&gt;')}</pre>"),
    "both": lambda text: multipart("alternative", part(wrapped(text, 60)), page(tagged(text))),
}
INTRODUCTIONS = [
    "On Mon, 3 Mar 2025 at 10:00, Umpire <umpire@example.org> wrote:",
    "On Mon, 3 Mar 2025 at 10:00, The Umpire of the Spring Campaign <\numpire@example.org> wrote:",
    "On Mon, 3 Mar 2025 at 10:00, The Umpire of the Spring Campaign <umpire@example.org>\nwrote:",
    "Am 03.03.2025 um 10:00 schrieb Umpire:",
    "Le 3 mars 2025 à 10:00, Umpire a écrit\xa0:",
    "3.03.2025, 10:00 Umpire <umpire@example.org>:",
    "Umpire wrote:",
    "-----Original Message-----",
    "---------- Forwarded message ---------",
    "Begin forwarded message:",
    "________________________________\nFrom: Umpire\nSent: Monday\nTo: Player\nSubject: Turn 1",
    "*Von:* Umpire <umpire@example.org>\n*Gesendet:* Montag\n*Betreff:* Turn 1",
    "Feladó: Umpire\nElküldve: 2025. március 3. 10:00\nCímzett: Player\nTárgy: Turn 1",
]


def meaning(data):
    sheet = read_sheet(data if isinstance(data, bytes) else data.encode(), "sheet", RULES)
    press = [(letter.to, letter.text.split()) for letter in sheet.press]
    return sheet.side, sheet.turn, sheet.password, [order.fields for order in sheet.orders], press


def typed(content):
    return read(mail(content)).typed.data


@pytest.mark.parametrize("client", CLIENTS)
def test_a_sheet_means_the_same_through_any_client(client):
    for sheet in (SHEET, LONG, *SAMPLES):
        text = f"Hello,\n\nMy orders for 3 March 2025, 18:00:\n\n{sheet}\nThanks,\nPlayer\n\n{INTRODUCTIONS[7]}\n{OLD}"
        assert meaning(typed(CLIENTS[client](text))) == meaning(sheet)


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
@pytest.mark.parametrize("client", ["plain", "divs", "doubled"])
def test_a_quoted_sheet_is_never_taken(introduction, client):
    def sent(own, old):
        quote = f"{introduction}\n\n{old}"
        return read(mail(CLIENTS[client](f"{own}\n{quote}")))

    for old in (OLD, "".join(f"> {line}\n" for line in OLD.splitlines())):
        assert sent("status", old).typed is None
        assert meaning(sent(SHEET, old).typed.data) == meaning(SHEET)
    assert sent("status", OLD).words.split()[0] == "status"
    assert "Bransk" not in sent("status", OLD).words


@pytest.mark.parametrize(
    "quote",
    [
        '<blockquote type="cite">{}</blockquote>',
        '<div class="yahoo_quoted"><div>{}</div></div>',
        '<hr><div id="divRplyFwdMsg"></div>{}',
    ],
)
def test_a_quotation_may_be_marked_in_the_html_alone(quote):
    rich = page("<div>status</div>" + quote.format(tagged(OLD)))
    for content in (rich, multipart("alternative", part(f"status\n{OLD}"), rich)):
        found = read(mail(content))
        assert (found.typed, found.words) == (None, "status")


@pytest.mark.parametrize(
    "text",
    [
        f"{INTRODUCTIONS[0]}\n> orders: []\n\n{SHEET}",
        f"Here is what I wrote:\n{SHEET}Cheers, Player",
        f"Orders:\n\n{SHEET}\n- Player",
        f"Hi\n--\n{SHEET}-- \nPlayer\nPhone: 555 0100\n - chess\n - go",
        f"```yaml\n{SHEET}```\nThat is all.",
        f"{SHEET}Sent from my phone",
        f"{SHEET}Sendt fra min iPad",
        f"{SHEET}\nJohn Smith\nTel: 555 0100\n\nIf this mail is not for you,\nsend it back.",
        f"{SHEET}\nWhat a turn that was.\nPlayer\nhttps://example.org",
        SHEET.replace("side:", "\nHere is my sheet.\n\nside:"),
        SHEET.replace("  - units", "> your report\n  - units"),
    ],
)
def test_talk_around_a_sheet_is_left_out(text):
    assert meaning(typed(text)) == meaning(SHEET)


@pytest.mark.parametrize(
    "text",
    [
        SHEET + "BB1 to Bransk",
        SHEET + "\nAlso move BB1 to Bransk.",
        SHEET + "\nOne more:\n  - {units: [BB1], move: Bransk}",
        SHEET + "\nThanks,\nPlayer\n\nPS - {units: [BB1], move: Bransk}",
        SHEET + "-- \nPlayer\n  - units: [BB1]\n    move: Bransk",
        SHEET + "\nunits: [BB1]\nmove: Bransk",
        SHEET + "\nfinl: no",
        "- {units: [BB1], move: Bransk}\n\n" + SHEET,
        SHEET + "\nOr rather:\n\n" + OLD,
    ],
)
def test_a_line_that_might_be_an_order_is_kept_and_refused(text):
    data = typed(text)
    assert text.splitlines()[-1].encode() in data
    with pytest.raises(Refused, match=r"\d"):
        meaning(data)


@pytest.mark.parametrize("order", ["- {units: [BB1], move: Bransk}", "- units: [BB1]\n  move: Bransk"])
def test_an_order_is_never_joined_to_the_comment_above_it(order):
    comment = "# The fleet (all of it [or most) sails at dawn, whatever the weather is "
    sheet = f"side: monarchists\nturn: 1\norders:\n{comment}\n{order}\n"
    for kind in ("text/plain", "text/plain; format=flowed"):
        stuffed = sheet.replace("\n ", "\n  ") if "flowed" in kind else sheet
        assert meaning(typed(part(stuffed, kind))) == meaning(sheet)


def test_the_sheet_that_comes_with_a_report_can_be_filled_in_and_pasted(game):
    sheet = game.report("monarchists", "orders.yaml").replace("# - {units", "- {units")
    assert meaning(sheet)[3]
    for client in CLIENTS.values():
        assert meaning(typed(client(f"Hello\n\n{sheet}\nPlayer"))) == meaning(sheet)


def test_flowed_text_may_break_inside_a_word():
    body = SHEET.replace("\n ", "\n  ").replace("Turek", "Tu \nrek")
    assert meaning(typed(part(body, "text/plain; format=flowed; delsp=yes"))) == meaning(SHEET)


def test_an_html_list_is_a_list_of_orders():
    head = tagged(SHEET.partition("  -")[0])
    items = "<ul><li>{units: [EAR1, MK1], move: “0606”}<li><p>units: [AR1, MK2]<br>move: Turek</p></li></ul>Thanks"
    assert meaning(typed(page(head + items))) == meaning(SHEET)


def test_a_sheet_may_be_json():
    sheet = '{"side": "monarchists", "turn": 1,\n "orders": [{"units": ["AR1"], "move": "Turek"}]}'
    assert meaning(typed(f"Hello\n\n{sheet}\n\nPlayer")) == meaning(sheet)


@pytest.mark.parametrize("text", ["", "Orders: attached", "Turn: what a mess", "password: otter-lamp\nstatus"])
def test_talk_is_not_a_sheet(text):
    found = read(mail(f"{text}\n-- \nresign"))
    assert (found.typed, found.words) == (None, text)
