# Which code a refused order gets, and which order of two is refused.

- name: unknown comes before foreign, and foreign before conflict
  deploy: {mon: {0408: [IN-4], 0508: [AR-4]}}
  orders:
    mon: [{units: [AR9], move: 0312}, {units: [IN1, AR1], move: 0312}, {units: [IN1], move: 0312, stance: furious}]
  refused: {mon: {1: unknown, 2: foreign, 3: unknown}}

- name: conflict comes before stance, and stance before stacking
  deploy: {mon: {0408: [IN-4, AR-4], 0508: [MK-1, MK-1, MK-1, MK-1]}}
  orders:
    mon:
      - {units: [IN1], move: 0409}
      - {units: [IN1], move: 0407, stance: defensive}
      - {units: [AR1], move: 0508, stance: defensive}
  refused: {mon: {2: conflict, 3: stance}}

- name: every order that names a foreign hex is refused as foreign
  deploy: {mon: {Luborz: [IN-1, FA-1, MB-1, AR-1, MK-1]}}
  orders:
    mon:
      - {build: CA, at: 0312}
      - {repair: 0312}
      - {reinforce: IN1, from: 0312}
      - {units: [FA1], recon: 0312}
      - {units: [MB1], support: 0211}
      - {units: [AR1], fall_back: 0412}
      - {units: [MK1], demolish: 0412}
      - {units: [IN1], move: [0312, 0311]}
  refused: {mon: {1: foreign, 2: foreign, 3: foreign, 4: foreign, 5: foreign, 6: foreign, 7: foreign, 8: foreign}}

- name: limit comes before build-location, which comes before supply, which comes before cost
  deploy: {mon: {1308: [DD-6], 1309: [DD-6]}, rep: {0808: [AR-1]}}
  orders:
    rep:
      - {build: AR, at: Bransk}
      - {build: MK, at: Bransk}
      - {build: MK, at: Turek, cv: 4}
      - {reinforce: AR1, steps: 4}
      - {reinforce: AR1, from: Turek}
  refused: {rep: {1: limit, 2: build-location, 3: supply, 4: limit, 5: build-location}}

- name: cost comes before stacking
  deploy: {rep: {Pitagard: [IN-1, IN-1, IN-1, IN-1]}}
  orders: {rep: [{build: IN, at: Pitagard, cv: 3}]}
  refused: {rep: {1: cost}}

- name: merge and engineering come before limit
  scenario: {start_turn: 1}
  deploy: {rep: {0808: [IN-3, IN-3]}}
  orders: {rep: [{merge: [IN1, IN2]}, {repair: 0808}]}
  refused: {rep: {1: merge, 2: engineering}}

- name: only troops that stand at a bridge can demolish it
  deploy: {mon: {0608: [IN-4], Luborz: [FA-1], 0908: [SU-2]}}
  orders:
    mon:
      - {units: [IN1], demolish: 0908}
      - {units: [FA1], demolish: Luborz}
      - {units: [SU1], demolish: 0908}
  refused: {mon: {1: engineering, 2: engineering, 3: engineering}}

- name: a hex off the map and a type that does not exist are unknown
  deploy: {mon: {0408: [IN-4]}}
  orders:
    mon: [{units: [IN1], move: 1513}, {build: ZZ, at: Bransk}, {units: [IN1], time: teatime}, {merge: [RS1, RS2]}]
  refused: {mon: {1: unknown, 2: unknown, 3: unknown, 4: unknown}}

- name: a refused order leaves its unit free for a later one
  deploy: {mon: {0408: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0208}, {units: [IN1], move: 0508}]}
  refused: {mon: {1: terrain}}
  units: {mon: {IN1: {hex: 0508}}}

- name: an order to hold is a movement order too
  deploy: {mon: {0408: [IN-4, AR-4]}}
  orders: {mon: [{units: 0408, stance: aggressive}, {units: [AR1], move: 0508}]}
  refused: {mon: {2: conflict}}

