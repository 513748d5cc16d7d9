# Long roads and slow couriers, so that commanders are often out of touch. The Greens have no commands.
extends: standard-rules
title: The Long March
sides:
  blue: {name: Blues, mix: {IN: 8, AR: 4}}
  green: {name: Greens, mix: {IN: 4, AR: 1}}
  red: {name: Reds, mix: {IN: 6, AR: 3}}
relations: [[blue, green, allied]]
deployments:
  blue: {Ayr: [IN-4, AR-2], Fife: [IN-3, IN-2, AR-3], Kelso: [IN-3, AR-2]}
  green: {Oban: [IN-4, IN-2]}
  red: {Dun: [IN-4, AR-3], Ross: [IN-3, IN-2], Moor: [IN-3]}
commands:
  blue:
    duke: {name: The Duke, with: IN1}
    hay: {name: Marshal Hay, with: IN2, units: [IN2, IN3, AR2], cities: [Fife]}
    ash: {name: Colonel Ash, with: IN4, units: [IN4, AR3], cities: [Kelso]}
  red:
    tsar: {name: The Tsar, with: IN1}
    boyar: {name: The Boyar, with: IN2, units: [IN2, IN3]}
couriers: {speed: 2}
production: {from_turn: 1, step_cost: 1}
victory:
  goals: [{side: red, own: [Ayr, Oban]}, {side: [blue, green], own: [Moor]}]
map:
  places:
    Ayr: {at: [60, 60], pp: 4, owner: blue}
    Bath: {at: [190, 70]}
    Cork: {at: [320, 60]}
    Deal: {at: [450, 80]}
    Ely: {at: [580, 60]}
    Fife: {at: [700, 130], pp: 2, owner: blue}
    Goole: {at: [720, 250]}
    Hull: {at: [700, 370]}
    Ince: {at: [620, 470]}
    Jura: {at: [490, 520]}
    Kelso: {at: [360, 540], pp: 2, owner: blue}
    Leek: {at: [230, 520]}
    Nairn: {at: [110, 470]}
    Oban: {at: [50, 350], pp: 2, owner: green}
    Dun: {at: [420, 190]}
    Moor: {at: [390, 310], pp: 4, owner: red}
    Ross: {at: [560, 340]}
  links:
    - [Ayr, Bath, Cork, Deal, Ely, Fife, Goole, Hull, Ince, Jura, Kelso, Leek, Nairn, Oban]
    - [Deal, Dun, Moor, Ross, Hull]
    - {places: [Oban, Ayr], cost: 5, road: no}
