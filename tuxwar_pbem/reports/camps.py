"""Telling of allies as one force."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Fighter, Grant, Hit, Volley
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.phrases import Voice

B = TypeVar("B", Fighter, Volley, Hit)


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


def as_two(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> tuple[Voice, Battle, Mapping[str, Conduct]]:
    """A battle of allies as one between their two leaders, in which each ally's block is called by its owner."""
    if not battle.allies:
        return voice, battle, conduct

    def owned(block: B, side: str) -> B:
        named = side != voice.side and len(battle.camp(side)) > 1
        return replace(block, id=f"{voice.whose(side)} {block.id or block.type}") if named else block

    volleys = [
        replace(
            volley,
            side=battle.lead(volley.side),
            steps=tuple(owned(step, step.side or battle.other(volley.side)) for step in volley.steps),
        )
        for volley in battle.volleys
    ]
    fighters = [replace(owned(each, each.side), side=battle.lead(each.side)) for each in battle.fighters]
    led = {battle.lead(side): own for side, own in sorted(conduct.items(), key=lambda item: bool(item[1].no_flank))}
    return of_camps(voice, battle), replace(battle, fighters=tuple(fighters), volleys=tuple(volleys)), led
