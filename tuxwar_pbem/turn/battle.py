"""A battle, by the automatic rules or from a tabletop result."""

from collections.abc import Sequence

from msgspec.structs import asdict

from tuxwar_pbem.game.battles import Battle, Finish, FlankRoll, Grant
from tuxwar_pbem.game.conduct import Breaks, NoAmbush, NoFlank
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.news import Cause, Hindrance
from tuxwar_pbem.game.questions import Battles, Briefing, Result, Tabletop
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.turn.field import Field, Piece, ids
from tuxwar_pbem.turn.fire import Army, Firefight, has_cover, hinder, muster
from tuxwar_pbem.turn.hosts import Clash
from tuxwar_pbem.turn.matrix import told
from tuxwar_pbem.turn.pursuit import pursue
from tuxwar_pbem.turn.withdrawal import Exits


class Fight:
    def __init__(self, field: Field, exits: Exits, clash: Clash, grant: Grant, support: Sequence[Piece]) -> None:
        self.field, self.exits, self.clash, self.grant = field, exits, clash, grant
        self.rules = field.rules
        self.light = field.rules.combat.times[grant.time]
        self.armies = {side: self._muster(side, support) for side in (grant.attacker, grant.defender)}
        self.flank_rolls: list[FlankRoll] = []
        self.rounds = 0
        self.drawn = False
        first = self.armies[grant.fires_first]
        self.fire = Firefight(field, "battle", clash.hex, first, self.armies[self.grant.other(first.side)], self.light)

    def fight(self) -> None:
        """Settle the battle, or leave a question if it waits for a tabletop."""
        key = f"{segment(self.clash.hex)}/{self.grant.attacker}/{self.grant.defender}/battle"
        options, answer = self.field.options, self.field.answers.get(key)
        size = sum(piece.cv for army in self.armies.values() for piece in army.roster)
        if answer is None and options.battles is Battles.TABLETOP and size >= options.tabletop_from:
            briefings = self._briefing(self.grant.attacker), self._briefing(self.grant.defender)
            self.field.questions.append(Tabletop(key, self.clash.hex, briefings))
        elif isinstance(answer, Result) and answer.survivors is not None:
            self._end(*self._from_tabletop(answer.survivors, answer.held))
        else:
            self._end(*self._by_the_rules())

    def _muster(self, side: str, support: Sequence[Piece]) -> Army:
        rules, host = self.rules, self.clash.host(side)
        helpers = [piece for piece in support if piece.side == side]
        pieces = host.pieces + helpers
        grounded = [piece for piece in pieces if piece.type in rules.aircraft and not self.light.aircraft_from]
        hinder(grounded, self.clash.hex, Hindrance.NO_FLYING, self.grant.time)
        roster = muster(rules, self.clash.hex, [piece for piece in pieces if piece not in grounded])
        troops = [piece for piece in roster if piece.type in rules.troops]
        flankers = [piece for piece in troops if piece.id in host.leader.standing.flank]
        if flankers:
            too_many = 100 * sum(p.cv for p in flankers) > rules.combat.flank_share * sum(p.cv for p in troops)
            if bar := self._bars_flank(side) or (NoFlank.TOO_MANY if too_many else None):
                self.clash.accounts[side].note(no_flank=bar)
                why = "it is too large a share of the troops" if too_many else "this battle allows none"
                self.clash.reasons.append(f"No flank march for {side}: {why}.")
                flankers = []
        apart = rules.edition > 1 and side == self.grant.column
        formed = [piece for piece in troops if apart and piece.stance is not host.stance]
        return Army(side, roster, helpers, flankers, formed=formed)

    def _bars_flank(self, side: str) -> NoFlank | None:
        if side not in self.grant.flank_march:
            return NoFlank.NOT_GRANTED
        return None if self.light.flank_march else NoFlank.TIME

    def _out_scouted(self, side: str) -> bool:
        return self.clash.host(self.grant.other(side)).out_scouts(self.clash.host(side))

    def _in_position(self, side: str) -> bool:
        """Whether a side defends ground that it held first, with troops that are not in column."""
        grant = self.grant
        ready = side != grant.column or bool(self.armies[side].formed)
        return side == grant.holder == grant.defends_terrain and ready and not grant.at_sea

    def _covered(self, side: str, number: int) -> bool:
        """Whether a side has double defence in a round."""
        grant = self.grant
        sheltered = self._in_position(side) and has_cover(self.rules, self.clash.hex)
        dug_in = grant.dug_in and side == grant.defender != grant.column and number == 1
        return (sheltered or dug_in) and self.light.cover

    def _wants_out(self, side: str) -> Breaks | None:
        host = self.clash.host(side)
        if not self.clash.opening:
            return None
        if host.stance is Stance.RETREAT:
            return Breaks.RETREAT
        return Breaks.HELD if any(piece.held for piece in host.pieces) else None

    def _cornered(self, side: str) -> bool:
        return self.exits.cornered(self.clash.host(side).movers)

    def _break_off(self, side: str) -> int:
        return self.clash.host(side).leader.standing.break_off or self.rules.combat.break_off

    def _briefing(self, side: str) -> Briefing:
        army, host = self.armies[side], self.clash.host(side)
        return Briefing(
            side,
            self.clash.hex,
            self.grant,
            units=tuple(piece.now() for piece in army.roster),
            flanking=ids(army.flankers),
            supporting=ids(piece for piece in army.roster if piece in army.supporters),
            enemy=told(self.field, self.clash, side),
            cornered=self._cornered(side),
            break_off=self._break_off(side),
            standing=host.leader.standing,
            out_scouted=next(filter(self._out_scouted, (*self.grant.ambush, *self.armies)), None),
            sheltered=next((each for each in self.armies if self._covered(each, 2)), None),
            dug_in=next((each for each in self.armies if self._covered(each, 1) and not self._covered(each, 2)), None),
            baggage=tuple(piece.now() for piece in host.pieces if piece.type not in self.rules.fighting),
            no_flank=self.clash.accounts[side].conduct.no_flank,
            wants_out=self._wants_out(side),
            formed=ids(army.formed),
            opening=self.clash.opening,
            destroyed=self.field.world.destroyed,
        )

    def _from_tabletop(self, survivors: dict[str, dict[str, int]], held: str | None) -> tuple[Finish, list[str]]:
        for side, army in self.armies.items():
            army.seen.update(army.roster)
            for piece in army.roster:
                piece.cv = survivors[side][piece.id]
        self.clash.reasons.append("The battle was fought on a tabletop, and the umpire entered the result.")
        self.drawn = held is None and not self._swept()
        return Finish.TABLETOP, self._swept() or [self.grant.other(held) if held else self._gives_ground()]

    def _by_the_rules(self) -> tuple[Finish, list[str]]:
        waiting = {side: set(army.flankers) for side, army in self.armies.items()}
        self._form_up(1, waiting)
        self._ambush()
        while not self._swept():
            self.rounds += 1
            self._call_flankers(waiting)
            self._form_up(self.rounds, waiting)
            if self.rules.combat.flak and not self.grant.at_sea:
                self.fire.flak(self.rounds, self._fires)
            self.fire.round(self.rounds, self._fires, lambda: bool(self._swept()))
            if self._swept():
                break
            if leaving := [side for side in self.armies if self._breaks_off(side)]:
                loser = leaving[0] if len(leaving) == 1 else self._gives_ground()
                winner = self.armies[self.grant.other(loser)]
                pursue(self.rules, self.clash, self.fire, self.rounds, winner, self.armies[loser])
                return Finish.BROKE_OFF, [loser]
            if self.rounds == self.light.rounds:
                return Finish.NIGHTFALL, [self._gives_ground()]
        return Finish.SWEPT, self._swept()

    def _fires(self, piece: Piece) -> bool:
        return self.rounds > 1 or piece.side != self.grant.column or piece in self.armies[piece.side].formed

    def _form_up(self, number: int, waiting: dict[str, set[Piece]]) -> None:
        for side, army in self.armies.items():
            grounded = (p for p in army.roster if number < self.light.aircraft_from and p.type in self.rules.aircraft)
            army.away = waiting[side].union(grounded)
            army.double_defence = self._covered(side, number)
            army.in_garrison = self._in_position(side) and self.clash.hex in self.rules.map.pp

    def _ambush(self) -> None:
        ambushers = []
        for side in self.grant.ambush:
            account = self.clash.accounts[side]
            if not self.light.ambush:
                self.clash.reasons.append(f"No ambush by {side} at {self.grant.time}.")
                account.note(no_ambush=NoAmbush.TIME)
                continue
            if out_scouted := self._out_scouted(side):
                self.clash.reasons.append(f"No ambush by {side}, being out-scouted.")
            # A force that never meant to ambush does not find out whether it could have.
            if not account.host.leader.standing.ambush:
                account.note(no_ambush=NoAmbush.ORDERS)
            elif out_scouted:
                account.note(no_ambush=NoAmbush.OUT_SCOUTED)
            else:
                ambushers.append(side)
        if ambushers:
            self.fire.round(
                0, lambda p: p.side in ambushers and p.type in self.rules.troops, lambda: bool(self._swept())
            )

    def _call_flankers(self, waiting: dict[str, set[Piece]]) -> None:
        combat = self.rules.combat
        for side, flankers in waiting.items():
            if flankers and self.rounds >= combat.flank_from_round:
                die = self.field.roll(
                    f"battle/{segment(self.clash.hex)}/{side} v {self.grant.other(side)}/flank/{self.rounds}"
                )
                self.flank_rolls.append(FlankRoll(self.rounds, side, die, die >= combat.flank_arrives_on))
                if self.flank_rolls[-1].arrived:
                    flankers.clear()

    def _swept(self) -> list[str]:
        """The sides with no troops left on the field; at sea, no ships. Supporting ships hold no hex."""
        types = self.rules.ships if self.grant.at_sea else self.rules.troops
        return [
            side
            for side, army in self.armies.items()
            if not army.fields_any(types) or (self.grant.at_sea and not self.clash.host(side).holders)
        ]

    def _breaks_off(self, side: str) -> bool:
        limit, army = self._break_off(side), self.armies[side]
        holding = self.clash.host(side).holding_types
        line = [piece for piece in army.roster if piece.type in holding and piece not in army.supporters]
        why = Breaks.LOSSES if army.has_lost(limit, line if self.rules.edition > 1 else None) else self._wants_out(side)
        if why is None:
            return False
        cornered = self._cornered(side)
        self.clash.accounts[side].note(breaks=why, limit=limit, fought_on=cornered)
        return not cornered

    def _gives_ground(self) -> str:
        """Who withdraws when neither has beaten the other."""
        return self.grant.other(self.grant.holder) if self.grant.holder else self.grant.attacker

    def _end(self, finish: Finish, losers: list[str]) -> None:
        clash = self.clash
        for side, army in self.armies.items():
            self.field.events += army.losses(clash.hex, Cause.BATTLE)
            army.note_who_joined(clash.hex)
            hinder(set(army.roster) - army.seen, clash.hex, Hindrance.OVER_TOO_SOON, self.grant.time)
            for piece in (*army.seen, *clash.host(side).pieces):
                piece.fought = True
        for side in losers:
            host = clash.host(side)
            if not host.holders:
                clash.reasons.append(f"The force of {side} was destroyed.")
                finish = Finish.SWEPT if finish is Finish.BROKE_OFF else finish
            elif self.exits.leave(clash.accounts[side], Cause.BATTLE):
                clash.reasons.append(f"Withdrawal of {side}: {_WHY[finish]}.")
            else:
                noun = self.field.rules.map.noun
                clash.reasons.append(f"No legal {noun} for {side} to withdraw to, so both forces stay.")
        standing = [side for side in self.armies if clash.host(side).holders]
        clash.battle = Battle(
            **asdict(self.grant),
            rounds=self.rounds,
            fighters=tuple(fighter for army in self.armies.values() for fighter in army.fighters()),
            volleys=tuple(self.fire.volleys),
            flank_rolls=tuple(self.flank_rolls),
            finish=finish,
            held=standing[0] if len(standing) == 1 else None,
            beaten=tuple(losers),
            cornered=tuple(side for side in losers if side in standing),
            drawn=self.drawn,
        )


_WHY = {
    Finish.SWEPT: "it had nothing left on the field",
    Finish.BROKE_OFF: "it broke off",
    Finish.NIGHTFALL: "both remained after the last round, and it was not the holder",
    Finish.TABLETOP: "it did not hold the field",
}
