"""Mail about a tabletop battle that waits. Each is made from one side's briefing."""

from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.friends.allies import WAITING
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.mail.message import ShortMail
from tuxwar_pbem.reports.phrases import Voice


def _battle(rules: Rules, briefing: Briefing, turn: int) -> str:
    enemy = Voice(rules).all_of(briefing.grant.camp(briefing.grant.other(briefing.side)))
    return f"Your battle of turn {turn} with {enemy} {at(rules.map, briefing.hex)}"


def _limit(dice_at: str | None) -> str:
    return f" If the umpire has no result by {dice_at}, the dice will fight it." if dice_at else ""


def postponed(rules: Rules, briefing: Briefing, turn: int, dice_at: str | None) -> ShortMail:
    text = (
        f"{_battle(rules, briefing, turn)} is postponed, and the campaign goes on. {WAITING}\n\n"
        f"Play it when you can, by your latest briefing. Its result takes effect in the turn in which it comes."
    )
    return ShortMail(f"The battle {at(rules.map, briefing.hex)} is postponed", text + _limit(dice_at))


def reminder(rules: Rules, briefing: Briefing, turn: int, dice_at: str | None, *, holds_turn: bool) -> ShortMail:
    cost = "The turn is waiting for it." if holds_turn else "The blocks in it take no orders until then."
    text = f"{_battle(rules, briefing, turn)} still has no result. Please play it, and report it. {cost}"
    return ShortMail(f"Reminder: the battle {at(rules.map, briefing.hex)}", text + _limit(dice_at))


def left_to_dice(rules: Rules, briefing: Briefing, turn: int) -> ShortMail:
    text = (
        f"{_battle(rules, briefing, turn)} is left to the dice, so you need not play it. Your next report tells of it."
    )
    return ShortMail(f"The dice will fight the battle {at(rules.map, briefing.hex)}", text)


def called_off(rules: Rules, briefing: Briefing, turn: int) -> ShortMail:
    text = (
        f"{_battle(rules, briefing, turn)} is off, after a change by the umpire. You need not play it, and any blocks "
        "that you had in it can take orders again."
    )
    return ShortMail(f"The battle {at(rules.map, briefing.hex)} is off", text)
