side: republicans
turn: 3
orders:
  - {build: IN, at: Pitagard}
  - {reinforce: all}
  - {units: [MT1], move: "0912"}
  - {units: [DD1, DD2], move: "1208", stance: scouting, on_contact: {weaker: aggressive}}
