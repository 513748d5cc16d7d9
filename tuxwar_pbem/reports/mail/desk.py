"""What the umpire has done by hand: amendments, rollbacks, announcements and changes of player."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game.amendments import (
    Amendment,
    Assign,
    DelayRider,
    ForgeLetter,
    LoseRider,
    Rumour,
    SetMix,
    SetOwner,
    SetPoints,
    SetPp,
    SetRelation,
    SetTreasury,
    SetUnit,
)
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.friends.commands import assignment
from tuxwar_pbem.reports.ground.places import at, series
from tuxwar_pbem.reports.mail.message import ShortMail
from tuxwar_pbem.reports.phrases import Voice, force_seen

AMENDED_SUBJECT = "An amendment: check your orders against this report"
FAR_SUBJECT = "An amendment, far from your forces"
FAR_OFF = "Otherwise your last report stands. So does any sheet of yours, which is checked afresh when the turn runs."
_STANDINGS = {Relation.WAR: "at war", Relation.PEACE: "at peace", Relation.ALLIED: "allied"}


def amended_subject(amendments: Sequence[Amendment], *, paused: bool) -> str:
    """`amendments` are those that the seat is told of."""
    if amendments and all(isinstance(each, Rumour) for each in amendments):
        return "A rumour has reached you"
    what = "An amendment" if len(amendments) <= 1 else "Amendments"
    return f"{what} to the turn that has begun" if paused else f"{what}: check your orders against this report"


def amendment_in_words(rules: Rules, amendment: Amendment) -> str:
    """For the umpire, and for all once the game is over."""
    return f"{_what_changed(rules, amendment)}. The reason: {amendment.reason}"


def _what_changed(rules: Rules, change: Amendment) -> str:
    label, who = rules.map.label, Voice(rules).who
    if isinstance(change, DelayRider | LoseRider | ForgeLetter):
        return _done_to_rider(rules, change)
    if isinstance(change, SetUnit):
        fate = f"is now at {label(change.hex)} with CV {change.cv}" if change.cv else "is removed"
        return f"{change.id} of {who(change.side)} {fate}"
    if isinstance(change, Assign):
        return assignment(rules, change)
    if isinstance(change, SetOwner):
        return f"{label(change.hex)} now belongs to {who(change.owner)}"
    if isinstance(change, SetPp):
        return f"{label(change.hex)} is now worth {change.pp} pp"
    if isinstance(change, SetTreasury):
        return f"The treasury of {who(change.seat)} now stands at {change.pp} pp"
    if isinstance(change, SetPoints):
        verb = "gain" if change.more > 0 else "lose"
        return f"The {rules.sides[change.side].name} {verb} {counted(abs(change.more), 'victory point')}"
    if isinstance(change, SetMix):
        return f"The counter mix of {who(change.side)} now has {change.count or 'no'} {change.type}"
    if isinstance(change, SetRelation):
        return f"The {listed(map(who, change.sides)).removeprefix('the ')} are now {_STANDINGS[change.relation]}"
    if isinstance(change, Rumour):
        return f"A {'FALSE' if change.false else 'true'} rumour tells {who(change.side)} of {_hearsay(rules, change)}"
    return f"{label(change.hex)} now has {'a' if change.destroyed else 'no'} destruction marker"


def _done_to_rider(rules: Rules, change: DelayRider | LoseRider | ForgeLetter) -> str:
    who = Voice(rules).who
    rider = f"The courier of turn {change.turn} from {who(change.sender)} to {who(change.to)}"
    if isinstance(change, ForgeLetter):
        return f"{rider} carries a FORGED letter{' in place of any true one' * change.instead}: “{change.text}”"
    if isinstance(change, DelayRider):
        return f"{rider} is delayed by {counted(change.turns, 'turn')}"
    return f"{rider} is lost"


def _hearsay(rules: Rules, rumour: Rumour) -> str:
    return f"{force_seen(rules, rumour.sighting)} at {rules.map.label(rumour.sighting.hex)}"


def amended(rules: Rules, amendment: Amendment) -> str:
    """For a seat that it touches."""
    if isinstance(amendment, Rumour):
        return f"A rumour tells of {_hearsay(rules, amendment)}. It may or may not be true."
    return f"An amendment: {amendment_in_words(rules, amendment)}"


def questions_lapsed(board: Map, places: Iterable[Place]) -> ShortMail:
    return ShortMail(
        "The paused turn has changed",
        f"The umpire has amended the position. What you were asked {series((at(board, p) for p in places), 'and')} "
        "no longer stands, and nor does any answer or result that was given. If you are needed, you are asked afresh.",
    )


def rolled_back(turn: int, reason: str, *, new_dice: bool, stood_in: bool) -> ShortMail:
    dice = "with new dice" if new_dice else "with the same dice"
    whose = "a bot wrote for you" if stood_in else "you had sent for it"
    return ShortMail(
        f"Turn {turn} is to be played again",
        f"The umpire rolled the game back, to play turn {turn} again {dice}. The sheet that "
        f"{whose} stands unless you send another. The reason: {reason}",
    )


def announcement(text: str) -> ShortMail:
    return ShortMail("From the umpire", text)


def new_password(password: str) -> ShortMail:
    return ShortMail(
        "Your new password",
        "Your old password could be worked out from the archive, so it no longer works.\n"
        f"Your new password is: {password}",
    )


def dropped(turn: int, *, command: bool = False) -> str:
    seat = "command" if command else "side"
    return f"Any resignation, offer of a draw or press that the {seat} had sent for turn {turn} is dropped."


def changed_hands(turn: int, *, command: bool = False) -> str:
    return f"This {'command' if command else 'side'} has changed hands. {dropped(turn, command=command)}"


def draw_withdrawn(name: str) -> ShortMail:
    text = f"The {name} have changed hands, so their offer of a draw no longer stands."
    return ShortMail("A draw is no longer offered", text)
