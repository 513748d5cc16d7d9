# The bounds of the intelligence levels, and where and how long a sighting is kept.

- name: exactly half the enemy's points is limited, and exactly double is detailed
  deploy: {mon: {0808: [IN-2]}, rep: {0808: [IN-4]}}
  encounter: {intel: {mon: limited, rep: detailed}}

- name: under half is contact
  deploy: {mon: {0808: [IN-2]}, rep: {0808: [IN-4, IN-1]}}
  encounter: {intel: {mon: contact, rep: detailed}}

- name: under equal is limited, and under double is an estimate
  deploy: {mon: {0808: [IN-3]}, rep: {0808: [IN-4]}}
  encounter: {intel: {mon: limited, rep: estimate}}

- name: artillery has one scouting point
  deploy: {mon: {0808: [AY-4]}, rep: {0808: [IN-1]}}
  encounter: {intel: {mon: estimate, rep: estimate}}

- name: artillery has one scouting point even when it scouts
  deploy: {mon: {0808: [AY-4]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [AY1], stance: scouting}]}
  encounter: {results: [13], intel: {mon: limited, rep: contact}}

- name: reconnaissance overhead is doubled with the scouts below
  deploy: {mon: {0608: [IN-1], Bransk: [IN-1, FA-1]}, rep: {0608: [IN-4]}}
  orders: {mon: [{units: [IN1], stance: scouting}, {units: [FA1], recon: 0608}]}
  encounter: {results: [13], intel: {mon: detailed}}

- name: reconnaissance next door adds nothing to a force's scouting
  deploy: {mon: {0808: [IN-1], Bransk: [IN-1, MB-4]}, rep: {0808: [IN-3]}}
  orders: {mon: [{units: [MB1], recon: 0708}]}
  encounter: {intel: {mon: contact}}
  sightings: {mon: {0808: estimate}}

- name: weak scouts see only what their points allow
  deploy: {mon: {0608: [IN-1]}, rep: {0808: [IN-4], 0606: [MK-4]}}
  orders: {mon: [{units: [IN1], stance: scouting}]}
  sightings: {mon: {0808: limited, 0606: contact}}

- name: a force that moved in scouting stance sees two hexes that turn
  deploy: {mon: {0408: [MK-4]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [MK1], move: 0608, stance: scouting}]}
  sightings: {mon: {0808: estimate}}

- name: supply units, ships and aircraft see next door too
  deploy: {mon: {0808: [SU-1], 0206: [DD-1], Nysa: [FA-1]}, rep: {0908: [SU-1], 0306: [IN-2], 0610: [IN-2]}}
  sightings: {mon: {0908: contact, 0306: contact, 0610: contact}, rep: {0808: contact, 0206: contact, 0510: contact}}

- name: nothing is seen on the march
  deploy: {mon: {0408: [AR-4]}, rep: {0409: [IN-4]}}
  orders: {mon: [{units: [AR1], move: [0508, 0608, 0708]}], rep: [{units: [IN1], move: 0509}]}
  sightings: {mon: {0509: none}, rep: {0708: none, 0608: none}}

- name: others still see the forces of a result 16
  deploy: {mon: {0608: [IN-4], 0909: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808, stance: retreat}]}
  encounter: {results: [16]}
  sightings: {mon: {0808: contact}, rep: {0708: none, 0909: contact}}

- name: a lesson is filed with the strongest unit when a force scatters
  deploy: {mon: {0708: [IN-1], 0809: [IN-2]}, rep: {0808: [MK-4]}}
  orders: {mon: [{units: [IN1], move: 0808}, {units: [IN2], move: 0808}], rep: [{units: [MK1], stance: cautious}]}
  sightings: {rep: {0809: detailed, 0708: contact, 0808: none}}

- name: a later bare contact is a contact
  deploy: {mon: {0708: [MK-4]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [MK1], stance: scouting}]}
  then: [{mon: [{units: [MK1], stance: defensive}]}]
  sightings: {mon: {0808: contact}}

- name: reconnaissance that finds a hex empty drops the old sighting
  deploy: {mon: {Bransk: [IN-1, MB-2]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [MB1], recon: 0808}]}
  then: [{mon: [{units: [MB1], recon: 0708}], rep: [{units: [IN1], move: 1008}]}]
  sightings: {mon: {0808: none, 1008: none}}

- name: reconnaissance is flown once
  deploy: {mon: {Bransk: [IN-1, MB-2]}, rep: {1108: [IN-2]}}
  orders: {mon: [{units: [MB1], recon: 0808}]}
  then: [{rep: [{units: [IN1], move: 0908}]}]
  sightings: {mon: {0908: none}}
