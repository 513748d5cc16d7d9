"""Headers, robots, attachments and limits of incoming mail, and what outgoing mail reads back as."""

import base64
import email
import email.policy
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mail_messages import OLD, SHEET, file, mail, multipart, notice, page, part, winmail
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.incoming import MOST_BYTES, SheetFile
from tuxwar_pbem.mail.incoming import read_unguarded as read
from tuxwar_pbem.mail.outgoing import compose

ORDERS = SheetFile("orders.yaml", SHEET.encode())


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Player <Player@Example.org>", "player@example.org"),
        ('"other@example.org" <player@example.org>', "player@example.org"),
        ("=?utf-8?q?other=40example.org?= <player@example.org>", "player@example.org"),
        ("Żółw\n <player@example.org>", "player@example.org"),
        ("a@example.org, b@example.org", None),
        ("a@example.org\nFrom: b@example.org", None),
        ("a@", None),
        ("(" * 1500, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_sender_is_the_one_from_address(header, sender):
    assert read(mail("", "Reply-To: other@example.org\n", header)).sender == sender


def test_headers_come_out_safe_and_are_enough_by_themselves():
    found = read(
        b"Message-ID: <>\nSubject: =?utf-8?q?Tur=C3=A9k=0D=0ABcc:_x=1B?= =?nonsense?q?hm?=\n"
        b"References: <a@x> <bad id@x>\n <b@x><\xff@x>\nIn-Reply-To: <c@x>"
    )
    assert (found.message_id, found.references) == (None, ("<a@x>", "<b@x>", "<c@x>"))
    assert (found.subject, found.problem) == ("Turék Bcc: x\ufffdhm", None)


@pytest.mark.parametrize(
    ("header", "robot"),
    [
        ("Auto-Submitted: no", None),
        ("Subject: Re: orders could not be delivered", None),
        ("Auto-Submitted: auto-replied", "an automatic reply"),
        ("Return-Path: <>", "an automatic reply"),
        ("Subject: Automatic reply: Turn 1", "an automatic reply"),
        ("Precedence: bulk", "an automatic reply"),
        ("List-Id: <games.example.org>", "list mail"),
        ("Return-Path: <>\nSubject: Undeliverable: Turn 1", "a bounce"),
    ],
)
def test_robots_are_known_by_their_headers(header, robot):
    found = read(mail("Hello", header + "\n"))
    assert (found.robot, found.bounce) == (robot, robot == "a bounce")


def test_a_bounce_says_what_failed_and_gives_no_orders():
    found = read(notice("failed"))
    assert (found.bounce, found.bounced) == (True, ("<sent@example.org>", "gone@example.org"))
    assert (found.attached, found.typed, found.words) == ((), None, "")
    text = f"No luck.\n\n<gone@example.org>:\n550\n\nFrom: umpire@example.org\nMessage-ID: <sent@example.org>\n\n{OLD}"
    plain = read(mail(text, sender="MAILER-DAEMON"))
    assert (plain.bounced, plain.typed) == (found.bounced, None)


def test_a_delay_or_a_read_receipt_is_no_bounce():
    receipt = mail(multipart("report", part("Read."), part("Disposition: x", "message/disposition-notification")))
    found = [read(notice("delayed")), read(receipt)]
    assert [(each.robot, each.bounce) for each in found] == [("a delivery notice", False), ("a read receipt", False)]


@pytest.mark.parametrize(
    "content",
    [
        file("orders.yaml", SHEET, "image/x-odd"),
        file("C:\\games\\orders.yaml", SHEET, "text/plain; charset=nonsense"),
        file("=?utf-8?q?orders.yaml?=", SHEET),
        part(SHEET, "text/plain", "Content-Disposition: inline; filename*=utf-8''orders%2Eyaml\n"),
        part(SHEET.replace(":", "=3A"), "text/y; name=orders.yaml", "Content-Transfer-Encoding: Quoted-Printable \n"),
        multipart("alternative", part("Hi"), multipart("mixed", page("Hi"), file("orders.yaml", SHEET), page("Bye"))),
        winmail({"orders.yaml": SHEET, "report.txt": OLD}),
    ],
    ids=range(7),
)
def test_an_attached_sheet_is_found_among_other_files(content):
    others = [file(name, OLD) for name in ("report.json", "report (1).txt", "map.png", "old.eml", "._orders.yaml")]
    others += [file("notes.txt", "Nothing."), part(mail(file("old.yaml", OLD)), "message/rfc822")]
    found = read(mail(multipart("mixed", part("See attached."), *others, content)))
    assert (found.attached, found.typed, found.problem) == ((ORDERS,), None, None)


@pytest.mark.parametrize(
    ("name", "data", "charset", "expected"),
    [
        ("mine.txt", SHEET.encode("utf-16"), "utf-16", None),
        ("mine.docx", b"PK\x03\x04\xe9", "latin-1", None),
        ("mine.yaml", "José".encode(), "latin-1", None),
        ("mine.yaml", b"Jos\xe9\r\n", "us-ascii", None),
        ("mine.yaml", "Łódź".encode("iso-8859-2"), "iso-8859-2", "Łódź".encode()),
    ],
)
def test_bytes_are_changed_only_by_a_declared_charset(name, data, charset, expected):
    assert read(mail(file(name, data, f"text/plain; charset={charset}"))).attached == (
        SheetFile(name, expected or data),
    )


def test_damaged_winmail_is_explained_and_its_counts_are_not_trusted():
    found = read(mail(multipart("mixed", part(SHEET), file("winmail.dat", "rubbish"))))
    assert "damaged" in found.problem
    assert found.typed.data == SHEET.encode()
    assert read(mail(winmail({"orders.yaml": SHEET}, count=0xFFFFFFFF))).attached == (ORDERS,)


def nested(depth):
    return multipart("mixed", nested(depth - 1)) if depth else file("orders.yaml", SHEET)


def test_mail_past_a_limit_is_refused_but_its_sender_is_known():
    assert read(mail(nested(20))).attached == (ORDERS,)
    for content, words in [
        (nested(21), "20 deep"),
        (multipart("mixed", *[part("x")] * 201), "200 parts"),
        (part("x" * MOST_BYTES), "10 MB"),
        (part(SHEET + "\n" * 10_001), "10,000 lines"),
        (part(SHEET + "word " * 100_001), "500,000 characters"),
        (page("<style>" + ",".join(f".c{n}" for n in range(201)) + "{display:none}</style>"), "200 styles"),
        (page("<b>" * 200_002), "HTML tags"),
        (page("&a" * 200_001), "HTML entities"),
        (winmail(dict.fromkeys(map(str, range(251)), "")), "1,000 parts"),
        (multipart("encrypted", part("x")), "encrypted"),
    ]:
        found = read(mail(content))
        assert (found.sender, found.attached, found.typed) == ("player@example.org", (), None)
        assert words in found.problem


@given(st.integers(0, 900), st.integers(0, 30), st.binary(max_size=20))
def test_damaged_mail_is_read_without_error(at, cut, junk):
    whole = mail(multipart("mixed", part(SHEET), page("<p>Hi</p>"), winmail({"orders.yaml": SHEET})))
    assert read(whole[:at] + junk + whole[at + cut :]).subject.isprintable()


def composed(**changes):
    usual = {"sender": "umpire@example.org", "sender_name": "Umpire", "to": "player@example.org", "subject": "Turn 1"}
    usual |= {"text": "Report\n", "message_id": "<1@example.org>", "date": datetime(2025, 3, 3, tzinfo=UTC)}
    data = compose(**usual | changes)
    assert data == compose(**usual | changes)
    assert data.isascii()
    assert all(len(line) <= 998 and b"\n" not in line for line in data.split(b"\r\n"))
    return data, email.message_from_bytes(data, policy=email.policy.default)


def test_a_composed_message_holds_its_parts_exactly():
    files = {"orders.yaml": b"a\r\nb\n\xc3\xa9 ", "report.json": b"{}", "é" * 60 + ".zip": bytes(range(256))}
    cid = "map-" + "0" * 90 + "@example.org"
    data, message = composed(text="Żółw " * 400 + "\n", html="<img>", inline={cid: b"\x89PNG"}, attachments=files)
    assert [each.get_content_type() for each in message.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain", "multipart/related", "text/html", "image/png"),
        *("text/plain", "application/json", "application/zip"),
    ]
    assert {each.get_filename(): each.get_payload(decode=True) for each in message.iter_attachments()} == files
    assert message.get_body(("plain",)).get_content().splitlines() == ["Żółw " * 400]
    assert f"Content-ID: <{cid}>\r\n".encode() in data
    assert message["Auto-Submitted"] == "auto-generated"
    assert (read(data).robot, read(data).attached) == ("mail from an umpire program", ())


def test_a_reply_threads_under_a_long_id():
    parent = f"<{'AB0' * 60}@outlook.example.org>"
    data, message = composed(in_reply_to=parent, references=[f"<{number}@x>" for number in range(99)])
    assert f"In-Reply-To: {parent}\r\n".encode() in data
    chain = message["References"].split()
    assert (chain[0], chain[-2:], len(chain)) == ("<0@x>", ["<98@x>", parent], 20)
    assert message["Auto-Submitted"] == "auto-replied"


@given(st.text() | st.sampled_from(["a\r\nBcc: x@example.org", "=?utf-8?q?=0ABcc:_x?=", "\ud800", '"\\', "😀" * 999]))
def test_any_text_is_safe_in_headers(text):
    _, message = composed(subject="Re" + text, sender_name=text, text=text, attachments={text: b"x"})
    assert message.keys() == composed(attachments={"a": b"x"})[1].keys()
    assert [each.addr_spec for each in message["From"].addresses] == ["umpire@example.org"]
    if text.isprintable() and len(text) < 300:
        assert message["Subject"] == " ".join(f"Re{text}".split())


def test_a_bad_address_is_refused():
    with pytest.raises(Refused, match="not a mail address"):
        composed(to="a@example.org\r\nBcc: b@example.org")


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-8-i", "iso-8859-8", "שלום"),
        ("windows-874", "cp874", "สวัสดี…"),
        ("Windows-31J", "cp932", "①平和"),
        ("shift_jis", "cp932", "①ﾍｲﾜ"),
        ("x-mac-roman", "mac-roman", "Adiós"),
        ("gb2312", "gbk", "朱镕基說"),
        ("ks_c_5601-1987", "cp949", "똠 평화"),
        ("iso-2022-jp", "iso2022_jp_ext", "平和ﾍｲﾜ"),
        ("iso-8859-9", "cp1254", "“Barış”"),
        ("utf-7", "utf-7", "Adiós"),
    ],
)
def test_a_charset_s_label_means_what_it_does_to_a_browser(label, codec, text):
    data = text.encode(codec)
    subject = f"Subject: =?{label}?b?{base64.b64encode(data).decode()}?=\n"
    found = read(mail(part(data, f"text/plain; charset={label}"), subject))
    assert (found.words, found.subject) == (text, text)
    assert read(mail(part(b'<meta charset="%b"><p>%b' % (label.encode(), data), "text/html"))).words == text


@pytest.mark.parametrize("label", ["utf-8", "iso-8859-1", "us-ascii"])
def test_a_footer_in_another_charset_spoils_nothing(label):
    body = "Żółw\n".encode() + "Société".encode("latin-1")
    assert read(mail(part(body, f"text/plain; charset={label}"))).words == "Żółw\nSociété"
