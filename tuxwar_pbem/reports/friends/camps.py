"""Telling of allies as one force."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Fighter, Grant, Hit, Volley
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.phrases import Voice

B = TypeVar("B", Fighter, Hit)


class CampVoice(Voice, frozen=True, kw_only=True):
    """Speaks of each leader as all the sides that fight with it. `side` is the leader of the reader's own."""

    grant: Grant
    plain: Voice

    def who(self, side: str | None) -> str:
        return self.plain.all_of(self.grant.camp(side)) if side else "nobody"

    def whose(self, side: str) -> str:
        return "your" if side == self.side else listed(map(self.plain.whose, self.grant.camp(side)))


def of_camps(voice: Voice, grant: Grant) -> Voice:
    if not grant.allies:
        return voice
    return CampVoice(voice.rules, grant.lead(voice.side) if voice.side else None, grant=grant, plain=voice)


def _owned(voice: Voice, battle: Battle, block: B, side: str) -> B:
    """An ally's block is called by its owner."""
    named = side != voice.side and len(battle.camp(side)) > 1
    return replace(block, id=f"{voice.whose(side)} {block.id or block.type}") if named else block


def with_owners(voice: Voice, battle: Battle) -> Sequence[Volley]:
    """The volleys, saying which ally took each hit."""
    return [
        replace(
            each, steps=tuple(_owned(voice, battle, hit, hit.side or battle.other(each.side)) for hit in each.steps)
        )
        for each in battle.volleys
    ]


def as_two(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> tuple[Voice, Battle, Mapping[str, Conduct]]:
    """A battle of allies as one between their two leaders."""
    if not battle.allies:
        return voice, battle, conduct
    volleys = [replace(volley, side=battle.lead(volley.side)) for volley in with_owners(voice, battle)]
    fighters = [replace(_owned(voice, battle, f, f.side), side=battle.lead(f.side)) for f in battle.fighters]
    led = {battle.lead(side): own for side, own in sorted(conduct.items(), key=lambda item: bool(item[1].no_flank))}
    return of_camps(voice, battle), replace(battle, fighters=tuple(fighters), volleys=tuple(volleys)), led
