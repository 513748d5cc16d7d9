"""Battles that wait for their tabletop while the turns go on."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tuxwar_pbem.game.news import Engagement, Step
from tuxwar_pbem.game.questions import Battles, Briefing, Result, Tabletop, open_key
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.truth.battles import Camp, Enlisted, OpenBattle
from tuxwar_pbem.turn import air
from tuxwar_pbem.turn.battle import Fight
from tuxwar_pbem.turn.field import Field, Piece, any_of, ids
from tuxwar_pbem.turn.fighting.briefings import tabletop
from tuxwar_pbem.turn.fighting.coalitions import camp_for
from tuxwar_pbem.turn.fighting.guns import sound_the_guns
from tuxwar_pbem.turn.fighting.lapsing import pruned, released
from tuxwar_pbem.turn.fighting.parties import record
from tuxwar_pbem.turn.fire import ranked
from tuxwar_pbem.turn.hosts import Account, Clash, Host
from tuxwar_pbem.turn.overrun import overrun
from tuxwar_pbem.turn.withdrawal import Exits


def leave_open(field: Field, fight: Fight, key: str) -> None:
    _engage(field, fight, tabletop(fight, open_key(key, field.turn), field.turn))
    fight.clash.reasons.append("The battle was postponed, and its blocks are engaged until its result comes.")
    for side, account in fight.clash.accounts.items():
        account.note(postponed=True)
        army = fight.armies[side]
        account.came = [piece for piece in army.roster if piece in army.supporters or piece in army.due]


def recall(field: Field, battles: Iterable[OpenBattle]) -> None:
    """Remind each engaged block of the way that it came, which decides where it and its enemy can withdraw."""
    blocks = [block for battle in battles for block in battle.blocks if block.hex == battle.hex]
    if not blocks:
        return
    pieces, troops = _pieces(field), field.presence(field.rules.troops)
    for block in blocks:
        if piece := pieces.get((block.side, block.id)):
            piece.stance, piece.force, piece.came_from = block.stance, block.force, block.came_from
            lost = block.way_back and any_of(field.world.strangers[block.side], troops, block.way_back)
            piece.way_back = block.came_from if lost else block.way_back


def settle(field: Field, exits: Exits, battles: Iterable[OpenBattle]) -> set[Piece]:
    """Carry out the results that have come, and return the blocks that were in those battles.

    The last turn waits for every result.
    """
    veterans: set[Piece] = set()
    for was in battles:
        answer, last = field.answers.get(was.question.key), field.options.is_last(field.turn)
        result = answer if isinstance(answer, Result) and not answer.postponed else None
        if (battle := _still_open(field, was)) is None or not (result or last):
            continue
        if answer is None and field.options.battles is Battles.TABLETOP:
            field.questions.append(battle.question)
            continue
        clash, pieces = _resumed(field, battle), _pieces(field)
        for camp in battle.camps:
            clash.accounts[camp.leader].note(begun=battle.question.begun)
            for block in camp.blocks:
                piece = pieces[block.side, block.id]
                piece.held, piece.arrived = block.held, int(block.side != camp.blocks[0].side)
                if block.fall_back != piece.standing.fall_back and block.hex == battle.hex:
                    piece.standing = replace(piece.standing, fall_back=block.fall_back)
        Fight(field, exits, clash).settle(result or Result())
        record(field, clash)
        del field.open[battle.hex]
        veterans.update(_release(field, [pieces[block.side, block.id] for block in battle.blocks]))
    field.pause_if_asked()
    overrun(field)
    return veterans


def reinforce(field: Field, exits: Exits, battles: Sequence[OpenBattle]) -> None:
    """Whatever has come to a battle that is still open joins it, and the briefings are made afresh."""
    clashes = [_resumed(field, now) for was in battles if (now := _still_open(field, field.open[was.hex]))]
    stacks, newcomers = field.stacks(), dict[int, list[Piece]]()
    for number, clash in enumerate(clashes):
        enlisted = {piece for account in clash.accounts.values() for piece in account.pieces}
        for piece in stacks[clash.hex]:
            if piece not in enlisted and _joins(field, piece) and (leader := camp_for(field, clash, piece.side)):
                account = clash.accounts[leader]
                account.host.take_in(piece)
                account.meet(ranked(field.rules, account.host.pieces))
                newcomers.setdefault(number, []).append(piece)
    support = air.supporters(field, clashes)
    sound_the_guns(field, clashes)
    for number, clash in enumerate(clashes):
        clash.support += support.get(clash.hex, ())
        came, was = newcomers.get(number, []), field.open[clash.hex].question
        fight = Fight(field, exits, clash)
        fresh, old = tabletop(fight, was.key, was.begun), {briefing.side: briefing for briefing in was.briefings}
        briefings = [_reissued(old.get(each.side), each, field.turn, came) for each in fresh.briefings]
        _engage(field, fight, replace(was, briefings=tuple(briefings)))
        for side in sorted({piece.side for piece in came}):
            field.events.append(Engagement(side, ids(p for p in came if p.side == side), clash.hex, Step.JOINED))


def _joins(field: Field, piece: Piece) -> bool:
    """In a siege, those who have kept to the walls or the lines stay out of it until they go Aggressive."""
    return piece.hex not in field.world.sieges or bool(piece.arrived) or piece.stance is Stance.AGGRESSIVE


def _reissued(old: Briefing | None, new: Briefing, turn: int, came: Sequence[Piece]) -> Briefing:
    """Both forces see troops march in. Anything else changes only the briefings that tell of it."""
    if old is None:
        return replace(new, reissued=turn)
    joined = old.joined | {piece.id: turn for piece in came if piece.side == new.side}
    new = replace(new, joined=joined, reissued=old.reissued, destroyed=old.destroyed, conditions=old.conditions)
    unchanged = replace(new, enemy=replace(new.enemy, turn=old.enemy.turn)) == old
    return old if unchanged and not came else replace(new, reissued=turn)


def _pieces(field: Field) -> dict[tuple[str, str], Piece]:
    return {(piece.side, piece.id): piece for piece in field.pieces if piece.cv}


def _still_open(field: Field, was: OpenBattle) -> OpenBattle | None:
    """This turn's other fighting may have driven off or destroyed some of its blocks."""
    pieces = _pieces(field)
    now = pruned(field.rules, field.world, was, pieces)
    field.events += released(field.world, was, now, pieces)
    if now:
        field.open[was.hex] = now
    else:
        del field.open[was.hex]
    return now


