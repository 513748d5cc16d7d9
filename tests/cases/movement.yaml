- name: the quickest route goes round a forest that would end the move
  deploy: {mon: {0508: [AR-4]}}
  orders: {mon: [{units: [AR1], move: 0506}]}
  units: {mon: {AR1: {hex: 0506}}}

- name: a new order ends an old route
  deploy: {mon: {0408: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0908}]}
  then: [{mon: [{units: [IN1]}]}, {}]
  units: {mon: {IN1: {hex: 0608}}}

- name: those left on a route go on at their own pace
  deploy: {mon: {0408: [AR-4, AY-2]}}
  orders: {mon: [{units: [AR1, AY1], move: 0908}]}
  then: [{mon: [{units: [AY1]}]}]
  units: {mon: {AR1: {hex: 0808}, AY1: {hex: 0508}}}

- name: an old route halts short of a full stack
  deploy: {mon: {0408: [IN-4], 0808: [IN-1, IN-1, MK-1, MK-1]}}
  orders: {mon: [{units: [IN1], move: 0808}]}
  then: [{}]
  units: {mon: {IN1: {hex: 0708}}}

- name: a force that is turned back drops its route
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: [0808, 0908, 1008]}]}
  then: [{}]
  encounter: none
  units: {mon: {IN1: {hex: 0708}}}

- name: a road route stops at a bridge that fell behind its back
  deploy: {mon: {0909: [IN-1]}, rep: {1110: [AY-2], 1008: [IN-4]}}
  orders: {rep: [{units: [AY1], move: [1105, 1108, 0808], by: road}, {units: [IN1], demolish: 1008}]}
  then: [{}]
  units: {rep: {AY1: {hex: 1008}}}

- name: a road column may not pass through an enemy city
  deploy: {rep: {Luborz: [IN-4]}}
  orders: {rep: [{units: [IN1], move: 0408, by: road}]}
  refused: {rep: {1: terrain}}

- name: a bridge repaired on this sheet can be crossed at once
  scenario: {destroyed: [0908]}
  deploy: {mon: {0908: [IN-2]}}
  orders: {mon: [{units: [IN1], move: 1108, by: road}, {repair: 0908}]}
  units: {mon: {IN1: {hex: 1108}}}

- name: a refused move leaves no room for another
  deploy: {mon: {0508: [IN-1, IN-1, MK-1, MK-1], 0608: [IN-1, IN-1, MK-1, MK-1], 0408: [AR-1]}}
  orders: {mon: [{units: [AR1], move: 0508}, {units: [IN1], move: 0608}]}
  refused: {mon: {1: stacking, 2: stacking}}

- name: a build that overstacks is refused, unless the block marches out
  deploy: {rep: {Dalborg: [AY-1, AY-1, AY-1, AY-1], Pitagard: [IN-1, IN-1, IN-1, IN-1]}}
  orders: {rep: [{build: AR, at: Pitagard}, {build: MK, at: Dalborg}, {units: [MK1], move: 1108}]}
  refused: {rep: {1: stacking}}
  units: {rep: {AR1: gone, MK1: {hex: 1108}}}

- name: a place stands for its ground units and leaves the aircraft
  deploy: {mon: {Luborz: [IN-2, SU-1, FA-1]}}
  orders: {mon: [{units: Luborz, move: 0309}]}
  units: {mon: {IN1: {hex: 0309}, SU1: {hex: 0309}, FA1: {hex: 0310}}}

- name: a force is one class in one hex, and only some units can do some things
  deploy: {mon: {Luborz: [IN-2, FA-1, DD-1], 0408: [AR-1]}}
  orders:
    mon:
      - {units: [IN1, FA1], move: 0309}
      - {units: [IN1, AR1], move: 0309}
      - {units: [IN1], recon: 0309}
      - {units: [FA1], move: Bransk, by: road}
      - {units: [DD1], support: 0808}
      - {units: [FA1], move: Bransk, recon: 0408}
      - {units: [AR1], move: Atlantis, fall_back: 0312}
  refused: {mon: {1: conflict, 2: conflict, 3: limit, 4: limit, 5: range, 6: conflict, 7: unknown}}

- name: a convoy sails no more than six hexes of water
  deploy: {mon: {Luborz: [IN-1, MA-2, IN-2]}}
  orders: {mon: [{units: [MA1], move: 0303, by: sea}, {units: [IN2], move: 0304, by: sea}]}
  refused: {mon: {1: range}}
  units: {mon: {IN2: {hex: 0304}}}

- name: enemy ships turn a convoy back at the cost of a step
  deploy: {mon: {Bransk: [IN-1, AR-3, SU-1], Luborz: [IN-1]}, rep: {0207: [DD-1]}}
  orders: {mon: [{units: [AR1, SU1], move: [0209, Luborz], by: sea}], rep: [{units: [DD1], move: 0209}]}
  units: {mon: {AR1: {hex: 0308, cv: 2}, SU1: gone}}

- name: an escort that stays with the enemy lets a convoy through
  deploy: {mon: {Bransk: [IN-1, AR-3], Luborz: [IN-1], 0209: [DD-1]}, rep: {0209: [DD-1]}}
  orders: {mon: [{units: [AR1], move: [0209, Luborz], by: sea}]}
  units: {mon: {AR1: {hex: 0310, cv: 3}}}

- name: a convoy stays when enemy troops enter its port
  deploy: {mon: {Luborz: [AR-3]}, rep: {0410: [IN-1]}}
  orders: {mon: [{units: [AR1], move: Bransk, by: sea, stance: peacetime}], rep: [{units: [IN1], move: Luborz}]}
  units: {mon: {AR1: {hex: 0310, cv: 3}}, rep: {IN1: {hex: 0410}}}

