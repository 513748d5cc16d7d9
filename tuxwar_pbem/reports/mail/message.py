"""A mail that is worded, and not yet addressed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Email:
    kind: str
    subject: str
    text: str
    html: str | None = None
    inline: Mapping[str, bytes] = field(default_factory=dict)
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    in_reply_to: str | None = None
    references: Sequence[str] = ()


class ShortMail(NamedTuple):
    subject: str
    text: str
