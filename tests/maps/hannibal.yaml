# A map of places with seasons, weather, events, points and a treasury.
extends: standard-rules
title: Over the Alps
calendar: {starts: "Autumn, 218 BC", turn: season}
last_turn: Winter 215 BC
seasons:
  winter: {move: -1, sailing: no, attrition: 3, sea_attrition: 2, die: [snow, snow, snow, fair, fair, fair]}
weather:
  kinds:
    fair: {}
    rain: {move: -1}
    snow: {sight: -1}
  die: [fair, fair, fair, fair, rain, rain]
  fixed: {Summer 216 BC: rain}
points:
  each_turn: {Capua: 1, Cannae: 1}
  holding: {Rome: 5}
  battle: 2
treasury: {limit: 12, start: {carthage: 4}}
production: {from_turn: 1, step_cost: 1}
sides:
  carthage: {name: Carthaginians, mix: {IN: 6, AR: 2, DD: 1}}
  rome: {name: Romans, mix: {IN: 8, DD: 1}}
deployments:
  carthage: {Turin: [IN-4, IN-4, AR-3], Genoa: [IN-2, DD-2]}
  rome: {Rome: [IN-4, IN-3], Capua: [IN-2], Ostia: [DD-2]}
events:
  - {turn: Spring 217 BC, side: carthage, arrive: {Turin: [IN-4]}, tell: "The Gauls rise for you.", foretold: yes}
  - {turn: 2, until: 6, chance: 2, side: rome, pp: 5, tell: "The Senate votes a levy."}
  - {taken: Cannae, by: carthage, pp: {Capua: 1}, tell: "Capua wavers.", foretold: yes}
victory:
  goals: [{points: 20}, {side: carthage, own: [Rome]}]
map:
  places:
    Turin: {at: [100, 60], pp: 3, owner: carthage}
    Genoa: {at: [150, 130], pp: 1, owner: carthage}
    Trebia: {at: [220, 70]}
    Apennines: {at: [290, 150], terrain: forest}
    Trasimene: {at: [340, 230]}
    Rome: {at: [360, 320], pp: 3, owner: rome}
    Ostia: {at: [300, 350], pp: 1, owner: rome}
    Picenum: {at: [440, 210]}
    Cannae: {at: [560, 340], pp: 1}
    Capua: {at: [460, 400], pp: 2, owner: rome}
    Ligurian Sea: {at: [130, 230], terrain: sea}
    Tyrrhenian Sea: {at: [210, 360], terrain: sea}
  links:
    - [Genoa, Turin, Trebia, Apennines, Trasimene, Rome, Capua, Cannae, Picenum, Apennines]
    - [Rome, Ostia]
    - [Genoa, Ligurian Sea, Tyrrhenian Sea, Ostia]
