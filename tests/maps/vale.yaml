# A hex map with terrain of its own, and roads and rivers that find their own way.
extends: standard-rules
title: The Vale
sides:
  west: {name: Westerners, mix: {IN: 6, AR: 2, MT: 1, FA: 1}}
  east: {name: Easterners, mix: {IN: 6, AR: 2, MT: 1, FA: 1}}
deployments:
  west: {Westby: [IN-4, AR-3, MT-2, FA-2]}
  east: {Eastby: [IN-4, AR-3, FA-2]}
victory:
  goals: [{own: [Westby, Eastby]}]
map:
  terrain_types:
    bocage: {symbol: b, like: forest, colour: a8c070, cost: 2, cover: yes}
    peaks: {symbol: "^", like: mountain, colour: e8e8f0, impassable: yes}
    fen: {symbol: x, like: marsh, stops: yes}
  terrain: |
    . . . m m . . . . . . f f .
    . . . ^ ^ . . . . . . . f .
    . . . ^ ^ . . . . f f . . .
    . . . ^ . . . . . f f . . .
    . . . . . . . . . . . . . .
    . b b . . . . . . . x x . .
    . b b . . . . . . . x x . .
    . . . . . . . . . . . . . .
    ~ ~ ~ ~ . . . . . . ~ ~ ~ ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
  cities:
    Westby: {hex: "0203", pp: 3}
    Eastby: {hex: "1304", pp: 3}
    Midford: {hex: "0705", pp: 2}
  towns:
    Highwell: "0801"
    Mouth: "0809"
    Fenside: "1307"
    Old Mill: "0308"
  resources: [Old Mill]
  rivers:
    Lode: [Highwell, Midford, Mouth]
    Brook: ["1406", "1005", Midford]
  roads:
    - [Westby, Midford, Eastby]
    - [Westby, Old Mill, Mouth]
    - [Highwell, Eastby, Fenside]
    - [Old Mill, Fenside]
