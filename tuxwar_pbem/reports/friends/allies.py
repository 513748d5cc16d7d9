"""What a report says of a force that allies made up together, and of battles that wait."""

from collections.abc import Iterator

from tuxwar_pbem.game.intel import Face
from tuxwar_pbem.game.news import ChangedHands, Engagement, Step
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.view import Meeting, View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.phrases import Voice, blocks, sentence

_STEPS = {
    Step.JOINED: "joined the open battle {at}",
    Step.LEFT: "dropped out of the open battle {at}, and can take orders again",
    Step.LAPSED: "can take orders again: the open battle {at} lapsed unfought, with no two enemies left to fight it",
    Step.UNFOUGHT: "never fought the open battle {at}, as the game ended first",
}
WAITING = (
    "Until its result comes, the blocks in it take no orders, and nobody takes the place. Other troops may march in "
    "and join it."
)


def force_of(voice: Voice, met: Meeting) -> str:
    """The force that met the enemy, as the subject of a sentence."""
    stance = met.stances[0].title()
    if not met.allies:
        return f"{listed(met.units)} (CV {met.cv}, {stance})"
    theirs = listed(f"{voice.whose(side)} {blocks(faces)}" for side, faces in met.allies.items())
    cv = met.cv + sum(face.cv for faces in met.allies.values() for face in faces)
    whole = f"{listed(met.units)}, with {theirs}" if met.units else f"{theirs[0].upper()}{theirs[1:]}"
    return f"{whole} (CV {cv} in all, {stance}){',' if met.units else ''}"


def leadership(voice: Voice, met: Meeting) -> Iterator[str]:
    if met.allies and met.units:
        yield sentence(
            f"the allies were one force. {sentence(voice.who(met.leader))[:-1]} led it, having the most CV in its "
            f"stance, so {'your' if met.leader == voice.side else 'their'} orders made its choices"
        )


def spoils(view: View, voice: Voice, met: Meeting) -> Iterator[str]:
    """Why one ally, and not another, has the place."""
    camp = met.battle.camp(view.side) if met.battle else (view.side, *met.allies)
    for event in view.events if len(camp) > 1 else ():
        if isinstance(event, ChangedHands) and event.hex == met.hex and event.now in camp:
            yield (
                f"{named(view.rules.map, met.hex)} went to {voice.who(event.now)}: of the allies with troops left "
                "there, it goes to the first to have entered, and on a tie to the one with the better initiative."
            )


def engagement(voice: Voice, event: Engagement) -> str:
    return _STEPS[event.step].format(at=at(voice.rules.map, event.hex))


def still_open(voice: Voice, briefing: Briefing, turn: int) -> list[str]:
    """The paragraphs on a battle that has waited since an earlier turn."""
    grant, engaged = briefing.grant, [unit.id for unit in (*briefing.units, *briefing.baggage)]
    enemy = voice.all_of(grant.camp(grant.other(briefing.side)))
    afresh = " It has changed, so you have a new briefing." if briefing.reissued == turn else ""
    yours = f" Engaged in it: {listed(engaged)}." if engaged else ""
    beside: dict[str, list[Face]] = {}
    for friend in briefing.friends:
        beside.setdefault(friend.side, []).append(Face(friend.type, friend.cv))
    if beside:
        yours += f" Beside you: {listed(f'{voice.whose(side)} {blocks(own)}' for side, own in beside.items())}."
    return [f"The battle with {enemy}, begun on turn {briefing.begun}, has no result yet.{afresh}{yours}", WAITING]
