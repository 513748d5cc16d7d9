"""A battle told as a short account, with its dice beneath."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from tuxwar_pbem.game.battles import Battle, Extra, Fighter, Finish, Hit, Volley
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.friends.camps import as_two, with_owners
from tuxwar_pbem.reports.phrases import TIMES, Voice, sentence
from tuxwar_pbem.reports.reasons import ending, why_no_ambush, why_no_flank, why_no_pursuit

_COUNTRY = {"clear": "open", "mountain": "mountains"}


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


class BattleStory(Struct, frozen=True):
    paragraphs: list[str]
    lineups: list[Lineup]
    throws: list[Throw]


def account_of(voice: Voice, place: Place, battle: Battle, conduct: Mapping[str, Conduct] | None = None) -> BattleStory:
    """`conduct` has an entry for each side whose reasons the reader may know."""
    sides = (*battle.camp(battle.attacker), *battle.camp(battle.defender))
    tables = lineups(voice, sides, battle.fighters), throws(voice, with_owners(voice, battle))
    end = outcome(voice, battle, conduct)
    voice, battle, conduct = as_two(voice, battle, conduct or {})
    rounds = [_round(voice, battle, number) for number in range(battle.rounds + 1) if battle.volleys]
    opening = [*_opening(voice, place, battle)]
    if battle.finish is not Finish.TABLETOP:
        opening += _tactics(voice, battle, conduct or {})
    rounds += _pursuit(voice, battle, conduct or {})
    paragraphs = [" ".join(opening), " ".join(filter(None, rounds)), end]
    return BattleStory(list(filter(None, paragraphs)), *tables)


def outcome(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct] | None = None) -> str:
    who = voice.who
    lost = [
        f"{who(side)} lost {counted(steps_lost(voice.rules, battle.fighters, side), 'step')}"
        for side in (*battle.camp(battle.attacker), *battle.camp(battle.defender))
    ]
    return f"{ending(*as_two(voice, battle, conduct or {}))} {sentence('; '.join(lost))}"


def steps_lost(rules: Rules, fighters: Iterable[Fighter], side: str) -> int:
    return sum(
        rules.steps_in(each.type, each.before) - (rules.steps_in(each.type, each.after) if each.after else 0)
        for each in fighters
        if each.side == side
    )


def _opening(voice: Voice, place: Place, battle: Battle) -> Iterator[str]:
    rules, who = voice.rules, voice.who
    terrain = rules.map.ground[place]
    ground = "" if battle.at_sea or place in rules.map.names else f" in the {_COUNTRY.get(terrain, terrain)}"
    attacked = "assaulted the walls held by" if battle.assault else "attacked"
    time = f" {TIMES[battle.time]}" * rules.picks_time
    yield sentence(f"{who(battle.attacker)} {attacked} {who(battle.defender)}{ground}{time}")
    if battle.attack_dice:
        rolls = (
            f"{who(side)} {dice[-1]} + {rules.sides[side].aggression}" for side, dice in battle.attack_dice.items()
        )
        yield f"The dice for the attack, with aggression: {', '.join(rolls)}."
    for side in (battle.attacker, battle.defender):
        if helpers := [
            _name(each) for each in battle.fighters if each.side == side and each.supporting and each.fought
        ]:
            yield sentence(f"{listed(helpers)} came to {voice.whose(side)} support")
        if battle.finish is Finish.TABLETOP and (late := _marchers(battle, side)):
            yield sentence(f"{late} marched to the guns for {who(side)}")


def _marchers(battle: Battle, side: str, number: int | None = None) -> str:
    """The blocks that came from next door, in one round or in any."""
    came = [each for each in battle.fighters if each.side == side and each.arrives and each.fought]
    return listed(_name(each) for each in came if number in (None, each.arrives))


def _tactics(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> Iterator[str]:
    """What the automatic rules made of the battle's terms. A tabletop makes its own of them."""
    who = voice.who
    if battle.column:
        formed = listed(_name(each) for each in battle.fighters if each.formed)
        but = f", apart from {formed}, which stood ready" if formed else ""
        yield sentence(f"{who(battle.column)} were caught in column, and could not fire in the first round{but}")
    light = voice.rules.combat.times[battle.time]
    darkness = [f"no block hit on more than a {light.best_hit}"] if light.best_hit else []
    if darkness := darkness + ["nobody had double defence"] * (
        not light.cover and not battle.at_sea and not battle.assault
    ):
        yield sentence(f"{TIMES[battle.time]} {listed(darkness)}")
    for side in (battle.attacker, battle.defender):
        own = conduct.get(side, Conduct())
        if flankers := [_name(each) for each in battle.fighters if each.side == side and each.flanking]:
            yield sentence(f"{who(side)} sent {listed(flankers)} round the flank")
        if own.no_flank:
            yield sentence(f"{who(side)} made no flank march: {why_no_flank(voice, battle, own.no_flank)}")
        if own.no_ambush:
            yield sentence(f"{who(side)} laid no ambush, {why_no_ambush(voice, battle, side, own.no_ambush)}")
        if covered := {volley.round for volley in battle.volleys if volley.double_defence and volley.side != side}:
            spell = " in the first round" if covered == {1} and battle.rounds > 1 else ""
            yield sentence(f"{voice.whose(side)} troops had double defence{spell}: two hits to a step")


def _pursuit(voice: Voice, battle: Battle, conduct: Mapping[str, Conduct]) -> Iterator[str]:
    if volleys := [volley for volley in battle.volleys if volley.extra is Extra.PURSUIT]:
        side = volleys[0].side
        yield sentence(f"{voice.who(side)} pursued the routed troops, and {_harm(volleys)}")
    for side, own in conduct.items():
        if own.no_pursuit:
            yield sentence(f"{voice.who(side)} made no pursuit: {why_no_pursuit(voice, battle, side, own.no_pursuit)}")


def _harm(volleys: Sequence[Volley]) -> str:
    steps = [step for volley in volleys for step in volley.steps]
    killed = listed(step.id or f"one {step.type} block" for step in steps if not step.after)
    effect = f"knocked off {counted(len(steps), 'step')}" if steps else "did no harm"
    if flak := sum(len(volley.steps) for volley in volleys if volley.extra is Extra.FLAK):
        effect += " by flak" if flak == len(steps) else f" ({flak} by flak)"
    return f"{effect}, destroying {killed}" if killed else effect


def _round(voice: Voice, battle: Battle, number: int) -> str:
    volleys = [volley for volley in battle.volleys if volley.round == number and volley.extra is not Extra.PURSUIT]
    clauses = [
        f"{voice.whose(roll.side)} flank march {'arrived' if roll.arrived else 'did not come'} (a {roll.die})"
        for roll in battle.flank_rolls
        if roll.round == number
    ]
    clauses += (
        f"{late} came in on {voice.whose(side)} side, having marched to the guns"
        for side in (battle.attacker, battle.defender)
        if (late := _marchers(battle, side, number))
    )
    if number and volleys and not any(volley.steps for volley in volleys):
        clauses, volleys = [*clauses, "neither side lost a step"], []
    for side in dict.fromkeys(volley.side for volley in volleys):
        sprang = "sprang an ambush and " if number == 0 else ""
        clauses.append(f"{voice.who(side)} {sprang}{_harm([volley for volley in volleys if volley.side == side])}")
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
        effect += " (flak)" * (volley.extra is Extra.FLAK)
        rows.append(
            Throw(
                round="pursuit" if volley.extra is Extra.PURSUIT else str(volley.round or "ambush"),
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
