# Lines of supply, control, and what production draws on them.

- name: the first two hexes of a line cross rivers and mountains
  scenario: {destroyed: [0908]}
  deploy: {mon: {1007: [IN-4], 1108: [AR-4]}}
  units: {mon: {IN1: {cv: 4}, AR1: {cv: 4}}}

- name: a cut bridge ends a line along the road
  scenario: {destroyed: [0908]}
  deploy: {mon: {1209: [IN-4]}}
  units: {mon: {IN1: {cv: 3}}}

- name: a bridge demolished this turn cuts supply at once
  deploy: {mon: {1209: [IN-4], 0908: [IN-4]}}
  orders: {mon: [{units: [IN2], demolish: 0908}]}
  units: {mon: {IN1: {cv: 3}, IN2: {cv: 4}}}

- name: a line cannot join the sea on an open coast
  deploy: {mon: {0603: [IN-4]}}
  units: {mon: {IN1: {cv: 3}}}

- name: an enemy supply unit on the road cuts nothing
  deploy: {mon: {0908: [IN-4]}, rep: {0408: [SU-4]}}
  units: {mon: {IN1: {cv: 4}}}

- name: a city taken this turn supplies its captors
  deploy: {mon: {0811: [IN-4, IN-4]}}
  orders: {mon: [{units: [IN1], move: Turek}]}
  units: {mon: {IN1: {cv: 4}, IN2: {cv: 4}}}

- name: a contested city supplies nobody
  deploy: {mon: {Turek: [IN-4]}, rep: {Turek: [IN-4]}}
  units: {mon: {IN1: {cv: 3}}, rep: {IN1: {cv: 3}}}

- name: ships, supply and resources need no supply
  deploy: {mon: {0705: [SU-2, RS-2], 1412: [DD-6]}}
  units: {mon: {SU1: {cv: 2}, RS1: {cv: 2}, DD1: {cv: 6}}}

- name: aircraft need supply
  deploy: {mon: {Crossways: [FA-3]}, rep: {0408: [IN-4]}}
  units: {mon: {FA1: {cv: 2}}}

- name: the last step of a supply unit still pays for the stack
  deploy: {mon: {0705: [IN-4, AR-4, SU-1]}}
  units: {mon: {IN1: {cv: 4}, AR1: {cv: 4}, SU1: gone}}

- name: a supply unit is no garrison
  deploy: {mon: {Nysa: [IN-4, SU-4]}}
  orders: {mon: [{units: [IN1], move: 0410}]}
  owners: {Nysa: rep}

- name: a Republican supply unit does not take a city from an aircraft
  deploy: {mon: {Nysa: [FA-1]}, rep: {0610: [SU-4]}}
  orders: {rep: [{units: [SU1], move: Nysa}]}
  owners: {Nysa: mon}

- name: an aircraft may relieve a garrison
  deploy: {mon: {Nysa: [IN-4], Bransk: [IN-1, FA-1]}}
  orders: {mon: [{units: [IN1], move: 0410}, {units: [FA1], move: Nysa}]}
  owners: {Nysa: mon}

- name: a contested Bransk is no victory
  deploy: {mon: {Bransk: [IN-4]}, rep: {Bransk: [IN-4]}}
  owners: {Bransk: null}
  winner: null

- name: nobody wins at set-up
  scenario: {start_turn: 0}
  garrisons: no
  deploy: {mon: {Luborz: [IN-4]}}
  winner: null

- name: when both sides qualify Bransk decides
  deploy:
    mon:
      {Tuxpan: [IN-1], San Carlos: [IN-1], Santa Rosa: [IN-1], Tynn: [MK-1], Stavern: [MK-1], Sogheim: [MK-1],
       Dalborg: [AY-1], Pitagard: [MK-1], Turek: [AR-1], Bransk: [AR-1]}
  orders: {mon: [{units: [AR2], move: 0408}]}
  winner: rep

- name: a step is paid for by the nearest city that can pay
  deploy: {rep: {1107: [IN-1]}}
  orders: {rep: [{reinforce: IN1, steps: 2}, {build: IN, at: Stavern}]}
  units: {rep: {IN1: {cv: 3}, IN2: {hex: 1106}}}

- name: infantry cannot draw on a city that it does not trace to
  deploy: {rep: {1108: [IN-1]}}
  orders: {rep: [{reinforce: IN1, from: Turek}]}
  refused: {rep: {1: supply}}

- name: infantry in a city may draw on another, and armour may not
  deploy: {rep: {Pitagard: [IN-1, AR-1]}}
  orders: {rep: [{reinforce: IN1, from: Dalborg}, {reinforce: AR1, from: Dalborg}]}
  refused: {rep: {2: build-location}}

- name: a city cannot spend more than its pp
  deploy: {rep: {Stavern: [IN-1]}}
  orders: {rep: [{build: IN, at: Stavern, cv: 2}]}
  refused: {rep: {1: cost}}

