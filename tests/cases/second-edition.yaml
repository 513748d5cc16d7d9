# What the second edition changes. These cases play the shipped Tux War's rules on the proving ground.

- name: "1: neither side picks the time, so the battle is by day"
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders:
    mon: [{units: [IN1], move: 0808, stance: aggressive, time: night}]
    rep: [{units: [IN1], stance: aggressive, time: dusk}]
  encounter: {results: [1], battle: {picks_time: null, time: day}}

- name: "3: an aggressive force presses on when scouts slip away"
  deploy: {mon: {0608: [AR-2]}, rep: {0708: [MK-2]}}
  orders: {mon: [{units: [AR1], move: 0908, stance: aggressive}], rep: [{units: [MK1], stance: scouting, fall_back: 0707}]}
  units: {mon: {AR1: {hex: 0908}}, rep: {MK1: {hex: 0707}}}

- name: "3: a force that presses on stops short of another meeting"
  deploy: {mon: {0608: [AR-2]}, rep: {0708: [MK-2], 0908: [IN-1]}}
  orders: {mon: [{units: [AR1], move: 0908, stance: aggressive}], rep: [{units: [MK1], stance: scouting, fall_back: 0707}]}
  units: {mon: {AR1: {hex: 0808, cv: 2}}, rep: {IN1: {hex: 0908, cv: 1}}}

- name: "6: a retreat runs, and does not cost its pursuer the turn"
  deploy: {mon: {0608: [IN-4, IN-4]}, rep: {0708: [IN-2]}}
  orders: {mon: [{units: [IN1, IN2], move: 0808, stance: aggressive}], rep: [{units: [IN1], stance: retreat, fall_back: 0808}]}
  encounter: {results: [6], attrition: {mon: 0, rep: 1}}
  units: {mon: {IN1: {hex: 0808}}, rep: {IN1: {cv: 1, not_hex: 0808}}}

- name: "11: a cautious force does not press on"
  deploy: {mon: {0608: [AR-4]}, rep: {0708: [IN-2]}}
  orders: {mon: [{units: [AR1], move: 0908}], rep: [{units: [IN1], stance: retreat, fall_back: 0707}]}
  units: {mon: {AR1: {hex: 0708}}}

- name: "9: the cautious force learns nothing, and leaves an unknown enemy alone"
  deploy: {mon: {0708: [AR-4, MK-4]}, rep: {0808: [IN-1]}}
  orders: {mon: [{units: [AR1, MK1], move: 0808}]}
  encounter: {results: [9], battle: null, intel: {mon: contact, rep: contact}}

- name: "9: the cautious force gives battle on last turn's scouting"
  deploy: {mon: {0708: [AR-4, MK-4]}, rep: {0808: [IN-1]}}
  orders: {mon: [{units: [AR1, MK1], stance: scouting}]}
  then: [{mon: [{units: [AR1, MK1], move: 0808}]}]
  encounter: {results: [9], battle: {attacker: mon}, intel: {mon: contact, rep: contact}}

- name: "9: a stale sighting is not trusted"
  deploy: {mon: {0708: [AR-4, MK-4]}, rep: {0808: [IN-1]}}
  orders: {mon: [{units: [AR1, MK1], stance: scouting}]}
  then: [{mon: [{units: [AR1, MK1], stance: defensive}]}, {}, {mon: [{units: [AR1, MK1], move: 0808}]}]
  encounter: {results: [9], battle: null}

- name: "10: the cautious force learns nothing of a column either"
  deploy: {mon: {0708: [AR-4]}, rep: {0808: [IN-1]}}
  orders: {mon: [{units: [AR1], move: 0808, give_battle: yes}], rep: [{units: [IN1], stance: peacetime}]}
  encounter: {results: [10], battle: {attacker: mon}, intel: {mon: contact, rep: contact}}

- name: "13: marines who scout a held port stay ashore, and its owner keeps it"
  scenario: {movement: {stopped_by: [forest, marsh, mountain], road: 6, convoy: 6, rebase: 2}}
  deploy: {mon: {1003: [MA-2, IN-1]}, rep: {1205: [IN-2]}}
  orders: {mon: [{units: [MA1], move: Sogheim, by: sea, stance: scouting}]}
  encounter: {results: [13], battle: null}
  units: {mon: {MA1: {hex: 1205}}}
  owners: {Sogheim: rep}

- name: "13: the owner of a shared city is its holder next turn"
  deploy: {mon: {1108: [MK-2]}, rep: {1208: [IN-4]}}
  orders: {mon: [{units: [MK1], move: Dalborg, stance: scouting}]}
  then: [{mon: [{units: [MK1], stance: aggressive}]}]
  encounter: {results: [4], holder: rep}

- name: "16: scouts who stayed slip away unseen"
  deploy: {mon: {0708: [MK-2]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [MK1], move: 0808, stance: scouting}]}
  then: [{mon: [{units: [MK1], stance: retreat}]}]
  encounter: {results: [16], intel: {mon: none, rep: none}}
  units: {mon: {MK1: {not_hex: 0808}}}

