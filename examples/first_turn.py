"""Play the Tux War's set-up and first turn, and print what one seat learns: python examples/first_turn.py"""

from tuxwar_pbem import Game

game = Game.new("tux-war", seed="trial").step({})  # With no sheet, the Republicans get the default set-up.

orders = [
    {"units": ["EAR1", "MK1"], "move": "Santa Rosa"},
    {"units": ["BB1"], "move": "Nysa"},
]
for verdict in game.check("monarchists", orders):
    print("OK" if verdict.accepted else f"Refused ({verdict.code})", verdict.message, sep=": ")

game = game.step({"monarchists": orders})
view = game.view("monarchists")
print(f"Turn {view.turn} is played.")
for sighting in view.sightings:
    if sighting.turn == view.turn:
        print(f"Seen at {view.rules.map.label(sighting.hex)}: {sighting.level}")
