side: monarchists
turn: 3
orders:
  - {build: SU, at: Bransk, cv: 4}
  - {build: AR, at: Luborz, cv: 2}
  - {reinforce: IN3}
  - {reinforce: FA2}
  - {reinforce: MB2}
  - {units: [SU1], move: Santa Rosa, by: road}
  - {units: [EAR1, MK1], move: Esclusas, stance: aggressive}
  - {units: [MB1], support: Esclusas}
  # The mechanized brigade looks over the road to Pitagard.
  - {units: [MK3], move: "0912", stance: scouting}
  - {units: [MA1], move: Jazira, by: sea}
