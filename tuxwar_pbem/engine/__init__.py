"""A whole game as one immutable value. Running, replay, simulation and the bots all play through it."""
