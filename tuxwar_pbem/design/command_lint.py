"""What is legal in a scenario's `commands`, but probably not meant."""

from collections.abc import Iterator

from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import General
from tuxwar_pbem.truth.state import State


def lint_commands(scenario: Scenario, state: State) -> Iterator[str]:
    rules = scenario.rules
    for written in scenario.generals:
        side, general = rules.seats[written.seat], state.generals[written.seat]
        for city in written.cities:
            if state.world.owners[city] != side:
                yield (
                    f"{general.name} is given {rules.map.name(city)}, which the {rules.sides[side].name} do not own "
                    "at the start, so the gift is void. Take it off his `cities`."
                )
        yield from _of_blocks(scenario, state, written, side)


def _of_blocks(scenario: Scenario, state: State, written: General, side: str) -> Iterator[str]:
    rules, general = scenario.rules, state.generals[written.seat]
    escort = next((unit for unit in state.units[side] if unit.id == general.unit), None)
    if all(unit.command != general.seat for unit in state.units[side]):
        if not _will_have_blocks(scenario, general, side):
            yield f"{general.name} starts with no block and no city, so he has nothing to order. Give him some `units`."
    elif escort and escort.command != general.seat:
        yield (
            f"{general.name} is with {escort.label}, which is under {rules.seat_name(escort.command)}, and must go "
            "where it is sent. Put him with a block of his own, unless you mean it."
        )


def _will_have_blocks(scenario: Scenario, general: General, side: str) -> bool:
    arrivals = (arrival for event in scenario.events for arrival in event.arrive)
    return (
        bool(general.cities)
        or general.seat == scenario.rules.chief(side)
        or any(a.command == general.seat for a in arrivals)
    )
