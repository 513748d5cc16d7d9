side: republicans
turn: 2
orders:
  - {build: AY, at: Tuxpan, cv: 2}
  - {build: AR, at: Pitagard, cv: 2}
  - {build: FA, at: Dalborg, cv: 2}
  - {reinforce: IN7, from: Mirbat}
  - {reinforce: MT2, from: Sogheim}
  - {units: [IN1], move: "1013"}
  - {units: [IN2], move: "1013"}
  - {units: [IN7], move: "1304"}
