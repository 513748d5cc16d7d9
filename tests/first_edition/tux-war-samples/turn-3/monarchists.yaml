side: monarchists
turn: 3
orders:
  - {build: SU, at: Bransk, cv: 4}
  - {build: MK, at: Luborz, cv: 3}
  - {reinforce: AR1}
  - {reinforce: IN3, steps: 2}
  - {reinforce: FA2, steps: 2}
  - {units: [SU1], move: San Carlos, by: road}
  - {units: [MK4], move: San Carlos, by: road}
  - {units: [EAR1, MK1], move: Esclusas, stance: aggressive}
  - {units: [MB1, MB2], support: Esclusas}
  # Nysa's armour moves up to watch the Grensa, and its aircraft go with it.
  - {units: [AR1, MK3], move: Olszyn}
  - {units: [FA2, DB2], move: Olszyn}
  - {units: [MK2], stance: scouting}
  - {units: [MA1], move: Jazira, by: sea}
