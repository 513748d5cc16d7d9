"""A battle, by the automatic rules or from a tabletop result."""

from msgspec.structs import asdict

from tuxwar_pbem.game.battles import Battle, Finish, FlankRoll
from tuxwar_pbem.game.conduct import Breaks, NoAmbush, NoFlank
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.news import Cause, Hindrance
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import AT_REST
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.fighting.coalitions import camp_for
from tuxwar_pbem.turn.fighting.guns import come_in, make_room
from tuxwar_pbem.turn.fighting.pursuit import pursue
from tuxwar_pbem.turn.fire import Army, Firefight, has_cover, hinder, muster
from tuxwar_pbem.turn.hosts import Clash
from tuxwar_pbem.turn.withdrawal import Exits


class Fight:
    """A `side` here is the leader of one of the two forces."""

    def __init__(self, field: Field, exits: Exits, clash: Clash) -> None:
        assert clash.grant
        self.field, self.exits, self.clash, self.grant = field, exits, clash, clash.grant
        self.rules, grant = field.rules, clash.grant
        self.light = field.rules.combat.times[grant.time]
        self.armies = {side: self._muster(side) for side in (grant.attacker, grant.defender)}
        self.flank_rolls: list[FlankRoll] = []
        self.rounds = 0
        self.drawn = False
        first = self.armies[grant.fires_first]
        self.fire = Firefight(field, "battle", clash.hex, first, self.armies[self.grant.other(first.side)], self.light)

    @property
    def size(self) -> int:
        return sum(piece.cv for army in self.armies.values() for piece in army.roster)

    def sides_with(self, side: str) -> list[str]:
        """The leader and its allies, including those that are on their way."""
        coming = sorted({piece.side for piece in self.armies[side].roster})
        return list(dict.fromkeys([*self.clash.accounts[side].sides, *coming]))

    def settle(self, result: Result) -> None:
        if result.survivors is None:
            self._end(*self._by_the_rules())
        else:
            self._end(*self._from_tabletop(result.survivors, result.held))

    def _muster(self, side: str) -> Army:
        rules, clash, host = self.rules, self.clash, self.clash.host(side)
        helpers = [piece for piece in clash.support if camp_for(self.field, clash, piece.side) == side]
        due = {piece: n for piece, n in clash.called.items() if camp_for(self.field, clash, piece.side) == side}
        clash.helpers.update([piece.side for piece in helpers])
        pieces = host.pieces + helpers
        if not self.light.aircraft_from:
            hinder((p for p in pieces if p.type in rules.aircraft), clash.hex, Hindrance.NO_FLYING, self.grant.time)
            pieces = [piece for piece in pieces if piece.type not in rules.aircraft]
        roster = muster(rules, clash.hex, pieces)
        troops = [piece for piece in roster if piece.type in rules.troops]
        flankers = [piece for piece in troops if piece.id in host.orders.get(piece.side, AT_REST).flank]
        if flankers:
            too_many = 100 * sum(p.cv for p in flankers) > rules.combat.flank_share * sum(p.cv for p in troops)
            if bar := self._bars_flank(side) or (NoFlank.TOO_MANY if too_many else None):
                clash.accounts[side].note(no_flank=bar)
                why = "it is too large a share of the troops" if too_many else "this battle allows none"
                clash.reasons.append(f"No flank march for {side}: {why}.")
                flankers = []
        apart = rules.edition > 1 and side == self.grant.column
        formed = [piece for piece in troops if apart and piece.stance is not host.stance]
        roster += muster(rules, clash.hex, list(due)) if due else ()
        return Army(side, roster, helpers, flankers, formed=formed, due={p: due[p] for p in roster if p in due})

    def _bars_flank(self, side: str) -> NoFlank | None:
        if side not in self.grant.flank_march:
            return NoFlank.NOT_GRANTED
        return None if self.light.flank_march else NoFlank.TIME

    def out_scouted(self, side: str) -> bool:
        return self.clash.host(self.grant.other(side)).out_scouts(self.clash.host(side))

    def _in_position(self, side: str) -> bool:
        """Whether a side defends ground that it held first, with troops that are not in column."""
        grant = self.grant
        ready = side != grant.column or bool(self.armies[side].formed)
        return side == grant.holder == grant.defends_terrain and ready and not grant.at_sea

    def covered(self, side: str, number: int) -> bool:
        """Whether a side has double defence in a round."""
        grant = self.grant
        sheltered = self._in_position(side) and has_cover(self.rules, self.clash.hex)
        dug_in = grant.dug_in and side == grant.defender != grant.column and number == 1
        return ((sheltered or dug_in) and self.light.cover) or self._walled_in(side)

    def _walled_in(self, side: str) -> bool:
        return self.grant.assault and side == self.grant.defender

    def wants_out(self, side: str) -> Breaks | None:
        host = self.clash.host(side)
        if not self.clash.opening:
            return None
        if host.stance is Stance.RETREAT:
            return Breaks.RETREAT
        return Breaks.HELD if any(piece.held for piece in host.pieces) else None

    def cornered(self, side: str) -> bool:
        return self._walled_in(side) if self.grant.assault else self.exits.cornered(self.clash.host(side).movers)

    def break_off(self, side: str) -> int:
        return self.clash.host(side).standing.break_off or self.rules.combat.break_off

    def _from_tabletop(self, survivors: dict[str, dict[str, int]], held: str | None) -> tuple[Finish, list[str]]:
        for side, army in self.armies.items():
            come_in(self.clash.host(side), army.due)
            army.seen.update(army.roster)
            for piece in army.roster:
                # While a battle waited, a block may have lost steps in some other way.
                left = min(piece.cv, survivors.get(piece.side, {}).get(piece.id, piece.cv))
                piece.cv = max((cv for cv in self.rules.units[piece.type].steps if cv <= left), default=0)
        self.clash.reasons.append("The battle was fought on a tabletop, and the umpire entered the result.")
        self.drawn = held is None and not self._swept()
        if not (losers := self._swept()):
            holding = [side for side in self.armies if held in self.sides_with(side)]
            losers = [self.grant.other(holding[0]) if holding else self._gives_ground()]
        return Finish.TABLETOP, losers

    def _by_the_rules(self) -> tuple[Finish, list[str]]:
        waiting = {side: set(army.flankers) for side, army in self.armies.items()}
        self._form_up(1, waiting)
        self._ambush()
        while not self._over():
            self.rounds += 1
            self._call_flankers(waiting)
            for side, army in self.armies.items():
                if army.due:
                    come_in(self.clash.host(side), (piece for piece, due in army.due.items() if due == self.rounds))
            self._form_up(self.rounds, waiting)
            if self.rules.combat.flak and not self.grant.at_sea:
                self.fire.flak(self.rounds, self._fires)
            self.fire.round(self.rounds, self._fires, self._over)
            if self._over():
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
        if self.rounds > 1 or self.grant.column is None:
            return True
        column = self.armies[self.grant.column]
        return piece not in column.before or piece in column.formed or piece in column.due

    def _form_up(self, number: int, waiting: dict[str, set[Piece]]) -> None:
        for side, army in self.armies.items():
            army.away = set(waiting[side])
            if number < self.light.aircraft_from:
                army.away.update([piece for piece in army.roster if piece.type in self.rules.aircraft])
            if army.due:
                army.away.update([piece for piece, due in army.due.items() if due > number])
            army.double_defence = self.covered(side, number)
            army.in_garrison = self._in_position(side) and self.clash.hex in self.rules.map.pp

    def _ambush(self) -> None:
        ambushers = []
        for side in self.grant.ambush:
            account = self.clash.accounts[side]
            if not self.light.ambush:
                self.clash.reasons.append(f"No ambush by {side} at {self.grant.time}.")
                account.note(no_ambush=NoAmbush.TIME)
                continue
            if out_scouted := self.out_scouted(side):
                self.clash.reasons.append(f"No ambush by {side}, being out-scouted.")
            # A force that never meant to ambush does not find out whether it could have.
            if not account.host.standing.ambush:
                account.note(no_ambush=NoAmbush.ORDERS)
            elif out_scouted:
                account.note(no_ambush=NoAmbush.OUT_SCOUTED)
            else:
                ambushers.append(side)
        if ambushers:
            lying = {p for side in ambushers for p in self.armies[side].roster if p.type in self.rules.troops}
            self.fire.round(0, lying.__contains__, self._over)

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
        return [side for side in self.armies if not self._stands(side)]

    def _over(self) -> bool:
        return not (self._stands(self.grant.attacker) and self._stands(self.grant.defender))

    def _stands(self, side: str) -> bool:
        """Whether a side has troops left on the field; at sea, ships. Supporting ships hold no hex."""
        if self.grant.at_sea:
            return self.armies[side].fields_any(self.rules.ships) and bool(self.clash.host(side).holders)
        return self.armies[side].fields_any(self.rules.troops)

    def _breaks_off(self, side: str) -> bool:
        limit, army = self.break_off(side), self.armies[side]
        holding = self.clash.host(side).holding_types
        line = [piece for piece in army.roster if piece.type in holding and piece not in army.supporters]
        if army.due:
            line = [piece for piece in line if army.due.get(piece, 0) <= self.rounds]
        why = Breaks.LOSSES if army.has_lost(limit, line if self.rules.edition > 1 else None) else self.wants_out(side)
        if why is None:
            return False
        cornered = self.cornered(side)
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
            hinder(set(army.roster) - army.seen - army.due.keys(), clash.hex, Hindrance.OVER_TOO_SOON, self.grant.time)
            clash.accounts[side].came = [p for p in (*army.supporters, *army.due) if p in army.seen]
            for piece in (*army.seen, *clash.host(side).pieces):
                piece.fought = True
        for side in losers:
            host = clash.host(side)
            if not host.holders:
                clash.reasons.append(f"The force of {side} was destroyed.")
                finish = Finish.SWEPT if finish is Finish.BROKE_OFF else finish
            elif self._walled_in(side):
                clash.reasons.append(f"The walls were lost, and what was left of the garrison of {side} surrendered.")
                for piece in host.holders:
                    self.field.reduce(piece, 0, Cause.SURRENDER)
            elif self.grant.assault:
                clash.reasons.append(f"The assault failed, and {side} went back to the siege: {_WHY[finish]}.")
            elif self.exits.leave(clash.accounts[side], Cause.BATTLE):
                clash.reasons.append(f"Withdrawal of {side}: {_WHY[finish]}.")
            else:
                noun = self.field.rules.map.noun
                clash.reasons.append(f"No legal {noun} for {side} to withdraw to, so both forces stay.")
        for account in clash.accounts.values() if clash.called else ():
            self.field.events += (back := make_room(self.field, clash, account.host))
            account.note(aftermath=(*account.conduct.aftermath, *back))
        camps = {
            side: dict.fromkeys([*account.sides, *sorted([piece.side for piece in account.came])])
            for side, account in clash.accounts.items()
        }
        standing = [side for side in self.armies if clash.host(side).holders]
        clash.battle = Battle(
            **asdict(self.grant.between(camps)),
            rounds=self.rounds,
            fighters=tuple([f for side, army in self.armies.items() for f in army.fighters() if f.side in camps[side]]),
            volleys=tuple(self.fire.volleys),
            flank_rolls=tuple(self.flank_rolls),
            finish=finish,
            held=standing[0]
            if len(standing) == 1
            else self.grant.defender
            if standing and self.grant.assault
            else None,
            beaten=tuple(losers),
            cornered=tuple(side for side in losers if side in standing and not self.grant.assault),
            drawn=self.drawn,
        )


_WHY = {
    Finish.SWEPT: "it had nothing left on the field",
    Finish.BROKE_OFF: "it broke off",
    Finish.NIGHTFALL: "both remained after the last round, and it was not the holder",
    Finish.TABLETOP: "it did not hold the field",
}
