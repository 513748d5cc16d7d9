"""The reasons that a battle recorded, in words. A reason that was not recorded is left unsaid."""

from collections.abc import Iterator, Mapping

from tuxwar_pbem.game.battles import Battle, Extra, Finish, Grant
from tuxwar_pbem.game.conduct import Breaks, Conduct, NoAmbush, NoFlank, NoPursuit
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.ground.places import there
from tuxwar_pbem.reports.phrases import TIMES, Voice, sentence

WANTS_OUT = {Breaks.RETREAT: "being in Retreat", Breaks.HELD: "being under orders to march"}


def why_no_flank(voice: Voice, grant: Grant, why: NoFlank) -> str:
    return {
        NoFlank.NOT_GRANTED: "the terms of this battle do not allow it",
        NoFlank.TIME: f"there is none {TIMES[grant.time]}",
        NoFlank.TOO_MANY: f"the blocks named are over {voice.rules.combat.flank_share}% of the troops' CV",
    }[why]


def why_no_ambush(voice: Voice, grant: Grant, side: str, why: NoAmbush) -> str:
    if why is NoAmbush.ORDERS:
        return "having orders of `ambush: no`"
    if why is NoAmbush.TIME:
        return f"there being none {TIMES[grant.time]}"
    return f"having been out-scouted by {voice.who(grant.other(side))}"


def why_no_pursuit(voice: Voice, grant: Grant, side: str, why: NoPursuit) -> str:
    pursuit = voice.rules.combat.pursuit
    stances = listed((stance.title() for stance in pursuit.stances), "or") if pursuit else ""
    return {
        NoPursuit.TIME: f"there is none {TIMES[grant.time]}",
        NoPursuit.STANCE: f"only a force that is {stances} pursues",
        NoPursuit.GOOD_ORDER: f"{voice.who(grant.other(side))} left in good order",
    }[why]


def verdict(battle: Battle, side: str) -> str:
    """What a side did with the battle: won, lost or drew it, or only fought it if the record does not say."""
    if battle.finish is Finish.TABLETOP and not battle.beaten:
        return "fought"
    loser = _loser(battle)
    if loser is None or battle.drawn or (battle.finish is Finish.NIGHTFALL and battle.held is None):
        return "drew"
    return "lost" if battle.lead(side) == loser else "won"


def ending(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> str:
    """How a battle ended. Only a side that is in `conduct` has its limit told."""
    return " ".join(map(sentence, [_ending(voice, battle, conduct), *_stood(voice, battle, conduct)]))


def _loser(battle: Battle) -> str | None:
    if battle.beaten:
        return battle.beaten[0] if len(battle.beaten) == 1 else None
    return battle.other(battle.held) if battle.held else None


def _ending(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> str:
    who, loser = voice.who, _loser(battle)
    field, ground = ("sea", "water") if battle.at_sea else ("field", "ground")
    prize = "hex" if voice.rules.map.hexed else ground
    table = "it was fought out on the tabletop"
    if loser is None:
        end = f"neither side had anything left on the {field}" if battle.beaten else f"neither side won the {prize}"
        return f"{table}, and {end}" if battle.finish is Finish.TABLETOP else end
    winner = battle.other(loser)
    if battle.assault:
        failed = f"the assault failed, and {who(winner)} kept the walls"
        if loser == battle.attacker and battle.finish is Finish.BROKE_OFF:
            failed = (
                f"{who(loser)} broke off, {_broke(voice, battle, loser, conduct.get(loser, Conduct()))}. So {failed}"
            )
        end = failed if loser == battle.attacker else f"{who(winner)} carried the walls"
        return f"{table}; {end}" if battle.finish is Finish.TABLETOP else end
    if battle.finish is Finish.TABLETOP and not battle.beaten:
        return f"{table}, and {who(winner)} were left {there(voice.rules.map)}"
    stuck = "had nowhere to withdraw to, and both sides are still there"
    if battle.drawn or battle.finish is Finish.NIGHTFALL:
        lead = f"{table}, and was a draw" if battle.drawn else "neither side broke by the end of the last round"
        role = (
            f"not having held the {prize} first"
            if battle.holder
            else "being the attacker where neither was there first"
        )
        if battle.cornered:
            return f"{lead}. {sentence(f'{who(loser)} were to draw off, {role}, but {stuck}')}"
        return f"{lead}, so {who(loser)} drew off, {role}" + (
            "" if battle.drawn else f", and {who(winner)} held the {ground}"
        )
    if battle.finish is Finish.BROKE_OFF:
        why = _broke(voice, battle, loser, conduct.get(loser, Conduct()))
        return (
            f"{who(loser)} broke off after round {battle.rounds}, {why}. {sentence(f'{who(winner)} held the {ground}')}"
        )
    lead = table if battle.finish is Finish.TABLETOP else f"{who(loser)} were swept from the {field}"
    if battle.cornered:
        return f"{lead}, and {who(winner)} won; but what was left of {voice.whose(loser)} force {stuck}"
    return f"{lead}, and {who(winner)} held the {ground}"


def _broke(voice: Voice, battle: Battle, side: str, conduct: Conduct) -> str:
    blocks = [each for each in battle.fighters if each.side == side and (each.fought or not each.arrives)]
    noun = "CV"
    if voice.rules.edition > 1:
        holding = voice.rules.ships if battle.at_sea else voice.rules.troops
        blocks = [each for each in blocks if each.type in holding and not each.supporting]
        noun = f"CV of ships {there(voice.rules.map)}" if battle.at_sea else "CV of troops"
    before = sum(each.before for each in blocks)
    chased = [volley for volley in battle.volleys if volley.extra is Extra.PURSUIT and volley.side != side]
    lost = before - sum(each.after for each in blocks) - sum(h.before - h.after for v in chased for h in v.steps)
    if voice.side not in (side, None):
        return f"having lost {lost} of the {before} {noun} that you saw"
    losses = f"having lost {lost} of {before} {noun} ({100 * lost // before}%)"
    if conduct.breaks is Breaks.LOSSES:
        reached = "reached" if 100 * lost == conduct.limit * before else "passed"
        return f"{losses}, which {reached} {voice.whose(side)} limit of {conduct.limit}%"
    return f"{WANTS_OUT[conduct.breaks]}, and {losses}" if conduct.breaks else losses


def _stood(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> Iterator[str]:
    """Why a side that would have broken off did not."""
    for side, own in conduct.items():
        if own.breaks is None:
            continue
        would = f"{voice.who(side)} would have broken off, {_broke(voice, battle, side, own)}"
        if own.fought_on:
            yield f"{would}, but had nowhere to go"
        elif side not in battle.beaten:
            yield f"{would}; but when both sides would, the {'holder' if battle.holder else 'defender'} stays"
            first = f"{voice.who(battle.holder)} were the holder, having been there first"
            yield first if battle.holder else "neither side was there first"
