side: monarchists
turn: 2
orders:
  - {build: MK, at: Luborz, cv: 4}
  - {reinforce: IN5, steps: 2}
  - {reinforce: IN2, steps: 2}
  - {reinforce: IN3}
  - {reinforce: MB1, steps: 2}
  - {reinforce: DB2}
  - {units: [EAR1, MK1], move: San Carlos, stance: aggressive}
  - {units: [MB1, MB2], move: Santa Rosa}
  - {units: [MK3], move: Olszyn, stance: scouting}
