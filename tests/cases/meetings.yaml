# Who holds a hex, what stance a mixed force takes, and where the others go.

- name: a force that starts with an enemy may leave
  deploy: {mon: {0808: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0608}]}
  encounter: none
  units: {mon: {IN1: {hex: 0608}}}

- name: a force that follows one marching away does not catch it
  deploy: {mon: {0608: [IN-4]}, rep: {0708: [IN-4]}}
  orders: {mon: [{units: [IN1], move: [0708, 0808]}], rep: [{units: [IN1], move: [0808, 0908]}]}
  encounter: none
  units: {mon: {IN1: {hex: 0808}}, rep: {IN1: {hex: 0908}}}

- name: a supply unit that was there first holds nothing
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [SU-1], 0908: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], move: 0808}]}
  units: {mon: {IN1: {hex: 0708}}, rep: {IN1: {hex: 0908}}}

- name: friends who join the holder stay with it
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4], 1008: [IN-2]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN2], move: 0808}]}
  units: {mon: {IN1: {hex: 0708}}, rep: {IN1: {hex: 0808}, IN2: {hex: 0808}}}

- name: a garrison relieved in the impulse that the enemy comes is no holder
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4], 0908: [IN-4]}}
  orders:
    mon: [{units: [IN1], move: 0808}]
    rep: [{units: [IN1], move: 0807}, {units: [IN2], move: 0808}]
  units: {mon: {IN1: {hex: 0708}}, rep: {IN1: {hex: 0807}, IN2: {hex: 0908}}}

- name: forces turned back go each the way it came
  deploy: {mon: {0708: [IN-2], 0809: [IN-2]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}, {units: [IN2], move: 0808, fall_back: 0709}]}
  units: {mon: {IN1: {hex: 0708}, IN2: {hex: 0809}}}

- name: a tie of stances goes to scouting before defensive
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-2, IN-2]}}
  orders: {mon: [{units: [IN1], move: 0808, on_contact: cautious}], rep: [{units: [IN2], stance: scouting}]}
  encounter: {results: [8]}

- name: standing choices come from the strongest unit in the stance that prevails
  deploy: {mon: {0708: [IN-3], 0809: [IN-2], 0709: [AY-4]}, rep: {0808: [IN-4]}}
  orders:
    mon:
      - {units: [IN2], move: 0808, give_battle: yes}
      - {units: [IN1], move: 0808, give_battle: no}
      - {units: [AY1], move: 0808, stance: peacetime, give_battle: yes}
  encounter: {results: [9], battle: null}

- name: of equal units the one that fires last makes the choices
  deploy: {mon: {0708: [AR-2], 0809: [IN-2]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [AR1], move: 0808, give_battle: no}, {units: [IN1], move: 0808, give_battle: yes}]}
  encounter: {results: [9], battle: {attacker: mon}}

- name: attrition falls on the type that fires last, then the lowest id
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [AR-3, IN-3, IN-3, SU-2]}}
  orders: {mon: [{units: [IN1], move: 0808, stance: aggressive}], rep: [{units: 0808, stance: retreat, fall_back: 0908}]}
  units: {rep: {AR1: {cv: 3}, IN1: {cv: 2}, IN2: {cv: 3}, SU1: {cv: 2, hex: 0908}}}

- name: a pursuer is only as fast as its slowest unit
  deploy: {mon: {0708: [AR-4, IN-1]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: 0708, move: 0808, stance: aggressive}], rep: [{units: [IN1], stance: retreat}]}
  encounter: {results: [6], battle: null}

- name: an enemy just over two thirds is not weaker
  deploy: {mon: {0708: [MK-3, AY-3, AY-3, IN-2]}, rep: {0808: [IN-4, AY-4]}}
  orders: {mon: [{units: 0708, move: 0808}]}
  encounter: {results: [9], intel: {mon: detailed}, battle: null}

- name: an enemy of exactly two thirds is weaker
  deploy: {mon: {0708: [MK-3]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [MK1], move: 0808}]}
  encounter: {results: [9], battle: {attacker: mon}}

- name: an enemy of exactly three halves is stronger
  deploy: {mon: {0708: [MK-2]}, rep: {0808: [IN-3]}}
  orders: {mon: [{units: [MK1], move: 0808, on_contact: {stronger: retreat}}], rep: [{units: [IN1], stance: cautious}]}
  encounter: {results: [7, 11]}

- name: a cautious force that has not moved keeps its stance against a weaker enemy
  deploy: {mon: {0808: [MK-4]}, rep: {0908: [IN-1]}}
  orders: {mon: [{units: [MK1], stance: cautious}], rep: [{units: [IN1], move: 0808}]}
  encounter: {results: [7], battle: null}

- name: a force that has not moved may dig in on contact
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], stance: cautious, on_contact: defensive}]}
  encounter: {results: [7, 9], battle: null}

- name: a side keeps the best intelligence of the results passed through
  deploy: {mon: {0708: [MK-4]}, rep: {0808: [IN-4]}}
  orders:
    mon: [{units: [MK1], move: 0808, on_contact: retreat}]
    rep: [{units: [IN1], stance: cautious, on_contact: defensive}]
  encounter: {results: [7, 16], intel: {mon: detailed, rep: contact}}

