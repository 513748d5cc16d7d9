"""A side's encounters and air strikes, in words."""

from msgspec import Struct

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.news import Cause, Lost, Withdrew
from tuxwar_pbem.game.terms import Odds, Stance
from tuxwar_pbem.game.view import Meeting, Raid, View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.battle import Account, account_of
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.phrases import Voice, force_seen

_JUDGED = {Odds.WEAKER: "weaker than yours", Odds.EVEN: "about your match", Odds.STRONGER: "stronger than yours"}


class Story(Struct, frozen=True):
    hex: Hex
    title: str
    headline: str
    paragraphs: list[str]
    battle: Account | None = None


def stories(view: View) -> list[Story]:
    voice = Voice(view.rules, view.side)
    return [
        *(_meeting(view, voice, each) for each in view.encounters),
        *(_raid(view, voice, each) for each in view.strikes),
    ]


def _meeting(view: View, voice: Voice, met: Meeting) -> Story:
    rules, place = view.rules, view.rules.map.label(met.hex)
    ours = f"{listed(met.units)} (CV {met.cv}, {met.stances[0].title()})"
    if met.enemy.level == "none":
        text = [f"{ours} brushed against something, and learned nothing of it."]
    else:
        judged = f" It looked {_JUDGED[met.odds]}." if met.odds in _JUDGED else ""
        text = [f"{ours} met {force_seen(rules, met.enemy)}. Intelligence: {met.enemy.level}.{judged}"]
    text += [f"Your force turned {stance.title()}." for stance in met.stances[1:]]
    ruling = [f"Stance matrix, result {number}. {_summary(view, met, number)}" for number in met.results]
    if ruling and met.battle and met.battle.at_sea:
        ruling[-1] += " Being at sea, though, this one had no terrain, ambush or flank march."
    if met.battle is None:
        fate = "Your force stayed in the hex." if met.stayed else " ".join(_aftermath(view, voice, met))
        wary = met.stances[-1] is Stance.CAUTIOUS and not met.stayed
        hint = " To force a way in, go Aggressive, or set `on_contact` and `give_battle`." if wary else ""
        headline = (
            f"Your force met another at {place}, without a battle, and {'stayed' if met.stayed else 'fell back'}."
        )
        return Story(
            met.hex, f"Encounter at {place}", headline, [" ".join(text), *ruling, f"There was no battle. {fate}{hint}"]
        )
    ruling = ruling or ["The opening battle is fought whatever the stances; the side with the initiative attacks."]
    verdict = "drew" if met.battle.held is None else "won" if met.battle.held == view.side else "lost"
    headline = f"You {verdict} a {'sea ' if met.battle.at_sea else ''}battle at {place}."
    return Story(
        met.hex, f"Battle at {place}", headline, [" ".join(text), *ruling], account_of(voice, met.hex, met.battle)
    )


def _summary(view: View, met: Meeting, number: int) -> str:
    """Several cells can share a number; the side's own stances and what it saw tell them apart."""
    cells = [cell for cell in view.rules.matrix if cell.result == number]
    known = {*met.stances, met.enemy.stance}
    return max(cells, key=lambda cell: len(known.intersection(cell.pair))).summary


def _aftermath(view: View, voice: Voice, met: Meeting) -> list[str]:
    return [
        tell(voice, event)
        for event in view.events
        if (isinstance(event, Withdrew) and event.path[0] == met.hex)
        or (isinstance(event, Lost) and event.hex == met.hex and event.cause is Cause.ATTRITION)
    ]


def _raid(view: View, voice: Voice, raid: Raid) -> Story:
    place = view.rules.map.label(raid.hex)
    losses = [
        tell(voice, event)
        for event in view.events
        if isinstance(event, Lost)
        and event.cause is Cause.STRIKE
        and event.hex == raid.hex
        and event.unit in raid.units
    ]
    if raid.ours:
        headline = f"Your aircraft struck {place}."
        text = (
            f"{listed(raid.units)} made one pass at {force_seen(view.rules, raid.enemy)}. "
            "The pilots could not tell what harm they did."
        )
    else:
        headline = f"Enemy aircraft struck {place}."
        text = (
            f"Enemy aircraft came over, and {listed(raid.units)} exchanged one round of fire with them."
            if raid.units
            else "Enemy aircraft came over, and found no combat unit to hit."
        )
    return Story(raid.hex, f"Air strike on {place}", headline, [text, " ".join(losses) or "You lost nothing."])
