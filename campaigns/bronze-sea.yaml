# The Bronze Sea, an invented ancient world for a miniatures club. The campaign sets battles up, and the table settles them.
extends: standard-rules
title: The Bronze Sea
story: >-
  All the tin of the known world is sold at Kassiter, on the isthmus where ships are hauled from one half of the Bronze
  Sea to the other. Its last king has died without an heir, and the city and its four vassals have only their militias.
  The Arvans are coming down from their hills, the Sarkans in from the steppe, and the Meruvians up from their river.
  The Thessids, who would rather buy than fight, have made terms with two of the three, and are counting their spears.
public_setup: no
diplomacy: yes
battles: tabletop
choices: ask
symbols: ancient

# Four years, with three winters between them.
calendar: "Spring, 1200 BC"
last_turn: Autumn 1197 BC
seasons:
  winter: {move: -1, sailing: no, attrition: 3, sea_attrition: 3}

# Rows are in firing order. `points` is army points for each CV, so four full blocks make an army of 340 to 460.
units:
  GA: {name: galleys, class: naval, move: 4, hits: {naval: 2}, scout: 2, points: 20}
  LH: {name: light horse, class: ground, move: 4, hits: {ground: 1}, scout: 4, points: 20, pursues: 2}
  HO: {name: horse, class: ground, move: 3, hits: {ground: 2}, scout: 2, points: 30}
  HM: {name: hillmen, class: ground, move: 2, hits: {ground: 2}, scout: 2, points: 25, invades: yes, reinforced_anywhere: yes,
       at_home_in: {forest: 3, marsh: 3, mountain: 3}}
  FT: {name: foot, class: ground, move: 2, hits: {ground: 2}, scout: 1, points: 25, invades: yes, reinforced_anywhere: yes}
  BG: {name: baggage, class: ground, move: 2, duty: supply, points: 0, reinforced_anywhere: yes}

stacking: {ground: 4, air: 1, naval: 3}

movement: {stopped_by: [forest, marsh, mountain], road: 5, convoy: 4, rebase: 1}

sides:
  arvans:
    name: Arvans
    colour: cc79a7
    aggression: 3
    mix: {FT: 5, HM: 2, HO: 2, LH: 1, GA: 1, BG: 1}
    merges: [FT, HM]
  sarkans:
    name: Sarkans
    colour: d9700e
    aggression: 4
    mix: {FT: 3, HO: 3, LH: 3, GA: 1, BG: 1}
    merges: [LH]
  meruvians:
    name: Meruvians
    colour: "333333"
    aggression: 2
    mix: {FT: 4, HO: 2, LH: 1, GA: 2, BG: 1}
    merges: [FT]
  thessids:
    name: Thessids
    colour: 1f4e9c
    aggression: 1
    mix: {FT: 5, HO: 2, LH: 1, GA: 3, BG: 1}
    merges: [FT]
  free-cities:
    name: Free Cities  # nobody plays them
    colour: 7a6a3a
    independent: yes

# Any other pair is at war, and so is every realm with the free cities.
relations:
  - [thessids, arvans, peace]
  - [thessids, sarkans, peace]

# Each realm has 22 CV of troops. Its horse is one march from Kassiter, and its foot is two.
deployments:
  arvans:
    Dun Arva: [FT-4, HM-4, BG-2]
    Belisk: [HO-4, LH-2, FT-4, FT-4, GA-2]
  sarkans:
    Sarkand: [FT-4, LH-4, BG-2]
    Olbara: [HO-4, LH-4, HO-3, FT-3, GA-2]
  meruvians:
    Meru: [FT-4, FT-3, BG-2]
    Napkha: [HO-4, LH-3, FT-4, FT-4, GA-2]
  thessids:
    Thessa: [FT-4, FT-4, BG-2]
    Ialyra: [HO-4, LH-2, FT-4, FT-4, GA-3]
  free-cities:
    Kassiter: [FT-3]
    Varn Gate: [HM-2]
    Zerzun: [LH-2]
    Elektris: [FT-1]
    Kyprene: [FT-2]

