# Weather, events, points and the treasury. The proving ground begins with turn 2.

- name: mud takes a hex off each turn of a standing march
  scenario: {weather: {kinds: {mud: {move: -1}}, fixed: {3: mud}}}
  deploy: {mon: {0408: [AR-2]}}
  orders: {mon: [{units: [AR1], move: 1108}]}
  then: [{}]
  units: {mon: {AR1: {hex: 0908}}}

- name: winter costs a step in the open, and none in a city
  scenario: {calendar: Autumn 1941, seasons: {winter: {attrition: 6}}}
  deploy: {mon: {0403: [AR-3], Tuxpan: [AR-3]}}
  units: {mon: {AR1: {cv: 2}, AR2: {cv: 3}}}

- name: no convoy sails in a gale
  scenario: {weather: {kinds: {gale: {sailing: no}}, fixed: {2: gale}}}
  deploy: {mon: {Tuxpan: [MA-2]}}
  orders: {mon: [{units: [MA1], move: 0305, by: sea}]}
  refused: {mon: {1: terrain}}

- name: a block arrives as its turn ends, and marches on the next
  scenario: {events: [{turn: 2, side: mon, arrive: {0403: [AR-3]}}]}
  deploy: {mon: {Tuxpan: [IN-1]}}
  then: [{mon: [{units: [AR1], move: 0404}]}]
  units: {mon: {AR1: {hex: 0404, cv: 3}}}

- name: the treasury makes up what a city lacks, once
  scenario: {treasury: {start: {rep: 2}}}
  deploy: {rep: {San Carlos: [IN-1], Santa Rosa: [IN-1]}}
  orders: {rep: [{build: IN, at: San Carlos, cv: 3}, {build: IN, at: Santa Rosa, cv: 2}]}
  refused: {rep: {2: cost}}
  units: {rep: {IN3: {cv: 3}, IN4: gone}}

- name: the last turn is counted by points before pp
  scenario: {last_turn: 2, points: {holding: {San Carlos: 1}}}
  deploy: {mon: {San Carlos: [IN-1]}}
  winner: mon
