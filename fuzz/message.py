"""Any bytes must be read as a message, without an error, into values that are safe to use."""

import atheris

from fuzz import run

with atheris.instrument_imports(include=["tuxwar_pbem.mail"]):
    from tests.mail_messages import OLD, SHEET, file, flowed, mail, multipart, notice, page, part, tagged, winmail
    from tuxwar_pbem.mail.incoming import read_unguarded
    from tuxwar_pbem.mail.parts import Part


def target(data):
    found = read_unguarded(data)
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
    bare = part(Part(wrapped).content(), "application/ms-tnef")
    named = part(SHEET, "text/plain; charset=iso-8859-2; name*0*=utf-8''a%20; name*1=b.yaml")
    contents = [text, flowed(text, 30), rich, wrapped, bare, named, multipart("alternative", part(text), rich)]
    contents.append(multipart("mixed", part("Hi"), file("mine.txt", SHEET.encode("utf-16"))))
    return [notice("failed"), *(mail(content, headers) for content in contents)]


if __name__ == "__main__":
    run(target, seeds())