- name: nobody withdraws into an enemy city
  deploy: {mon: {0409: [IN-4]}, rep: {0509: [IN-4]}}
  orders: {rep: [{units: [IN1], move: 0409}], mon: [{units: [IN1], stance: retreat, fall_back: Luborz}]}
  units: {mon: {IN1: {hex: 0309}}}

- name: a force driven from a city makes for another city
  deploy: {mon: {Nysa: [IN-4]}, rep: {0610: [IN-4]}}
  orders: {rep: [{units: [IN1], move: Nysa}], mon: [{units: [IN1], stance: retreat}]}
  units: {mon: {IN1: {hex: 0409}}}
  owners: {Nysa: rep}

- name: a withdrawal may overstack
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [AR-4], 0908: [IN-1, IN-1, IN-1, IN-1]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [AR1], stance: retreat, fall_back: 0908}]}
  units: {rep: {AR1: {hex: 0908}}}

- name: a withdrawal onto a lone supply unit destroys it
  deploy: {mon: {0708: [IN-4], 0908: [SU-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], stance: retreat, fall_back: 0908}]}
  units: {rep: {IN1: {hex: 0908}}, mon: {SU1: gone}}

- name: enemies that withdraw into one hex meet next turn
  deploy: {mon: {0607: [IN-4], 0809: [AR-4]}, rep: {0606: [AR-4], 0808: [IN-4]}}
  orders:
    mon: [{units: [IN1], stance: retreat, fall_back: 0708}, {units: [AR1], move: 0808}]
    rep: [{units: [AR1], move: 0607}, {units: [IN1], stance: retreat, fall_back: 0708}]
  then: [{}]
  encounter: {hex: 0708, results: [14]}

- name: a cornered retreat stays put before a cautious enemy, who goes back
  deploy: {mon: {0702: [IN-4]}, rep: {0701: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0701}], rep: [{units: [IN1], stance: retreat}]}
  encounter: {results: [11], battle: null}
  units: {mon: {IN1: {hex: 0702}}, rep: {IN1: {hex: 0701}}}

- name: cornered scouts must fight an aggressive enemy
  deploy: {mon: {0702: [IN-4]}, rep: {0701: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0701, stance: aggressive}], rep: [{units: [IN1], stance: scouting}]}
  encounter: {results: [3, 2]}

- name: a road through mountains does not end the move
  deploy: {rep: {1107: [AR-4]}}
  orders: {rep: [{units: [AR1], move: [1106, 1105, 1104]}]}
  units: {rep: {AR1: {hex: 1104}}}

- name: mountain troops that march with infantry stop with it
  deploy: {rep: {1207: [IN-4, MT-4]}}
  orders: {rep: [{units: [IN1, MT1], move: [1206, 1205]}]}
  units: {rep: {MT1: {hex: 1206}}}

- name: a cut bridge ends the move like any river
  scenario: {destroyed: [1008]}
  deploy: {mon: {0808: [AR-4]}}
  orders: {mon: [{units: [AR1], move: [0908, 1008, 1108]}]}
  units: {mon: {AR1: {hex: 1008}}}

- name: of equal routes the one with most road is taken
  deploy: {mon: {0408: [AY-4]}}
  orders: {mon: [{units: [AY1], move: 0608}]}
  units: {mon: {AY1: {hex: 0508}}}

- name: a road column goes six hexes and is still in peacetime on its second turn
  deploy: {mon: {Bransk: [IN-4, IN-1]}, rep: {1108: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 1108, by: road}]}
  then: [{}]
  encounter: {hex: 1108, results: [15]}
  units: {mon: {IN1: {hex: 1008}}}

- name: a meeting without a battle does not stop a demolition
  deploy: {mon: {0908: [IN-4]}, rep: {1008: [IN-4]}}
  orders: {mon: [{units: [IN1], demolish: 0908}], rep: [{units: [IN1], move: 0908}]}
  destroyed: [0908]

- name: a battle stops a demolition
  deploy: {mon: {0908: [IN-4, IN-4]}, rep: {1008: [IN-1]}}
  orders: {mon: [{units: [IN1], demolish: 0908}], rep: [{units: [IN1], move: 0908, stance: aggressive}]}
  destroyed: []

- name: troops that withdraw demolish nothing
  deploy: {mon: {0908: [IN-4]}, rep: {1008: [IN-4]}}
  orders: {mon: [{units: [IN1], demolish: 0908, stance: retreat}], rep: [{units: [IN1], move: 0908}]}
  destroyed: []

- name: neither garrison marches out of San Carlos on turn 1, and both break off after one round
  scenario: {start_turn: 1}
  deploy: {mon: {San Carlos: [IN-4]}, rep: {San Carlos: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0506}], rep: [{units: [IN1], move: 0504}]}
  encounter: {hex: 0505, results: [], battle: {rounds: 1, flank_march: [], ambush: []}}

- name: San Carlos is an ordinary meeting after turn 1
  deploy: {mon: {San Carlos: [IN-4]}, rep: {San Carlos: [IN-4]}}
  encounter: {results: [14], battle: null}