# The capitals and the three free cities of the mainland have walls. Each figure is the seasons that its stores last.
sieges:
  walls: {Kassiter: 2, Dun Arva: 3, Sarkand: 3, Meru: 3, Thessa: 3, Varn Gate: 1, Zerzun: 1}
  surrender: 5

# Up to 6 pp can be saved, and the Thessids have some put by.
treasury: {limit: 6, start: {thessids: 4}}

events:
  - turn: Winter 1200 BC
    side: thessids
    arrive: {Ialyra: [{FT-4: Island Spears}]}
    tell: The Thessids have hired the Island Spears, who have come ashore at Ialyra.
    foretold: yes
    public: yes

# The free cities pay tribute every season. A capital counts only for whoever holds it, and a skirmish not at all.
points:
  each_turn: {Kassiter: 2, Varn Gate: 1, Zerzun: 1, Elektris: 1, Kyprene: 1}
  holding: {Dun Arva: 5, Sarkand: 5, Meru: 5, Thessa: 5}
  battle: 2
  least_cv: 6

# If nobody has got there by the last turn, the most points win. Allies do not add theirs up.
victory:
  goals:
    - {points: 45}
  alone: yes

map:
  terrain: |
    m m f m f m . m . . d d d
    ~ f . . . f . . . . . . d
    ~ ~ f ~ . . . . . w . . ~
    ~ ~ ~ ~ ~ . f . ~ ~ ~ ~ ~
    ~ . f ~ ~ . . . ~ ~ ~ . ~
    ~ ~ ~ ~ ~ . m . ~ ~ m ~ ~
    ~ f ~ . . . . . . . ~ ~ ~
    ~ . . . f . . w . . . . d
    ~ ~ m m f m d d d . d d d
  cities:
    Dun Arva: {hex: "0302", pp: 3}
    Belisk: {hex: "0503", pp: 1}
    Sarkand: {hex: "1102", pp: 3}
    Olbara: {hex: "0903", pp: 1}
    Meru: {hex: "1108", pp: 3}
    Napkha: {hex: "0907", pp: 1}
    Thessa: {hex: "0308", pp: 3}
    Ialyra: {hex: "0507", pp: 1}
    # The free cities: the prize in the middle, and one between each pair of neighbours.
    Kassiter: {hex: "0705", pp: 3}
    Varn Gate: {hex: "0701", pp: 2}
    Zerzun: {hex: "0709", pp: 2}
    Elektris: {hex: "0205", pp: 2}
    Kyprene: {hex: "1205", pp: 2}
  towns:
    Corvo: "0303"
    Tanai: "1203"
  roads:
    # Each realm's road to Kassiter.
    - ["0303", "0302", "0402", "0503", "0603", "0604", "0705"]
    - ["1203", "1202", "1102", "1002", "0903", "0803", "0804", "0705"]
    - ["1108", "1007", "0907", "0806", "0805", "0705"]
    - ["0308", "0407", "0507", "0606", "0605", "0705"]
    # The pass road in the north, and the caravan road in the south.
    - ["0503", "0602", "0702", "0802", "0903"]
    - ["0702", "0701"]
    - ["0507", "0607", "0708", "0807", "0907"]
    - ["0708", "0709"]
  rivers:
    Arva: [["0401", "0502"], ["0402", "0502"], ["0402", "0503"]]
    Sark: [["0901", "1001"], ["0902", "1001"], ["0902", "1002"], ["0903", "1002"], ["0903", "1003"]]
    Iteru: [["0909", "1009"], ["0909", "1008"], ["0908", "1008"], ["0908", "1007"], ["0907", "1007"]]
    Ladon: [["0408", "0508"], ["0407", "0508"], ["0407", "0507"]]
  canals:
    The Slipway: ["0505", "0605", "0705", "0804", "0905"]
