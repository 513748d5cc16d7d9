side: monarchists
turn: 3
orders:
  - {build: SU, at: Bransk, cv: 4}
  - {build: MK, at: Luborz, cv: 3}
  - {reinforce: AR1, steps: 2}
  - {reinforce: IN3, steps: 2}
  - {reinforce: FA2, steps: 2}
  - {units: [SU1], move: San Carlos, by: road}
  - {units: [MK4], move: San Carlos, by: road}
  - {units: [EAR1, MK1], move: Esclusas, stance: aggressive}
  - {units: [MB1, MB2], support: Esclusas}
  # Finish the pocket south of Nysa from two sides.
  - {units: [AR1], move: "0812", stance: aggressive}
  - {units: [MK3], move: "0812", stance: aggressive}
  - {units: [FA2, DB2], support: "0812"}
  - {units: [MK2], stance: scouting}
  - {units: [MA1], move: Jazira, by: sea}
