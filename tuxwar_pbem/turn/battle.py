"""A battle, by the automatic rules or from a tabletop result."""

from msgspec.structs import astuple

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
        self.armies = {grant.attacker: self._muster(grant.attacker), grant.defender: self._muster(grant.defender)}
        self._holding = self.rules.ships if grant.at_sea else self.rules.troops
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
        helpers = clash.support and [p for p in clash.support if camp_for(self.field, clash, p.side) == side]
        for piece in helpers:
            clash.helpers.add(piece.side)
        pieces = host.pieces + helpers
        if not self.light.aircraft_from:
            hinder((p for p in pieces if p.type in rules.aircraft), clash.hex, Hindrance.NO_FLYING, self.grant.time)
            pieces = [piece for piece in pieces if piece.type not in rules.aircraft]
        roster = muster(rules, clash.hex, pieces)
        army = Army(side, roster, helpers, self._flankers(side, roster))
        if side == self.grant.column and rules.edition > 1:
            army.formed = [piece for piece in roster if piece.type in rules.troops and piece.stance is not host.stance]
        if clash.called:
            called = [piece for piece in clash.called if camp_for(self.field, clash, piece.side) == side]
            for piece in muster(rules, clash.hex, called):
                army.expect(piece, clash.called[piece])
        return army

    def _flankers(self, side: str, roster: list[Piece]) -> list[Piece]:
        rules, clash, orders = self.rules, self.clash, self.clash.host(side).orders
        flankers = [p for p in roster if p.id in orders.get(p.side, AT_REST).flank and p.type in rules.troops]
        if flankers:
            troops = sum(piece.cv for piece in roster if piece.type in rules.troops)
            too_many = 100 * sum(piece.cv for piece in flankers) > rules.combat.flank_share * troops
            if bar := self._bars_flank(side) or (NoFlank.TOO_MANY if too_many else None):
                clash.accounts[side].note(no_flank=bar)
                why = "it is too large a share of the troops" if too_many else "this battle allows none"
                clash.reasons.append(f"No flank march for {side}: {why}.")
                return []
        return flankers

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
        if not self.clash.opening:
            return None
        host = self.clash.host(side)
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
        waiting = {side: set(army.flankers) for side, army in self.armies.items() if army.flankers}
        self._form_up(1, waiting)
        self._ambush()
        if self._over():
            return Finish.SWEPT, self._swept()
        while True:
            self.rounds += 1
            if waiting:
                self._call_flankers(waiting)
            for side, army in self.armies.items() if self.clash.called else ():
                come_in(self.clash.host(side), (piece for piece, due in army.due.items() if due == self.rounds))
            if self.rounds > 1 or waiting:
                self._form_up(self.rounds, waiting)
            silent = self._in_column() if self.rounds == 1 else ()
            if self.rules.combat.flak and not self.grant.at_sea:
                self.fire.flak(self.rounds, silent)
            self.fire.round(self.rounds, silent, self._over)
            if self._over():
                return Finish.SWEPT, self._swept()
            if leaving := list(filter(self._breaks_off, self.armies)):
                loser = leaving[0] if len(leaving) == 1 else self._gives_ground()
                winner = self.armies[self.grant.other(loser)]
                pursue(self.rules, self.clash, self.fire, self.rounds, winner, self.armies[loser])
                return Finish.BROKE_OFF, [loser]
            if self.rounds == self.light.rounds:
                return Finish.NIGHTFALL, [self._gives_ground()]

    def _in_column(self) -> list[Piece]:
        """Those that cannot fire in the first round."""
        if self.grant.column is None:
            return []
        column = self.armies[self.grant.column]
        return [piece for piece in column.roster if piece not in column.formed and piece not in column.due]

    def _form_up(self, number: int, waiting: dict[str, set[Piece]]) -> None:
        for side, army in self.armies.items():
            army.away = set(waiting.get(side, ()))
            if number < self.light.aircraft_from:
                army.away.update([piece for piece in army.roster if piece.type in self.rules.aircraft])
            if army.due:
                army.away.update([piece for piece, due in army.due.items() if due > number])
            if number <= 2:  # Cover changes only after the first round.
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
            lying = [p for side in ambushers for p in self.armies[side].roster if p.type in self.rules.troops]
            silent = [piece for army in self.armies.values() for piece in army.roster if piece not in lying]
            self.fire.round(0, silent, self._over)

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
        return self.armies[side].fields_any(self._holding) and (not self.grant.at_sea or self.clash.host(side).holds)

    def _breaks_off(self, side: str) -> bool:
        limit, army = self.break_off(side), self.armies[side]
        line = army.roster
        if self.rules.edition > 1:
            line = [piece for piece in line if piece.type in self._holding and piece not in army.supporters]
            if army.due:
                line = [piece for piece in line if army.due.get(piece, 0) <= self.rounds]
        why = Breaks.LOSSES if army.has_lost(limit, line) else self.wants_out(side)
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
            if len(army.seen) < len(army.roster):
                late = set(army.roster) - army.seen - army.due.keys()
                hinder(late, clash.hex, Hindrance.OVER_TOO_SOON, self.grant.time)
            clash.accounts[side].came = list(filter(army.seen.__contains__, (*army.supporters, *army.due)))
            for piece in (*army.seen, *clash.host(side).pieces):
                piece.fought = True
        for side in losers:
            host = clash.host(side)
            if not host.holds:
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
        clash.battle = self._record(finish, losers)

    def _record(self, finish: Finish, losers: list[str]) -> Battle:
        grant, camps, fighters, standing = self.grant, {}, [], []
        for side, army in self.armies.items():
            account = self.clash.accounts[side]
            camps[side] = account.sides
            if account.came:
                camps[side] = tuple(dict.fromkeys([*account.sides, *sorted([piece.side for piece in account.came])]))
            fighters += army.fighters(camps[side])
            if account.host.holds:
                standing.append(side)
        if grant.allies or len(camps[grant.attacker]) > 1 or len(camps[grant.defender]) > 1:
            grant = grant.between(camps)
        return Battle(
            *astuple(grant),
            rounds=self.rounds,
            fighters=tuple(fighters),
            volleys=tuple(self.fire.volleys),
            flank_rolls=tuple(self.flank_rolls),
            finish=finish,
            held=standing[0] if len(standing) == 1 else grant.defender if standing and grant.assault else None,
            beaten=tuple(losers),
            cornered=() if grant.assault else tuple(filter(standing.__contains__, losers)),
            drawn=self.drawn,
        )


_WHY = {
    Finish.SWEPT: "it had nothing left on the field",
    Finish.BROKE_OFF: "it broke off",
    Finish.NIGHTFALL: "both remained after the last round, and it was not the holder",
    Finish.TABLETOP: "it did not hold the field",
}
