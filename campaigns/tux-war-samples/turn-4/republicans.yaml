side: republicans
turn: 4
orders:
  - {build: DB, at: Dalborg}
  - {reinforce: MK1, steps: 2}
  - {reinforce: AR1}
  - {units: [FA1], recon: Olszyn}
  - {units: [DD1, DD2], stance: defensive, fall_back: "1308"}
