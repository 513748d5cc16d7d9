"""What an SMTP server's refusal is about. A 5xx is final only if it is about that letter or that recipient."""

import re
from enum import Enum, auto

TOO_BIG = 552

_SIZE = re.compile(r"\b5\.(3\.4|2\.3)\b|\bsize\b|too (big|large)", re.IGNORECASE)
_PASSING = re.compile(
    r"\b5\.(4\.5|2\.2|3\.[12]|7\.(6[0-4]\d|7[05]\d))\b|quota|\blimits?\b|\brate\b|ratelimit|too many|throttl|temporar"
    r"|try (again )?later|gr[ae]ylist|(box|storage) (is )?full|unusual|outboundspam|relay(ing)? (access )?(denied|not)"
    r"|(block|black) ?list",
    re.IGNORECASE,
)
_SENDER = re.compile(
    r"\b5\.(1\.[78]|7\.60)\b|send ?as ?denied|\bsender (address|is not|not|verif|rejected|refused|denied)|not owned by"
    r"|(allowed|permitted|permissions?|authori[sz]ed) to send|\bfrom:? (address|header)|address is not verified",
    re.IGNORECASE,
)


class About(Enum):
    NOW = auto()
    """It may clear by itself."""
    SENDER = auto()
    LETTER = auto()


def about(code: int, text: str, *, at_sender: bool) -> About:
    """`at_sender` says that it answered MAIL FROM, where the size is declared too."""
    # An address that the server repeats may have any word in it.
    text = re.sub(r"\S+@\S+", "", text[:1000])
    if code < 500:
        return About.NOW
    if _SIZE.search(text):
        return About.LETTER
    if _PASSING.search(text):
        return About.NOW
    return About.SENDER if _SENDER.search(text) or (at_sender and code != TOO_BIG) else About.LETTER
