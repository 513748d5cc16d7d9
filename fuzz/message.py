"""Any bytes must be read as a message, without an error, into values that are safe to use."""

import atheris

from fuzz import run

with atheris.instrument_imports(include=["tuxwar_pbem.mail", "tuxwar_pbem.umpire"]):
    from tests.support.mail_messages import (
        OLD,
        SHEET,
        file,
        flowed,
        mail,
        multipart,
        notice,
        page,
        part,
        tagged,
        winmail,
    )
    from tuxwar_pbem.mail.incoming import read_unguarded
    from tuxwar_pbem.mail.parts import MimePart
    from tuxwar_pbem.mail.quoting.known_text import Known
    from tuxwar_pbem.umpire.intake.request_words import outside_sheet, requests_in


REPORT = "YOUR FORCES\n-----------\nBransk (0409)\n  EAR1 (CV 3), MK1 (CV 4), IN1 (CV 4). Holding, Defensive.\n"
KNOWN = Known()
KNOWN.learn("report", [REPORT], ours=True)
KNOWN.learn("sheet", [], [OLD], ours=False)


def target(data):
    for known in (None, KNOWN):
        check(found := read_unguarded(data, known))
        for letter in requests_in(found.subject, outside_sheet(found.lines, ""), ()).press:
            letter.text.encode()


def check(found):
    for line in (found.subject, found.sender or "", *found.bounced, *(sheet.name for sheet in found.attached)):
        assert line.isprintable()
    for each in (found.message_id or "", *found.references):
        assert each.isascii() and each.isprintable() and " " not in each
    assert not (found.bounce and (found.attached or found.typed))
    found.words.encode()


def seeds():
    headers = "Subject: =?utf-8?q?Tur=C3=A9k?=\nMessage-ID: <a@x>\nReferences: <b@x> <c@x>\nReturn-Path: <p@x>\n"
    text = f"Hello\n\n{SHEET}\nThanks\n-- \nMe\n\nOn 3 March 2025, <u@example.org> wrote:\n> Hi\nFrom: U\nTo: P\n{OLD}"
    rich = page(f"{tagged(SHEET)}<ul><li>a&#233;</ul><pre> x\n</pre><blockquote>{tagged(OLD)}</blockquote>")
    wrapped = winmail({"orders.yaml": SHEET})
    bare = part(MimePart(wrapped).content(), "application/ms-tnef")
    named = part(SHEET, "text/plain; charset=iso-8859-2; name*0*=utf-8''a%20; name*1=b.yaml")
    contents = [text, flowed(text, 30), rich, wrapped, bare, named, multipart("alternative", part(text), rich)]
    contents.append(multipart("mixed", part("Hi"), file("mine.txt", SHEET.encode("utf-16"))))
    contents += [f"password: x\npress to all: Hi {REPORT}\nRegards\n\n{OLD}", f"{SHEET}> final: no\n\n{REPORT}{OLD}"]
    return [notice("failed"), *(mail(content, headers) for content in contents)]


if __name__ == "__main__":
    run(target, seeds())