- name: of two moves that overstack a hex the last written is refused
  deploy: {mon: {0508: [MK-1, MK-1, MK-1], 0408: [IN-1], 0608: [IN-1]}}
  orders: {mon: [{units: [IN2], move: 0508}, {units: [IN1], move: 0508}]}
  refused: {mon: {2: stacking}}
  units: {mon: {IN2: {hex: 0508}, IN1: {hex: 0408}}}

- name: of a move and a build that overstack a city the last written is refused
  deploy: {rep: {Dalborg: [AY-1, AY-1, AY-1], 1108: [IN-1], Pitagard: [IN-1, IN-1, IN-1], 1109: [IN-1]}}
  orders:
    rep:
      - {units: [IN1], move: Dalborg}
      - {build: MK, at: Dalborg}
      - {build: AR, at: Pitagard}
      - {units: [IN5], move: Pitagard}
  refused: {rep: {2: stacking, 4: stacking}}

- name: a build refused for stacking costs nothing
  deploy: {rep: {Pitagard: [IN-1, IN-1, IN-1, IN-1]}}
  orders: {rep: [{build: AR, at: Pitagard, cv: 2}, {reinforce: IN1, steps: 2, from: Pitagard}]}
  refused: {rep: {1: stacking}}
  units: {rep: {IN1: {cv: 3}}}

- name: stacking counts where a long march ends this turn
  deploy: {mon: {0408: [IN-4, IN-4], 0608: [MK-1, MK-1, MK-1, MK-1]}}
  orders: {mon: [{units: [IN1], move: [0508, 0608, 0708]}, {units: [IN2], move: [0409, 0509, 0609]}]}
  refused: {mon: {1: stacking}}

- name: a full stack may be passed through, and joined by supply and resources
  deploy: {mon: {0408: [IN-4, SU-1, RS-1], 0508: [MK-1, MK-1, MK-1, MK-1]}}
  orders: {mon: [{units: [IN1], move: [0508, 0608]}, {units: [SU1, RS1], move: 0508}]}
  units: {mon: {IN1: {hex: 0608}, SU1: {hex: 0508}, RS1: {hex: 0508}}}

- name: two full stacks may change places
  deploy: {mon: {0408: [IN-1, IN-1, IN-1, IN-1], 0508: [MK-1, MK-1, MK-1, MK-1]}}
  orders: {mon: [{units: 0408, move: 0508}, {units: 0508, move: 0408}]}
  units: {mon: {IN4: {hex: 0508}, MK4: {hex: 0408}}}

- name: aircraft on a mission keep their room at the base
  deploy: {mon: {Bransk: [IN-1, FA-1, FA-1], Luborz: [MB-1]}}
  orders: {mon: [{units: [FA1], recon: 0508}, {units: [MB1], move: Bransk}]}
  refused: {mon: {2: stacking}}

- name: a merge makes room in a full stack
  deploy: {rep: {Dalborg: [IN-1, IN-1, IN-1, IN-1], 1108: [AR-1]}}
  orders: {rep: [{units: [AR1], move: Dalborg}, {merge: [IN1, IN2]}]}
  units: {rep: {AR1: {hex: 1208}}}

- name: a move is not refused for a stack that an old route would fill
  deploy: {mon: {0408: [IN-4], 0808: [MK-1, MK-1, MK-1], 0908: [AR-1]}}
  orders: {mon: [{units: [IN1], move: 0808}]}
  then: [{mon: [{units: [AR1], move: 0808}]}]
  units: {mon: {IN1: {hex: 0708}, AR1: {hex: 0808}}}

- name: a hex that starts overstacked may hold
  deploy: {mon: {0508: [MK-1, MK-1, MK-1, MK-1, AR-1]}}
  orders: {mon: [{units: 0508, stance: cautious}]}
  units: {mon: {AR1: {hex: 0508}}}

- name: a road move starts and ends on a road
  deploy: {mon: {0409: [IN-4], 0508: [AR-4, MK-4]}}
  orders:
    mon:
      - {units: [IN1], move: 0808, by: road}
      - {units: [AR1], move: 0809, by: road}
      - {units: [MK1], move: Dalborg, by: road}
  refused: {mon: {1: terrain, 2: terrain, 3: terrain}}
