"""A battle told as a short account, with its dice beneath."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from tuxwar_pbem.game.battles import Battle, Fighter, Finish, Hit, Volley
from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Time
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.phrases import Voice, sentence

_TIMES = {Time.DAY: "by day", Time.DAWN: "at dawn", Time.DUSK: "at dusk", Time.NIGHT: "by night"}


class Throw(Struct, frozen=True):
    """One block's dice."""

    round: str
    side: str
    who: str
    target: str
    needs: int
    dice: tuple[int, ...]
    effect: str


class Lineup(Struct, frozen=True):
    """One side's blocks, before and after."""

    side: str
    name: str
    blocks: list[str]
    steps_lost: int


class Account(Struct, frozen=True):
    paragraphs: list[str]
    lineups: list[Lineup]
    throws: list[Throw]


def account_of(voice: Voice, place: Hex, battle: Battle) -> Account:
    sides = (battle.attacker, battle.defender)
    rounds = [_round(voice, battle, number) for number in range(battle.rounds + 1) if battle.volleys]
    paragraphs = [" ".join(_opening(voice, place, battle)), " ".join(filter(None, rounds)), outcome(voice, battle)]
    return Account(
        list(filter(None, paragraphs)), lineups(voice, sides, battle.fighters), throws(voice, battle.volleys)
    )


def outcome(voice: Voice, battle: Battle) -> str:
    who = voice.who
    if battle.held is None:
        ending = (
            "neither side could leave, and both are still there"
            if any(f.after for f in battle.fighters)
            else "nothing is left of either side"
        )
    else:
        loser = battle.defender if battle.held == battle.attacker else battle.attacker
        how = {
            Finish.SWEPT: f"{who(loser)} were swept from the {'sea' if battle.at_sea else 'field'}",
            Finish.BROKE_OFF: f"{who(loser)} broke off after round {battle.rounds}",
            Finish.NIGHTFALL: f"neither side broke, so {who(loser)} drew off, not having held the hex first",
            Finish.TABLETOP: "it was fought out on the tabletop",
        }
        if battle.finish is Finish.NIGHTFALL and not battle.holder:
            how[Finish.NIGHTFALL] = f"neither side broke, so {who(loser)} gave up the attack and drew off"
        ending = f"{how[battle.finish]}, and {who(battle.held)} held the {'water' if battle.at_sea else 'ground'}"
    lost = [
        f"{who(side)} lost {counted(steps_lost(voice.rules, battle.fighters, side), 'step')}"
        for side in (battle.attacker, battle.defender)
    ]
    return f"{sentence(ending)} {sentence('; '.join(lost))}"


def steps_lost(rules: Rules, fighters: Iterable[Fighter], side: str) -> int:
    return sum(
        rules.steps_in(each.type, each.before) - (rules.steps_in(each.type, each.after) if each.after else 0)
        for each in fighters
        if each.side == side
    )


def _opening(voice: Voice, place: Hex, battle: Battle) -> Iterator[str]:
    rules, who = voice.rules, voice.who
    ground = (
        ""
        if battle.at_sea or place in rules.map.names
        else f" in the {rules.map.ground[place]}".replace("clear", "open").replace("mountain", "mountains")
    )
    yield sentence(f"{who(battle.attacker)} attacked {who(battle.defender)}{ground} {_TIMES[battle.time]}")
    if battle.attack_dice:
        rolls = (
            f"{who(side)} {dice[-1]} + {rules.sides[side].aggression}" for side, dice in battle.attack_dice.items()
        )
        yield f"The dice for the attack, with aggression: {', '.join(rolls)}."
    if battle.column:
        yield sentence(f"{who(battle.column)} were caught in column, and could not fire in the first round")
    for side in (battle.attacker, battle.defender):
        own = [fighter for fighter in battle.fighters if fighter.side == side]
        if helpers := [_name(fighter) for fighter in own if fighter.supporting]:
            yield sentence(f"{listed(helpers)} came to {voice.whose(side)} support")
        if flankers := [_name(fighter) for fighter in own if fighter.flanking]:
            yield sentence(f"{who(side)} sent {listed(flankers)} round the flank")
    for side in battle.ambush:
        if battle.volleys and not any(volley.round == 0 for volley in battle.volleys) and side == voice.side:
            yield "There was no ambush: a force lays none if it is out-scouted, or has `ambush: no`."
    for side in (battle.attacker, battle.defender):
        if covered := {volley.round for volley in battle.volleys if volley.double_defence and volley.side != side}:
            spell = " in the first round" if covered == {1} and battle.rounds > 1 else ""
            yield sentence(f"{voice.whose(side)} troops had double defence{spell}: two hits to a step")


def _round(voice: Voice, battle: Battle, number: int) -> str:
    volleys = [volley for volley in battle.volleys if volley.round == number]
    clauses = [
        f"{voice.whose(roll.side)} flank march {'arrived' if roll.arrived else 'did not come'} (a {roll.die})"
        for roll in battle.flank_rolls
        if roll.round == number
    ]
    if number and volleys and not any(volley.steps for volley in volleys):
        clauses, volleys = [*clauses, "neither side lost a step"], []
    for side in dict.fromkeys(volley.side for volley in volleys):
        steps = [step for volley in volleys if volley.side == side for step in volley.steps]
        killed = listed(step.id or f"one {step.type} block" for step in steps if not step.after)
        effect = f"knocked off {counted(len(steps), 'step')}" if steps else "did no harm"
        sprang = "sprang an ambush and " if number == 0 else ""
        clauses.append(f"{voice.who(side)} {sprang}{effect}{f', destroying {killed}' if killed else ''}")
    if not clauses:
        return ""
    return sentence(("" if number == 0 else f"in round {number} ") + "; ".join(clauses))


def _name(block: Fighter | Hit) -> str:
    return block.id or f"{block.type}-{block.before}"


def lineups(voice: Voice, sides: Iterable[str], fighters: Sequence[Fighter]) -> list[Lineup]:
    def fate(fighter: Fighter) -> str:
        name = f"{fighter.id or fighter.type} {fighter.before}"
        if not fighter.fought:
            return f"{name} (never arrived)"
        return name if fighter.after == fighter.before else f"{name} -> {fighter.after or 'lost'}"

    rules = voice.rules
    return [
        Lineup(
            side,
            rules.sides[side].name,
            [fate(f) for f in fighters if f.side == side],
            steps_lost(rules, fighters, side),
        )
        for side in sides
    ]


def throws(voice: Voice, volleys: Iterable[Volley]) -> list[Throw]:
    rows = []
    for volley in volleys:
        hits = sum(die <= volley.needs for die in volley.dice)
        steps = ", ".join(f"{step.id or step.type} {step.before} -> {step.after or 'lost'}" for step in volley.steps)
        effect = counted(hits, "hit") + (" (halved)" if volley.double_defence else "") if hits else "miss"
        rows.append(
            Throw(
                round=str(volley.round or "ambush"),
                side=volley.side,
                who=(
                    f"{'Your' if volley.side == voice.side else voice.rules.sides[volley.side].name} "
                    f"{volley.id or volley.type}"
                ),
                target=volley.target,
                needs=volley.needs,
                dice=volley.dice,
                effect=f"{effect}: {steps}" if steps else effect,
            )
        )
    return rows
