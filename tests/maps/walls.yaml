# A fortress on the road between two capitals, and a free town with a garrison of its own.
extends: standard-rules
title: The Walls
start_turn: 1
sides:
  north: {name: Northerners, mix: {IN: 10, AR: 4, SU: 2, MB: 2}}
  south: {name: Southerners, mix: {IN: 10, AR: 4, SU: 2, MB: 2}}
  guilds: {name: Guilds, independent: yes}
map:
  places:
    Norton: {at: [100, 0], pp: 4, owner: north}
    Heath: {at: [100, 100]}
    Keep: {at: [100, 200], pp: 3, owner: south}
    Ford: {at: [100, 300]}
    Sutton: {at: [100, 400], pp: 4, owner: south}
    Moor: {at: [220, 140]}
    Freetown: {at: [300, 220], pp: 2, owner: guilds}
    Marsh End: {at: [220, 300]}
    Mill: {at: [0, 100], pp: 1, owner: guilds}
  links:
    - [Norton, Heath, Keep, Ford, Sutton]
    - [Heath, Moor, Freetown, Marsh End, Ford]
    - [Heath, Mill, Keep]
sieges:
  walls: {Keep: 2, Freetown: 1, Norton: 3, Sutton: 3}
  surrender: 6
deployments:
  north: {Heath: [IN-4, IN-4, AR-4], Norton: [IN-2]}
  south: {Keep: [IN-3, IN-2], Sutton: [IN-4, AR-4, AR-4]}
  guilds: {Freetown: [IN-2], Mill: [IN-1]}
victory:
  goals: [{pp: 11}]
