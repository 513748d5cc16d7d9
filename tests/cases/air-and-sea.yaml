# Ships, convoys and aircraft.

- name: a cruiser may not even stop in a canal hex
  deploy: {mon: {0601: [CA-4, DD-6]}}
  orders: {mon: [{units: [CA1], move: 0701}, {units: [DD1], move: 0701}]}
  refused: {mon: {1: canal}}
  units: {mon: {DD1: {hex: 0701}}}

- name: a fleet with a cruiser in it cannot use the canal
  deploy: {mon: {0601: [CA-4, DD-6]}}
  orders: {mon: [{units: [DD1, CA1], move: 0901}]}
  refused: {mon: {1: canal}}

- name: a fleet sails at the pace of its battleship
  deploy: {mon: {0108: [BB-2, DD-6]}}
  orders: {mon: [{units: [BB1, DD1], move: 0102}]}
  units: {mon: {DD1: {hex: 0105}, BB1: {hex: 0105}}}

- name: ships stop short of a canal that enemy ships hold
  deploy: {mon: {0501: [DD-6]}, rep: {0701: [DD-6]}}
  orders: {mon: [{units: [DD1], move: 0801}]}
  encounter: none
  units: {mon: {DD1: {hex: 0601}}}

- name: ships stop where they meet enemy ships at sea
  deploy: {mon: {0108: [DD-6]}, rep: {0106: [DD-6]}}
  orders: {mon: [{units: [DD1], move: [0107, 0106, 0105, 0104]}]}
  encounter: {hex: 0106, results: [9], battle: null}
  units: {mon: {DD1: {hex: 0107}}}

- name: fleets that would swap hexes meet
  deploy: {mon: {0108: [DD-6]}, rep: {0107: [DD-6]}}
  orders: {mon: [{units: [DD1], move: 0107}], rep: [{units: [DD1], move: 0108}]}
  encounter: {results: [7]}
  units: {mon: {DD1: {hex: 0108}}, rep: {DD1: {hex: 0107}}}

- name: attrition takes a destroyer from 6 to 4
  deploy: {mon: {0108: [DD-6]}, rep: {0107: [DD-6]}}
  orders:
    mon: [{units: [DD1], move: 0107, stance: aggressive}]
    rep: [{units: [DD1], stance: retreat, fall_back: 0106}]
  units: {rep: {DD1: {hex: 0106, cv: 4}}}

- name: a ship alone garrisons a port for the Monarchists
  deploy: {mon: {Luborz: [DD-1]}}
  owners: {Luborz: mon}

- name: a ship driven out of the canal goes to sea
  deploy: {mon: {0701: [DD-6]}, rep: {0702: [IN-4]}}
  orders: {rep: [{units: [IN1], move: 0701}]}
  encounter: none
  units: {mon: {DD1: {not_hex: 0701, cv: 6}}}

- name: ships support from where their move ends
  deploy: {mon: {0206: [BB-2], 0106: [CA-4]}}
  orders: {mon: [{units: [BB1], move: 0203, support: Tuxpan}, {units: [CA1], move: 0104, support: Tuxpan}]}
  refused: {mon: {2: range}}
  units: {mon: {BB1: {hex: 0203}}}

- name: a convoy must start in a port
  deploy: {mon: {0307: [MA-2]}}
  orders: {mon: [{units: [MA1], move: Bransk, by: sea}]}
  refused: {mon: {1: terrain}}

- name: a convoy lands in an enemy port only if all its types invade
  deploy: {mon: {Bransk: [IN-1, MA-2, AR-2]}}
  orders: {mon: [{units: [MA1, AR1], move: Tuxpan, by: sea}, {units: [IN1], move: 0207, by: sea}]}
  refused: {mon: {1: terrain, 2: terrain}}

- name: a landing takes an empty enemy port
  deploy: {mon: {Bransk: [IN-1, MA-2]}}
  orders: {mon: [{units: [MA1], move: Tuxpan, by: sea}]}
  owners: {Tuxpan: mon}

