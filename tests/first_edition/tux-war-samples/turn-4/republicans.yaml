side: republicans
turn: 4
orders:
  - {convert: RS3}
  - {build: IN, at: Sogheim, cv: 3}
  - {build: MK, at: Pitagard, cv: 2}
  - {reinforce: AY2}
  - {units: [AR1], move: Elvemo}
  - {units: [FA1], recon: Olszyn}
  - {units: [DD1, DD2], stance: defensive, fall_back: "1308"}