def _release(field: Field, pieces: Iterable[Piece]) -> list[Piece]:
    elsewhere = {(block.side, block.id) for battle in field.open.values() for block in battle.blocks}
    freed = list(pieces)
    for piece in freed:
        piece.engaged, piece.stance = (piece.side, piece.id) in elsewhere, piece.standing.stance
    return freed


def _engage(field: Field, fight: Fight, question: Tabletop) -> None:
    clash, camps = fight.clash, []
    known = {(b.side, b.id): b for b in field.open[clash.hex].blocks} if clash.hex in field.open else {}
    for side, army in fight.armies.items():
        account, host = clash.accounts[side], clash.host(side)
        pieces = list(dict.fromkeys([*host.pieces, *army.roster]))
        blocks = [
            known.get((p.side, p.id))
            or Enlisted(
                *(p.side, p.id, p.type, p.hex, p.stance, p.force, p.came_from, p.way_back, p.standing.fall_back),
                held=p.held,
                supports=p in army.supporters,
                due=army.due.get(p, 0),
            )
            for p in pieces
        ]
        for piece in pieces:
            piece.engaged = piece.fought = True
            piece.joined |= piece.target == clash.hex
        conduct = replace(account.conduct, aftermath=(), postponed=False, no_flank=None)
        stances, moved = tuple(account.stances), host.leader.moved
        camps.append(Camp(side, tuple(blocks), host.orders, stances, host.points, account.level, moved, conduct))
    field.open[clash.hex] = OpenBattle(question, fight.grant, (camps[0], camps[1]), tuple(clash.results), clash.opening)


def _resumed(field: Field, battle: OpenBattle) -> Clash:
    """The encounter as it stood, with its blocks as they are now."""
    pieces, grant, accounts = _pieces(field), battle.grant, {}
    for camp in sorted(battle.camps, key=lambda camp: camp.leader):
        line = [pieces[block.side, block.id] for block in camp.blocks if not block.supports and not block.due]
        host = Host(field.rules, line, [], at_sea=grant.at_sea)
        host.side, host.stance, host.scouted = camp.leader, camp.stances[-1], camp.scouting
        host.orders, host.leader.moved = camp.orders, camp.moved
        line, stances = ranked(field.rules, line), list(camp.stances)
        accounts[camp.leader] = Account(
            host, line, stances, camp.scouting, host.speed, camp.level, conduct=camp.conduct
        )
    reasons = [f"The battle had been open since turn {battle.question.begun}, on the terms that were granted then."]
    clash = Clash(battle.hex, accounts, grant.holder, list(battle.results), reasons, grant, battle.opening)
    clash.support = [pieces[block.side, block.id] for block in battle.blocks if block.supports]
    clash.called = {pieces[block.side, block.id]: block.due for block in battle.blocks if block.due}
    return clash