- name: a repulsed landing goes back to its port
  deploy: {mon: {Bransk: [IN-1, MA-2]}, rep: {Tuxpan: [IN-4]}}
  orders: {mon: [{units: [MA1], move: Tuxpan, by: sea}]}
  encounter: {hex: 0303, results: [9], battle: null}
  units: {mon: {MA1: {hex: 0308, cv: 2}}}

- name: ships stop short of a canal that enemy troops hold
  deploy: {mon: {0501: [DD-6]}, rep: {0701: [IN-4]}}
  orders: {mon: [{units: [DD1], move: 0801}]}
  encounter: none
  units: {mon: {DD1: {hex: 0601}}}

- name: ships may not put in to an enemy port
  deploy: {mon: {0203: [DD-6]}}
  orders: {mon: [{units: [DD1], move: Tuxpan}]}
  refused: {mon: {1: terrain}}

- name: aircraft whose base falls while they are out divert
  deploy: {mon: {Nysa: [MB-2]}, rep: {0610: [IN-4]}}
  orders: {mon: [{units: [MB1], recon: 0808}], rep: [{units: [IN1], move: Nysa}]}
  owners: {Nysa: rep}
  units: {mon: {MB1: {hex: 0608, cv: 2}}}

- name: a force keeps the stance of its last order to hold
  deploy: {mon: {0608: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {rep: [{units: [IN1], stance: peacetime}]}
  then: [{mon: [{units: [IN1], move: 0808, give_battle: no}]}]
  encounter: {results: [10]}

- name: a force that has moved is defensive again
  deploy: {mon: {0608: [IN-4]}, rep: {0908: [IN-4]}}
  orders: {rep: [{units: [IN1], move: 0808, stance: scouting}]}
  then: [{mon: [{units: [IN1], move: 0808, give_battle: no}]}]
  encounter: {results: [9]}

- name: a force that moved cannot dig in on contact
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808, on_contact: defensive}], rep: [{units: [IN1], stance: cautious}]}
  encounter: {results: [7]}

- name: the first to arrive is the holder
  deploy: {mon: {0708: [IN-4]}, rep: {1008: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], move: 0808}]}
  units: {mon: {IN1: {hex: 0808}}, rep: {IN1: {hex: 0908}}}

- name: nobody withdraws to where an enemy came from
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], stance: retreat, fall_back: 0708}]}
  units: {rep: {IN1: {hex: 0709}}}

- name: a cornered retreat must fight an aggressive enemy
  deploy: {mon: {0702: [IN-4]}, rep: {0701: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0701, stance: aggressive}], rep: [{units: [IN1], stance: retreat}]}
  encounter: {results: [6, 2], battle: {attacker: mon}}

- name: reconnaissance overhead adds to a force's scouting
  deploy: {mon: {0708: [IN-1], Bransk: [IN-1, MB-2]}, rep: {0808: [IN-3]}}
  orders: {mon: [{units: [IN1], move: 0808}, {units: [MB1], recon: 0808}]}
  encounter: {results: [9], intel: {mon: detailed}}

- name: what an encounter taught is filed where the enemy went
  deploy: {mon: {0708: [MK-4]}, rep: {0808: [IN-4]}}
  orders: {rep: [{units: [IN1], move: 0708, stance: peacetime}], mon: [{units: [MK1], stance: scouting}]}
  sightings: {mon: {0808: detailed, 0708: none}}

- name: a sighting is dropped when the hex is seen empty
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  then: [{rep: [{units: [IN1], move: 1008}]}]
  sightings: {mon: {0808: none, 1008: none}}

- name: a city with troops of both sides is nobody's
  deploy: {mon: {Nysa: [IN-4]}, rep: {Nysa: [IN-4]}}
  owners: {Nysa: null}

- name: with no deploy order the mountain troops take the richest cities open to them
  scenario: {start_turn: 0}
  units: {rep: {MT1: {hex: 1105, cv: 4}, MT2: {hex: 1106, cv: 2}, IN1: {hex: 0310, cv: 4}}}

- name: nothing but deployment is ordered at set-up, and deployment only then
  scenario: {start_turn: 0}
  orders: {mon: [{units: [IN1], move: 0408}, {deploy: IN, at: Bransk}]}
  refused: {mon: {1: limit, 2: limit}}

- name: a merge of more than four steps is refused, and resources are never bought
  deploy: {rep: {Dalborg: [IN-3, IN-2, RS-1]}}
  orders: {rep: [{merge: [IN1, IN2]}, {reinforce: RS1}, {build: RS, at: Dalborg}, {convert: IN1}]}
  refused: {rep: {1: merge, 2: limit, 3: limit, 4: limit}}

- name: a new block takes the lowest free number
  deploy: {rep: {Dalborg: [IN-1, IN-1, IN-1]}}
  orders: {rep: [{merge: [IN3, IN2]}, {build: IN, at: Pitagard}]}
  units: {rep: {IN2: {hex: 1110, cv: 1}, IN3: {cv: 2}}}

- name: two landings that pass each other both go home
  deploy: {mon: {Bransk: [IN-4, IN-1]}, rep: {Tuxpan: [IN-4, IN-1]}}
  orders: {mon: [{units: [IN2], move: Tuxpan, by: sea}], rep: [{units: [IN2], move: Bransk, by: sea}]}
  units: {mon: {IN2: {hex: 0308}}, rep: {IN2: {hex: 0303}}}

- name: a convoy that never sailed has not moved, and so does not press an attack
  deploy: {mon: {Luborz: [AR-4]}, rep: {0410: [IN-1]}}
  orders: {mon: [{units: [AR1], move: Bransk, by: sea}], rep: [{units: [IN1], move: Luborz}]}
  encounter: {results: [7], battle: null}
