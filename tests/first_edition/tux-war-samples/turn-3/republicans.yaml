side: republicans
turn: 3
orders:
  - {reinforce: IN5, steps: 2, from: Tuxpan}
  - {reinforce: AR1}
  - {reinforce: AY1}
  - {build: DB, at: Dalborg, cv: 2}
  - {units: [IN1], stance: scouting}
  - {units: [AY3], move: Esclusas}
  - {units: [FA1], move: Elvemo}
  - {units: [RS3], move: Sogheim}
  - {units: [IN7], demolish: "1304"}
  - {units: [DD1, DD2], move: "1208", stance: scouting, on_contact: {weaker: aggressive}}
