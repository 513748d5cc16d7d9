# A small map of places, with one of everything that such a map can have.
extends: standard-rules
title: The Marches
sides:
  north: {name: Northerners, mix: {IN: 8, AR: 2, AY: 2, MA: 1, DD: 2, FA: 1, DB: 1, SU: 2, RS: 2}}
  south: {name: Southerners, mix: {IN: 8, AR: 2, AY: 2, MA: 1, DD: 2, FA: 1, DB: 1, SU: 2, RS: 2}}
deployments:
  north: {Norham: [IN-4, AR-3, FA-2, DD-2], Ashby: [IN-3, AY-2]}
  south: {Sutton: [IN-4, AR-3, DB-2], St Ives: [IN-3, MA-2, DD-2]}
victory:
  goals: [{side: north, own: [Sutton]}, {side: south, own: [Norham]}]
map:
  places:
    Norham: {at: [120, 60], pp: 4, owner: north, board: Upland}
    Ashby: {at: [330, 90], pp: 2, owner: north, board: Upland}
    Coldwell: {at: [520, 110], resource: yes}
    Hart Wood: {at: [210, 190], terrain: forest}
    Bridgend: {at: [340, 230]}
    High Fell: {at: [540, 270], terrain: mountain}
    Midford: {at: [340, 320], pp: 2}
    Reedmere: {at: [200, 340], terrain: marsh}
    Château-Gris: {at: [480, 430]}
    St Ives: {at: [130, 470], pp: 2, owner: south, board: Lowland}
    Sutton: {at: [360, 520], pp: 4, owner: south, board: Lowland}
    Gull Isle: {at: [20, 270], pp: 1}
    Outland: {at: [640, 400], foreign: yes}
  links:
    - [Norham, Ashby, Bridgend]
    - [Midford, Château-Gris, Sutton, St Ives]
    - {places: [Bridgend, Midford], river: Wend}
    - {places: [Ashby, Coldwell], cost: 2}
    - {places: [Norham, Hart Wood, Bridgend], road: no}
    - {places: [Hart Wood, Reedmere], road: no, river: Wend}
    - {places: [Midford, Reedmere, St Ives], road: no}
    - {places: [Coldwell, High Fell], road: no, cost: 2}
    - {places: [High Fell, Château-Gris], cost: 7}
    - [Château-Gris, Outland]
    - {places: [Norham, Gull Isle, St Ives], sea: yes, cost: 2}