- name: "17: two columns stay where they met"
  deploy: {mon: {0608: [IN-4]}, rep: {1008: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0908, by: road}], rep: [{units: [IN1], move: 0708, by: road}]}
  encounter: {results: [17], battle: null}
  units: {mon: {IN1: {hex: 0808}}, rep: {IN1: {hex: 0808}}}

- name: "14: two forces that stayed dig in and watch each other"
  deploy: {mon: {0708: [MK-2]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [MK1], move: 0808, stance: scouting}]}
  then: [{}]
  encounter: {results: [14]}
  units: {mon: {MK1: {hex: 0808}}, rep: {IN1: {hex: 0808}}}

- name: a block with no Scout learns only contact in Scouting stance
  deploy: {mon: {0708: [RS-1]}, rep: {0808: [AY-3], 0908: [AY-3]}}
  orders: {mon: [{units: [RS1], stance: scouting}]}
  sightings: {mon: {0808: contact, 0908: none}}

- name: guns in Scouting stance learn no more than the result's least
  deploy: {mon: {0708: [AY-4]}, rep: {0808: [AY-1]}}
  orders: {mon: [{units: [AY1], move: 0808, stance: scouting}]}
  encounter: {results: [13], intel: {mon: limited, rep: contact}}

- name: troops that march through an airfield drive its aircraft off, and are seen
  deploy: {mon: {0510: [FA-2]}, rep: {0610: [IN-4]}}
  orders: {rep: [{units: [IN1], move: [Nysa, 0410]}]}
  units: {mon: {FA1: {not_hex: 0510}}}
  sightings: {mon: {0410: limited}}
  owners: {Nysa: rep}

- name: aircraft that rebase to where enemy troops have come report them
  deploy: {mon: {0308: [IN-1, FA-2]}, rep: {0708: [IN-4]}}
  orders: {mon: [{units: [FA1], move: Crossways}], rep: [{units: [IN1], move: Crossways}]}
  sightings: {mon: {0608: limited}}

- name: the side without the initiative may march out of the opening battle
  scenario: {start_turn: 1}
  deploy: {mon: {0505: [IN-4]}, rep: {0505: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0506}], rep: [{units: [IN1], move: 0504}]}
  encounter: none

- name: a step of armour costs more than a step of infantry
  deploy: {mon: {Luborz: [IN-1]}}
  orders: {mon: [{build: AR, cv: 3, at: Luborz}, {build: IN, cv: 3, at: Luborz}]}
  refused: {mon: {1: cost}}

- name: a scenario sets what each level of intelligence takes
  scenario:
    scouting: {stance_factor: 2, out_scouts: 2, sight: 1, scout_sight: 2, recon_sight: 1, first_band: 4, odds: [3, 2],
               give_battle: [weaker], levels: {limited: 10, estimate: 20, detailed: 100}}
  deploy: {mon: {0708: [IN-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808}], rep: [{units: [IN1], stance: cautious}]}
  encounter: {results: [7], intel: {mon: detailed, rep: detailed}}

- name: troops march to the guns only next door, and only if they hold
  deploy: {mon: {0608: [IN-2, IN-2, SU-1]}}
  orders:
    mon: [{units: [IN1], support: 0908}, {units: [IN2], move: 0708, support: 0808}, {units: [SU1], support: 0708}]
  refused: {mon: {1: range, 2: conflict, 3: limit}}

- name: troops that hear no guns stay where they are
  deploy: {mon: {0608: [IN-2], 0708: [IN-2]}, rep: {0808: [IN-2]}}
  orders: {mon: [{units: [IN1], support: 0708}]}
  units: {mon: {IN1: {hex: 0608, cv: 2}}}

- name: a battle by night is over before any can march to its guns
  deploy: {mon: {0708: [IN-4], 0807: [AR-4]}, rep: {0808: [IN-4]}}
  orders: {mon: [{units: [IN1], move: 0808, stance: aggressive, time: night}, {units: [AR1], support: any}]}
  encounter: {battle: {time: night, attackers: [mon], defenders: [rep]}}
  units: {mon: {AR1: {hex: 0807, cv: 4}}}

- name: only armour pays double for a step
  deploy: {mon: {Luborz: [IN-1], Turek: [IN-1]}}
  orders: {mon: [{build: MK, cv: 3, at: Luborz}, {build: DB, cv: 2, at: Turek}]}
  units: {mon: {MK1: {cv: 3}, DB1: {cv: 2}}}

- name: a line of supply reaches one hex from a road, and no farther
  deploy: {mon: {Bransk: [IN-1], 0707: [IN-4], 0706: [IN-4]}}
  orders: {mon: []}
  units: {mon: {IN2: {cv: 4}, IN3: {cv: 3}}}

- name: fighters and dive bombers reach four hexes
  deploy: {mon: {Bransk: [IN-1, FA-2, DB-2], Nysa: [IN-1, DB-2]}}
  orders: {mon: [{units: [FA1], recon: 0708}, {units: [DB1], recon: 0708}, {units: [DB2], recon: 1010}]}
  refused: {mon: {3: range}}
