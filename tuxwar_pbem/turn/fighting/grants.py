"""Settling the roles in a battle, and what its cell grants to each side."""

from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.map import segment
from tuxwar_pbem.game.matrix import Cell, Role, Terms
from tuxwar_pbem.game.terms import Time
from tuxwar_pbem.turn.field import Field
from tuxwar_pbem.turn.hosts import Clash, Host

_ATTACKER, _DEFENDER = Role.ATTACKER, Role.DEFENDER


def grant_battle(field: Field, clash: Clash, cell: Cell, attacker: Host, defender: Host) -> None:
    terms = cell.battle or Terms()
    thrown: dict[str, tuple[int, ...]] = {}
    if terms.dice_for_attack and not clash.opening:
        thrown, attacker, defender = _dice_for_attack(field, clash, attacker, defender)
    side = {_ATTACKER: attacker.side, _DEFENDER: defender.side}
    on_land = not attacker.at_sea
    picks_time = None if clash.opening or terms.by_day else side[terms.picks_time]
    clash.grant = Grant(
        result=cell.result,
        attacker=attacker.side,
        defender=defender.side,
        flank_march=tuple(map(side.__getitem__, terms.flank_march)) if on_land and not clash.opening else (),
        ambush=tuple(map(side.__getitem__, terms.ambush)) if on_land else (),
        terrain=tuple(map(side.__getitem__, terms.terrain)) if on_land else (),
        first_move=side[terms.first_move],
        picks_time=picks_time,
        column=side[terms.column] if terms.column else None,
        fires_first=side[terms.fires_first],
        defends_terrain=side[terms.defends_terrain],
        dug_in=terms.dug_in and on_land,
        time=clash.host(picks_time).leader.standing.time if picks_time else Time.DAY,
        at_sea=not on_land,
        holder=clash.holder,
        attack_dice=thrown,
        corner=_corner(field, clash, side[terms.column]) if terms.column else None,
    )


def _dice_for_attack(
    field: Field, clash: Clash, one: Host, other: Host
) -> tuple[dict[str, tuple[int, ...]], Host, Host]:
    thrown: dict[str, tuple[int, ...]] = dict.fromkeys(sorted(clash.accounts), ())
    totals = {one: 0, other: 0}
    while totals[one] == totals[other]:
        for host, enemy in ((one, other), (other, one)):
            die = field.roll(
                f"encounter/{segment(clash.hex)}/{host.side} v {enemy.side}/attack/{len(thrown[host.side]) + 1}"
            )
            thrown[host.side] += (die,)
            totals[host] = die + field.rules.sides[host.side].aggression
    winner, loser = (one, other) if totals[one] > totals[other] else (other, one)
    clash.reasons.append(f"Die plus aggression: {winner.side} {totals[winner]}, {loser.side} {totals[loser]}.")
    return thrown, winner, loser


def _corner(field: Field, clash: Clash, side: str) -> int:
    label = f"encounter/{segment(clash.hex)}/{side} v {clash.other(side).host.side}/corner"
    south, east = field.roll(f"{label}/1") > 3, field.roll(f"{label}/2") > 3
    return (3 if east else 4) if south else (2 if east else 1)
