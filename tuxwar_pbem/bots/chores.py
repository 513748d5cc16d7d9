"""What every style does alike: the set-up, repairs, and turning resources into pp."""

from collections.abc import Container
from functools import lru_cache

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.game.units import by_hex


def deploy(pad: Pad) -> None:
    """Fill every free city, richest first, with the first type that may start there."""
    setup = pad.rules.sides[pad.view.side].setup
    for city in sorted(pad.view.cities, key=lambda city: -pad.rules.map.pp[city]):
        any(pad.work(deploy=code, at=city) for code in (setup.types if setup else ()))


@lru_cache(maxsize=1 << 10)
def full_cv(rules: Rules, side: str, code: str) -> int:
    """The most that reinforcement can make of a block."""
    steps = rules.units[code].steps
    cap = min((rule.max_cv for rule in rules.build_rules(side, code) if rule.max_cv), default=steps[-1])
    return max((cv for cv in steps if cv <= cap), default=steps[0])


def repair_and_convert(pad: Pad, keep_cut: Container[Place] = ()) -> None:
    for place, stack in by_hex(pad.view.units).items():
        if place in pad.draft.markers and place not in keep_cut:
            pad.work(repair=place)
        resources = [unit.id for unit in stack if pad.rules.units[unit.type].duty is Duty.RESOURCE]
        if place in pad.draft.pp:
            for each in resources:
                pad.work(convert=each)
        elif len(resources) > 1:
            pad.work(merge=[*resources[:2]])