- name: a conversion pays only for the orders below it
  deploy: {rep: {Pitagard: [RS-2]}}
  orders:
    rep:
      - {build: IN, at: Pitagard, cv: 3}
      - {convert: RS1}
      - {build: IN, at: Pitagard, cv: 4}
      - {build: IN, at: Pitagard, cv: 2}
      - {build: SU, at: Pitagard}
  refused: {rep: {1: cost, 5: cost}}
  units: {rep: {IN1: {cv: 4}, IN2: {cv: 2}}}

- name: a repair does not open a line of supply for the same sheet
  scenario: {destroyed: [0908]}
  deploy: {mon: {1209: [IN-1], 0908: [IN-1]}}
  orders: {mon: [{repair: 0908}, {reinforce: IN1, from: Bransk}]}
  refused: {mon: {2: supply}}

- name: a supply unit may repair, and a town builds and converts nothing
  scenario: {destroyed: [0908]}
  deploy: {mon: {0908: [SU-1], Crossways: [RS-2]}}
  orders: {mon: [{repair: 0908}, {build: IN, at: Crossways}, {convert: RS1}, {repair: 0908}]}
  refused: {mon: {2: build-location, 3: build-location, 4: engineering}}
  destroyed: []

- name: a destroyer is paid for by the step and has no CV 3
  deploy: {mon: {Luborz: [DD-2]}}
  orders: {mon: [{build: DD, at: Bransk, cv: 3}, {reinforce: DD1, steps: 2}, {build: IN, at: Luborz}]}
  refused: {mon: {1: limit}}
  units: {mon: {DD1: {cv: 6}}}

- name: Monarchist marines add steps only in the naval cities
  deploy: {mon: {Nysa: [MA-1], Tuxpan: [DD-1], 0207: [CA-1]}}
  orders: {mon: [{reinforce: MA1}, {reinforce: DD1}, {reinforce: CA1, from: Bransk}, {build: MT, at: Bransk}]}
  refused: {mon: {1: build-location, 2: build-location, 3: build-location, 4: limit}}

- name: a border city that the Monarchists do not own is no source, even for elite armour
  deploy: {mon: {Bransk: [EAR-2, FA-1]}}
  orders: {mon: [{reinforce: EAR1}, {reinforce: FA1}]}
  refused: {mon: {1: supply, 2: supply}}

- name: a merge frees a block for a build below it
  deploy: {rep: {1108: [IN-1, IN-1, IN-1, IN-1], 1109: [IN-1, IN-1, IN-1, IN-1], 1107: [IN-1, IN-1, IN-1, IN-1]}}
  orders: {rep: [{build: IN, at: Dalborg}, {merge: [IN1, IN2, IN3]}, {build: IN, at: Dalborg}]}
  refused: {rep: {1: limit}}
  units: {rep: {IN1: {cv: 3}, IN2: {hex: 1208}, IN3: gone}}

- name: a merge on turn 1 joins one type in one hex
  scenario: {start_turn: 1}
  deploy: {rep: {1108: [IN-1, IN-1, RS-1, MT-1, MT-1], 1109: [IN-1]}}
  orders: {rep: [{merge: [IN1, IN3]}, {merge: [IN1, RS1]}, {merge: [MT1, MT2]}, {merge: [IN1, IN1]}, {merge: [IN1, IN2]}]}
  refused: {rep: {1: merge, 2: merge, 3: merge, 4: merge}}
  units: {rep: {IN1: {cv: 2}, RS2: gone}}

- name: a resource centre starts a new block beside a full one
  deploy: {mon: {1212: [IN-4, RS-4]}}
  units: {mon: {RS1: {cv: 4}, RS2: {hex: 1212, cv: 1}}, rep: {RS1: gone}}

- name: a resource centre starts nothing from an empty pool
  deploy: {rep: {1108: [RS-1, RS-1, RS-1, RS-1, RS-1, RS-1]}}
  units: {rep: {RS7: gone}}

- name: a resource grows after a merge and before it marches
  deploy: {rep: {1212: [RS-1, RS-2]}}
  orders: {rep: [{merge: [RS1, RS2]}, {units: [RS1], move: 1211}]}
  units: {rep: {RS1: {hex: 1211, cv: 4}, RS2: gone}}

- name: only infantry and mountain troops are deployed, in cities and within the mix
  scenario: {start_turn: 0}
  orders:
    rep:
      - {deploy: AR, at: Dalborg}
      - {deploy: IN, at: Crossways}
      - {deploy: IN, at: Bransk}
      - {deploy: MT, at: Tynn}
      - {deploy: MT, at: Stavern}
      - {deploy: MT, at: Sogheim}
  refused: {rep: {1: limit, 2: build-location, 3: build-location, 6: limit}}
  units: {rep: {IN1: gone, RS1: gone}}

- name: troops that starve leave their charges to the enemy, who takes the city only next turn
  deploy: {mon: {Turek: [IN-1, RS-2, FA-3]}, rep: {Turek: [IN-4]}}
  units: {mon: {RS1: gone, FA1: {not_hex: 0812}}}
  owners: {Turek: null}

- name: aircraft back from a mission leave when their guard starves
  deploy: {mon: {Turek: [IN-1, FA-3]}, rep: {Turek: [IN-4]}}
  orders: {mon: [{units: [FA1], recon: 0810}]}
  units: {mon: {FA1: {not_hex: 0812}}}
