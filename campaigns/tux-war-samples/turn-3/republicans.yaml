side: republicans
turn: 3
orders:
  - {reinforce: AY3}
  - {reinforce: AR1}
  - {reinforce: FA1}
  - {build: MK, at: Pitagard, cv: 2}
  - {units: [FA1], move: Elvemo}
  - {units: [IN7], move: "1304"}
  - {units: [DD1, DD2], move: "1208", stance: scouting, on_contact: {weaker: aggressive}}