- name: a convoy uses the canal
  deploy: {mon: {Abukabi: [IN-1, MA-2]}}
  orders: {mon: [{units: [MA1], move: 0603, by: sea}]}
  units: {mon: {MA1: {hex: 0603}}}

- name: a convoy cannot use a destroyed canal
  scenario: {destroyed: [0701]}
  deploy: {mon: {Abukabi: [IN-1, MA-2]}}
  orders: {mon: [{units: [MA1], move: 0603, by: sea}]}
  refused: {mon: {1: canal}}

- name: a convoy sails after a blockader has left
  deploy: {mon: {Bransk: [IN-1, AR-3], Luborz: [IN-1]}, rep: {0209: [DD-1]}}
  orders: {mon: [{units: [AR1], move: [0209, Luborz], by: sea}], rep: [{units: [DD1], move: [0109, 0108, 0107]}]}
  units: {mon: {AR1: {hex: 0310, cv: 3}}}

- name: a landing comes after a march to the same hex, and so does not hold it
  deploy: {mon: {Bransk: [IN-1, MA-2]}, rep: {0606: [AR-2]}}
  orders:
    mon: [{units: [MA1], move: 0306, by: sea, on_contact: cautious}]
    rep: [{units: [AR1], move: [0506, 0406, 0306], on_contact: cautious}]
  units: {mon: {MA1: {hex: 0308}}, rep: {AR1: {hex: 0306}}}

- name: aircraft rebase up to twice their move, and not to an enemy city
  deploy: {mon: {Bransk: [IN-1, FA-1, DB-1], Crossways: [FA-1], Tynn: [IN-1]}}
  orders: {mon: [{units: [FA1], move: Abukabi}, {units: [DB1], move: Nysa}, {units: [FA2], move: Tynn}]}
  refused: {mon: {1: range, 2: terrain}}
  units: {mon: {FA2: {hex: 1105}}}

- name: a flight has the range of its slowest aircraft
  deploy: {mon: {Bransk: [IN-1, FA-1, MB-1]}}
  orders: {mon: [{units: [FA1, MB1], recon: 0708}, {units: [FA1], recon: 0608}]}
  refused: {mon: {1: range}}

- name: aircraft that return from a mission still garrison their base
  deploy: {mon: {Nysa: [MB-2]}}
  orders: {mon: [{units: [MB1], recon: 0808}]}
  owners: {Nysa: mon}

- name: troops that only pass through leave aircraft and supply alone
  deploy: {mon: {Crossways: [FA-2, SU-2]}, rep: {0607: [IN-4]}}
  orders: {rep: [{units: [IN1], move: [0608, 0609]}]}
  units: {mon: {FA1: {hex: 0608}, SU1: {hex: 0608, cv: 2}}, rep: {IN1: {hex: 0609}}}

- name: aircraft that rebase to a town with enemy troops in it go to the nearest base
  deploy: {mon: {Luborz: [IN-1, FA-2]}, rep: {Crossways: [IN-4]}}
  orders: {mon: [{units: [FA1], move: Crossways}]}
  encounter: none
  units: {mon: {FA1: {hex: 0308, cv: 2}}}

- name: aircraft with no base within twice their move are destroyed
  deploy: {mon: {Turek: [FA-2]}, rep: {0811: [IN-4], Crossways: [IN-4]}}
  orders: {mon: [{units: [FA1], recon: 0810}], rep: [{units: [IN1], move: Turek}]}
  units: {mon: {FA1: gone}}

- name: an air strike learns limited intelligence
  deploy: {mon: {Bransk: [IN-1, MB-1]}, rep: {0808: [SU-4, RS-4]}}
  orders: {mon: [{units: [MB1], support: 0808}]}
  encounter: none
  sightings: {mon: {0808: limited}}

- name: ships leave a port by the water that a landing came over
  deploy: {mon: {Abukabi: [DD-6]}, rep: {Sogheim: [IN-4]}}
  orders: {rep: [{units: [IN1], move: Abukabi, by: sea}]}
  units: {mon: {DD1: {hex: 1002, cv: 6}}}
