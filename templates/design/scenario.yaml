# A scenario to make your own. It can be played as it stands, so change a little at a time.
# After each change: `tuxwar scenario check FILE`. To see the map: `tuxwar scenario map FILE`.
# A # starts a comment. Indent with spaces, and keep the keys of one list or table in line.

# Takes movement, scouting, combat, supply, production, stacking and the stance matrix from the standard rules.
# A top-level key that you give here replaces the standard one whole. To alter a part of one, put it under `changes`.
extends: standard-rules
# changes:
#   movement: {road: 4}

title: The Border War
story: >-
  Two realms claim the market town on the river between them.

public_setup: no          # yes shows everyone where the others start
battles: automatic        # tabletop pauses the turn, so that you can fight each battle with miniatures
choices: standing-orders  # ask pauses the turn, so that players can choose after reading their intelligence
diplomacy: no             # yes lets sides make peace, ally and declare war
symbols: ancient          # or horse-and-musket, or modern: what the counters show

# Pairs of sides that start at peace or allied. Any other pair is at war.
# relations:
#   - [westerners, easterners, peace]

# Each type has a code of up to four letters, and they fire in this order.
#   class   ground, naval or air
#   move    hexes a turn
#   hits    the highest die that hits each class; a block rolls one die for each point of its strength, or CV
#   scout   scouting points for each CV
#   points  army points on a tabletop for each CV
units:
  SH: {name: ships, class: naval, move: 4, hits: {naval: 2}, scout: 2, points: 20}
  HO: {name: horse, class: ground, move: 3, hits: {ground: 2}, scout: 3, points: 30}
  FT: {name: foot, class: ground, move: 2, hits: {ground: 2}, scout: 1, points: 25, invades: yes}

# Two or more. Players write a side's key, such as westerners, in their orders.
sides:
  westerners:
    name: Westerners            # a plural: reports put "the" before it
    colour: 1f4e9c
    aggression: 3               # added to the die for who attacks when both are Aggressive
    mix: {FT: 4, HO: 2, SH: 1}  # the most blocks of each type that it may have on the map
  easterners:
    name: Easterners
    colour: d9700e
    aggression: 1
    mix: {FT: 4, HO: 2, SH: 1}

# Side, then a place's name or hex, then blocks. FT-4 is foot at CV 4; a block has CV 1 to 4.
# A side starts as owner of each city that it has a block in.
deployments:
  westerners:
    Westhaven: [FT-4, FT-3, HO-3, SH-2]
  easterners:
    Eastport: [FT-4, FT-3, HO-3, SH-2]

# Any one goal wins. A goal may ask for cities (`own`), a total of pp, or both; add `side` to keep it to one side.
victory:
  goals:
    - {own: [Westhaven, Eastport]}
    - {own: [Midford], pp: 7}

# A hex is its column, then its row: 0204 is the second across and the fourth down. Even columns sit half a hex lower.
map:
  # ~ sea   . clear   d desert   f forest   w marsh   m mountain
  terrain: |
    m m f . m . f f m
    f . . . . . . . f
    . . f . . . f . .
    . . . . . . . . .
    ~ ~ ~ . w . ~ ~ ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~
  # A city has production points (pp) to spend on blocks each turn. Add `owner: SIDE` to give away an empty one.
  cities:
    Westhaven: {hex: "0204", pp: 3}
    Eastport: {hex: "0804", pp: 3}
    Midford: {hex: "0503", pp: 2}
    Highcastle: {hex: "0501", pp: 1}
    Fenby: {hex: "0505", pp: 1}
  # A town has no pp and no owner. On the coast it is a port, as a city is.
  towns:
    Saltcote: "0405"
  # A road finds its own way from name to name. To steer it, put a hex between them.
  roads:
    - [Westhaven, Midford, Eastport]
    - [Highcastle, Midford, Fenby, Saltcote]
  # A river runs between hexes, by each town or hex that you list. A road across it is a bridge.
  rivers:
    Mere: ["0601", Midford, "0605"]
  # Terrain of your own, with a symbol to use in the grid:
  # terrain_types:
  #   hedges: {symbol: h, like: forest, cost: 2, cover: yes}
