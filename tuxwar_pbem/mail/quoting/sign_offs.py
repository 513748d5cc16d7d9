"""Where a letter ends, and its sign-off, its signature or a firm's disclaimer begins."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tuxwar_pbem.mail.quotes import SIGNATURE

_NAME = r"[^\W\d_a-z][\w.'’-]*+(?: [^\W\d_a-z][\w.'’-]*+){0,2}"
_CLOSING = re.compile(
    r"(?i:(?:(?:many|best|kind|kindest|warm|warmest|with|all the|yours|very) ){0,3}"
    r"(?:thanks|thank you|thx|regards|rgds|wishes|cheers|best|yours|sincerely|faithfully|truly|bye|br)"
    r"|(?:mit )?(?:viele |beste |liebe |freundliche |freundlichen |herzliche )?gr(?:ü|ue?)(?:ß|ss)(?:en?)?|mfg|lg|vg"
    r"|(?:bien )?cordialement|amicalement|amitiés|(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente|abraços?"
    r"|cumprimentos|(?:cordiali |distinti )?saluti|(?:met vriendelijke )?groet(?:en|jes)?|mvh|pozdrawiam|terveisin"
    r"|(?:med )?(?:venlig |vennlig |vänlig |vänliga )?(?:hilsen|hälsning(?:ar)?)|s pozdravem|üdvözlettel|с уважением)"
    rf"(?:[,.!]?|, (?:[Tt]he )?{_NAME}| {_NAME})|[-–—~]{{1,2}} ?{_NAME}"
)
_DEVICE = re.compile(
    r"(?<![a-z])(iphone|ipad|ios|android|samsung|galaxy|huawei|xiaomi|xperia|blackberry|smartphone|gmail|aol|gmx|avast"
    r"|proton ?mail|yahoo|thunderbird|k-9|bluemail|fairemail|mail\.ru|windows 1\d|(?-i:Outlook|AVG)|virus-free"
    r"|mobiltelefon\w*)(?![a-z])|^(sendt fra|skickat från|lähetetty|verzonden (van|met)|verstuurd (van|met)|wysłane z"
    r"|odesláno z|enviad[oa] (do|de|a partir)|gesendet (von|mit)|trimis de pe|отправлено [си]|надіслано з|发自我的)"
    r"|(gönderildi|küldve|から送信|에서 보냄)\.?$",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"(?i)^\W*+(tel|phone|mobile?|mob|cell|fax|e-?mail|web|[tmefw])\w{0,5}\.? ?[:.] ?(\+?[\d (]{5}|\S+@|www)"
    r"|\+\d[\d ()./-]{7}|^\W*+(https?://|www\.)\S++$|^\S++(?<=\w)(?<!\d{4})$(?<=\.(?:com|org|net))"
    r"|\b(ltd|llp|llc|gmbh|inc|plc)\b\.?($|,| \|)|consider the environment|^\W*+(legal )?disclaimer\W*+$"
    r"|^\W*+confidentiality (notice|note|statement)|\bregistered (office|in \w+.{0,30}\d{5})"
)
_OF_MAIL = re.compile(
    r"(?i)e-?mail|e-?post|message|communication|transmission|attachment|nachricht|courriel|mensa[jg]e|correo|messaggio"
    r"|information contained|bericht|wiadomoś|meddel|viesti|сообщени|письмо|メール|邮件"
)
_OF_LAW = re.compile(
    r"(?i)(confiden[tcz]|vertraulich|vertrouwelijk|riservat|poufn|fortrolig|konfiden|luottamuks|конфиденц|機密|保密)"
    r"|(privileged|legally|rechtlich|liability|binding)|(recipient|addressee|destinat[aá]|empfänger|adressat"
    r"|vastaanottaj|geadresseerde|mott?ager|mottagare|modtager|адресат|получател)"
    r"|(in error|by mistake|irrtümlich|par erreur|por error|per errore)"
    r"|(unauthori[sz]ed|prohibited|unbefugt|interdit|prohibid)|(virus|viren|scanned)"
    r"|(sender|absender|expéditeur|remitente)|(intended (?:only|solely)|solely for|views? (?:or opinions|expressed))"
    r"|(proprietary)|(disclos)|(third part)"
)
_RULE = re.compile(r"[-_=*~—─]{2,}+")


def is_closing(line: str) -> bool:
    """A line such as "Regards," or a name by itself."""
    return bool(_CLOSING.fullmatch(line.strip()) or re.fullmatch(_NAME, line.strip()))


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def speaks_of_mail(text: str) -> bool:
    return bool(_OF_MAIL.search(text) or _OF_LAW.search(text))


def is_signature(line: str) -> bool:
    """A signature's rule, or the line that a phone or a mail program adds, in any language."""
    return bool(SIGNATURE.match(line) or (len(line.split()) < 12 and _DEVICE.search(line)))


def sign_off_start(lines: Sequence[str]) -> int:
    """The first line that is no longer the letter."""
    lines = [line.strip() for line in lines]
    end = next((at for at in range(len(lines)) if starts_signature(lines, at)), len(lines))
    filled = [at for at in range(end) if lines[at]]
    for place, at in list(enumerate(filled))[-8:]:
        rest = [lines[each] for each in filled[place + 1 :]]
        if _CLOSING.fullmatch(lines[at]) and all(len(line.split()) < 8 for line in rest):
            return at
    for at, below in pairwise(filled):
        if _CLOSING.fullmatch(lines[at]) and re.fullmatch(_NAME, lines[below]) and not lines[below].endswith("."):
            return at
    while filled and _RULE.fullmatch(lines[filled[-1]]):
        end = filled.pop()
    return end


def starts_signature(lines: list[str], at: int) -> bool:
    """Whether a signature, a contact card or a disclaimer starts at this line."""
    line = lines[at][:400]
    if not line:
        return False
    if is_signature(line) or _CONTACT.search(line):
        return True
    paragraph = lines[at : at + 12]
    paragraph = paragraph[: paragraph.index("")] if "" in paragraph else paragraph
    starts_paragraph = at > 0 and not lines[at - 1]
    # A name and a title over a telephone number.
    is_card = all(len(each.split()) < 8 and each[-1] not in "?!" for each in paragraph)
    if starts_paragraph and is_card and any(_CONTACT.search(each) for each in paragraph):
        return True
    text = " ".join(paragraph)[:2000]
    if not _OF_MAIL.search(text if starts_paragraph else line):
        return False
    return len({found.lastindex for found in _OF_LAW.finditer(text)}) > 1
