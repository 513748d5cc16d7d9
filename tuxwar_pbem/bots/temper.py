"""The opponent's habits, as numbers. They were tuned by play between bots, and none is a rule of the game."""

BLOCK_CV = 2.9
"""The average strength of a block in the enemy's counter mix, from which a bare contact's is guessed."""
UNSEEN = 0.25
"""The garrison of a city that nobody has looked at lately, as a share of a bare contact."""
DEPOT = 6.0
"""The worth, in pp, of the cities that a build rule names. It is shared among those that the side owns."""
REFILL = 0.8
"""The share of its missing steps that an enemy block is taken to buy back each turn."""
RELIEF = 0.0
"""The share of the enemy near a target that is expected to join its defence."""
DISTANT = 0.25
"""What an enemy counts for as a threat when it is two turns away, not one."""
VICTORY = 24.0
"""The worth of a goal, in pp. It is shared among the cities that are still wanted for it."""

GUARD_VITAL = 0.85
"""The CV kept in a city whose loss would end the game, for each CV that threatens it."""
GUARD_FIRST = 0
"""The same for another city, before any troops are spared for an assault."""
GUARD_AFTER = 0.75
"""The same, from the troops that the assaults leave."""
EXPOSED = 12
"""The threat, in CV, above which a ship or an aircraft is not garrison enough."""

NERVE = 0.2
"""The least prospects at which a place of great worth is attacked."""
CAUTION = 0.7
"""How much better the prospects must be for a place of little worth."""
AMPLE = 3.0
"""The prospects at which no more troops are added to an assault."""
HASTE = 1.0
"""How strongly near objectives are preferred to far ones."""
PARTY = 4
"""How many free troops it takes to open one more front."""
WORN = 0.6
"""The share of its full CV at or below which a block goes back for steps."""
WARINESS = 0.15
"""The turns of progress that a force gives up to avoid halting beside an equal enemy."""
STRAY = 0.4
"""What a city that no goal needs is worth, for each of its pp."""
RALLY = 1.0
"""How a threatened city of its own ranks as an objective, against one to be taken."""
FIELD = 1.6
"""The worth of beating a force in the open."""
FLANK = 0
STORM = 0.5
BREAK = 50
SCOUT = 0
PRESSED = 5
TOPUP = 0
STAKE = 6
SMALL = 0
BFIRST = 0
LATENT = 1.0
FRONT = 1.6
LOOK = 7
KEEP = 2.0
RECON = 0
LEAST = 2
DETOUR = 0
TRUST = 2
BLOCKADE = 80
SEA = "scouting"
SHIP = 3
MOP = 2.2
