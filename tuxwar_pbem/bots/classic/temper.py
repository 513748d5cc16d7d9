"""The classic style's habits, as numbers. They were tuned by play between bots, and are the same for every side."""

# Guessing at the enemy.
BLOCK_CV = 2.9
"""The usual strength of a block, from which a bare contact's is guessed."""
UNSEEN = 0.25
"""The garrison of a city that nobody has looked at lately, as a share of a bare contact."""
REFILL = 0.8
"""The share of its missing steps that an enemy block buys back before it is met again."""
DISTANT = 0.25
"""What an enemy counts for as a threat when it is two turns away, not one."""
FRONT = 1.6
"""Within this many turns of an enemy city, an assault may come unseen."""

# What places are worth, in pp.
VICTORY = 24.0
"""A goal. It is shared among the cities that are still wanted for it."""
KEEP = 2.0
"""How much more it matters to keep a city that a goal needs than it would to take it."""
DEPOT = 12.0
"""Being able to build the whole counter mix. It is shared among the cities that build rules name."""
STRAY = 0.4
"""A city that no goal needs, for each of its pp."""
BLOCKADE = 80.0
"""Lying off a port that has one way to the sea, for each of its pp."""

# Defence.
GUARD_VITAL = 0.85
"""The CV kept in a city whose loss would end the game, for each CV that could assault it."""
GUARD = 0.75
"""The same for another city, from the troops that the assaults leave."""
FULL_GUARD = 6.0
"""The worth below which a city gets only part of that guard."""
EXPOSED = 12.0
"""The threat, in CV, above which a ship or an aircraft is not garrison enough."""
PRESSED = 5.0
"""The threat, in CV, above which aircraft cover a garrison."""

# Attack. Prospects are as `odds.prospects` gives them.
NERVE = 0.2
"""The least prospects at which a city of great worth is assaulted."""
CAUTION = 0.7
"""How much better they must be for a city of little worth."""
MOP_UP = 2.2
"""The least prospects at which garrisons come out against a force in the open."""
SALLY = 1.6
"""The same, for troops that no city needs."""
AMPLE = 3.0
"""The prospects at which no more troops are added."""

# The march.
PARTY = 4
"""How many free troops it takes to open one more front."""
WORN = 0.6
"""The share of its full CV at or below which a block goes back for steps."""
WARINESS = 0.15
"""The turns of progress that a force gives up to avoid halting beside an equal enemy."""
