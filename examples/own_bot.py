"""A bot of your own, against a side that sends no orders: python examples/own_bot.py

The bot is given a View and its options, and never the Game, so it knows only what a player would.
"""

from collections.abc import Callable

from tuxwar_pbem import Game, ReceiptLine, View

Order = dict[str, str | int | list[str]]


def land_grabber(view: View, options: list[Order], check: Callable[[list[Order]], list[ReceiptLine]]) -> list[Order]:
    """Leave one block in each city, and march the other troops on the nearest city that is not ours."""
    board = view.rules.map
    targets = [city for city in board.pp if city not in view.cities]
    guards = {unit.hex: unit.id for unit in view.units if unit.hex in view.cities and unit.type in view.rules.troops}
    orders: list[Order] = []
    for unit in view.units:
        marches = [each for each in options if each.get("units") == [unit.id] and "move" in each and "by" not in each]
        if marches and targets and unit.type in view.rules.troops and unit.id not in guards.values():
            best = min(marches, key=lambda march: min(board.distance(str(march["move"]), city) for city in targets))
            orders.append(best | {"stance": "aggressive"})
    # Each option is legal by itself, but together they may overstack a place.
    return [order for order, verdict in zip(orders, check(orders), strict=True) if verdict.accepted]


def play(game: Game, seat: str) -> Game:
    orders = land_grabber(game.view(seat), game.options(seat), lambda orders: game.check(seat, orders))
    return game.step({seat: orders})


game = Game.new("tux-war", seed="trial")
while game.turn <= 4 and not game.over:
    game = play(game, "monarchists")
    view = game.view("monarchists")
    print(f"Turn {view.turn}: {len(view.cities)} cities, {sum(unit.cv for unit in view.units)} CV")
print(f"The {game.winner} have won." if game.winner else "The war goes on.")
