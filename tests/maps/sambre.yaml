# A map of places with three sides, two of which have commands.
extends: standard-rules
title: The Sambre
diplomacy: yes
sides:
  french: {name: French, mix: {IN: 8, AR: 3}}
  anglo: {name: Anglo-Dutch, mix: {IN: 6, AR: 2}}
  prussians: {name: Prussians, mix: {IN: 5, AR: 1}}
relations: [[anglo, prussians, allied]]
deployments:
  french:
    Beaumont: [IN-4: Imperial Guard, IN-3: "I Corps (d'Erlon)", AR-3: Cuirassiers]
    Philippeville: [IN-3: III Corps (Vandamme), IN-2, AR-2]
  anglo: {Brussels: [IN-4, AR-2], Nivelles: [IN-3, IN-2]}
  prussians: {Namur: [IN-4, IN-3], Liege: [IN-3]}
commands:
  french:
    napoleon: {name: Napoleon, with: IN1}
    ney: {name: Marshal Ney, with: IN2, units: [IN2, AR1], successors: [Reille]}
    grouchy: {name: Grouchy, with: IN3, units: [IN3, IN4, AR2], cities: [Philippeville]}
  anglo:
    wellington: {name: Wellington, with: IN1}
    orange: {name: Prince of Orange, with: IN2, units: [IN2, IN3]}
production: {from_turn: 1, step_cost: 1}
victory:
  goals: [{side: french, own: [Brussels, Liege]}, {side: [anglo, prussians], own: [Beaumont]}]
map:
  places:
    Beaumont: {at: [200, 520], pp: 4, owner: french}
    Philippeville: {at: [400, 540], pp: 3, owner: french}
    Thuin: {at: [220, 430]}
    Charleroi: {at: [330, 400], pp: 1}
    Quatre Bras: {at: [330, 290]}
    Ligny: {at: [430, 320]}
    Nivelles: {at: [220, 270], pp: 1, owner: anglo}
    Waterloo: {at: [300, 180]}
    Brussels: {at: [290, 70], pp: 4, owner: anglo}
    Wavre: {at: [430, 160]}
    Namur: {at: [560, 370], pp: 2, owner: prussians}
    Liege: {at: [720, 220], pp: 3, owner: prussians}
  links:
    - [Beaumont, Thuin, Charleroi, Quatre Bras, Waterloo, Brussels]
    - [Beaumont, Philippeville, Charleroi, Ligny, Wavre, Brussels]
    - [Thuin, Nivelles, Quatre Bras, Ligny, Namur, Liege, Wavre]
    - [Nivelles, Waterloo]
