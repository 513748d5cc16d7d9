"""Test mail, made the ways that clients make it."""

import base64
import html
import struct
import textwrap

SHEET = """\
password: otter-lamp
side: monarchists
turn: 1
orders:
  - {units: [EAR1, MK1], move: "0606"}
  - units: [AR1, MK2]
    move: Turek
"""
OLD = SHEET.replace("Turek", "Bransk")


def part(body, kind="text/plain; charset=utf-8", headers=""):
    data = body if isinstance(body, bytes) else body.encode()
    return f"{headers}Content-Type: {kind}\n\n".replace("\n", "\r\n").encode() + data


def file(name, data, kind="application/octet-stream"):
    headers = f'Content-Disposition: attachment; filename="{name}"\nContent-Transfer-Encoding: base64\n'
    return part(base64.encodebytes(data if isinstance(data, bytes) else data.encode()), kind, headers)


def multipart(subtype, *parts):
    mark = f"b{sum(map(len, parts))}"
    body = b"".join(f"--{mark}\r\n".encode() + each + b"\r\n" for each in parts) + f"--{mark}--\r\n".encode()
    return part(body, f'multipart/{subtype}; boundary="{mark}"')


def mail(content, headers="", sender="Player <Player@Example.org>"):
    head = f"From: {sender}\n{headers}".replace("\n", "\r\n").encode()
    return head + (part(content) if isinstance(content, str) else content)


def page(source):
    return part(source, "text/html; charset=utf-8")


def tagged(text, form="<div>{}</div>"):
    return "".join(form.format(html.escape(line).replace("  ", "&nbsp; ") or "&nbsp;") for line in text.splitlines())


def wrapped(text, width, end=""):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "".join(f"{end}\n".join(textwrap.wrap(line, width, **options)) + "\n" for line in text.splitlines())


def flowed(text, width=72):
    lines = wrapped(text, width, " ").splitlines()
    return part("".join(" " * line.startswith(" ") + line + "\r\n" for line in lines), "text/plain; format=flowed")


def winmail(files, count=1):
    def attribute(code, data):
        return struct.pack("<BII", 2, code, len(data)) + data + struct.pack("<H", sum(data) % 65536)

    data = struct.pack("<IH", 0x223E9F78, 1)
    for name, content in files.items():
        data += attribute(0x69002, bytes(14)) + attribute(0x18010, b"FILE~1.DAT\0")
        long_name = f"{name}\0".encode("utf-16-le")
        data += attribute(0x69005, struct.pack("<IHHII", count, 0x1F, 0x3707, 1, len(long_name)) + long_name)
        data += attribute(0x6800F, content.encode())
    return file("winmail.dat", data, "application/ms-tnef")


def notice(action):
    status = f"Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; Gone@example.org\nAction: {action}\n"
    original = mail(multipart("mixed", part(SHEET), file("orders.yaml", SHEET)), "Message-ID: <sent@example.org>\n")
    parts = part("Sorry."), part(status, "message/delivery-status"), part(original, "message/rfc822")
    return mail(multipart("report", *parts), sender="relay@example.org")
