"""A side's encounters and air strikes, in words."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tuxwar_pbem.game.conduct import Conduct, Turned
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Cause, Halt, Lost, Moved, Withdrew
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.terms import Odds, Stance
from tuxwar_pbem.game.view import Meeting, Raid, View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.battle import BattleStory, account_of
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.friends import allies
from tuxwar_pbem.reports.ground.places import at, named, there
from tuxwar_pbem.reports.phrases import ASSAULT, AT_SEA, OPENING_BATTLE, Voice, earlier_sighting, force_seen, sentence
from tuxwar_pbem.reports.reasons import verdict

_TURNED = {
    Turned.CHOSE: "Your force turned {stance}.",
    Turned.OUT_SCOUTED: "Your force was out-scouted, and had to turn {stance}.",
    Turned.SLOWER: "Your force was the slower, and had to turn {stance}.",
    Turned.MATRIX: "Your force had to turn {stance}.",
}
_FORCES = ("another", "a second force", "a third force", "a fourth force", "a fifth force")
_JUDGED = {Odds.WEAKER: "weaker than yours", Odds.EVEN: "about your match", Odds.STRONGER: "stronger than yours"}


class Story(Struct, frozen=True):
    hex: Place
    title: str
    headline: str
    paragraphs: list[str]
    battle: BattleStory | None = None
    open: bool = False
    """It is of a battle that waits for its result."""


def stories(view: View) -> list[Story]:
    voice = Voice(view.rules, view.side)
    return [
        *(_meeting(view, voice, each) for each in view.encounters),
        *(_waiting(view, voice, each) for each in view.battles if each.begun != view.turn),
        *(_raid(view, voice, each) for each in view.strikes),
    ]


def _waiting(view: View, voice: Voice, briefing: Briefing) -> Story:
    where = at(view.rules.map, briefing.hex)
    headline = f"Your battle {where}, of turn {briefing.begun}, is still to be fought."
    return Story(
        briefing.hex, f"Open battle {where}", headline, allies.still_open(voice, briefing, view.turn), open=True
    )


def _meeting(view: View, voice: Voice, met: Meeting) -> Story:
    rules, where = view.rules, at(view.rules.map, met.hex)
    ours = allies.force_of(voice, met)
    if met.enemy.level == "none":
        text = [f"{ours} brushed against something, and learned nothing of it."]
    else:
        dated = met.conduct.judged_by if met.conduct else None
        looked = "It looked" if dated is None else f"Going by {earlier_sighting(dated)}, it was"
        judged = f" {looked} {_JUDGED[met.odds]}." if met.odds in _JUDGED else ""
        text = [f"{ours} met {force_seen(rules, met.enemy)}. Intelligence: {met.enemy.level}.{judged}"]
    here = [each for each in view.encounters if each.hex == met.hex]
    conduct = met.conduct or _unrecorded(view, met, here)
    text += allies.leadership(voice, met)
    if conduct.begun is not None:
        text.insert(0, f"This battle had been open since turn {conduct.begun}.")
    for number, stance in enumerate(met.stances[1:]):
        text.append(_TURNED[conduct.turned[number] if conduct.turned else Turned.CHOSE].format(stance=stance.title()))
    ruling = [f"Stance matrix, result {number}. {_summary(view, met, number)}".rstrip() for number in met.results]
    if conduct.postponed:
        text += [tell(voice, event) for event in conduct.aftermath]
        headline = f"Your battle {where} is postponed, and the campaign goes on around it."
        waits = f"The battle is postponed. {allies.WAITING}"
        return Story(met.hex, f"Open battle {where}", headline, [" ".join(text), *ruling, waits], open=True)
    if met.battle is None:
        fate = "was destroyed" if conduct.destroyed else "fell back" if conduct.withdrew else "stayed"
        fate = "pressed on" if _pressed_on(view, met, conduct) else fate
        headline = f"Your force met {_whom(voice, met, here)} {where}, without a battle, and {fate}."
        ending = " ".join([*_without_battle(view, voice, met, conduct, here), *allies.spoils(view, voice, met)])
        return Story(met.hex, f"Encounter {where}", headline, [" ".join(text), *ruling, ending])
    battle = met.battle
    text += [tell(voice, event) for event in conduct.aftermath if isinstance(event, Lost)]
    if conduct.cornered:
        text.append("It had nowhere to withdraw to, and so had to fight.")
    if ruling and battle.at_sea:
        ruling[-1] += f" {AT_SEA}"
    against = f" against {voice.all_of(battle.camp(battle.other(view.side)))}" if len(rules.sides) > 2 else ""
    we = sentence(voice.all_of(battle.camp(view.side)))[:-1]
    headline = f"{we} {verdict(battle, view.side)} a {'sea ' if battle.at_sea else ''}battle {where}{against}."
    account = account_of(voice, met.hex, battle, {view.side: conduct})
    withdrawals = [tell(voice, event) for event in conduct.aftermath if isinstance(event, Withdrew)]
    account.paragraphs[-1] = " ".join([account.paragraphs[-1], *withdrawals, *allies.spoils(view, voice, met)])
    return Story(
        met.hex,
        f"Battle {where}",
        headline,
        [" ".join(text), *(ruling or [ASSAULT if battle.assault else OPENING_BATTLE])],
        account,
    )


def _whom(voice: Voice, met: Meeting, here: Sequence[Meeting]) -> str:
    if met.enemy.sides and len(voice.rules.sides) > 2:
        return listed(map(voice.who, met.enemy.sides))
    number = next(number for number, each in enumerate(here) if each is met)
    return _FORCES[number] if number < len(_FORCES) else f"force number {number + 1}"


def _summary(view: View, met: Meeting, number: int) -> str:
    """Several cells can share a number. Nothing is said unless the stances that the side knows tell them apart."""
    cells = [cell for cell in view.rules.matrix if cell.result == number]
    if len(cells) > 1:
        cells = [cell for cell in cells if not set(met.stances).isdisjoint(cell.pair)]
    if len(cells) > 1 and met.enemy.stance and number == met.results[0]:
        cells = [cell for cell in cells if set(cell.pair) == {met.stances[0], met.enemy.stance}]
    summaries = {cell.summary for cell in cells}
    return summaries.pop() if len(summaries) == 1 else ""


def _unrecorded(view: View, met: Meeting, here: Sequence[Meeting]) -> Conduct:
    """What the events show of a turn stored with no conduct. A force that leaves a hex meets nobody more in it."""
    if met is not [each for each in here if bool(each.battle) == bool(met.battle)][-1]:
        return Conduct()
    causes = [Cause.BATTLE] if met.battle else [Cause.STANCE, Cause.TURNED_BACK]
    aftermath = tuple(
        event
        for event in view.events
        if (isinstance(event, Withdrew) and event.cause in causes and event.path[0] == met.hex)
        or (isinstance(event, Lost) and event.cause is Cause.ATTRITION and event.hex == met.hex and met is here[-1])
    )
    only_losses = bool(aftermath) and all(isinstance(event, Lost) for event in aftermath)
    return Conduct(destroyed=only_losses and not met.stayed and not met.battle, aftermath=aftermath)


def _without_battle(view: View, voice: Voice, met: Meeting, conduct: Conduct, here: Sequence[Meeting]) -> Iterator[str]:
    if conduct.at_peace:
        yield "There was no battle, your sides being at peace."
    else:
        yield "There was no battle: your force chose not to give one." if conduct.declined else "There was no battle."
    yield from (tell(voice, event) for event in conduct.aftermath)
    stayed = not conduct.withdrew and not conduct.destroyed
    if conduct.cornered:
        yield "There was nowhere to withdraw to."
    if onward := _pressed_on(view, met, conduct):
        yield from (f"{listed(each.units)} pressed on to {named(view.rules.map, each.path[-1])}." for each in onward)
    elif stayed and (met is not here[-1] or not met.stayed):
        yield f"Your force was still {there(view.rules.map)} when this meeting ended."
    elif stayed:
        yield from list(_halts(view, met)) or [f"Your force stayed {there(view.rules.map)}."]
    if conduct.stood_off:
        yield "Neither force was turned back. To drive the other out, go Aggressive."
    if met is here[-1] and met.enemy.level != "none" and met.hex in view.watched:
        yield _the_other(view, met, gave_way=stayed and len(here) == 1)
    turned_back = any(event.cause is Cause.TURNED_BACK for event in conduct.aftermath)
    if turned_back and met.stances[-1] is Stance.CAUTIOUS and not conduct.at_peace:
        yield "To force a way in, go Aggressive, or set `on_contact` and `give_battle`."


def _pressed_on(view: View, met: Meeting, conduct: Conduct) -> list[Moved]:
    moves = [event for event in view.events if isinstance(event, Moved)] if conduct.presses_on else []
    return [move for move in moves if move.units[0] in met.units and move.path[-1] != met.hex]


def _halts(view: View, met: Meeting) -> Iterator[str]:
    routed = {unit.id for unit in view.units if unit.route}
    for event in view.events:
        if isinstance(event, Moved) and event.halt is Halt.MET_ENEMY and event.path[-1] == met.hex:
            goes_on = " The route carries on next turn." if routed.intersection(event.units) else ""
            yield (
                f"{listed(event.units)} stopped here, short of {named(view.rules.map, event.goal)}: meeting another "
                f"force ends a move for the turn, whatever that force then does.{goes_on}"
            )


def _the_other(view: View, met: Meeting, *, gave_way: bool) -> str:
    """What was seen of the hex as the turn ended. How the other force left would give away its stance."""
    if any(each.hex == met.hex and not each.gone and not each.ally for each in view.sightings):
        return "As the turn ended, another side's force was still there."
    if gave_way:
        return "The other force gave way, and was gone by the end of the turn."
    return "As the turn ended, no other side's force was left there."


def _losses(view: View, raid: Raid) -> Iterator[Lost]:
    """A loss belongs to the last strike in its hex that the unit entered at that strength."""
    for event in view.events:
        if isinstance(event, Lost) and event.cause is Cause.STRIKE and event.hex == raid.hex:
            entered = [
                each
                for each in view.strikes
                if each.hex == raid.hex
                and (event.unit, event.before) in zip(each.units, (face.cv for face in each.before), strict=True)
            ]
            if entered[-1] is raid:
                yield event


def _raid(view: View, voice: Voice, raid: Raid) -> Story:
    place = named(view.rules.map, raid.hex)
    losses = [tell(voice, event) for event in _losses(view, raid)]
    first = next(each for each in view.strikes if (each.hex, each.ours) == (raid.hex, raid.ours))
    if raid.ours:
        headline = f"Your aircraft struck {place}."
        text = (
            f"{listed(raid.units)} made one pass at {force_seen(view.rules, raid.enemy)}. "
            "The pilots could not tell what harm they did."
        )
    else:
        headline = f"Enemy aircraft struck {place}{'' if raid is first else ' again'}."
        text = (
            f"Enemy aircraft came over, and {listed(raid.units)} exchanged one round of fire with them."
            if raid.units
            else "Enemy aircraft came over, and found no combat unit to hit."
        )
    return Story(raid.hex, f"Air strike on {place}", headline, [text, " ".join(losses) or "You lost nothing."])
