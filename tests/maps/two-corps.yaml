# Seven seats on three sides, with couriers, on hexes.
extends: standard-rules
title: Two Corps
diplomacy: yes
sides:
  west: {name: Westerners, mix: {IN: 9, AR: 4, FA: 2, DD: 2}}
  east: {name: Easterners, mix: {IN: 8, AR: 3, DB: 2, DD: 2}}
  north: {name: Northerners, mix: {IN: 6, AR: 2}}
relations: [[east, north, allied]]
deployments:
  west: {Alder: [IN-4, AR-3, FA-2, DD-2], Birch: [IN-3, AR-2], 0505: [IN-3, IN-2], 0508: [IN-4, AR-3]}
  east: {Cedar: [IN-4, AR-3, DB-2, DD-2], 0706: [IN-3, AR-2], 0809: [IN-3, IN-2]}
  north: {Damson: [IN-4, AR-2], 0703: [IN-3, IN-2]}
commands:
  west:
    king: {name: The King, with: IN1}
    left: {name: General Left, with: IN3, units: [IN2, IN3, IN4, AR2], cities: [Birch]}
    right: {name: General Right, with: IN5, units: [IN5, AR3]}
  east:
    khan: {name: The Khan, with: IN1}
    bey: {name: The Bey, with: IN2, units: [IN2, IN3, IN4, AR2]}
  north:
    jarl: {name: The Jarl, with: IN1}
    thane: {name: The Thane, with: IN2, units: [IN2, IN3]}
couriers: {speed: 3}
production: {from_turn: 1, step_cost: 1}
victory:
  goals: [{side: west, own: [Cedar, Damson]}, {side: [east, north], own: [Alder, Birch]}]
map:
  terrain: |
    ~ ~ . . . . . . . . . ~
    ~ . . . f . . . . . . ~
    ~ . . . . . . . . . . ~
    ~ . . . . . f . m . . ~
    ~ . . . . . . . m . . ~
    ~ . . f . . . . . . . ~
    ~ . . . . . . . . . . ~
    ~ . . . . . . . f . . ~
    ~ . . . . . . . . . . ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
  cities:
    Alder: {hex: 0208, pp: 4, owner: west}
    Birch: {hex: 0303, pp: 3, owner: west}
    Cedar: {hex: 1108, pp: 4, owner: east}
    Damson: {hex: 1002, pp: 3, owner: north}
    Elm: {hex: 0606, pp: 2}
  roads:
    - [Alder, Elm, Cedar]
    - [Birch, Elm, Damson]
