# Walled cities, on hexes. No case has a die of surrender.

- name: a garrison shuts itself in, and meets nobody
  scenario: {sieges: {walls: {Nysa: 2}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-2]}}
  orders: {mon: [IN1 besieges Nysa]}
  encounter: none
  owners: {Nysa: rep}
  units: {mon: {IN1: {hex: "0510", cv: 4}}, rep: {IN1: {hex: "0510", cv: 2}}}

- name: walls with nobody on them stop nobody
  scenario: {sieges: {walls: {Nysa: 2}}}
  deploy: {mon: {0410: [IN-4]}}
  orders: {mon: [{units: [IN1], move: Nysa}]}
  owners: {Nysa: mon}

- name: a force that stays outside the walls is met by the matrix
  scenario: {sieges: {walls: {Nysa: 2}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-2]}}
  orders: {mon: [IN1 attacks Nysa], rep: [IN1 holds outside the walls]}
  encounter: {results: [4]}

- name: stores put off hunger for just so many turns
  scenario: {sieges: {walls: {Nysa: 2}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-3]}}
  orders: {mon: [{units: [IN1], move: Nysa}]}
  then: [{}, {}]
  units: {mon: {IN1: {cv: 4}}, rep: {IN1: {cv: 2}}}

- name: a supply block inside is eaten before the garrison starves
  scenario: {sieges: {walls: {Nysa: 0}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-3, SU-1]}}
  orders: {mon: [{units: [IN1], move: Nysa}]}
  then: [{}]
  units: {rep: {IN1: {cv: 2}, SU1: gone}}

- name: a city that is starved out passes to its besiegers
  scenario: {sieges: {walls: {Nysa: 1}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-1]}}
  orders: {mon: [{units: [IN1], move: Nysa}]}
  then: [{}]
  owners: {Nysa: mon}
  units: {rep: {IN1: gone}}

- name: besiegers who march away raise the siege, and the hunger ends
  scenario: {sieges: {walls: {Nysa: 1}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-1]}}
  orders: {mon: [{units: [IN1], move: Nysa}]}
  then: [{mon: [{units: [IN1], move: 0410}]}]
  owners: {Nysa: rep}
  units: {rep: {IN1: {cv: 1}}}

- name: an assault is made on the turn of arrival
  scenario: {sieges: {walls: {Nysa: 2}}}
  deploy: {mon: {0410: [IN-4]}, rep: {Nysa: [IN-2]}}
  orders: {mon: [IN1 storms Nysa at dusk]}
  encounter: {battle: {attacker: mon, fires_first: rep, time: dusk, flank_march: [], ambush: []}}

- name: an assault is refused where no city has walls
  deploy: {mon: {0410: [IN-4]}}
  orders: {mon: [{units: [IN1], move: Nysa, assault: yes}]}
  refused: {mon: {1: limit}}
